//! Checks each column that a deal does not read for anything that would change its result: cards,
//! games, streets, opponents and folds.

use anyhow::Result;

use super::names::Topic;
use super::profile::Profile;
use super::strays::Strays;
use super::survey::Survey;
use super::{folds, games};
use crate::jobs::poker::cells::deals::{Deals, rows_of_deal};
use crate::jobs::poker::cells::folds::may_say_folded;
use crate::jobs::poker::cells::glance::may_be_cards;
use crate::jobs::poker::cells::street::Street;
use crate::jobs::unread::{Bearing, guard, pass_over, still_open, unread_columns};
use crate::poker::numbers::small_number;
use crate::table::{Row, Sample};

pub fn check_unread_columns(sample: &mut Sample, survey: &Survey, deals: &Deals) -> Result<()> {
    let (options, rows, unread) = (survey.options, &survey.rows, unread_columns(sample));
    let strays = Strays::new(survey, deals);
    let checks_games = !options.is_game_given && options.game_column.is_none();
    let checks_folds = deals.is_comparing() && options.folded_column.is_none();
    let folded = deals
        .group_column
        .map_or(Vec::new(), |_| folds::columns_with_folds(survey));
    for (source, at) in survey.columns().filter(|(_, at)| unread.contains(at)) {
        if survey.notation.covers(at) || source.topic == Topic::Outcome {
            for column in survey.notation.with_suits(&[at]) {
                pass_over(sample, rows, column, strays.bearing(source, at))?;
            }
            continue;
        }
        let flag = sample.flag_value(&[at]);
        let all_folds = folded.contains(&at).then(|| sample.flag_value(&folded));
        let fold = || folds::bearing(deals, source, all_folds.as_ref().unwrap_or(&flag));
        let fold = (checks_folds && !source.is_filled()).then(fold);
        let mut late = still_open(sample, rows, at, fold)?;
        let counts_others =
            options.takes_ranges && deals.is_comparing() && source.counts_opponents();
        let bearings = [
            strays.bearing(source, at),
            strays.doubtful_ranges(source, at),
            (checks_games && !source.is_filled())
                .then(|| games::bearing(sample, source, at, deals.rules.column)),
            streets(deals, source, at, &flag),
            counts_others.then(|| opponents(deals, at)),
        ];
        let mut open = still_open(sample, rows, at, bearings.into_iter().flatten())?;
        // Whatever the first rows hold, later rows may have cards or a fold.
        let cards = strays.bearing(source, at).filter(|_| open.is_empty());
        if source.is_vacant() || folds::names_folds(source) {
            open.append(&mut late);
        }
        guard(sample, at, |cell| !cell.is_empty(), open);
        let is_telling = |cell: &[u8]| may_be_cards(cell) || may_say_folded(cell);
        match (cards, late.is_empty()) {
            (None, _) => guard(sample, at, may_say_folded, late),
            (cards, true) => guard(sample, at, may_be_cards, cards),
            (cards, false) => guard(sample, at, is_telling, late.into_iter().chain(cards)),
        }
    }
    Ok(())
}

/// The guard against an unread street that a row's board runs past. `None` if streets are read.
fn streets(deals: &Deals, source: &Profile, at: usize, flag: &str) -> Option<Bearing> {
    let (deal, takes_numbers) = (deals.columns.clone(), source.words == ["street"]);
    // Numbered streets are taken to count from 0, which gives the latest street that each could
    // mean.
    let street = move |cell: &[u8]| match small_number(cell) {
        Some(number) if takes_numbers => Street::ALL.get(usize::from(number)).copied(),
        _ => Street::named(cell),
    };
    // The deal's last street counts, since a folded player's row may give the street of the fold.
    let runs_past = move |row: Row| {
        let last = rows_of_deal(row)
            .filter_map(|row| street(row.cell(at)))
            .max();
        let last = last.filter(|&last| last != Street::River);
        last.is_some_and(|last| rows_of_deal(row).any(|row| deal.board_size(row) > last.cards()))
    };
    let remedy = format!("add --street-column {flag} to cut each board at its street");
    let is_street = move |cell: &str| street(cell.as_bytes()).is_some();
    let bearing = Bearing::new("streets", [remedy], is_street).only_where(runs_past);
    deals.columns.streets.is_none().then_some(bearing)
}

/// The guard against an unread number of opponents that differs from the hands in the deal.
fn opponents(deals: &Deals, at: usize) -> Bearing {
    let deal = deals.columns.clone();
    let differs = move |row: Row| {
        let seated: usize = rows_of_deal(row).map(|row| deal.hands_in(row)).sum();
        small_number(row.cell(at)).is_some_and(|count| usize::from(count) + 1 != seated)
    };
    let remedy = "give each opponent a hand, or the range random".to_owned();
    let is_count = |cell: &str| small_number(cell.as_bytes()) > Some(0);
    Bearing::new("numbers of opponents", [remedy], is_count).only_where(differs)
}

//! Applies the rule for unread columns to those that a deal leaves, for all that would change its
//! result: cards, games, streets, opponents and folds.

use anyhow::Result;

use super::details::game_in;
use super::names::Topic;
use super::profile::Profile;
use super::strays::Strays;
use super::survey::Survey;
use crate::jobs::poker::cells::deals::{Deals, rows_of_deal};
use crate::jobs::poker::cells::folds::{is_folded, may_say_folded, says_folded};
use crate::jobs::poker::cells::glance::may_be_cards;
use crate::jobs::poker::cells::street::Street;
use crate::jobs::unread::{Bearing, guard, is_filled, still_open, unread_columns};
use crate::jobs::vocabulary::yes_or_no;
use crate::poker::Game;
use crate::poker::numbers::small_number;
use crate::table::{Row, Sample};

/// A player usually holds `held` cards.
pub fn account_for_the_rest(
    sample: &mut Sample,
    survey: &Survey,
    deals: &Deals,
    held: usize,
) -> Result<()> {
    let (options, rows, strays) = (
        survey.options,
        &survey.rows,
        Strays::new(survey, deals, held),
    );
    let unread = unread_columns(sample);
    let columns = survey
        .profiles
        .iter()
        .flat_map(|each| each.columns.iter().map(move |&at| (each, at)));
    for (source, at) in columns.filter(|(_, at)| unread.contains(at)) {
        if survey.notation.covers(at) {
            for column in survey.notation.with_suits(&[at]) {
                let open = still_open(sample, rows, column, strays.bearing(source, at))?;
                guard(sample, column, |cell| !cell.is_empty(), open);
            }
            continue;
        }
        let flag = sample.flag_value(&[at]);
        let minds_games = !options.is_game_given && options.game_column.is_none();
        let minds_opponents =
            options.takes_ranges && deals.is_comparing() && source.counts_opponents();
        let minds_folds =
            deals.is_comparing() && options.folded_column.is_none() && !source.is_filled();
        let bearings = [
            strays.bearing(source, at),
            minds_games.then(|| games(deals, source, at, &flag)),
            deals
                .columns
                .streets
                .is_none()
                .then(|| streets(deals, source, at, &flag)),
            minds_opponents.then(|| opponents(deals, at)),
        ];
        let mut open = still_open(sample, rows, at, bearings.into_iter().flatten())?;
        let folds = minds_folds.then(|| folds(deals, source, &flag));
        let mut late = still_open(sample, rows, at, folds)?;
        if source.yes_is_out().is_some() {
            open.append(&mut late);
        }
        // Whatever else the first rows hold, later ones may have cards or a fold.
        let cards = strays.bearing(source, at).filter(|_| open.is_empty());
        let is_telling = |cell: &[u8]| may_be_cards(cell) || may_say_folded(cell);
        match (cards, late.is_empty()) {
            (None, _) => guard(sample, at, may_say_folded, late),
            (cards, true) => guard(sample, at, may_be_cards, cards),
            (cards, false) => guard(sample, at, is_telling, late.into_iter().chain(cards)),
        }
        if source.is_vacant() && source.yes_is_out().is_none() {
            guard(sample, at, is_filled, open);
        } else {
            guard(sample, at, |cell| !cell.is_empty(), open);
        }
    }
    Ok(())
}

fn games(deals: &Deals, source: &Profile, at: usize, flag: &str) -> Bearing {
    let (is_named, read) = (source.names_games(), deals.rules.column);
    let is_other = move |row: Row| {
        let played = read.and_then(|read| game_in(row.trimmed(read), true));
        game_in(row.trimmed(at), is_named) != Some(played.unwrap_or(Some(Game::High)))
    };
    let remedy = format!("add --game-column {flag}, or name one game with --game");
    // A table may be called Omaha II.
    let is_label = matches!(source.topic, Topic::Label | Topic::Note) && !is_named;
    let is_game =
        move |cell: &str| game_in(cell, is_named).is_some_and(|game| game.is_some() || !is_label);
    Bearing::new("games", [remedy], is_game).only_where(is_other)
}

fn streets(deals: &Deals, source: &Profile, at: usize, flag: &str) -> Bearing {
    let (deal, takes_numbers) = (deals.columns.clone(), source.words == ["street"]);
    // Numbers are taken to count from 0, which makes each the latest street that it could be.
    let street = move |cell: &[u8]| match small_number(cell) {
        Some(number) if takes_numbers => Street::ALL.get(usize::from(number)).copied(),
        _ => Street::named(cell),
    };
    // A player who is out may have the street of their fold.
    let runs_past = move |row: Row| {
        let last = rows_of_deal(row)
            .filter_map(|row| street(row.cell(at)))
            .max();
        let last = last.filter(|&last| last != Street::River);
        last.is_some_and(|last| rows_of_deal(row).any(|row| deal.board_size(row) > last.cards()))
    };
    let remedy = format!("add --street-column {flag} to cut each board at its street");
    let is_street = move |cell: &str| street(cell.as_bytes()).is_some();
    Bearing::new("streets", [remedy], is_street).quickly_only_where(runs_past)
}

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

fn folds(deals: &Deals, source: &Profile, flag: &str) -> Bearing {
    let (yes_is_out, is_grouped) = (source.yes_is_out(), deals.group_column.is_some());
    let is_fold = move |cell: &str| match yes_is_out {
        Some(true) => is_folded(cell.as_bytes()) != Some(false),
        Some(false) if yes_or_no(cell.as_bytes()) == Some(false) => true,
        _ => says_folded(cell.as_bytes()),
    };
    let remedy = match yes_is_out {
        None | Some(true) if is_grouped => format!("add --folded {flag}"),
        _ => "write fold in place of the cards of each player who is out".to_owned(),
    };
    let deal = deals.columns.clone();
    let is_in_play = move |row: Row| deal.hands_in(row) > usize::from(!is_grouped);
    let bearing = Bearing::new("folds", [remedy], is_fold);
    bearing.in_any_cell().only_where(is_in_play)
}

//! Finds the several hands of each row. A source that is left out here is still accounted for.

use anyhow::{Result, bail};

use super::names::{self, Family, Name};
use super::profile::{Profile, Survey, columns_of};
use super::vacant::{seats_by_name, seats_by_place};
use crate::jobs::choose::mention;
use crate::jobs::lists::starts_with_any;
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::poker::flags::DealOptions;
use crate::poker::Cards;
use crate::table::{Sample, commonest};

/// A source says the deal again if it does in this share of the rows. A few may be mistyped.
const REPEATING: f64 = 0.9;

/// Gives `None` if the table has fewer than two hands.
pub fn find_players(
    sample: &Sample,
    survey: &Survey,
    board: &[usize],
    by_name: bool,
) -> Result<Option<Seats>> {
    let mut holders = Vec::from_iter(survey.filled().filter(|each| each.may_be_held()));
    if let [only] = holders[..]
        && only.cards == 10
        && board.is_empty()
    {
        return Ok(Some(Seats::TenCards(only.columns.clone())));
    }
    drop_repeats(sample, survey, &mut holders)?;
    let mut seats = surest(survey, of_one_size(holders, !board.is_empty()));
    seats.extend(seats_by_name(sample, survey, &seats));
    seats.sort_by_key(|seat| seat.at());
    if seats.len() < 2 {
        return Ok(sample
            .rows
            .is_empty()
            .then(|| Seats::Columns(vec![Vec::new(); 2])));
    }
    seats.extend(seats_by_place(sample, survey, &seats, board, by_name)?);
    seats.sort_by_key(|seat| seat.at());
    let players = seats.iter().map(|seat| seat.columns.clone());
    Ok(Some(Seats::Columns(players.collect())))
}

/// Leaves out what only says the deal again, as the winner's cards do, or `AKs` beside `AhKh`.
fn drop_repeats(sample: &Sample, survey: &Survey, holders: &mut Vec<&Profile>) -> Result<()> {
    let mut suspects = holders.clone();
    suspects.retain(|each| each.name != Name::Seat && each.cards > 1);
    suspects.sort_by_key(|each| (each.name != Name::Outcome, !each.has_ranges, !each.at()));
    for suspect in suspects {
        let is_other = |each: &&Profile| each.at() != suspect.at();
        let dealt = survey.filled().filter(|each| each.name == Name::Board);
        let others = columns_of(holders.iter().copied().filter(is_other).chain(dealt));
        let is_needed = holders.len() <= 2 && suspect.name != Name::Outcome && !suspect.has_ranges;
        if is_needed || survey.share(&others, &suspect.columns, Cards::has_all) < REPEATING {
            continue;
        }
        let mut cells = sample.cells(suspect.at());
        let first = cells.next();
        let has_kin = |each: &&Profile| is_other(each) && each.family() == suspect.family();
        match (suspect.name, suspect.family()) {
            (Name::Unknown, Some(Family::Numbered(_))) if holders.iter().any(has_kin) => continue,
            // One hand may be the same as another by chance.
            (Name::Unknown, None)
                if holders.len() > 2
                    && suspect.cards <= holders[0].cards
                    && cells.all(|cell| Some(cell) == first) =>
            {
                let (column, flag) = mention(sample, suspect.at());
                bail!(
                    "{column} could be a player, or only repeat the deal; give --column once for \
                     each player, or add --ignore-column {flag}"
                )
            }
            _ => holders.retain(is_other),
        }
    }
    Ok(())
}

/// Hole cards come in one size. Without a board, whole hands of different sizes can meet.
fn of_one_size(mut holders: Vec<&Profile>, has_board: bool) -> Vec<&Profile> {
    let is_seat = |each: &&&Profile| each.name == Name::Seat;
    let are_named = holders.iter().filter(is_seat).count() >= 2;
    let likely = holders
        .iter()
        .filter(|each| each.cards > 1 && (is_seat(each) || !are_named));
    let held = commonest(likely.map(|each| each.cards));
    let are_whole = !has_board
        && holders
            .iter()
            .all(|each| each.cards >= 5 || each.cards == 1);
    holders.retain(|each| {
        let is_numbered =
            each.name == Name::Seat && matches!(each.family(), Some(Family::Numbered(_)));
        Some(each.cards) == held
            || are_whole && each.cards >= 5
            || are_named && is_numbered && held.is_some()
    });
    // A player has one hand, so `p1_range` beside `p1_cards` is none.
    let all = holders.clone();
    let is_second = |each: &Profile, other: &&Profile| {
        let owner = names::owner(&each.words);
        (!owner.is_empty() && other.words != each.words && names::owner(&other.words) == owner)
            && (other.has_ranges, other.at()) < (each.has_ranges, each.at())
    };
    holders.retain(|each| !all.iter().any(|other| is_second(each, other)));
    holders
}

/// Where two or more hands follow a custom in their names, or else stand together, only those are
/// sure to be players'. Cards elsewhere could as well be the board's, or dead.
fn surest<'a>(survey: &Survey, hands: Vec<&'a Profile>) -> Vec<&'a Profile> {
    let kin = |hand: &Profile| {
        hands
            .iter()
            .filter(|other| other.family() == hand.family())
            .count()
    };
    let custom = hands
        .iter()
        .rev()
        .filter(|hand| hand.family().is_some() && kin(hand) >= 2);
    let custom = custom.max_by_key(|hand| (hand.name == Name::Seat, kin(hand)));
    let is_in_custom = |hand: &&Profile| {
        hand.name == Name::Seat || custom.is_some_and(|custom| custom.family() == hand.family())
    };
    let named = Vec::from_iter(hands.iter().copied().filter(is_in_custom));
    if named.len() >= 2 {
        return named;
    }
    let is_hand = |each: &Profile| hands.iter().any(|hand| hand.at() == each.at());
    let boards = Vec::from_iter(survey.profiles.iter().filter(|each| !is_hand(each)));
    let is_parted = |left: &Profile, right: &Profile| {
        let is_board = |each: &&&Profile| each.name == Name::Board || each.cards >= 3;
        let mut boards = boards.iter().filter(is_board);
        boards.any(|board| (left.at()..right.at()).contains(&board.at()))
    };
    let runs = hands.chunk_by(|left, right| !is_parted(left, right));
    let run = runs.rev().max_by_key(|run| run.len()).unwrap_or_default();
    // `Best` is a player only between two others.
    let is_sure = |hand: &&Profile| !matches!(hand.name, Name::Outcome | Name::Data);
    let ends = run
        .iter()
        .position(is_sure)
        .zip(run.iter().rposition(is_sure));
    let run = ends.map_or(&[][..], |(first, last)| &run[first..=last]);
    if run.len() >= 2 { run.to_vec() } else { hands }
}

/// What to do with a table that has one hand a row.
pub fn other_ways(sample: &Sample, options: &DealOptions) -> String {
    let has_runs = |&at: &usize| {
        let runs = sample.rows.chunk_by(|above, below| above[at] == below[at]);
        starts_with_any(&sample.key(at), "deal hand game")
            && runs.count() < sample.rows.len()
            && sample.cells(at).all(|cell| cell.contains(char::is_numeric))
    };
    let column = sample.columns().find(has_runs);
    let column = column.map_or("COL".into(), |at| sample.flag_value(&[at]));
    let opponents = if options.takes_ranges {
        ", or for random opponents --opponents N"
    } else {
        ""
    };
    format!("if each player has a row, add --group {column}{opponents}")
}

//! Finds the several hands of each row. `unread` still checks any source that is left out here.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::names::Topic;
use super::profile::{Profile, columns_of};
use super::ranges::is_bare_range;
use super::survey::Survey;
use super::vacant::{seats_by_name, seats_by_place};
use crate::jobs::choose::{filled_cells, mention};
use crate::jobs::lists::starts_with_any;
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::poker::Cards;
use crate::table::commonest;

/// A source repeats the deal if it does so in this fraction of the rows. A few rows may be
/// mistyped.
const REPEAT_THRESHOLD: f64 = 0.9;
/// More hands than this cannot come from one deck, and may well repeat one another.
const MOST_HANDS_OF_A_DECK: usize = 26;

/// Gives `None` if the table has fewer than two hands.
pub fn find_players(survey: &Survey, board: &[usize]) -> Result<Option<Seats>> {
    let mut holders = survey.all(|each| each.is_filled() && each.may_be_held());
    // An outcome with more than seven cards is the `hands` column of `showdown --explain`.
    holders.retain(|each| each.topic != Topic::Outcome || each.cards <= 7);
    match holders[..] {
        [only] if only.cards == 10 && board.is_empty() => {
            return Ok(Some(Seats::TenCards(only.columns.clone())));
        }
        _ if holders.len() <= MOST_HANDS_OF_A_DECK => drop_repeats(survey, &mut holders, board)?,
        _ => {}
    }
    refuse_parts(survey, &holders, board)?;
    refuse_hand_with_range(survey, &holders)?;
    let mut seats = likeliest_players(survey, of_one_size(holders, !board.is_empty()));
    drop_marks(survey, &mut seats);
    seats.extend(seats_by_name(survey, &seats));
    seats.sort_by_key(|seat| seat.at);
    if seats.len() < 2 {
        return Ok((survey.rows.len == 0).then(|| Seats::Columns(vec![Vec::new(); 2])));
    }
    if let [_, _, .., last] = seats[..]
        && (board.is_empty() && survey.options.takes_ranges && matches!(last.cards, 4 | 5))
        && (last.family.is_none() && survey.unnamed_board(&columns_of(seats.clone())).is_none())
    {
        let (column, flag) = mention(&survey.sample, last.at);
        bail!(
            "{column} could be a player or the board; add --board-column {flag}, give --column once \
             for each player, or add --ignore-column {flag}"
        );
    }
    seats.extend(seats_by_place(survey, &seats, board)?);
    seats.sort_by_key(|seat| seat.at);
    let players = seats.iter().map(|seat| seat.columns.clone());
    Ok(Some(Seats::Columns(players.collect())))
}

/// Drops the sources that only repeat the deal, such as the winner's cards, or `AKs` beside `AhKh`.
fn drop_repeats(survey: &Survey, holders: &mut Vec<&Profile>, board: &[usize]) -> Result<()> {
    let mut suspects = holders.clone();
    suspects.retain(|each| each.topic != Topic::Seat && each.cards > 1);
    suspects.sort_by_key(|each| (each.topic != Topic::Outcome, !each.has_ranges(), !each.at));
    for suspect in suspects {
        let others = Vec::from_iter(holders.iter().copied().filter(|each| each.at != suspect.at));
        let is_kin = |each: &&Profile| each.is_numbered() && each.family == suspect.family;
        let is_seat = others.len() < 2 && !suspect.has_ranges() || others.iter().any(is_kin);
        let dealt = [&columns_of(others.clone()), board].concat();
        if is_seat && suspect.topic != Topic::Outcome
            || survey.fraction_of_rows(&dealt, &suspect.columns, Cards::has_all) < REPEAT_THRESHOLD
        {
            continue;
        }
        // One hand may be the same as another by chance.
        let is_chance = BTreeSet::from_iter(survey.sample.cells(suspect.at)).len() == 1;
        let is_named_alike = others.iter().any(|each| each.family == suspect.family);
        let is_personal = suspect.topic == Topic::Unknown
            && (suspect.family.is_none() || is_named_alike && suspect.has_ranges());
        let are_named = count(&others, |each| each.topic == Topic::Seat) >= 2;
        if is_chance
            && is_personal
            && !are_named
            && others.len() > 1
            && suspect.cards <= others[0].cards
        {
            let (column, flag) = mention(&survey.sample, suspect.at);
            bail!(
                "{column} could be a player, or only repeat the deal; give --column once for each \
                 player, or add --ignore-column {flag}"
            );
        }
        *holders = others;
    }
    Ok(())
}

/// Stops at `AhKh,QQ+;AKs` without a header, where either mark could be the delimiter.
fn refuse_hand_with_range(survey: &Survey, holders: &[&Profile]) -> Result<()> {
    let starts_with_hand = |cell: &str| {
        let first = cell
            .split_once(',')
            .map(|(first, _)| first.parse::<Cards>());
        first.is_some_and(|hand| hand.is_ok_and(|hand| hand.len() == 2))
    };
    let sample = &survey.sample;
    if let Some(first) = holders.first().filter(|first| first.has_ranges())
        && !sample.has_header
        && sample.cells(first.at).all(starts_with_hand)
    {
        bail!(
            "{} could be a hand and another player's range, or one range; add --delimiter , if they \
             are two, or else give --column once for each player",
            mention(sample, first.at).0
        );
    }
    Ok(())
}

/// Beside two players, drops a column of only `*` or percentages, which could be marks or odds,
/// unless its name follows the same convention as theirs.
fn drop_marks(survey: &Survey, seats: &mut Vec<&Profile>) {
    let is_bare = |seat: &Profile| {
        seat.has_ranges() && filled_cells(&survey.sample, seat.at).all(is_bare_range)
    };
    let sure = Vec::from_iter(seats.iter().copied().filter(|seat| !is_bare(seat)));
    if sure.len() >= 2 {
        seats.retain(|seat| sure.iter().any(|other| other.family == seat.family));
    }
}

/// Stops where each player has several columns, as `ann_down` and `ann_up`, or `p1_start` and `p1_final`.
fn refuse_parts(survey: &Survey, holders: &[&Profile], board: &[usize]) -> Result<()> {
    let owner = |each: &Profile| {
        Some(each.words.split_last()?.1.to_vec()).filter(|start| !start.is_empty())
    };
    let is_part = |each: &&Profile| each.cards > 1 && !each.has_ranges() && owner(each).is_some();
    let parts = Vec::from_iter(holders.iter().copied().filter(is_part));
    let players = Vec::from_iter(parts.chunk_by(|left, right| owner(left) == owner(right)));
    // `p1_best` adds nothing to `p1_cards`.
    let adds = |first: &[usize], last: &[usize]| {
        survey.fraction_of_rows(&[first, board].concat(), last, Cards::has_all) < REPEAT_THRESHOLD
    };
    let has_parts = |parts: &&[&Profile]| matches!(parts, [first, .., last] if adds(&first.columns, &last.columns));
    if players.len() > 1 && players.iter().all(has_parts) {
        let flag =
            |parts: &&[&Profile]| survey.sample.flag_value(&columns_of(parts.iter().copied()));
        let flags = Vec::from_iter(players.iter().map(flag)).join(" --column ");
        bail!(
            "each player seems to have several columns of cards; add --column {flags} if those make \
             one hand, or else give --column once for each hand"
        );
    }
    Ok(())
}

fn count(profiles: &[&Profile], test: impl Fn(&Profile) -> bool) -> usize {
    profiles.iter().filter(|each| test(each)).count()
}

/// Keeps the sources that have the usual number of hole cards. Without a board, complete hands may
/// differ in size.
fn of_one_size(mut holders: Vec<&Profile>, has_board: bool) -> Vec<&Profile> {
    let are_named = count(&holders, |each| each.topic == Topic::Seat) >= 2;
    let is_named = |each: &Profile| are_named && each.topic == Topic::Seat;
    let is_likely = |each: &&&Profile| each.cards > 1 && (is_named(each) || !are_named);
    let Some(held) = commonest(holders.iter().filter(is_likely).map(|each| each.cards)) else {
        return Vec::new();
    };
    let are_whole = !has_board && count(&holders, |each| matches!(each.cards, 2..5)) == 0;
    let is_sized = |each: &Profile| each.cards == held || are_whole && each.cards >= 5;
    holders.retain(|each| is_sized(each) || is_named(each) && each.is_numbered());
    // A player has one hand, so `p1_range` beside `p1_cards` is not another player.
    let is_surer = |other: &Profile, each: &Profile| {
        (!each.owner.is_empty() && other.owner == each.owner && other.words != each.words)
            && (other.has_ranges(), other.at) < (each.has_ranges(), each.at)
    };
    let is_first = |each: &&Profile| !holders.iter().any(|other| is_surer(other, each));
    Vec::from_iter(holders.iter().copied().filter(is_first))
}

/// Keeps the hands whose names follow one convention, or else the longest run of hands with no
/// board between them. Cards elsewhere could as well be the board's, or dead.
fn likeliest_players<'a>(survey: &Survey, hands: Vec<&'a Profile>) -> Vec<&'a Profile> {
    let kin = |hand: &Profile| count(&hands, |other| other.family == hand.family);
    let has_kin = |hand: &&&Profile| hand.family.is_some() && kin(hand) >= 2;
    let custom = hands.iter().rev().filter(has_kin);
    let custom = custom.max_by_key(|hand| (hand.topic == Topic::Seat, kin(hand)));
    let (mut named, custom) = (hands.clone(), custom.map(|hand| &hand.family));
    named.retain(|hand| hand.topic == Topic::Seat || custom == Some(&hand.family));
    if named.len() == 1 {
        named.extend(hands.iter().filter(|hand| hand.topic == Topic::Hand));
    }
    if named.len() >= 2 {
        return named;
    }
    let mut boards = survey.all(|each| each.topic == Topic::Board || each.cards >= 3);
    boards.retain(|each| hands.iter().all(|hand| hand.at != each.at));
    let boards_before = |hand: &Profile| boards.partition_point(|board| board.at < hand.at);
    let runs = hands.chunk_by(|left, right| boards_before(left) == boards_before(right));
    let run = runs.rev().max_by_key(|run| run.len()).unwrap_or_default();
    // `Best` is a player only between two others.
    let is_sure = |hand: &&Profile| !matches!(hand.topic, Topic::Outcome | Topic::Data);
    if let (Some(first), Some(last)) = (run.iter().position(is_sure), run.iter().rposition(is_sure))
        && first < last
    {
        return run[first..=last].to_vec();
    }
    // `winner` and `loser` are two players, but `hand` and `winning_hand` are not.
    let has_own = count(&hands, |hand| {
        matches!(hand.topic, Topic::Hand | Topic::Seat)
    }) > 0;
    let is_player = |hand: &&Profile| !has_own || hand.topic != Topic::Outcome;
    Vec::from_iter(hands.into_iter().filter(is_player))
}

/// The error message for a table that has fewer than two hands a row.
pub fn too_few_hands(survey: &Survey) -> String {
    let sample = &survey.sample;
    let has_runs = |&at: &usize| {
        let runs = sample.rows.chunk_by(|above, below| above[at] == below[at]);
        starts_with_any(&sample.key(at), "deal hand game")
            && runs.count() < sample.rows.len()
            && sample.cells(at).all(|cell| cell.contains(char::is_numeric))
    };
    let group = sample.columns().find(has_runs);
    let group = group.map_or("COL".into(), |at| sample.flag_value(&[at]));
    let opponents = survey
        .options
        .takes_ranges
        .then_some(", or for random opponents --opponents N");
    format!(
        "cannot find two or more hands; give --column once for each player, and --board-column for \
         a board; if each player has a row, add --group {group}{}",
        opponents.unwrap_or_default()
    )
}

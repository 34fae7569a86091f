//! Finds the several hands of each row.

use anyhow::{Result, bail, ensure};

use super::names::{is_player_name, player_within};
use super::survey::{CardColumn, Content, Survey, places, total};
use super::vacant::{seats_by_name, seats_by_place};
use crate::jobs::lists::starts_with_any;
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::poker::flags::DealOptions;
use crate::jobs::vocabulary::{Blank, is_common_name};
use crate::table::{Sample, commonest};

const HOW: &str = "give --column once for each player, and --board-column for a board";

/// Chooses each player's columns, and moves to the board any that turn out to be it.
pub fn find_players(
    sample: &mut Sample,
    survey: &mut Survey,
    options: &DealOptions,
) -> Result<Seats> {
    let filled = survey.filled();
    let are_single = !filled.is_empty() && filled.iter().all(|column| column.cards == 1);
    survey.adopt(seats_by_name(sample, survey));
    let found = if are_single {
        series_of_cards(sample, survey)
    } else {
        Some(a_column_each(sample, survey, options.by_name)?).filter(|players| players.len() >= 2)
    };
    match found {
        Some(players) => Ok(Seats::Columns(players)),
        None if total(&filled) == 10
            && survey.board.is_empty()
            && (are_single || filled.len() == 1) =>
        {
            Ok(Seats::TenCards(places(&filled)))
        }
        None if sample.rows.is_empty() => Ok(Seats::Columns(vec![Vec::new(); 2])),
        None => bail!(
            "cannot find two or more hands, with cards in {}; {HOW}; {}",
            sample.describe(&places(&filled)),
            other_ways(sample, options)
        ),
    }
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

/// Some columns by the player whose cards they are named as, in the order of their first.
pub fn by_player(sample: &Sample, columns: &[CardColumn]) -> Vec<Vec<CardColumn>> {
    let mut players: Vec<(String, Vec<CardColumn>)> = Vec::new();
    for &column in columns {
        let numbered = player_within(sample.heading(column.at));
        // A name that comes again after another is a new player's, unless it has a number.
        let passed = players.len().saturating_sub(1) * usize::from(numbered.is_none());
        let name = numbered.unwrap_or_else(|| sample.stem(column.at));
        let mut open = players[passed..].iter_mut();
        match open.find(|(known, _)| *known == name) {
            Some((_, columns)) => columns.push(column),
            None => players.push((name, vec![column])),
        }
    }
    players.into_iter().map(|(_, columns)| columns).collect()
}

/// Players with a column for each card, as in `p1_c1,p1_c2,p2_c1,p2_c2`.
fn series_of_cards(sample: &Sample, survey: &mut Survey) -> Option<Vec<Vec<usize>>> {
    let series = by_player(sample, &survey.others);
    // Of two players and a board, the players are the commoner; of one and a board, neither is.
    let held = commonest(series.iter().map(Vec::len)).filter(|&held| held >= 2)?;
    let (mut players, rest): (Vec<_>, Vec<_>) =
        series.into_iter().partition(|series| series.len() == held);

    let among = players[0][0].at..players[players.len() - 1][0].at;
    let vacant = survey.left_over().filter(|&(at, content)| {
        let is_placed = |blank| blank == Blank::Withheld || among.contains(&at);
        matches!(content, Content::Vacant(blank) if is_placed(blank))
            && !is_common_name(sample.heading(at))
    });
    let vacant: Vec<_> = vacant.map(|(at, _)| CardColumn { at, cards: 0 }).collect();
    let vacant = by_player(sample, &vacant).into_iter();
    players.extend(vacant.filter(|series| series.len() == held));
    players.sort_by_cached_key(|series| series[0].at);

    let is_clear = players.len() >= 2 && take_board(survey, rest.concat(), held);
    is_clear.then(|| players.iter().map(|series| places(series)).collect())
}

fn a_column_each(
    sample: &mut Sample,
    survey: &mut Survey,
    by_name: bool,
) -> Result<Vec<Vec<usize>>> {
    let filled = survey.filled();
    let is_named = |column: &CardColumn| is_player_name(&sample.key(column.at));
    let are_named = survey.others.iter().copied().filter(is_named).count() >= 2;
    // Without a board, whole hands of different sizes can meet; hole cards come in one size.
    let are_whole = survey.board.is_empty() && filled.iter().all(|column| column.cards >= 5);
    let likely = filled.iter().filter(|&each| is_named(each) || !are_named);
    let held = commonest(likely.map(|column| column.cards).filter(|&cards| cards > 1)).unwrap_or(0);
    let is_shared = |column: &CardColumn| sample.shared_items.contains_key(&column.at);
    let is_player = |column: &CardColumn| {
        let is_sized = are_whole || column.cards == held || column.cards == 0;
        is_shared(column) || are_named && is_named(column) || !are_named && is_sized
    };
    let (players, mut rest): (Vec<CardColumn>, Vec<CardColumn>) =
        survey.others.iter().partition(|column| is_player(column));
    // Beside named players and their board, only what could be another player is in doubt.
    let is_settled = are_named && (held >= 5 || !survey.board.is_empty());
    rest.retain(|column| column.cards > 0 && (column.cards == held || !is_settled));
    let doubt = sample.describe(&places(&rest));
    ensure!(
        take_board(survey, rest, held),
        "{doubt} could be a player, the board or neither; {HOW}"
    );
    let mut seats = places(&players);
    if !are_named {
        let is_known = |column: &&CardColumn| column.cards > 0 || is_shared(column);
        if players.iter().filter(is_known).count() < 2 {
            return Ok(Vec::new());
        }
        let doubt = seats_by_place(sample, survey, &mut seats);
        sample.warnings.extend(doubt.filter(|_| !by_name));
    }
    Ok(seats.into_iter().map(|at| vec![at]).collect())
}

/// Takes the columns that are no player's as the board, and says whether that leaves no doubt.
fn take_board(survey: &mut Survey, rest: Vec<CardColumn>, held: usize) -> bool {
    let could_be_player = rest.iter().any(|column| column.cards == held);
    let is_board = survey.board.is_empty() && (3..=5).contains(&total(&rest)) && !could_be_player;
    let is_clear = is_board || total(&rest) == 0;
    if is_board {
        survey.board = rest;
    }
    is_clear
}

//! Finds the several hands of each row.

use anyhow::{Result, bail, ensure};

use super::columns::{Column, Survey, places, total};
use super::resemble::is_player_name;
use crate::jobs::poker::deal::Seats;
use crate::table::{Table, commonest};

/// Chooses each player's columns, and moves to the board any that turn out to be it.
pub fn find_players(table: &Table, survey: &mut Survey) -> Result<Seats> {
    let filled = survey.filled();
    let are_single = !filled.is_empty() && filled.iter().all(|column| column.cards == 1);
    let found = if are_single {
        series_of_cards(table, survey)
    } else {
        Some(chooses(table, survey)?).filter(|players| players.len() >= 2)
    };
    match found {
        Some(players) => Ok(Seats::Columns(players)),
        None if total(&filled) == 10
            && survey.board.is_empty()
            && (are_single || filled.len() == 1) =>
        {
            Ok(Seats::TenCards(places(&filled)))
        }
        None if table.rows.is_empty() => Ok(Seats::Columns(vec![Vec::new(); 2])),
        None => bail!(
            "cannot find two or more hands, with cards in {}; {HOW}",
            table.describe(&places(&filled))
        ),
    }
}

/// Players with a column for each card, as in `p1_c1,p1_c2,p2_c1,p2_c2`.
fn series_of_cards(table: &Table, survey: &mut Survey) -> Option<Vec<Vec<usize>>> {
    let series: Vec<&[Column]> = survey
        .others
        .chunk_by(|a, b| table.stem(a.at) == table.stem(b.at))
        .collect();
    let held = commonest(series.iter().map(|series| series.len())).filter(|&held| held >= 2)?;
    let (players, rest): (Vec<_>, Vec<_>) =
        series.into_iter().partition(|series| series.len() == held);
    let (players, rest): (Vec<_>, _) = (players.into_iter().map(places).collect(), rest.concat());
    (players.len() >= 2 && take_board(survey, rest, held)).then_some(players)
}

/// Players with a column each.
fn chooses(table: &Table, survey: &mut Survey) -> Result<Vec<Vec<usize>>> {
    let filled = survey.filled();
    let is_named = |column: &Column| is_player_name(&table.key(column.at));
    let are_named = survey
        .others
        .iter()
        .filter(|column| is_named(column))
        .count()
        >= 2;
    // Without a board, whole hands of different sizes can meet; hole cards come in one size.
    let are_whole = survey.board.is_empty() && filled.iter().all(|column| column.cards >= 5);
    let sizes = filled
        .iter()
        .filter(|column| is_named(column) || !are_named)
        .map(|column| column.cards);
    let held = commonest(sizes.filter(|&cards| cards > 1)).unwrap_or(0);
    let is_player = |column: &Column| {
        if are_named {
            is_named(column)
        } else {
            are_whole || column.cards == held || column.cards == 0
        }
    };
    let (players, mut rest): (Vec<Column>, Vec<Column>) =
        survey.others.iter().partition(|column| is_player(column));
    // Beside named players and their board, only what could be another player is in doubt.
    let is_settled = are_named && (held >= 5 || !survey.board.is_empty());
    rest.retain(|column| column.cards > 0 && (column.cards == held || !is_settled));
    let doubt = table.describe(&places(&rest));
    ensure!(
        take_board(survey, rest, held),
        "{doubt} could be a player, the board or neither; {HOW}"
    );
    if !are_named && players.iter().filter(|column| column.cards > 0).count() < 2 {
        return Ok(Vec::new());
    }

    // An empty column between two players is an empty seat, and keeps the others' numbers.
    let mut seats = places(&players);
    let between = seats[0]..seats[seats.len() - 1];
    let is_seat =
        |at: &mut usize| !are_named && between.contains(at) && table.cells(*at).next().is_none();
    seats.extend(survey.unseen.extract_if(.., is_seat));
    seats.sort_unstable();
    Ok(seats.into_iter().map(|at| vec![at]).collect())
}

/// Takes the columns that are no player's as the board, and says whether that leaves no doubt.
fn take_board(survey: &mut Survey, rest: Vec<Column>, held: usize) -> bool {
    let could_be_player = rest.iter().any(|column| column.cards == held);
    let is_board = survey.board.is_empty() && (3..=5).contains(&total(&rest)) && !could_be_player;
    let is_clear = is_board || rest.is_empty();
    if is_board {
        survey.board = rest;
    }
    is_clear
}

const HOW: &str = "give --column once for each player, and --board-column for a board";

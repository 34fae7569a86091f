//! Finds the several hands of each row.

use anyhow::{Result, bail};

use super::Seats;
use super::columns::{Column, Survey, places, stem, total};
use super::resemble::is_player_name;
use crate::pipeline::Table;
use crate::pipeline::input::commonest;

/// Chooses each player's columns, and moves to the board any that turn out to be it.
pub fn find_players(table: &Table, survey: &mut Survey) -> Result<Seats> {
    let filled: Vec<Column> = survey
        .others
        .iter()
        .copied()
        .filter(|c| c.cards > 0)
        .collect();
    let has_board = !survey.board.is_empty();
    let are_single = !filled.is_empty() && filled.iter().all(|column| column.cards == 1);

    let by_name = |a: &Column, b: &Column| stem(table, a.at) == stem(table, b.at);
    let groups: Vec<&[Column]> = survey.others.chunk_by(by_name).collect();
    if are_single && groups.len() >= 2 && groups.iter().all(|group| group.len() >= 2) {
        return Ok(Seats::Columns(groups.into_iter().map(places).collect()));
    }
    if total(&filled) == 10 && !has_board && (are_single || filled.len() == 1) {
        return Ok(Seats::TenCards(places(&filled)));
    }

    let is_named = |column: &Column| is_player_name(&table.key(column.at));
    let (mut players, mut rest): (Vec<Column>, Vec<Column>) =
        survey.others.iter().partition(|column| is_named(column));
    if players.len() < 2 {
        // Without a board, whole hands of different sizes can meet; hole cards come in one size.
        let are_whole = !has_board && filled.iter().all(|column| column.cards >= 5);
        let sizes = filled
            .iter()
            .map(|column| column.cards)
            .filter(|&cards| cards > 1);
        let usual = commonest(sizes).unwrap_or(0);
        let is_player = |column: &Column| are_whole || column.cards == usual || column.cards == 0;
        (players, rest) = survey.others.iter().partition(|column| is_player(column));
        rest.retain(|column| column.cards > 0);
        if !rest.is_empty() && (has_board || !(3..=5).contains(&total(&rest))) {
            bail!(
                "{} could be a player, the board or neither; {HOW}",
                table.describe(&places(&rest))
            );
        }
    }
    if !has_board && (3..=5).contains(&total(&rest)) && players.iter().all(|c| c.cards < 5) {
        survey.board = rest;
    }
    if table.rows.is_empty() && players.len() < 2 {
        return Ok(Seats::Columns(vec![Vec::new(); 2]));
    }
    if players.len() < 2 || are_single {
        let found = table.describe(&places(&filled));
        bail!("cannot find two or more hands, with cards in {found}; {HOW}");
    }
    Ok(Seats::Columns(
        players.iter().map(|column| vec![column.at]).collect(),
    ))
}

const HOW: &str = "give --column once for each player, and --board-column for a board";

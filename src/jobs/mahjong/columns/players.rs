//! Finds the number of players and the kita.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::jobs::choose::{is_vacant, mostly};
use crate::jobs::mahjong::cells::hand::HandColumns;
use crate::jobs::mahjong::cells::players::{PlayersColumn, players_in};
use crate::jobs::mahjong::cells::values::count_in;
use crate::jobs::mahjong::names::{KITAS, PLAYERS, has_word};
use crate::jobs::vocabulary::is_blank;
use crate::mahjong::riichi::{Players, Tiles};
use crate::table::{Role, Sample};

/// About one hand in five at a table of four would do for three.
const HANDS_BEYOND_CHANCE: usize = 30;

/// The players, unless the `flag` has settled them, and the column of the kita.
pub fn find(sample: &mut Sample, flag: Option<Players>) -> Result<(PlayersColumn, Option<usize>)> {
    let counted = mostly(sample, |cell| {
        players_in(cell).is_some() || count_in(cell).is_some()
    });
    let named = sample
        .named(PLAYERS)
        .filter(|&at| counted.contains(&at) || is_vacant(sample, at));
    // Under another name, `3`, `3p` and `three` may mean something else.
    let is_game = |cell: &str| cell.len() > 3 && !has_word(cell, "three four");
    let games = mostly(sample, |cell| players_in(cell).is_some() && is_game(cell));
    let modes = mostly(sample, |cell| matches!(cell, "3p" | "4p" | "3P" | "4P"));
    let mode = sample
        .named(&["mode", "game", "variant"])
        .filter(|at| modes.contains(at));
    let column = named
        .or(games.first().copied())
        .or(mode)
        .filter(|_| flag.is_none());
    sample.assign(column.as_slice(), Role::Detail("players"))?;

    // Among four players, a column of words under that name is about something else.
    let counts = mostly(sample, |cell| {
        count_in(cell).is_some() || cell.parse::<Tiles>().is_ok()
    });
    let is_kita = |&at: &usize| counts.contains(&at) || is_vacant(sample, at);
    let kita = sample.named(KITAS);
    let kita = kita.filter(|at| is_kita(at) || flag == Some(Players::Three));
    sample.assign(kita.as_slice(), Role::Detail("kita"))?;
    let (usual, needs_four) = (flag.unwrap_or_default(), false);
    Ok((
        PlayersColumn {
            column,
            usual,
            needs_four,
        },
        kita,
    ))
}

/// Stops the run if the hands whose rows do not give their players are all fit for three.
pub fn refuse_three(sample: &Sample, hand: &HandColumns, players: PlayersColumn) -> Result<()> {
    let is_silent = |row: &&Vec<String>| players.column.is_none_or(|at| is_blank(&row[at]));
    let mut varied = BTreeSet::new();
    for row in sample.rows.iter().filter(is_silent) {
        let [tiles, melds] = [&hand.tiles, &hand.melds]
            .map(|columns| Vec::from_iter(columns.iter().map(|&at| &*row[at])).join(" "));
        match hand.notation.typed(&tiles, &melds) {
            Ok(hand) if !hand.suits_three_players() => return Ok(()),
            // A set of flushes or of thirteen orphans shows nothing.
            Ok(hand) if hand.has_simples_of_two_suits() => varied.extend([tiles]),
            _ => {}
        }
    }
    ensure!(
        varied.len() < HANDS_BEYOND_CHANCE,
        "no early hand has 2m to 8m or a chi, as among three players; add --players 3, or --players 4"
    );
    Ok(())
}

//! Finds the number of players and the kita.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::jobs::choose::{is_vacant, mostly};
use crate::jobs::mahjong::cells::hand::HandColumns;
use crate::jobs::mahjong::cells::players::{PlayersColumn, names_players, players_in};
use crate::jobs::mahjong::cells::values::count_in;
use crate::jobs::mahjong::names::{KITAS, PLAYERS};
use crate::jobs::vocabulary::{is_blank, yes_or_no};
use crate::mahjong::riichi::{Players, Tiles};
use crate::table::{Role, Sample};

/// About one hand in five at a table of four would do for three.
const HANDS_BEYOND_CHANCE: usize = 30;

/// Finds the column of the players, unless the `flag` gives their number, and the column of the kita.
pub fn find(sample: &mut Sample, flag: Option<Players>) -> Result<(PlayersColumn, Option<usize>)> {
    let counted = mostly(sample, |cell| {
        players_in(cell).is_some() || count_in(cell).is_some()
    });
    let named = sample
        .named(PLAYERS)
        .filter(|&at| counted.contains(&at) || is_vacant(sample, at));
    let games = mostly(sample, names_players);
    let modes = mostly(sample, |cell| matches!(cell, "3p" | "4p" | "3P" | "4P"));
    let mode = sample.named(&["mode", "game", "variant"]);
    let mode = mode.filter(|at| modes.contains(at));
    let asks = |at: usize| players_in(sample.key(at).trim_start_matches("is"));
    let is_question = |&at: &usize| {
        let are_answers = sample
            .cells(at)
            .all(|cell| yes_or_no(cell.as_bytes()).is_some());
        sample.key(at).len() > 1 && asks(at).is_some() && are_answers
    };
    let (stated, asked) = (
        named.or(games.first().copied()).or(mode),
        sample.columns().find(is_question),
    );
    let column = stated.or(asked).filter(|_| flag.is_none());
    let yes = asked.filter(|_| stated.is_none()).and_then(asks);
    sample.assign(column.as_slice(), Role::Detail("players"))?;
    let is_unreadable = |&at: &usize| !is_vacant(sample, at) && !modes.contains(&at);
    let unreadable = Vec::from_iter(sample.columns().filter(is_unreadable));
    sample
        .unreadable_as
        .extend(unreadable.into_iter().map(|at| (at, "players")));

    // `kita` is also the north seat, so among four players a column of words there holds names.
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
            yes,
            is_given: flag.is_some(),
            usual,
            needs_four,
        },
        kita,
    ))
}

/// Stops the run if the rows that give no number of players all look like hands of three players.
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

//! `--players`, the kita, and noticing a file of three-player hands.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::hand::{HandColumns, none_if_empty};
use super::win::read_count;
use crate::jobs::choose::mostly;
use crate::jobs::{Recipe, Rng};
use crate::mahjong::riichi::Players;
use crate::mahjong::riichi::generate::Wall;
use crate::table::{Reject, Table, is_blank};

pub const KITA: &[&str] = &["kita", "kita_count", "nukidora", "nuki"];
/// About one hand in five at a table of four would do for three.
const HANDS_BEYOND_CHANCE: usize = 30;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct PlayersFlag {
    /// With 3 there is no 2m to 8m and no chi, and the column kita is read [default: 4]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["3", "4"]).map(parse))]
    pub players: Option<Players>,
}

fn parse(number: String) -> Players {
    if number == "3" {
        Players::Three
    } else {
        Players::Four
    }
}

/// The same for `generate`, where poker has a flag of this name.
#[derive(clap::Args)]
#[group(skip)]
pub struct SampleFlags {
    #[arg(long)]
    players: Option<u8>,
}

impl SampleFlags {
    /// Rows with the cells that `make` gives. Four players get no `kita`.
    pub fn recipe<const N: usize>(
        &self,
        names: [&str; N],
        make: fn(&mut Wall<Rng>) -> [String; N],
    ) -> Result<Recipe> {
        let players = match self.players {
            Some(3) => Players::Three,
            Some(4) | None => Players::Four,
            Some(_) => bail!("riichi is for --players 3 or 4"),
        };
        let width = N - usize::from(players == Players::Four && names.ends_with(&KITA[..1]));
        Ok(Recipe::rows(
            names.into_iter().take(width),
            move |rng, _, cells| {
                for cell in &make(&mut Wall { rng, players })[..width] {
                    cells.display(cell);
                }
            },
        ))
    }
}

/// The column of the kita. Among four players, one of words is about something else.
pub fn find_kita(table: &Table, players: Players) -> Option<usize> {
    let column = table.named(KITA)?;
    let counts = mostly(table, |cell| read_kita(cell.as_bytes()).is_ok());
    let is_kita = counts.contains(&column) || table.cells(column).all(is_blank);
    (is_kita || players == Players::Three).then_some(column)
}

#[inline]
pub fn read_kita(cell: &[u8]) -> Result<u8, Reject> {
    let count = read_count(cell).or_else(|error| none_if_empty(cell, error));
    let count = count.map_err(|error| Reject::from(error).within(KITA[0]))?;
    Ok(count.try_into().unwrap_or(u8::MAX))
}

/// A warning for a file that seems to come from tables of three.
pub fn suspect_three(table: &Table, columns: &HandColumns) -> Option<String> {
    let says_three = |&at: &usize| table.cells(at).any(|cell| cell.trim() == "3");
    let counted = table.named(&["players", "num_players", "player_count"]);
    let sign = match counted.filter(says_three) {
        Some(column) => format!("{} says 3", table.describe(&[column])),
        None if are_all_for_three(table, columns) => "no early hand has 2m to 8m or a chi".into(),
        None => return None,
    };
    Some(format!(
        "{sign}, but the rules are those for four players; add --players 3, or --players 4"
    ))
}

fn are_all_for_three(table: &Table, columns: &HandColumns) -> bool {
    let mut varied = BTreeSet::new();
    for row in table.rows.iter() {
        let [tiles, melds] = [&columns.tiles, &columns.melds]
            .map(|columns| Vec::from_iter(columns.iter().map(|&at| &*row[at])).join(" "));
        match columns.spelling.typed(&tiles, &melds) {
            Ok(hand) if !hand.suits_three_players() => return false,
            // A set of flushes or of thirteen orphans shows nothing.
            Ok(hand) if hand.has_simples_of_two_suits() => drop(varied.insert(tiles)),
            _ => {}
        }
    }
    varied.len() >= HANDS_BEYOND_CHANCE
}

//! `--players`, the kita, and noticing a file of three-player hands.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::cells::read_kita;
use super::hand::HandColumns;
use crate::jobs::choose::mostly;
use crate::jobs::vocabulary::{is_blank, yes_or_no};
use crate::jobs::{Recipe, Rng};
use crate::mahjong::riichi::generate::Wall;
use crate::mahjong::riichi::{Players, Tiles};
use crate::table::Sample;

pub const KITA: &[&str] = &["kita", "kita_count", "num_kita", "nukidora", "nuki"];
/// About one hand in five at a table of four would do for three.
const HANDS_BEYOND_CHANCE: usize = 30;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct PlayersFlag {
    /// The number of players; three have no 2m to 8m and no chi, and may have kita [default: 4]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["3", "4"]).map(parse))]
    #[arg(help_heading = "Rules")]
    pub players: Option<Players>,
}

fn parse(number: String) -> Players {
    if number == "3" {
        Players::Three
    } else {
        Players::Four
    }
}

// `generate` has one `--players`, and takes its help and its type from poker's.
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
            Some(_) => bail!("mahjong is for --players 3 or 4"),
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
pub fn find_kita(sample: &Sample, players: Players) -> Option<usize> {
    let column = sample.named(KITA)?;
    let counts = mostly(sample, |cell| {
        let bytes = cell.as_bytes();
        read_kita(bytes).is_ok() || yes_or_no(bytes).is_some() || cell.parse::<Tiles>().is_ok()
    });
    let is_kita = counts.contains(&column) || sample.cells(column).all(is_blank);
    (is_kita || players == Players::Three).then_some(column)
}

/// Warnings for a file that seems not to suit the number of `players`, as the flag gave it.
pub fn doubts(sample: &Sample, columns: &HandColumns, players: Option<Players>) -> Vec<String> {
    let counted = sample.named(&["players", "num_players", "player_count"]);
    let says = |number: &str| {
        let column = counted.filter(|&at| sample.cells(at).any(|cell| cell.trim() == number))?;
        Some(format!("{} says {number}", sample.describe(&[column])))
    };
    match players {
        None => {
            let by_tiles = || "no early hand has 2m to 8m or a chi".to_owned();
            let sign = says("3").or_else(|| are_all_for_three(sample, columns).then(by_tiles));
            let advice =
                ", but the rules are those for four players; add --players 3, or --players 4";
            Vec::from_iter(sign.map(|sign| sign + advice))
        }
        Some(Players::Three) => {
            let advice = ", but --players 3 holds for every row; score those rows apart";
            let unread = sample.columns().filter_map(|at| unread_kita(sample, at));
            unread.chain(says("4").map(|sign| sign + advice)).collect()
        }
        Some(Players::Four) => Vec::new(),
    }
}

fn unread_kita(sample: &Sample, column: usize) -> Option<String> {
    let is_like = ["kita", "nuki", "pei", "north", "北", "抜き"]
        .map(|word| sample.key(column).starts_with(word));
    let is_count = |cell: &str| read_kita(cell.as_bytes()).is_ok_and(|kita| kita <= 4);
    (is_like.contains(&true) && sample.cells(column).all(is_count)).then(|| {
        format!(
            "{} seems to count kita, but is not read; name it kita, or add --ignore-column {}",
            sample.describe(&[column]),
            sample.flag_value(&[column])
        )
    })
}

fn are_all_for_three(sample: &Sample, columns: &HandColumns) -> bool {
    let mut varied = BTreeSet::new();
    for row in sample.rows.iter() {
        let [tiles, melds] = [&columns.tiles, &columns.melds]
            .map(|columns| Vec::from_iter(columns.iter().map(|&at| &*row[at])).join(" "));
        match columns.spelling.typed(&tiles, &melds) {
            Ok(hand) if !hand.suits_three_players() => return false,
            // A set of flushes or of thirteen orphans shows nothing.
            Ok(hand) if hand.has_simples_of_two_suits() => {
                varied.insert(tiles);
            }
            _ => {}
        }
    }
    varied.len() >= HANDS_BEYOND_CHANCE
}

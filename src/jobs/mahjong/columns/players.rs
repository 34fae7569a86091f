//! `--players`, the kita, and noticing a file of three-player hands.

use std::collections::BTreeSet;

use crate::jobs::choose::{is_vacant, mention, mostly};
use crate::jobs::lists::starts_with_any;
use crate::jobs::mahjong::cells::hand::HandColumns;
use crate::jobs::mahjong::cells::values::read_kita;
use crate::jobs::vocabulary::yes_or_no;
use crate::mahjong::riichi::{Players, Tiles};
use crate::table::Sample;

pub const KITA: &[&str] = &["kita", "kita_count", "num_kita", "nukidora", "nuki"];
/// About one hand in five at a table of four would do for three.
const HANDS_BEYOND_CHANCE: usize = 30;

/// The column of the kita. Among four players, a column of words under that name is about something
/// else.
pub fn find_kita(sample: &Sample, players: Players) -> Option<usize> {
    let column = sample.named(KITA)?;
    let counts = mostly(sample, |cell| {
        let bytes = cell.as_bytes();
        read_kita(bytes).is_ok() || yes_or_no(bytes).is_some() || cell.parse::<Tiles>().is_ok()
    });
    let is_kita = counts.contains(&column) || is_vacant(sample, column);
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
    let is_like = starts_with_any(&sample.key(column), "kita nuki pei north 北 抜き");
    let is_count = |cell: &str| read_kita(cell.as_bytes()).is_ok_and(|kita| kita <= 4);
    (is_like && sample.cells(column).all(is_count)).then(|| {
        let (column, flag) = mention(sample, column);
        format!(
            "{column} seems to count kita, but is not read; name it kita, or add \
             --ignore-column {flag}"
        )
    })
}

fn are_all_for_three(sample: &Sample, columns: &HandColumns) -> bool {
    let mut varied = BTreeSet::new();
    for row in sample.rows.iter() {
        let [tiles, melds] = [&columns.tiles, &columns.melds]
            .map(|columns| Vec::from_iter(columns.iter().map(|&at| &*row[at])).join(" "));
        match columns.notation.typed(&tiles, &melds) {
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

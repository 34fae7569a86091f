//! What hands look like, by which a file's header and delimiter are found.

use super::cells::hand::TileNotation;
use super::cells::numbers::{TileFormat, tile_numbers};
use super::names::{DIGIT_HANDS, HANDS as HAND_NAMES};
use crate::jobs::lists::is_among;
use crate::jobs::lookalikes::tile_count;
use crate::jobs::vocabulary::VOCABULARY;
use crate::mahjong::single_suit::TileCounts;
use crate::mahjong::single_suit::notation::is_rounded;
use crate::table::Recogniser;

/// The fewest tiles that look like a hand. Two could be initials, and up to five the dora indicators.
pub const FEWEST_TILES: usize = 7;
/// Fewer digits than this are more likely an id or a date.
pub const FEWEST_DIGITS: usize = 10;

pub static DIGITS: Recogniser = Recogniser {
    weigh: weigh_digits,
    knows_name: |name| DIGIT_HANDS.contains(&name),
    ..WINS
};

pub static WINS: Recogniser = Recogniser {
    weigh: weigh_tiles,
    is_garbled,
    knows_name: |name| is_among("wintile winningtile 和了牌", name),
    vocabulary: &VOCABULARY,
};

/// The hands of `shanten` and `discard`.
pub static HANDS: Recogniser = Recogniser {
    weigh: |cells| match weigh_tiles(cells) {
        // A short hand of digits is told from an id only by being alone in its row.
        0 if matches!(cells, [only] if only.trim().parse::<u64>().is_ok()) => 1,
        0 => weigh_digits(cells),
        weight => weight,
    },
    knows_name: |name| HAND_NAMES.contains(&name) || is_among("melds meld calls", name),
    ..WINS
};

static NUMBERS: Recogniser = Recogniser {
    weigh: |cells| weigh_numbers(cells).max(weigh_tiles(cells)),
    ..HANDS
};

/// The `usual` recogniser, unless the tiles are numbers from 0.
pub fn for_notation(notation: TileNotation, usual: &'static Recogniser) -> &'static Recogniser {
    match notation.format {
        Some(TileFormat::Tiles34 | TileFormat::Tiles136) => &NUMBERS,
        _ => usual,
    }
}

/// 2 for a row with a clean hand of riichi tiles, 1 for one with something like a hand, and else 0.
pub fn weigh_tiles(cells: &[String]) -> usize {
    let counts = cells.iter().filter_map(|cell| tile_count(cell));
    weigh_counts(counts, cells.len())
        .unwrap_or_else(|| cells.iter().any(|cell| resembles_tiles(cell.trim())).into())
}

fn weigh_numbers(cells: &[String]) -> usize {
    let lists = cells
        .iter()
        .filter_map(|cell| tile_numbers(cell.as_bytes()));
    let mut counts = lists.map(|numbers| numbers.len());
    weigh_counts(counts.clone(), cells.len())
        .unwrap_or_else(|| counts.any(|count| count > 1).into())
}

/// The weight of a row whose cells hold these `counts` of tiles, if they make a hand.
fn weigh_counts(mut counts: impl Iterator<Item = usize> + Clone, width: usize) -> Option<usize> {
    let singles = counts.clone().filter(|&count| count == 1).count();
    if singles >= FEWEST_DIGITS || counts.clone().any(|count| count >= FEWEST_TILES) {
        return Some(2);
    }
    (width == 1 && counts.any(|count| count > 0)).then_some(1)
}

/// 2 for a row with a clean hand of digits, 1 for one with something like a hand, and else 0.
fn weigh_digits(cells: &[String]) -> usize {
    let counts = cells.iter().filter_map(|cell| digit_count(cell));
    let spread: usize = counts.clone().filter(|&count| count <= 3).sum();
    if spread >= FEWEST_DIGITS || counts.max().is_some_and(|most| (13..=14).contains(&most)) {
        2
    } else {
        cells.iter().any(|cell| resembles_digits(cell)).into()
    }
}

pub fn digit_count(cell: &str) -> Option<usize> {
    Some(TileCounts::default().and(cell.as_bytes()).ok()?.len())
}

pub fn resembles_tiles(cell: &str) -> bool {
    let bytes = cell.as_bytes();
    let is_tile = |two: &[u8]| two[0].is_ascii_digit() && b"mpsz".contains(&two[1]);
    let has_suit = bytes.windows(2).any(is_tile);
    let is_of_tiles = |byte: &&u8| byte.is_ascii_digit() || b"mpsz ".contains(byte);
    let of_tiles = bytes.iter().filter(is_of_tiles);
    (has_suit && bytes.len() >= 3 && 4 * of_tiles.count() >= 3 * bytes.len())
        || tile_count(cell).is_some_and(|tiles| tiles >= FEWEST_TILES)
}

/// Whether a cell could be a mistyped hand of digits, and is not a time or a date.
pub fn resembles_digits(cell: &str) -> bool {
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    let letters = cell.chars().filter(|c| c.is_alphabetic()).count();
    (digits >= FEWEST_DIGITS && digits > 2 * letters && !cell.contains([':', '/']))
        || is_rounded(cell)
}

/// Whether a cell starts with a digit and is mostly digits, as no column's name is.
fn is_garbled(cell: &str) -> bool {
    let digits = cell.matches(char::is_numeric).count();
    let is_date = cell.matches(['-', '/', ':']).count() >= 2;
    cell.starts_with(char::is_numeric)
        && digits > 1
        && 2 * digits >= cell.matches(char::is_alphanumeric).count()
        && !is_date
}

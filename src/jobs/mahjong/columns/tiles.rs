//! Finds hands that are written as riichi tiles.

use anyhow::{Result, bail};

use super::digits::refuse_spaced_id;
use crate::jobs::choose::{Wanted, mostly, with_vacant_kin};
use crate::jobs::lookalikes::tile_count;
use crate::table::Sample;

pub const HAND: Wanted = Wanted {
    item: "mahjong hand",
    names: &["hand", "tiles", "concealed", "tehai"],
};

/// Two tiles could be a name's initials, and a few more the dora indicators.
fn is_hand(cell: &str) -> bool {
    tile_count(cell).is_some_and(|tiles| tiles >= 7)
}

fn resembles_hand(cell: &str) -> bool {
    let bytes = cell.as_bytes();
    let is_tile = |two: &[u8]| two[0].is_ascii_digit() && b"mpsz".contains(&two[1]);
    let has_suit = bytes.windows(2).any(is_tile);
    let is_of_tiles = |byte: &&u8| byte.is_ascii_digit() || b"mpsz ".contains(byte);
    let of_tiles = bytes.iter().filter(is_of_tiles);
    (has_suit && bytes.len() >= 3 && 4 * of_tiles.count() >= 3 * bytes.len()) || is_hand(cell)
}

/// Whether a cell starts with a digit and is mostly digits, as no column's name is.
pub fn is_garbled(cell: &str) -> bool {
    let digits = cell.matches(char::is_numeric).count();
    let is_date = cell.matches(['-', '/', ':']).count() >= 2;
    cell.starts_with(char::is_numeric)
        && digits > 1
        && 2 * digits >= cell.matches(char::is_alphanumeric).count()
        && !is_date
}

pub fn weigh(cells: &[String]) -> usize {
    let singles = cells.iter().filter(|cell| tile_count(cell) == Some(1));
    match cells {
        _ if cells.iter().any(|cell| is_hand(cell)) || singles.count() >= 10 => 2,
        [only] if tile_count(only).is_some_and(|tiles| tiles > 0) => 1,
        _ => cells.iter().any(|cell| resembles_hand(cell.trim())).into(),
    }
}

/// The columns of the concealed tiles: the `chosen` columns, or else one cell or a tile a column.
pub fn find_hand(sample: &Sample, chosen: Option<&str>) -> Result<Vec<usize>> {
    let columns = match chosen.filter(|_| sample.width() > 0) {
        Some(list) => sample.select(list)?,
        None => likeliest_hand(sample)?,
    };
    refuse_spaced_id(sample, &columns).map(|()| columns)
}

fn likeliest_hand(sample: &Sample) -> Result<Vec<usize>> {
    // Discards may look more like a hand than a short hand does.
    let holds_tiles = |&at: &usize| {
        sample.cells(at).any(|cell| {
            tile_count(cell).is_some()
                || cell.len() >= 4 && cell.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
        })
    };
    if let Some(named) = sample.named(HAND.names).filter(holds_tiles) {
        return match sample.namesakes(named).find(holds_tiles) {
            Some(twin) => bail!(HAND.ambiguity(sample, &[named], &[twin])),
            None => Ok(vec![named]),
        };
    }
    let singles = mostly(sample, |cell| tile_count(cell) == Some(1));
    let columns = with_vacant_kin(sample, &singles);
    let runs = columns
        .chunk_by(|&left, &right| left + 1 == right && sample.stem(left) == sample.stem(right));
    let is_hand_sized = |run: &&[usize]| {
        run.len() >= 13 && run.iter().filter(|at| singles.contains(at)).count() <= 14
    };
    match HAND.choose_series(sample, runs.filter(is_hand_sized).collect())? {
        Some(run) => Ok(run.to_vec()),
        None => HAND.find(sample, is_hand, resembles_hand),
    }
}

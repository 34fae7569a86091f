//! Finds hands that are written as riichi tiles.

use anyhow::{Result, bail, ensure};

use super::digits::refuse_spaced_id;
use crate::jobs::choose::{Wanted, counts_up, with_vacant_kin};
use crate::jobs::mahjong::cells::hand::{HandColumns, TileNotation, numbers_or_digits};
use crate::jobs::mahjong::cells::numbers::{could_be_numbers, is_list, tile_numbers};
use crate::jobs::mahjong::names::HANDS;
use crate::jobs::mahjong::recognise::{FEWEST_TILES, resembles_tiles};
use crate::table::{Role, Sample};

const HAND: Wanted = Wanted {
    item: "mahjong hand",
    names: HANDS,
};

/// The columns of the concealed tiles: one cell, or a tile a column.
pub fn find_hand(sample: &Sample, notation: TileNotation) -> Result<Vec<usize>> {
    // The name decides first, since discards may look more like a hand than a short hand does.
    let holds_tiles = |&at: &usize| {
        let is_digits =
            |cell: &str| cell.len() >= 4 && cell.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
        sample
            .cells(at)
            .any(|cell| notation.count(cell).is_some() || is_digits(cell))
    };
    if let Some(named) = sample.named(HANDS).filter(holds_tiles) {
        return match sample.namesakes(named).find(holds_tiles) {
            Some(twin) => bail!(HAND.ambiguity(sample, &[named], &[twin])),
            None => Ok(vec![named]),
        };
    }
    let is_single = |&at: &usize| {
        let counts = sample.cells(at).map(|cell| notation.count(cell));
        let singles = counts.clone().filter(|&count| count == Some(1)).count();
        singles > 0 && 2 * singles >= counts.filter(|&count| count != Some(0)).count()
    };
    let singles = Vec::from_iter(sample.columns().filter(is_single));
    let columns = with_vacant_kin(sample, &singles);
    let runs = columns
        .chunk_by(|&left, &right| left + 1 == right && sample.stem(left) == sample.stem(right));
    let is_hand_sized = |run: &&[usize]| {
        run.len() >= 13 && run.iter().filter(|at| singles.contains(at)).count() <= 14
    };
    let is_hand = |cell: &str| {
        notation
            .count(cell)
            .is_some_and(|tiles| tiles >= FEWEST_TILES)
    };
    let Some(run) = HAND.choose_series(sample, runs.filter(is_hand_sized).collect())? else {
        return HAND.find(sample, is_hand, resembles_tiles);
    };
    let ids = Option::<Vec<u64>>::from_iter(sample.cells(run[0]).map(|cell| cell.parse().ok()));
    let has_ids = !sample.has_header && ids.is_some_and(|ids| ids.len() > 1 && counts_up(&ids));
    ensure!(
        !has_ids || run.len() == 13,
        HAND.ambiguity(sample, run, &run[1..])
    );
    Ok(run.to_vec())
}

impl HandColumns {
    /// Gives the columns `tiles` their role. Stops the run if the hands are mostly lists of numbers, and
    /// some could be numbers from 0.
    pub fn take(
        sample: &mut Sample,
        (tiles, is_chosen): (Vec<usize>, bool),
        melds: Vec<usize>,
        mut notation: TileNotation,
    ) -> Result<Self> {
        sample.assign(&tiles, Role::Item("hand".into()))?;
        let hand = |row: &Vec<String>| Vec::from_iter(tiles.iter().map(|&at| &*row[at])).join(" ");
        let hands = Vec::from_iter(
            sample
                .rows
                .iter()
                .map(hand)
                .filter(|hand| hand.trim() != ""),
        );
        let are_most = |test: fn(&[u8]) -> bool| {
            2 * hands.iter().filter(|hand| test(hand.as_bytes())).count() > hands.len()
        };
        if notation.format.is_none() {
            refuse_spaced_id(sample, &tiles, is_chosen)?;
            let are_lists = are_most(|hand| is_list(hand) && tile_numbers(hand).is_some());
            let is_in_doubt =
                are_lists && hands.iter().any(|hand| could_be_numbers(hand.as_bytes()));
            ensure!(
                !is_in_doubt,
                numbers_or_digits(&format!("the tiles in {}", sample.describe(&tiles)))
            );
            notation.groups_digits = are_most(|hand| {
                is_list(hand)
                    && !hand.iter().any(u8::is_ascii_alphabetic)
                    && tile_numbers(hand).is_none()
            });
        }
        Ok(Self {
            tiles,
            melds,
            notation,
        })
    }
}

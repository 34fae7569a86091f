//! The results that `shanten` and `discard` share.

use crate::jobs::mahjong::cells::measure::MeasureColumns;
use crate::jobs::text::{joined, spaced};
use crate::mahjong::riichi::{Tile, Useful};
use crate::scorer::same_value;
use crate::table::{Cells, Column, Kind, Totals};

pub fn measures() -> Vec<Column> {
    vec![
        Column::new("shanten", Kind::Integer),
        Column::optional("useful", Kind::Text),
        Column::optional("useful_count", Kind::Integer),
    ]
}

/// Fills the [`measures`]. A hand that is not waiting to draw has no useful tiles.
#[inline]
pub fn fill_measures(cells: &mut Cells, shanten: i8, useful: Option<Useful>) {
    cells.integer(shanten);
    if let Some(useful) = useful {
        cells
            .text(|out| spaced(useful.tiles(), out, Tile::append_to))
            .integer(useful.copies());
    }
}

/// Lists the useful tiles, as in `Waits: 1s 4s (8 left)`.
pub fn describe_useful(shanten: i8, useful: Useful) -> String {
    let tiles = joined(useful.tiles());
    let name = if shanten == 0 { "Waits" } else { "Useful" };
    format!("{name}: {tiles} ({} left)", useful.copies())
}

/// The number of hands with each shanten, from -1 to 8.
#[derive(Default)]
pub struct ShantenCounts([u64; 10]);

impl ShantenCounts {
    #[inline]
    pub fn add(&mut self, shanten: i8) {
        self.0[(shanten + 1) as usize] += 1;
    }

    pub fn add_to(&self, totals: &mut Totals) {
        totals.add_group("shanten", (-1..).zip(self.0));
    }
}

/// Whether a label says the same as a result in one of the [`measures`].
pub fn same_measure(columns: &MeasureColumns, column: &str, result: &str, label: &str) -> bool {
    match column {
        "useful" => columns.tiles_in(result) == columns.tiles_in(label),
        _ => same_value(result, label),
    }
}

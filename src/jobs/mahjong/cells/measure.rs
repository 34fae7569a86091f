//! Reads a hand and the visible tiles around it, for `shanten` and `discard`.

use anyhow::Result;

use super::hand::HandColumns;
use super::values::{add_tiles, read_kita};
use crate::jobs::lookalikes::holds_melds;
use crate::mahjong::riichi::{Hand, Players, Tiles, View};
use crate::table::{ErrorKind, Reject, Row};

/// The columns of a hand and of the table around it.
pub struct MeasureColumns {
    pub hand: HandColumns,
    /// The columns of visible tiles, each with the name of what it holds.
    pub visible: Vec<(usize, &'static str)>,
    pub kita: Option<usize>,
    pub players: Players,
    /// Columns that are blank in the first rows, and why a row is rejected if melds turn up there.
    pub watched: Vec<(usize, String)>,
}

impl MeasureColumns {
    #[inline(always)]
    pub fn read(&self, row: Row) -> Result<(Hand, View), Reject> {
        let mut hand = Hand::default();
        self.hand.read(row, &mut hand)?;
        for (column, cause) in &self.watched {
            if row.cell(*column).contains(&b':') && holds_melds(row.trimmed(*column)) {
                return Err(Reject::new(ErrorKind::Illegal, cause.clone()));
            }
        }
        let mut view = View {
            players: self.players,
            seen: Tiles::default(),
            kita: self.kita.map_or(Ok(0), |at| read_kita(row.cell(at)))?,
        };
        for &(column, part) in &self.visible {
            add_tiles(&mut view.seen, row.cell(column), part)?;
        }
        Ok((hand, view))
    }

    pub fn tiles_in(&self, text: &str) -> Option<Tiles> {
        self.hand.notation.tiles_in(text.as_bytes()).ok()
    }
}

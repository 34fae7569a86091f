//! Reads a hand and the visible tiles around it, for `shanten` and `discard`.

use anyhow::Result;

use super::hand::HandColumns;
use super::numbers::NumberedColumns;
use super::players::PlayersColumn;
use super::values::{add_tiles, read_kita};
use crate::mahjong::riichi::{Hand, Tiles, View};
use crate::table::{Reject, Row};

/// The columns of a hand and of the table around it.
pub struct MeasureColumns {
    pub hand: HandColumns,
    /// The tile that was drawn. It is added only to a hand that waits to draw.
    pub draw: Option<usize>,
    /// The columns of visible tiles, each with the name of what it holds.
    pub visible: Vec<(usize, &'static str)>,
    pub kita: Option<usize>,
    pub players: PlayersColumn,
    pub numbered: Option<NumberedColumns>,
}

impl MeasureColumns {
    #[inline(always)]
    pub fn read(&self, row: Row) -> Result<(Hand, View), Reject> {
        let spelled;
        let mut row = row;
        if let Some(numbered) = &self.numbered {
            spelled = numbered.spelled(row)?;
            row = spelled.row(0);
        }
        let mut hand = Hand::default();
        self.hand.read(row, &mut hand)?;
        if let Some(column) = self.draw.filter(|_| hand.is_waiting_to_draw()) {
            let mut drawn = Tiles::default();
            add_tiles(&mut drawn, row.cell(column), "draw")?;
            hand.draw(&drawn)?;
        }
        let mut view = View {
            players: self.players.read(row)?,
            seen: Tiles::default(),
            kita: self.kita.map_or(Ok(0), |at| read_kita(row.cell(at)))?,
        };
        for &(column, part) in &self.visible {
            add_tiles(&mut view.seen, row.cell(column), part)?;
        }
        Ok((hand, view))
    }

    pub fn waits_to_draw(&self, row: Row) -> bool {
        self.read(row)
            .is_ok_and(|(hand, _)| hand.is_waiting_to_draw())
    }

    pub fn tiles_in(&self, text: &str) -> Option<Tiles> {
        self.hand.notation.tiles_in(text.as_bytes()).ok()
    }
}

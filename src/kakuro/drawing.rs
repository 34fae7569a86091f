//! Draws a grid as ruled text, for people to read.

use super::cell::{Cell, Sum};
use super::outcome::digits_at;
use super::{Puzzle, Solution};

const CELL_WIDTH: usize = 5;

impl Puzzle {
    /// The lines of the grid with its clues, and with the digits of up to two solutions. A cell
    /// in which they differ shows both, as `[1/3]`.
    pub(crate) fn draw(&self, solutions: &[&Solution]) -> Vec<String> {
        let rule = vec!["-".repeat(CELL_WIDTH); self.columns()].join("+");
        let mut lines = Vec::new();
        for (row, cells) in self.cells().chunks(self.columns()).enumerate() {
            let texts = cells.iter().enumerate().map(|(column, &cell)| {
                let text = draw_cell(cell, &digits_at(solutions, row, column));
                format!("{text:^CELL_WIDTH$}")
            });
            let line = Vec::from_iter(texts).join("|");
            lines.extend([rule.clone(), line.trim_end().to_owned()]);
        }
        lines.split_off(1)
    }
}

fn draw_cell(cell: Cell, digits: &[u8]) -> String {
    let sum = |sum: Option<Sum>| sum.map_or("_".to_owned(), |sum| sum.to_string());
    match (cell, digits) {
        (Cell::Block, _) => ".".repeat(CELL_WIDTH),
        (Cell::Clue { down, across }, _) => format!("{:>2}\\{:<2}", sum(down), sum(across)),
        (_, [first, second]) if first != second => format!("[{first}/{second}]"),
        (Cell::Letter(letter), [digit, ..]) => format!("{letter}={digit}"),
        (_, [digit, ..]) => digit.to_string(),
        (Cell::Empty, []) => String::new(),
        (filled, []) => filled.to_string(),
    }
}

//! Rows that can be copied as they lie.

use super::input::is_line_end;
use super::output::cell::{self, Style};

/// Tells plain rows from others.
pub struct PlainRows {
    pub width: usize,
    pub delimiter: u8,
    /// The first bytes of cells that cannot be copied as they lie.
    needs_care: [bool; 256],
    may_be_formula: [bool; 256],
}

impl PlainRows {
    pub fn new(width: usize, delimiter: u8, style: Style) -> Self {
        let may_be_formula = |byte: u8| !style.keep_formulas && cell::opens_formula(byte);
        // An empty cell's first byte is the separator after it.
        let needs_care = |byte: u8| {
            (byte == b'"' || may_be_formula(byte)) && byte != delimiter && !is_line_end(byte)
        };
        Self {
            width,
            delimiter,
            needs_care: std::array::from_fn(|byte| needs_care(byte as u8)),
            may_be_formula: std::array::from_fn(|byte| may_be_formula(byte as u8)),
        }
    }

    /// Whether `bounds` are exactly the cells of one row, none of which needs a change. `byte`
    /// gives the text's byte at an offset.
    #[inline(always)]
    pub fn is_plain(&self, bounds: &[u32], byte: impl Fn(u32) -> u8) -> bool {
        let [first, inner @ .., end] = bounds else {
            return false;
        };
        let is_plain = |start: u32| !self.needs_care[usize::from(byte(start))];
        let is_next_cell = |&start: &u32| byte(start - 1) == self.delimiter && is_plain(start);
        let is_whole = byte(end - 1) != self.delimiter;
        is_whole && is_plain(*first) && inner.iter().all(is_next_cell)
    }

    #[inline(always)]
    pub fn may_be_formula(&self, first: u8) -> bool {
        self.may_be_formula[usize::from(first)]
    }
}

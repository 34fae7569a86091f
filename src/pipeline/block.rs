//! One unit of work, before and after it is scored.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Results;
use super::row::RowBuffer;

/// How many bad rows of a run are quoted to the user.
pub const NOTES_KEPT: usize = 5;

/// Something to tell the user about a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub line: u64,
    pub text: String,
}

impl Note {
    pub fn new(line: u64, text: impl Display) -> Self {
        Self {
            line,
            text: text.to_string(),
        }
    }
}

/// A stretch of input: either whole CSV records or items that were framed some other way.
#[derive(Default)]
pub struct Block {
    /// The records are its first `len` bytes, and end with a line end. The buffer never shrinks,
    /// which saves zeroing it before each read.
    pub buffer: Vec<u8>,
    pub len: usize,
    pub has_quotes: bool,
    /// [`ITEM_CELLS`](Self::ITEM_CELLS) cells for each item.
    pub items: RowBuffer,
    pub item_lines: Vec<u64>,
    /// The bytes of the file that this block stands for, for the progress bar.
    pub file_bytes: u64,
}

impl Block {
    /// The file's name, the item's id and its text.
    pub const ITEM_CELLS: usize = 3;

    pub fn records(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

/// The output of a block. Its lines are counted from the block's start, since only the writer
/// knows how many came before.
#[derive(Default)]
pub struct Scored {
    pub results: Results,
    /// Whether `results` has been compressed.
    pub packed: bool,
    pub rows: u64,
    pub lines: u64,
    /// When sorting: each row's key and its length in bytes.
    pub keys: Vec<(u16, u32)>,
    pub notes: Vec<Note>,
    /// What ends the run after these rows.
    pub fault: Option<Note>,
}

impl Scored {
    pub fn clear(&mut self) {
        self.results.bytes.clear();
        self.keys.clear();
        self.notes.clear();
        (self.packed, self.rows, self.lines, self.fault) = (false, 0, 0, None);
    }
}

//! Finds the bad rows that an input did not have when it was last scored.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::notes::NOTES_KEPT;
use crate::table::{Note, Row};

/// Bad rows past this many are only counted, which is still exact for an input that grows at its
/// end.
const MOST_MARKS: usize = 10_000;

/// A hash of a bad row's cells and its cause. The line is left out, since inserted rows would shift
/// it.
pub fn mark_of(row: Row, width: usize, cause: &str) -> u64 {
    let cells = (0..width).map(|column| row.cell(column));
    let parts = cells.chain([cause.as_bytes()]);
    parts.fold(0, |hash, part| xxh3_64_with_seed(part, hash))
}

/// What is remembered of an input's bad rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BadRowMarks {
    marks: Vec<u64>,
    unmarked: u64,
}

impl BadRowMarks {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }
}

#[derive(Default)]
pub struct BadRowNews {
    /// How many more rows with each mark count as known.
    known: HashMap<u64, u32>,
    /// How many more rows count as known because the last run had too many to mark.
    known_unmarked: u64,
    pub all: BadRowMarks,
    /// The first new bad rows, each with its file.
    pub first: Vec<(String, Note)>,
    /// The number of all new bad rows.
    pub count: u64,
}

impl BadRowNews {
    pub fn since(earlier: &BadRowMarks) -> Self {
        let mut news = Self {
            known_unmarked: earlier.unmarked,
            ..Self::default()
        };
        for &mark in &earlier.marks {
            *news.known.entry(mark).or_default() += 1;
        }
        news
    }

    /// Bad rows must be added in input order.
    pub(super) fn add(&mut self, file: &str, note: &Note, mark: u64) {
        let mark = xxh3_64_with_seed(file.as_bytes(), mark);
        let has_room = self.all.marks.len() < MOST_MARKS;
        self.all.marks.extend(has_room.then_some(mark));
        self.all.unmarked += u64::from(!has_room);
        match self.known.get_mut(&mark) {
            Some(copies @ 1..) => *copies -= 1,
            // An unknown mark may be that of a row which was past `MOST_MARKS` last time.
            _ if self.known_unmarked > 0 => self.known_unmarked -= 1,
            _ => {
                self.count += 1;
                if self.first.len() < NOTES_KEPT {
                    self.first.push((file.to_owned(), note.clone()));
                }
            }
        }
    }
}

//! Keeps the first few of any number of notes.

use crate::table::Note;

/// How many notes of one kind are quoted to the user.
pub const NOTES_KEPT: usize = 5;

#[derive(Default)]
pub struct FirstNotes {
    kept: Vec<Note>,
    count: u64,
}

impl FirstNotes {
    pub fn extend(&mut self, notes: impl ExactSizeIterator<Item = Note>) {
        self.count += notes.len() as u64;
        self.kept.extend(notes.take(NOTES_KEPT - self.kept.len()));
    }

    /// Adds the notes of a block that starts on `first_line`.
    pub fn append(&mut self, block: Self, first_line: u64) {
        self.count += block.count - block.kept.len() as u64;
        let notes = block.kept.into_iter();
        self.extend(notes.map(|note| note.counted_from(first_line)));
    }

    /// A line for each note that was kept, and one that counts the rest.
    pub fn placed(&self, file: &str) -> impl Iterator<Item = String> {
        let more = self.count - self.kept.len() as u64;
        let rest = (more > 0).then(|| format!("{file}: … and {more} more like these"));
        let kept = self.kept.iter().map(|note| note.placed(file, 0));
        kept.chain(rest)
    }
}

//! What workers report about a file besides its rows. Only the first few notes of each kind are
//! kept.

use std::collections::BTreeSet;

use super::agreement::DetailColumns;
use super::groups::GroupValues;
use crate::inputs::FilePlan;
use crate::scorer::Illustration;
use crate::table::{Note, clipped};

/// How many notes of one kind are quoted to the user.
pub const NOTES_KEPT: usize = 5;
const USUAL_NOTE_BYTES: usize = 128;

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

    /// A line for each note that was kept, and a line that counts the others.
    pub fn placed(&self, file: &str) -> impl Iterator<Item = String> {
        let more = self.count - self.kept.len() as u64;
        let rest = (more > 0).then(|| format!("{file}: … and {more} more like these"));
        let kept = self.kept.iter().map(|note| note.placed(file, 0));
        kept.chain(rest)
    }
}

/// What a block has besides its output. Its lines count from the block's start.
#[derive(Default)]
pub struct BlockNotes {
    pub lines: u64,
    pub groups: GroupValues,
    pub bad_rows: Vec<Note>,
    /// A [mark](super::news::mark_of) for each bad row, if the run marks bad rows.
    pub marks: Vec<u64>,
    pub warnings: FirstNotes,
    /// What ends the run after the block's rows.
    pub fault: Option<Note>,
}

impl BlockNotes {
    pub fn clear(&mut self) {
        self.groups.clear();
        self.bad_rows.clear();
        self.marks.clear();
        (self.lines, self.warnings, self.fault) = Default::default();
    }
}

/// What a file's plan has to tell.
#[derive(Default)]
pub struct PlanNotes {
    pub warnings: Vec<String>,
    /// The columns that are read, and as what.
    pub read: String,
    pub readings: DetailColumns,
    pub illustration: Option<Illustration>,
}

impl PlanNotes {
    pub fn of(plan: &FilePlan, is_illustrated: bool) -> Self {
        let (structure, scorer) = (&plan.structure, &plan.scorer);
        let mut notes = Self {
            warnings: structure.sample.warnings.clone(),
            ..Self::default()
        };
        if !structure.is_empty {
            notes.read = clipped(structure.what_is_read(), Note::MOST_BYTES);
            notes.readings = DetailColumns::of(&scorer.sample);
            notes.illustration = is_illustrated.then(|| scorer.plan.illustration(&scorer.sample));
        }
        notes
    }
}

/// All the notes of a small part, whose rows share an output block with those of others.
#[derive(Default)]
pub struct PartNotes {
    /// The part's index in the data set.
    pub at: usize,
    /// What the part is, if it was passed over.
    pub passed_over: Option<&'static str>,
    pub plan: PlanNotes,
    pub first_line: u64,
    pub blocks: Vec<BlockNotes>,
    pub reader_warnings: BTreeSet<String>,
}

impl PartNotes {
    /// An estimate of the memory that the notes hold.
    pub fn bytes(&self) -> usize {
        let held =
            |block: &BlockNotes| block.groups.bytes() + block.bad_rows.len() * USUAL_NOTE_BYTES;
        let of_blocks = self.blocks.iter().map(held);
        size_of::<Self>()
            + self.blocks.capacity() * size_of::<BlockNotes>()
            + of_blocks.sum::<usize>()
    }
}

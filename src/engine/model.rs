//! Tells which files are small enough, and alike enough, to be scored in bunches.

use std::mem::discriminant;

use crate::files::Compression;
use crate::formats::{Copied, Document, Layout, Structure};
use crate::inputs::{FilePlan, InputFile};
use crate::table::{Framing, LogFraming, same_names};

/// The size of a bunch, in blocks. A larger file is scored on its own.
const BLOCKS_PER_BUNCH: usize = 4;
/// Opening and planning a file is work too.
const MOST_FILES_PER_BUNCH: u64 = 64;
/// About how many times larger a file is once it is decompressed.
const COMPRESSION_RATIO: u64 = 4;
/// A file that decompresses to more than this many bunches is not held in memory.
const MOST_GROWTH: usize = 8;

/// A file that was scored on its own. The small files after it join a bunch only if they are like
/// it.
pub struct ModelFile {
    pub plan: FilePlan,
    pub layout: Layout,
}

impl ModelFile {
    /// `None` for a file that should be a log and is not, since its plan serves no log. Also `None`
    /// if Parquet values are copied, since the output must see each file's types first.
    pub fn new(plan: FilePlan, layout: Layout) -> Option<Self> {
        let framing = plan.structure.sample.framing;
        let is_no_log = matches!(framing, Framing::Log(LogFraming { format: None, .. }));
        let copies_text = matches!(layout.copied, Copied::Cells | Copied::Members);
        (copies_text && !is_no_log).then_some(Self { plan, layout })
    }

    pub fn is_small(&self, file: &InputFile) -> bool {
        !file.is_pipe() && self.weight(file) <= self.bunch_bytes()
    }

    pub fn bunch_bytes(&self) -> u64 {
        (BLOCKS_PER_BUNCH * self.plan.block_bytes) as u64
    }

    /// The most text that a worker holds in memory.
    pub fn most_held(&self) -> usize {
        MOST_GROWTH * self.bunch_bytes() as usize
    }

    /// The work that a file makes, in bytes of text.
    pub fn weight(&self, file: &InputFile) -> u64 {
        let is_packed =
            Compression::of(file.name.as_ref()).is_some() || file.name.ends_with(".parquet");
        let growth = if is_packed { COMPRESSION_RATIO } else { 1 };
        let size = file.size.unwrap_or(0).saturating_mul(growth);
        size.max(self.bunch_bytes() / MOST_FILES_PER_BUNCH)
    }

    /// Whether the model's encoder can write the rows of this file too.
    pub fn is_like(&self, document: &Document, plan: &FilePlan) -> bool {
        let (ours, theirs, layout) = (&self.plan.scorer, &plan.scorer, &self.layout);
        let copied = Copied::of(document, &plan.structure.container, layout.format, false);
        discriminant(&copied) == discriminant(&layout.copied)
            && same_names(&ours.sample.names, &theirs.sample.names)
            && ours.columns == theirs.columns
            && ours.plan.group_column() == theirs.plan.group_column()
    }
}

/// Whether [`has_at_most`] can judge the file cheaply.
pub fn tells_size(document: &Document) -> bool {
    document.text().is_some() || document.stated_rows().is_some()
}

/// Whether the file's rows make at most `bytes` of text. This loads a text file, so it must come
/// after planning, which looks at all the text in memory.
pub fn has_at_most(bytes: usize, document: &mut Document, structure: &Structure) -> bool {
    let Some(rows) = document.stated_rows() else {
        return matches!(document.hold_text(bytes), Ok(Some(_)));
    };
    let len = |row: &Vec<String>| row.iter().map(|cell| cell.len() + 1).sum::<usize>();
    let longest = structure.sample.rows.iter().map(len).max().unwrap_or(0);
    rows.saturating_mul(longest as u64) <= bytes as u64
}

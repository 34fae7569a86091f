//! Scores small files a bunch at a time. One worker opens, unpacks, plans and scores all the files
//! of a bunch, and their rows share one block of output.

use std::mem::{discriminant, take};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::block::{BlockOutput, BlockWorker, RowWriter};
use super::notes::{PartNotes, PlanNotes};
use super::progress::Progress;
use crate::files::Compression;
use crate::formats::{Copied, Document, Layout, Source, Structure};
use crate::inputs::{FilePlan, InputFile, Opened, Planner};
use crate::scorer::{BatchScorer, Tally};
use crate::table::{Framing, LogFraming, Note, same_names};

/// A bunch is as much work as so many blocks, and no file in it is more.
const BLOCKS_PER_BUNCH: usize = 4;
/// Opening and planning a file is work too.
const MOST_FILES_PER_BUNCH: u64 = 64;
/// About how much a compressed file grows.
const PACKING: u64 = 4;
/// A file that grows to more than so many bunches is not held in memory.
const MOST_GROWTH: usize = 8;

/// A file that was scored on its own, and shows what the small ones after it must be like.
pub struct ModelFile {
    plan: FilePlan,
    pub layout: Layout,
}

impl ModelFile {
    /// A text that is no log shows nothing of logs, and the values of a Parquet file cannot be
    /// encoded until the output has seen its types.
    pub fn new(plan: FilePlan, layout: Layout) -> Option<Self> {
        let framing = plan.structure.sample.framing;
        let is_no_log = matches!(framing, Framing::Log(LogFraming { format: None, .. }));
        let copies_text = matches!(layout.copied, Copied::Cells | Copied::Members);
        (copies_text && !is_no_log).then_some(Self { plan, layout })
    }

    pub fn is_small(&self, file: &InputFile) -> bool {
        !file.is_pipe() && self.weight(file) <= self.bunch_bytes()
    }

    fn bunch_bytes(&self) -> u64 {
        (BLOCKS_PER_BUNCH * self.plan.block_bytes) as u64
    }

    /// About how many bytes of text it is as much work as.
    fn weight(&self, file: &InputFile) -> u64 {
        let is_packed =
            Compression::of(file.name.as_ref()).is_some() || file.name.ends_with(".parquet");
        let growth = if is_packed { PACKING } else { 1 };
        let size = file.size.unwrap_or(0).saturating_mul(growth);
        size.max(self.bunch_bytes() / MOST_FILES_PER_BUNCH)
    }

    /// Whether one encoder can write the rows of both.
    fn is_like(&self, document: &Document, plan: &FilePlan) -> bool {
        let (ours, theirs, layout) = (&self.plan.scorer, &plan.scorer, &self.layout);
        let copied = Copied::of(document, &plan.structure.container, layout.format, false);
        discriminant(&copied) == discriminant(&layout.copied)
            && same_names(&ours.sample.names, &theirs.sample.names)
            && ours.columns == theirs.columns
            && ours.plan.group_column() == theirs.plan.group_column()
    }
}

/// Some small files, and what their workers share.
pub struct Bunches<'a> {
    pub files: &'a [InputFile],
    /// The first file that no worker has taken, and where the small ones end.
    pub next: AtomicUsize,
    pub end: usize,
    pub planner: Planner<'a>,
    pub model: &'a ModelFile,
    pub progress: &'a Progress,
    pub follows_trends: bool,
}

impl Bunches<'_> {
    pub fn worker(&self) -> Box<dyn BlockWorker + '_> {
        let ModelFile { plan, layout } = self.model;
        Box::new(BunchWorker {
            bunches: self,
            taken: 0..0,
            scorer: BatchScorer::new(&plan.scorer),
            writer: RowWriter::new(&plan.scorer, layout, self.follows_trends, false),
            tally: Tally::default(),
        })
    }
}

struct BunchWorker<'a> {
    bunches: &'a Bunches<'a>,
    taken: Range<usize>,
    /// That of the model's plan, for the files that need none of their own.
    scorer: BatchScorer<'a>,
    writer: RowWriter<'a>,
    /// What the other files' scorers have counted.
    tally: Tally,
}

impl BlockWorker for BunchWorker<'_> {
    fn take(&mut self) -> Result<Option<u64>, Note> {
        let Bunches { files, model, .. } = *self.bunches;
        let (start, mut bytes) = (self.bunches.next.load(Relaxed), 0);
        let fitting = files[start..self.bunches.end].iter().take_while(|file| {
            bytes += model.weight(file);
            bytes <= model.bunch_bytes()
        });
        self.taken = start..start + fitting.count();
        self.bunches.next.store(self.taken.end, Relaxed);
        // The bar moves as the files are scored, since some may be left.
        Ok((!self.taken.is_empty()).then_some(0))
    }

    fn score(&mut self, out: &mut BlockOutput, must_stop: &dyn Fn() -> bool) {
        let mut bytes = 0;
        for at in self.taken.clone().take_while(|_| !must_stop()) {
            let file = &self.bunches.files[at];
            let Some(notes) = self.score_file(file, out, must_stop) else {
                out.parts_left = at..self.taken.end;
                break;
            };
            let has_fault = notes.blocks.iter().any(|block| block.fault.is_some());
            out.parts.push(PartNotes { at, ..notes });
            bytes += file.size.unwrap_or(0);
            if has_fault {
                break;
            }
        }
        self.writer.flush(out);
        self.bunches.progress.advance(bytes, 0);
    }

    fn add_to(&mut self, tally: &mut Tally) {
        self.scorer.add_to(&mut self.tally);
        tally.add(take(&mut self.tally));
    }
}

impl BunchWorker<'_> {
    /// Gives nothing, and scores nothing, if the file must be scored on its own. That is also how an
    /// error in opening or planning it is told.
    fn score_file(
        &mut self,
        file: &InputFile,
        out: &mut BlockOutput,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<PartNotes> {
        let (planner, model) = (&self.bunches.planner, self.bunches.model);
        let mut notes = PartNotes::default();
        let document = match planner.open(file).ok()? {
            Opened::Document(document) => document,
            Opened::PassedOver(kind) => {
                notes.passed_over = Some(kind);
                return Some(notes);
            }
        };
        tells_size(&document).then_some(())?;
        let most_held = MOST_GROWTH * model.bunch_bytes() as usize;
        let mut score = |plan: &FilePlan,
                         structure: &Structure,
                         mut document: Document,
                         scorer: &mut BatchScorer| {
            has_at_most(most_held, &mut document, structure).then_some(())?;
            let source = plan.source_of(document, structure, None, &model.layout);
            let source = source.ok()?;
            Some(self.writer.score_all(&*source, scorer, out, must_stop))
        };
        if let Some(structure) = planner.outline_like(&document, &model.plan) {
            return score(&model.plan, &structure, document, &mut self.scorer);
        }
        let plan = planner.plan(file, &document).ok()?;
        if !plan.structure.is_empty {
            model.is_like(&document, &plan).then_some(())?;
            let mut scorer = BatchScorer::new(&plan.scorer);
            notes = score(&plan, &plan.structure, document, &mut scorer)?;
            scorer.add_to(&mut self.tally);
        }
        notes.plan = PlanNotes::of(&plan, self.bunches.follows_trends);
        Some(notes)
    }
}

impl RowWriter<'_> {
    /// Scores every block of a source into one output, up to any fault.
    fn score_all(
        &mut self,
        source: &dyn Source,
        scorer: &mut BatchScorer,
        out: &mut BlockOutput,
        must_stop: &dyn Fn() -> bool,
    ) -> PartNotes {
        let (mut reader, mut notes) = (source.reader(), PartNotes::default());
        notes.first_line = source.first_line();
        while !must_stop() && notes.blocks.last().is_none_or(|last| last.fault.is_none()) {
            match reader.take(&mut self.rows) {
                Ok(None) => break,
                Ok(Some(_)) => self.score(&mut *reader, scorer, out, must_stop),
                Err(fault) => out.notes.fault = Some(fault),
            }
            notes.blocks.push(take(&mut out.notes));
        }
        notes.reader_warnings.extend(reader.warnings());
        notes
    }
}

/// Whether one can tell, at little cost, how much text a file's rows make.
pub fn tells_size(document: &Document) -> bool {
    document.text().is_some() || document.stated_rows().is_some()
}

/// A text is read into memory to tell. That must follow planning, which looks at what is in memory.
fn has_at_most(bytes: usize, document: &mut Document, structure: &Structure) -> bool {
    let Some(rows) = document.stated_rows() else {
        return matches!(document.hold_text(bytes), Ok(Some(_)));
    };
    let len = |row: &Vec<String>| row.iter().map(|cell| cell.len() + 1).sum::<usize>();
    let longest = structure.sample.rows.iter().map(len).max().unwrap_or(0);
    rows.saturating_mul(longest as u64) <= bytes as u64
}

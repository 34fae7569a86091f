//! Scores small files a bunch at a time. One worker opens, unpacks, plans and scores all the files
//! of a bunch, and their rows share one block of output.

use std::mem::take;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::block::{BlockOutput, BlockWorker, RowWriter};
use super::held::HeldRows;
use super::model::{ModelFile, has_at_most, tells_size};
use super::notes::{PartNotes, PlanNotes};
use super::options::PipelineOptions;
use super::progress::Progress;
use super::repeats::{Turn, Turns};
use crate::formats::{Document, Reader, Source, Structure};
use crate::inputs::{FilePlan, InputFile, Opened, Planner};
use crate::scorer::{BatchScorer, Tally};
use crate::table::{Framing, Note, Rows};

/// Some small files, and what their workers share.
pub struct Bunches<'a> {
    pub files: &'a [InputFile],
    /// The index of the first file that no worker has taken.
    pub next: AtomicUsize,
    /// The index after the last small file.
    pub end: usize,
    pub planner: Planner<'a>,
    pub model: &'a ModelFile,
    pub progress: &'a Progress,
    pub options: PipelineOptions,
    pub turns: Turns,
}

impl Bunches<'_> {
    /// `None` if the file must be scored on its own. A file that fails to open or to plan gets
    /// `None` too, and its error is reported when it is scored on its own.
    fn open(&self, at: usize) -> Option<BunchedFile> {
        let (file, mut part) = (&self.files[at], BunchedFile::default());
        part.notes.at = at;
        let mut document = match self.planner.open(file).ok()? {
            Opened::Document(document) => Box::new(document),
            Opened::PassedOver(kind) => {
                part.notes.passed_over = Some(kind);
                return Some(part);
            }
        };
        tells_size(&document).then_some(())?;
        if let Some(outline) = self.planner.outline_like(&document, &self.model.plan) {
            has_at_most(self.model.most_held(), &mut document, &outline).then_some(())?;
            (part.rows, part.plan) = (PartRows::Unread(document), PartPlan::Shared(outline.into()));
            return Some(part);
        }
        let plan = self.planner.plan(file, &document).ok()?;
        part.notes.plan = PlanNotes::of(&plan, self.options.follows_trends);
        if !plan.structure.is_empty {
            self.model.is_like(&document, &plan).then_some(())?;
            has_at_most(self.model.most_held(), &mut document, &plan.structure).then_some(())?;
            (part.rows, part.plan) = (PartRows::Unread(document), PartPlan::Own(plan.into()));
        }
        Some(part)
    }

    fn source<'p>(
        &'p self,
        document: Document,
        plan: &'p PartPlan,
    ) -> Option<Box<dyn Source + 'p>> {
        let (plan, structure) = match plan {
            PartPlan::None => return None,
            PartPlan::Shared(structure) => (&self.model.plan, &**structure),
            PartPlan::Own(plan) => (&**plan, &plan.structure),
        };
        plan.source_of(document, structure, None, &self.model.layout)
            .ok()
    }

    pub fn worker(&self) -> Box<dyn BlockWorker + '_> {
        let ModelFile { plan, layout } = self.model;
        Box::new(BunchWorker {
            bunches: self,
            taken: 0..0,
            turn: None,
            scorer: BatchScorer::new(&plan.scorer),
            writer: RowWriter::new(&plan.scorer, layout, self.options, false),
            tally: Tally::default(),
        })
    }
}

/// A file of a bunch, ready to be scored.
#[derive(Default)]
struct BunchedFile {
    notes: PartNotes,
    plan: PartPlan,
    rows: PartRows,
}

#[derive(Default)]
enum PartPlan {
    #[default]
    None,
    /// The model's plan serves, with the file's own structure.
    Shared(Box<Structure>),
    Own(Box<FilePlan>),
}

#[derive(Default)]
enum PartRows {
    #[default]
    None,
    Unread(Box<Document>),
    Split(HeldRows),
}

impl BunchedFile {
    /// Reads all the items of a log, unless they need more than the `room` that is left.
    fn split(mut self, bunches: &Bunches, room: &mut usize) -> Option<Self> {
        if let PartRows::Unread(document) = take(&mut self.rows) {
            *room = room.checked_sub(document.text()?.head().len())?;
            let source = bunches.source(*document, &self.plan)?;
            self.rows = PartRows::Split(HeldRows::read(&mut *source.reader())?);
        }
        Some(self)
    }

    fn held_rows(&mut self) -> impl Iterator<Item = &mut Rows> {
        match &mut self.rows {
            PartRows::Split(held) => held.0.iter_mut(),
            _ => Default::default(),
        }
    }
}

struct BunchWorker<'a> {
    bunches: &'a Bunches<'a>,
    taken: Range<usize>,
    /// `None` unless the files are logs whose items have ids, and so may be repeats.
    turn: Option<Turn>,
    /// The scorer of the model's plan, for the files that share that plan.
    scorer: BatchScorer<'a>,
    writer: RowWriter<'a>,
    /// What the scorers of files with their own plans have counted.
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
        let framing = model.plan.structure.sample.framing;
        let may_repeat = matches!(framing, Framing::Log(log) if log.id_column.is_some());
        self.turn = (may_repeat && !self.taken.is_empty()).then(|| self.bunches.turns.next());
        // Progress is counted after scoring, since the worker may leave some files unscored.
        Ok((!self.taken.is_empty()).then_some(0))
    }

    fn score(&mut self, out: &mut BlockOutput, must_stop: &dyn Fn() -> bool) {
        let (bunches, taken) = (self.bunches, self.taken.clone());
        let mut parts = taken
            .clone()
            .take_while(|_| !must_stop())
            .map_while(|at| bunches.open(at));
        match self.turn.take() {
            None => {
                while parts
                    .next()
                    .is_some_and(|part| self.score_part(part, out, must_stop))
                {}
            }
            // Reading all the logs first keeps the turn short, and other workers wait for it.
            Some(turn) => {
                let mut room = bunches.model.most_held();
                let mut parts =
                    Vec::from_iter(parts.map_while(|part| part.split(bunches, &mut room)));
                let seen = turn.wait();
                parts
                    .iter_mut()
                    .flat_map(BunchedFile::held_rows)
                    .for_each(|rows| seen.mark(rows));
                out.turn = Some(turn).filter(|_| parts.len() < taken.len());
                parts
                    .into_iter()
                    .all(|part| self.score_part(part, out, must_stop));
            }
        }
        let end = taken.start + out.parts.len();
        out.parts_left = end..taken.end;
        self.writer.flush(out);
        let sizes = bunches.files[taken.start..end]
            .iter()
            .filter_map(|file| file.size);
        bunches.progress.advance(sizes.sum(), 0);
    }

    fn add_to(&mut self, tally: &mut Tally) {
        self.scorer.add_to(&mut self.tally);
        tally.merge(take(&mut self.tally));
    }
}

impl BunchWorker<'_> {
    /// Says whether the part was scored to its end.
    fn score_part(
        &mut self,
        part: BunchedFile,
        out: &mut BlockOutput,
        must_stop: &dyn Fn() -> bool,
    ) -> bool {
        let BunchedFile {
            mut notes,
            plan,
            rows,
        } = part;
        let (mut held, source, mut streamed);
        let reader: Option<&mut dyn Reader> = match rows {
            PartRows::None => None,
            PartRows::Split(rows) => {
                held = rows;
                Some(&mut held)
            }
            PartRows::Unread(document) => {
                let Some(opened) = self.bunches.source(*document, &plan) else {
                    return false;
                };
                (notes.first_line, source) = (opened.first_line(), opened);
                streamed = source.reader();
                Some(&mut *streamed)
            }
        };
        match (reader, &plan) {
            (None, _) => {}
            (Some(reader), PartPlan::Own(plan)) => {
                let mut scorer = BatchScorer::new(&plan.scorer);
                self.writer
                    .score_all(reader, &mut scorer, &mut notes, out, must_stop);
                scorer.add_to(&mut self.tally);
            }
            (Some(reader), _) => {
                self.writer
                    .score_all(reader, &mut self.scorer, &mut notes, out, must_stop)
            }
        }
        let is_whole = notes.blocks.iter().all(|block| block.fault.is_none());
        out.parts.push(notes);
        is_whole
    }
}

impl RowWriter<'_> {
    /// Scores every block of a part into one output, up to any fault.
    fn score_all(
        &mut self,
        reader: &mut dyn Reader,
        scorer: &mut BatchScorer,
        notes: &mut PartNotes,
        out: &mut BlockOutput,
        must_stop: &dyn Fn() -> bool,
    ) {
        while !must_stop() && notes.blocks.last().is_none_or(|last| last.fault.is_none()) {
            match reader.take(&mut self.rows) {
                Ok(None) => break,
                Ok(Some(_)) => self.score(reader, scorer, out, must_stop),
                Err(fault) => out.notes.fault = Some(fault),
            }
            notes.blocks.push(take(&mut out.notes));
        }
        notes.reader_warnings.extend(reader.warnings());
    }
}

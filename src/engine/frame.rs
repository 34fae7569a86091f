//! Scores rows that are in memory, for encoders that keep their results.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::block::{FileWorker, RowWriter};
use super::progress::Progress;
use super::run_notes::{OpenFile, RunNotes};
use super::summary::RunSummary;
use super::workers::{self, Work};
use crate::formats::{Encoder, Source};
use crate::scorer::{BatchScorer, Scorer};

/// What messages call a frame, in the place of a file's name.
pub const FRAME: &str = "frame";

/// Gives the summary and, if the results are to be sorted, each row's sort key.
pub fn score_frame(
    source: &dyn Source,
    scorer: &Scorer,
    new_encoder: &(dyn Fn() -> Box<dyn Encoder> + Sync),
    progress: &Progress,
    cancel: &AtomicBool,
) -> Result<(RunSummary, Vec<u16>)> {
    let (mut notes, mut keys) = (RunNotes::default(), Vec::new());
    let mut frame = OpenFile::new(FRAME, source.first_line());
    let mut tally = workers::run(Work {
        new_worker: &|| {
            Box::new(FileWorker {
                reader: source.reader(),
                scorer: BatchScorer::new(scorer),
                writer: RowWriter::of_encoder(scorer, new_encoder()),
                turns: None,
            })
        },
        is_alone: false,
        compression: None,
        progress,
        cancel,
        write: Mutex::new(&mut |block| {
            keys.extend_from_slice(&block.keys);
            let fault = notes.add_block(&mut frame, &mut block.notes)?;
            fault.map_or(Ok(()), Err)
        }),
    })?;
    notes.summary.add_tally(&mut tally)?;
    notes.end_file(frame, &scorer.task, tally.warnings);
    Ok((notes.summary, keys))
}

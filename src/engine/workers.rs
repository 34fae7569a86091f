//! Runs blocks through rayon workers and hands their output on in input order.
//!
//! There is no reading or writing thread. Each worker reads its own block, and whoever finishes
//! the block that is due writes it, so the bytes stay in one core's cache from end to end.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard};

use anyhow::{Error, Result};

use super::progress::Progress;
use super::scorer::{BlockScorer, Scored, Tally};
use crate::files::Compression;
use crate::table::Note;

/// Output that may wait for its turn, for each worker. Counting bytes rather than blocks lets
/// thousands of small blocks overtake one slow puzzle.
const WAITING_BYTES_PER_WORKER: usize = 1 << 20;

/// Takes each block's output, in order.
type Write<'a> = &'a mut (dyn FnMut(&mut Scored) -> Result<()> + Send);

/// Everything that the workers of one file need.
pub struct Work<'a> {
    pub new_scorer: &'a (dyn Fn() -> BlockScorer<'a> + Sync),
    /// How the workers compress their output, if they do.
    pub compression: Option<Compression>,
    pub write: Write<'a>,
    pub progress: &'a Progress,
}

/// Scores every block on the current rayon pool, and returns what the workers counted.
pub fn run(work: Work) -> Result<Tally> {
    let workers = rayon::current_num_threads();
    let crew = Crew {
        intake: Mutex::default(),
        queue: Mutex::default(),
        has_room: Condvar::new(),
        most_waiting: workers * WAITING_BYTES_PER_WORKER,
        write: Mutex::new(work.write),
        compression: work.compression,
        progress: work.progress,
    };
    let tally = Mutex::new(Tally::default());
    let worker = || {
        let mut scorer = (work.new_scorer)();
        crew.work(&mut scorer);
        scorer.count(&mut lock(&tally));
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..workers {
            scope.spawn(|_| worker());
        }
        worker();
    });
    let failure = lock(&crew.queue).failure.take();
    failure.map_or_else(|| Ok(std::mem::take(&mut *lock(&tally))), Err)
}

struct Crew<'a> {
    intake: Mutex<Intake>,
    queue: Mutex<Queue>,
    has_room: Condvar,
    most_waiting: usize,
    write: Mutex<Write<'a>>,
    compression: Option<Compression>,
    progress: &'a Progress,
}

#[derive(Default)]
struct Intake {
    taken: u64,
    ended: bool,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<u64, Scored>,
    waiting_bytes: usize,
    /// The number of the block to write next.
    due: u64,
    sleepers: usize,
    spare: Vec<Scored>,
    failure: Option<Error>,
}

impl Crew<'_> {
    fn work(&self, scorer: &mut BlockScorer) {
        let mut scored = Scored::default();
        while let Some((number, taken)) = self.take(scorer) {
            scored.clear();
            match taken {
                Ok(file_bytes) => {
                    scorer.score(&mut scored);
                    self.progress.advance(file_bytes, scored.rows);
                }
                Err(fault) => scored.fault = Some(fault),
            }
            let compression = self.compression;
            if let Some(packed) = compression.and_then(|how| how.pack_if_large(&scored.bytes)) {
                scored.bytes.truncate(0);
                scored.bytes.extend(&packed);
                scored.is_packed = true;
            }
            match self.deliver(number, scored) {
                Some(spare) => scored = spare,
                None => return,
            }
        }
    }

    /// Reads the next block and gives its number. A fault takes a number like any block, so that
    /// it is reported after the rows before it, and with the right line.
    fn take(&self, scorer: &mut BlockScorer) -> Option<(u64, Result<u64, Note>)> {
        let mut intake = lock(&self.intake);
        if intake.ended {
            return None;
        }
        let taken = scorer.take().transpose();
        intake.ended = !matches!(taken, Some(Ok(_)));
        intake.taken += 1;
        Some((intake.taken - 1, taken?))
    }

    /// Queues a block's output, writes whatever is due, and waits until there is room for more.
    /// Gives a buffer for the next block, or nothing once the run has failed.
    fn deliver(&self, number: u64, scored: Scored) -> Option<Scored> {
        let mut queue = lock(&self.queue);
        queue.waiting_bytes += weight(&scored);
        queue.waiting.insert(number, scored);
        // Only one worker at a time finds the due block here: `due` moves on after the write.
        while queue.failure.is_none()
            && let Some(mut scored) = queue.take_due()
        {
            drop(queue);
            let bytes = weight(&scored);
            let written = lock(&self.write)(&mut scored);
            queue = lock(&self.queue);
            queue.due += 1;
            queue.waiting_bytes -= bytes;
            queue.spare.push(scored);
            queue.failure = written.err();
            if queue.sleepers > 0 {
                self.has_room.notify_all();
            }
        }
        queue.sleepers += 1;
        let is_full =
            |queue: &mut Queue| queue.waiting_bytes > self.most_waiting && queue.failure.is_none();
        let waited = self.has_room.wait_while(queue, is_full);
        let mut queue = waited.expect("no worker panics");
        queue.sleepers -= 1;
        let goes_on = queue.failure.is_none();
        goes_on.then(|| queue.spare.pop().unwrap_or_default())
    }
}

impl Queue {
    fn take_due(&mut self) -> Option<Scored> {
        self.waiting.remove(&self.due)
    }
}

/// The memory that a block's output holds; an empty one counts too, or they could pile up.
fn weight(scored: &Scored) -> usize {
    size_of::<Scored>() + scored.bytes.capacity() + scored.groups.bytes() + scored.steps.bytes()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no worker panics")
}

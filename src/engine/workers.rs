//! Runs blocks through rayon workers and passes their output on in input order.
//!
//! There is no reading or writing thread. Each worker reads its own block, and whoever finishes
//! the block that is due writes it, so the bytes stay in one core's cache from end to end.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::{Error, Result, ensure};

use super::block::{BlockOutput, BlockWorker};
use super::progress::Progress;
use crate::files::Compression;
use crate::formats::catch_panic;
use crate::scorer::Tally;
use crate::table::Note;

/// How much finished output may wait to be written, per worker. Counting bytes rather than blocks
/// lets thousands of small blocks overtake one slow item.
const WAITING_BYTES_PER_WORKER: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("the run was cancelled")]
pub struct Cancelled;

pub fn check_cancel(cancel: &AtomicBool) -> Result<()> {
    ensure!(!cancel.load(Relaxed), Cancelled);
    Ok(())
}

/// Takes each block's output, in order.
type WriteBlock<'a> = &'a mut (dyn FnMut(&mut BlockOutput) -> Result<()> + Send);

/// Everything that the workers of one file, or of a run of small files, need.
pub struct Work<'a> {
    pub new_worker: &'a (dyn Fn() -> Box<dyn BlockWorker + 'a> + Sync),
    /// Whether only the calling thread works, since the pool's threads are busy with bunches.
    pub is_alone: bool,
    /// How the workers compress their output, if they do.
    pub compression: Option<Compression>,
    pub write: Mutex<WriteBlock<'a>>,
    pub progress: &'a Progress,
    pub cancel: &'a AtomicBool,
}

/// Scores every block on the current rayon pool, and returns what the workers counted. The first
/// error or panic of any worker stops them all, and is returned.
pub fn run(work: Work) -> Result<Tally> {
    let crew = Crew::default();
    let work_or_fail = || {
        let outcome = catch_panic(|| crew.work(&work));
        if let Err(error) = outcome.unwrap_or_else(|panic| Err(panic.into())) {
            let mut queue = lock(&crew.queue);
            queue.failure.get_or_insert(error);
            // The due block may never come. Dropping the waiting outputs ends the turns that they
            // hold.
            queue.waiting.clear();
            crew.has_room.notify_all();
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in (1..rayon::current_num_threads()).filter(|_| !work.is_alone) {
            scope.spawn(|_| work_or_fail());
        }
        work_or_fail();
    });
    let failure = lock(&crew.queue).failure.take();
    failure.map_or_else(|| Ok(std::mem::take(&mut *lock(&crew.tally))), Err)
}

/// What the workers share.
#[derive(Default)]
struct Crew {
    intake: Mutex<Intake>,
    queue: Mutex<Queue>,
    has_room: Condvar,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Intake {
    taken: u64,
    ended: bool,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<u64, BlockOutput>,
    waiting_bytes: usize,
    /// The number of the block to write next.
    due: u64,
    sleepers: usize,
    spare: Vec<BlockOutput>,
    failure: Option<Error>,
}

impl Crew {
    fn work(&self, work: &Work) -> Result<()> {
        let (mut worker, mut output) = ((work.new_worker)(), BlockOutput::default());
        while let Some((number, taken)) = self.take(&mut *worker) {
            output.clear();
            match taken {
                Ok(file_bytes) => {
                    worker.score(&mut output, &|| work.cancel.load(Relaxed));
                    work.progress.advance(file_bytes, output.rows);
                }
                Err(fault) => output.notes.fault = Some(fault),
            }
            check_cancel(work.cancel)?;
            let compression = work.compression;
            if let Some(packed) = compression.and_then(|how| how.pack_if_large(&output.bytes)) {
                output.bytes.truncate(0);
                output.bytes.extend(&packed);
                output.is_packed = true;
            }
            match self.deliver(number, output, work)? {
                Some(spare) => output = spare,
                None => break,
            }
        }
        worker.add_to(&mut lock(&self.tally));
        Ok(())
    }

    /// Reads the next block and gives its number. A fault takes a number like any block, so that
    /// it is reported after the rows before it, and with the right line.
    fn take(&self, worker: &mut dyn BlockWorker) -> Option<(u64, Result<u64, Note>)> {
        // After a panic in the source, nothing more can be read from it.
        let mut intake = self.intake.lock().ok().filter(|intake| !intake.ended)?;
        let taken = worker.take().transpose();
        intake.ended = !matches!(taken, Some(Ok(_)));
        intake.taken += 1;
        Some((intake.taken - 1, taken?))
    }

    /// Queues a block's output, writes whatever is due, and waits until there is room for more.
    /// Gives a buffer for the next block, or nothing once another worker has failed.
    fn deliver(
        &self,
        number: u64,
        output: BlockOutput,
        work: &Work,
    ) -> Result<Option<BlockOutput>> {
        let mut queue = lock(&self.queue);
        if queue.failure.is_some() {
            return Ok(None);
        }
        queue.waiting_bytes += output.weight();
        queue.waiting.insert(number, output);
        // Only one worker at a time finds the due block here: `due` moves on after a good write.
        while queue.failure.is_none()
            && let Some(mut output) = queue.take_due()
        {
            drop(queue);
            let bytes = output.weight();
            lock(&work.write)(&mut output)?;
            output.turn = None;
            queue = lock(&self.queue);
            queue.due += 1;
            queue.waiting_bytes -= bytes;
            queue.spare.push(output);
            if queue.sleepers > 0 {
                self.has_room.notify_all();
            }
        }
        queue.sleepers += 1;
        let is_full = |queue: &mut Queue| queue.is_full() && queue.failure.is_none();
        let waited = self.has_room.wait_while(queue, is_full);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        queue.sleepers -= 1;
        let is_healthy = queue.failure.is_none();
        Ok(is_healthy.then(|| queue.spare.pop().unwrap_or_default()))
    }
}

impl Queue {
    /// Whether workers must pause. One output less than there are workers may wait whatever its
    /// size, or a large output would stop every worker while it is written.
    fn is_full(&self) -> bool {
        let workers = rayon::current_num_threads();
        self.waiting_bytes > workers * WAITING_BYTES_PER_WORKER && self.waiting.len() >= workers
    }

    fn take_due(&mut self) -> Option<BlockOutput> {
        self.waiting.remove(&self.due)
    }
}

/// Ignores poisoning: a panic under the lock fails the run, so half-changed data is never used.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

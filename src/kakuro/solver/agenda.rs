//! The runs that wait to be filtered, none of them twice.

use super::model::{ModelRun, RunId};

/// Runs longer than this wait until no shorter run does. They cost more to filter, and the short
/// ones often settle most of their cells in the meantime.
const SHORT: usize = 3;

/// A queue of runs in a ring buffer.
#[derive(Debug, Default)]
struct Ring {
    /// A power of two in number, with room for every run and one more.
    slots: Vec<RunId>,
    head: usize,
    tail: usize,
}

#[derive(Clone, Copy, Debug)]
struct AgendaEntry {
    is_long: bool,
    is_waiting: bool,
}

#[derive(Debug, Default)]
pub(super) struct Agenda {
    /// The short runs, then the long.
    rings: [Ring; 2],
    entries: Vec<AgendaEntry>,
}

impl Agenda {
    /// Starts afresh with every run waiting.
    pub(super) fn fill(&mut self, runs: &[ModelRun]) {
        for ring in &mut self.rings {
            ring.slots.resize((runs.len() + 1).next_power_of_two(), 0);
            (ring.head, ring.tail) = (0, 0);
        }
        let entry = |run: &ModelRun| AgendaEntry {
            is_long: run.cells().len() > SHORT,
            is_waiting: false,
        };
        self.entries.clear();
        self.entries.extend(runs.iter().map(entry));
        (0..runs.len() as RunId).for_each(|run| self.push(run));
    }

    /// Adds a run unless it is waiting already. A branch on that would be mispredicted, so the slot is
    /// always written, and the tail moves only for a new run.
    #[inline]
    pub(super) fn push(&mut self, run: RunId) {
        let entry = &mut self.entries[run as usize];
        let ring = &mut self.rings[usize::from(entry.is_long)];
        let slot = ring.tail & (ring.slots.len() - 1);
        ring.slots[slot] = run;
        ring.tail += usize::from(!entry.is_waiting);
        entry.is_waiting = true;
    }

    /// Takes the next run. It cannot be added again until it is released.
    #[inline]
    pub(super) fn take(&mut self) -> Option<RunId> {
        let ring = self.rings.iter_mut().find(|ring| ring.head != ring.tail)?;
        ring.head += 1;
        Some(ring.slots[(ring.head - 1) & (ring.slots.len() - 1)])
    }

    pub(super) fn release(&mut self, run: RunId) {
        self.entries[run as usize].is_waiting = false;
    }

    pub(super) fn clear(&mut self) {
        while let Some(run) = self.take() {
            self.release(run);
        }
    }
}

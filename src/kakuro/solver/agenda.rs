//! The runs that wait to be filtered: first in, first out, and none twice.

use super::model::RunId;

#[derive(Debug, Default)]
pub(super) struct Agenda {
    /// A ring whose size is a power of two, with room for every run and one more.
    ring: Vec<RunId>,
    head: usize,
    tail: usize,
    is_waiting: Vec<bool>,
}

impl Agenda {
    /// Starts afresh with each of `runs` runs waiting.
    pub(super) fn fill(&mut self, runs: usize) {
        self.ring.clear();
        self.ring.extend(0..(runs as RunId + 1).next_power_of_two());
        (self.head, self.tail) = (0, runs);
        self.is_waiting.clear();
        self.is_waiting.resize(runs, true);
    }

    /// Adds `run` if `wanted`. Neither that nor whether it already waits can be predicted, so the
    /// run is always written and the tail moves only if it is to stay.
    #[inline]
    pub(super) fn push_if(&mut self, wanted: bool, run: RunId) {
        let is_waiting = &mut self.is_waiting[run as usize];
        let slot = self.tail & (self.ring.len() - 1);
        self.ring[slot] = run;
        self.tail += usize::from(wanted & !*is_waiting);
        *is_waiting |= wanted;
    }

    /// Takes the oldest run. It cannot be added again until it is released.
    #[inline]
    pub(super) fn take(&mut self) -> Option<RunId> {
        (self.head != self.tail).then(|| {
            self.head += 1;
            self.ring[(self.head - 1) & (self.ring.len() - 1)]
        })
    }

    pub(super) fn release(&mut self, run: RunId) {
        self.is_waiting[run as usize] = false;
    }

    pub(super) fn clear(&mut self) {
        while let Some(run) = self.take() {
            self.release(run);
        }
    }
}

//! Finds the items of logs that are copies of earlier ones. Which copy counts as the first must not
//! depend on the threads, so workers look up their items in block order, and then score in
//! parallel.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use super::hashes::Hashes;
use crate::table::{Fingerprint, Rows};

/// The items of a whole run.
#[derive(Clone, Default)]
pub struct SeenItems(Arc<Mutex<Hashes>>);

impl SeenItems {
    /// Takes in the next items, and marks the repeats among them.
    pub fn mark(&self, rows: &mut Rows) {
        let mut seen = self.0.lock().expect("a panic fails the run");
        rows.passages
            .fingerprints()
            .for_each(|print| seen.prefetch(print.hash));
        // A cut-off copy is stored under the inverted hash, so that it never hides a later whole
        // copy.
        rows.passages
            .mark_repeats(|Fingerprint { hash, is_whole }| {
                !is_whole && seen.contains(hash)
                    || !seen.insert(if is_whole { hash } else { !hash })
            });
    }
}

/// Gives out turns at the [`SeenItems`], one for each block.
pub struct Turns {
    seen: SeenItems,
    last: Mutex<Receiver<()>>,
}

/// One block's turn. It begins when the previous turn is dropped, so a worker that fails blocks
/// nobody.
pub struct Turn {
    seen: SeenItems,
    before: Receiver<()>,
    _until_dropped: Sender<()>,
}

impl Turns {
    pub fn new(seen: &SeenItems) -> Self {
        Self {
            seen: seen.clone(),
            last: channel().1.into(),
        }
    }

    pub fn next(&self) -> Turn {
        let (sender, receiver) = channel();
        let mut last = self.last.lock().expect("nothing panics under it");
        Turn {
            seen: self.seen.clone(),
            before: std::mem::replace(&mut last, receiver),
            _until_dropped: sender,
        }
    }
}

impl Turn {
    pub fn wait(&self) -> &SeenItems {
        let _dropped = self.before.recv();
        &self.seen
    }
}

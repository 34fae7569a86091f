//! Sums by key, such as a person's name. The sums are integers, so the order in which workers merge
//! them makes no difference.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

/// The sum of one figure's addends, and their number. Packing saves a quarter of its size.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(8))]
pub struct CountedSum {
    pub total: i128,
    pub count: u64,
}

impl CountedSum {
    fn add(&mut self, more: Self) {
        self.total = self.total.saturating_add(more.total);
        self.count += more.count;
    }
}

/// For each key, a sum for each of a job's figures.
#[derive(Default)]
pub struct Accounts(HashMap<Box<[u8]>, Box<[CountedSum]>>);

impl Accounts {
    /// Adds to the sums of `key`. A figure whose addend is `None` is left as it is.
    pub fn enter<const FIGURES: usize>(&mut self, key: &[u8], addends: [Option<i128>; FIGURES]) {
        let more = addends.map(|addend| CountedSum {
            total: addend.unwrap_or(0),
            count: addend.is_some().into(),
        });
        match self.0.get_mut(key) {
            Some(sums) => add_each(sums, &more),
            None => drop(self.0.insert(key.into(), more.into())),
        }
    }

    pub fn merge(&mut self, mut other: Self) {
        if other.0.len() > self.0.len() {
            std::mem::swap(self, &mut other);
        }
        for (key, more) in other.0 {
            match self.0.entry(key) {
                Entry::Occupied(mut sums) => add_each(sums.get_mut(), &more),
                Entry::Vacant(place) => drop(place.insert(more)),
            }
        }
    }

    /// Each key with its sums, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[CountedSum])> {
        self.0.iter().map(|(key, sums)| (&**key, &**sums))
    }
}

fn add_each(sums: &mut [CountedSum], more: &[CountedSum]) {
    for (sum, &more) in sums.iter_mut().zip(more) {
        sum.add(more);
    }
}

//! One subject's sums in the order of time, in bounded memory, whatever order they come in.

use crate::table::StoredStep;

/// A step's place is its second followed by this many bits that count the steps. Steps of the same
/// second therefore keep their input order.
const COUNT_BITS: u32 = 28;
const FIRST_YEAR: u64 = 1900;
const NO_TIME: u64 = u64::MAX >> COUNT_BITS;

/// Steps whose places differ only in the lowest `shift` bits are merged into one stretch. The shift
/// depends only on the set of places, so the order of the steps does not change the outcome.
#[derive(Default)]
pub struct Timeline {
    stretches: Vec<TimeStretch>,
    shift: u32,
    pub rows: u64,
}

#[derive(Clone, Copy, Default)]
struct TimeStretch {
    place: u64,
    rows: u64,
    sums: [i64; 2],
}

impl TimeStretch {
    fn absorb(&mut self, other: Self) {
        self.rows += other.rows;
        self.sums = [0, 1].map(|at| self.sums[at].saturating_add(other.sums[at]));
    }
}

impl Timeline {
    pub fn add(&mut self, step: StoredStep, most_stretches: usize) {
        let second = step.time.map_or(NO_TIME, second_of).min(NO_TIME);
        let new = TimeStretch {
            place: (second << COUNT_BITS | self.rows.min((1 << COUNT_BITS) - 1)) >> self.shift,
            rows: 1,
            sums: step.amounts,
        };
        self.rows += 1;
        match self
            .stretches
            .binary_search_by_key(&new.place, |stretch| stretch.place)
        {
            Ok(at) => self.stretches[at].absorb(new),
            Err(at) => self.stretches.insert(at, new),
        }
        while self.stretches.len() > most_stretches {
            self.shift += 1;
            self.stretches
                .iter_mut()
                .for_each(|stretch| stretch.place >>= 1);
            self.stretches.dedup_by(|next, kept| {
                let is_same = next.place == kept.place;
                is_same.then(|| kept.absorb(*next)).is_some()
            });
        }
    }

    /// The running sums after every `step` rows, and at the end. Sums within a stretch are
    /// interpolated.
    pub fn points(&self, step: u64) -> (Vec<[i64; 2]>, [i64; 2]) {
        let (mut points, mut before) = (Vec::new(), TimeStretch::default());
        for &stretch in &self.stretches {
            while let Some(rows) = Some((points.len() as u64 + 1) * step - before.rows)
                .filter(|&rows| rows <= stretch.rows)
            {
                let part = |sum: i64| i128::from(sum) * i128::from(rows) / i128::from(stretch.rows);
                points.push(
                    [0, 1].map(|at| before.sums[at].saturating_add(part(stretch.sums[at]) as i64)),
                );
            }
            before.absorb(stretch);
        }
        (points, before.sums)
    }
}

/// Turns the digits of a time into a count of seconds that keeps the order of times. It has gaps
/// between months.
fn second_of(digits: u64) -> u64 {
    let year = (digits / 10u64.pow(10)).saturating_sub(FIRST_YEAR);
    let parts = [(8, 13), (6, 32), (4, 24), (2, 60), (0, 60)];
    let add = |all, (place, count)| all * count + digits / 10u64.pow(place) % 100;
    parts.into_iter().fold(year, add)
}

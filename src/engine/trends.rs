//! Running sums over the rows of a run, for the subjects that have most rows, in bounded memory.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::table::{CellValue, Column, Purpose, Results, excerpt};

/// Past this many subjects, the half with the fewest rows is forgotten.
const MOST_FOLLOWED: usize = 4096;
/// Past this many points, every other one is dropped.
const MOST_POINTS: usize = 128;
const SHOWN: usize = 4;

/// The running sums of one subject's latest rows, which as a rule are all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    pub subject: String,
    pub unit: String,
    /// The columns that are summed.
    pub names: [String; 2],
    pub rows: u64,
    /// Whether earlier rows may have been forgotten.
    pub is_partial: bool,
    /// The sums after every `step` rows, and at the end.
    pub step: u64,
    pub points: Vec<[i64; 2]>,
    pub last: [i64; 2],
}

/// The places of the result columns that trends are made of.
#[derive(Clone, Copy)]
pub struct TrendColumns {
    subject: usize,
    unit: usize,
    pub amounts: [usize; 2],
}

impl TrendColumns {
    pub fn of(columns: &[Column]) -> Option<Self> {
        let mut amounts = Purpose::TrendAmount.columns(columns);
        Some(Self {
            subject: Purpose::TrendSubject.columns(columns).next()?,
            unit: Purpose::TrendUnit.columns(columns).next()?,
            amounts: [amounts.next()?, amounts.next()?],
        })
    }
}

/// What a block adds to the trends.
#[derive(Default)]
pub struct TrendSteps {
    keys: Vec<u8>,
    /// For each row, where its key ends and its amounts.
    rows: Vec<(usize, [i64; 2])>,
}

/// UTF-8 has no such byte.
const GAP: u8 = 0xFF;

impl TrendSteps {
    pub fn add(&mut self, results: &Results, columns: TrendColumns) {
        for (_, values) in results.rows_from(0) {
            let amounts = columns.amounts.map(|at| values[at]);
            if !amounts.contains(&CellValue::EMPTY) {
                let keys = &mut self.keys;
                results.text(values[columns.subject]).append_to(keys);
                keys.push(GAP);
                results.text(values[columns.unit]).append_to(keys);
                self.rows.push((keys.len(), amounts.map(CellValue::number)));
            }
        }
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.rows.clear();
    }

    /// The memory that the steps hold.
    pub fn bytes(&self) -> usize {
        self.keys.capacity() + size_of_val(&*self.rows)
    }
}

#[derive(Default)]
pub struct Trends {
    /// The columns that are summed.
    pub names: [String; 2],
    followed: HashMap<Vec<u8>, Trend>,
    has_forgotten: bool,
}

impl Trends {
    pub fn follow(&mut self, steps: &TrendSteps) {
        let mut start = 0;
        for &(end, amounts) in &steps.rows {
            let key = &steps.keys[std::mem::replace(&mut start, end)..end];
            if let Some(trend) = self.followed.get_mut(key) {
                trend.add(amounts);
                continue;
            }
            if self.followed.len() == MOST_FOLLOWED {
                self.followed = self.take_commonest(MOST_FOLLOWED / 2).collect();
                self.has_forgotten = true;
            }
            let mut trend = Trend {
                step: 1,
                is_partial: self.has_forgotten,
                ..Trend::default()
            };
            trend.add(amounts);
            self.followed.insert(key.to_vec(), trend);
        }
    }

    pub fn finish(mut self) -> Vec<Trend> {
        let names = self.names.clone();
        let named = |(key, mut trend): (Vec<u8>, Trend)| {
            let shown = |part| excerpt(&String::from_utf8_lossy(part)).into_owned();
            let mut parts = key.split(|&byte| byte == GAP).map(shown);
            [trend.subject, trend.unit] = [(); 2].map(|()| parts.next().unwrap_or_default());
            trend.names = names.clone();
            trend
        };
        self.take_commonest(SHOWN).map(named).collect()
    }

    fn take_commonest(&mut self, count: usize) -> impl Iterator<Item = (Vec<u8>, Trend)> + use<> {
        let mut all = Vec::from_iter(self.followed.drain());
        all.sort_unstable_by(|(left_key, left), (right_key, right)| {
            (right.rows, left_key).cmp(&(left.rows, right_key))
        });
        all.into_iter().take(count)
    }
}

impl Trend {
    fn add(&mut self, amounts: [i64; 2]) {
        self.rows += 1;
        self.last = [0, 1].map(|at| self.last[at].saturating_add(amounts[at]));
        if self.rows.is_multiple_of(self.step) {
            self.points.push(self.last);
        }
        if self.points.len() == MOST_POINTS {
            self.points = self.points.iter().copied().skip(1).step_by(2).collect();
            self.step *= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regular_is_followed_exactly_among_any_number_of_strangers() {
        let (mut steps, mut trends) = (TrendSteps::default(), Trends::default());
        for row in 0..30_000 {
            steps.keys.extend(
                if row % 3 == 0 {
                    "regular".into()
                } else {
                    row.to_string()
                }
                .bytes(),
            );
            steps.rows.push((steps.keys.len(), [2, -1]));
        }
        trends.follow(&steps);
        assert!(trends.followed.len() <= MOST_FOLLOWED);
        let trend = trends.finish().remove(0);
        assert_eq!(
            (&*trend.subject, trend.rows, trend.last, trend.is_partial),
            ("regular", 10_000, [20_000, -10_000], false)
        );
        assert!(
            (1..)
                .zip(&trend.points)
                .all(|(at, point)| point[0] == 2 * at * trend.step as i64)
        );
        assert!((MOST_POINTS / 2..MOST_POINTS).contains(&trend.points.len()));
    }
}

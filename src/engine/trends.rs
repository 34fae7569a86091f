//! Running sums over the items of a run, in bounded memory. They are shown for the input's owners,
//! from whose view it was recorded, or else for the subjects with the most items.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::timeline::Timeline;
use crate::table::{KEY_GAP, Steps, StoredStep, excerpt};

/// Past this many subjects, the half with the fewest items is forgotten.
const MOST_FOLLOWED: usize = 4096;
/// The points of a chart. A timeline has a few stretches for each.
const MOST_POINTS: usize = 128;
const MOST_POINTS_OF_OWNER: usize = 512;
const SHOWN: usize = 4;

/// The running sums of one subject's items, in the order of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    pub subject: String,
    pub unit: String,
    pub rows: u64,
    /// Whether some of the subject's items may have been forgotten.
    pub is_partial: bool,
    /// The sums after every `step` items, and at the end.
    pub step: u64,
    pub points: Vec<[i64; 2]>,
    pub last: [i64; 2],
    /// The first and last day, as in 20240309. State files of formats 1 and 2 lack this field and
    /// `parts`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<[u64; 2]>,
    /// For an owner, the parts of each breakdown by their numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<[BTreeMap<u8, PartSums>; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PartSums {
    pub rows: u64,
    pub sums: [i64; 2],
    /// The sum of the scaled amounts, and how many there were.
    pub scaled: (i64, u64),
}

#[derive(Default)]
struct Followed {
    timeline: Timeline,
    /// The fields that `finish` does not take from the timeline.
    trend: Trend,
}

#[derive(Default)]
pub struct Trends {
    followed: HashMap<Vec<u8>, Followed>,
    has_forgotten: bool,
}

impl Trends {
    pub fn follow(&mut self, steps: &Steps) {
        for (key, step) in steps.iter() {
            if let Some(followed) = self.followed.get_mut(key) {
                followed.add(step);
                continue;
            }
            if self.followed.len() == MOST_FOLLOWED {
                self.followed = self.take_top(MOST_FOLLOWED / 2).collect();
                self.has_forgotten = true;
            }
            let mut followed = Followed::default();
            // Owners are the last to be forgotten.
            followed.trend.is_partial = self.has_forgotten && step.detail.is_none();
            followed.add(step);
            self.followed.insert(key.to_vec(), followed);
        }
    }

    pub fn finish(mut self) -> Vec<Trend> {
        let mut trends = Vec::from_iter(
            self.take_top(SHOWN)
                .map(|(key, followed)| followed.finish(&key)),
        );
        let has_owner = trends.iter().any(|trend| trend.parts.is_some());
        trends.retain(|trend| trend.parts.is_some() == has_owner);
        trends
    }

    /// Empties the map, and gives the top subjects: owners first, and then by their number of
    /// items.
    fn take_top(&mut self, count: usize) -> impl Iterator<Item = (Vec<u8>, Followed)> + use<> {
        let rank = |followed: &Followed| (followed.trend.parts.is_some(), followed.timeline.rows);
        let mut all = Vec::from_iter(self.followed.drain());
        all.sort_unstable_by(|(left_key, left), (right_key, right)| {
            (rank(right), left_key).cmp(&(rank(left), right_key))
        });
        all.into_iter().take(count)
    }
}

impl Followed {
    fn add(&mut self, step: StoredStep) {
        let trend = &mut self.trend;
        if let Some(day) = step.time.map(|time| time / 1_000_000) {
            let [first, last] = trend.days.unwrap_or([day; 2]);
            trend.days = Some([first.min(day), last.max(day)]);
        }
        if let Some(detail) = step.detail {
            for (parts, number) in trend
                .parts
                .get_or_insert_default()
                .iter_mut()
                .zip(detail.parts)
            {
                let Some(part) = number.map(|number| parts.entry(number).or_default()) else {
                    continue;
                };
                part.rows += 1;
                part.sums = [0, 1].map(|at| part.sums[at].saturating_add(step.amounts[at]));
                if let Some(scaled) = detail.scaled {
                    part.scaled = (part.scaled.0.saturating_add(scaled), part.scaled.1 + 1);
                }
            }
        }
        let stretches = if trend.parts.is_some() { 8 } else { 2 } * self.most_points();
        self.timeline.add(step, stretches);
    }

    fn most_points(&self) -> usize {
        match self.trend.parts {
            Some(_) => MOST_POINTS_OF_OWNER,
            None => MOST_POINTS,
        }
    }

    fn finish(self, key: &[u8]) -> Trend {
        let shown = |word| excerpt(&String::from_utf8_lossy(word)).into_owned();
        let mut words = key.split(|&byte| byte == KEY_GAP).map(shown);
        let rows = self.timeline.rows;
        let step = rows.div_ceil(self.most_points() as u64);
        let (points, last) = self.timeline.points(step);
        Trend {
            subject: words.next().unwrap_or_default(),
            unit: Vec::from_iter(words.filter(|word| !word.is_empty())).join(", "),
            rows,
            step,
            points,
            last,
            ..self.trend
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::table::Step;

    fn trends_of(rows: impl Iterator<Item = (String, Option<String>, i64)>) -> Vec<Trend> {
        let (mut steps, mut trends) = (Steps::default(), Trends::default());
        for (subject, time, amount) in rows {
            steps.push(Step {
                subject: &subject,
                unit: ["", "a", "b"],
                time: time.as_deref(),
                amounts: [amount, -1],
                detail: None,
            });
        }
        trends.follow(&steps);
        assert!(trends.followed.len() <= MOST_FOLLOWED);
        trends.finish()
    }

    #[test]
    fn a_regular_is_followed_exactly_among_any_number_of_strangers() {
        let name = |row: u32| {
            if row.is_multiple_of(3) {
                "regular".into()
            } else {
                row.to_string()
            }
        };
        let trend = trends_of((0..30_000).map(|row| (name(row), None, 2))).remove(0);
        assert_eq!(
            (
                &*trend.subject,
                &*trend.unit,
                trend.rows,
                trend.last,
                trend.is_partial
            ),
            ("regular", "a, b", 10_000, [20_000, -10_000], false)
        );
        assert!(
            (1..)
                .zip(&trend.points)
                .all(|(at, point)| point[0] == 2 * at * trend.step as i64)
        );
        assert!((MOST_POINTS / 2..=MOST_POINTS).contains(&trend.points.len()));
    }

    #[test]
    fn sums_run_in_the_order_of_time_whatever_order_they_come_in() {
        // A year of gains, and then a year of losses.
        let row = |at: usize| {
            let (year, month, minute) = (2024 + at / 720, 1 + at / 60 % 12, at % 60);
            let time = format!("{year}-{month:02}-28T23:{minute:02}:00");
            ("one".to_owned(), Some(time), if at < 720 { 3 } else { -1 })
        };
        let wanted = trends_of((0..1440).map(row)).remove(0);
        assert_eq!(wanted.days, Some([2024_0128, 2025_1228]));
        assert_eq!(
            (
                wanted.points[720 / wanted.step as usize - 1][0],
                wanted.last[0]
            ),
            (2160, 1440)
        );
        let mut order = Vec::from_iter(0..1440);
        order.shuffle(&mut rand_pcg::Pcg64Mcg::seed_from_u64(1));
        assert_eq!(trends_of(order.into_iter().map(row)), [wanted]);
    }
}

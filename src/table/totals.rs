//! Named counts that add up across workers, files and machines.

use std::collections::BTreeMap;
use std::fmt::Display;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// The metrics of every command, in the order in which they lead a totals file.
const COMMON: [&str; 5] = ["rows", "scored", "rejected", "skipped", "mismatched"];

/// A whole number for each metric. A metric of the form `group:member` is left out at 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals(BTreeMap<String, u128>);

impl Totals {
    pub fn get(&self, metric: &str) -> u128 {
        self.0.get(metric).copied().unwrap_or(0)
    }

    pub fn add(&mut self, metric: &str, value: impl Into<u128>) {
        *self.0.entry(metric.to_owned()).or_default() += value.into();
    }

    pub fn add_group(&mut self, group: &str, members: impl Iterator<Item = (impl Display, u64)>) {
        for (member, count) in members.filter(|&(_, count)| count > 0) {
            self.add(&format!("{group}:{member}"), count);
        }
    }

    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let mut metrics = other.0.iter();
        metrics.try_for_each(|(metric, &value)| self.add_checked(metric, value))
    }

    /// The rows that were rejected or mismatched.
    pub fn bad_rows(&self) -> u128 {
        self.get("rejected") + self.get("mismatched")
    }

    pub fn has_bad_rows(&self) -> bool {
        self.bad_rows() > 0
    }

    /// The counts of rejected, skipped and mismatched rows that are above 0.
    pub fn exceptions(&self) -> impl Iterator<Item = (&'static str, u128)> {
        let counts = COMMON[2..].iter().map(|&metric| (metric, self.get(metric)));
        counts.filter(|&(_, count)| count > 0)
    }

    /// The metrics in an order that depends on their names alone, so that merged totals equal a
    /// single run's byte for byte.
    pub fn metrics(&self) -> Vec<(&str, u128)> {
        let mut metrics: Vec<_> = self.0.iter().map(|(name, &n)| (name.as_str(), n)).collect();
        metrics.sort_by_key(|&(name, _)| {
            let common = COMMON.iter().position(|&common| common == name);
            let (group, member) = name.split_once(':').unwrap_or(("", name));
            let group = (group != "error", group);
            let common = common.unwrap_or(COMMON.len());
            (common, group, ordinal(member), member)
        });
        metrics
    }

    /// The command's own metrics that belong to no group, such as `score_sum`.
    pub fn sums(&self) -> Vec<(&str, u128)> {
        let mut metrics = self.metrics();
        metrics.retain(|(name, _)| !name.contains(':') && !COMMON.contains(name));
        metrics
    }

    /// Each group with its members: numbered ones in order, named ones from most to least.
    pub fn groups(&self) -> Vec<(&str, Vec<(&str, u128)>)> {
        let mut groups: Vec<(&str, Vec<(&str, u128)>)> = Vec::new();
        for (name, count) in self.metrics() {
            match (name.split_once(':'), groups.last_mut()) {
                (Some((group, member)), Some(last)) if last.0 == group => {
                    last.1.push((member, count));
                }
                (Some((group, member)), _) => groups.push((group, vec![(member, count)])),
                (None, _) => {}
            }
        }
        for (_, members) in &mut groups {
            members.sort_by_key(|&(member, count)| (ordinal(member), u128::MAX - count));
        }
        groups
    }

    /// The share that `count` is of the metric `whole`.
    pub fn share(&self, whole: &str, count: u128) -> f64 {
        count as f64 / self.get(whole).max(1) as f64
    }

    /// Like `add`, for values from a file, which may overflow.
    pub fn add_checked(&mut self, metric: &str, value: u128) -> Result<()> {
        if value > 0 || !metric.contains(':') {
            let sum = self.get(metric).checked_add(value);
            let sum = sum.with_context(|| format!("the total of {metric:?} is too large"))?;
            self.0.insert(metric.to_owned(), sum);
        }
        Ok(())
    }
}

/// The number in a member such as `-1`, `8` or `p10`.
fn ordinal(member: &str) -> Option<i64> {
    member.strip_prefix('p').unwrap_or(member).parse().ok()
}

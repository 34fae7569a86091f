//! Named counts that add up across workers, files and machines.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::input::{Dialect, Stream};
use super::output::{Compression, cell};
use super::row::RowBuffer;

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

    /// Whether any row was rejected or mismatched.
    pub fn has_bad_rows(&self) -> bool {
        self.get("rejected") > 0 || self.get("mismatched") > 0
    }

    /// The metrics in an order that depends on their names alone, so that merged totals equal a
    /// single run's byte for byte.
    pub fn metrics(&self) -> Vec<(&str, u128)> {
        let mut metrics: Vec<_> = self.0.iter().map(|(name, &n)| (name.as_str(), n)).collect();
        metrics.sort_by_key(|&(name, _)| {
            let common = COMMON.iter().position(|&common| common == name);
            let (group, member) = name.split_once(':').unwrap_or(("", name));
            let group = (group != "error", group);
            (
                common.unwrap_or(COMMON.len()),
                group,
                ordinal(member),
                member,
            )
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

    /// The totals as JSON for a file named `.json`, compressed or not, and otherwise as CSV.
    pub fn format_for(&self, path: Option<&Path>) -> Vec<u8> {
        let path = path.map(Compression::strip_extension);
        match path.as_deref().and_then(Path::extension) {
            Some(extension) if extension.eq_ignore_ascii_case("json") => self.to_json(),
            _ => self.to_csv(),
        }
    }

    fn to_csv(&self) -> Vec<u8> {
        let settings = Settings::default();
        let mut text = cell::line(&["metric", "value"], &settings);
        for (metric, value) in self.metrics() {
            text.extend(cell::line(&[metric, &value.to_string()], &settings));
        }
        text
    }

    fn to_json(&self) -> Vec<u8> {
        let member = |(metric, value)| format!("  {}: {value}", serde_json::Value::from(metric));
        let members: Vec<_> = self.metrics().into_iter().map(member).collect();
        format!("{{\n{}\n}}\n", members.join(",\n")).into_bytes()
    }

    /// Reads a totals file, CSV or JSON.
    pub fn read(stream: &Stream) -> Result<Self> {
        let name = stream.name();
        let text = stream.head();
        ensure!(stream.is_all_in_head(), "{name}: too large for totals");
        let mut totals = Self::default();
        if text.trim_ascii_start().starts_with(b"{") {
            let read = serde_json::from_slice(text);
            totals.merge(&read.with_context(|| format!("{name}: not a totals file"))?)?;
            return Ok(totals);
        }
        // A spreadsheet may have saved the file again with its own delimiter.
        let has_header = |text: &[u8]| text.to_ascii_lowercase().starts_with(b"metric");
        let unquoted: Vec<u8> = text
            .iter()
            .copied()
            .filter(|&b| b != b'"')
            .take(7)
            .collect();
        let dialect = match unquoted[..] {
            [.., delimiter @ (b',' | b';' | b'\t' | b'|')] if has_header(&unquoted) => Dialect {
                delimiter,
                ..Dialect::default()
            },
            _ => bail!("{name}:1: not a totals file, which starts with metric,value"),
        };
        let (mut records, mut cells) = (dialect.records(text), RowBuffer::default());
        records.next(&mut cells);
        while let Some(record) = records.next(&mut cells) {
            let (metric, value) = (cells.row().trimmed(0), cells.row().trimmed(1));
            let value = value.parse().ok().filter(|_| cells.row().is_blank_from(2));
            let line = dialect.count_lines(&text[..record.start]) + 1;
            match value {
                Some(value) => totals.add_checked(metric, value)?,
                None if cells.row().is_blank_from(0) => {}
                None => bail!("{name}:{line}: the value of {metric:?} is not a whole number"),
            }
        }
        Ok(totals)
    }

    fn add_checked(&mut self, metric: &str, value: u128) -> Result<()> {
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

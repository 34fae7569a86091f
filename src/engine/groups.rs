//! Notices a group whose rows are not neighbours, since each fragment would be scored as a whole
//! group.

use xxhash_rust::xxh3::xxh3_128;

use super::hashes::Hashes;
use crate::table::{Note, Rows, excerpt, group_of};

/// So many digits fit a `u64`, with a 1 in front.
const MOST_DIGITS: usize = 18;

/// The values of a block's groups, in order.
#[derive(Default)]
pub struct GroupValues {
    text: Vec<u8>,
    groups: Vec<Group>,
}

struct Group {
    hash: u128,
    /// The digits that end the value, after a 1 that keeps `07` and `7` apart.
    number: u64,
    /// Where those digits start in the text, and where the value ends.
    digits: u32,
    end: u32,
    /// The group starts between `line` and `line + more_lines`. The line is inexact where blank
    /// lines or cells of several lines lie among the rows.
    line: u64,
    more_lines: u32,
}

impl GroupValues {
    /// Adds the values of the groups in `rows`. `line_of` is slow, so only the first and last row
    /// are asked.
    pub fn add(&mut self, rows: &Rows, column: usize, line_of: impl Fn(usize) -> u64) {
        let Some(last) = rows.len.checked_sub(1) else {
            return;
        };
        let [first_line, last_line] = [0, last].map(line_of);
        let extra_lines = (last_line - first_line).checked_sub(last as u64);
        for row in rows.items(0..rows.len).map(|item| item.row()) {
            let value = group_of(row.cell(column));
            if !value.is_empty() {
                let last_bytes = value.iter().rev().take(MOST_DIGITS);
                let (mut number, mut unit, mut digits) = (0, 1, 0);
                for digit in last_bytes.take_while(|byte| byte.is_ascii_digit()) {
                    number += unit * u64::from(digit - b'0');
                    (unit, digits) = (10 * unit, digits + 1);
                }
                self.text.extend_from_slice(value);
                self.groups.push(Group {
                    hash: xxh3_128(value),
                    number: unit + number,
                    digits: self.text.len() as u32 - digits,
                    end: self.text.len() as u32,
                    line: first_line + extra_lines.map_or(0, |_| row.index as u64),
                    more_lines: extra_lines.unwrap_or(last_line - first_line) as u32,
                });
            }
        }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.groups.clear();
    }

    /// The memory that the values hold.
    pub fn bytes(&self) -> usize {
        self.text.capacity() + self.groups.capacity() * size_of::<Group>()
    }
}

/// The values of all groups so far.
#[derive(Default)]
pub struct SeenGroups {
    /// What stands before the digits in the first value.
    stem: Vec<u8>,
    /// The numbers after `stem` that were higher than all before them. Most files have no other
    /// values, and appending needs neither a search nor a hash set.
    rising: Vec<u64>,
    /// The hashes of all values that are not in `rising`.
    others: Hashes,
    has_earlier_files: bool,
}

impl SeenGroups {
    /// Marks the end of a file whose values must not come again in the next.
    pub fn end_file(&mut self) {
        self.has_earlier_files = !self.rising.is_empty();
    }

    /// Adds the groups of the next block. Gives a fault for the first group that was seen before.
    pub fn find_return(&mut self, GroupValues { text, groups }: &GroupValues) -> Option<Note> {
        groups
            .iter()
            .for_each(|group| self.others.prefetch(group.hash));
        let mut start = 0;
        let group = groups.iter().find(|group| {
            let is_new = self.insert(&text[start..group.digits as usize], group);
            start = if is_new { group.end as usize } else { start };
            !is_new
        })?;
        let value = String::from_utf8_lossy(&text[start..group.end as usize]);
        let cause = if self.has_earlier_files {
            "came before, in this file or an earlier one; sort the rows of each group together in \
             one file, or add --groups-per-file if each file numbers its own groups"
        } else {
            "comes back after another; sort the file, so that the rows of each group are neighbours"
        };
        let text = format!("the group {:?} {cause}", excerpt(&value));
        Some(Note {
            more_lines: group.more_lines.into(),
            ..Note::new(group.line, text)
        })
    }

    /// Says whether the group is new.
    fn insert(&mut self, stem: &[u8], group: &Group) -> bool {
        if self.rising.is_empty() {
            self.stem = stem.to_vec();
        }
        let has_stem = stem.iter().eq(&self.stem);
        if has_stem && self.rising.last() < Some(&group.number) {
            if self.rising.len() == self.rising.capacity() {
                // Doubling would leave as much unused as is used.
                self.rising.reserve_exact(self.rising.len() / 2 + 1);
            }
            self.rising.push(group.number);
            return true;
        }
        let has_risen = has_stem && self.rising.binary_search(&group.number).is_ok();
        !has_risen && self.others.insert(group.hash)
    }
}

//! Notices a group whose rows are not neighbours, since each part would be scored as if it were all.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use xxhash_rust::xxh3::xxh3_64;

use crate::table::{Note, Rows, excerpt, group_of};

/// A value is remembered for at least this many groups, and at most twice as many.
const REMEMBERED: usize = 200_000;

/// The values of a block's groups, in order.
#[derive(Default)]
pub struct GroupValues {
    text: Vec<u8>,
    groups: Vec<Group>,
}

struct Group {
    hash: u64,
    /// Where the group's value ends in the text.
    end: u32,
    /// The group starts on this line or one of so many more, since other lines may lie among the rows.
    line: u64,
    more_lines: u32,
}

impl GroupValues {
    /// Adds the values of some rows' groups. `line_of` may be too slow to ask for each.
    pub fn add(&mut self, rows: &Rows, column: usize, line_of: impl Fn(usize) -> u64) {
        let Some(last) = rows.len.checked_sub(1) else {
            return;
        };
        let [first_line, last_line] = [0, last].map(line_of);
        let extra_lines = (last_line - first_line).checked_sub(last as u64);
        for row in rows.items(0..rows.len).map(|item| item.row()) {
            let value = group_of(row.cell(column));
            if !value.is_empty() {
                self.text.extend_from_slice(value);
                self.groups.push(Group {
                    hash: xxh3_64(value),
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

/// The hashes of the latest groups of a file.
#[derive(Default)]
pub struct RecentGroups {
    newer: HashSet<u64, BuildHasherDefault<Unchanged>>,
    older: HashSet<u64, BuildHasherDefault<Unchanged>>,
}

impl RecentGroups {
    /// Takes in the groups of the next block, up to one that was there before.
    pub fn find_return(&mut self, GroupValues { text, groups }: &GroupValues) -> Option<Note> {
        let at = groups.iter().position(|group| !self.insert(group.hash))?;
        let start = groups[..at].last().map_or(0, |before| before.end);
        let value = String::from_utf8_lossy(&text[start as usize..groups[at].end as usize]);
        let text = format!(
            "the group {:?} comes back after another; sort the file, so that the rows of each group \
             are neighbours",
            excerpt(&value)
        );
        Some(Note {
            more_lines: groups[at].more_lines.into(),
            ..Note::new(groups[at].line, text)
        })
    }

    fn insert(&mut self, hash: u64) -> bool {
        if self.newer.len() == REMEMBERED {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        !self.older.contains(&hash) && self.newer.insert(hash)
    }
}

/// The keys are hashes already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("a key is a u64"));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_are_remembered_as_far_back_as_stated_and_no_further_than_twice_that() {
        let (mut recent, hash) = (RecentGroups::default(), |group: usize| {
            xxh3_64(&group.to_le_bytes())
        });
        let all = 2 * REMEMBERED + 1;
        assert!((0..all).all(|group| recent.insert(hash(group))));
        assert!(!recent.insert(hash(all - REMEMBERED - 1)));
        assert!(recent.insert(hash(0)));
    }
}

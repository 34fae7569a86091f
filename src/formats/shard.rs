//! `--shard K/N`: one of N about equal parts of a file, or of a data set.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// The shard covers the parts `first..=part`, counted from 1. Only [`Self::earlier`] gives a
    /// shard of several parts.
    first: u32,
    part: u32,
    parts: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/');
        match numbers.map(|(part, parts)| (part.parse(), parts.parse())) {
            Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => Ok(Self {
                first: part,
                part,
                parts,
            }),
            _ => Err("expected K/N with K from 1 to N, as in 2/8"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl Shard {
    pub fn is_whole(self) -> bool {
        self.parts == 1
    }

    pub fn is_first(self) -> bool {
        self.part == 1
    }

    /// All the parts before this one.
    pub fn earlier(self) -> Option<Self> {
        let (first, part) = (1, self.part - 1);
        (part > 0).then_some(Self {
            first,
            part,
            ..self
        })
    }

    /// The bytes of a text of about `len` bytes in which this part's records end. The last part
    /// has no end, so the parts cover the text even if `len` is off.
    pub fn range(self, len: u64) -> Range<u64> {
        let boundary = |part: u32| {
            if part == self.parts {
                u64::MAX
            } else {
                (u128::from(len) * u128::from(part) / u128::from(self.parts)) as u64
            }
        };
        boundary(self.first - 1)..boundary(self.part)
    }

    /// The indices of the files that start within this part, when files of these `sizes` are laid
    /// end to end.
    pub fn files(self, sizes: impl Iterator<Item = u64> + Clone) -> Range<usize> {
        let len = sizes
            .clone()
            .fold(0, |sum: u64, size| sum.saturating_add(size.max(1)));
        // An empty file counts as one byte, so that it too belongs to exactly one shard.
        let starts = sizes.scan(0, |end: &mut u64, size| {
            Some(std::mem::replace(end, end.saturating_add(size.max(1))))
        });
        let range = self.range(len);
        let before = |offset| starts.clone().take_while(|&start| start < offset).count();
        before(range.start)..before(range.end)
    }

    /// This part's share of `len` bytes.
    pub fn share(self, len: u64) -> u64 {
        len / u64::from(self.parts)
    }
}

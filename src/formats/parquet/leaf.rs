//! The values of one leaf column, with Parquet's definition and repetition levels: `def` says how
//! many of the optional fields above a value are present, and `rep` which list the value continues.
//!
//! Rows that must be moved one by one become records. A record has, for each leaf and each of its
//! entries, the `def`, the value if there is one, and the next entry's `rep`, which is 0 at the
//! end.

use parquet::basic::Type as Physical;
use parquet::schema::types::ColumnDescriptor;

use crate::table::{Padded, Span, WINDOW};

pub const LENGTH_BYTES: usize = size_of::<u32>();

#[derive(Clone, Default)]
pub struct Leaf {
    pub max_def: u8,
    pub max_rep: u8,
    /// The bytes of a value; `None` if each starts with its length.
    pub width: Option<usize>,
    pub defs: Vec<u8>,
    /// Empty outside lists.
    pub reps: Vec<u8>,
    /// In Parquet's plain encoding, but with a byte for each boolean.
    pub values: Vec<u8>,
}

impl Leaf {
    /// A leaf outside any list or struct, in which any row may be null.
    pub fn flat(width: Option<usize>) -> Self {
        Self {
            max_def: 1,
            width,
            ..Self::default()
        }
    }

    pub fn of(column: &ColumnDescriptor) -> Self {
        Self {
            max_def: column.max_def_level() as u8,
            max_rep: column.max_rep_level() as u8,
            ..Self::flat(value_width(column))
        }
    }

    pub fn clear(&mut self) {
        self.defs.clear();
        self.reps.clear();
        self.values.clear();
    }

    pub fn bytes(&self) -> usize {
        self.defs.len() + self.values.len()
    }

    /// Adds a row to a flat column of text. An empty text becomes null.
    #[inline(always)]
    pub fn push_text(&mut self, text: Padded) {
        self.defs.push((text.len() > 0).into());
        if text.len() > 0 {
            self.values
                .extend_from_slice(&(text.len() as u32).to_le_bytes());
            text.append_to(&mut self.values);
        }
    }

    /// Adds `count` rows of one text.
    pub fn push_repeated(&mut self, text: Padded, count: usize) {
        let mut one = Self::flat(None);
        one.push_text(text);
        self.defs.extend(one.defs.repeat(count));
        self.values.extend(one.values.repeat(count));
    }

    /// Takes a row from the start of a record, and adds it.
    #[inline]
    pub fn take_row(&mut self, record: &mut &[u8]) {
        let mut rep = 0;
        loop {
            let (def, rest) = (record[0], &record[1..]);
            let len = self.plain_len(def, rest);
            self.defs.push(def);
            self.reps.extend((self.max_rep > 0).then_some(rep));
            self.values.extend_from_slice(&rest[..len]);
            (rep, *record) = (rest[len], &rest[len + 1..]);
            if rep == 0 {
                return;
            }
        }
    }

    /// How many bytes an entry has at the start of `values`.
    #[inline(always)]
    fn plain_len(&self, def: u8, values: &[u8]) -> usize {
        match self.width {
            _ if def != self.max_def => 0,
            Some(width) => width,
            None => LENGTH_BYTES + read_u32(values) as usize,
        }
    }

    /// Lets the values be read in windows. No value can be added afterwards.
    pub fn pad(&mut self) {
        self.values.extend([0; WINDOW]);
    }

    pub fn entries(&self) -> LeafEntries<'_> {
        LeafEntries {
            leaf: self,
            at: 0,
            offset: 0,
        }
    }
}

/// The bytes of each value in a leaf; `None` if each starts with its length.
pub fn value_width(column: &ColumnDescriptor) -> Option<usize> {
    match column.physical_type() {
        Physical::BOOLEAN => Some(1),
        Physical::INT32 | Physical::FLOAT => Some(4),
        Physical::INT64 | Physical::DOUBLE => Some(8),
        Physical::INT96 => Some(12),
        Physical::FIXED_LEN_BYTE_ARRAY => Some(column.type_length() as usize),
        Physical::BYTE_ARRAY => None,
    }
}

#[inline(always)]
pub fn append_with_length(bytes: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    out.extend_from_slice(bytes);
}

/// Appends the bytes that `append` writes, with their length in front.
#[inline(always)]
pub fn with_length(out: &mut Vec<u8>, append: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len() + LENGTH_BYTES;
    out.resize(start, 0);
    append(out);
    let len = (out.len() - start) as u32;
    out[start - LENGTH_BYTES..start].copy_from_slice(&len.to_le_bytes());
}

#[inline(always)]
pub fn read_u32(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(*bytes.first_chunk().expect("a number has four bytes"))
}

/// Takes a length and that many bytes from the start of `bytes`; `None` if they are cut off.
pub fn take_with_length<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (len, rest) = bytes.split_first_chunk()?;
    let taken;
    (taken, *bytes) = rest.split_at_checked(u32::from_le_bytes(*len) as usize)?;
    Some(taken)
}

/// The entries of a leaf that are still to come.
#[derive(Clone)]
pub struct LeafEntries<'a> {
    leaf: &'a Leaf,
    at: usize,
    /// Where the next value starts.
    offset: usize,
}

impl<'a> LeafEntries<'a> {
    pub fn leaf(&self) -> &'a Leaf {
        self.leaf
    }

    #[inline(always)]
    pub fn def(&self) -> u8 {
        self.leaf.defs[self.at]
    }

    /// The next entry's repetition level, which is 0 where a row starts and past the last entry.
    #[inline(always)]
    pub fn rep(&self) -> u8 {
        self.leaf.reps.get(self.at).copied().unwrap_or(0)
    }

    /// Takes the next entry of a padded leaf, and gives its value unless it is null.
    #[inline(always)]
    pub fn take(&mut self) -> Option<Padded<'a>> {
        let (leaf, is_there) = (self.leaf, self.def() == self.leaf.max_def);
        self.at += 1;
        is_there.then(|| {
            let (start, len) = match leaf.width {
                Some(width) => (self.offset, width as u32),
                None => (
                    self.offset + LENGTH_BYTES,
                    read_u32(&leaf.values[self.offset..]),
                ),
            };
            self.offset = start + len as usize;
            let start = start as u32;
            Padded::new(&leaf.values, Span { start, len })
        })
    }

    /// Takes the next row, and appends it to a record.
    #[inline]
    pub fn append_row(&mut self, record: &mut Vec<u8>) {
        loop {
            let values = &self.leaf.values[self.offset..];
            let len = self.leaf.plain_len(self.def(), values);
            record.push(self.def());
            record.extend_from_slice(&values[..len]);
            (self.at, self.offset) = (self.at + 1, self.offset + len);
            record.push(self.rep());
            if self.rep() == 0 {
                return;
            }
        }
    }
}

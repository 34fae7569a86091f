//! The result columns that a job declares, and their types.

use std::fmt::Display;
use std::io::Write;

use super::{Padded, Span, WINDOW};

#[derive(Clone, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    /// Whether a scored row may have no value here. `--expect` then compares empty labels too.
    pub is_optional: bool,
    /// Whether a cell may start with text from the input, which a spreadsheet could run as a
    /// formula.
    pub starts_with_users_text: bool,
    /// Whether the output is sorted by this column, whose cells must then be integers below 65,534.
    pub is_sort_key: bool,
}

/// A column's type. A cell of any type may be empty.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    /// Text from a fixed list, which a format need prepare only once.
    Word(&'static Words),
    Integer,
    /// A fixed-point number, stored in units of its last decimal place.
    Decimal {
        places: u32,
    },
    /// Money: ten-thousandths that are written without trailing zeros, and never become a float.
    Amount,
    Boolean,
}

impl Kind {
    pub const AMOUNT_PLACES: u32 = 4;
}

impl Column {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            is_optional: false,
            starts_with_users_text: false,
            is_sort_key: false,
        }
    }

    /// A column of one `kind` for each of the `names`, which are separated by spaces.
    pub fn several(names: &str, kind: Kind) -> Vec<Self> {
        Vec::from_iter(names.split(' ').map(|name| Self::new(name, kind)))
    }

    /// A column of text that is copied from the input.
    pub fn users_text(name: &str) -> Self {
        Self {
            starts_with_users_text: true,
            ..Self::new(name, Kind::Text)
        }
    }

    /// The index of the column that the output is sorted by.
    pub fn sort_key_among(columns: &[Self]) -> Option<usize> {
        columns.iter().position(|column| column.is_sort_key)
    }

    pub fn optional(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            is_optional: true,
            ..Self::new(name, kind)
        }
    }
}

/// The texts that a [`Kind::Word`] column may hold, by number.
pub struct Words {
    text: Vec<u8>,
    spans: Vec<Span>,
}

/// Compares addresses, since each list is made once and some are long.
impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Words {
    pub fn new(words: impl IntoIterator<Item = impl Display>) -> Self {
        let mut text = Vec::new();
        let add = |word| {
            let start = text.len() as u32;
            write!(text, "{word}").expect("a Vec takes any write");
            let len = text.len() as u32 - start;
            Span { start, len }
        };
        let spans = words.into_iter().map(add).collect();
        text.extend([0; WINDOW]);
        Self { text, spans }
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Padded<'_> {
        Padded::new(&self.text, self.spans[number])
    }

    #[cfg(feature = "parquet")]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Padded<'_>> {
        (0..self.spans.len()).map(|number| self.get(number))
    }
}

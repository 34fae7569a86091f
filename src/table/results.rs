//! The output of a job: typed rows, which any format can write.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use super::{Item, Kind, Padded, Reject, Row, Span, WINDOW};

/// One cell, of its column's [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Empty,
    Text(Span),
    Word(usize),
    Integer(i64),
    Decimal(i64),
    Boolean(bool),
}

/// Result rows. Each stands beside an input row, whose cells are copied in front of it.
pub struct Results {
    width: usize,
    /// Row after row, and then as many empty ones as there have ever been more.
    values: Vec<Value>,
    origins: Vec<usize>,
    text: Vec<u8>,
    /// The rows of each item that was rejected, in order.
    pub rejects: Vec<(Range<usize>, Reject)>,
}

impl Results {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            values: Vec::new(),
            origins: Vec::new(),
            text: Vec::new(),
            rejects: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// Adds a row beside `origin`. The cells that are not filled stay empty.
    #[inline(always)]
    pub fn row(&mut self, origin: Row) -> Cells<'_> {
        let row = self.len();
        self.origins.push(origin.index);
        if self.values.len() < self.len() * self.width {
            self.grow();
        }
        self.cells_from(row, 0)
    }

    #[cold]
    fn grow(&mut self) {
        self.values
            .resize(2 * self.len() * self.width, Value::Empty);
    }

    /// The cells of a row that is there, from `column` on.
    #[inline(always)]
    pub fn cells_from(&mut self, row: usize, column: usize) -> Cells<'_> {
        Cells {
            values: self.values[row * self.width + column..(row + 1) * self.width].iter_mut(),
            text: &mut self.text,
        }
    }

    /// Rejects the rows that `item` gave, from `first` on; without any, an empty one for each of
    /// its own.
    #[cold]
    pub fn reject(&mut self, item: Item, first: usize, reject: Reject) {
        if first == self.len() {
            for row in item.rows() {
                self.row(row);
            }
        }
        self.rejects.push((first..self.len(), reject));
    }

    pub fn truncate(&mut self, rows: usize) {
        let dropped = rows * self.width..self.len() * self.width;
        self.values[dropped].fill(Value::Empty);
        self.origins.truncate(rows);
    }

    pub fn clear(&mut self) {
        self.truncate(0);
        self.text.clear();
        self.rejects.clear();
    }

    /// Lets the text so far be read with [`text`](Self::text).
    pub fn pad(&mut self) {
        self.text.extend([0; WINDOW]);
    }

    /// Each row's origin and cells.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = (usize, &[Value])> {
        let origins = self.origins.iter().copied();
        origins.zip(self.values.chunks_exact(self.width))
    }

    #[inline(always)]
    pub fn origin(&self, row: usize) -> usize {
        self.origins[row]
    }

    #[inline(always)]
    pub fn value(&self, row: usize, column: usize) -> Value {
        self.values[row * self.width + column]
    }

    #[inline(always)]
    pub fn text(&self, span: Span) -> Padded<'_> {
        Padded::new(&self.text, span)
    }

    /// The bytes of all the text cells together.
    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    /// Appends a cell as people read it.
    pub fn append(&self, value: Value, kind: Kind, out: &mut Vec<u8>) {
        match (value, kind) {
            (Value::Empty, _) => {}
            (Value::Text(span), Kind::Text) => out.extend_from_slice(self.text(span).bytes()),
            (Value::Word(number), Kind::Word(words)) => {
                out.extend_from_slice(words.get(number).bytes());
            }
            (Value::Integer(number), Kind::Integer) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            }
            (Value::Decimal(units), Kind::Decimal { places }) => append_decimal(units, places, out),
            (Value::Boolean(truth), Kind::Boolean) => {
                out.extend_from_slice(if truth { b"true" } else { b"false" });
            }
            _ => panic!("{value:?} is not of its column's type"),
        }
    }
}

fn append_decimal(units: i64, places: u32, out: &mut Vec<u8>) {
    let (size, one) = (units.unsigned_abs(), 10u64.pow(places));
    let mut digits = itoa::Buffer::new();
    out.extend((units < 0).then_some(b'-'));
    out.extend_from_slice(digits.format(size / one).as_bytes());
    // A leading 1 keeps the zeros after the point, and then becomes the point.
    let point = out.len();
    out.extend_from_slice(digits.format(one + size % one).as_bytes());
    out[point] = b'.';
}

/// Fills a row from left to right.
pub struct Cells<'a> {
    values: std::slice::IterMut<'a, Value>,
    text: &'a mut Vec<u8>,
}

impl Cells<'_> {
    #[inline(always)]
    fn put(&mut self, value: Value) -> &mut Self {
        *self.values.next().expect("a cell for each column") = value;
        self
    }

    #[inline(always)]
    pub fn empty(&mut self) -> &mut Self {
        self.put(Value::Empty)
    }

    #[inline(always)]
    pub fn integer(&mut self, number: impl Into<i64>) -> &mut Self {
        self.put(Value::Integer(number.into()))
    }

    /// `units` counts the column's last decimal place.
    #[inline(always)]
    pub fn decimal(&mut self, units: i64) -> &mut Self {
        self.put(Value::Decimal(units))
    }

    #[inline(always)]
    pub fn boolean(&mut self, truth: bool) -> &mut Self {
        self.put(Value::Boolean(truth))
    }

    /// The word with this number in the column's list.
    #[inline(always)]
    pub fn word(&mut self, number: impl Into<usize>) -> &mut Self {
        self.put(Value::Word(number.into()))
    }

    /// The UTF-8 that `append` adds to a buffer.
    #[inline(always)]
    pub fn text(&mut self, append: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        let start = self.text.len() as u32;
        append(self.text);
        match self.text.len() as u32 - start {
            0 => self.empty(),
            len => self.put(Value::Text(Span { start, len })),
        }
    }

    pub fn display(&mut self, text: impl Display) -> &mut Self {
        self.text(|out| write!(out, "{text}").expect("a Vec takes any write"))
    }

    /// Fills a cell from `value`, or else leaves it empty.
    #[inline(always)]
    pub fn maybe<T>(
        &mut self,
        value: Option<T>,
        fill: impl FnOnce(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        match value {
            Some(value) => fill(self, value),
            None => self.empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_keep_their_places_and_their_sign() {
        for (units, places, wanted) in [
            (462_145, 6, "0.462145"),
            (1_000_000, 6, "1.000000"),
            (7, 4, "0.0007"),
            (-5, 2, "-0.05"),
            (-1250, 2, "-12.50"),
        ] {
            let mut text = Vec::new();
            append_decimal(units, places, &mut text);
            assert_eq!(text, wanted.as_bytes());
        }
    }
}

//! Writes input rows with their results. This is where much of a large file's time goes.
//!
//! Everything is copied in whole windows, each overwriting what the one before wrote too much. A
//! row's own cells are copied as one stretch, except for those that are marked.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Style;
use super::chunk::{Chunk, find, first_bits, level};
use super::marks::Marks;
use crate::formats::Buffer;
use crate::table::{
    Column, FIRST_SEPARATOR, Kind, Padded, Results, Row, Rows, Span, Value, WINDOW,
};

/// The most bytes that a number or a truth value takes.
const LONGEST_NUMBER: usize = 24;

/// One worker's writer of rows.
pub struct Writer {
    style: Style,
    /// The number of input cells in front of the results.
    copied: usize,
    columns: Vec<Prepared>,
    /// The most bytes in a row's results, but for those of their text.
    results_bytes: usize,
    marks: Marks,
    spelled: Vec<u8>,
}

struct Prepared {
    kind: Kind,
    /// Whether no word or small number of the column needs quotes.
    is_plain: bool,
}

impl Writer {
    pub fn new(style: Style, copied: usize, columns: &[Column]) -> Self {
        let is_special = |byte: &u8| [style.delimiter, b'"', b'\n', b'\r'].contains(byte);
        let prepare = |&Column { kind, .. }: &Column| {
            let is_plain = match kind {
                Kind::Word(words) => !words.iter().flat_map(Padded::bytes).any(is_special),
                _ => !style.delimiter.is_ascii_digit(),
            };
            Prepared { kind, is_plain }
        };
        let longest = |column: &Column| match column.kind {
            Kind::Word(words) => words.iter().map(Padded::len).max().unwrap_or(0),
            _ => LONGEST_NUMBER,
        };
        Self {
            style,
            copied,
            columns: columns.iter().map(prepare).collect(),
            results_bytes: columns
                .iter()
                .map(|column| most_bytes(longest(column), 1))
                .sum(),
            marks: Marks::default(),
            spelled: Vec::new(),
        }
    }

    /// Looks over a block, before any of its rows are written.
    pub fn prepare(&mut self, rows: &Rows) {
        self.marks.find(&rows.text, self.style);
    }

    /// Appends a line for each of the `results`, and its length to `lengths`.
    pub fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        lengths: Option<&mut Vec<u32>>,
    ) {
        dispatch!(level(), simd => self.write_with(simd, rows, results, out, lengths));
    }

    #[inline(always)]
    fn write_with<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        mut lengths: Option<&mut Vec<u32>>,
    ) {
        let (style, copied, columns) = (self.style, self.copied, &self.columns[..]);
        let spare = self.results_bytes + most_bytes(results.text_len(), copied) + 2 * WINDOW;
        for (origin, values) in results.rows() {
            let row = rows.row(origin);
            let starts = &row.starts[..=row.width().min(copied)];
            let row_bytes = (starts[starts.len() - 1] - starts[0]) as usize;
            let mut line = Line {
                simd,
                delimiter: style.delimiter,
                bytes: out.room(spare + most_bytes(row_bytes, 0)),
                len: 0,
            };
            line.copy_row(&rows.text, row, starts, &self.marks, style);
            for _ in row.width()..copied {
                line.push(style.delimiter);
            }
            for (&value, column) in values.iter().zip(columns) {
                match (value, column.kind) {
                    (Value::Empty, _) => {}
                    (Value::Integer(number @ 0..10_000), _) if column.is_plain => {
                        line.small_number(number as usize);
                    }
                    (Value::Word(number), Kind::Word(words)) if column.is_plain => {
                        line.plain(words.get(number));
                    }
                    (Value::Word(number), Kind::Word(words)) => line.text(words.get(number), false),
                    (Value::Text(span), _) => line.text(results.text(span), false),
                    _ => line.text(spell(results, value, column.kind, &mut self.spelled), false),
                }
                line.push(style.delimiter);
            }
            let len = line.end();
            out.advance(len);
            if let Some(lengths) = &mut lengths {
                lengths.push(len as u32);
            }
        }
    }
}

/// The most that `cells` cells of `len` bytes in all can grow to: each byte doubled, and for each
/// cell two quotes, an escape and a delimiter.
fn most_bytes(len: usize, cells: usize) -> usize {
    2 * len + 4 * cells
}

#[inline(never)]
fn spell<'a>(results: &Results, value: Value, kind: Kind, text: &'a mut Vec<u8>) -> Padded<'a> {
    text.clear();
    results.append(value, kind, text);
    let len = text.len() as u32;
    text.extend([0; WINDOW]);
    Padded::new(text, Span { start: 0, len })
}

/// A line in the making, with room for the longest that it could be and a window more.
struct Line<'a, S> {
    simd: S,
    delimiter: u8,
    bytes: &'a mut [u8],
    len: usize,
}

impl<S: Simd> Line<'_, S> {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += usize::from(is_wanted);
    }

    /// Turns the last delimiter into a line end, and gives the line's length.
    #[inline(always)]
    fn end(self) -> usize {
        self.bytes[self.len - 1] = b'\n';
        self.len
    }

    #[inline(always)]
    fn small_number(&mut self, number: usize) {
        let digits = &SMALL_NUMBERS[number];
        self.bytes[self.len..self.len + 4].copy_from_slice(digits);
        self.len += 4 - u32::from_le_bytes(*digits).leading_zeros() as usize / 8;
    }

    /// Copies text that needs no quotes, and turns any separators in it into delimiters.
    #[inline(always)]
    fn plain(&mut self, text: Padded) {
        let (end, mut offset) = (self.len + text.len(), 0);
        loop {
            let chunk = Chunk::load_array_ref(self.simd, text.window(offset));
            let delimiters = Chunk::splat(self.simd, self.delimiter);
            let chunk = chunk.simd_ge(FIRST_SEPARATOR).select(delimiters, chunk);
            chunk.store_slice(&mut self.bytes[self.len + offset..][..WINDOW]);
            offset += WINDOW;
            if offset >= text.len() {
                break;
            }
        }
        self.len = end;
    }

    /// Copies the cells that start at `starts`, each with a delimiter after it.
    #[inline(always)]
    fn copy_row(&mut self, text: &[u8], row: Row, starts: &[u32], marks: &Marks, style: Style) {
        let stretch = |start: u32, end: u32| {
            let len = end - start;
            Padded::new(text, Span { start, len })
        };
        let (mut from, end, mut column) = (starts[0], starts[starts.len() - 1], 0);
        while !marks.is_clear
            && let Some(mark) = marks.first(from as usize..end as usize)
        {
            while starts[column + 1] as usize <= mark {
                column += 1;
            }
            let cell = row.padded(column);
            self.plain(stretch(from, starts[column]));
            self.text(cell, style.escapes(cell.bytes()));
            from = starts[column + 1] - 1;
        }
        self.plain(stretch(from, end));
    }

    /// Writes any text as one cell, with quotes where it needs them.
    #[inline(always)]
    fn text(&mut self, text: Padded, is_escaped: bool) {
        let (mut quotes, mut others, mut offset) = (0, 0, 0);
        loop {
            let chunk = Chunk::load_array_ref(self.simd, text.window(offset));
            let within = first_bits(text.len() - offset);
            quotes |= find(chunk, *b"\"") & within;
            others |= find(chunk, [self.delimiter, b'\n', b'\r']) & within;
            offset += WINDOW;
            if offset >= text.len() {
                break;
            }
        }
        let is_quoted = quotes | others != 0 || (is_escaped && self.delimiter == b'\'');
        self.push_if(is_quoted, b'"');
        self.push_if(is_escaped, b'\'');
        if quotes == 0 {
            self.plain(text);
        } else {
            self.with_quotes_doubled(text);
        }
        self.push_if(is_quoted, b'"');
    }

    #[inline(always)]
    fn with_quotes_doubled(&mut self, text: Padded) {
        for offset in (0..text.len()).step_by(WINDOW) {
            let len = WINDOW.min(text.len() - offset);
            let chunk = Chunk::load_array_ref(self.simd, text.window(offset));
            let mut quotes = find(chunk, *b"\"") & first_bits(len);
            // The rest is copied again from each quote on, one byte further along.
            self.bytes[self.len..][..WINDOW].copy_from_slice(text.window(offset));
            while quotes != 0 {
                let at = quotes.trailing_zeros() as usize;
                self.len += 1;
                self.bytes[self.len + at..][..WINDOW].copy_from_slice(text.window(offset + at));
                quotes &= quotes - 1;
            }
            self.len += len;
        }
    }
}

/// The digits of each number below 10,000, and then zero bytes.
static SMALL_NUMBERS: [[u8; 4]; 10_000] = {
    let (mut all, mut number) = ([[0; 4]; 10_000], 0);
    while number < all.len() {
        let last = if number == 0 {
            0
        } else {
            number.ilog10() as usize
        };
        if last > 0 {
            all[number] = all[number / 10];
        }
        all[number][last] = b'0' + (number % 10) as u8;
        number += 1;
    }
    all
};

//! Writes input rows with their results as CSV. A line is two copies: the row's own cells, and its
//! slot of results. Only the cells that [`Marks`] finds are written one by one.

use std::ops::Range;

use anyhow::Result;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Style;
use super::chunk::level;
use super::line::{Line, copy_plain, most_bytes};
use super::marks::Marks;
use super::result_cells::{ResultCells, format_cell};
use super::slot::ResultSlot;
use crate::files::Sink;
use crate::formats::{Buffer, Encoder, Layout, Output};
use crate::table::{HALF_WINDOW, Padded, Results, Rows, Span, WINDOW};

/// Results are formatted this many rows at a time, so that their slots stay in the L1 cache.
const SLOT_ROWS: usize = 128;

/// A file of lines below a header.
pub struct CsvOutput {
    pub style: Style,
    pub is_header_due: bool,
}

impl Output for CsvOutput {
    fn begin(&mut self, layout: &Layout, sink: &mut Sink) -> Result<()> {
        if std::mem::take(&mut self.is_header_due) {
            sink.write(&self.style.lines([layout.names()]))?;
        }
        Ok(())
    }
}

/// One worker's writer of rows.
pub struct CsvEncoder {
    style: Style,
    /// How many of a row's cells are copied in front of its results.
    copied_cells: usize,
    /// The cells of each row that are copied, with their separators.
    spans: Vec<Span>,
    /// An upper bound on the lengths of the `spans`.
    longest_span: usize,
    marks: Marks,
    slots: ResultCells,
}

impl CsvEncoder {
    pub fn new(layout: &Layout) -> Self {
        Self {
            style: layout.style,
            copied_cells: layout.copied_names.len(),
            spans: Vec::new(),
            longest_span: 0,
            marks: Marks::default(),
            slots: ResultCells::new(layout.style, &layout.results),
        }
    }
}

impl Encoder for CsvEncoder {
    fn prepare(&mut self, rows: &Rows) {
        self.marks.find(rows, self.style);
        self.spans.clear();
        self.spans
            .extend(rows.spans(0..rows.len, 0..self.copied_cells));
        self.longest_span = self.spans.iter().fold(0, |bits, span| bits | span.len) as usize;
    }

    fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        mut lengths: Option<&mut Vec<u32>>,
    ) {
        let ends_empty = results.is_column_empty(results.width() - 1);
        let columns = results.width() - usize::from(ends_empty);
        self.slots.prepare(results);
        for first in (0..results.len()).step_by(SLOT_ROWS) {
            let wanted = first..results.len().min(first + SLOT_ROWS);
            let longest_slot = self.slots.fill(results, wanted.clone(), columns);
            let lines = BatchLines {
                style: self.style,
                copied_cells: self.copied_cells,
                spans: &self.spans,
                marks: &self.marks,
                slots: &self.slots,
                first,
                ends_empty,
                rows,
                results,
            };
            let halves = [self.longest_span, longest_slot].map(|len| len / HALF_WINDOW + 1);
            match &mut lengths {
                None if self.marks.is_clear => match halves {
                    [1, 1] => lines.write_short::<32, 32>(wanted, out),
                    [1, 2] => lines.write_short::<32, 64>(wanted, out),
                    [1, 3] => lines.write_short::<32, 96>(wanted, out),
                    [2, 1 | 2] => lines.write_short::<64, 64>(wanted, out),
                    _ => lines.write(wanted, out),
                },
                None => lines.write(wanted, out),
                Some(lengths) => lengths.extend(wanted.map(|row| {
                    let start = out.len();
                    lines.write(row..row + 1, out);
                    (out.len() - start) as u32
                })),
            }
        }
    }
}

/// All that the lines of a batch are made from.
struct BatchLines<'a> {
    style: Style,
    copied_cells: usize,
    spans: &'a [Span],
    marks: &'a Marks,
    slots: &'a ResultCells,
    /// The result row that has the first slot.
    first: usize,
    /// Whether the last column, usually `error`, is all empty and so left out of the slots.
    ends_empty: bool,
    rows: &'a Rows,
    results: &'a Results,
}

impl BatchLines<'_> {
    #[inline(always)]
    fn slots(&self, wanted: Range<usize>) -> impl Iterator<Item = (&ResultSlot, &u32)> {
        self.slots
            .slots(wanted.start - self.first..wanted.end - self.first)
    }

    /// Whether the results of a row fit their slot.
    fn has_slot(&self, row: usize) -> bool {
        self.slots(row..row + 1)
            .all(|(slot, &len)| slot.text(len).is_some())
    }

    /// Writes lines without marked cells, whose copied cells are shorter than `COPIED` bytes and
    /// whose results are shorter than `RESULTS`.
    fn write_short<const COPIED: usize, const RESULTS: usize>(
        &self,
        wanted: Range<usize>,
        out: &mut Buffer,
    ) {
        const LINE_BYTES: usize = 2 * WINDOW;
        let room = out.room(wanted.len() * (COPIED + RESULTS) + LINE_BYTES);
        let all_room = room.len();
        let left = dispatch!(level(), simd => {
            // Only what is declared in here stays in registers.
            let (text, spans, delimiter) = (&self.rows.text[..], self.spans, self.style.delimiter);
            let (mut room, ending) = (room, usize::from(self.ends_empty));
            let origins = self.results.rows_from(wanted.start);
            for ((slot, &results_len), (origin, _)) in self.slots(wanted).zip(origins) {
                let (span, line) = (spans[origin], &mut room[..LINE_BYTES]);
                // The remainders change no length, but spare the bounds checks.
                let copied_len = span.len as usize % COPIED;
                let last = (copied_len + results_len as usize + ending).wrapping_sub(1) % LINE_BYTES;
                copy_plain(simd, &Padded::new(text, span).window(0)[..COPIED], line, delimiter);
                copy_plain(simd, &slot.0[..RESULTS], &mut line[copied_len..], delimiter);
                line[last] = b'\n';
                room = &mut room[last + 1..];
            }
            room.len()
        });
        out.advance(all_room - left);
    }

    /// Writes lines of any length, with or without marked cells.
    fn write(&self, mut wanted: Range<usize>, out: &mut Buffer) {
        while !wanted.is_empty() {
            let (room, rest) = (out.room(self.most_bytes(wanted.start)), wanted.clone());
            let (lines, len) = if !self.has_slot(rest.start) {
                dispatch!(level(), simd => (1, self.write_long(simd, rest.start, room)))
            } else if self.marks.is_clear {
                dispatch!(level(), simd => self.write_while_they_fit::<_, false>(simd, rest, room))
            } else {
                dispatch!(level(), simd => self.write_while_they_fit::<_, true>(simd, rest, room))
            };
            out.advance(len);
            wanted.start += lines;
        }
    }

    /// Room that is sure to hold the line of this result row.
    fn most_bytes(&self, row: usize) -> usize {
        let span = self.spans[self.results.origin(row)];
        let copied = most_bytes(span.len as usize, self.copied_cells);
        let results = if self.has_slot(row) {
            size_of::<ResultSlot>()
        } else {
            let len = |column| self.format_cell(row, column, &mut Vec::new()).len();
            let columns = self.results.width();
            most_bytes((0..columns).map(len).sum(), columns)
        };
        copied + results + WINDOW
    }

    fn format_cell<'a>(&self, row: usize, column: usize, text: &'a mut Vec<u8>) -> Padded<'a> {
        format_cell(self.results, self.results.value(row, column), column, text)
    }

    /// Writes lines until one may not fit the `room`, or has results too long for their slot. Gives
    /// the number of lines and of bytes. Most blocks have no marked cell, and get a far shorter
    /// loop without `HAS_MARKS`.
    #[inline(always)]
    fn write_while_they_fit<S: Simd, const HAS_MARKS: bool>(
        &self,
        simd: S,
        wanted: Range<usize>,
        mut room: &mut [u8],
    ) -> (usize, usize) {
        let (text, spans, ends_empty) = (&self.rows.text[..], self.spans, self.ends_empty);
        let (cells, delimiter, all_room) = (self.copied_cells, self.style.delimiter, room.len());
        let (results, mut written) = (self.results.rows_from(wanted.start), 0);
        for ((slot, &len), (origin, _)) in self.slots(wanted).zip(results) {
            let copied = Padded::new(text, spans[origin]);
            let most = if HAS_MARKS {
                most_bytes(copied.len(), cells)
            } else {
                copied.len()
            };
            let fits = most + size_of::<ResultSlot>() <= room.len();
            let Some(slot) = slot.text(len).filter(|_| fits) else {
                break;
            };
            let mut line = Line::new(simd, delimiter, room, 0);
            if HAS_MARKS {
                self.copy_around_marks(origin, &mut line);
            } else {
                line.plain(copied);
            }
            line.plain(slot);
            line.len += usize::from(ends_empty);
            let len = line.end();
            room = &mut room[len..];
            written += 1;
        }
        (written, all_room - room.len())
    }

    /// Writes a line whose results were too long for a slot, and gives its length.
    #[inline(always)]
    fn write_long<S: Simd>(&self, simd: S, row: usize, room: &mut [u8]) -> usize {
        let (delimiter, mut scratch) = (self.style.delimiter, Vec::new());
        let mut line = Line::new(simd, delimiter, room, 0);
        self.copy_around_marks(self.results.origin(row), &mut line);
        for column in 0..self.results.width() {
            let text = self.format_cell(row, column, &mut scratch);
            line.text(text, self.slots.escapes(column, text));
            line.push(delimiter);
        }
        line.end()
    }

    /// Copies an input row's cells, and quotes or escapes the marked ones.
    #[inline(always)]
    fn copy_around_marks<S: Simd>(&self, origin: usize, line: &mut Line<S>) {
        let text = &self.rows.text[..];
        let starts = &self.rows.row(origin).starts()[..=self.copied_cells];
        let (mut from, end, mut column) = (starts[0], starts[starts.len() - 1], 0);
        while let Some(mark) = self.marks.first(from as usize..end as usize) {
            while starts[column + 1] as usize <= mark {
                column += 1;
            }
            let cell = Padded::between(text, starts[column], starts[column + 1] - 1);
            line.plain(Padded::between(text, from, starts[column]));
            line.text(cell, self.style.escapes(cell.bytes()));
            from = starts[column + 1] - 1;
        }
        line.plain(Padded::between(text, from, end));
    }
}

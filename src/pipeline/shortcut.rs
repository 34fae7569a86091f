//! The tight loop for the commonest rows, where most of a large file of hands goes.
//!
//! It is free of errors and allocation, and takes rows in batches: first all are evaluated, then
//! all are written. An evaluation is a chain of dependent lookups, and only in a short loop can the
//! processor work on several rows' chains at once.

use arrayvec::ArrayVec;

use super::Row;
use super::block::Scored;
use super::input::scan;
use super::plain::PlainRows;
use super::results::Cells;

/// Rows must be shorter than this, and this much is copied whatever their length.
const WINDOW: usize = 64;
const ANY_WIDTH: usize = 0;
const BATCH_ROWS: usize = 64;
/// A row with quotes added takes under 128 bytes, and so must its results.
const BATCH_BYTES: usize = 256 * (BATCH_ROWS + 1);

/// The rows that are left of a block, on offer to a job.
pub struct Shortcut<'a, 'b> {
    pub(super) plain: &'a PlainRows,
    pub(super) text: &'b [u8],
    pub(super) starts: &'a mut &'b [u32],
    /// Whether cells may have quotes, or commas that need them.
    pub(super) requotes: bool,
    pub(super) buffer: &'a mut Vec<u8>,
    pub(super) out: &'a mut Scored,
}

/// The output of a batch.
pub struct Batched<'a> {
    bytes: &'a mut [u8; BATCH_BYTES],
    len: usize,
}

impl Cells for Batched<'_> {
    #[inline(always)]
    fn prefix<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        self.bytes[self.len..self.len + N].copy_from_slice(bytes);
        self.len += len;
    }
}

impl Shortcut<'_, '_> {
    /// Scores rows until `evaluate` declines one, or one needs more than copying. `record` counts
    /// a value and writes its cells. A quote inside a cell is still doubled here.
    #[inline(always)]
    pub fn score<T>(
        self,
        evaluate: impl Fn(Row) -> Option<T>,
        record: impl FnMut(T, &mut Batched),
    ) {
        // An id and a hand is the commonest file, and a known width unrolls the checks of its cells.
        match (self.requotes, self.plain.width) {
            (true, _) => self.score_batches::<T, true, ANY_WIDTH>(evaluate, record),
            (false, 2) => self.score_batches::<T, false, 2>(evaluate, record),
            (false, _) => self.score_batches::<T, false, ANY_WIDTH>(evaluate, record),
        }
    }

    #[inline(never)]
    fn score_batches<T, const REQUOTES: bool, const WIDTH: usize>(
        self,
        evaluate: impl Fn(Row) -> Option<T>,
        mut record: impl FnMut(T, &mut Batched),
    ) {
        let Self {
            plain, text, out, ..
        } = self;
        let width = if WIDTH == ANY_WIDTH {
            plain.width
        } else {
            WIDTH
        };
        self.buffer.resize(BATCH_BYTES, 0);
        let bytes = self.buffer.first_chunk_mut().expect("just resized");
        let (mut starts, mut batch) = (*self.starts, ArrayVec::<_, BATCH_ROWS>::new());
        loop {
            while !batch.is_full()
                && let Some(line) = Line::first(text, starts, width)
                && let Some(row) = line.row::<REQUOTES>(text, plain)
                && let Some(value) = evaluate(row)
            {
                // The LF of a CRLF is a separator of its own.
                let is_crlf = line.window[line.place(line.end()) + 1] == b'\n';
                starts = &starts[width + usize::from(is_crlf)..];
                batch.push((line, value));
            }
            let (rows, mut batched) = (batch.len(), Batched { bytes, len: 0 });
            for (line, value) in batch.drain(..) {
                if REQUOTES {
                    line.requote(&mut batched)
                } else {
                    line.copy(plain.delimiter, &mut batched)
                }
                record(value, &mut batched);
                batched.prefix(b",\n", 2);
            }
            out.results
                .bytes
                .extend_from_slice(&batched.bytes[..batched.len]);
            out.rows += rows as u64;
            if rows < BATCH_ROWS {
                *self.starts = starts;
                return;
            }
        }
    }
}

/// A short row, and enough of the text from its start for any copy of fixed size.
struct Line<'a> {
    window: &'a [u8; 2 * WINDOW],
    bounds: &'a [u32],
}

impl<'a> Line<'a> {
    #[inline(always)]
    fn first(text: &'a [u8], starts: &'a [u32], width: usize) -> Option<Self> {
        let bounds @ &[start, .., next] = starts.get(..width + 1)? else {
            return None;
        };
        let window = text.get(start as usize..)?.first_chunk()?;
        (((next - start) as usize) < WINDOW).then_some(Self { window, bounds })
    }

    /// The offset in the text of the line end.
    #[inline(always)]
    fn end(&self) -> u32 {
        self.bounds[self.bounds.len() - 1] - 1
    }

    /// Where an offset in the text lies in the window.
    #[inline(always)]
    fn place(&self, offset: u32) -> usize {
        (offset - self.bounds[0]) as usize % WINDOW
    }

    /// Each cell's place in the window and its length, without any quotes around it.
    #[inline(always)]
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.bounds
            .iter()
            .zip(&self.bounds[1..])
            .map(|(&start, &next)| {
                let (first, end) = (self.place(start), self.place(next - 1));
                let quotes = usize::from(self.window[first] == b'"');
                (first + quotes, end - first - 2 * quotes)
            })
    }

    /// The row, if it has the right width and no cell that may be a formula.
    #[inline(always)]
    fn row<const REQUOTES: bool>(&self, text: &'a [u8], plain: &PlainRows) -> Option<Row<'a>> {
        let byte = |offset| self.window[self.place(offset)];
        if !REQUOTES {
            return plain
                .is_plain(self.bounds, byte)
                .then(|| Row::new(text, self.bounds));
        }
        let goes_on = |&next: &u32| (byte(next - 1) == plain.delimiter) == (next <= self.end());
        let is_formula =
            |(first, len): (usize, usize)| len > 0 && plain.may_be_formula(self.window[first]);
        (self.bounds[1..].iter().all(goes_on) && !self.cells().any(is_formula))
            .then(|| Row::quoted(text, self.bounds))
    }

    #[inline(always)]
    fn text_from(&self, place: usize) -> &[u8; WINDOW] {
        self.window[place..]
            .first_chunk()
            .expect("a place is in the window's first half")
    }

    #[inline(always)]
    fn copy(&self, delimiter: u8, out: &mut Batched) {
        let start = out.len;
        out.prefix(self.text_from(0), self.place(self.end()));
        if delimiter != b',' {
            for &next in &self.bounds[1..] {
                out.bytes[start + self.place(next - 1)] = b',';
            }
        }
    }

    /// Copies cell by cell, with quotes just where the output needs them.
    #[inline(always)]
    fn requote(&self, out: &mut Batched) {
        let needs_quotes = scan::find(self.text_from(0), *b",\"\n\r");
        for (first, len) in self.cells() {
            let quotes = usize::from(needs_quotes >> first & ((1 << len) - 1) != 0);
            out.prefix(b"\"", quotes);
            out.prefix(self.text_from(first), len);
            out.prefix(b"\"", quotes);
            out.prefix(b",", 1);
        }
        out.len -= 1;
    }
}

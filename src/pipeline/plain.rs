//! Rows that can be copied as they lie, and the tight loop for those that a job has a shortcut for.

use super::block::Scored;
use super::input::{is_line_end, scan};
use super::output::cell::{self, Style};
use super::results::{Cells, Padded};
use super::{Job, Row};

/// The tight loop takes rows shorter than this, and copies this much whatever their length.
const WINDOW: usize = 64;
/// It gathers about this much output at a time, which stays in the L1 cache.
const BATCH: usize = 8 << 10;
/// Room past a batch for one more row and its results.
const SLACK: usize = 512;
const ROW_END: Padded<4> = Padded::EMPTY.and(b",\n");

/// Tells plain rows from others.
pub struct PlainRows {
    width: usize,
    delimiter: u8,
    /// The first bytes of cells that cannot be copied as they lie.
    needs_care: [bool; 256],
    may_be_formula: [bool; 256],
    batch: Vec<u8>,
}

impl PlainRows {
    pub fn new(width: usize, delimiter: u8, style: Style) -> Self {
        let may_be_formula = |byte: u8| !style.keep_formulas && cell::opens_formula(byte);
        // An empty cell's first byte is the separator after it.
        let needs_care = |byte: u8| {
            (byte == b'"' || may_be_formula(byte)) && byte != delimiter && !is_line_end(byte)
        };
        Self {
            width,
            delimiter,
            needs_care: std::array::from_fn(|byte| needs_care(byte as u8)),
            may_be_formula: std::array::from_fn(|byte| may_be_formula(byte as u8)),
            batch: Vec::new(),
        }
    }

    /// The bounds of the first row in `starts`, if it has the right width and no cell needs a
    /// change. `byte` gives the text's byte at an offset.
    #[inline(always)]
    pub fn first<'a>(&self, starts: &'a [u32], byte: impl Fn(u32) -> u8) -> Option<&'a [u32]> {
        let bounds = starts.get(..self.width + 1)?;
        let [first, inner @ .., end] = bounds else {
            return None;
        };
        let is_plain = |start: u32| !self.needs_care[usize::from(byte(start))];
        let is_next_cell = |&start: &u32| byte(start - 1) == self.delimiter && is_plain(start);
        let is_whole = byte(end - 1) != self.delimiter;
        (is_whole && is_plain(*first) && inner.iter().all(is_next_cell)).then_some(bounds)
    }

    /// Scores rows by the job's shortcut for as long as it can, and gives the starts that are left.
    /// The output's delimiter must be a comma. Without `REQUOTE` no cell may hold a comma or a quote.
    ///
    /// This is where most rows of a large file of hands go. It is kept apart, free of errors and
    /// allocation, so that all its state stays in registers.
    #[inline(never)]
    pub fn take_shortcut<'a, J: Job, const REQUOTE: bool>(
        &mut self,
        job: &J,
        worker: &mut J::Worker,
        text: &[u8],
        mut starts: &'a [u32],
        out: &mut Scored,
    ) -> &'a [u32] {
        let mut batch = std::mem::take(&mut self.batch);
        batch.resize(BATCH + SLACK, 0);
        let bytes: &mut [u8; BATCH + SLACK] = batch.first_chunk_mut().expect("just resized");
        let (mut len, mut rows) = (0, 0);
        while let Some(bounds @ &[start, .., next]) = starts.get(..self.width + 1)
            && let row_len = (next - start - 1) as usize
            && row_len < WINDOW - 1
            && let Some(window) = text
                .get(start as usize..)
                .and_then(<[u8]>::first_chunk::<WINDOW>)
        {
            if len >= BATCH {
                out.results.bytes.extend_from_slice(&bytes[..len]);
                len = 0;
            }
            let mut results = Batched { bytes, len };
            let row = match REQUOTE {
                true => self
                    .requote(text, window, bounds, &mut results)
                    .map(|()| Row::quoted(text, bounds)),
                false => self
                    .copy(window, bounds, &mut results)
                    .map(|()| Row::new(text, bounds)),
            };
            let Some(row) = row else { break };
            if job.shortcut(worker, row, &mut results).is_none() {
                break;
            }
            results.padded(&ROW_END);
            (len, rows) = (results.len, rows + 1);
            starts = &starts[self.width..];
            // The LF of a CRLF is a separator of its own.
            if window[row_len + 1] == b'\n' {
                starts = &starts[1..];
            }
        }
        out.results.bytes.extend_from_slice(&bytes[..len]);
        out.rows += rows;
        self.batch = batch;
        starts
    }

    /// Copies a plain row, which starts `window`.
    #[inline(always)]
    fn copy(&self, window: &[u8; WINDOW], bounds: &[u32], out: &mut Batched) -> Option<()> {
        let place = |at: u32| (at - bounds[0]) as usize % WINDOW;
        self.first(bounds, |at| window[place(at)])?;
        let copy = &mut out.bytes[out.len..][..WINDOW];
        copy.copy_from_slice(window);
        if self.delimiter != b',' {
            bounds[1..]
                .iter()
                .for_each(|&cell| copy[place(cell - 1)] = b',');
        }
        out.len += place(bounds[bounds.len() - 1] - 1);
        Some(())
    }

    /// Copies a row of the right width cell by cell, with quotes just where the output needs them.
    #[inline(always)]
    fn requote(
        &self,
        text: &[u8],
        window: &[u8; WINDOW],
        bounds: &[u32],
        out: &mut Batched,
    ) -> Option<()> {
        let needs_quotes = scan::find(window, *b",\"\n\r");
        let last = bounds[bounds.len() - 1];
        for (&start, &next) in bounds.iter().zip(&bounds[1..]) {
            let (first, end) = (
                (start - bounds[0]) as usize % WINDOW,
                (next - bounds[0] - 1) as usize % WINDOW,
            );
            let quote = usize::from(window[first] == b'"');
            let (first, len) = (first + quote, end - first - 2 * quote);
            let is_formula = len > 0 && self.may_be_formula[usize::from(window[first % WINDOW])];
            if is_formula || (window[end] == self.delimiter) == (next == last) {
                return None;
            }
            // Quotes inside a quoted cell are already doubled.
            let quotes = usize::from(needs_quotes >> first & ((1 << len) - 1) != 0);
            out.prefix(b"\"", quotes);
            out.prefix(
                text.get(start as usize + quote..)?
                    .first_chunk::<WINDOW>()?,
                len,
            );
            out.prefix(b"\"", quotes);
            out.prefix(b",", usize::from(next != last));
        }
        Some(())
    }
}

struct Batched<'a> {
    bytes: &'a mut [u8; BATCH + SLACK],
    len: usize,
}

impl Cells for Batched<'_> {
    #[inline(always)]
    fn prefix<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        self.bytes[self.len..][..N].copy_from_slice(bytes);
        self.len += len;
    }
}

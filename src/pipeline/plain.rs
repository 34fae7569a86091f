//! Rows that can be copied as they lie, and the tight loop for those that a job has a shortcut for.

use super::block::Scored;
use super::input::is_line_end;
use super::output::cell::{self, Style};
use super::results::{Cells, Padded};
use super::{Job, Row};

/// The tight loop takes rows shorter than this, and copies this much whatever their length.
const WINDOW: usize = 64;
/// It gathers about this much output at a time, which stays in the L1 cache.
const BATCH: usize = 8 << 10;
/// Room past a batch for one more row and its results.
const SLACK: usize = 256;
const ROW_END: Padded<4> = Padded::EMPTY.and(b",\n");

/// Tells plain rows from others.
pub struct PlainRows {
    width: usize,
    delimiter: u8,
    /// The first bytes of cells that cannot be copied as they lie.
    needs_care: [bool; 256],
    batch: Vec<u8>,
}

impl PlainRows {
    pub fn new(width: usize, delimiter: u8, style: Style) -> Self {
        let needs_care = |byte: u8| {
            let is_formula = !style.keep_formulas && cell::opens_formula(byte);
            (byte == b'"' || is_formula) && byte != delimiter && !is_line_end(byte)
        };
        Self {
            width,
            delimiter,
            needs_care: std::array::from_fn(|byte| needs_care(byte as u8)),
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
    /// The output's delimiter must be a comma, and no cell may hold one.
    ///
    /// This is where most rows of a large file of hands go. It is kept apart, free of errors and
    /// allocation, so that all its state stays in registers.
    #[inline(never)]
    pub fn take_shortcut<'a, J: Job>(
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
        while let Some((&start, &next)) = starts.first().zip(starts.get(self.width))
            && let row_len = (next - start - 1) as usize
            && row_len < WINDOW - 1
            && let Some(window) = text
                .get(start as usize..)
                .and_then(<[u8]>::first_chunk::<WINDOW>)
            && let Some(bounds) = self.first(starts, |at| window[(at - start) as usize % WINDOW])
        {
            if len >= BATCH {
                out.results.bytes.extend_from_slice(&bytes[..len]);
                len = 0;
            }
            let copy = &mut bytes[len..][..WINDOW];
            copy.copy_from_slice(window);
            if self.delimiter != b',' {
                for &cell in &bounds[1..] {
                    copy[(cell - start - 1) as usize % WINDOW] = b',';
                }
            }
            let mut results = Batched {
                bytes,
                len: len + row_len,
            };
            if job
                .shortcut(worker, Row::new(text, bounds), &mut results)
                .is_none()
            {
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

//! Finds cells and records with bit masks. The scan gives up on a stray quote, as in `5" chip`,
//! which counting quotes would misread.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64};

use super::Dialect;
use super::chunk::{Chunks, among, find, level};
use crate::table::{FIRST_SEPARATOR, Rows, SEPARATOR, WINDOW};

/// The separator that stands for a line end which ended a record.
pub const fn separator_for(line_end: u8) -> u8 {
    line_end | 0xF0
}

#[inline(always)]
pub fn ends_record(byte: u8) -> bool {
    (FIRST_SEPARATOR..SEPARATOR).contains(&byte)
}

/// What a scan counted.
pub struct Scanned {
    pub cells: usize,
    /// The line ends outside quotes; a CRLF is two.
    pub record_ends: usize,
}

/// Puts the cells of `text`, which ends with a line end, into the `text` and `starts` of `rows`.
pub fn cells(text: &[u8], dialect: Dialect, rows: &mut Rows) -> Option<Scanned> {
    if dialect.has_quotes(text) {
        dispatch!(level(), simd => cells_with::<_, true>(simd, text, dialect.delimiter, rows))
    } else {
        dispatch!(level(), simd => cells_with::<_, false>(simd, text, dialect.delimiter, rows))
    }
}

#[inline(always)]
fn cells_with<S: Simd, const HAS_QUOTES: bool>(
    simd: S,
    text: &[u8],
    delimiter: u8,
    rows: &mut Rows,
) -> Option<Scanned> {
    let chunks = Chunks::new(text);
    rows.text.resize(chunks.len() * WINDOW, 0);
    // Room for a cell at every byte keeps calls out of the loop.
    let most_starts = rows.starts.len().max(rows.text.len() + 1);
    rows.starts.resize(most_starts, 0);
    let (unquoted, starts) = (&mut rows.text[..], &mut rows.starts[..]);
    starts[0] = 0;
    let mut quoting = Quoting::default();
    let (mut len, mut cells, mut record_ends) = (0, 0, 0);
    for number in 0..chunks.len() {
        let chunk = chunks.get(simd, number);
        let (delimiters, line_ends) = (among(chunk, [delimiter]), among(chunk, *b"\n\r"));
        let as_separators = delimiters.select(SEPARATOR.simd_into(simd), chunk | separator_for(0));
        let mut separators = (delimiters | line_ends).to_bitmask();
        let mut ends = line_ends.to_bitmask();
        let (quotes, mut kept) = (find(chunk, *b"\""), WINDOW);
        let marked = if !HAS_QUOTES || quoting.is_idle(separators, quotes) {
            (delimiters | line_ends).select(as_separators, chunk)
        } else {
            let (outside, dropped) = quoting.read(separators, quotes);
            let marked = mask8x64::from_bitmask(simd, outside).select(as_separators, chunk);
            let marked = marked.compress(mask8x64::from_bitmask(simd, !dropped));
            separators = marked.simd_ge(FIRST_SEPARATOR).to_bitmask();
            (ends, kept) = (ends & outside, WINDOW - dropped.count_ones() as usize);
            marked
        };
        marked.store_slice(&mut unquoted[len..len + WINDOW]);
        let places = &mut starts[cells + 1..][..WINDOW];
        cells += list_bits(separators, len as u32 + 1, places);
        record_ends += ends.count_ones() as usize;
        len += kept;
    }
    rows.text
        .truncate(len - (chunks.len() * WINDOW - text.len()));
    (quoting.misplaced == 0).then_some(Scanned { cells, record_ends })
}

/// Writes the index of each set bit, plus `base`, and gives their count. Writing eight at a time,
/// needed or not, saves a mispredicted branch per chunk.
#[inline(always)]
fn list_bits(mut bits: u64, base: u32, places: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    for group in places.as_chunks_mut::<8>().0 {
        for place in group {
            *place = base + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}

/// The end of the last whole record, which is 0 if there is none. Gives `None` for a stray quote.
pub fn last_record_end(text: &[u8], delimiter: u8) -> Option<usize> {
    dispatch!(level(), simd => last_record_end_with(simd, text, delimiter))
}

#[inline(always)]
fn last_record_end_with<S: Simd>(simd: S, text: &[u8], delimiter: u8) -> Option<usize> {
    let (chunks, mut quoting, mut end) = (Chunks::new(text), Quoting::default(), 0);
    for number in 0..chunks.len() {
        let chunk = chunks.get(simd, number);
        let line_ends = find(chunk, *b"\n\r");
        let (outside, _) = quoting.read(line_ends | find(chunk, [delimiter]), find(chunk, *b"\""));
        if line_ends & outside != 0 {
            end = (number + 1) * WINDOW - (line_ends & outside).leading_zeros() as usize;
        }
    }
    (quoting.misplaced == 0).then_some(end)
}

/// The state of quoting, which is carried from chunk to chunk.
#[derive(Default)]
struct Quoting {
    /// All ones inside a quoted cell.
    inside: u64,
    /// 1 if the last chunk did not end with a separator.
    was_in_cell: u64,
    /// 1 if the last chunk ended with a closing quote.
    was_closing: u64,
    /// Not 0 once a stray quote has been met.
    misplaced: u64,
}

impl Quoting {
    /// Says whether a chunk has no quote and lies outside any quoted cell, and if so advances past
    /// it.
    #[inline(always)]
    fn is_idle(&mut self, separators: u64, quotes: u64) -> bool {
        let is_idle = quotes | self.inside | self.was_closing == 0;
        if is_idle {
            self.was_in_cell = !separators >> 63;
        }
        is_idle
    }

    /// Advances past a chunk. Gives its separators outside quotes, and the quotes to drop from its
    /// text.
    #[inline(always)]
    fn read(&mut self, separators: u64, quotes: u64) -> (u64, u64) {
        // Each bit becomes the parity of the quotes up to it.
        let parity = (0..6).fold(quotes, |bits, step| bits ^ bits << (1 << step));
        let inside = parity ^ self.inside;
        let (opening, closing) = (quotes & inside, quotes & !inside);
        let separators = separators & !inside;
        // A doubled quote closes and opens again at once.
        let after_closing = closing << 1 | self.was_closing;
        self.misplaced |= opening & (!separators << 1 | self.was_in_cell) & !after_closing;
        self.misplaced |= after_closing & !(separators | opening);
        self.inside = (inside >> 63).wrapping_neg();
        self.was_in_cell = !separators >> 63;
        self.was_closing = closing >> 63;
        (separators, quotes & !after_closing)
    }
}

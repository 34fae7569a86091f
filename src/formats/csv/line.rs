//! Writes CSV cells by copying whole windows. Each copy overwrites the excess of the one before.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::chunk::{Chunk, find, first_bits};
use crate::table::{FIRST_SEPARATOR, HALF_WINDOW, Padded, WINDOW};

/// The most that `cells` cells of `len` bytes in all can grow to: each byte doubled, and for each
/// cell two quotes, an escape and a delimiter.
pub fn most_bytes(len: usize, cells: usize) -> usize {
    2 * len + 4 * cells
}

/// Copies whole half windows to the start of `out`, with delimiters for their separators.
#[inline(always)]
pub fn copy_plain<S: Simd>(simd: S, text: &[u8], out: &mut [u8], delimiter: u8) {
    for (at, half) in text.as_chunks().0.iter().enumerate() {
        let half = u8x32::load_array_ref(simd, half);
        let is_separator = half.simd_ge(FIRST_SEPARATOR);
        let copy = is_separator.select(u8x32::splat(simd, delimiter), half);
        copy.store_slice(&mut out[at * HALF_WINDOW..][..HALF_WINDOW]);
    }
}

/// A line that is being written. `bytes` has room for its greatest possible length, plus a window.
pub struct Line<'a, S> {
    pub simd: S,
    pub delimiter: u8,
    pub bytes: &'a mut [u8],
    pub len: usize,
}

impl<'a, S: Simd> Line<'a, S> {
    /// Continues a line whose first `len` bytes are written.
    #[inline(always)]
    pub fn new(simd: S, delimiter: u8, bytes: &'a mut [u8], len: usize) -> Self {
        Self {
            simd,
            delimiter,
            bytes,
            len,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += usize::from(is_wanted);
    }

    /// Turns the last delimiter into a line end, and gives the line's length.
    #[inline(always)]
    pub fn end(self) -> usize {
        self.bytes[self.len - 1] = b'\n';
        self.len
    }

    /// Copies text that needs no quotes, and turns any separators in it into delimiters.
    #[inline(always)]
    pub fn plain(&mut self, text: Padded) {
        self.copy::<true>(text);
    }

    #[inline(always)]
    fn verbatim(&mut self, text: Padded) {
        self.copy::<false>(text);
    }

    #[inline(always)]
    fn copy<const HAS_SEPARATORS: bool>(&mut self, text: Padded) {
        self.copy_window::<HAS_SEPARATORS>(text, 0);
        let mut offset = WINDOW;
        while offset < text.len() {
            self.copy_window::<HAS_SEPARATORS>(text, offset);
            offset += WINDOW;
        }
        self.len += text.len();
    }

    #[inline(always)]
    fn copy_window<const HAS_SEPARATORS: bool>(&mut self, text: Padded, offset: usize) {
        let room = &mut self.bytes[self.len + offset..][..WINDOW];
        if HAS_SEPARATORS {
            copy_plain(self.simd, text.window(offset), room, self.delimiter);
        } else {
            room.copy_from_slice(text.window(offset));
        }
    }

    /// Writes any text as one cell, with quotes where it needs them.
    /// `is_escaped` puts a `'` in front, so that a spreadsheet runs no formula.
    #[inline(always)]
    pub fn text(&mut self, text: Padded, is_escaped: bool) {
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
            self.verbatim(text);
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
            // Copying the window again from each quote on, one byte further along, doubles that
            // quote.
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

//! Finds the few cells of a block that cannot be copied as they lie.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Style;
use super::chunk::{Chunk, among, find, level};
use crate::table::{FIRST_SEPARATOR, Rows, WINDOW};

/// A bit for each byte of a block's text that needs quotes around it or may open a formula.
#[derive(Default)]
pub struct Marks {
    bits: Vec<u64>,
    /// Whether no byte is marked.
    pub is_clear: bool,
}

impl Marks {
    /// Marks the text of [finished](Rows::finish) rows, whose padding allows reading whole chunks.
    pub fn find(&mut self, rows: &Rows, style: Style) {
        let chunks = rows.text.as_chunks().0;
        if rows.unquoted_by == Some(style.delimiter) {
            dispatch!(level(), simd => self.find_with::<_, false>(simd, chunks, style));
        } else {
            dispatch!(level(), simd => self.find_with::<_, true>(simd, chunks, style));
        }
    }

    #[inline(always)]
    fn find_with<S: Simd, const MAY_NEED_QUOTES: bool>(
        &mut self,
        simd: S,
        chunks: &[[u8; WINDOW]],
        style: Style,
    ) {
        self.bits.resize(chunks.len(), 0);
        let escaped = if style.keep_formulas { 0 } else { u64::MAX };
        let (mut follows_separator, mut all) = (1, 0);
        for (bytes, bits) in chunks.iter().zip(&mut self.bits) {
            let chunk = Chunk::load_array_ref(simd, bytes);
            let separators = chunk.simd_ge(FIRST_SEPARATOR).to_bitmask();
            let firsts = (separators << 1 | follows_separator) & escaped;
            follows_separator = separators >> 63;
            *bits = if MAY_NEED_QUOTES {
                find(chunk, [style.delimiter, b'"', b'\n', b'\r'])
            } else {
                0
            };
            // A formula starts with `=`, `@` or a byte up to `-`, as few cells do.
            if firsts & (chunk.simd_le(b'-') | among(chunk, *b"=@")).to_bitmask() != 0 {
                *bits |= formulas(chunk, firsts, separators);
            }
            all |= *bits;
        }
        self.is_clear = all == 0;
    }

    /// The first marked byte in `range`.
    #[inline(always)]
    pub fn first(&self, range: Range<usize>) -> Option<usize> {
        let mut at = range.start;
        while at < range.end {
            match self.bits[at / WINDOW] >> (at % WINDOW) {
                0 => at = (at / WINDOW + 1) * WINDOW,
                bits => {
                    let found = at + bits.trailing_zeros() as usize;
                    return (found < range.end).then_some(found);
                }
            }
        }
        None
    }
}

/// A bit for each cell start in `firsts` that may open a formula. Signed numbers are common, so
/// signs are left out if every sign in the chunk plainly starts a number or is a lone dash.
#[inline(always)]
fn formulas<S: Simd>(chunk: Chunk<S>, firsts: u64, separators: u64) -> u64 {
    let (dashes, plusses) = (firsts & find(chunk, *b"-"), firsts & find(chunk, *b"+"));
    let signs = dashes | plusses;
    let digits = (chunk - b'0').simd_le(9).to_bitmask();
    let numeric = digits | find(chunk, *b".,");
    // The carry of an addition runs to the end of each number.
    let (sum, runs_on) = numeric.overflowing_add(signs << 1);
    let bad_starts = signs & !(digits >> 1) & !(dashes & separators >> 1);
    let are_numbers = !runs_on && bad_starts | sum & !numeric & !separators == 0;
    firsts & find(chunk, *b"=@\t") | if are_numbers { 0 } else { signs }
}

//! Finds the few cells of a block that cannot be copied as they lie.

use std::hint::black_box;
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
        let has_signs = if rows.unquoted_by == Some(style.delimiter) {
            dispatch!(level(), simd => self.find_with::<_, false>(simd, chunks, style))
        } else {
            dispatch!(level(), simd => self.find_with::<_, true>(simd, chunks, style))
        };
        if has_signs {
            self.unmark_numbers(&rows.text, style);
        }
        self.is_clear = self.bits.iter().fold(0, |all, bits| all | bits) == 0;
    }

    /// Says whether it marked any sign.
    #[inline(always)]
    fn find_with<S: Simd, const MAY_NEED_QUOTES: bool>(
        &mut self,
        simd: S,
        chunks: &[[u8; WINDOW]],
        style: Style,
    ) -> bool {
        self.bits.resize(chunks.len(), 0);
        let escaped = if style.keep_formulas { 0 } else { u64::MAX };
        let (mut follows_separator, mut all_signs) = (1, 0);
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
                let signs = doubtful_signs(chunk, firsts, separators);
                // Left to itself, the compiler takes this mask apart bit by bit.
                *bits |= signs | firsts & black_box(find(chunk, *b"=@\t"));
                all_signs |= signs;
            }
        }
        all_signs != 0
    }

    /// Takes the marks off the signs of numbers, such as those that cross into the next chunk. A
    /// block with no mark left is written much faster.
    fn unmark_numbers(&mut self, text: &[u8], style: Style) {
        for (number, bits) in self.bits.iter_mut().enumerate() {
            let mut left = *bits;
            while left != 0 {
                let rest = &text[number * WINDOW + left.trailing_zeros() as usize..];
                let cell = || rest.split(|&byte| byte >= FIRST_SEPARATOR).next();
                let is_sign = matches!(rest[0], b'+' | b'-') && rest[0] != style.delimiter;
                if is_sign && cell().is_some_and(|cell| !style.escapes(cell)) {
                    *bits ^= 1 << left.trailing_zeros();
                }
                left &= left - 1;
            }
        }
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

/// A bit for each sign among the cell starts in `firsts`. Signed numbers are common, so it gives no
/// bit if every sign in the chunk plainly starts a number or is a lone dash.
#[inline(always)]
fn doubtful_signs<S: Simd>(chunk: Chunk<S>, firsts: u64, separators: u64) -> u64 {
    let (dashes, plusses) = (firsts & find(chunk, *b"-"), firsts & find(chunk, *b"+"));
    let signs = dashes | plusses;
    let digits = (chunk - b'0').simd_le(9).to_bitmask();
    let numeric = digits | find(chunk, *b".,");
    // The carry of an addition runs to the end of each number.
    let (sum, runs_on) = numeric.overflowing_add(signs << 1);
    let bad_starts = signs & !(digits >> 1) & !(dashes & separators >> 1);
    let are_numbers = !runs_on && bad_starts | sum & !numeric & !separators == 0;
    if are_numbers { 0 } else { signs }
}

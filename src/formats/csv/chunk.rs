//! Searches 64 bytes at a time, with the best instructions that the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask8x64, u8x64};

use crate::table::WINDOW;

pub type Chunk<S> = u8x64<S>;

/// The best SIMD instruction set of the processor, unless a test has forced another.
#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// A mask of the bytes that are one of `wanted`.
#[inline(always)]
pub fn among<S: Simd, const N: usize>(chunk: Chunk<S>, wanted: [u8; N]) -> mask8x64<S> {
    let mut found = chunk.simd_eq(wanted[0]);
    for &byte in &wanted[1..] {
        found |= chunk.simd_eq(byte);
    }
    found
}

/// A bit for each byte that is one of `wanted`.
#[inline(always)]
pub fn find<S: Simd, const N: usize>(chunk: Chunk<S>, wanted: [u8; N]) -> u64 {
    among(chunk, wanted).to_bitmask()
}

/// A bit for each of the first `len` bytes.
#[inline(always)]
pub fn first_bits(len: usize) -> u64 {
    if len < WINDOW {
        (1 << len) - 1
    } else {
        u64::MAX
    }
}

/// Text as whole chunks and one more, which is filled with a byte that no search looks for.
pub struct Chunks<'a> {
    whole: &'a [[u8; WINDOW]],
    last: [u8; WINDOW],
}

impl<'a> Chunks<'a> {
    #[inline(always)]
    pub fn new(text: &'a [u8]) -> Self {
        let (whole, tail) = text.as_chunks();
        let mut last = [0x80; WINDOW];
        last[..tail.len()].copy_from_slice(tail);
        Self { whole, last }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.whole.len() + 1
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, number: usize) -> Chunk<S> {
        Chunk::load_array_ref(simd, self.whole.get(number).unwrap_or(&self.last))
    }
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `work` on this thread with each set of instructions that the processor has.
#[cfg(test)]
pub fn with_each_level(mut work: impl FnMut()) {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    for level in levels {
        FORCED.set(Some(level));
        work();
    }
    FORCED.set(None);
}

//! Finds cell boundaries 64 bytes at a time, as bit masks.

use wide::u8x16;

const CHUNK: usize = 64;

/// 64 bytes of text in vector registers.
#[derive(Clone, Copy)]
struct Chunk([u8x16; 4]);

impl Chunk {
    #[inline(always)]
    fn new(bytes: &[u8; CHUNK]) -> Self {
        let (lanes, _) = bytes.as_chunks::<16>();
        Self(std::array::from_fn(|lane| u8x16::from_array(lanes[lane])))
    }

    /// A bit for each byte that is one of `wanted`.
    #[inline(always)]
    fn find<const N: usize>(self, wanted: [u8; N]) -> u64 {
        let mut mask = 0;
        for (lane, bytes) in self.0.into_iter().enumerate() {
            let mut found = u8x16::splat(0);
            for byte in wanted {
                found |= bytes.simd_eq(u8x16::splat(byte));
            }
            mask |= u64::from(found.to_bitmask()) << (16 * lane);
        }
        mask
    }
}

/// A bit for each of `bytes` that is one of `wanted`.
#[inline(always)]
pub fn find<const N: usize>(bytes: &[u8; CHUNK], wanted: [u8; N]) -> u64 {
    Chunk::new(bytes).find(wanted)
}

/// Visits each chunk with its offset. The last is padded with zeros, which no search looks for.
#[inline(always)]
fn for_each_chunk(text: &[u8], mut visit: impl FnMut(usize, Chunk)) {
    let (whole, tail) = text.as_chunks::<CHUNK>();
    let mut last = [0; CHUNK];
    last[..tail.len()].copy_from_slice(tail);
    for number in 0..=whole.len() {
        visit(
            number * CHUNK,
            Chunk::new(whole.get(number).unwrap_or(&last)),
        );
    }
}

/// Visits the offset of every quote.
#[inline]
pub fn for_each_quote(text: &[u8], mut visit: impl FnMut(usize)) {
    for_each_chunk(text, |offset, chunk| {
        let mut quotes = chunk.find([b'"']);
        while quotes != 0 {
            visit(offset + quotes.trailing_zeros() as usize);
            quotes &= quotes - 1;
        }
    });
}

/// The offset at which each cell of `text` starts, then its length. `text` ends with a line end.
///
/// Gives `None` if a quote is stray, since counting quotes would misread it.
pub fn cell_starts<'a>(
    text: &[u8],
    delimiter: u8,
    has_quotes: bool,
    storage: &'a mut Vec<u32>,
) -> Option<&'a [u32]> {
    let mut quoting = Quoting::default();
    let mut count = 1;
    for_each_chunk(text, |offset, chunk| {
        let mut separators = chunk.find([delimiter, b'\n', b'\r']);
        if has_quotes {
            separators = quoting.outside(separators, chunk.find([b'"']));
        }
        if storage.len() < count + CHUNK {
            storage.resize(2 * count + CHUNK, 0);
        }
        count += list_bits(
            separators,
            offset as u32 + 1,
            &mut storage[count..][..CHUNK],
        );
    });
    (quoting.misplaced == 0).then(|| &storage[..count])
}

/// Writes the place of each set bit, plus `base`, and says how many there are. Writing eight at a
/// time whether needed or not saves a mispredicted branch per chunk.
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

/// What one chunk hands to the next about quotes.
#[derive(Default)]
struct Quoting {
    /// All ones inside a quoted cell.
    inside: u64,
    /// Whether the last byte was inside or the end of a cell, rather than a separator.
    was_in_cell: u64,
    was_closing: u64,
    misplaced: u64,
}

impl Quoting {
    /// The separators that are not inside quotes.
    #[inline(always)]
    fn outside(&mut self, separators: u64, quotes: u64) -> u64 {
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
        separators
    }
}

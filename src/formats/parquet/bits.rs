//! Parquet's packed encodings of whole numbers. The parquet crate has them only inside its readers
//! and writers of whole column chunks.

/// The number of deltas in a block, and of the miniblocks that the format divides it into.
const DELTAS: usize = 128;
const PARTS: usize = 4;

/// How many bits the numbers up to `most` need.
pub fn width_of(most: u64) -> u32 {
    u64::BITS - most.leading_zeros()
}

pub fn append_varint(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn append_zigzag(number: i64, out: &mut Vec<u8>) {
    append_varint(((number << 1) ^ (number >> 63)) as u64, out);
}

/// Appends numbers of `width` bits, lowest bit first, and zeros up to a multiple of eight numbers.
#[inline]
pub fn append_packed<T: Copy + Into<u64>>(numbers: &[T], width: u32, out: &mut Vec<u8>) {
    let end = out.len() + numbers.len().div_ceil(8) * width as usize;
    let (mut bits, mut filled) = (0u64, 0);
    for number in numbers.iter().map(|&number| number.into()) {
        bits |= number << filled;
        filled += width;
        if filled >= u64::BITS {
            out.extend_from_slice(&bits.to_le_bytes());
            filled -= u64::BITS;
            bits = number.unbounded_shr(width - filled);
        }
    }
    out.extend_from_slice(&bits.to_le_bytes());
    out.resize(end, 0);
}

/// Appends levels or dictionary indices in the RLE/bit-packing hybrid: as one run, or else all
/// packed.
pub fn append_hybrid(numbers: &[u8], width: u32, out: &mut Vec<u8>) {
    let Some(&first) = numbers.first() else {
        return;
    };
    let differences = numbers.iter().fold(0, |bits, it| bits | (it ^ first));
    if differences == 0 {
        append_varint((numbers.len() as u64) << 1, out);
        out.push(first);
    } else {
        append_varint((numbers.len().div_ceil(8) as u64) << 1 | 1, out);
        append_packed(numbers, width, out);
    }
}

/// Reads `count` numbers of up to 32 bits in the hybrid encoding.
#[inline]
pub fn read_hybrid<T: Clone>(
    mut bytes: &[u8],
    width: u32,
    count: usize,
    narrow: impl Fn(u32) -> T,
) -> Option<Vec<T>> {
    // Near the end there are fewer than eight bytes to load.
    let word_at = |bytes: &[u8]| match bytes.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => bytes
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let (mut numbers, width) = (Vec::with_capacity(count), width as usize);
    let mask = (1u64 << width) - 1;
    while numbers.len() < count {
        let (header, left) = (take_varint(&mut bytes)? as usize, count - numbers.len());
        if header % 2 == 0 {
            let number = word_at(bytes.split_off(..width.div_ceil(8))?);
            numbers.resize(numbers.len() + left.min(header / 2), narrow(number as u32));
        } else {
            let taken = left.min(header / 2 * 8);
            (taken * width <= 8 * bytes.len()).then_some(())?;
            let number =
                |bit: usize| narrow((word_at(&bytes[bit / 8..]) >> (bit % 8) & mask) as u32);
            numbers.extend((0..taken).map(|at| number(at * width)));
            bytes = bytes.get(header / 2 * width..).unwrap_or_default();
        }
    }
    Some(numbers)
}

fn take_varint(bytes: &mut &[u8]) -> Option<u32> {
    let len = bytes.iter().take(5).position(|byte| *byte < 0x80)? + 1;
    let digits = bytes.split_off(..len)?.iter();
    Some(digits.rfold(0, |number, byte| number << 7 | u32::from(byte & 0x7F)))
}

/// Appends `DELTA_BINARY_PACKED`, in which a small number takes only a few bits.
pub fn append_deltas(plain: &[[u8; 8]], out: &mut Vec<u8>) {
    for size in [DELTAS, PARTS, plain.len()] {
        append_varint(size as u64, out);
    }
    let first = plain.first().map_or(0, |&first| i64::from_le_bytes(first));
    append_zigzag(first, out);
    let afters = plain.get(1..).unwrap_or_default();
    for (afters, befores) in afters.chunks(DELTAS).zip(plain.chunks(DELTAS)) {
        let (mut deltas, mut least) = ([0u64; DELTAS], i64::MAX);
        for (delta, (&after, &before)) in deltas.iter_mut().zip(afters.iter().zip(befores)) {
            let step = i64::from_le_bytes(after).wrapping_sub(i64::from_le_bytes(before));
            (*delta, least) = (step as u64, least.min(step));
        }
        let mut all_bits = 0;
        for delta in &mut deltas[..afters.len()] {
            *delta = delta.wrapping_sub(least as u64);
            all_bits |= *delta;
        }
        let (width, parts) = (width_of(all_bits), afters.len().div_ceil(DELTAS / PARTS));
        append_zigzag(least, out);
        out.extend((0..PARTS).map(|part| if part < parts { width as u8 } else { 0 }));
        append_packed(&deltas[..parts * DELTAS / PARTS], width, out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_packed_as_in_the_formats_own_example() {
        let mut out = Vec::new();
        append_hybrid(&[0, 1, 2, 3, 4, 5, 6, 7], 3, &mut out);
        assert_eq!(out, [0b11, 0b1000_1000, 0b1100_0110, 0b1111_1010]);
        append_hybrid(&[5; 300], 3, &mut out);
        let numbers = read_hybrid(&out, 3, 308, |number| number).unwrap();
        assert_eq!(numbers, Vec::from_iter((0..8).chain([5; 300])));
        assert_eq!(read_hybrid(&out, 3, 309, |number| number), None);
    }

    #[test]
    fn every_width_keeps_every_bit() {
        for width in 1..=64 {
            let numbers = Vec::from_iter(
                (1..=21u64).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - width)),
            );
            let mut out = Vec::new();
            append_packed(&numbers, width, &mut out);
            assert_eq!(out.len(), 3 * width as usize);
            let bit = |at: u32| u64::from(out[at as usize / 8] >> (at % 8) & 1);
            let number = |place: u32| {
                (0..width)
                    .map(|at| bit(place * width + at) << at)
                    .sum::<u64>()
            };
            assert!((0..21).map(number).eq(numbers), "{width}");
        }
    }
}

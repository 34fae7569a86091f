//! Formats whole numbers into a buffer of fixed size. A number of up to eight digits takes two
//! look-ups, and no branch on its length.

/// Enough for any 64-bit number.
pub const NUMBER_BYTES: usize = 20;

/// The four digits of each number below 10,000, a byte each, with the first digit in the lowest
/// byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut all, mut number) = ([0; 10_000], 0);
    while number < all.len() {
        all[number] = all[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    all
};

/// Writes a number at the start of `room`, and gives its length.
#[inline(always)]
pub fn format_number(number: i64, room: &mut [u8; NUMBER_BYTES]) -> usize {
    let short @ 0..100_000_000 = number else {
        return format_long(number, room);
    };
    let [high, low] = [short as u32 / 10_000, short as u32 % 10_000];
    let digits = u64::from(FOUR_DIGITS[high as usize]) | u64::from(FOUR_DIGITS[low as usize]) << 32;
    // The last digit stays, even if it is a zero.
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
    room[..8].copy_from_slice(&text.to_le_bytes());
    8 - zeros as usize
}

#[inline(never)]
fn format_long(number: i64, room: &mut [u8; NUMBER_BYTES]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let text = buffer.format(number);
    room[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_as_the_standard_library_writes_them() {
        let edges = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10i64.pow(power) + step));
        let spread = (0..100_000_000).step_by(997);
        for size in edges.chain(spread).chain([i64::MAX]) {
            for number in [size, -size - 1] {
                let mut room = [0; _];
                let len = format_number(number, &mut room);
                assert_eq!(&room[..len], number.to_string().as_bytes());
            }
        }
    }
}

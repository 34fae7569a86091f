//! Where things lie in the lookup tables, shared by the code that writes and that reads them.
//!
//! Each rank has a 32-bit key, and the keys of a hand's cards add up to its hash. Hands without a
//! flush are looked up by that hash, flushes by the 13 bits of their suit's ranks.

pub const SLOTS: usize = 1 << 17;
const SLOTS_PER_BUCKET: usize = 4;
pub const BUCKETS: usize = SLOTS / SLOTS_PER_BUCKET;
/// More than any order has hands, and as many as there are sets of ranks.
pub const VALUES: usize = 1 << 13;
/// The value of cards that make no hand. It loses to every hand.
pub const NO_HAND: u16 = VALUES as u16 - 1;

/// One order's table: 16-bit values by slot, by flush and by Omaha place; then for each value its
/// class; then for each value its five ranks in 32 bits, four bits each, the most telling lowest.
pub const FLUSHES_AT: usize = 2 * SLOTS;
pub const OMAHA_AT: usize = FLUSHES_AT + 2 * VALUES;
pub const CLASSES_AT: usize = OMAHA_AT + 2 * OMAHA_PLACES;
pub const RANKS_AT: usize = CLASSES_AT + VALUES;
pub const TABLE_BYTES: usize = RANKS_AT + 4 * VALUES;

/// Omaha tries up to 150 hands a deal, so five ranks can also be looked up without hashing: in a
/// row for each choice of three, at a column for each choice of two.
pub const OMAHA_PLACES: usize = 1 << 16;
const OMAHA_COLUMNS: usize = 128;

/// For three ranks in any order: the number of that choice among all choices, times
/// `OMAHA_COLUMNS`.
static CHOICE_NUMBERS: [[[u16; 16]; 16]; 16] = {
    let mut numbers = [[[0; 16]; 16]; 16];
    let mut code = 0;
    while code < 13 * 13 * 13 {
        let (a, b, c) = (code % 13, code / 13 % 13, code / 169);
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        let low = if c < low { c } else { low };
        let high = if c > high { c } else { high };
        let middle = a + b + c - low - high;
        let before = high * (high + 1) * (high + 2) / 6 + middle * (middle + 1) / 2 + low;
        numbers[a][b][c] = (before * OMAHA_COLUMNS) as u16;
        code += 1;
    }
    numbers
};

#[inline(always)]
pub fn omaha_row([a, b, c]: [usize; 3]) -> u16 {
    CHOICE_NUMBERS[a][b][c]
}

/// The column of two ranks. With an ace as their third, the 91 choices of two have consecutive
/// numbers, which differ modulo 128.
#[inline(always)]
pub fn omaha_column([a, b]: [usize; 2]) -> u16 {
    CHOICE_NUMBERS[12][a][b] / OMAHA_COLUMNS as u16 % OMAHA_COLUMNS as u16
}

/// Hands of `cards` cards take the slots from this number to its double. Keeping the sizes apart
/// keeps all five-card hands within the L1 cache.
#[inline(always)]
pub const fn first_slot(cards: usize) -> usize {
    match cards {
        ..=5 => 1 << 13,
        6 => 1 << 15,
        _ => 1 << 16,
    }
}

#[inline(always)]
pub const fn bucket(hash: u32, cards: usize) -> usize {
    within_size(hash as usize >> 16, cards) / SLOTS_PER_BUCKET
}

/// Each bucket's displacement is chosen so that no two hands share a slot.
#[inline(always)]
pub const fn slot(hash: u32, cards: usize, displacement: u16) -> usize {
    within_size(hash as usize ^ displacement as usize, cards)
}

#[inline(always)]
const fn within_size(bits: usize, cards: usize) -> usize {
    first_slot(cards) | bits & (first_slot(cards) - 1)
}

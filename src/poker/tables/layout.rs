//! Where things lie in the lookup tables, shared by the code that writes and that reads them.
//!
//! Each rank has a 32-bit key, and the keys of a hand's cards add up to its hash. Hands without a
//! flush are looked up by that hash, flushes by the 13 bits of their suit's ranks.

pub const SLOTS: usize = 1 << 17;
pub const SLOTS_PER_BUCKET: usize = 4;
pub const BUCKETS: usize = SLOTS / SLOTS_PER_BUCKET;
/// More than any order has hands, and as many as there are sets of ranks.
pub const VALUES: usize = 1 << 13;
/// The value of what is no hand; it loses to every hand.
pub const NO_HAND: u16 = VALUES as u16 - 1;

/// One order's table: 16-bit values by slot, 16-bit values by flush, then a class for each value.
pub const FLUSHES_AT: usize = 2 * SLOTS;
pub const CLASSES_AT: usize = FLUSHES_AT + 2 * VALUES;
pub const TABLE_BYTES: usize = CLASSES_AT + VALUES;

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

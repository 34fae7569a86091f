//! Reads the lookup tables that the build script derives. A value is 1 for the best hand.

pub mod layout;

use super::order::{ORDERS, OrderName};
use super::{Cards, Category, Value};
use layout::{BUCKETS, CLASSES_AT, FLUSHES_AT, OMAHA_AT, RANKS_AT, TABLE_BYTES, VALUES};

/// Keeps 16-bit entries from straddling cache lines.
#[repr(align(64))]
struct Aligned<const N: usize>([u8; N]);

static DISPLACEMENTS: Aligned<{ 2 * BUCKETS }> = Aligned(*include_bytes!(concat!(
    env!("OUT_DIR"),
    "/displacements.bin"
)));
static TABLES: Aligned<{ ORDERS.len() * TABLE_BYTES }> =
    Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/tables.bin")));

/// The table of one order.
#[derive(Clone, Copy)]
pub struct ValueTable(&'static [u8; TABLE_BYTES]);

impl ValueTable {
    #[inline(always)]
    pub fn of(order: OrderName) -> Self {
        Self(&TABLES.0.as_chunks().0[order as usize])
    }

    /// The value of five to seven cards. A flush is looked up by its suit alone, since seven cards
    /// cannot also hold a full house or four of a kind.
    #[inline(always)]
    pub fn by_cards(self, cards: Cards) -> u16 {
        match cards.suit_with(5) {
            Some(suit) => self.by_flush(cards.ranks_in(suit)),
            None => self.by_ranks(cards.rank_hash(), cards.len()),
        }
    }

    /// The value of five to seven cards by their ranks alone.
    #[inline(always)]
    pub fn by_ranks(self, hash: u32, cards: usize) -> u16 {
        entry(self.0, slot_by_size(hash, cards))
    }

    /// The value of the cards of one suit, which is `NO_HAND` for fewer than five.
    #[inline(always)]
    pub fn by_flush(self, ranks: u16) -> u16 {
        entry(&self.0[FLUSHES_AT..], usize::from(ranks) % VALUES)
    }

    /// The value of five cards by their ranks alone, at an Omaha row and column.
    #[inline(always)]
    pub fn by_omaha_place(self, place: u16) -> u16 {
        entry(&self.0[OMAHA_AT..], place.into())
    }

    #[inline(always)]
    pub fn category(self, value: u16) -> Category {
        Category::of_class(self.class(value))
    }

    #[inline(always)]
    pub fn class(self, value: u16) -> u8 {
        self.0[CLASSES_AT + usize::from(value) % VALUES]
    }

    #[inline(always)]
    pub fn value(self, rank: u16) -> Value {
        let category = self.category(rank);
        Value { rank, category }
    }

    /// The ranks of the five cards that make a value, the most telling first.
    #[inline(always)]
    pub fn ranks(self, value: u16) -> [u32; 5] {
        let (entries, _) = self.0[RANKS_AT..].as_chunks();
        let bits = u32::from_le_bytes(entries[usize::from(value) % VALUES]);
        [0, 4, 8, 12, 16].map(|shift| bits >> shift & 15)
    }
}

/// A number that only these ranks have, among all hands of five to seven cards.
#[inline(always)]
pub fn slot(hash: u32, cards: usize) -> usize {
    let displacement = entry(&DISPLACEMENTS.0, layout::bucket(hash, cards));
    layout::slot(hash, cards, displacement)
}

/// As `slot`, with a constant size in each branch, which makes the masks constants. The rows of a
/// file nearly always take one branch.
#[inline(always)]
fn slot_by_size(hash: u32, cards: usize) -> usize {
    if cards == 7 {
        slot(hash, 7)
    } else if cards < 6 {
        slot(hash, 5)
    } else {
        slot(hash, 6)
    }
}

#[inline(always)]
fn entry(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes(bytes.as_chunks().0[at])
}

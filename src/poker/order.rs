//! How five cards compare, written plainly. Every lookup table is derived from this file.

use super::category::Category;

/// Ranks are numbered from 0 for the two.
pub const RANKS: usize = 13;
const ACE: u8 = 12;
const SIX: u8 = 4;

/// One way to order five-card hands.
#[derive(Clone, Copy)]
pub struct HandOrder {
    pub lowest_rank: u8,
    /// Whether the ace may also end the lowest straight.
    pub has_wheel: bool,
    pub flush_beats_full_house: bool,
    pub lowest_wins: bool,
    /// The ace is the lowest card, and straights and flushes do not count.
    pub is_ace_to_five: bool,
}

const HIGH: HandOrder = HandOrder {
    lowest_rank: 0,
    has_wheel: true,
    flush_beats_full_house: false,
    lowest_wins: false,
    is_ace_to_five: false,
};

const SHORT_DECK: HandOrder = HandOrder {
    lowest_rank: SIX,
    flush_beats_full_house: true,
    ..HIGH
};

/// The orders that have tables, in the sequence in which the tables are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OrderName {
    High,
    HighNoWheel,
    ShortDeck,
    ShortDeckNoWheel,
    DeuceSeven,
    Razz,
}

/// The order of each [`OrderName`].
pub const ORDERS: [HandOrder; 6] = [
    HIGH,
    HIGH.without_wheel(),
    SHORT_DECK,
    SHORT_DECK.without_wheel(),
    HandOrder {
        lowest_wins: true,
        ..HIGH.without_wheel()
    },
    HandOrder {
        lowest_wins: true,
        is_ace_to_five: true,
        ..HIGH.without_wheel()
    },
];

impl HandOrder {
    const fn without_wheel(self) -> Self {
        Self {
            has_wheel: false,
            ..self
        }
    }

    /// The category of five cards, and their ranks from most to least significant.
    pub fn arrange(self, mut ranks: [u8; 5], is_suited: bool) -> (Category, [u8; 5]) {
        let all = ranks;
        let copies = |rank: u8| all.iter().filter(|&&other| other == rank).count();
        ranks.sort_by_key(|&rank| std::cmp::Reverse((copies(rank), self.height(rank))));

        let low = self.lowest_rank;
        let is_wheel = self.has_wheel && ranks == [ACE, low + 3, low + 2, low + 1, low];
        if is_wheel {
            ranks.rotate_left(1);
        }
        let is_run = is_wheel || ranks.windows(2).all(|pair| pair[0] == pair[1] + 1);
        let is_straight = is_run && !self.is_ace_to_five;
        let is_flush = is_suited && !self.is_ace_to_five;
        let category = match ranks.map(copies) {
            [4, ..] => Category::FourOfAKind,
            [3, .., 2] => Category::FullHouse,
            [3, ..] => Category::ThreeOfAKind,
            [2, _, 2, ..] => Category::TwoPairs,
            [2, ..] => Category::Pair,
            _ if is_straight && is_flush && ranks[0] == ACE => Category::RoyalStraightFlush,
            _ if is_straight && is_flush => Category::StraightFlush,
            _ if is_flush => Category::Flush,
            _ if is_straight => Category::Straight,
            _ => Category::HighCard,
        };
        (category, ranks)
    }

    /// The category of five cards, and a number that is lower for a better hand.
    pub fn judge(self, ranks: [u8; 5], is_suited: bool) -> (Category, i32) {
        let (category, ranks) = self.arrange(ranks, is_suited);
        let tier = match category {
            Category::Flush if self.flush_beats_full_house => Category::FullHouse,
            Category::FullHouse if self.flush_beats_full_house => Category::Flush,
            _ => category,
        };
        let add_rank = |sum: i32, &rank: &u8| sum * RANKS as i32 + i32::from(self.height(rank));
        let height = ranks.iter().fold(i32::from(tier.class()), add_rank);
        (category, if self.lowest_wins { height } else { -height })
    }

    /// A rank's strength in this order, where ace-to-five puts the ace lowest.
    fn height(self, rank: u8) -> u8 {
        (rank + u8::from(self.is_ace_to_five)) % RANKS as u8
    }
}

//! The wins and ties of every two hold'em hands before the flop. Counting them takes too long for a
//! build, so `scripts/make-tables.sh` writes the table and the tests check it.

use super::sums::Duel;
use crate::poker::order::{OrderName, RANKS};
use crate::poker::pot::{POT, Takings};
use crate::poker::range::Holding;
use crate::poker::{Cards, Equity, Game, Rules};

const BOARDS: u32 = 1_712_304;
/// The choices of two ranks, whatever the suits.
const CLASSES: usize = RANKS * (RANKS + 1) / 2;
/// The ways in which four cards can share suits.
const PATTERNS: usize = 15;
const ENTRIES: usize = CLASSES * (CLASSES + 1) / 2 * PATTERNS;

/// For each two classes and each pattern of suits: how many boards the higher class wins, then how
/// many tie, in three bytes each. Only the pages that are read get loaded.
static TABLE: &[u8; 6 * ENTRIES] = include_bytes!("matchups.bin");

/// The number of the pattern that four suits make, indexed by the suits at two bits each.
static PATTERN_OF: [u8; 256] = {
    // A pattern is known by which of the cards have the same suit.
    let (mut patterns, mut numbers, mut found) = ([0; 256], [u8::MAX; 64], 0);
    let mut suits = 0;
    while suits < patterns.len() {
        let [a, b, c, d] = [suits >> 6, suits >> 4 & 3, suits >> 2 & 3, suits & 3];
        let (same, mut key, mut at) = ([a == b, a == c, a == d, b == c, b == d, c == d], 0, 0);
        while at < same.len() {
            key = key << 1 | same[at] as usize;
            at += 1;
        }
        if numbers[key] == u8::MAX {
            (numbers[key], found) = (found, found + 1);
        }
        patterns[suits] = numbers[key];
        suits += 1;
    }
    patterns
};

/// Whether the stored tables hold for a deal: standard hold'em, before the flop, with no dead
/// cards.
pub fn applies(rules: Rules, board: Cards, dead: Cards) -> bool {
    (rules.game, rules.order) == (Game::High, OrderName::High)
        && board.is_empty()
        && dead.is_empty()
}

/// The equities of two hands that share no card, in their seats.
pub fn equity(hands: [(usize, Cards); 2]) -> Equity {
    let [first, second] = hands.map(|(_, hand)| Holding::of(hand).expect("two cards"));
    let [won, ties] = look_up(&first, &second);
    let takings = |wins: u32| Takings {
        units: u64::from(2 * wins + ties) * POT / 2,
        wins,
        ties,
    };
    let seats = hands.map(|(seat, _)| seat).into_iter();
    Equity {
        takings: seats.zip([won, BOARDS - won - ties].map(takings)).collect(),
        boards: BOARDS.into(),
    }
}

pub(super) fn against(hand: &Holding, rivals: &[Holding]) -> Duel {
    let mut duel = Duel::default();
    let held = hand.cards.bits();
    for rival in rivals.iter().filter(|rival| rival.avoids(held)) {
        let [won, tied] = look_up(hand, rival);
        duel.won += rival.weight * f64::from(won);
        duel.tied += rival.weight * f64::from(tied);
        duel.all += rival.weight * f64::from(BOARDS);
    }
    duel
}

/// The boards that the first hand wins, and those that tie.
#[inline(always)]
fn look_up(first: &Holding, second: &Holding) -> [u32; 2] {
    let (at, is_swapped) = place(first, second);
    let [a, b, c, d, e, f] = TABLE.as_chunks().0[at];
    let [won, tied] = [[a, b, c, 0], [d, e, f, 0]].map(u32::from_le_bytes);
    [if is_swapped { BOARDS - won - tied } else { won }, tied]
}

/// The index of two hands in the table, and whether the entry has them in the other order.
#[inline(always)]
fn place(first: &Holding, second: &Holding) -> (usize, bool) {
    let pair_number = |[high, low]: [usize; 2]| high * (high + 1) / 2 + low;
    let is_swapped = pair_number(first.ranks()) < pair_number(second.ranks());
    let hands = if is_swapped {
        [second, first]
    } else {
        [first, second]
    };
    let classes = pair_number(hands.map(|hand| pair_number(hand.ranks())));
    let [[a, b], [c, d]] = hands.map(Holding::suits);
    let pattern = PATTERN_OF[a << 6 | b << 4 | c << 2 | d];
    (classes * PATTERNS + usize::from(pattern), is_swapped)
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::poker::range::all_hands;

    fn all_matchups() -> Vec<[Holding; 2]> {
        let hands = Vec::from_iter(all_hands());
        let pairs = hands
            .iter()
            .flat_map(|&first| hands.iter().map(move |&second| [first, second]));
        pairs
            .filter(|[first, second]| first.avoids(second.cards.bits()))
            .collect()
    }

    fn counted(hands: [Holding; 2]) -> Equity {
        Rules::default()
            .equity(&hands.map(|hand| hand.cards), Cards::EMPTY)
            .unwrap()
    }

    /// The table as it is stored, and as counting gives it.
    pub fn stored_and_counted() -> [Vec<u8>; 2] {
        let mut table = vec![[0; 6]; ENTRIES];
        for hands in all_matchups() {
            let (at, is_swapped) = place(&hands[0], &hands[1]);
            if !is_swapped && table[at] == [0; 6] {
                let (_, Takings { wins, ties, .. }) = counted(hands).takings[0];
                let ([a, b, c, _], [d, e, f, _]) = (wins.to_le_bytes(), ties.to_le_bytes());
                table[at] = [a, b, c, d, e, f];
            }
        }
        [TABLE.to_vec(), table.concat()]
    }

    #[test]
    fn the_table_gives_what_counting_does() {
        for hands in all_matchups().into_iter().step_by(10_007) {
            assert_eq!(
                equity([(0, hands[0].cards), (1, hands[1].cards)]),
                counted(hands)
            );
        }
    }
}

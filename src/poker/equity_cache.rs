//! Remembers equities, so that deals which differ only by suits or seats are counted once.

use std::sync::LazyLock;

use quick_cache::sync::Cache;

use super::cards::cards_of;
use super::ranged::matchups;
use super::showdown::seated;
use super::{Cards, Equity, Error, Question, Range, RangeEquity, Rules, Suit};

/// The capacities of the two caches, which together take up to about 30 MiB.
const DEALS: usize = 1 << 16;
const RANGE_DEALS: usize = 1 << 14;
/// From the flop on, counting takes no longer than looking up.
const FLOP: usize = 3;

/// The bits of the board, of the dead cards and of each hand, in the one form that all the variants
/// of a deal share.
type CacheKey = Box<[u64]>;

pub struct EquityCache {
    hands: Cache<(Rules, CacheKey), Equity>,
    ranges: Cache<(Rules, Box<[u128]>), RangeEquity>,
}

impl Default for EquityCache {
    fn default() -> Self {
        Self {
            hands: Cache::new(DEALS),
            ranges: Cache::new(RANGE_DEALS),
        }
    }
}

impl EquityCache {
    /// The process's one cache, so that the memory bound holds however many files are scored at
    /// once.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<EquityCache> = LazyLock::new(EquityCache::default);
        &SHARED
    }

    /// The same as [`Rules::equity_without`]. Threads that ask for one deal at once wait for one count.
    pub fn equity(
        &self,
        rules: Rules,
        hands: &[Cards],
        board: Cards,
        dead: Cards,
    ) -> Result<Equity, Error> {
        if board.len() >= FLOP {
            return rules.equity_without(hands, board, dead);
        }
        rules.stub(hands, board, dead)?;
        let mut players = seated(hands);
        if let [Some(first), Some(second), None] = [(); 3].map(|()| players.next())
            && matchups::applies(rules, board, dead)
        {
            return Ok(matchups::equity([first, second]));
        }
        let (pattern, seats) = canonical(hands, [board, dead]);
        let ordered: Vec<Cards> = seats.iter().map(|&seat| hands[seat]).collect();
        let count = || rules.equity_without(&ordered, board, dead);
        let mut equity = self.hands.get_or_insert_with(&(rules, pattern), count)?;
        for (place, _) in &mut equity.takings {
            *place = seats[*place];
        }
        equity.takings.sort_unstable_by_key(|&(seat, _)| seat);
        Ok(equity)
    }

    /// The equities of ranges. The suits are put in a canonical order before counting or sampling,
    /// so the result does not depend on which variant of a deal came first.
    pub fn range_equity(
        &self,
        rules: Rules,
        ranges: &[Range],
        question: Question,
    ) -> Result<RangeEquity, Error> {
        let (ordered, asked) = with_suits_in_order(ranges, question);
        let key = range_key(asked, ordered.iter().map(|range| range.fingerprint));
        let count = || rules.answer(&ordered, asked);
        let found = self.ranges.get_or_insert_with(&(rules, key), count);
        // An error must name the cards as they were given.
        found.or_else(|error| match error {
            Error::NoDeal | Error::TooManyDeals => Err(error),
            _ => rules.answer(ranges, question),
        })
    }

    /// The equities of Omaha `hands` against random ones: one in each seat in `random`, and one for
    /// each of the question's opponents.
    pub fn against_random_omaha(
        &self,
        rules: Rules,
        hands: &[Cards],
        random: &[usize],
        mut question: Question,
    ) -> Result<RangeEquity, Error> {
        // An error must name the cards as they were given.
        rules.unseen(hands, question.board, question.dead)?;
        let renamed = order_suits(&mut question, hands.iter().copied());
        let hands = Vec::from_iter(hands.iter().copied().map(renamed));
        let seat = |(seat, hand): (usize, &Cards)| {
            u128::from(hand.bits()) << 1 | u128::from(random.contains(&seat))
        };
        let key = range_key(question, hands.iter().enumerate().map(seat));
        let count = || rules.against_random_omaha(&hands, random, question);
        self.ranges.get_or_insert_with(&(rules, key), count)
    }
}

/// The cache key of a question. `seats` has a fingerprint of each seat's hand or range.
fn range_key(asked: Question, seats: impl Iterator<Item = u128>) -> Box<[u128]> {
    let (margin, outcomes) = (asked.margin.map_or(0, f64::to_bits), asked.has_outcomes);
    let (board, dead) = (asked.board.bits(), asked.dead.bits());
    let numbers = [board, dead, asked.opponents as u64, margin, outcomes.into()];
    seats.chain(numbers.map(u128::from)).collect()
}

/// The bits of `cards` after each suit `i` has become `suits[i]`.
fn rename(cards: Cards, suits: [u32; 4]) -> u64 {
    let moved = |(from, to): (u32, u32)| (cards.bits() >> (16 * from) & 0xFFFF) << (16 * to);
    (0..).zip(suits).map(moved).sum()
}

/// The smallest key of a deal under any permutation of the suits, and the seats in the key's order.
/// `shared` is the board and the dead cards.
fn canonical(hands: &[Cards], shared: [Cards; 2]) -> (CacheKey, Vec<usize>) {
    let digits = (0..256u32).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let renamings =
        digits.filter(|suits| suits.iter().map(|suit| 1 << suit).sum::<u32>() == 0b1111);
    let (mut best, mut trial): (Vec<(u64, usize)>, Vec<_>) = (Vec::new(), Vec::new());
    for suits in renamings {
        trial.clear();
        trial.extend(shared.map(|cards| (rename(cards, suits), 0)));
        trial.extend(seated(hands).map(|(seat, hole)| (rename(hole, suits), seat)));
        trial[shared.len()..].sort_unstable();
        let bits = |&(bits, _): &(u64, usize)| bits;
        if best.is_empty() || trial.iter().map(bits).lt(best.iter().map(bits)) {
            std::mem::swap(&mut best, &mut trial);
        }
    }
    let seats = best[shared.len()..].iter().map(|&(_, seat)| seat).collect();
    (best.iter().map(|&(bits, _)| bits).collect(), seats)
}

/// The deal with its suits sorted by the known cards, unless a range tells the suits apart.
fn with_suits_in_order(ranges: &[Range], mut question: Question) -> (Vec<Range>, Question) {
    let tells_suits_apart = |range: &Range| range.named != 0 && range.only_hand().is_none();
    if ranges.iter().any(tells_suits_apart) {
        return (ranges.to_vec(), question);
    }
    let renamed = order_suits(&mut question, ranges.iter().filter_map(Range::only_hand));
    let renamed_range = |range: &Range| match range.only_hand() {
        Some(hand) => Range::try_from(renamed(hand)).expect("two cards"),
        None => range.clone(),
    };
    (ranges.iter().map(renamed_range).collect(), question)
}

/// Renames the suits of `question` into an order that the known cards decide, and returns the same
/// renaming for the `hands`.
fn order_suits<H: Iterator<Item = Cards> + Clone>(
    question: &mut Question,
    hands: H,
) -> impl Fn(Cards) -> Cards + use<H> {
    let known = [question.board, question.dead].into_iter().chain(hands);
    let ranks_in = |suit: Suit| known.clone().map(move |cards| cards.ranks_in(suit));
    // The sort is stable, so suits with the same cards keep their order.
    let (mut sorted, mut suits) = (Suit::ALL, [0; 4]);
    sorted.sort_by(|&first, &second| ranks_in(first).cmp(ranks_in(second)));
    for (place, suit) in (0..).zip(sorted) {
        suits[suit as usize] = place;
    }
    let renamed = move |cards| cards_of(rename(cards, suits));
    (question.board, question.dead) = (renamed(question.board), renamed(question.dead));
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deals_that_differ_by_suits_or_seats_share_one_entry_and_keep_their_own_seats() {
        let (cache, rules) = (EquityCache::default(), Rules::default());
        let mut entries = Vec::new();
        for deal in [
            "AhKh,QsQd,7h2c",
            "QhQc,,7d2s,AdKd",
            "7c2h,AcKc,QdQs",
            "AhKh,QsQd,7s2c",
        ] {
            let hands: Vec<Cards> = deal.split(',').map(|hand| hand.parse().unwrap()).collect();
            assert_eq!(
                cache.equity(rules, &hands, Cards::EMPTY, Cards::EMPTY),
                rules.equity(&hands, Cards::EMPTY)
            );
            entries.push(cache.hands.len());
        }
        assert_eq!(entries, [1, 1, 1, 2]);
    }

    #[test]
    fn ranges_share_an_entry_only_if_the_suits_make_no_difference() {
        let (cache, rules) = (EquityCache::default(), Rules::default());
        let mut entries = Vec::new();
        for (hand, rival, board) in [
            ("AhKh", "QQ+", "2h7h9c"),
            ("AsKs", "QQ+", "2s7s9d"),
            ("AsKs", "QQ+", "2s7d9d"),
            ("AhKh", "QQ+ JhTh", "2h7h9c"),
            ("AsKs", "QQ+ JhTh", "2s7s9d"),
        ] {
            let (ranges, board) = (
                [hand, rival].map(|text| text.parse().unwrap()),
                board.parse().unwrap(),
            );
            let question = Question {
                board,
                ..Question::default()
            };
            let answers = [
                cache.range_equity(rules, &ranges, question),
                rules.answer(&ranges, question),
            ];
            let [cached, counted] = answers.map(|answer| answer.unwrap().outcome(0).unwrap().share);
            assert!((cached - counted).abs() < 1e-12);
            entries.push(cache.ranges.len());
        }
        assert_eq!(entries, [1, 1, 2, 3, 4]);
    }
}

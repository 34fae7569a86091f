//! Omaha hands against random ones, counted exactly or else sampled.

use arrayvec::ArrayVec;

use super::combinations::{choices, for_each_choice};
use super::deal::Question;
use super::sampling::is_settled;
use super::shuffle::{Shuffle, seeded};
use super::sums::{OutcomeSums, pay};
use super::tally::{SampleSums, deals_for};
use super::{MOST_NANOSECONDS, RangeEquity};
use crate::poker::equity::{BOARD, check_players};
use crate::poker::low::low_ranks;
use crate::poker::omaha::OmahaBoard;
use crate::poker::pot::{Best, MOST_WITH_EQUITY};
use crate::poker::showdown::seated;
use crate::poker::{Cards, Error, Low, Rules};

/// The size of a random hand where none is known.
const USUAL_HAND: usize = 4;
/// The time to value one pair of a hand's cards on a board.
const PAIR_NANOSECONDS: f64 = 10.0;

impl Rules {
    /// The equities of known `hands`, of random hands in the seats `random`, and of the question's
    /// opponents.
    pub(in crate::poker) fn against_random_omaha(
        self,
        hands: &[Cards],
        random: &[usize],
        question: Question,
    ) -> Result<RangeEquity, Error> {
        let unseen = self.unseen(hands, question.board, question.dead)?;
        let mut seats = Vec::from_iter(seated(hands).map(|(seat, _)| Some(seat)));
        seats.extend(random.iter().copied().map(Some));
        let shown = seats.len();
        seats.extend(std::iter::repeat_n(None, question.opponents));
        check_players(seats.len())?;
        let known = ArrayVec::from_iter(seated(hands).map(|(_, hand)| hand));
        let size = known.first().map_or(USUAL_HAND, |hand: &Cards| hand.len());
        if known.iter().any(|hand| hand.len() != size) {
            return Err(Error::UnlikeHands);
        }
        let deal = OmahaDeal {
            rules: self,
            board: question.board,
            players: seats.len(),
            known,
            size,
            unseen,
        };
        let counting = deal.deals()? * PAIR_NANOSECONDS * choices(size, 2);
        let each_sample = 50.0 + PAIR_NANOSECONDS * choices(size, 2) * seats.len() as f64;
        let sampling = question
            .margin
            .map(|margin| deals_for(margin) * each_sample);
        let found = if counting <= sampling.unwrap_or(MOST_NANOSECONDS) {
            (deal.count(), 0.0)
        } else {
            deal.sample(question.margin.ok_or(Error::TooManyDeals)?, shown)
        };
        RangeEquity::new(hands.len(), seats, found)
    }
}

struct OmahaDeal {
    rules: Rules,
    board: Cards,
    /// The hands of the first players. Every later player has `size` random cards.
    known: ArrayVec<Cards, MOST_WITH_EQUITY>,
    players: usize,
    size: usize,
    unseen: u64,
}

impl OmahaDeal {
    fn missing(&self) -> usize {
        BOARD - self.board.len()
    }

    /// How many ways there are to deal the random hands and finish the board.
    fn deals(&self) -> Result<f64, Error> {
        let random = std::iter::repeat_n(self.size, self.players - self.known.len());
        let (mut deals, mut left) = (1.0, self.unseen.count_ones() as usize);
        for cards in random.chain([self.missing()]) {
            let rest = left.checked_sub(cards).ok_or(Error::DeckExhausted)?;
            (deals, left) = (deals * choices(left, cards), rest);
        }
        Ok(deals)
    }

    fn count(&self) -> OutcomeSums {
        let mut sums = OutcomeSums::default();
        for_each_choice(self.unseen, self.missing(), self.board, &mut |board| {
            let (left, contest) = (self.unseen & !board.bits(), Contest::on(self, board));
            self.count_from(self.known.len(), left, &contest, contest.known, &mut sums);
        });
        sums
    }

    /// Adds the deals of the `left` cards to the players from `next` on.
    fn count_from(
        &self,
        next: usize,
        left: u64,
        contest: &Contest,
        best: Halves,
        sums: &mut OutcomeSums,
    ) {
        if next == self.players {
            return pay(best.winners(), 1.0, |at, taken| sums[at].add(taken, 1.0));
        }
        for_each_choice(left, self.size, Cards::EMPTY, &mut |hand| {
            let best = contest.and(best, next, hand);
            self.count_from(next + 1, left & !hand.bits(), contest, best, sums);
        });
    }

    /// Samples until the shares of the first `shown` players are within the margin.
    fn sample(&self, margin: f64, shown: usize) -> (OutcomeSums, f64) {
        let cards = self.known.iter().chain([&self.board]).map(|it| it.bits());
        let rng = &mut seeded(cards.chain([self.unseen, self.players as u64]));
        let (mut stub, seated) = (Shuffle::of(self.unseen), (1 << shown) - 1);
        SampleSums::until_within(margin, seated, |sums| {
            stub.gather(0);
            let contest = Contest::on(self, self.board.plus(stub.deal(self.missing(), rng)));
            let mut best = contest.known;
            for player in self.known.len()..self.players {
                if is_settled(seated, best.high.winners | best.low.winners, player) {
                    break;
                }
                best = contest.and(best, player, stub.deal(self.size, rng));
            }
            sums.pay(best.winners(), 1.0);
            1.0
        })
    }
}

/// The best hands so far, for each half of the pot.
#[derive(Clone, Copy)]
struct Halves {
    high: Best,
    low: Best,
}

impl Halves {
    /// The winners of each half. Without a low, the high hand takes both.
    fn winners(self) -> [u16; 2] {
        match self.low.winners {
            0 => [self.high.winners; 2],
            low => [self.high.winners, low],
        }
    }
}

/// One whole board, and how the known hands stand on it.
struct Contest {
    board: OmahaBoard,
    /// The board's low ranks, if they can make a low.
    low_ranks: Option<u8>,
    known: Halves,
}

impl Contest {
    #[inline(always)]
    fn on(deal: &OmahaDeal, board: Cards) -> Self {
        let has_low = |ranks: &u8| deal.rules.has_low && ranks.count_ones() >= 3;
        let mut contest = Self {
            board: OmahaBoard::new(deal.rules.table(), board),
            low_ranks: Some(low_ranks(board.bits())).filter(has_low),
            known: Halves {
                high: Best::NONE,
                low: Best::NONE,
            },
        };
        for (player, &hand) in deal.known.iter().enumerate() {
            contest.known = contest.and(contest.known, player, hand);
        }
        contest
    }

    #[inline(always)]
    fn and(&self, best: Halves, player: usize, hand: Cards) -> Halves {
        let low_with = |board: u8| Low::of_omaha(low_ranks(hand.bits()), board);
        let low = self.low_ranks.and_then(low_with);
        Halves {
            high: best.high.and(player, self.board.best(hand)),
            low: low.map_or(best.low, |low| best.low.and(player, low.0.into())),
        }
    }
}

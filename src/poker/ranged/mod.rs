//! The equities of ranges: the mean over all deals in which no card comes twice, each weighted by
//! the product of its hands' weights.
//!
//! Two players are counted in the quickest of three ways: by the table of `matchups`, as `one_hand`
//! after another, or with a `sweep` of each board. More are counted as `multiway` deals while those
//! are few, and else left to `sampling`. Each choice rests on a count of the work, never on a clock.

mod duel;
pub(crate) mod matchups;
mod multiway;
mod one_hand;
mod sampling;
mod sweep;
mod symmetry;

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::cards::cards_in;
use super::equity::BOARD;
use super::pot::{MOST_WITH_EQUITY, players_in};
use super::range::Holding;
use super::{Cards, Error, Game, Outcome, Range, Rules};
pub(crate) use sampling::LEAST_MARGIN;
use symmetry::Symmetry;

/// The outcome of [`Rules::range_equity`].
#[derive(Clone, Debug, PartialEq)]
pub struct RangeEquity {
    outcomes: Vec<Option<Outcome>>,
    margin: f64,
}

impl RangeEquity {
    /// How the range in `seat` fares; `None` for an empty seat.
    pub fn outcome(&self, seat: usize) -> Option<Outcome> {
        *self.outcomes.get(seat)?
    }

    /// Half the width of the widest 95% interval of a share; 0 if the shares are exact.
    pub fn margin(&self) -> f64 {
        self.margin
    }
}

/// What is asked about some ranges.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question {
    pub board: Cards,
    pub dead: Cards,
    /// Players with random hands, whose own shares are not wanted.
    pub opponents: usize,
    pub margin: Option<f64>,
}

impl Rules {
    /// The equities of 2 to 10 ranges of hold'em or short deck on a board of 0 to 5 cards, with the
    /// `dead` cards out of the deck.
    ///
    /// Two ranges are always counted exactly, and more if that takes about a second or less. Past
    /// that it takes a `margin`, of 0.00001 or more: deals are then sampled until the 95% interval of
    /// every share is within it. The same arguments give the same result.
    ///
    /// ```
    /// use croupier::poker::{Cards, Rules};
    ///
    /// let ranges = ["AhKh".parse()?, "random".parse()?];
    /// let equity = Rules::default().range_equity(&ranges, Cards::EMPTY, Cards::EMPTY, None)?;
    /// assert_eq!(equity.outcome(0).map(|hero| format!("{:.4}", hero.share)), Some("0.6704".into()));
    /// assert_eq!(equity.margin(), 0.0);
    /// # Ok::<(), croupier::poker::Error>(())
    /// ```
    pub fn range_equity(
        self,
        ranges: &[Range],
        board: Cards,
        dead: Cards,
        margin: Option<f64>,
    ) -> Result<RangeEquity, Error> {
        self.answer(
            ranges,
            Question {
                board,
                dead,
                opponents: 0,
                margin,
            },
        )
    }

    pub(crate) fn allow_ranges(self) -> Result<(), Error> {
        match self.whole_game() {
            Game::High | Game::ShortDeck => Ok(()),
            _ => Err(Error::NoRanges),
        }
    }

    pub(super) fn answer(self, ranges: &[Range], question: Question) -> Result<RangeEquity, Error> {
        let deal = Deal::new(self, ranges, question)?;
        let (found, margin) = if deal.players.len() == 2 {
            (duel::count(&deal), 0.0)
        } else if let Some(found) = multiway::count(&deal) {
            (found, 0.0)
        } else {
            sampling::sample(&deal, question.margin.ok_or(Error::TooManyDeals)?)?
        };
        // Every pot goes to someone.
        let all: f64 = found.iter().map(|outcome| outcome.share).sum();
        if all <= 0.0 {
            return Err(Error::NoDeal);
        }
        let mut outcomes = vec![None; ranges.len()];
        for (player, Outcome { share, win, tie }) in deal.players.iter().zip(found) {
            let [share, win, tie] = [share, win, tie].map(|part| (part / all).clamp(0.0, 1.0));
            if let Some(seat) = player.seat {
                outcomes[seat] = Some(Outcome { share, win, tie });
            }
        }
        Ok(RangeEquity { outcomes, margin })
    }
}

/// For each player of a [`Deal`], weighted sums over its deals and boards, in any one scale.
type Sums = [Outcome; MOST_WITH_EQUITY];

/// Ranges, a board and dead cards that have been checked and can be counted.
struct Deal {
    rules: Rules,
    board: Cards,
    dead: Cards,
    /// From the narrowest range to the widest.
    players: ArrayVec<Player, MOST_WITH_EQUITY>,
    /// The deck without the board and the dead cards.
    stub: u64,
    /// The same without the hands that are known.
    unseen: u64,
    symmetry: Symmetry,
    /// For sampling. It depends on nothing but the deal, so threads change no result.
    seed: u128,
}

struct Player {
    /// `None` for a random opponent.
    seat: Option<usize>,
    /// The hands that the known cards leave.
    holdings: Vec<Holding>,
}

impl Deal {
    fn new(rules: Rules, ranges: &[Range], question: Question) -> Result<Self, Error> {
        static RANDOM: LazyLock<Range> = LazyLock::new(|| "random".parse().expect("a range"));
        let Question {
            board,
            dead,
            opponents,
            ..
        } = question;
        rules.allow_ranges()?;
        let hands = Vec::from_iter(
            ranges
                .iter()
                .map(|range| range.only_hand().unwrap_or_default()),
        );
        let unseen = rules.deck() & !rules.one_deck(&hands, board)?.join(dead)?.bits();
        let stub = rules.deck() & !board.bits() & !dead.bits();
        let seated = ranges
            .iter()
            .enumerate()
            .filter(|(_, range)| !range.holdings.is_empty());
        match seated.clone().count() + opponents {
            players @ ..2 => return Err(Error::TooFewPlayers(players)),
            players if players > MOST_WITH_EQUITY => {
                return Err(Error::TooManyPlayers(MOST_WITH_EQUITY));
            }
            players if stub.count_ones() as usize + board.len() < 2 * players + BOARD => {
                return Err(Error::DeckExhausted);
            }
            _ => {}
        }
        let seated = seated.map(|(seat, range)| (Some(seat), range));
        let (mut players, mut named) = (ArrayVec::<Player, _>::new(), 0);
        let mut seed = u128::from(board.bits()) << 64 | u128::from(dead.bits());
        for (seat, range) in seated.chain((0..opponents).map(|_| (None, &*RANDOM))) {
            let elsewhere = !unseen & !range.only_hand().map_or(0, Cards::bits);
            let mut holdings = Vec::with_capacity(range.holdings.len());
            holdings.extend(
                range
                    .holdings
                    .iter()
                    .filter(|holding| holding.avoids(elsewhere)),
            );
            if let Some(seat) = seat.filter(|_| holdings.is_empty()) {
                return Err(Error::Blocked.at_seat(seat));
            }
            players.push(Player { seat, holdings });
            named |= range.named;
            seed = seed.rotate_left(7) ^ range.fingerprint;
        }
        players.sort_by_key(|player| player.holdings.len());
        let symmetry = Symmetry::apart_from(named)
            .keeping(board.bits())
            .keeping(dead.bits());
        Ok(Self {
            rules,
            board,
            dead,
            players,
            stub,
            unseen,
            symmetry,
            seed,
        })
    }

    /// The cards that the board lacks.
    fn missing(&self) -> usize {
        BOARD - self.board.len()
    }

    /// About how many boards [`for_each_board`](Self::for_each_board) visits.
    fn boards(&self) -> f64 {
        (choices(self.unseen.count_ones() as usize, self.missing()) / self.symmetry.order())
            .max(1.0)
    }

    /// Visits each whole board, with the number of boards that it stands for.
    fn for_each_board(&self, visit: &mut impl FnMut(Cards, f64)) {
        fn finish(mut left: u64, board: Cards, visit: &mut impl FnMut(Cards)) {
            if board.len() == BOARD {
                return visit(board);
            }
            for card in cards_in(left) {
                left &= left - 1;
                finish(left, board.plus(card.into()), visit);
            }
        }
        finish(self.unseen, self.board, &mut |board| {
            if let Some(copies) = self.symmetry.copies(board.bits()) {
                visit(board, copies);
            }
        });
    }
}

/// The ways to choose `count` of `all`.
fn choices(all: usize, count: usize) -> f64 {
    (0..count).fold(1.0, |ways, at| ways * (all - at) as f64 / (at + 1) as f64)
}

/// Splits pots that are listed by the bits of the players who won them.
fn split_pots(by_winners: &[f64]) -> Sums {
    let mut sums = Sums::default();
    for (winners, &pots) in (0u16..).zip(by_winners) {
        let (share, win) = (
            1.0 / f64::from(winners.count_ones()),
            f64::from(winners.is_power_of_two()),
        );
        let outcome = Outcome {
            share,
            win,
            tie: 1.0 - win,
        };
        players_in(winners).for_each(|player| sums[player].add(outcome, pots));
    }
    sums
}

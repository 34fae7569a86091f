//! The equities of ranges: the mean over all deals in which no card comes twice, each weighted by
//! the product of its hands' weights.
//!
//! Two players are counted in the quickest of three ways: by the table of `matchups`, as `one_hand`
//! after another, or with a `sweep` of each board. More are counted as `multiway` deals while those
//! are few, and else left to `sampling`. Each choice rests on a count of the work, never on a clock.

mod deal;
mod duel;
pub(crate) mod matchups;
mod multiway;
mod one_hand;
mod sampling;
mod sums;
mod sweep;
mod symmetry;

use super::{Cards, Error, Outcome, Range, Rules};
use deal::Deal;
pub(crate) use deal::Question;
pub(crate) use sampling::LEAST_MARGIN;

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
        let question = Question {
            board,
            dead,
            opponents: 0,
            margin,
        };
        self.answer(ranges, question)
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

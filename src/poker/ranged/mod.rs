//! The equities of ranges: the mean over all deals in which no card comes twice, each weighted by
//! the product of its hands' weights.
//!
//! Two players are counted by the quickest of `matchups`, `one_hand` and `sweep`. One player
//! against several random hands is looked up in `preflop`, or worked out by `opponents`. Any other
//! deal is counted by `multiway` if that is quick enough, and otherwise goes to `sampling`. Each
//! choice rests on an estimate of the work and never on a clock, so results are reproducible.

mod combinations;
mod deal;
mod duel;
mod field;
pub(crate) mod matchups;
mod multiway;
mod omaha;
mod one_hand;
mod opponents;
pub(crate) mod preflop;
mod run_outs;
mod sampling;
mod shuffle;
mod sums;
mod sweep;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod urns;

use super::{Cards, Error, Outcome, Range, Rules};
use deal::Deal;
pub(crate) use deal::Question;
use sums::OutcomeSums;
pub(crate) use tally::LEAST_MARGIN;

/// Deals that take longer than this to count need a margin.
const MOST_NANOSECONDS: f64 = 1e9;

/// The outcome of [`Rules::range_equity`].
#[derive(Clone, Debug, PartialEq)]
pub struct RangeEquity {
    outcomes: Vec<Option<Outcome>>,
    margin: f64,
}

impl RangeEquity {
    /// Turns sums and their margin into fractions by seat. `players` has the seat for each sum, or
    /// `None` for a random opponent.
    fn new(
        seats: usize,
        players: impl IntoIterator<Item = Option<usize>>,
        (sums, margin): (OutcomeSums, f64),
    ) -> Result<Self, Error> {
        // Every pot goes to someone, so the shares add up to the weight of all deals.
        let all: f64 = sums.iter().map(|outcome| outcome.share).sum();
        if all <= 0.0 {
            return Err(Error::NoDeal);
        }
        let mut outcomes = vec![None; seats];
        for (seat, Outcome { share, win, tie }) in players.into_iter().zip(sums) {
            let [share, win, tie] = [share, win, tie].map(|part| (part / all).clamp(0.0, 1.0));
            if let Some(seat) = seat {
                outcomes[seat] = Some(Outcome { share, win, tie });
            }
        }
        Ok(Self { outcomes, margin })
    }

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
    /// every share is within it. Against random hands alone, a margin lets the quicker way be taken.
    /// The same arguments give the same result.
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
            margin: margin.map(|margin| margin.max(LEAST_MARGIN)),
            has_outcomes: true,
        };
        self.answer(ranges, question)
    }

    /// [`range_equity`](Self::range_equity) for any [`Question`].
    pub(super) fn answer(self, ranges: &[Range], question: Question) -> Result<RangeEquity, Error> {
        let deal = Deal::new(self, ranges, question)?;
        let counted = match question.margin {
            _ if deal.players.len() == 2 => Some((duel::count(&deal), 0.0)),
            Some(margin) if deal.players[1].is_random => {
                against_random(&deal, margin, question.has_outcomes)
            }
            _ => multiway::count(&deal, MOST_NANOSECONDS).map(|sums| (sums, 0.0)),
        };
        let found = match counted {
            Some(found) => found,
            None => sampling::sample(&deal, question.margin.ok_or(Error::TooManyDeals)?)?,
        };
        let players = deal.players.iter().map(|player| player.seat);
        RangeEquity::new(ranges.len(), players, found)
    }
}

/// The sums and the margin of a deal in which all but the first player hold random hands. `None` if
/// `sampling` is quicker.
fn against_random(deal: &Deal, margin: f64, has_outcomes: bool) -> Option<(OutcomeSums, f64)> {
    let (others, sampling) = (&deal.players[1..], sampling::nanoseconds(deal, margin));
    // The first player's outcome tells the others' shares, but not how often they tie.
    if has_outcomes && others.iter().any(|player| player.seat.is_some()) {
        return Some((multiway::count(deal, sampling)?, 0.0));
    }
    let (first, margin) = preflop::look_up(deal, margin).or_else(|| {
        let (method, nanoseconds) = opponents::quicker_method(deal, margin);
        (nanoseconds <= sampling).then(|| opponents::outcome(deal, method, has_outcomes))
    })?;
    let mut sums = OutcomeSums::default();
    sums[0] = first;
    for other in &mut sums[1..=others.len()] {
        other.share = (1.0 - first.share) / others.len() as f64;
    }
    Some((sums, margin))
}

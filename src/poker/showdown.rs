//! Compares the hands of one deal.

use arrayvec::ArrayVec;

use super::{Cards, Error, Low, Rules, Value};

/// As many hold'em hands as one deck can deal.
pub(super) const MOST_SEATS: usize = 23;

/// The outcome of [`Rules::showdown`].
#[derive(Clone, Debug)]
pub struct Showdown {
    standings: ArrayVec<(usize, Value), MOST_SEATS>,
    /// The seats that hold the best low.
    low_winners: ArrayVec<usize, MOST_SEATS>,
}

impl Rules {
    /// Orders 2 to 23 hands. An empty hand is an empty seat.
    ///
    /// ```
    /// use croupier::poker::Rules;
    ///
    /// let hands = ["Ah Kd".parse()?, "7c 7d".parse()?, "As Kc".parse()?];
    /// let showdown = Rules::default().showdown(&hands, "Ad 9c 5h 2s Jd".parse()?)?;
    /// assert_eq!(showdown.winners().collect::<Vec<_>>(), [0, 2]);
    /// # Ok::<(), croupier::poker::Error>(())
    /// ```
    pub fn showdown(self, hands: &[Cards], board: Cards) -> Result<Showdown, Error> {
        if self.is_single_deck || !board.is_empty() {
            self.one_deck(hands, board)?;
        }
        let (mut standings, mut low_winners) = (ArrayVec::new(), ArrayVec::new());
        let mut best_low: Option<Low> = None;
        for (seat, hole) in seated(hands) {
            let dealt = self.deal(hole, board);
            let hand = dealt.map_err(|error| error.at_seat(seat))?;
            let added = standings.try_push((seat, hand.value()));
            added.map_err(|_| Error::TooManyPlayers(MOST_SEATS))?;
            let low = hand.low();
            if low.is_some() && low >= best_low {
                if std::mem::replace(&mut best_low, low) < low {
                    low_winners.clear();
                }
                low_winners.push(seat);
            }
        }
        if standings.len() < 2 {
            return Err(Error::TooFewPlayers(standings.len()));
        }
        standings.sort_by_key(|(_, value)| value.rank());
        Ok(Showdown {
            standings,
            low_winners,
        })
    }

    /// All the cards of a deal. Fails if one repeats or is not in the deck, or the board is too
    /// long.
    pub(super) fn one_deck(self, hands: &[Cards], board: Cards) -> Result<Cards, Error> {
        if board.len() > 5 {
            return Err(Error::LongBoard(board.len()));
        }
        self.check_deck(board)?;
        seated(hands).try_fold(board, |dealt, (seat, hole)| {
            let joined = self.check_deck(hole).and_then(|()| dealt.join(hole));
            joined.map_err(|error| error.at_seat(seat))
        })
    }
}

/// The hands that hold cards, with their seats.
pub(super) fn seated(hands: &[Cards]) -> impl Iterator<Item = (usize, Cards)> + Clone {
    let hands = hands.iter().copied().enumerate();
    hands.filter(|(_, hand)| !hand.is_empty())
}

impl Showdown {
    /// Each hand's seat, from 0, and its value: the best first, and ties in seat order.
    pub fn standings(&self) -> &[(usize, Value)] {
        &self.standings
    }

    /// The seats that win, or in hi-lo that have the best high hand; more than one is a split.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        let (_, best) = self.standings[0];
        let standings = self.standings.iter();
        let tied = standings.take_while(move |(_, value)| *value == best);
        tied.map(|&(seat, _)| seat)
    }

    /// The seats that have the best low. There are none if no hand has one, or the game has no low.
    pub fn low_winners(&self) -> impl Iterator<Item = usize> {
        self.low_winners.iter().copied()
    }

    /// The part of the pot, from 0 to 1, that `seat` takes.
    ///
    /// ```
    /// use croupier::poker::{Game, Rules};
    ///
    /// let hands = ["As 2s Kh Kd".parse()?, "Ad 2d Qh Jc".parse()?];
    /// let showdown = Rules::new(Game::OmahaHiLo).showdown(&hands, "Ks 3c 4h 8d 9c".parse()?)?;
    /// assert_eq!([showdown.share(0), showdown.share(1)], [0.75, 0.25]);
    /// # Ok::<(), croupier::poker::Error>(())
    /// ```
    pub fn share(&self, seat: usize) -> f64 {
        let high = fraction_won(seat, self.winners());
        if self.low_winners.is_empty() {
            high
        } else {
            (high + fraction_won(seat, self.low_winners())) / 2.0
        }
    }
}

/// The fraction that `seat` gets of a prize that the `winners` split.
fn fraction_won(seat: usize, winners: impl Iterator<Item = usize>) -> f64 {
    let count = |(own, all), winner| (own + u8::from(winner == seat), all + 1u8);
    let (own, all) = winners.fold((0, 0), count);
    f64::from(own) / f64::from(all)
}

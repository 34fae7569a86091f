//! Compares the hands of one deal.

use arrayvec::ArrayVec;

use super::{Cards, Error, Rules, Value};

/// As many hold'em hands as one deck can deal.
pub(super) const MOST_PLAYERS: usize = 23;

/// The outcome of [`Rules::showdown`].
#[derive(Clone, Debug)]
pub struct Showdown {
    standings: ArrayVec<(usize, Value), MOST_PLAYERS>,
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
        let mut standings = ArrayVec::new();
        for (seat, hole) in seated(hands) {
            let hand = self
                .deal(hole, board)
                .map_err(|error| error.at_seat(seat))?;
            let added = standings.try_push((seat, hand.value()));
            added.map_err(|_| Error::TooManyPlayers(MOST_PLAYERS))?;
        }
        if standings.len() < 2 {
            return Err(Error::TooFewPlayers(standings.len()));
        }
        standings.sort_by_key(|(_, value)| value.rank());
        Ok(Showdown { standings })
    }

    /// All the cards of a deal, if one deck can give them.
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

    /// The seats that win; more than one is a split.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        let (_, best) = self.standings[0];
        let tied = self
            .standings
            .iter()
            .take_while(move |(_, value)| *value == best);
        tied.map(|&(seat, _)| seat)
    }
}

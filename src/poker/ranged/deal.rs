//! Checks a question about ranges, and restates it in the form that every way of counting needs.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::symmetry::Symmetry;
use crate::poker::cards::cards_in;
use crate::poker::equity::{BOARD, check_players};
use crate::poker::pot::MOST_WITH_EQUITY;
use crate::poker::range::Holding;
use crate::poker::{Cards, Error, Game, Range, Rules};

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
    pub(crate) fn allow_ranges(self) -> Result<(), Error> {
        match self.whole_game() {
            Game::High | Game::ShortDeck => Ok(()),
            _ => Err(Error::NoRanges),
        }
    }
}

/// Ranges, a board and dead cards that have been checked and can be counted.
pub struct Deal {
    pub rules: Rules,
    pub board: Cards,
    pub dead: Cards,
    /// From the narrowest range to the widest.
    pub players: ArrayVec<RangePlayer, MOST_WITH_EQUITY>,
    /// The deck without the board and the dead cards.
    pub stub: u64,
    /// The stub without the hands that are known.
    pub unseen: u64,
    pub symmetry: Symmetry,
    /// The seed of sampling depends on nothing but the deal, so threads change no result.
    pub seed: u128,
}

pub struct RangePlayer {
    /// `None` for a random opponent.
    pub seat: Option<usize>,
    /// The hands that the known cards leave.
    pub holdings: Vec<Holding>,
}

impl Deal {
    pub fn new(rules: Rules, ranges: &[Range], question: Question) -> Result<Self, Error> {
        static RANDOM: LazyLock<Range> = LazyLock::new(|| "random".parse().expect("a range"));
        let Question { board, dead, .. } = question;
        rules.allow_ranges()?;
        let known = |range: &Range| range.only_hand().unwrap_or_default();
        let hands = Vec::from_iter(ranges.iter().map(known));
        let unseen = rules.deck() & !rules.one_deck(&hands, board)?.join(dead)?.bits();
        let stub = rules.deck() & !board.bits() & !dead.bits();
        let seats = ranges.iter().enumerate();
        let seated = seats.filter(|(_, range)| !range.holdings.is_empty());
        let count = seated.clone().count() + question.opponents;
        check_players(count)?;
        if stub.count_ones() as usize + board.len() < 2 * count + BOARD {
            return Err(Error::DeckExhausted);
        }
        let seated = seated.map(|(seat, range)| (Some(seat), range));
        let (mut players, mut named) = (ArrayVec::<RangePlayer, _>::new(), 0);
        let mut seed = u128::from(board.bits()) << 64 | u128::from(dead.bits());
        for (seat, range) in seated.chain((0..question.opponents).map(|_| (None, &*RANDOM))) {
            let elsewhere = !unseen & !range.only_hand().map_or(0, Cards::bits);
            let mut holdings = Vec::with_capacity(range.holdings.len());
            holdings.extend(range.holdings.iter().filter(|hand| hand.avoids(elsewhere)));
            if let Some(seat) = seat.filter(|_| holdings.is_empty()) {
                return Err(Error::Blocked.at_seat(seat));
            }
            players.push(RangePlayer { seat, holdings });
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
    pub fn missing(&self) -> usize {
        BOARD - self.board.len()
    }

    /// About how many boards [`for_each_board`](Self::for_each_board) visits.
    pub fn boards(&self) -> f64 {
        let all = choices(self.unseen.count_ones() as usize, self.missing());
        (all / self.symmetry.order()).max(1.0)
    }

    /// Visits each whole board, with the number of boards that it stands for.
    pub fn for_each_board(&self, visit: &mut impl FnMut(Cards, f64)) {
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
pub fn choices(all: usize, count: usize) -> f64 {
    (0..count).fold(1.0, |ways, at| ways * (all - at) as f64 / (at + 1) as f64)
}

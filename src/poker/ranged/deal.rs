//! Checks a deal of ranges, and puts it in the form that every counting and sampling method takes.

use std::rc::Rc;

use arrayvec::ArrayVec;
use rand_pcg::Pcg64Mcg;

use super::combinations::{choices, for_each_choice};
use super::shuffle::seeded;
use super::symmetry::Symmetry;
use crate::poker::equity::{BOARD, check_players};
use crate::poker::pot::MOST_WITH_EQUITY;
use crate::poker::range::{Holding, all_hands, are_random};
use crate::poker::{Cards, Error, Game, Range, Rules};

/// Everything besides the ranges that their equities depend on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question {
    pub board: Cards,
    pub dead: Cards,
    /// Players with random hands, whose own shares are not wanted.
    pub opponents: usize,
    /// The 95% margin that sampling must reach. `None` forbids sampling.
    pub margin: Option<f64>,
    /// Whether wins and ties are wanted beside the shares.
    pub has_outcomes: bool,
}

impl Rules {
    /// Fails unless the game has two hole cards and a board.
    pub(crate) fn allow_ranges(self) -> Result<(), Error> {
        match self.whole_game() {
            Game::High | Game::ShortDeck => Ok(()),
            game if game.has_board() => Err(Error::NoRanges),
            _ => Err(Error::NoBoardToFinish),
        }
    }
}

/// Ranges, a board and dead cards that have been checked and can be counted.
pub struct Deal {
    pub rules: Rules,
    pub board: Cards,
    pub dead: Cards,
    /// The known hands, then the ranges from the narrowest to the widest, then the random hands.
    pub players: ArrayVec<RangePlayer, MOST_WITH_EQUITY>,
    /// The deck without the board and the dead cards.
    pub stub: u64,
    /// The stub without the hands that are known.
    pub unseen: u64,
    pub symmetry: Symmetry,
    /// A hash of all the ranges, which seeds the sampling.
    fingerprint: u128,
}

#[derive(Clone)]
pub struct RangePlayer {
    /// `None` for a random opponent.
    pub seat: Option<usize>,
    /// The hands of the range that no known card blocks.
    pub holdings: Rc<[Holding]>,
    /// Whether the player holds every pair of unseen cards with equal weight.
    pub is_random: bool,
}

impl RangePlayer {
    fn new(seat: Option<usize>, holdings: impl Iterator<Item = Holding>, unseen: u64) -> Self {
        let holdings = Rc::<[_]>::from_iter(holdings);
        let possible = choices(unseen.count_ones() as usize, 2) as usize;
        let is_random = are_random(&holdings, possible) && holdings[0].avoids(!unseen);
        Self {
            seat,
            holdings,
            is_random,
        }
    }

    pub fn total_weight(&self) -> f64 {
        self.holdings.iter().map(|hand| hand.weight).sum()
    }
}

impl Deal {
    pub fn new(rules: Rules, ranges: &[Range], question: Question) -> Result<Self, Error> {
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
        let (mut players, mut named, mut fingerprint) = (ArrayVec::<_, _>::new(), 0, 0u128);
        for (seat, range) in seated {
            let elsewhere = !unseen & !range.only_hand().map_or(0, Cards::bits);
            let holdings = range.holdings.iter().filter(|hand| hand.avoids(elsewhere));
            if holdings.clone().next().is_none() {
                return Err(Error::Blocked.at_seat(seat));
            }
            players.push(RangePlayer::new(Some(seat), holdings.copied(), unseen));
            named |= range.named;
            fingerprint = fingerprint.rotate_left(7) ^ range.fingerprint;
        }
        if question.opponents > 0 {
            let holdings = all_hands().filter(|hand| hand.avoids(!unseen));
            let opponent = RangePlayer::new(None, holdings, unseen);
            players.extend(std::iter::repeat_n(opponent, question.opponents));
        }
        let is_drawn = |player: &RangePlayer| !player.holdings[0].avoids(unseen);
        players.sort_by_key(|it| (is_drawn(it), it.is_random, it.holdings.len()));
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
            fingerprint,
        })
    }

    pub fn rng(&self) -> Pcg64Mcg {
        let (ranges, players) = (self.fingerprint as u64, self.players.len() as u64);
        seeded([self.board.bits(), self.dead.bits(), ranges, players])
    }

    /// How many cards the board lacks.
    pub fn missing(&self) -> usize {
        BOARD - self.board.len()
    }

    /// About how many boards [`for_each_board`](Self::for_each_board) visits.
    pub fn boards(&self) -> f64 {
        let all = choices(self.unseen.count_ones() as usize, self.missing());
        (all / self.symmetry.order()).max(1.0)
    }

    /// Visits each complete board up to the symmetry of suits, with the number of boards that it
    /// stands for.
    pub fn for_each_board(&self, visit: &mut impl FnMut(Cards, f64)) {
        for_each_choice(self.unseen, self.missing(), self.board, &mut |board| {
            if let Some(copies) = self.symmetry.copies(board.bits()) {
                visit(board, copies);
            }
        });
    }
}

//! Each player's exact share of the pot over every way to finish the board.
//!
//! Suits matter only for flushes. So the boards are first counted by their ranks, of which there
//! are at most 6,175 choices. Then each board on which a flush wins is paid to that flush instead.

use arrayvec::ArrayVec;

use super::low::low_ranks;
use super::omaha::{self, Triples};
use super::pot::{Best, MOST_WITH_EQUITY, POT, PotTally, Takings};
use super::ranks::{Ranks, for_each_draw, for_each_subset, supply};
use super::showdown::seated;
use super::tables::layout::first_slot;
use super::tables::{self, ValueTable};
use super::{Cards, Error, Game, Low, Outcome, Rules, Suit};

/// The cards of a complete board.
pub(super) const BOARD: usize = 5;

type ByPlayer<T> = ArrayVec<T, MOST_WITH_EQUITY>;

/// The outcome of [`Rules::equity`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equity {
    /// Each player's seat and what they take on all boards together.
    pub(super) takings: ArrayVec<(usize, Takings), MOST_WITH_EQUITY>,
    pub(super) boards: u64,
}

impl Equity {
    /// The number of ways to finish the board.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// The share of the pot, from 0 to 1, of the hand in `seat`; `None` for an empty seat.
    pub fn share(&self, seat: usize) -> Option<f64> {
        Some(self.outcome(seat)?.share)
    }

    /// The share of the hand in `seat`, with its wins and ties; `None` for an empty seat.
    pub fn outcome(&self, seat: usize) -> Option<Outcome> {
        let fractions = self.fractions(seat)?;
        let [share, win, tie] = fractions.map(|(part, all)| part as f64 / all as f64);
        Some(Outcome { share, win, tie })
    }

    /// The share, the wins and the ties in millionths, rounded half up from the exact fractions.
    pub(crate) fn millionths(&self, seat: usize) -> Option<[u64; 3]> {
        let fractions = self.fractions(seat)?;
        Some(fractions.map(|(part, all)| (part * 1_000_000 + all / 2) / all))
    }

    /// The share, the wins and the ties, each as a numerator and a denominator.
    pub(super) fn fractions(&self, seat: usize) -> Option<[(u64, u64); 3]> {
        let (_, takings) = self.takings.iter().find(|(other, _)| *other == seat)?;
        Some([
            (takings.units, self.boards * POT),
            (takings.wins.into(), self.boards),
            (takings.ties.into(), self.boards),
        ])
    }
}

impl Rules {
    /// The equities of 2 to 10 hands of hold'em, Omaha, Omaha hi-lo or short deck on a board of 0 to
    /// 5 cards. Every board is counted; none is sampled. An empty hand is an empty seat.
    ///
    /// ```
    /// use croupier::poker::{Cards, Rules};
    ///
    /// let equity = Rules::default().equity(&["AhKh".parse()?, "QsQd".parse()?], Cards::EMPTY)?;
    /// assert_eq!(equity.boards(), 1_712_304);
    /// assert_eq!(equity.share(0).map(|share| format!("{share:.4}")), Some("0.4621".into()));
    /// # Ok::<(), croupier::poker::Error>(())
    /// ```
    pub fn equity(self, hands: &[Cards], board: Cards) -> Result<Equity, Error> {
        self.equity_without(hands, board, Cards::EMPTY)
    }

    /// As [`equity`](Self::equity), with the `dead` cards taken out of the deck.
    pub fn equity_without(
        self,
        hands: &[Cards],
        board: Cards,
        dead: Cards,
    ) -> Result<Equity, Error> {
        let stub = self.stub(hands, board, dead)?;
        let holes: ArrayVec<_, _> = seated(hands).map(|(_, hole)| hole).collect();
        let mut count = BoardCount {
            table: self.table(),
            is_omaha: self.game == Game::Omaha,
            has_low: self.has_low,
            pots: PotTally::new(holes.len()),
            holes,
            board,
            stub,
            boards: Vec::new(),
            index_by_slot: [0; first_slot(BOARD)],
        };
        let boards = count.by_ranks();
        for suit in Suit::ALL {
            count.move_flushes(suit);
        }
        for choice in count.boards {
            let (high, low) = (choice.by_ranks.winners, choice.low_winners);
            count.pots.pay(high, low, choice.left.into());
        }
        let seats = seated(hands).map(|(seat, _)| seat);
        let takings = seats.zip(count.pots.takings()).collect();
        Ok(Equity { takings, boards })
    }

    /// The bits of the cards that can still come on the board. Fails if the deal has no equities,
    /// or too few cards are left to finish the board.
    pub(super) fn stub(self, hands: &[Cards], board: Cards, dead: Cards) -> Result<u64, Error> {
        let stub = self.unseen(hands, board, dead)?;
        check_players(seated(hands).count())?;
        if stub.count_ones() as usize + board.len() < BOARD {
            return Err(Error::DeckExhausted);
        }
        Ok(stub)
    }

    /// The bits of the cards that are not held, on the board or dead. Fails if the game has no
    /// board, a card repeats or a hand has the wrong size.
    pub(super) fn unseen(self, hands: &[Cards], board: Cards, dead: Cards) -> Result<u64, Error> {
        if !self.whole_game().has_board() {
            return Err(Error::NoBoardToFinish);
        }
        let unseen = self.deck() & !self.one_deck(hands, board)?.join(dead)?.bits();
        for (seat, hole) in seated(hands) {
            match (self.game, hole.len()) {
                (Game::Omaha, 4..=6) => {}
                (Game::Omaha, held) => return Err(Error::OmahaHoleCards(held).at_seat(seat)),
                (_, 2) => {}
                (_, held) => return Err(Error::HoldemHoleCards(held).at_seat(seat)),
            }
        }
        Ok(unseen)
    }
}

/// Fails unless there are 2 to [`MOST_WITH_EQUITY`] players.
pub(super) fn check_players(players: usize) -> Result<(), Error> {
    match players {
        ..2 => Err(Error::TooFewPlayers(players)),
        2..=MOST_WITH_EQUITY => Ok(()),
        _ => Err(Error::TooManyPlayers(MOST_WITH_EQUITY)),
    }
}

/// One choice of the board's ranks.
struct RankedBoard {
    /// The winners when suits are ignored.
    by_ranks: Best,
    low_winners: u16,
    /// The boards of these ranks on which no flush has won.
    left: u16,
}

/// The state of counting one deal's boards.
struct BoardCount {
    table: ValueTable,
    is_omaha: bool,
    has_low: bool,
    holes: ByPlayer<Cards>,
    board: Cards,
    stub: u64,
    boards: Vec<RankedBoard>,
    /// The index in `boards` of each choice of ranks, by its [`board_slot`].
    index_by_slot: [u16; first_slot(BOARD)],
    pots: PotTally,
}

impl BoardCount {
    /// Fills `boards` with every choice of ranks, and returns how many boards those stand for.
    fn by_ranks(&mut self) -> u64 {
        let (table, mut all) = (self.table, 0);
        let ranks = |hole: &Cards| (Ranks::of(hole.bits()), hole.len());
        let holes = ByPlayer::from_iter(self.holes.iter().map(ranks));
        let lows = ByPlayer::from_iter(self.holes.iter().map(|hole| low_ranks(hole.bits())));
        let (dealt, missing) = (Ranks::of(self.board.bits()), BOARD - self.board.len());
        for_each_draw(&supply(self.stub), missing, dealt, &mut |board, ways| {
            let best = if self.is_omaha {
                let triples = Triples::of(board, BOARD);
                let value = |&(hole, held): &(Ranks, usize)| triples.best(table, hole, held);
                Best::of(holes.iter().map(value))
            } else {
                let hash = |(hole, _): &(Ranks, usize)| hole.hash.wrapping_add(board.hash);
                let hashes = holes.iter().map(hash);
                Best::of(hashes.map(|hash| table.by_ranks(hash, BOARD + 2)))
            };
            let low_winners = self.has_low.then(|| low_winners(&lows, board));
            self.index_by_slot[board_slot(board.hash)] = self.boards.len() as u16;
            self.boards.push(RankedBoard {
                by_ranks: best,
                low_winners: low_winners.unwrap_or(0),
                left: ways as u16,
            });
            all += u64::from(ways);
        });
        all
    }

    /// Pays the boards on which a flush in `suit` wins. No board has three cards in each of two
    /// suits, so none is paid twice.
    fn move_flushes(&mut self, suit: Suit) {
        let (table, shown) = (self.table, self.board.ranks_in(suit));
        let held = ByPlayer::from_iter(self.holes.iter().map(|hole| hole.ranks_in(suit)));
        let fewest = match held.iter().map(|ranks| ranks.count_ones()).max() {
            Some(2..) => 3,
            Some(most) if !self.is_omaha => 5 - most,
            _ => return,
        };
        let shift = 16 * suit as u32;
        let suited = (self.stub >> shift) as u16;
        let others = supply(self.stub & !(0xFFFF << shift));
        let (missing, dealt) = (BOARD - self.board.len(), self.board.rank_hash());
        for drawn in fewest.saturating_sub(shown.count_ones()) as usize..=missing {
            // At most two cards of other suits, of thirteen ranks.
            let mut rests = ArrayVec::<(u32, u32), 91>::new();
            let mut add_rest = |rest: Ranks, ways| rests.push((rest.hash, ways));
            for_each_draw(&others, missing - drawn, Ranks::default(), &mut add_rest);
            for_each_subset(suited, drawn, shown, dealt, &mut |on_board, hash| {
                let flush = Best::of(held.iter().map(|&hole| {
                    if self.is_omaha {
                        omaha::best_flush(table, hole, on_board)
                    } else {
                        table.by_flush(hole | on_board)
                    }
                }));
                let mut taken = 0;
                for &(rest, ways) in &rests {
                    let at = self.index_by_slot[board_slot(hash.wrapping_add(rest))];
                    let choice = &mut self.boards[usize::from(at)];
                    let moved = ways * u32::from(flush.value < choice.by_ranks.value);
                    choice.left -= moved as u16;
                    match choice.low_winners {
                        0 => taken += moved,
                        lows => self.pots.pay(flush.winners, lows, moved),
                    }
                }
                self.pots.pay(flush.winners, 0, taken);
            });
        }
    }
}

/// A bit for each player whose Omaha hand, given by its low ranks, has the best low.
fn low_winners(holes: &[u8], board: Ranks) -> u16 {
    let board = low_ranks(board.each(BOARD).fold(0, |bits, rank| bits | 1 << rank));
    let value = |&hole: &u8| Low::of_omaha(hole, board).map_or(u16::MAX, |low| low.0.into());
    Best::of(holes.iter().map(value)).winners
}

/// A perfect hash of a board's five ranks, below `first_slot(BOARD)`.
#[inline(always)]
fn board_slot(board_hash: u32) -> usize {
    tables::slot(board_hash, BOARD) % first_slot(BOARD)
}

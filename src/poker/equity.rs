//! Each player's exact share of the pot over every way to finish the board.
//!
//! Suits matter only for flushes. So the boards are first counted by their ranks, of which there
//! are at most 6,175 choices, and then those on which a flush wins are moved to its holder.

use arrayvec::ArrayVec;

use super::census::{Ranks, for_each_draw, for_each_subset, supply};
use super::omaha::{self, Triples};
use super::showdown::seated;
use super::tables::layout::{NO_HAND, first_slot};
use super::tables::{self, Table};
use super::{Cards, Error, Game, Rules, Suit};

const MOST_PLAYERS: usize = 10;
const BOARD: usize = 5;
/// A pot of this many units splits evenly among any number of players up to ten.
const POT: u64 = 2520;

/// The outcome of [`Rules::equity`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equity {
    /// Each player's seat and the units that they win on all boards together.
    pub(super) winnings: ArrayVec<(usize, u64), MOST_PLAYERS>,
    boards: u64,
}

impl Equity {
    /// The number of ways to finish the board.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// The share of the pot, from 0 to 1, of the hand in `seat`; `None` for an empty seat.
    pub fn share(&self, seat: usize) -> Option<f64> {
        Some(self.won(seat)? as f64 / (self.boards * POT) as f64)
    }

    /// The share in millionths, rounded half up from the exact fraction.
    pub(crate) fn millionths(&self, seat: usize) -> Option<u64> {
        let all = self.boards * POT;
        Some((self.won(seat)? * 1_000_000 + all / 2) / all)
    }

    fn won(&self, seat: usize) -> Option<u64> {
        let mut winnings = self.winnings.iter();
        winnings.find_map(|&(other, won)| (other == seat).then_some(won))
    }
}

impl Rules {
    /// The equities of 2 to 10 hands of hold'em, Omaha or short deck on a board of 0 to 5 cards.
    /// Every board is counted; none is sampled. An empty hand is an empty seat.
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
        let stub = self.stub(hands, board)?;
        let mut count = Count {
            table: self.table(),
            is_omaha: self.game == Game::Omaha,
            holes: seated(hands).map(|(_, hole)| hole).collect(),
            board,
            stub,
            boards: Vec::new(),
            places: [0; first_slot(BOARD)],
            won: [0; MOST_PLAYERS],
        };
        let boards = count.by_ranks();
        Suit::ALL
            .into_iter()
            .for_each(|suit| count.move_flushes(suit));
        count.settle();
        let seats = seated(hands).map(|(seat, _)| seat);
        let winnings = seats.zip(count.won).collect();
        Ok(Equity { winnings, boards })
    }

    /// The bits of the cards that may yet come, if the deal is one that has equities.
    pub(super) fn stub(self, hands: &[Cards], board: Cards) -> Result<u64, Error> {
        if !self.game.has_board() {
            return Err(Error::NoBoardToFinish);
        }
        let stub = self.deck() & !self.one_deck(hands, board)?.bits();
        for (seat, hole) in seated(hands) {
            match (self.game, hole.len()) {
                (Game::Omaha, 4..=6) => {}
                (Game::Omaha, held) => return Err(Error::OmahaHoleCards(held).at_seat(seat)),
                (_, 2) => {}
                (_, held) => return Err(Error::HoldemHoleCards(held).at_seat(seat)),
            }
        }
        match seated(hands).count() {
            players @ ..2 => Err(Error::TooFewPlayers(players)),
            players if players > MOST_PLAYERS => Err(Error::TooManyPlayers(MOST_PLAYERS)),
            _ if stub.count_ones() as usize + board.len() < BOARD => Err(Error::DeckExhausted),
            _ => Ok(stub),
        }
    }
}

/// The best value at a showdown, and a bit for each player who has it.
#[derive(Clone, Copy)]
struct Best {
    value: u16,
    winners: u16,
}

impl Best {
    #[inline(always)]
    fn of(values: impl Iterator<Item = u16>) -> Self {
        let none = Self {
            value: NO_HAND,
            winners: 0,
        };
        values.enumerate().fold(none, |best, (player, value)| Self {
            value: best.value.min(value),
            winners: (best.winners * u16::from(best.value <= value))
                | (u16::from(value <= best.value) << player),
        })
    }
}

struct Count {
    table: Table,
    is_omaha: bool,
    holes: ArrayVec<Cards, MOST_PLAYERS>,
    board: Cards,
    stub: u64,
    /// For each choice of ranks: who wins by ranks, and on how many boards no flush has beaten them.
    boards: Vec<(Best, u32)>,
    /// Where in `boards` each choice of ranks is, by its slot.
    places: [u16; first_slot(BOARD)],
    won: [u64; MOST_PLAYERS],
}

impl Count {
    /// Fills `boards`, and gives their number.
    fn by_ranks(&mut self) -> u64 {
        let (table, mut all) = (self.table, 0);
        let holes = self
            .holes
            .iter()
            .map(|hole| (Ranks::of(hole.bits()), hole.len()));
        let holes: ArrayVec<_, MOST_PLAYERS> = holes.collect();
        let (dealt, missing) = (Ranks::of(self.board.bits()), BOARD - self.board.len());
        for_each_draw(&supply(self.stub), missing, dealt, &mut |board, ways| {
            let best = if self.is_omaha {
                let triples = Triples::of(board, BOARD);
                Best::of(
                    holes
                        .iter()
                        .map(|&(hole, held)| triples.best(table, hole, held)),
                )
            } else {
                let hashes = holes
                    .iter()
                    .map(|(hole, _)| hole.hash.wrapping_add(board.hash));
                Best::of(hashes.map(|hash| table.by_ranks(hash, BOARD + 2)))
            };
            self.places[place(board.hash)] = self.boards.len() as u16;
            self.boards.push((best, ways));
            all += u64::from(ways);
        });
        all
    }

    /// Pays the boards on which a flush in `suit` wins. No board has three of two suits.
    fn move_flushes(&mut self, suit: Suit) {
        let (table, shown) = (self.table, self.board.ranks_in(suit));
        let held: ArrayVec<u16, MOST_PLAYERS> =
            self.holes.iter().map(|hole| hole.ranks_in(suit)).collect();
        let fewest = match held.iter().map(|ranks| ranks.count_ones()).max() {
            Some(2..) => 3,
            Some(most) if !self.is_omaha => 5 - most,
            _ => return,
        };
        let shift = 16 * suit as u32;
        let (suited, others) = (
            (self.stub >> shift) as u16,
            supply(self.stub & !(0xFFFF << shift)),
        );
        let missing = BOARD - self.board.len();
        for drawn in fewest.saturating_sub(shown.count_ones()) as usize..=missing {
            // At most two cards of other suits, of thirteen ranks.
            let mut rests = ArrayVec::<(u32, u32), 91>::new();
            for_each_draw(
                &others,
                missing - drawn,
                Ranks::default(),
                &mut |rest, ways| rests.push((rest.hash, ways)),
            );
            for_each_subset(
                suited,
                drawn,
                shown,
                self.board.rank_hash(),
                &mut |on_board, hash| {
                    let flush = Best::of(held.iter().map(|&hole| {
                        if self.is_omaha {
                            omaha::best_flush(table, hole, on_board)
                        } else {
                            table.by_flush(hole | on_board)
                        }
                    }));
                    let mut taken = 0;
                    for &(rest, ways) in &rests {
                        let at = self.places[place(hash.wrapping_add(rest))];
                        let (by_ranks, left) = &mut self.boards[usize::from(at)];
                        let moved = ways * u32::from(flush.value < by_ranks.value);
                        *left -= moved;
                        taken += moved;
                    }
                    pay(&mut self.won, flush.winners, taken);
                },
            );
        }
    }

    /// Pays the boards that no flush wins.
    fn settle(&mut self) {
        let mut by_winners = vec![0; 1 << self.holes.len()];
        for &(best, boards) in &self.boards {
            by_winners[usize::from(best.winners)] += boards;
        }
        for (winners, boards) in (0..).zip(by_winners).filter(|&(_, boards)| boards > 0) {
            pay(&mut self.won, winners, boards);
        }
    }
}

#[inline(always)]
fn place(board_hash: u32) -> usize {
    tables::slot(board_hash, BOARD) % first_slot(BOARD)
}

#[inline(always)]
fn pay(won: &mut [u64; MOST_PLAYERS], mut winners: u16, boards: u32) {
    let share = if winners.is_power_of_two() {
        POT
    } else {
        POT / u64::from(winners.count_ones())
    };
    while winners != 0 {
        won[winners.trailing_zeros() as usize] += share * u64::from(boards);
        winners &= winners - 1;
    }
}

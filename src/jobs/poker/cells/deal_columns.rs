//! The columns that hold a deal's cards, and reading one row of them.

use super::notation::{CardNotation, fast_cards, uci_number};
use super::ranges::RangeReader;
use super::street::Streets;
use super::watch::Watched;
use crate::jobs::vocabulary::is_blank;
use crate::poker::numbers::uci_card;
use crate::poker::{Cards, Error};
use crate::table::{ErrorKind, Reject, Row};

/// Where the players' cards are.
pub enum Seats {
    /// Each player's columns.
    Columns(Vec<Vec<usize>>),
    /// One player, as pairs of numbers for suit and rank.
    Uci(Vec<usize>),
    /// Two players' five cards, one after the other in these columns.
    TenCards(Vec<usize>),
}

pub struct DealColumns {
    pub seats: Seats,
    pub notation: CardNotation,
    pub board: Vec<usize>,
    /// Columns whose cards are the board's too, and may be in it already.
    pub echoes: Vec<usize>,
    /// The street of each row, if the board is read only that far.
    pub streets: Option<Streets>,
    pub watched: Vec<Watched>,
}

impl DealColumns {
    pub fn players(&self) -> usize {
        match &self.seats {
            Seats::Columns(players) => players.len(),
            Seats::Uci(_) => 1,
            Seats::TenCards(_) => 2,
        }
    }

    /// Puts each player's cards into `hands`, and gives the board.
    pub fn read(&self, row: Row, hands: &mut Vec<Cards>) -> Result<Cards, Reject> {
        hands.clear();
        self.add_hands(row, hands, None)?;
        self.read_rest(row)
    }

    /// Adds each player's cards to `hands`. A player whose cell holds a range gets no cards.
    #[inline]
    pub fn add_hands(
        &self,
        row: Row,
        hands: &mut Vec<Cards>,
        mut ranges: Option<&mut RangeReader>,
    ) -> Result<(), Reject> {
        match &self.seats {
            Seats::Columns(players) => {
                for (seat, columns) in players.iter().enumerate() {
                    let hand = match (self.gather(row, columns), &mut ranges, &columns[..]) {
                        (Err(error), Some(ranges), &[only]) if !self.notation.covers(only) => {
                            ranges.read(hands.len(), row.trimmed(only), error)
                        }
                        (hand, ..) => hand,
                    };
                    let seated = |error: Error| match players.len() {
                        1 => error,
                        _ => error.at_seat(seat),
                    };
                    hands.push(hand.map_err(seated)?);
                }
            }
            Seats::Uci(columns) => hands.push(read_uci(row, columns)?),
            Seats::TenCards(columns) => hands.extend(read_ten(row, columns, &self.notation)?),
        }
        Ok(())
    }

    /// Checks the watched columns, and gives the board.
    #[inline]
    pub fn read_rest(&self, row: Row) -> Result<Cards, Reject> {
        self.check_watched(row)?;
        self.read_board(row)
    }

    #[inline]
    pub fn check_watched(&self, row: Row) -> Result<(), Reject> {
        for watched in &self.watched {
            let (notation, at) = (&self.notation, watched.column);
            if !notation.covers(at) {
                watched.check(row)?;
            } else if notation.read(row, at).is_ok_and(|cards| !cards.is_empty()) {
                return Err(watched.rejection(row.trimmed(at)));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn read_board(&self, row: Row) -> Result<Cards, Reject> {
        if let Some(streets) = &self.streets {
            return streets.read(row, &self.notation);
        }
        let add_echo = |board: Cards, &at: &usize| Ok(board.union(self.read_cell(row, at)?));
        let board = self.gather(row, &self.board);
        let board = board.and_then(|board| self.echoes.iter().try_fold(board, add_echo));
        board.map_err(|error| Reject::from(error).within("board"))
    }

    fn gather(&self, row: Row, columns: &[usize]) -> Result<Cards, Error> {
        let mut cells = columns.iter().map(|&column| self.read_cell(row, column));
        cells.try_fold(Cards::EMPTY, |all, cards| all.join(cards?))
    }

    fn read_cell(&self, row: Row, column: usize) -> Result<Cards, Error> {
        if self.notation.covers(column) {
            return self.notation.read(row, column);
        }
        match fast_cards(row.cell(column)) {
            Cards::UNREAD => Cards::from_bytes(row.cell(column)),
            cards => Ok(cards),
        }
    }

    /// Refuses to play a board with one hole card, or in place of a lone player's hidden two.
    pub fn check_hole_cards(&self, hands: &[Cards], board: Cards) -> Result<(), Reject> {
        let Seats::Columns(players) = &self.seats else {
            return Ok(());
        };
        let is_short = |(columns, hand): (&Vec<usize>, &Cards)| match hand.len() {
            0 => players.len() == 1 && !columns.is_empty(),
            held => held == 1,
        };
        let short = players.iter().zip(hands).position(is_short);
        let Some(seat) = short.filter(|_| !board.is_empty()) else {
            return Ok(());
        };
        let held = hands[seat].len();
        let cause = format!("a board needs at least 2 hole cards and this hand has {held}");
        let reject = Reject::new(ErrorKind::Incomplete, cause);
        Err(match players.len() {
            1 => reject,
            _ => reject.within(format!("hand {}", seat + 1)),
        })
    }
}

fn read_uci(row: Row, columns: &[usize]) -> Result<Cards, Reject> {
    let mut hand = Cards::EMPTY;
    for &[suit, rank] in columns.as_chunks().0 {
        match uci_card(uci_number(row.cell(suit)), uci_number(row.cell(rank))) {
            Some(card) => hand = hand.join(card.into())?,
            None => match (row.trimmed(suit), row.trimmed(rank)) {
                (suit, rank) if is_blank(suit) && is_blank(rank) => {}
                (suit, rank) => {
                    let cause = format!(
                        "not a card: suit {suit:?} and rank {rank:?}; suits are 1 to 4, \
                         ranks 1 to 14"
                    );
                    return Err(Reject::new(ErrorKind::Syntax, cause));
                }
            },
        }
    }
    Ok(hand)
}

fn read_ten(row: Row, columns: &[usize], notation: &CardNotation) -> Result<[Cards; 2], Reject> {
    let cards = |&column: &usize| notation.list(column, |at| row.trimmed(at));
    let all = Result::<Vec<_>, _>::from_iter(columns.iter().flat_map(cards))?;
    if all.len() != 10 {
        let kind = if all.len() < 10 {
            ErrorKind::Incomplete
        } else {
            ErrorKind::TooMany
        };
        let cause = format!("two hands need 10 cards and this row has {}", all.len());
        return Err(Reject::new(kind, cause));
    }
    let hand = |seat: usize| Cards::new(&all[5 * seat..][..5]).map_err(|error| error.at_seat(seat));
    Ok([hand(0)?, hand(1)?])
}

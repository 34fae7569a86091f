//! Where the cards of a row are, and reading them.

use super::find::likeness;
use crate::poker::notation::cards;
use crate::poker::uci::uci_card;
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
    pub board: Vec<usize>,
    /// Columns without cards in the first rows, and their names. Cards that turn up in one may
    /// belong to the deal, so the row is rejected rather than scored without them.
    pub unseen: Vec<(usize, String)>,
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
        match &self.seats {
            Seats::Columns(players) => {
                for (seat, columns) in players.iter().enumerate() {
                    let seated = |error: Error| match players.len() {
                        1 => error,
                        _ => error.at_seat(seat),
                    };
                    hands.push(gather(row, columns).map_err(seated)?);
                }
            }
            Seats::Uci(columns) => hands.push(read_uci(row, columns)?),
            Seats::TenCards(columns) => hands.extend(read_ten(row, columns)?),
        }
        for (column, name) in &self.unseen {
            if !row.cell(*column).is_empty() {
                refuse_late_cards(row.trimmed(*column), name)?;
            }
        }
        gather(row, &self.board).map_err(|error| Reject::from(error).within("board"))
    }
}

fn gather(row: Row, columns: &[usize]) -> Result<Cards, Error> {
    let mut cells = columns.iter().map(|&column| row.cell(column));
    cells.try_fold(Cards::EMPTY, |all, cell| all.join(Cards::from_bytes(cell)?))
}

fn refuse_late_cards(cell: &str, name: &str) -> Result<(), Reject> {
    if likeness(cell).is_none_or(|found| found.cards == 0 || !found.is_clean) {
        return Ok(());
    }
    let cause = format!(
        "column {name:?} holds the cards {cell} but next to none in the first rows; \
         name the columns to read with --column and --board-column"
    );
    Err(Reject::new(ErrorKind::Illegal, cause))
}

fn read_uci(row: Row, columns: &[usize]) -> Result<Cards, Reject> {
    let mut hand = Cards::EMPTY;
    for &[suit, rank] in columns.as_chunks().0 {
        match uci_card(uci_number(row.cell(suit)), uci_number(row.cell(rank))) {
            Some(card) => hand = hand.join(card.into())?,
            None => match (row.trimmed(suit), row.trimmed(rank)) {
                ("", "") => {}
                (suit, rank) => {
                    let cause = format!(
                        "not a card: suit {suit:?} and rank {rank:?}; suits are 1 to 4, ranks 1 to 13"
                    );
                    return Err(Reject::new(ErrorKind::Syntax, cause));
                }
            },
        }
    }
    Ok(hand)
}

/// A small whole number, or 0. One digit and two take the same path, as they come in any mix.
#[inline(always)]
pub fn uci_number(cell: &[u8]) -> u8 {
    if let (Some(first), Some(last)) = (cell.first(), cell.last()) {
        let (tens, ones) = (first.wrapping_sub(b'0'), last.wrapping_sub(b'0'));
        if tens.max(ones) <= 9 && cell.len() <= 2 {
            return (cell.len() as u8 - 1) * 10 * tens + ones;
        }
    }
    padded_number(cell)
}

#[cold]
fn padded_number(cell: &[u8]) -> u8 {
    let text = str::from_utf8(cell).unwrap_or_default().trim();
    text.strip_suffix(".0").unwrap_or(text).parse().unwrap_or(0)
}

fn read_ten(row: Row, columns: &[usize]) -> Result<[Cards; 2], Reject> {
    let all = columns
        .iter()
        .flat_map(|&column| cards(row.trimmed(column)));
    let all = all.collect::<Result<Vec<_>, _>>()?;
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

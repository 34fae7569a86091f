//! Reads the cards of a cell: as letters, as numbers, or as a rank whose suit is in another column.

use std::collections::{BTreeMap, BTreeSet};

use crate::jobs::vocabulary::{Blank, is_blank};
use crate::poker::notation::cards;
use crate::poker::numbers::{Numbering, small_number, uci_suit};
use crate::poker::words::{rank_alone, suit_alone};
use crate::poker::{Card, Cards, Error, Suit};
use crate::table::Row;

/// How a table writes its cards.
#[derive(Clone, Default)]
pub enum CardNotation {
    #[default]
    Letters,
    /// From 0 to 51, in these columns.
    Numbers(Numbering, BTreeSet<usize>),
    /// The column of each card's suit, by the column of its rank.
    Pairs(BTreeMap<usize, usize>),
}

impl CardNotation {
    /// Whether a column's cards are written in some other way than with letters.
    pub fn covers(&self, column: usize) -> bool {
        match self {
            Self::Letters => false,
            Self::Numbers(_, columns) => columns.contains(&column),
            Self::Pairs(pairs) => pairs.contains_key(&column),
        }
    }

    pub fn suit_column(&self, rank_column: usize) -> Option<usize> {
        match self {
            Self::Pairs(pairs) => pairs.get(&rank_column).copied(),
            _ => None,
        }
    }

    pub fn rank_column(&self, suit_column: usize) -> Option<usize> {
        let Self::Pairs(pairs) = self else {
            return None;
        };
        let pair = pairs.iter().find(|&(_, &suit)| suit == suit_column);
        pair.map(|(&rank, _)| rank)
    }

    /// `columns` with each suit column replaced by its rank column, which stands for the whole
    /// card.
    pub fn without_suits(&self, columns: &[usize]) -> Vec<usize> {
        let card = |&at: &usize| match self.rank_column(at) {
            Some(rank) => Some(rank).filter(|rank| !columns.contains(rank)),
            None => Some(at),
        };
        columns.iter().filter_map(card).collect()
    }

    /// `columns`, followed by the suit columns that go with them.
    pub fn with_suits(&self, columns: &[usize]) -> Vec<usize> {
        let suits = columns.iter().filter_map(|&at| self.suit_column(at));
        Vec::from_iter(columns.iter().copied().chain(suits))
    }

    /// A column's cards in order. `cell` gives the row's text in any column.
    pub fn list<'a>(
        &self,
        column: usize,
        cell: impl Fn(usize) -> &'a str,
    ) -> Vec<Result<Card, Error>> {
        match (self, self.suit_column(column)) {
            (_, Some(suits)) => Vec::from_iter(paired_card(cell(column), cell(suits)).transpose()),
            (Self::Numbers(numbering, _), _) if self.covers(column) => {
                numbered_cards(*numbering, cell(column).as_bytes()).collect()
            }
            _ if is_blank(cell(column)) => Vec::new(),
            _ => cards(cell(column)).collect(),
        }
    }

    #[inline]
    pub fn read(&self, row: Row, column: usize) -> Result<Cards, Error> {
        let cell = row.cell(column);
        match (self, self.suit_column(column)) {
            (_, Some(suits)) => paired(cell, row.cell(suits)),
            (Self::Numbers(numbering, _), _) if self.covers(column) => numbered(*numbering, cell),
            _ => match fast_cards(cell) {
                Cards::UNREAD => Cards::from_bytes(cell),
                cards => Ok(cards),
            },
        }
    }

    /// The union of the cards in `columns`, skipping any cell that cannot be read.
    pub fn all(&self, row: Row, columns: &[usize]) -> Cards {
        let cells = columns.iter().flat_map(|&at| self.read(row, at));
        cells.fold(Cards::EMPTY, Cards::union)
    }
}

pub fn numbered_cards(
    numbering: Numbering,
    cell: &[u8],
) -> impl Iterator<Item = Result<Card, Error>> {
    // Here `0` is a card, and not a mark for none.
    let is_none = !cell.iter().any(u8::is_ascii_digit) && Blank::of(cell).is_some();
    numbering.cards(if is_none { b"" } else { cell })
}

#[inline(always)]
pub fn numbered(numbering: Numbering, cell: &[u8]) -> Result<Cards, Error> {
    if cell.len() <= 4
        && let Some(card) = small_number(cell).and_then(|number| numbering.card(number))
    {
        return Ok(card.into());
    }
    numbered_cards(numbering, cell).try_fold(Cards::EMPTY, |all, card| all.join(card?.into()))
}

#[inline(always)]
pub fn paired(rank: &[u8], suit: &[u8]) -> Result<Cards, Error> {
    if let ([rank], [suit]) = (rank, suit)
        // `from_letters` takes either order, but a suit in the rank's column is an error.
        && !b"hdcsHDCS".contains(rank)
        && let Some(card) = Cards::from_letters(1, |_| [*rank, *suit])
    {
        return Ok(card);
    }
    let text = |cell| str::from_utf8(cell).unwrap_or_default().trim();
    Ok(paired_card(text(rank), text(suit))?.map_or(Cards::EMPTY, Cards::from))
}

/// Reads a cell as a suit: a letter, a symbol, a word or one of UCI's numbers.
pub fn suit_in(cell: &str) -> Option<Suit> {
    small_number(cell.as_bytes()).map_or_else(|| suit_alone(cell), uci_suit)
}

/// The card of a rank and a suit, or `None` if both cells are blank.
pub fn paired_card(rank: &str, suit: &str) -> Result<Option<Card>, Error> {
    match rank_alone(rank).zip(suit_in(suit)) {
        Some((rank, suit)) => Ok(Some(Card::new(rank, suit))),
        None if is_blank(rank) && is_blank(suit) => Ok(None),
        None => Err(Error::NotACard(format!("{rank:.20} of {suit:.20}"))),
    }
}

/// The cards of a cell in a common notation, or no cards for a blank mark. Anything else is
/// [unread](Cards::UNREAD).
#[inline(always)]
pub fn fast_cards(cell: &[u8]) -> Cards {
    match Cards::from_pairs(cell) {
        Cards::UNREAD if Blank::of(cell).is_some() => Cards::EMPTY,
        cards => cards,
    }
}

/// A small whole number, or for any other text 0, which is no suit or rank.
#[inline(always)]
pub fn uci_number(cell: &[u8]) -> u8 {
    small_number(cell).unwrap_or(0)
}

//! Boards that are read only as far as a street.

use clap::ValueEnum;

use super::notation::{CardNotation, fast_cards};
use crate::jobs::vocabulary::Blank;
use crate::poker::separators::is_gap;
use crate::poker::{Cards, Error};
use crate::table::{ErrorKind, Reject, Row, Sample, excerpt};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Street {
    #[value(alias = "pre-flop")]
    Preflop,
    Flop,
    Turn,
    River,
}

impl Street {
    pub const ALL: [Self; 4] = [Self::Preflop, Self::Flop, Self::Turn, Self::River];

    /// How many cards the board has on this street.
    pub fn cards(self) -> usize {
        [0, 3, 4, 5][self as usize]
    }

    /// How many of a board's cards to read. The river has no limit, so that a sixth card is an error.
    #[inline]
    pub fn cards_to_read(self) -> usize {
        match self {
            Self::River => usize::MAX,
            _ => self.cards(),
        }
    }

    #[inline]
    pub fn named(cell: &[u8]) -> Option<Self> {
        let cell = cell.trim_ascii();
        let is = |name: &str| name.as_bytes().eq_ignore_ascii_case(cell);
        match cell.len() {
            4 if is("flop") => Some(Self::Flop),
            4 if is("turn") => Some(Self::Turn),
            5 if is("river") => Some(Self::River),
            8 if is("showdown") => Some(Self::River),
            7 if is("preflop") => Some(Self::Preflop),
            8 if is("pre-flop") || is("pre_flop") || is("pre flop") => Some(Self::Preflop),
            _ => None,
        }
    }
}

/// How far each row's board had come.
pub struct Streets {
    fixed: Option<Street>,
    column: Option<usize>,
    /// The board's columns in the order of dealing, then its echoes.
    parts: Vec<Part>,
}

/// One column of the board.
struct Part {
    column: usize,
    /// How many cards were dealt before the column's first.
    cards_before: usize,
    is_echo: bool,
}

impl Streets {
    /// `commonest_count` gives the cards that a column usually holds.
    pub fn new(
        fixed: Option<Street>,
        column: Option<usize>,
        sample: &Sample,
        [board, echoes]: [&[usize]; 2],
        commonest_count: impl Fn(usize) -> usize,
    ) -> Self {
        // A column that has more than one card is the board so far, whatever its name.
        let by_name = |at: usize| {
            let key = sample.key(at);
            let street = ["turn", "river"].iter().position(|name| key.contains(name));
            let street = street.filter(|_| commonest_count(at) <= 1)?;
            Some(Street::Flop.cards() + street)
        };
        let mut parts = Vec::new();
        for (columns, is_echo) in [(board, false), (echoes, true)] {
            let (mut columns, mut dealt) = (columns.to_vec(), 0);
            columns.sort_by_key(|&at| by_name(at));
            for column in columns {
                let cards_before = by_name(column).unwrap_or(if is_echo { 0 } else { dealt });
                parts.push(Part {
                    column,
                    cards_before,
                    is_echo,
                });
                dealt += commonest_count(column).max(1);
            }
        }
        Self {
            fixed,
            column,
            parts,
        }
    }

    /// The street that a row names. `None` without a column of streets, or for an empty cell.
    #[inline]
    pub fn named_in(&self, row: Row) -> Result<Option<Street>, Reject> {
        let cell = self.column.map_or(&[][..], |column| row.cell(column));
        match Street::named(cell) {
            None if !cell.is_empty() && Blank::of(cell) != Some(Blank::Empty) => {
                let text = excerpt(String::from_utf8_lossy(cell).trim()).into_owned();
                let cause = format!(
                    "not a street: {text:?}; the streets are preflop, flop, turn and river"
                );
                Err(Reject::new(ErrorKind::Syntax, cause))
            }
            named => Ok(named),
        }
    }

    /// The cards of a row's board that had been dealt by its street.
    pub fn read(&self, row: Row, notation: &CardNotation) -> Result<Cards, Reject> {
        self.read_at(self.named_in(row)?, row, notation)
    }

    /// The cards of a row's board that had been dealt by the `named` street, or else by `--street`.
    #[inline]
    pub fn read_at(
        &self,
        named: Option<Street>,
        row: Row,
        notation: &CardNotation,
    ) -> Result<Cards, Reject> {
        let street = match named.or(self.fixed) {
            Some(street) => street,
            // Without a board, the street makes no difference.
            None if self.first_cards(Street::River, row, notation) == Ok(Cards::EMPTY) => {
                Street::Preflop
            }
            None => {
                let cause = "the row names no street; add --street for such rows";
                return Err(Reject::new(ErrorKind::Incomplete, cause));
            }
        };
        let board = self.first_cards(street, row, notation);
        board.map_err(|error| Reject::from(error).within("board"))
    }

    #[inline]
    fn first_cards(
        &self,
        street: Street,
        row: Row,
        notation: &CardNotation,
    ) -> Result<Cards, Error> {
        let (most, mut board) = (street.cards_to_read(), Cards::EMPTY);
        for part in &self.parts {
            let (column, is_echo) = (part.column, part.is_echo);
            let room = most - board.len();
            if part.cards_before >= most || room == 0 {
                continue;
            }
            if !is_echo
                && !notation.covers(column)
                && let Some(cards) = fast_first_cards(row.cell(column), room)
            {
                board = board.join(cards)?;
                continue;
            }
            for card in notation.list(column, |at| row.trimmed(at)) {
                if board.len() < most {
                    let card = Cards::from(card?);
                    board = if is_echo {
                        board.union(card)
                    } else {
                        board.join(card)?
                    };
                }
            }
        }
        Ok(board)
    }
}

/// Up to `most` of a cell's first cards, if the cell has a common notation.
#[inline]
fn fast_first_cards(cell: &[u8], most: usize) -> Option<Cards> {
    if (3..5).contains(&most) && cell.len() > 2 * most {
        let step = 2 + usize::from(is_gap(cell[2]));
        // The next card shows that the cut is not inside a word, as after the `Ac` of `Ace`.
        if let Some(&[first, second]) = cell.get(step * most..step * most + 2)
            && Cards::from_letters(1, |_| [first, second]).is_some()
            && let start = Cards::from_pairs(&cell[..step * (most - 1) + 2])
            && start.len() == most
        {
            return Some(start);
        }
    }
    Some(fast_cards(cell)).filter(|&cards| cards != Cards::UNREAD && cards.len() <= most)
}

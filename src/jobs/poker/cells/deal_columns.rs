//! The columns that hold a deal's cards, and reading one row of them.

use super::folds::{Fold, is_folded};
use super::notation::{CardNotation, uci_number};
use super::ranges::RangeReader;
use super::street::Streets;
use crate::jobs::vocabulary::is_blank;
use crate::poker::numbers::uci_card;
use crate::poker::range_notation::is_bare;
use crate::poker::{Cards, Error};
use crate::table::{ErrorKind, Reject, Role, Row, excerpt};

/// Where the players' cards are.
pub enum Seats {
    /// Each player's columns.
    Columns(Vec<Vec<usize>>),
    /// One player, as pairs of numbers for suit and rank.
    Uci(Vec<usize>),
    /// Two players' five cards, one after the other in these columns.
    TenCards(Vec<usize>),
}

impl Default for Seats {
    fn default() -> Self {
        Self::Columns(Vec::new())
    }
}

impl Seats {
    pub fn columns(&self) -> Vec<usize> {
        match self {
            Self::Columns(players) => players.concat(),
            Self::Uci(columns) | Self::TenCards(columns) => columns.clone(),
        }
    }
}

#[derive(Default)]
pub struct DealColumns {
    pub seats: Seats,
    pub notation: CardNotation,
    pub board: Vec<usize>,
    /// Further columns of board cards, which may repeat cards that are in `board`.
    pub echoes: Vec<usize>,
    /// The street of each row, if the board is read only that far.
    pub streets: Option<Streets>,
    pub folds: Vec<Fold>,
    /// Columns whose cards are out of the deck.
    pub dead: Vec<usize>,
    /// The players' columns in which `*` or a percentage alone is a range.
    pub with_bare_ranges: Vec<usize>,
}

impl DealColumns {
    pub fn players(&self) -> usize {
        match &self.seats {
            Seats::Columns(players) => players.len(),
            Seats::Uci(_) => 1,
            Seats::TenCards(_) => 2,
        }
    }

    /// The columns of each role.
    pub fn roles(&self) -> Vec<(Vec<usize>, Role)> {
        let item = |name: &str| vec![(self.seats.columns(), Role::Item(name.into()))];
        let seat = |(columns, number)| (Vec::clone(columns), Role::Item(format!("p{number}")));
        let mut roles = match &self.seats {
            Seats::Columns(players) if players.len() == 1 => item("hand"),
            Seats::Columns(players) => players.iter().zip(1..).map(seat).collect(),
            Seats::Uci(_) => item("hand in UCI's numbers"),
            Seats::TenCards(_) => item("p1 and p2"),
        };
        let folds = Vec::from_iter(self.folds.iter().map(|fold| fold.column));
        roles.push(([&*self.board, &self.echoes].concat(), Role::Detail("board")));
        roles.push((self.dead.clone(), Role::Detail("dead")));
        roles.push((folds, Role::Detail("folded")));
        roles
    }

    /// The columns of all the deal's cards, except the echoes.
    pub fn card_columns(&self) -> Vec<usize> {
        [&self.seats.columns()[..], &self.board, &self.dead].concat()
    }

    /// Puts each player's cards into `hands`, and gives the board.
    pub fn read(&self, row: Row, hands: &mut Vec<Cards>) -> Result<Cards, Reject> {
        hands.clear();
        self.add_hands(row, hands, None)?;
        self.read_board(row)
    }

    /// Adds each player's cards to `hands`, and returns the cards of the players who have folded. A
    /// folded player, and one with a range, gets an empty hand.
    #[inline]
    pub fn add_hands(
        &self,
        row: Row,
        hands: &mut Vec<Cards>,
        mut ranges: Option<&mut RangeReader>,
    ) -> Result<Cards, Reject> {
        let first = hands.len();
        match &self.seats {
            Seats::Columns(players) => {
                for (seat, columns) in players.iter().enumerate() {
                    let hand = match (&mut ranges, &columns[..]) {
                        (Some(ranges), &[only]) if !self.notation.covers(only) => {
                            self.cards_or_range(row, only, hands.len(), ranges)
                        }
                        _ => self.gather(row, columns),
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
        let mut folded = Cards::EMPTY;
        for &Fold { seat, column } in &self.folds {
            let (seat, has_folded) = (first + seat, is_folded(row.cell(column)));
            let has_range = ranges
                .as_ref()
                .is_some_and(|ranges| ranges.text(seat).is_some());
            if has_folded == Some(true) {
                folded = folded.union(std::mem::take(&mut hands[seat]));
                ranges
                    .iter_mut()
                    .for_each(|ranges| ranges.found.retain(|(at, ..)| *at != seat));
            } else if has_folded.is_none() && (has_range || !hands[seat].is_empty()) {
                let text = excerpt(row.trimmed(column));
                let cause = format!(
                    "--folded: {text:?} is neither yes or no, nor an action such as fold or call"
                );
                return Err(Reject::new(ErrorKind::Syntax, cause));
            }
        }
        Ok(folded)
    }

    /// A player's cards. If the cell holds a range, that is added to `ranges` and the hand is
    /// empty.
    fn cards_or_range(
        &self,
        row: Row,
        column: usize,
        seat: usize,
        ranges: &mut RangeReader,
    ) -> Result<Cards, Error> {
        let error = match self.notation.read(row, column) {
            Ok(cards) if !cards.is_empty() || !self.is_blank_range(row, column) => {
                return Ok(cards);
            }
            Ok(_) => Error::NotACard(row.trimmed(column).into()),
            Err(error) => error,
        };
        let text = row.trimmed(column);
        if is_bare(text) && !self.with_bare_ranges.contains(&column) {
            return Err(error);
        }
        ranges.read(seat, text, error)
    }

    /// Whether a cell is a range that would elsewhere mark an empty seat, as `*` and `0%` do.
    fn is_blank_range(&self, row: Row, column: usize) -> bool {
        let text = row.trimmed(column);
        (text == "*" || text == "0%") && self.with_bare_ranges.contains(&column)
    }

    pub fn has_folded(&self, row: Row, seat: usize) -> bool {
        let mut folds = self.folds.iter().filter(|fold| fold.seat == seat);
        folds.any(|fold| is_folded(row.cell(fold.column)) == Some(true))
    }

    /// How many players of a row have a filled hand cell, valid or not, and have not folded.
    pub fn hands_in(&self, row: Row) -> usize {
        let Seats::Columns(players) = &self.seats else {
            return self.players();
        };
        let is_dealt = |&at: &usize| {
            self.notation.read(row, at) != Ok(Cards::EMPTY) || self.is_blank_range(row, at)
        };
        let is_live =
            |&seat: &usize| players[seat].iter().any(is_dealt) && !self.has_folded(row, seat);
        (0..players.len()).filter(is_live).count()
    }

    /// Whether a row's cell in `column` is a copy of a player's, as the winner's cards often are.
    #[inline]
    pub fn has_cell_like(&self, row: Row, column: usize) -> bool {
        let (Seats::Columns(players), CardNotation::Letters) = (&self.seats, &self.notation) else {
            return false;
        };
        let cell = row.cell(column);
        players.iter().flatten().any(|&at| row.cell(at) == cell)
    }

    /// The cards of a row's hands and board, as far as they can be read.
    pub fn all_cards(&self, row: Row) -> Cards {
        let all = |columns: &Vec<usize>| self.notation.all(row, columns);
        let held = match &self.seats {
            Seats::Columns(players) => players.iter().map(all).fold(Cards::EMPTY, Cards::union),
            Seats::Uci(columns) => read_uci(row, columns).unwrap_or_default(),
            Seats::TenCards(columns) => all(columns),
        };
        held.union(all(&self.board)).union(all(&self.echoes))
    }

    /// How many cards a row's board has. If a lone hand has no board columns, all but two of its
    /// cards count.
    pub fn board_size(&self, row: Row) -> usize {
        if self.board.is_empty() && self.players() == 1 {
            return self.all_cards(row).len().saturating_sub(2);
        }
        self.read_board(row).map_or(0, Cards::len)
    }

    pub fn read_dead(&self, row: Row) -> Result<Cards, Reject> {
        let dead = self.gather(row, &self.dead);
        dead.map_err(|error| Reject::from(error).within("dead cards"))
    }

    #[inline]
    pub fn read_board(&self, row: Row) -> Result<Cards, Reject> {
        if let Some(streets) = &self.streets {
            return streets.read(row, &self.notation);
        }
        let add_echo = |board: Cards, &at: &usize| Ok(board.union(self.notation.read(row, at)?));
        let board = self.gather(row, &self.board);
        let board = board.and_then(|board| self.echoes.iter().try_fold(board, add_echo));
        board.map_err(|error| Reject::from(error).within("board"))
    }

    fn gather(&self, row: Row, columns: &[usize]) -> Result<Cards, Error> {
        let mut cells = columns
            .iter()
            .map(|&column| self.notation.read(row, column));
        cells.try_fold(Cards::EMPTY, |all, cards| all.join(cards?))
    }

    /// Rejects a board beside a hand of one hole card, or beside a lone hand whose cards are
    /// hidden.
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

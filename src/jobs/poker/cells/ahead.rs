//! Reads and ranks the deals of many rows a column at a time, for the fast path. Anything but a
//! common notation leaves some of its cards [unread](Cards::UNREAD) and its deal unsound, for
//! [`DealColumns::read`](super::deal_columns::DealColumns::read).

use std::ops::Range;

use super::deal_columns::Seats;
use super::deals::Deals;
use super::folds::{Fold, is_folded};
use super::notation::{CardNotation, fast_cards, numbered, paired, uci_number};
use super::row_rules::KnownGames;
use super::stencil::Stencil;
use crate::poker::numbers::uci_card;
use crate::poker::{Cards, Game, ManyDeals};
use crate::table::{Items, Row};

#[derive(Default)]
pub struct DealsAhead {
    pub deals: ManyDeals,
    games: Vec<Option<Game>>,
    /// The cards of one column that says the board again.
    echoes: Vec<Cards>,
}

impl DealsAhead {
    /// Reads and ranks a batch of deals, which may have up to [`ManyDeals::MOST_SEATS`] seats.
    pub fn read(&mut self, wanted: &Deals, known: &mut KnownGames, items: &Items) {
        let (Deals { columns, rules, .. }, deals) = (wanted, &mut self.deals);
        let notation = &columns.notation;
        deals.seats.resize_with(columns.players(), Vec::new);
        deals.seats.iter_mut().for_each(Vec::clear);
        deals.boards.clear();
        match &columns.seats {
            Seats::Columns(players) => {
                for (holes, columns) in deals.seats.iter_mut().zip(players) {
                    add_cards(holes, columns, notation, items);
                }
            }
            Seats::Uci(columns) => add_numbered(&mut deals.seats[0], columns, items),
            Seats::TenCards(columns) => add_halves(&mut deals.seats, columns, notation, items),
        }
        if let Some(streets) = &columns.streets {
            let board = |row| streets.read(row, notation).unwrap_or(Cards::UNREAD);
            deals.boards.extend(items.rows().map(board));
        } else {
            add_cards(&mut deals.boards, &columns.board, notation, items);
        }
        for part in deals.seats.iter_mut().chain([&mut deals.boards]) {
            part.resize(items.indices().len(), Cards::EMPTY);
        }
        for &column in columns.echoes.iter().filter(|_| columns.streets.is_none()) {
            self.echoes.clear();
            add_cards(&mut self.echoes, &[column], notation, items);
            let is_new = |board: Cards, &echo: &Cards| !board.has_all(echo);
            unread_where(&mut deals.boards, &self.echoes, is_new);
        }
        for &Fold { seat, column } in &columns.folds {
            for (hole, cell) in deals.seats[seat].iter_mut().zip(items.column(column)) {
                match is_folded(cell) {
                    Some(false) => {}
                    Some(true) if hole.len() <= 2 => *hole = Cards::EMPTY,
                    _ => *hole = Cards::UNREAD,
                }
            }
        }
        for holes in deals.seats.iter().filter(|_| !columns.board.is_empty()) {
            let is_doubtful = |_, (at, hole): (usize, &Cards)| match hole.len() {
                4 => !rules.is_stated(items.row(at)),
                held => held == 1,
            };
            unread_where(&mut deals.boards, holes.iter().enumerate(), is_doubtful);
        }
        if let Some(rules) = rules.fixed() {
            return deals.rank(rules);
        }
        // A column of games often names only one.
        let mut names = rules.column.iter().flat_map(|&column| items.column(column));
        if let Some(first) = names.next()
            && names.all(|name| name == first)
            && let Ok(rules) = rules.of(items.row(0), known)
        {
            return deals.rank(rules);
        }
        let game = |row| rules.of(row, known).ok().map(|rules| rules.game);
        self.games.clear();
        self.games.extend(items.rows().map(game));
        deals.rank_each(rules.given, &self.games);
    }

    /// The indices in `deals` of the items that are `left` to score.
    #[inline(always)]
    pub fn numbers(&self, left: &Items) -> Range<usize> {
        let all = self.deals.boards.len();
        all - left.indices().len()..all
    }
}

/// Takes the deals that pass `test` off the fast path, by marking their boards as unread.
#[inline(always)]
fn unread_where<T>(
    boards: &mut [Cards],
    inputs: impl IntoIterator<Item = T>,
    test: impl Fn(Cards, T) -> bool,
) {
    for (board, input) in boards.iter_mut().zip(inputs) {
        if test(*board, input) {
            std::hint::cold_path();
            *board = Cards::UNREAD;
        }
    }
}

/// Adds to one part of each deal the cards that `read` puts into an empty list.
fn add(part: &mut Vec<Cards>, read: impl FnOnce(&mut Vec<Cards>)) {
    if part.is_empty() {
        return read(part);
    }
    let mut added = Vec::with_capacity(part.len());
    read(&mut added);
    for (cards, added) in part.iter_mut().zip(added) {
        *cards = cards.join_or_unread(added);
    }
}

fn add_cards(part: &mut Vec<Cards>, columns: &[usize], notation: &CardNotation, items: &Items) {
    let (covered, lettered): (Vec<usize>, Vec<usize>) =
        columns.iter().partition(|&&at| notation.covers(at));
    add_lettered(part, &lettered, items);
    for column in covered {
        let cells = items.column(column);
        let or_unread = |read: Result<_, _>| read.unwrap_or(Cards::UNREAD);
        add(part, |cards| match notation {
            CardNotation::Numbers(numbering, _) => {
                cards.extend(cells.map(|cell| or_unread(numbered(*numbering, cell))))
            }
            _ => {
                let suits = notation.suit_column(column).expect("it covers the column");
                let pairs = cells.zip(items.column(suits));
                cards.extend(pairs.map(|(rank, suit)| or_unread(paired(rank, suit))))
            }
        });
    }
}

fn add_lettered(part: &mut Vec<Cards>, columns: &[usize], items: &Items) {
    for neighbours in columns.chunk_by(|left, right| left + 1 == *right) {
        let columns = neighbours[0]..neighbours[0] + neighbours.len();
        let by_cell = |row: Row| {
            let cells = columns.clone().map(|column| fast_cards(row.cell(column)));
            cells.fold(Cards::EMPTY, Cards::join_or_unread)
        };
        let stencil = Stencil::among(items, columns.clone());
        add(part, |cards| {
            stencil.read(0..stencil.cards(), items, cards, &by_cell)
        });
    }
}

/// Reads two hands of five from the same cells.
fn add_halves(seats: &mut [Vec<Cards>], columns: &[usize], notation: &CardNotation, items: &Items) {
    for (seat, holes) in seats.iter_mut().enumerate() {
        if let [only] = *columns
            && !notation.covers(only)
        {
            let by_half =
                |row: Row| halves(row.cell(only)).map_or(Cards::UNREAD, |both| both[seat]);
            let stencil = Stencil::among(items, only..only + 1);
            let places = if stencil.cards() == 10 {
                5 * seat..5 * seat + 5
            } else {
                0..0
            };
            stencil.read(places, items, holes, &by_half);
        } else {
            let both: [_; 2] = columns.split_at(columns.len() / 2).into();
            add_cards(holes, both[seat], notation, items);
        }
        for hole in holes.iter_mut().filter(|hole| hole.len() != 5) {
            *hole = Cards::UNREAD;
        }
    }
}

fn halves(text: &[u8]) -> Option<[Cards; 2]> {
    let (first, second) = text.split_at(text.len().div_ceil(2));
    // The gap in the middle would keep the first half from being evenly spaced.
    let both = [first.trim_ascii_end(), second].map(Cards::from_pairs);
    both.iter().all(|hand| hand.len() == 5).then_some(both)
}

fn add_numbered(part: &mut Vec<Cards>, columns: &[usize], items: &Items) {
    for &[suits, ranks] in columns.as_chunks().0 {
        let pairs = items.column(suits).zip(items.column(ranks));
        let card = |(suit, rank)| uci_card(uci_number(suit), uci_number(rank));
        add(part, |cards| {
            cards.extend(pairs.map(|pair| card(pair).map_or(Cards::UNREAD, Cards::from)))
        });
    }
}

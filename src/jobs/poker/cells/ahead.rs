//! Reads and ranks the deals of many rows a column at a time, for the fast path. Cards in an
//! uncommon notation stay [unread](Cards::UNREAD), which makes their deal unsound and leaves it to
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
    /// Scratch space: the cards of one column that repeats the board.
    echoes: Vec<Cards>,
}

impl DealsAhead {
    /// Reads and ranks a batch of deals, which may have up to [`ManyDeals::MOST_SEATS`] seats.
    pub fn read(&mut self, wanted: &Deals, known: &mut KnownGames, items: &Items) {
        let (Deals { columns, rules, .. }, deals) = (wanted, &mut self.deals);
        let notation = &columns.notation;
        deals.seats.resize_with(columns.players(), Vec::new);
        // The lists are not cleared: each is overwritten whole below, unless it has no columns.
        for part in deals.seats.iter_mut().chain([&mut deals.boards]) {
            part.resize(items.indices().len(), Cards::EMPTY);
        }
        match &columns.seats {
            Seats::Columns(players) => {
                for (holes, columns) in deals.seats.iter_mut().zip(players) {
                    read_cards(holes, columns, notation, items);
                }
            }
            Seats::Uci(columns) => read_uci(&mut deals.seats[0], columns, items),
            Seats::TenCards(columns) => read_halves(&mut deals.seats, columns, notation, items),
        }
        if let Some(streets) = &columns.streets {
            let board = |row| streets.read(row, notation).unwrap_or(Cards::UNREAD);
            fill(&mut deals.boards, items.rows().map(board));
        } else {
            read_cards(&mut deals.boards, &columns.board, notation, items);
        }
        deals.has_boards =
            columns.streets.is_some() || !columns.board.is_empty() || !columns.echoes.is_empty();
        for &column in columns.echoes.iter().filter(|_| columns.streets.is_none()) {
            self.echoes.resize(deals.boards.len(), Cards::EMPTY);
            read_cards(&mut self.echoes, &[column], notation, items);
            let is_new = |board: Cards, &echo: &Cards| !board.has_all(echo);
            unread_where(&mut deals.boards, &self.echoes, is_new);
        }
        for &Fold { seat, column } in &columns.folds {
            for (hole, cell) in deals.seats[seat].iter_mut().zip(items.column(column)) {
                match is_folded(cell) {
                    Some(false) => {}
                    // The general path judges a folded hand that is unread or has more than two
                    // cards.
                    Some(true) if hole.len() <= 2 && *hole != Cards::UNREAD => *hole = Cards::EMPTY,
                    _ => *hole = Cards::UNREAD,
                }
            }
        }
        // Beside a board, one hole card is an error, and so are four unless the game is stated.
        // The counts' bits together make 2 only if every hand has two cards or none.
        let may_be_doubtful = |holes: &&Vec<Cards>| {
            !columns.board.is_empty() && holes.iter().fold(0, |all, hole| all | hole.len()) != 2
        };
        for holes in deals.seats.iter().filter(may_be_doubtful) {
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

#[inline(always)]
fn fill(part: &mut [Cards], read: impl Iterator<Item = Cards>) {
    for (cards, read) in part.iter_mut().zip(read) {
        *cards = read;
    }
}

/// Fills `part`, which is one seat or the board of every deal, with the cards that `read` finds in
/// all the `sources` together.
fn read_joined<T>(
    part: &mut [Cards],
    sources: impl IntoIterator<Item = T>,
    read: impl Fn(T, &mut [Cards]),
) {
    let (mut sources, mut added) = (sources.into_iter(), Vec::new());
    if let Some(first) = sources.next() {
        read(first, part);
    }
    for source in sources {
        added.resize(part.len(), Cards::EMPTY);
        read(source, &mut added);
        for (cards, &added) in part.iter_mut().zip(&added) {
            *cards = cards.join_or_unread(added);
        }
    }
}

fn read_cards(part: &mut [Cards], columns: &[usize], notation: &CardNotation, items: &Items) {
    let is_lettered = |column: usize| !notation.covers(column);
    let share_a_stencil = |&left: &usize, &right: &usize| {
        left + 1 == right && is_lettered(left) && is_lettered(right)
    };
    read_joined(part, columns.chunk_by(share_a_stencil), |columns, cards| {
        let (first, cells) = (columns[0], items.column(columns[0]));
        let or_unread = |read: Result<_, _>| read.unwrap_or(Cards::UNREAD);
        match notation {
            _ if is_lettered(first) => read_lettered(cards, first..first + columns.len(), items),
            CardNotation::Numbers(numbering, _) => fill(
                cards,
                cells.map(|cell| or_unread(numbered(*numbering, cell))),
            ),
            _ => {
                let suits = notation.suit_column(first).expect("it covers the column");
                let pairs = cells.zip(items.column(suits));
                fill(
                    cards,
                    pairs.map(|(rank, suit)| or_unread(paired(rank, suit))),
                )
            }
        }
    });
}

fn read_lettered(part: &mut [Cards], columns: Range<usize>, items: &Items) {
    let by_cell = |row: Row| {
        let cells = columns.clone().map(|column| fast_cards(row.cell(column)));
        cells.fold(Cards::EMPTY, Cards::join_or_unread)
    };
    let stencil = Stencil::among(items, columns.clone());
    stencil.read(0..stencil.cards(), items, part, &by_cell);
}

/// Reads two hands of five from the same cells.
fn read_halves(
    seats: &mut [Vec<Cards>],
    columns: &[usize],
    notation: &CardNotation,
    items: &Items,
) {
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
            read_cards(holes, both[seat], notation, items);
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

fn read_uci(part: &mut [Cards], columns: &[usize], items: &Items) {
    read_joined(part, columns.as_chunks().0, |&[suits, ranks], cards| {
        let pairs = items.column(suits).zip(items.column(ranks));
        let card = |(suit, rank)| uci_card(uci_number(suit), uci_number(rank));
        fill(
            cards,
            pairs.map(|pair| card(pair).map_or(Cards::UNREAD, Cards::from)),
        )
    });
}

//! Sorts a table's columns by the cards that they hold.

use super::names::{HAND_NAMES, is_board_name, is_note_name, is_outcome_name, is_street_name};
use super::resemble::{is_first_of_series, is_mistyped, likeness};
use crate::jobs::choose::{ENOUGH_ROWS, filled_cells};
use crate::jobs::lists::is_among;
use crate::jobs::vocabulary::Blank;
use crate::poker::Cards;
use crate::table::{Sample, commonest};

/// A column of cards.
#[derive(Clone, Copy)]
pub struct CardColumn {
    pub at: usize,
    /// The number that most of its cells hold; 0 if none is filled in the first rows.
    pub cards: usize,
}

/// The columns that hold cards, or are named as if they will.
pub struct Survey {
    pub board: Vec<CardColumn>,
    /// Columns that say again what the board is, as far as it had come.
    pub echoes: Vec<usize>,
    pub others: Vec<CardColumn>,
    /// Every column that was looked at, in order.
    pub contents: Vec<(usize, Content)>,
}

pub fn places(columns: &[CardColumn]) -> Vec<usize> {
    columns.iter().map(|column| column.at).collect()
}

pub fn total(columns: &[CardColumn]) -> usize {
    columns.iter().map(|column| column.cards).sum()
}

impl Survey {
    /// Looks at every column that has no role and is not `chosen`.
    pub fn of(sample: &Sample, chosen: &[usize]) -> Self {
        let columns = sample.columns().filter(|at| !chosen.contains(at));
        let contents: Vec<_> = columns.map(|at| (at, Content::of(sample, at))).collect();
        let is_cards = |(_, content): &&(usize, Content)| matches!(content, Content::Cards(_));
        let of_cards = contents.iter().filter(is_cards);
        let series = Vec::from_iter(of_cards.map(|&(at, _)| sample.stem(at)));

        let (mut board, mut others) = (Vec::new(), Vec::<CardColumn>::new());
        for &(at, content) in &contents {
            let (key, stem) = (sample.key(at), sample.stem(at));
            let column = |cards| CardColumn { at, cards };
            let last = others.last().filter(|last| last.at + 1 == at).copied();
            let follows_its_kind = last.is_some_and(|last| sample.stem(last.at) == stem);
            let is_in_series = !stem.is_empty() && stem != key && series.contains(&stem);
            match content {
                Content::Cards(_) if is_outcome_name(&key) && series.len() > 1 => {}
                Content::Cards(1) if key.ends_with("id") => {}
                Content::Cards(cards) | Content::SomeCards(cards) if is_board_name(&key) => {
                    board.push(column(cards))
                }
                Content::Cards(cards) => others.push(column(cards)),
                // Misspelled cards must become errors, not a column that is quietly left out.
                Content::Vacant(_) | Content::Text if is_street_name(&key) => board.push(column(0)),
                _ if is_outcome_name(&key) || is_note_name(&key) => {}
                Content::Vacant(blank)
                    if is_in_series || follows_its_kind && blank == Blank::Empty =>
                {
                    others.push(column(0))
                }
                Content::SomeCards(cards)
                    if is_in_series || last.is_some_and(|last| last.cards == cards) =>
                {
                    others.push(column(cards))
                }
                Content::Text if is_in_series && follows_its_kind => {
                    others.push(column(last.map_or(0, |last| last.cards)));
                }
                _ => {}
            }
        }
        let echoes = take_echoes(sample, &mut board);
        Self {
            board,
            echoes,
            others,
            contents,
        }
    }

    /// The columns beside the board that hold cards in the first rows.
    pub fn filled(&self) -> Vec<CardColumn> {
        let others = self.others.iter().copied();
        others.filter(|column| column.cards > 0).collect()
    }

    /// The columns that are neither among the `others` nor the board's.
    pub fn left_over(&self) -> impl Iterator<Item = (usize, Content)> {
        let mut sorted = [places(&self.board), places(&self.others)].concat();
        sorted.extend(&self.echoes);
        sorted.sort_unstable();
        let contents = self.contents.iter().copied();
        contents.filter(move |(at, _)| sorted.binary_search(at).is_err())
    }

    /// Takes columns that hold no cards in the first rows among the `others`.
    pub fn adopt(&mut self, columns: impl IntoIterator<Item = usize>) {
        let columns = columns.into_iter().map(|at| CardColumn { at, cards: 0 });
        self.others.extend(columns);
        self.others.sort_by_cached_key(|column| column.at);
    }

    /// The columns with a known name for a hand, from the commonest name down.
    pub fn named_hands(&self, sample: &Sample) -> Vec<CardColumn> {
        let named = |name: &'static str| {
            let filled = self.filled().into_iter();
            filled.filter(move |column| sample.key(column.at) == name)
        };
        HAND_NAMES.into_iter().flat_map(named).collect()
    }
}

/// Leaves only the fullest of the `board`'s columns if they overlap, as a whole board beside its
/// streets does, and gives those of the others that may add to it. Two whole boards stay, and fail.
fn take_echoes(sample: &Sample, board: &mut Vec<CardColumn>) -> Vec<usize> {
    let Some(&whole) = board.iter().max_by_key(|column| column.cards) else {
        return Vec::new();
    };
    let rest = || board.iter().filter(|column| column.at != whole.at);
    let repeats =
        |column: &CardColumn| mostly_holds(sample, &[whole.at], &[column.at], Cards::has_all);
    let is_too_long = total(board) > 5 && rest().all(|column| column.cards < whole.cards);
    if !is_too_long && !rest().any(|column| column.cards >= 3 && repeats(column)) {
        return Vec::new();
    }
    let echoes = rest().filter(|column| whole.cards + column.cards <= 5 || repeats(column));
    let echoes = echoes.map(|column| column.at).collect();
    *board = vec![whole];
    echoes
}

/// All the cards of the cells of `columns` that hold nothing else.
pub fn cards_in(row: &[String], columns: &[usize]) -> Cards {
    let cells = columns.iter().filter_map(|&at| row.get(at)?.parse().ok());
    cells.fold(Cards::EMPTY, Cards::union)
}

/// Whether the cards of two sets of columns pass `test` in most of the rows that have both.
pub fn mostly_holds(
    sample: &Sample,
    first: &[usize],
    second: &[usize],
    test: fn(Cards, Cards) -> bool,
) -> bool {
    let cards = |row, columns| Some(cards_in(row, columns)).filter(|cards| !cards.is_empty());
    let rows = sample.rows.iter();
    let pairs = rows.filter_map(|row| Some(test(cards(row, first)?, cards(row, second)?)));
    most_are_true(pairs.take(ENOUGH_ROWS))
}

pub fn most_are_true(verdicts: impl Iterator<Item = bool>) -> bool {
    let lead: isize = verdicts.map(|is_true| if is_true { 1 } else { -1 }).sum();
    lead > 0
}

/// The number of cards that most rows hold in `columns` together.
pub fn commonest_count(sample: &Sample, columns: &[usize]) -> usize {
    let cards = |row: &Vec<String>| {
        let found = columns.iter().filter_map(|&at| likeness(row.get(at)?));
        found.map(|found| found.cards).sum()
    };
    let counts = sample.rows.iter().map(cards).filter(|&count| count > 0);
    commonest(counts.take(ENOUGH_ROWS)).unwrap_or(0)
}

/// What a column holds in the first rows, blanks aside.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Most cells hold cards, usually this many.
    Cards(usize),
    /// A few do.
    SomeCards(usize),
    /// Only blanks, of which this says most, and mistyped cards.
    Vacant(Blank),
    Text,
    /// Numbers, flags or ids.
    Data,
}

impl Content {
    pub fn of(sample: &Sample, at: usize) -> Self {
        let filled: Vec<&str> = filled_cells(sample, at).collect();
        if filled.is_empty() {
            let blanks = sample.cells(at).map(|cell| Blank::of(cell.as_bytes()));
            return Self::Vacant(blanks.flatten().max().unwrap_or(Blank::Empty));
        }
        let is_note = is_note_name(&sample.key(at));
        let cards = filled.iter().filter_map(|cell| likeness(cell));
        let cards: Vec<_> = cards.filter(|found| found.is_clean || !is_note).collect();
        // One note of cards among empty ones does not make a hand.
        let all = if is_note {
            sample.rows.len().min(ENOUGH_ROWS)
        } else {
            filled.len()
        };
        let is_flag = |cell: &str| is_among("true yes y n", &cell.to_lowercase());
        let is_data = |cell: &str| is_flag(cell) || cell.parse::<f64>().is_ok();
        match commonest(cards.iter().map(|found| found.cards)) {
            Some(1) if filled.iter().any(|cell| is_first_of_series(cell)) => Self::Data,
            Some(count) if 2 * cards.len() >= all + usize::from(is_note) => {
                let clean = cards.iter().filter(|found| found.is_clean);
                Self::Cards(commonest(clean.map(|found| found.cards)).unwrap_or(count))
            }
            Some(count @ 2..) => Self::SomeCards(count),
            _ if filled.iter().all(|cell| is_data(cell)) => Self::Data,
            // Only a hand can be mistyped so, and its rows must become errors.
            _ if filled.iter().all(|cell| is_mistyped(cell)) => Self::Vacant(Blank::Withheld),
            _ => Self::Text,
        }
    }
}

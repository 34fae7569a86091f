//! Sorts a table's columns by the cards that they hold.

use super::resemble::{HAND_NAMES, is_board_name, is_first_of_series, is_player_name, likeness};
use crate::pipeline::Table;
use crate::pipeline::input::commonest;

/// More cells would not change what a column seems to be.
const ENOUGH_CELLS: usize = 100;

/// A column of cards.
#[derive(Clone, Copy)]
pub struct Column {
    pub at: usize,
    /// The number that most of its cells hold; 0 if none is filled in the first rows.
    pub cards: usize,
}

/// The columns that hold cards, or are named as if they will.
pub struct Survey {
    pub board: Vec<Column>,
    pub others: Vec<Column>,
    /// The remaining columns that are empty in the first rows.
    pub unseen: Vec<usize>,
}

pub fn places(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|column| column.at).collect()
}

pub fn total(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.cards).sum()
}

/// A column's name without its last number or letter: `p1_card2` and `p1b` both belong to player 1.
pub fn stem(table: &Table, column: usize) -> String {
    let key = table.key(column);
    let stem = key.trim_end_matches(char::is_numeric);
    match stem.strip_suffix(char::is_alphabetic) {
        Some(numbered) if stem == key && numbered.ends_with(char::is_numeric) => {
            numbered.to_owned()
        }
        _ => stem.to_owned(),
    }
}

impl Survey {
    /// Looks at every column but the `taken` ones.
    pub fn of(table: &Table, taken: &[usize]) -> Self {
        let (mut board, mut others, mut unseen) = (Vec::new(), Vec::<Column>::new(), Vec::new());
        for at in table.columns().filter(|at| !taken.contains(at)) {
            let key = table.key(at);
            let is_named = is_board_name(&key) || is_player_name(&key);
            let follows_its_kind = others
                .last()
                .is_some_and(|last| last.at + 1 == at && stem(table, last.at) == stem(table, at));
            match Content::of(table, at) {
                Content::Cards(cards) if is_board_name(&key) => board.push(Column { at, cards }),
                Content::Cards(1) if key.ends_with("id") => {}
                Content::Cards(cards) => others.push(Column { at, cards }),
                Content::Empty | Content::Doubtful if is_board_name(&key) => {
                    board.push(Column { at, cards: 0 });
                }
                Content::Empty if is_named || follows_its_kind => {
                    others.push(Column { at, cards: 0 })
                }
                // Misspelled cards must become errors, not a column that is quietly left out.
                Content::Doubtful if is_named || follows_its_kind && table.has_header => {
                    let cards = others.last().map_or(0, |last| last.cards);
                    others.push(Column { at, cards });
                }
                Content::Empty => unseen.push(at),
                Content::Doubtful | Content::Other => {}
            }
        }
        // A whole board beside its streets says the same twice.
        if let Some(&whole) = board
            .iter()
            .find(|column| column.cards >= 3 && !table.key(column.at).starts_with("flop"))
            && total(&board) > 5
        {
            board = vec![whole];
        }
        Self {
            board,
            others,
            unseen,
        }
    }

    /// The column with a usual name for a hand.
    pub fn named_hand(&self, table: &Table) -> Option<Column> {
        let named = |name: &&str| {
            self.others
                .iter()
                .find(|column| table.key(column.at) == *name)
        };
        HAND_NAMES.iter().find_map(named).copied()
    }
}

/// The number of cards that most rows hold in `columns` together.
pub fn usual_count(table: &Table, columns: &[usize]) -> usize {
    let cards = |row: &Vec<String>| {
        let found = columns.iter().filter_map(|&at| likeness(row.get(at)?));
        found.map(|found| found.cards).sum()
    };
    let counts = table.rows.iter().take(ENOUGH_CELLS).map(cards);
    commonest(counts.filter(|&count| count > 0)).unwrap_or(0)
}

enum Content {
    Cards(usize),
    Empty,
    /// Too little to go by.
    Doubtful,
    Other,
}

impl Content {
    fn of(table: &Table, at: usize) -> Self {
        let found = table.cells(at).map(|cell| (cell, likeness(cell)));
        let filled = found.filter(|(_, found)| found.is_none_or(|found| found.cards > 0));
        let filled: Vec<_> = filled.take(ENOUGH_CELLS).collect();
        let cards: Vec<_> = filled.iter().filter_map(|(_, found)| *found).collect();
        let is_data = |cell: &str| {
            let is_flag = ["true", "false", "yes", "no", "y", "n"].contains(&&*cell.to_lowercase());
            is_flag || cell.parse::<f64>().is_ok()
        };
        match commonest(cards.iter().map(|found| found.cards)) {
            _ if filled.is_empty() => Self::Empty,
            Some(1) if filled.iter().any(|(cell, _)| is_first_of_series(cell)) => Self::Other,
            Some(usual) if 2 * cards.len() >= filled.len() => {
                let clean = cards.iter().filter(|found| found.is_clean);
                Self::Cards(commonest(clean.map(|found| found.cards)).unwrap_or(usual))
            }
            Some(_) => Self::Doubtful,
            None if filled.len() < 5 && !filled.iter().all(|(cell, _)| is_data(cell)) => {
                Self::Doubtful
            }
            None => Self::Other,
        }
    }
}

//! Sorts a table's columns by the cards that they hold.

use super::resemble::{
    HAND_NAMES, is_board_name, is_first_of_series, is_outcome_name, is_player_name, is_street_name,
    likeness,
};
use crate::jobs::choose::ENOUGH_ROWS;
use crate::table::{Table, commonest};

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
    /// Columns that are not read, but in which cards might yet turn up.
    pub unseen: Vec<usize>,
}

pub fn places(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|column| column.at).collect()
}

pub fn total(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.cards).sum()
}

impl Survey {
    /// Looks at every column but the `taken` ones.
    pub fn of(table: &Table, taken: &[usize]) -> Self {
        let columns = table.columns().filter(|at| !taken.contains(at));
        let columns: Vec<_> = columns.map(|at| (at, Content::of(table, at))).collect();
        let has_cards = |content: &Content| matches!(content, Content::Cards(_));
        let series: Vec<String> = columns
            .iter()
            .filter(|(_, content)| has_cards(content))
            .map(|&(at, _)| table.stem(at))
            .collect();

        let (mut board, mut others, mut unseen) = (Vec::new(), Vec::<Column>::new(), Vec::new());
        for (at, content) in columns {
            let (key, column) = (table.key(at), |cards| Column { at, cards });
            let last = others.last().filter(|last| last.at + 1 == at).copied();
            let follows_its_kind = last.is_some_and(|last| table.stem(last.at) == table.stem(at));
            let is_seat = is_player_name(&key) && series.contains(&table.stem(at));
            let is_named =
                is_board_name(&key) || is_player_name(&key) || HAND_NAMES.contains(&&*key);
            match content {
                Content::Cards(_) if is_outcome_name(&key) && series.len() > 1 => {}
                Content::Cards(1) if key.ends_with("id") => {}
                Content::Cards(cards) | Content::SomeCards(cards) if is_board_name(&key) => {
                    board.push(column(cards))
                }
                Content::Cards(cards) => others.push(column(cards)),
                // Misspelled cards must become errors, not a column that is quietly left out.
                Content::Empty | Content::Text if is_street_name(&key) => board.push(column(0)),
                Content::Empty if (is_named && !is_board_name(&key)) || follows_its_kind => {
                    others.push(column(0))
                }
                Content::SomeCards(cards)
                    if is_seat || last.is_some_and(|last| last.cards == cards) =>
                {
                    others.push(column(cards))
                }
                Content::Text if is_seat || (follows_its_kind && table.has_header) => {
                    others.push(column(last.map_or(0, |last| last.cards)));
                }
                Content::Empty | Content::SomeCards(_) => unseen.push(at),
                Content::Text if is_named => unseen.push(at),
                Content::Text | Content::Other => {}
            }
        }
        // A whole board beside its streets says the same twice. Two whole boards stay, and fail.
        let mut by_size = board.clone();
        by_size.sort_by_key(|column| std::cmp::Reverse(column.cards));
        if let [whole, next, ..] = by_size[..]
            && total(&board) > 5
            && whole.cards > next.cards
        {
            board = vec![whole];
        }
        Self {
            board,
            others,
            unseen,
        }
    }

    /// The columns beside the board that hold cards in the first rows.
    pub fn filled(&self) -> Vec<Column> {
        let others = self.others.iter().copied();
        others.filter(|column| column.cards > 0).collect()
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
    let counts = table.rows.iter().take(ENOUGH_ROWS).map(cards);
    commonest(counts.filter(|&count| count > 0)).unwrap_or(0)
}

enum Content {
    /// Most cells hold cards, usually this many.
    Cards(usize),
    /// A few do.
    SomeCards(usize),
    Empty,
    Text,
    /// Numbers, flags or ids.
    Other,
}

impl Content {
    fn of(table: &Table, at: usize) -> Self {
        let found = table.cells(at).map(|cell| (cell, likeness(cell)));
        let filled = found.filter(|(_, found)| found.is_none_or(|found| found.cards > 0));
        let filled: Vec<_> = filled.take(ENOUGH_ROWS).collect();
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
            Some(usual @ 2..) => Self::SomeCards(usual),
            _ if filled.iter().all(|(cell, _)| is_data(cell)) => Self::Other,
            _ => Self::Text,
        }
    }
}

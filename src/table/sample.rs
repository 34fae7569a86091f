//! The columns and first rows of a file, from which a command chooses what to read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Framing, Guard, Passages, Role, Rows};

/// What detection found at the start of a file, and what a command makes of it.
#[derive(Clone, Default)]
pub struct Sample {
    /// The header's cells, or `c1`, `c2`… without one.
    pub names: Vec<String>,
    pub has_header: bool,
    /// The cells of the last columns, which every row gets from the file's path.
    pub path_cells: Vec<String>,
    /// The one of those columns that holds the path itself, and is only copied.
    pub file_column: Option<usize>,
    /// Whether `--input-header` said if there is one.
    pub is_header_stated: bool,
    /// The first data rows, trimmed, each as wide as `names`.
    pub rows: Arc<[Vec<String>]>,
    pub framing: Framing,
    /// The items that the rows name, in a file that is no table.
    pub passages: Passages,
    /// Columns that have a use already, and so are no candidates for another.
    pub roles: BTreeMap<usize, Role>,
    /// What is assumed of the columns without a role. Those without a guard may come empty.
    pub guards: Vec<Guard>,
    /// The columns that hold items in the files given with this one, as the first of those names them.
    pub shared_items: BTreeMap<usize, String>,
    /// Columns that are not read as some detail only because their cells are none. That is a fault if
    /// another file's are.
    pub unreadable_as: Vec<(usize, &'static str)>,
    pub warnings: Vec<String>,
}

/// The value that occurs most often; of several, the greatest.
pub fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
    commonest.map(|(value, _)| value)
}

/// Whether two columns have one name, but for letter case and spaces around it.
pub fn same_name(left: &str, right: &str) -> bool {
    left.trim().to_lowercase() == right.trim().to_lowercase()
}

pub fn same_names(left: &[String], right: &[String]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(a, b)| same_name(a, b))
}

impl Sample {
    /// A header and rows, with commas between the cells.
    #[cfg(test)]
    pub fn of(text: &str) -> Self {
        let mut lines = text
            .lines()
            .map(|line| line.split(',').map(String::from).collect());
        Self {
            names: lines.next().unwrap(),
            has_header: true,
            rows: lines.collect(),
            ..Self::default()
        }
    }

    /// The rows in the form in which a job reads later ones.
    pub fn to_rows(&self) -> Rows {
        let mut rows = Rows::default();
        rows.reset(self.width());
        self.rows.iter().for_each(|row| rows.push(row));
        rows.finish(None);
        rows
    }

    /// A copy without the roles and guards that a job gave it, so that the job can be tried again.
    pub fn unplanned(&self) -> Self {
        let mut sample = self.clone();
        let is_users = |role: &Role| matches!(role, Role::Ignored | Role::Label(_));
        sample.roles.retain(|_, role| is_users(role));
        sample.guards.clear();
        sample
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The number of columns that the file itself holds.
    pub fn own_width(&self) -> usize {
        self.width() - self.path_cells.len()
    }

    /// The names of the columns that the file itself holds.
    pub fn own_names(&self) -> &[String] {
        &self.names[..self.own_width()]
    }

    /// The columns that have no role yet.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|column| !self.roles.contains_key(column))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.framing, Framing::Table)
    }

    /// The columns that hold the item, or the items that a row compares.
    pub fn item_columns(&self) -> impl Iterator<Item = usize> {
        let roles = self.roles.iter();
        let items = roles.filter(|(_, role)| matches!(role, Role::Item(_)));
        items.map(|(&column, _)| column)
    }

    /// Whether the job or an audit looks at the cells of a column.
    pub fn is_looked_at(&self, column: usize) -> bool {
        let role = self.roles.get(&column);
        role.is_some_and(|role| *role != Role::Ignored)
            || self.guards.iter().any(|guard| guard.column == column)
    }

    /// The texts of items that are each a passage or one cell.
    pub fn item_texts(&self) -> impl Iterator<Item = &str> {
        let column = self.item_columns().next();
        let cells = column.into_iter().flat_map(|column| self.cells(column));
        self.passages.texts().chain(cells)
    }

    /// The sampled cells of a column that are not empty.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let cells = self.rows.iter().map(move |row| row[column].as_str());
        cells.filter(|cell| !cell.is_empty())
    }

    /// A column's name as the header or the path gives it; else empty.
    pub fn heading(&self, column: usize) -> &str {
        let name = self.names[column].trim();
        let is_named = self.has_header || column >= self.own_width();
        if is_named { name } else { "" }
    }

    /// A column's heading in its [`plain`](Self::plain) form.
    pub fn key(&self, column: usize) -> String {
        Self::plain(self.heading(column))
    }

    /// A column's key without its last number or letter, which is the same for a series of columns:
    /// `p1_0`, `p1_2` and `p1b` all give `p1`.
    pub fn stem(&self, column: usize) -> String {
        let mut words = Self::words(self.heading(column));
        let is_number = |word: &str| word.starts_with(char::is_numeric);
        match &words[..] {
            [.., last] if is_number(last) => words.pop(),
            [.., number, letter] if is_number(number) && letter.len() == 1 => words.pop(),
            _ => None,
        };
        words.concat()
    }

    /// A column's key without its numbers, which is the same for `p1_item` and `p2_item`.
    pub fn pattern(&self, column: usize) -> String {
        self.key(column).replace(char::is_numeric, "")
    }

    /// The words and numbers of a name, in lower case: `firstName_2` has three.
    pub fn words(name: &str) -> Vec<String> {
        let (mut words, mut before) = (Vec::<String>::new(), ' ');
        for letter in name.chars() {
            let goes_on = before.is_alphanumeric()
                && before.is_numeric() == letter.is_numeric()
                && !(before.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                _ if !letter.is_alphanumeric() => {}
                Some(word) if goes_on => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
            before = letter;
        }
        words
    }

    /// A name in lower case without spaces or punctuation, so that `Row Id` is `row_id`.
    pub fn plain(name: &str) -> String {
        let letters = name.chars().filter(|letter| letter.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect()
    }

    /// The column with one of `names`; the earlier name wins.
    pub fn named(&self, names: &[&str]) -> Option<usize> {
        let find = |name: &&str| {
            let key = Self::plain(name);
            self.columns().find(|&column| self.key(column) == key)
        };
        names.iter().find_map(find)
    }

    /// The other columns that have the same name as this one.
    pub fn namesakes(&self, column: usize) -> impl Iterator<Item = usize> {
        let key = self.key(column);
        let columns = self.columns().filter(move |&other| other != column);
        columns.filter(move |&other| !key.is_empty() && self.key(other) == key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_of_columns_has_one_stem() {
        let sample = Sample::of("p1_card2,P1b,hand1_0,hand10,Card 3,board");
        let stems = Vec::from_iter(sample.columns().map(|column| sample.stem(column)));
        assert_eq!(stems, ["p1card", "p1", "hand1", "hand", "card", "board"]);
    }
}

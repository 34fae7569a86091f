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
    /// The column of `--file-column`, which holds the path itself and is only copied.
    pub file_column: Option<usize>,
    /// Whether `has_header` comes from `--input-header` and not from detection.
    pub is_header_stated: bool,
    /// The first data rows, [trimmed](super::trim_unless_grid), each as wide as `names`.
    pub rows: Arc<[Vec<String>]>,
    pub framing: Framing,
    /// The texts of the items, in a file that is not a table.
    pub passages: Passages,
    /// Columns that have a use already, and so are no candidates for another.
    pub roles: BTreeMap<usize, Role>,
    /// What is assumed of the columns without a role. A format may leave a column empty that has
    /// neither a role nor a guard.
    pub guards: Vec<Guard>,
    /// The columns that hold items in any file of the run, under the names that the first file
    /// gives them.
    pub shared_items: BTreeMap<usize, String>,
    /// Each column that would be read as some detail if its cells parsed, with that detail. The run
    /// fails if another file does read the column so.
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

    /// The sampled rows as [`Rows`], the form in which a job gets them for scoring.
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
}

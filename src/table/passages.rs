//! Items that are no rows, such as the entries of a log. Each has a row that names it, and a
//! passage that holds it.

/// An item's text, and the line of its file on which that starts.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub line: u64,
}

/// A passage for each of some rows; none for a table.
#[derive(Clone, Default)]
pub struct Passages {
    text: String,
    /// Where each passage ends in `text`, and its line.
    places: Vec<(usize, u64)>,
}

impl Passages {
    pub fn push(&mut self, text: &str, line: u64) {
        self.text.push_str(text);
        self.places.push((self.text.len(), line));
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.places.clear();
    }

    pub fn get(&self, row: usize) -> Passage<'_> {
        let start = row.checked_sub(1).map_or(0, |before| self.places[before].0);
        let (end, line) = self.places[row];
        let text = &self.text[start..end];
        Passage { text, line }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.places.len()).map(|row| self.get(row).text)
    }
}

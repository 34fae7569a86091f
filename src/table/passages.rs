//! Items that are not table rows, such as the entries of a log. Each has a row that names the item,
//! and a passage that holds its text.

/// An item's text, and the line on which the text starts.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub line: u64,
    /// The item's number in its file, from 1. Only a log without ids counts its items.
    pub number: u64,
    /// Whether the item is a copy of an earlier one in the run.
    pub is_repeat: bool,
}

/// What all copies of an item have in common.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    pub hash: u128,
    /// False if the item is cut off.
    pub is_whole: bool,
}

/// The passages of a block, one for each row. A table has none.
#[derive(Clone, Default)]
pub struct Passages {
    text: String,
    places: Vec<PassagePlace>,
    /// How many items of the file come before this block.
    pub earlier: u64,
}

#[derive(Clone, Copy)]
struct PassagePlace {
    /// The passage's end in `Passages::text`.
    end: usize,
    line: u64,
    fingerprint: Option<Fingerprint>,
    is_repeat: bool,
}

impl Passages {
    pub fn push(&mut self, text: &str, line: u64) {
        self.text.push_str(text);
        self.places.push(PassagePlace {
            end: self.text.len(),
            line,
            fingerprint: None,
            is_repeat: false,
        });
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.places.clear();
    }

    pub fn get(&self, row: usize) -> Passage<'_> {
        let start = row
            .checked_sub(1)
            .map_or(0, |before| self.places[before].end);
        let place = self.places[row];
        Passage {
            text: &self.text[start..place.end],
            line: place.line,
            number: self.earlier + row as u64 + 1,
            is_repeat: place.is_repeat,
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.places.len()).map(|row| self.get(row).text)
    }

    pub fn take_fingerprints(&mut self, of_text: impl Fn(&str) -> Option<Fingerprint>) {
        for row in 0..self.places.len() {
            self.places[row].fingerprint = of_text(self.get(row).text);
        }
    }

    pub fn fingerprints(&self) -> impl Iterator<Item = Fingerprint> {
        self.places.iter().filter_map(|place| place.fingerprint)
    }

    /// Calls `is_repeat` on the fingerprints in input order.
    pub fn mark_repeats(&mut self, mut is_repeat: impl FnMut(Fingerprint) -> bool) {
        for place in &mut self.places {
            place.is_repeat = place.fingerprint.is_some_and(&mut is_repeat);
        }
    }
}

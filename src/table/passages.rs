//! Items that are no rows, such as the entries of a log. Each has a row that names it, and a
//! passage that holds it.

/// An item's text, and the line of its file on which that starts.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub line: u64,
    /// Its number in its file, from 1. Only a log without ids counts its items.
    pub number: u64,
    /// Whether it is a copy of an earlier item of the run.
    pub is_repeat: bool,
}

/// What all copies of an item have in common.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    pub hash: u128,
    pub is_whole: bool,
}

/// A passage for each of some rows; none for a table.
#[derive(Clone, Default)]
pub struct Passages {
    text: String,
    places: Vec<PassagePlace>,
    /// The items of the file before these.
    pub earlier: u64,
}

#[derive(Clone, Copy)]
struct PassagePlace {
    /// Where it ends in the text.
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

    /// `is_repeat` is asked in order.
    pub fn mark_repeats(&mut self, mut is_repeat: impl FnMut(Fingerprint) -> bool) {
        for place in &mut self.places {
            place.is_repeat = place.fingerprint.is_some_and(&mut is_repeat);
        }
    }
}

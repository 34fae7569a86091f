//! The forms in which the names of columns are compared.

use super::Sample;

/// Goes before a result column's name, as often as it takes to set it apart from the input's.
pub const RESULT_PREFIX: &str = "croupier_";

/// Whether two columns have one name, but for letter case and spaces around it.
pub fn same_name(left: &str, right: &str) -> bool {
    left.trim().to_lowercase() == right.trim().to_lowercase()
}

pub fn same_names(left: &[String], right: &[String]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(a, b)| same_name(a, b))
}

impl Sample {
    /// A column's name as the header or the path gives it. Empty if neither does.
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

    /// A name in lower case without spaces or punctuation, so that `Row Id` equals `row_id`.
    pub fn plain(name: &str) -> String {
        let letters = name.chars().filter(|letter| letter.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect()
    }

    /// The column without a role that has one of `names`. An earlier name wins.
    pub fn named(&self, names: &[&str]) -> Option<usize> {
        let find = |name: &&str| {
            let key = Self::plain(name);
            self.columns().find(|&column| self.key(column) == key)
        };
        names.iter().find_map(find)
    }

    /// The other columns without a role that have the same key as `column`.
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

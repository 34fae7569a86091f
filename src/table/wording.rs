//! How messages give numbers and the user's text.

use std::borrow::Cow;

use indicatif::HumanCount;

/// The characters of a name or a cell that a message quotes.
const EXCERPT_CHARS: usize = 60;

/// A total as people read it, as in `1,000`.
pub fn with_commas(number: u128) -> String {
    let count = u64::try_from(number).map(HumanCount);
    count.map_or_else(|_| number.to_string(), |count| count.to_string())
}

/// `1 row` or `1,000 rows`.
pub fn counted(number: u128, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", with_commas(number))
}

/// The start of a name or a cell, for a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Clips a message to about `most` bytes. The middle goes, since the start has the place and the
/// cause, and the end has the advice.
pub fn clipped(message: String, most: usize) -> String {
    if message.len() <= most {
        return message;
    }
    let start = &message[..message.floor_char_boundary(most / 2)];
    let end = &message[message.ceil_char_boundary(message.len() - most / 3)..];
    format!("{start} […] {end}")
}

/// A word as it must be typed to a shell.
pub fn for_shell(word: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_=,./:+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut_between_characters_and_says_so() {
        assert_eq!(excerpt(&"♠".repeat(60)), "♠".repeat(60));
        assert_eq!(excerpt(&"♠".repeat(61)), "♠".repeat(60) + "…");
        let message = format!("a.csv: {}; add -c", "♠".repeat(100));
        assert_eq!(clipped(message.clone(), message.len()), message);
        assert_eq!(clipped(message, 36), "a.csv: ♠♠♠ […] ♠; add -c");
    }

    #[test]
    fn a_word_that_a_shell_would_act_on_is_quoted() {
        let words = ["a-1.csv", "", "$(id)", "it's"].map(for_shell);
        assert_eq!(words, ["a-1.csv", "''", "'$(id)'", r"'it'\''s'"]);
    }
}

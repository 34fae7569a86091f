//! Looks up text in a list of words with a space between them.

pub fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

pub fn starts_with_any(text: &str, list: &str) -> bool {
    list.split_ascii_whitespace()
        .any(|word| text.starts_with(word))
}

pub fn contains_any(text: &str, list: &str) -> bool {
    list.split_ascii_whitespace()
        .any(|word| text.contains(word))
}

/// The text before the first word of the list that ends it.
pub fn without_ending<'a>(text: &'a str, list: &str) -> Option<&'a str> {
    list.split_ascii_whitespace()
        .find_map(|word| text.strip_suffix(word))
}

//! Tells cards, even misspelled ones, from other text.

use crate::poker::{Cards, notation};

/// The cards that a cell seems to hold.
pub struct Likeness {
    pub cards: usize,
    /// Whether the cell holds nothing else.
    pub is_clean: bool,
}

/// How many cards a cell seems to hold, or `None` for other text. An empty cell, or a mark for a
/// missing card, cleanly holds 0.
pub fn likeness(cell: &str) -> Option<Likeness> {
    let is_suit = |byte: &u8| b"hdcs".contains(&byte.to_ascii_lowercase());
    let bytes = cell.as_bytes();
    // Read suit first, `stacks` would be three cards.
    let is_word = matches!(bytes, [first, second, ..] if is_suit(first) && second.is_ascii_lowercase())
        && bytes.iter().all(u8::is_ascii_alphabetic);
    let is_number = !bytes.is_empty() && bytes.iter().all(u8::is_ascii_digit);
    if is_word || is_number {
        return None;
    }
    let clean = match Cards::from_pairs(bytes) {
        Cards::UNREAD => {
            notation::cards(cell).try_fold(0, |count, card| card.ok().map(|_| count + 1))
        }
        cards => Some(cards.len()),
    };
    if let Some(cards) = clean {
        // A tab or semicolon among cards more likely means that the delimiter is wrong.
        let is_clean = !cell.contains(['\t', ';']);
        return Some(Likeness { cards, is_clean });
    }
    let is_tile = |two: &[u8]| two[0].is_ascii_digit() && b"mpz".contains(&two[1]);
    let has_tiles = bytes.windows(2).any(is_tile);
    let is_card = |two: &&[u8]| !is_suit(&two[0]) && Cards::from_pairs(two).len() == 1;
    let pairs = bytes.windows(2).filter(is_card).count();
    let parsed = notation::cards(cell).flatten().count();
    let size = cell.chars().filter(|c| c.is_alphanumeric()).count();
    let symbols = cell.matches(['♠', '♥', '♦', '♣']).count();
    let cards = match parsed {
        _ if 4 * symbols > size => symbols.max(pairs),
        _ if 4 * pairs > size => pairs.max(parsed),
        4.. => parsed,
        _ => 0,
    };
    let is_clean = false;
    (cards >= 2 && !has_tiles).then_some(Likeness { cards, is_clean })
}

/// Whether a cell is a name such as `c1` or `S1`, which shows that `c2` beside it is not a card.
pub fn is_first_of_series(cell: &str) -> bool {
    matches!(cell.trim().as_bytes(), [letter, b'1'] if b"hdcs".contains(&letter.to_ascii_lowercase()))
}

/// Whether a short cell starts with a card and then goes wrong, as `AhAx` and `Ah??` do.
pub fn is_mistyped(cell: &str) -> bool {
    cell.len() <= 6
        && cell.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
        && matches!(notation::cards(cell).next(), Some(Ok(_)))
        && is_garbled(cell)
}

/// Whether a cell is an attempt at cards, such as `AAKQJ`, `AKs` or `As Kx`, and not a word or a
/// name such as `c2`.
pub fn is_garbled(cell: &str) -> bool {
    let is_rank = |sign: &char| "23456789TJQKA".contains(sign.to_ascii_uppercase());
    let is_suit = |sign: &char| "hdcs♥♦♣♠".contains(sign.to_ascii_lowercase());
    // The `o` of `AKo` stands where a suit would.
    let offsuit = cell.strip_suffix('o').map(|start| format!("{start}s"));
    let text = offsuit.as_deref().unwrap_or(cell).replace("10", "T");
    let signs = text.chars().filter(|c| c.is_alphanumeric() || is_suit(c));
    let signs: Vec<char> = signs.collect();
    let [start @ .., last] = &signs[..] else {
        return false;
    };
    let word = cell.trim_end_matches(char::is_numeric);
    let is_lower_case = |c: char| c.is_lowercase() || " _".contains(c);
    let is_upper_case = |c: char| c.is_uppercase() || c == '_';
    let is_word = word.starts_with(char::is_alphabetic)
        && (word.chars().skip(1).all(is_lower_case) || word.chars().all(is_upper_case));
    if is_word {
        let is_ranks = start.iter().all(is_rank) && (is_rank(last) || is_suit(last));
        // `ts` and `ad` are names.
        is_ranks && (start.len() > 2 || start.first().is_some_and(|first| first.is_uppercase()))
    } else {
        let [ranks, suits] =
            [is_rank, is_suit].map(|test| signs.iter().filter(|c| test(c)).count());
        let mut runs = cell.split(|c: char| !c.is_lowercase());
        let has_word = runs.any(|run| run.len() > 2);
        !has_word && 4 * ranks >= signs.len() && 4 * (ranks + suits) >= 3 * signs.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attempts_at_cards_are_told_from_names() {
        for cell in [
            "AAKQJ", "aakqj", "AKs", "J5o", "As", "AsKx", "As K", "Zs9d", "10♥ K", "99",
        ] {
            assert!(is_garbled(cell), "{cell}");
        }
        for cell in [
            "stack",
            "DATA",
            "Hand A",
            "ts",
            "c2",
            "S1",
            "A",
            "2024-01-01",
            "",
        ] {
            assert!(!is_garbled(cell), "{cell}");
        }
    }
}

//! Tells cards, even misspelled ones, from other text.

use crate::poker::{Cards, notation};
use crate::table::{Recogniser, Table};

pub static RECOGNISER: Recogniser = Recogniser { weigh, knows_name };

pub const HAND_NAMES: [&str; 8] = [
    "hole",
    "holecards",
    "hand",
    "cards",
    "pocket",
    "pocketcards",
    "hero",
    "playercards",
];
const BOARD_PREFIXES: [&str; 5] = ["board", "community", "flop", "turn", "river"];
const PLAYER_PREFIXES: [&str; 4] = ["player", "hand", "seat", "p"];

/// The cards that a cell seems to hold.
#[derive(Clone, Copy)]
pub struct Likeness {
    pub cards: usize,
    /// Whether the cell holds nothing else.
    pub is_clean: bool,
}

/// An empty cell, or a mark for a missing card, cleanly holds no cards.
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
    let has_tiles = bytes
        .windows(2)
        .any(|two| two[0].is_ascii_digit() && b"mpz".contains(&two[1]));
    let pairs = bytes
        .windows(2)
        .filter(|two| !is_suit(&two[0]) && Cards::from_pairs(two).len() == 1);
    let (pairs, spelled) = (pairs.count(), notation::cards(cell).flatten().count());
    let size = cell.chars().filter(|c| c.is_alphanumeric()).count();
    let cards = if 4 * pairs > size {
        pairs.max(spelled)
    } else if spelled >= 4 {
        spelled
    } else {
        0
    };
    (cards >= 2 && !has_tiles).then_some(Likeness {
        cards,
        is_clean: false,
    })
}

/// Whether a cell is `c1`, `S1` or the like, which shows that `c2` beside it is no card either.
pub fn is_first_of_series(cell: &str) -> bool {
    matches!(cell.trim().as_bytes(), [letter, b'1'] if b"hdcs".contains(&letter.to_ascii_lowercase()))
}

fn weigh(cells: &[String]) -> usize {
    let numbers = cells
        .iter()
        .filter(|cell| cell.trim().parse::<u8>().is_ok())
        .count();
    let is_series = cells.iter().any(|cell| is_first_of_series(cell));
    let is_in_series = |cell: &str| {
        is_series
            && cell.starts_with(char::is_alphabetic)
            && cell.ends_with(char::is_numeric)
            && cell.len() <= 3
    };
    let (mut cards, mut weight, mut filled) = (0, 0, 0);
    for cell in cells
        .iter()
        .map(|cell| cell.trim())
        .filter(|cell| !cell.is_empty())
    {
        filled += 1;
        if let Some(found) = likeness(cell).filter(|_| !is_in_series(cell)) {
            cards += found.cards;
            weight += found.cards << usize::from(found.is_clean);
        }
    }
    // Column names such as `ts` and `ad` spell a card by chance.
    let is_chance = match cards {
        1 => filled > 1,
        2..4 => cells.iter().any(|cell| knows_name(&Table::plain(cell))),
        _ => false,
    };
    if numbers >= 10 {
        weight.max(10)
    } else if is_chance {
        0
    } else {
        weight
    }
}

fn knows_name(name: &str) -> bool {
    HAND_NAMES.contains(&name)
        || BOARD_PREFIXES.contains(&name)
        || matches!(name, "p1" | "player1" | "hand1" | "card1" | "s1" | "c1")
}

pub fn is_board_name(name: &str) -> bool {
    BOARD_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || name == "tablecards"
}

/// `board` or `flop_card1`, but not `flop_action`, which only its content could make a board.
pub fn is_street_name(name: &str) -> bool {
    let name = name.trim_end_matches(char::is_numeric);
    BOARD_PREFIXES.contains(&name.trim_end_matches("cards").trim_end_matches("card"))
}

/// Cards that tell how a deal went, rather than being part of it.
pub fn is_outcome_name(name: &str) -> bool {
    const PREFIXES: [&str; 7] = [
        "win", "best", "expected", "croupier", "kicker", "discard", "burn",
    ];
    PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// `p2`, `player 2` or `Hand 2 cards`.
pub fn is_player_name(name: &str) -> bool {
    let name = ["holecards", "cards", "hand", "hole"]
        .iter()
        .find_map(|end| name.strip_suffix(end))
        .unwrap_or(name);
    let mut numbers = PLAYER_PREFIXES
        .iter()
        .filter_map(|prefix| name.strip_prefix(prefix));
    numbers.any(|number| number.parse::<u8>().is_ok())
}

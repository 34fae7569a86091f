//! What the names of columns say of their cards. A `key` is a name in its plain form.

use crate::table::Sample;

pub const HAND_NAMES: [&str; 9] = [
    "hole",
    "holecards",
    "hand",
    "cards",
    "pocket",
    "pocketcards",
    "hero",
    "playercards",
    "holding",
];
const BOARD_PREFIXES: [&str; 5] = ["board", "community", "flop", "turn", "river"];
const PLAYER_PREFIXES: [&str; 4] = ["player", "hand", "seat", "p"];
const POSITIONS: &str = "sb bb utg utg1 utg2 ep mp mp1 mp2 lj hj co btn bu button dealer \
    smallblind bigblind lojack hijack cutoff ip oop";
const RIVALS: &str = "hero villain opponent opp";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn knows_name(key: &str) -> bool {
    HAND_NAMES.contains(&key)
        || BOARD_PREFIXES.contains(&key)
        || matches!(key, "p1" | "player1" | "hand1" | "card1" | "s1" | "c1")
}

pub fn is_board_name(key: &str) -> bool {
    BOARD_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) || key == "tablecards"
}

/// `board` or `flop_card1`, but not `flop_action`, which only its content could make a board.
pub fn is_street_name(key: &str) -> bool {
    let name = key.trim_end_matches(char::is_numeric);
    let name = name
        .trim_end_matches("rank")
        .trim_end_matches(char::is_numeric);
    let name = name.trim_end_matches("cards").trim_end_matches("card");
    BOARD_PREFIXES.contains(&name) || key == "tablecards"
}

/// `hole`, `hole_card1` or `my_pocket`: cards that need a board.
pub fn is_hole_name(key: &str) -> bool {
    let name = key.trim_end_matches(char::is_numeric);
    let name = name.trim_end_matches("cards").trim_end_matches("card");
    name.ends_with("hole") || name.ends_with("pocket")
}

/// Any name for one player's cards, or for one of those cards.
pub fn is_hand_name(key: &str) -> bool {
    let name = key.trim_end_matches(char::is_numeric);
    let has_ending = ["card", "cards", "hand"]
        .iter()
        .any(|end| name.ends_with(end));
    (HAND_NAMES.contains(&name) || is_hole_name(key) || is_player_name(key) || has_ending)
        && !is_outcome_name(key)
        && !is_board_name(key)
}

/// Cards that tell how a deal went, rather than being part of it.
pub fn is_outcome_name(key: &str) -> bool {
    const PREFIXES: [&str; 7] = [
        "win", "best", "expected", "croupier", "kicker", "discard", "burn",
    ];
    PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

/// Free text, which may speak of cards.
pub fn is_note_name(key: &str) -> bool {
    let name = key.trim_end_matches(char::is_numeric).trim_end_matches('s');
    ["note", "comment", "remark", "memo"]
        .iter()
        .any(|end| name.ends_with(end))
}

/// An id may spell cards by chance, as `3c4d` does.
pub fn is_id_name(name: &str) -> bool {
    let last = Sample::words(name).pop().unwrap_or_default();
    is_among("id uuid guid hash handid gameid", &last)
}

/// `p2`, `player 2` or `Hand 2 cards`.
pub fn is_player_name(key: &str) -> bool {
    let name = ["holecards", "cards", "hand", "hole"]
        .iter()
        .find_map(|end| key.strip_suffix(end))
        .unwrap_or(key);
    let mut numbers = PLAYER_PREFIXES
        .iter()
        .filter_map(|prefix| name.strip_prefix(prefix));
    numbers.any(|number| number.parse::<u8>().is_ok())
}

/// The player in a name for one of their cards, wherever it stands: `p2` in `card1_p2`.
pub fn player_within(name: &str) -> Option<String> {
    let words = Sample::words(name);
    let mut pairs = words.windows(2).filter(|_| words.len() > 2);
    let is_player = |pair: &&[String]| {
        PLAYER_PREFIXES.contains(&&*pair[0]) && pair[1].starts_with(char::is_numeric)
    };
    pairs.find(is_player).map(<[String]>::concat)
}

/// What the names of one table's seats have in common, if they follow a custom.
#[derive(PartialEq)]
pub enum Family {
    /// `sb`, `bb`, `utg`.
    Position,
    /// `hero` and `villain2`, or `hero_hand` and `villain_hand`, with that ending.
    Rival(String),
    /// `seat3` or `p3_cards`, without the number.
    Numbered(String),
    /// `ann_cards`, with that ending.
    Owned(String),
}

impl Family {
    pub fn of(name: &str) -> Option<Self> {
        let (key, mut words) = (Sample::plain(name), Sample::words(name));
        let all = words.len();
        words.retain(|word| !word.starts_with(char::is_numeric));
        match &words[..] {
            _ if is_outcome_name(&key) || is_board_name(&key) => None,
            _ if is_among(POSITIONS, &key) => Some(Self::Position),
            [first, rest @ ..] if is_among(RIVALS, first) => Some(Self::Rival(rest.concat())),
            [_, ..] if words.len() < all => Some(Self::Numbered(words.concat())),
            [_, .., last] if is_among("cards hand hole", last) => Some(Self::Owned(last.clone())),
            _ => None,
        }
    }
}

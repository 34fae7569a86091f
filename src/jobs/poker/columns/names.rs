//! What the names of columns say of their cards. A `key` is a name in its plain form.

use crate::jobs::lists::{ends_with_any, is_among, starts_with_any, without_ending};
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
const BOARD_PREFIXES: &str = "board community flop turn river";
const PLAYER_PREFIXES: &str = "player hand seat p";
const POSITIONS: &str = "sb bb utg utg1 utg2 ep mp mp1 mp2 lj hj co btn bu button dealer \
    smallblind bigblind lojack hijack cutoff ip oop";
const RIVALS: &str = "hero villain opponent opp";

pub fn knows_name(key: &str) -> bool {
    HAND_NAMES.contains(&key)
        || is_among(BOARD_PREFIXES, key)
        || matches!(key, "p1" | "player1" | "hand1" | "card1" | "s1" | "c1")
}

pub fn is_board_name(key: &str) -> bool {
    starts_with_any(key, BOARD_PREFIXES) || key == "tablecards"
}

/// `board` or `flop_card1`, but not `flop_action`, which only its content could make a board.
pub fn is_street_name(key: &str) -> bool {
    let name = key.trim_end_matches(char::is_numeric);
    is_among(BOARD_PREFIXES, owner(name.trim_end_matches("rank"))) || key == "tablecards"
}

/// A key without the number and the word for cards at its end.
fn owner(key: &str) -> &str {
    let name = key.trim_end_matches(char::is_numeric);
    name.trim_end_matches("cards").trim_end_matches("card")
}

/// `hole`, `hole_card1` or `my_pocket`: cards that need a board.
pub fn is_hole_name(key: &str) -> bool {
    ends_with_any(owner(key), "hole pocket")
}

/// Any name for one player's cards, or for one of those cards.
pub fn is_hand_name(key: &str) -> bool {
    let name = key.trim_end_matches(char::is_numeric);
    let has_ending = ends_with_any(name, "card cards hand");
    (HAND_NAMES.contains(&name) || is_hole_name(key) || is_player_name(key) || has_ending)
        && !is_outcome_name(key)
        && !is_board_name(key)
}

/// Cards that tell how a deal went, rather than being part of it.
pub fn is_outcome_name(key: &str) -> bool {
    starts_with_any(key, "win best expected croupier kicker discard burn")
}

/// Free text, which may speak of cards.
pub fn is_note_name(key: &str) -> bool {
    let name = key.trim_end_matches(char::is_numeric).trim_end_matches('s');
    ends_with_any(name, "note comment remark memo")
}

/// An id may spell cards by chance, as `3c4d` does.
pub fn is_id_name(name: &str) -> bool {
    let last = Sample::words(name).pop().unwrap_or_default();
    is_among("id uuid guid hash handid gameid", &last)
}

/// `p2`, `player 2` or `Hand 2 cards`.
pub fn is_player_name(key: &str) -> bool {
    let name = without_ending(key, "holecards cards hand hole").unwrap_or(key);
    let prefixes = PLAYER_PREFIXES.split(' ');
    let mut numbers = prefixes.filter_map(|prefix| name.strip_prefix(prefix));
    numbers.any(|number| number.parse::<u8>().is_ok())
}

/// The player in a name for one of their cards, wherever it stands: `p2` in `card1_p2`.
pub fn player_within(name: &str) -> Option<String> {
    let words = Sample::words(name);
    let mut pairs = words.windows(2).filter(|_| words.len() > 2);
    let is_player = |pair: &&[String]| {
        is_among(PLAYER_PREFIXES, &pair[0]) && pair[1].starts_with(char::is_numeric)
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

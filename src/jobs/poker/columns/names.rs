//! What the names of columns say of their cards. Names match by whole words.

use crate::jobs::choose::Wanted;
use crate::jobs::lists::is_among;
use crate::jobs::unread::is_id_name;
use crate::jobs::vocabulary::is_common_name;
use crate::table::Sample;

/// With the names for one player's cards, from the surest down.
pub const HAND: Wanted = Wanted {
    item: "poker hand",
    names: &[
        "hole",
        "holecards",
        "hand",
        "cards",
        "pocket",
        "pocketcards",
        "hero",
        "playercards",
        "holding",
    ],
};

/// Words that say that a column has cards, but not whose.
const CARDS: &str = "card cards hand hole pocket holding range";
const BOARDS: &str = "board community flop turn river";
const PLAYERS: &str = "player seat p";
const POSITIONS: &str = "sb bb utg ep mp lj hj co btn bu button dealer smallblind bigblind lojack \
    hijack cutoff ip oop straddle";
const RIVALS: &str = "hero villain opponent opp raiser caller";
const OUTCOMES: &str = "win winner winners winning best kicker kickers croupier";
const SPARES: &str = "burn burned burnt discard discards discarded muck mucked folded removed \
    blockers outs nuts rabbit";
const NOTES: &str = "note notes comment comments remark remarks memo description";
const LABELS: &str =
    "name initials user who player dealer table room seat class label tag code time";

#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    /// `hole` or `card1`.
    Hand,
    /// `p2`, `btn` or `villain_cards`.
    Seat,
    /// `board` or `flop_card1`, but not `flop_action`.
    Board,
    Dead,
    /// `burn` or `discards`, which may or may not be out of the deck.
    Spare,
    Outcome,
    /// Free text, which may speak of cards.
    Note,
    Id,
    /// `initials` or `table`, which may spell one card by chance.
    Label,
    /// `pot` or `action`.
    Data,
    Unknown,
}

impl Name {
    pub fn of(words: &[String]) -> Self {
        let owner = without_numbers(&owner(words));
        let all = |list: &str| !owner.is_empty() && owner.iter().all(|word| is_among(list, word));
        let any = |list: &str| words.iter().any(|word| is_among(list, word));
        let ends_with = |list: &str| words.last().is_some_and(|word| is_among(list, word));
        let is_numbered = words.iter().any(|word| is_number(word));
        let (name, who) = (words.join(" "), owner.concat());
        match () {
            _ if is_id_name(&name) => Self::Id,
            _ if any("expected") || owner.first().is_some_and(|w| is_among(OUTCOMES, w)) => {
                Self::Outcome
            }
            _ if all(BOARDS) || who == "table" && any(CARDS) => Self::Board,
            _ if who == "dead" => Self::Dead,
            _ if any(SPARES) => Self::Spare,
            _ if is_among(POSITIONS, &who) || is_among(RIVALS, &who) => Self::Seat,
            _ if is_numbered && (all(PLAYERS) || who.is_empty() && any("hand")) => Self::Seat,
            _ if matches!(&*who, "" | "my" | "player")
                && (any(CARDS) || any("c") && is_numbered) =>
            {
                Self::Hand
            }
            _ if any(NOTES) => Self::Note,
            _ if ends_with(LABELS) || any("name initials") => Self::Label,
            _ if is_common_name(&name) => Self::Data,
            _ => Self::Unknown,
        }
    }
}

/// The words and numbers of a name. Two known words may be run together, as in `holecards`.
pub fn words(name: &str) -> Vec<String> {
    let lists = [
        CARDS,
        BOARDS,
        PLAYERS,
        RIVALS,
        OUTCOMES,
        SPARES,
        "dead table my",
    ];
    let split = |word: String| {
        let parts = CARDS.split(' ').find_map(|end| {
            let start = word.strip_suffix(end)?;
            let is_known = lists.iter().any(|list| is_among(list, start));
            is_known.then(|| vec![start.to_owned(), end.to_owned()])
        });
        parts.unwrap_or(vec![word])
    };
    Vec::from_iter(Sample::words(name).into_iter().flat_map(split))
}

/// The words that say whose cards a column has: `p` and `2` in `p2_hole_cards`.
pub fn owner(words: &[String]) -> Vec<String> {
    let is_numbered_c =
        |at: usize| words[at] == "c" && words.get(at + 1).is_some_and(|w| is_number(w));
    let kept = (0..words.len()).filter(|&at| !is_among(CARDS, &words[at]) && !is_numbered_c(at));
    Vec::from_iter(kept.map(|at| words[at].clone()))
}

/// The words that the columns of one player's cards share: `p1_0`, `p1b` and `card2_p1` are `p1`'s.
pub fn series(words: &[String]) -> &[String] {
    let is_player = |pair: &&[String]| {
        (is_among(PLAYERS, &pair[0]) || pair[0] == "hand") && is_number(&pair[1])
    };
    match (words.windows(2).find(is_player), words) {
        (Some(player), [_, _, _, ..]) => player,
        (_, [start @ .., last]) if is_number(last) || last.len() == 1 && !start.is_empty() => start,
        _ => words,
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

pub fn without_numbers(words: &[String]) -> Vec<String> {
    Vec::from_iter(words.iter().filter(|word| !is_number(word)).cloned())
}

/// Whether a name in its plain form shows that its line is a header.
pub fn knows_name(key: &str) -> bool {
    HAND.names.contains(&key)
        || is_among(BOARDS, key)
        || matches!(key, "p1" | "player1" | "hand1" | "card1" | "s1" | "c1")
}

/// What the names of one table's seats have in common, if they follow a custom.
#[derive(Clone, PartialEq)]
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
    pub fn of(words: &[String]) -> Option<Self> {
        match &without_numbers(words)[..] {
            plain if is_among(POSITIONS, &plain.concat()) => Some(Self::Position),
            [first, rest @ ..] if is_among(RIVALS, first) => Some(Self::Rival(rest.concat())),
            plain @ [_, ..] if plain.len() < words.len() => Some(Self::Numbered(plain.concat())),
            [_, .., last] if is_among(CARDS, last) => Some(Self::Owned(last.clone())),
            _ => None,
        }
    }
}

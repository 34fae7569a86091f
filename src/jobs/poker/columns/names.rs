//! What the names of columns say of their cards. Names match by whole words.

use super::ranges::is_surely_a_hand;
use crate::jobs::choose::{Wanted, filled_cells};
use crate::jobs::lists::{is_among, without_ending};
use crate::jobs::unread::is_id_name;
use crate::jobs::vocabulary::is_common_name;
use crate::table::Sample;

/// The item that `poker` looks for, and the column names for it, from the most certain down.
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
pub const BOARDS: &str = "board community flop turn river runout";
const PLAYERS: &str = "player seat p";
const POSITIONS: &str = "sb bb utg ep mp lj hj co btn bu button dealer smallblind bigblind lojack \
    hijack cutoff ip oop straddle";
/// The positions whose names also stand for an amount of chips.
const BLINDS: &str = "sb bb smallblind bigblind straddle";
const RIVALS: &str = "hero villain opponent opp raiser caller";
const OUTCOMES: &str = "win winner winners winning ranking best kicker kickers croupier";
const SPARES: &str = "burn burned burnt discard discards discarded muck mucked folded removed \
    blockers outs nuts rabbit";
/// Words that may be written together with one of [`CARDS`], as in `holecards`.
const RUN_TOGETHER: &str = "hole pocket hand board community flop turn river table player my hero \
    villain opponent opp dead burn best winning";
const NOTES: &str = "note notes comment comments remark remarks memo description";
const LABELS: &str =
    "name initials user who player dealer table room seat class label tag code time";

/// What a column's name is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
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
    /// Free text, which may mention cards.
    Note,
    Id,
    /// `initials` or `table`, which may spell one card by chance.
    Label,
    /// `pot` or `action`.
    Data,
    Unknown,
}

/// A column's name as words in lower case, and what they say.
#[derive(Clone)]
pub struct Heading {
    pub words: Vec<String>,
    /// The words that say whose cards it has: `p` and `2` in `p2_hole_cards`.
    pub owner: Vec<String>,
    pub topic: Topic,
    pub family: Option<Family>,
}

impl Heading {
    /// Splits a name into words. `holecards` becomes `hole cards`, and `c1` becomes `card 1`.
    pub fn of(name: &str) -> Self {
        let mut words = Vec::<String>::new();
        for word in Sample::words(name) {
            let is_known = |start: &&str| is_among(RUN_TOGETHER, start);
            let start = without_ending(&word, CARDS).filter(is_known);
            if is_number(&word) && words.pop_if(|last| last == "c").is_some() {
                words.push("card".into());
            }
            words.extend(start.map(String::from));
            words.push(word[start.map_or(0, str::len)..].to_owned());
        }
        Self::from_words(words)
    }

    pub fn from_words(words: Vec<String>) -> Self {
        let owner = Vec::from_iter(words.iter().filter(|word| !is_among(CARDS, word)).cloned());
        Self {
            topic: Topic::of(&words, &owner),
            family: Family::of(&words),
            words,
            owner,
        }
    }

    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_among(list, word))
    }

    /// Whether at least one word is in the list `telling`, and every other is a number or in
    /// `others`.
    pub fn is_made_of(&self, telling: &str, others: &str) -> bool {
        let is_known =
            |word: &String| is_among(telling, word) || is_among(others, word) || is_number(word);
        self.has(telling) && self.words.iter().all(is_known)
    }

    /// Whether the name is for a number of opponents, as `opponents` and `villain_count` are, but
    /// not `villain`.
    pub fn counts_opponents(&self) -> bool {
        const COUNTS: &str = "n num no nr number count of random active";
        self.is_made_of("opponents opps villains", COUNTS)
            || self.is_made_of("opponent opp villain", COUNTS) && self.has(COUNTS)
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.family, Some(Family::Numbered(_)))
    }

    pub fn is_position(&self) -> bool {
        self.family == Some(Family::Position)
    }

    pub fn is_blind(&self) -> bool {
        is_among(BLINDS, &self.words.concat())
    }

    /// Whether the name is certainly a player's, so that even a number such as `88` under it is a
    /// hand. A position is not certain, since a number under `bb` is the blind.
    pub fn is_surely_a_seat(&self) -> bool {
        self.topic == Topic::Seat && !self.is_position()
    }

    /// Whether the name is a position in a table whose positions hold hands. A blind could hold
    /// chips instead, and `dealer` an id, so neither counts.
    pub fn is_dealt_position(&self, sample: &Sample) -> bool {
        self.is_position()
            && !self.is_blind()
            && !self.has("dealer")
            && positions(sample).any(|at| holds_hands(sample, at))
    }

    /// Whether the column `at` is named as a player's whole hand, as `p2_card1` and `hero %` are not.
    /// A position such as `button` could be a mark, unless it holds hands or the table has others.
    pub fn names_a_player(&self, sample: &Sample, at: usize) -> bool {
        let is_one_card = self.words.windows(2).any(|two| {
            (is_among("card hole", &two[0]) || is_number(&two[0])) && is_number(&two[1])
        });
        match (self.topic, &self.family) {
            _ if is_one_card || sample.heading(at).contains('%') => false,
            (_, Some(Family::Position)) => positions(sample).count() > 1 || holds_hands(sample, at),
            (Topic::Hand | Topic::Seat, _) | (Topic::Unknown, Some(Family::Owned(_))) => true,
            _ => false,
        }
    }

    /// The name without its card number, which all the columns of one player share: `p1_0`, `p1b`
    /// and `card2_p1` all give `p1`.
    pub fn series(&self) -> Self {
        let mut words = self.words.clone();
        let is_card = |two: &[String]| is_among("card hole", &two[0]) && is_number(&two[1]);
        let number = match &words[..] {
            [_, .., player, _] if is_among(PLAYERS, player) => None,
            [start @ .., last] if is_number(last) || last.len() == 1 && !start.is_empty() => {
                Some(start.len())
            }
            _ => None,
        };
        let number = number.or(words.windows(2).rposition(is_card).map(|at| at + 1));
        number.map(|at| words.remove(at));
        Self::from_words(words)
    }
}

impl Topic {
    fn of(words: &[String], owner: &[String]) -> Self {
        let (name, owner) = (words.join(" "), without_numbers(owner));
        let all = |list: &str| !owner.is_empty() && owner.iter().all(|word| is_among(list, word));
        let any = |list: &str| words.iter().any(|word| is_among(list, word));
        let is_at = |end: Option<&String>, list: &str| end.is_some_and(|word| is_among(list, word));
        let (who, is_numbered) = (owner.concat(), words.iter().any(|word| is_number(word)));
        match &*who {
            _ if is_id_name(&name) => Self::Id,
            _ if any("expected") || is_at(words.first(), OUTCOMES) => Self::Outcome,
            _ if all(BOARDS) || who == "table" && any(CARDS) => Self::Board,
            "dead" => Self::Dead,
            _ if any(SPARES) => Self::Spare,
            _ if is_among(POSITIONS, &who) || is_among(RIVALS, &who) => Self::Seat,
            _ if is_numbered && (all(PLAYERS) || who.is_empty() && any("hand")) => Self::Seat,
            "" | "my" | "player" if any(CARDS) => Self::Hand,
            _ if any(NOTES) => Self::Note,
            _ if is_at(words.last(), LABELS) || any("name initials") => Self::Label,
            _ if is_common_name(&name) || any("exposed") => Self::Data,
            _ => Self::Unknown,
        }
    }
}

/// The columns that are named as positions.
fn positions(sample: &Sample) -> impl Iterator<Item = usize> {
    (0..sample.width()).filter(|&at| Heading::of(sample.heading(at)).is_position())
}

fn holds_hands(sample: &Sample, column: usize) -> bool {
    filled_cells(sample, column).any(is_surely_a_hand)
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

fn without_numbers(words: &[String]) -> Vec<String> {
    Vec::from_iter(words.iter().filter(|word| !is_number(word)).cloned())
}

/// A naming convention that the seats of one table share.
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
    fn of(words: &[String]) -> Option<Self> {
        match &without_numbers(words)[..] {
            plain if is_among(POSITIONS, &plain.concat()) => Some(Self::Position),
            [first, rest @ ..] if is_among(RIVALS, first) => Some(Self::Rival(rest.concat())),
            plain @ [_, ..] if plain.len() < words.len() => Some(Self::Numbered(plain.concat())),
            [_, .., last] if is_among(CARDS, last) => Some(Self::Owned(last.clone())),
            _ => None,
        }
    }
}

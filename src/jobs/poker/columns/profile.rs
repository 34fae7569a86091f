//! What is known of one source of cards: its name, its cells and its usual count. A source is one
//! column, or a series of columns with a card each.

use std::ops::Deref;

use super::names::{Heading, Topic};
use super::ranges::{is_bare_range, resembles_range, unambiguous_parts};
use super::resemble::{is_first_of_series, is_mistyped, likeness};
use crate::jobs::choose::filled_cells;
use crate::jobs::vocabulary::{Blank, yes_or_no};
use crate::table::{Sample, commonest};

/// What a column holds in the first rows, blanks aside.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Most cells hold cards.
    Cards,
    /// Most cells hold cards or ranges, in a command that reads ranges.
    Ranges,
    /// Only a few cells hold cards.
    SomeCards,
    /// Only blanks and mistyped cards, with the most informative kind of blank among them.
    Vacant(Blank),
    Text,
    /// Numbers, flags or ids.
    Data,
}

pub struct Profile {
    /// The first of the `columns`.
    pub at: usize,
    pub columns: Vec<usize>,
    pub heading: Heading,
    pub content: Content,
    /// How many cards the `columns` usually hold together, in rows where they hold any. A range
    /// counts as a hand.
    pub cards: usize,
}

impl Deref for Profile {
    type Target = Heading;

    fn deref(&self) -> &Heading {
        &self.heading
    }
}

impl Profile {
    pub fn new(at: usize, mut heading: Heading, (mut content, cards): (Content, usize)) -> Self {
        match (heading.topic, &*heading.words.concat(), cards) {
            (Topic::Label, _, 1) | (_, "dealer", 1) => content = Content::Data,
            // A label or a street does not hold two cards, so the name is probably a player's.
            (Topic::Label, _, 2..) | (_, "turn" | "river", 2) => heading.topic = Topic::Unknown,
            _ => {}
        }
        Self {
            at,
            columns: vec![at],
            heading,
            content,
            cards,
        }
    }

    /// Profiles a column whose cards, if it has any, are written with letters.
    pub fn of_letters(sample: &Sample, at: usize, takes_ranges: bool) -> Self {
        let mut heading = Heading::of(sample.heading(at));
        let filled = Vec::from_iter(filled_cells(sample, at));
        let blanks = sample.cells(at).flat_map(|cell| Blank::of(cell.as_bytes()));
        let has_bare_ranges = || {
            let is_hand = |cell: &&&str| match likeness(cell) {
                Some(found) => found.cards > 1,
                None => is_bare_range(cell) || resembles_range(cell),
            };
            heading.names_a_player(sample, at)
                && sample.cells(at).any(is_bare_range)
                && 2 * filled.iter().filter(is_hand).count() >= filled.len()
        };
        let content = match filled[..] {
            _ if takes_ranges && has_bare_ranges() => (Content::Ranges, 2),
            [] => (Content::Vacant(blanks.max().unwrap_or(Blank::Empty)), 0),
            _ if takes_ranges && are_ranges(&filled, &heading, sample) => (Content::Ranges, 2),
            _ => content_of(&filled, heading.topic == Topic::Note),
        };
        let is_hexadecimal = |cell: &&str| cell.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_vague =
            |cell: &&str| *cell == "random" || matches!(cell.as_bytes(), [a, b] if a != b);
        heading.topic = match (heading.topic, content, heading.words.len()) {
            // `showdown --explain` wrote this column.
            _ if heading.words == ["hands"] && sample.named(&["winners"]).is_some() => {
                Topic::Outcome
            }
            // An id spells cards only in hexadecimal, so with other cards a name such as `Hash` is
            // a player's.
            (Topic::Id, (_, 2..), 1) if !filled.iter().all(is_hexadecimal) => Topic::Unknown,
            // `random` may be a policy, and two different letters may be initials, but not under a
            // name such as `cy_cards`.
            (Topic::Unknown, (Content::Ranges, _), _)
                if filled.iter().all(is_vague) && !heading.names_a_player(sample, at) =>
            {
                Topic::Data
            }
            (topic, ..) => topic,
        };
        Self::new(at, heading, content)
    }

    pub fn is_filled(&self) -> bool {
        matches!(self.content, Content::Cards | Content::Ranges)
    }

    pub fn is_vacant(&self) -> bool {
        matches!(self.content, Content::Vacant(_))
    }

    pub fn has_ranges(&self) -> bool {
        self.content == Content::Ranges
    }

    pub fn is_plain_data(&self) -> bool {
        matches!(self.topic, Topic::Data | Topic::Label | Topic::Note)
    }

    /// Whether the source's name allows it to be a player's hand.
    pub fn may_be_held(&self) -> bool {
        use Topic::{Board, Dead, Id, Note, Spare};
        !matches!(self.topic, Board | Dead | Spare | Note | Id)
    }
}

pub fn columns_of<'a>(profiles: impl IntoIterator<Item = &'a Profile>) -> Vec<usize> {
    let mut columns = Vec::from_iter(profiles.into_iter().flat_map(|each| each.columns.clone()));
    columns.sort_unstable();
    columns
}

/// Whether some cells are ranges, and most are ranges or cards. `88` counts only under a player's
/// name.
fn are_ranges(cells: &[&str], heading: &Heading, sample: &Sample) -> bool {
    let is_named = heading.is_surely_a_seat()
        || heading.is_dealt_position(sample)
        || heading.has("range") && heading.family.is_some()
        || heading.words == ["range"];
    let is_telling = |cell: &&str| unambiguous_parts(cell) > 0 || is_named && resembles_range(cell);
    let is_hand = |cell: &&&str| resembles_range(cell) || likeness(cell).is_some();
    !matches!(heading.topic, Topic::Label | Topic::Data | Topic::Board)
        && cells.iter().any(is_telling)
        && 2 * cells.iter().filter(is_hand).count() >= cells.len()
}

/// What the filled `cells` hold, and their usual number of cards. A note may mention cards, so its
/// cells count only if they hold nothing else.
fn content_of(cells: &[&str], is_note: bool) -> (Content, usize) {
    let cards = cells.iter().filter_map(|cell| likeness(cell));
    let cards = Vec::from_iter(cards.filter(|found| found.is_clean || !is_note));
    let clean = cards.iter().filter(|found| found.is_clean);
    let is_data = |cell: &&str| yes_or_no(cell.as_bytes()).is_some() || cell.parse::<f64>().is_ok();
    match commonest(cards.iter().map(|found| found.cards)) {
        Some(1) if cells.iter().any(|cell| is_first_of_series(cell)) => (Content::Data, 0),
        Some(count) if 2 * cards.len() >= cells.len() + usize::from(is_note) => (
            Content::Cards,
            commonest(clean.map(|found| found.cards)).unwrap_or(count),
        ),
        Some(count @ 2..) => (Content::SomeCards, count),
        _ if cells.iter().all(is_data) => (Content::Data, 0),
        // These are mistyped hands. The column must be read, so that its rows become errors.
        _ if cells.iter().all(|cell| is_mistyped(cell)) => (Content::Vacant(Blank::Withheld), 0),
        _ => (Content::Text, 0),
    }
}

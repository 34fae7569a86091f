//! What poker hands look like, so that a format can find a file's header and delimiter.

use super::columns::names::{BOARDS, HAND};
use super::columns::numbered::numbers;
use super::columns::ranges::unambiguous_parts;
use super::columns::resemble::{is_first_of_series, is_garbled, likeness};
use super::flags::{CardFormat, DealFlags};
use crate::jobs::lists::is_among;
use crate::jobs::unread::is_id_name;
use crate::jobs::vocabulary::VOCABULARY;
use crate::poker::numbers::small_number;
use crate::poker::words::{rank_alone, suit_alone};
use crate::table::{Recogniser, Sample};

pub static CARDS: Recogniser = Recogniser {
    weigh,
    is_garbled,
    knows_name,
    vocabulary: &VOCABULARY,
};

/// For `equity`, where each part of a range weighs as much as two clean cards.
static RANGES: Recogniser = Recogniser {
    weigh: |cells| {
        weigh(cells)
            + 4 * cells
                .iter()
                .map(|cell| unambiguous_parts(cell))
                .sum::<usize>()
    },
    knows_name: |key| knows_name(key) || key.ends_with("range"),
    ..CARDS
};

/// For a file whose `--format` says that its cards are numbers from 0 to 51.
static NUMBERS: Recogniser = Recogniser {
    weigh: |cells| {
        let is_name = |cell: &String| is_id_name(cell) || knows_name(&Sample::plain(cell));
        let has_name = cells.iter().any(is_name);
        let cards = cells.iter().filter_map(|cell| numbers(cell));
        let cards: usize = cards.map(|cards| cards.len()).sum();
        if cards < 2 || has_name { 0 } else { cards }
    },
    ..CARDS
};

impl DealFlags {
    pub fn recogniser(&self, takes_ranges: bool) -> &'static Recogniser {
        match self.format.and_then(CardFormat::numbering) {
            Some(_) => &NUMBERS,
            None if takes_ranges => &RANGES,
            None => &CARDS,
        }
    }
}

/// Whether a name in its plain form shows that its line is a header.
pub fn knows_name(key: &str) -> bool {
    HAND.names.contains(&key)
        || is_among(BOARDS, key)
        || matches!(key, "p1" | "player1" | "hand1" | "card1" | "s1" | "c1")
}

/// How strongly a row's cells suggest cards. A card in a cell of nothing else counts double.
fn weigh(cells: &[String]) -> usize {
    let is_number = |cell: &&String| small_number(cell.as_bytes()).is_some();
    let numbers = cells.iter().filter(is_number).count();
    let is_series = cells.iter().any(|cell| is_first_of_series(cell));
    let is_in_series = |cell: &str| {
        is_series
            && cell.starts_with(char::is_alphabetic)
            && cell.ends_with(char::is_numeric)
            && cell.len() <= 3
    };
    let (mut cards, mut weight, mut filled) = (0, 0, 0);
    let trimmed = cells.iter().map(|cell| cell.trim());
    for cell in trimmed.filter(|cell| !cell.is_empty()) {
        filled += 1;
        if let Some(found) = likeness(cell).filter(|_| !is_in_series(cell)) {
            cards += found.cards;
            weight += found.cards << usize::from(found.is_clean);
        }
    }
    // Column names such as `ts` and `ad` spell a card by chance.
    let is_chance = match cards {
        1 => filled > 1,
        2..4 => cells.iter().any(|cell| knows_name(&Sample::plain(cell))),
        _ => false,
    };
    // Ten small numbers may be five of UCI's cards.
    if numbers >= 10 {
        weight.max(10)
    } else if is_chance || cards == 0 {
        2 * paired_cards(cells)
    } else {
        weight
    }
}

/// How many cards a row has as separate ranks and spelled suits, or 0 if they could be chance.
fn paired_cards(cells: &[String]) -> usize {
    let trimmed = cells.iter().map(|cell| cell.trim());
    let short = trimmed.filter(|cell| cell.len() <= 12);
    let suits = short.clone().filter(|cell| {
        !cell.starts_with(|c: char| c.is_ascii_digit()) && suit_alone(cell).is_some()
    });
    // A header may have columns called `h`, `d`, `c` and `s`, so four suit letters prove nothing.
    let (count, words) = suits.fold((0, 0), |(count, words), suit| {
        (count + 1, words + usize::from(suit.len() > 1))
    });
    if count < 2 {
        return 0;
    }
    let ranks = short.clone().filter(|cell| rank_alone(cell).is_some());
    let is_beyond_chance =
        count > 4 || words > 1 || ranks.clone().any(|rank| rank.starts_with(char::is_numeric));
    count.min(ranks.count()) * usize::from(is_beyond_chance)
}

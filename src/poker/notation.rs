//! Reads cards in the notations that people and programs use.

use std::hint::select_unpredictable;
use std::str::FromStr;

use super::card::NOT_A_CARD;
use super::separators::{is_gap, is_separator};
use super::words::{iberian_card, rank, strip_prefix_ignoring_case, suit};
use super::{Card, Cards, Error, Rank, Suit};

/// The index of the card that two bytes name, such as `As` or `SA`, by those bytes as a
/// little-endian number.
static PAIRS: [u8; 1 << 16] = {
    let mut pairs = [NOT_A_CARD; 1 << 16];
    let mut variant = 0;
    while variant < 52 * 4 {
        let (rank, suit, cases) = (variant % 13, variant / 13 % 4, variant / 52);
        let (mut first, mut second) = (Rank::LETTERS[rank], Suit::LETTERS[suit]);
        if cases & 1 == 1 {
            first = first.to_ascii_lowercase();
        }
        if cases & 2 == 2 {
            second = second.to_ascii_lowercase();
        }
        let index = Card::new(Rank::ALL[rank], Suit::ALL[suit]).index() as u8;
        pairs[u16::from_le_bytes([first, second]) as usize] = index;
        pairs[u16::from_le_bytes([second, first]) as usize] = index;
        variant += 1;
    }
    pairs
};

/// The letter of each suit symbol from U+2660 to U+2667, by the symbol's last three bits.
const SYMBOL_LETTERS: [u8; 8] = *b"shdcshdc";

/// What data sets write for a card that was not dealt, besides a dash.
const MISSING: [&str; 5] = ["na", "n/a", "nan", "null", "none"];

#[inline(always)]
fn pair_index(bytes: [u8; 2]) -> u8 {
    PAIRS[usize::from(u16::from_le_bytes(bytes))]
}

#[inline(always)]
pub(super) fn card_of(letters: [u8; 2]) -> Option<Card> {
    let index = pair_index(letters);
    (index != NOT_A_CARD).then(|| Card::from_index(index))
}

impl Cards {
    /// Reads UTF-8 text in any notation, as `parse` does.
    #[inline(always)]
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        match Self::from_pairs(text) {
            Self::UNREAD => Self::from_any_notation(text),
            cards => Ok(cards),
        }
    }

    /// The fast path, for cards that are one rank and one suit each. Any other text gives `UNREAD`.
    #[inline(always)]
    pub(crate) fn from_pairs(text: &[u8]) -> Self {
        // `AsKd` and `As Kd` get an unrolled loop for each number of cards.
        let is_spaced =
            |cards| is_gap(text[2]) && (2..cards).all(|card| text[3 * card - 1] == text[2]);
        let evenly_spaced = match text.len() {
            0 => Some(Self::EMPTY),
            2 => Self::from_every::<2, 1>(text),
            4 => Self::from_every::<2, 2>(text),
            5 if is_spaced(2) => Self::from_every::<3, 2>(text),
            6 => Self::from_every::<2, 3>(text),
            8 if is_spaced(3) => Self::from_every::<3, 3>(text),
            8 => Self::from_every::<2, 4>(text),
            10 => Self::from_every::<2, 5>(text),
            11 if is_spaced(4) => Self::from_every::<3, 4>(text),
            12 => Self::from_every::<2, 6>(text),
            14 if is_spaced(5) => Self::from_every::<3, 5>(text),
            14 => Self::from_every::<2, 7>(text),
            17 if is_spaced(6) => Self::from_every::<3, 6>(text),
            20 if is_spaced(7) => Self::from_every::<3, 7>(text),
            _ => None,
        };
        evenly_spaced.unwrap_or_else(|| Self::from_list(text))
    }

    /// Reads `CARDS` cards of two letters, one every `STEP` bytes.
    #[inline(always)]
    fn from_every<const STEP: usize, const CARDS: usize>(text: &[u8]) -> Option<Self> {
        let pair = |card| *text[STEP * card..].first_chunk().expect("two bytes a card");
        Self::from_letters(CARDS, pair)
    }

    /// The set of `count` cards, if the two `letters` of each name a card and no card repeats.
    #[inline(always)]
    pub(crate) fn from_letters(count: usize, letters: impl Fn(usize) -> [u8; 2]) -> Option<Self> {
        Self::from_each(count, |card| pair_index(letters(card)))
    }

    /// Reads text such as `['As', '10♦']`, with any gaps, tens as numbers and suits as symbols.
    #[inline(never)]
    fn from_list(mut text: &[u8]) -> Self {
        let next = || {
            while let [gap, rest @ ..] = text
                && is_gap(*gap)
            {
                text = rest;
            }
            // Tens are unpredictable, so a branch on them would often be mispredicted.
            let is_ten = text.starts_with(b"10");
            let rank = select_unpredictable(is_ten, b'T', *text.first()?);
            let suit;
            (suit, text) = match text[1 + usize::from(is_ten)..] {
                [0xE2, 0x99, last @ 0xA0..=0xA7, ref rest @ ..] => {
                    (SYMBOL_LETTERS[usize::from(last % 8)], rest)
                }
                [letter, ref rest @ ..] => (letter, rest),
                [] => (0, &[][..]),
            };
            Some(pair_index([rank, suit]))
        };
        Self::from_indices(std::iter::from_fn(next).take(16)).unwrap_or(Self::UNREAD)
    }

    #[inline(never)]
    fn from_any_notation(text: &[u8]) -> Result<Self, Error> {
        let text = String::from_utf8_lossy(text);
        cards(&text).try_fold(Self::EMPTY, |all, card| all.join(card?.into()))
    }
}

impl FromStr for Cards {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes())
    }
}

/// The cards of `text` in order, repeats included, with an error for each word that is not a card.
pub fn cards(text: &str) -> impl Iterator<Item = Result<Card, Error>> {
    let bare = text.trim_matches(is_separator);
    let is_missing = MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(bare));
    let mut rest = if is_missing { "" } else { bare };
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        if let Some((card, after)) = card(rest) {
            rest = after;
            return Some(Ok(card));
        }
        let (word, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        rest = after;
        (!word.is_empty()).then(|| Err(Error::not_a_card(word)))
    })
}

/// Reads one of Unicode's playing cards, such as `🂡`, except for the knights.
fn pictured_card(text: &str) -> Option<(Card, &str)> {
    const SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];
    let mut signs = text.chars();
    let code = (signs.next()? as usize).checked_sub('🂠' as usize)?;
    let rank = Rank::from_letter(b"_A23456789TJ_QK_"[code % 16])?;
    let card = Card::new(rank, *SUITS.get(code / 16)?);
    Some((card, signs.as_str()))
}

/// Reads one card in any notation at the start of `text`, and gives the text after it.
fn card(text: &str) -> Option<(Card, &str)> {
    // Spanish and Portuguese go first, since `As` and `Da` would be English cards too.
    if let Some(found) = iberian_card(text).or_else(|| pictured_card(text)) {
        return Some(found);
    }
    // Two letters with no third after them are a card, and not the start of a word.
    if let [first, second, rest @ ..] = text.as_bytes()
        && !rest.first().is_some_and(u8::is_ascii_alphabetic)
        && let Some(card) = card_of([*first, *second])
    {
        return Some((card, &text[2..]));
    }
    let rank_first = rank(text).and_then(|(rank, rest)| {
        let spaced = rest.trim_start_matches([' ', '_']);
        let (suit, rest) = match strip_prefix_ignoring_case(spaced, "of") {
            Some(after) => suit(after.trim_start_matches([' ', '_']))?,
            // A lone letter after a space may as well begin the next card.
            None => {
                suit(rest).or(suit(spaced).filter(|(_, after)| after.len() + 1 < spaced.len()))?
            }
        };
        Some((Card::new(rank, suit), rest))
    });
    rank_first.or_else(|| {
        let (suit, rest) = suit(text)?;
        let (rank, rest) = rank(rest)?;
        Some((Card::new(rank, suit), rest))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_reads_the_same() {
        let wanted = Cards::new(&[
            Card::new(Rank::Ace, Suit::Clubs),
            Card::new(Rank::Ten, Suit::Hearts),
        ]);
        for text in [
            "AcTh",
            "AC,TH",
            "ac th",
            "Ac10h",
            "A♣ 10♥",
            "A♣️10♥️",
            "CA H10",
            "🃑🂺",
            "♣A♥T",
            "'AcTh",
            "['Ac', 'Th']",
            "[\"Ac\",\"Th\"]",
            "Ace of Clubs | 10 of Hearts",
            "ace_of_clubs ten hearts",
            "\u{a0}Ac\tTh ",
        ] {
            assert_eq!(text.parse::<Cards>(), wanted, "{text}");
        }
    }

    #[test]
    fn the_fast_paths_take_the_common_notations_and_agree_with_the_full_parser() {
        for names in [
            ["As", "Kd", "Th", "2c", "9s", "9h", "3d"],
            ["10S", "A♠", "K♡", "10♢", "2♣", "3♤", "dQ"],
            ["4♥", "5♦", "6♧", "10h", "7c", "8C", "jd"],
        ] {
            for (count, gap) in (0..=7).flat_map(|n| ["", " ", ",", "', '"].map(|gap| (n, gap))) {
                let text = names[..count].join(gap);
                let wanted = Cards::from_any_notation(text.as_bytes()).unwrap();
                assert_eq!(wanted.len(), count);
                assert_eq!(Cards::from_pairs(text.as_bytes()), wanted, "{text}");
            }
        }
        for text in ["As Kdx2c", "As Kd 1", "As As", "10", "A", "As 1♠"] {
            assert_eq!(Cards::from_pairs(text.as_bytes()), Cards::UNREAD, "{text}");
        }
    }

    #[test]
    fn marks_for_a_missing_card_are_empty() {
        for text in ["", "-", "—", "NA", " na ", "[]"] {
            assert_eq!(text.parse(), Ok(Cards::EMPTY), "{text}");
        }
    }

    #[test]
    fn errors_name_the_offending_text() {
        for (text, message) in [
            ("AsKsQsJs1x", "not a card: \"1x\""),
            ("As Joker Kd", "not a card: \"Joker\""),
            ("AsK", "not a card: \"K\""),
            ("A S", "not a card: \"A\""),
            ("7h Kd 7H", "the card 7H appears twice"),
        ] {
            assert_eq!(text.parse::<Cards>().unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn no_number_of_repeats_passes_for_one_card() {
        for copies in 2..600 {
            assert!("As".repeat(copies).parse::<Cards>().is_err(), "{copies}");
            assert!(Cards::new(&vec![Card::new(Rank::Ace, Suit::Spades); copies]).is_err());
        }
    }
}

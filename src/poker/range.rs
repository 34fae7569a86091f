//! The hands that a player may hold, and how people write them.

use std::str::FromStr;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::{Card, Cards, Error, Rank, Suit};

const CARDS: usize = 52;
/// The number of two-card hands.
pub(super) const HANDS: usize = CARDS * (CARDS - 1) / 2;
/// Less counts as 0, so that no product of ten weights is too small to hold.
const LEAST_WEIGHT: f64 = 1e-20;

/// Hands of two cards, each with a weight. The default has none, and is an empty seat.
///
/// It is read from parts such as `QQ+`, `AKs`, `AKo`, `KQ`, `A2s+`, `22-66`, `A2s-A5s`, `AhKh` and
/// `random`, joined by commas or spaces. `JJ+:0.5` gives a weight from 0 to 1; a hand that is named
/// twice has its last.
///
/// ```
/// use croupier::poker::Range;
///
/// let range: Range = "QQ+, AKs:0.5, AhKh:0".parse()?;
/// assert_eq!(range.iter().count(), 18 + 3);
/// assert_eq!(range.iter().map(|(_, weight)| weight).sum::<f64>(), 19.5);
/// # Ok::<(), croupier::poker::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Range {
    pub(super) holdings: Arc<[Holding]>,
    /// The cards that the range names with their suits. The range treats all other suits alike.
    pub(super) named: u64,
    /// Stands for the holdings and the named cards, as a key and as a seed.
    pub(super) fingerprint: u128,
}

/// One hand of a range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Holding {
    pub cards: Cards,
    pub weight: f64,
    /// The places of its cards, the higher first, in a deck that is sorted by rank and then suit.
    pub places: [u8; 2],
}

impl Holding {
    fn new(places: [u8; 2], weight: f64) -> Self {
        let card = |at: usize| Cards::from(Card::new(Rank::ALL[at / 4], Suit::ALL[at % 4]));
        let cards = card(places[0].into()).plus(card(places[1].into()));
        Self {
            cards,
            weight,
            places,
        }
    }

    /// `None` unless there are two cards.
    pub fn of(hand: Cards) -> Option<Self> {
        let place = |card: Card| card.rank() as u8 * 4 + card.suit() as u8;
        let mut places = hand.iter().map(place);
        let (first, second) = (places.next()?, places.next()?);
        let places = [first.max(second), first.min(second)];
        (hand.len() == 2).then_some(Self {
            cards: hand,
            weight: 1.0,
            places,
        })
    }

    #[inline(always)]
    pub fn ranks(&self) -> [usize; 2] {
        self.places.map(|at| usize::from(at / 4))
    }

    #[inline(always)]
    pub fn suits(&self) -> [usize; 2] {
        self.places.map(|at| usize::from(at % 4))
    }

    /// The hand's place among all [`HANDS`].
    #[inline(always)]
    pub fn number(&self) -> usize {
        number(self.places)
    }

    #[inline(always)]
    pub fn avoids(&self, cards: u64) -> bool {
        self.cards.bits() & cards == 0
    }
}

#[inline(always)]
fn number(places: [u8; 2]) -> usize {
    let [high, low] = places.map(usize::from);
    high * (high - 1) / 2 + low
}

/// The places of every hand, by its number.
fn all_places() -> impl Iterator<Item = [u8; 2]> {
    (1..CARDS as u8).flat_map(|high| (0..high).map(move |low| [high, low]))
}

impl Range {
    /// Each hand with its weight, which is above 0.
    pub fn iter(&self) -> impl Iterator<Item = (Cards, f64)> {
        self.holdings.iter().map(|hand| (hand.cards, hand.weight))
    }

    /// The hand, if there is just one.
    pub(super) fn only_hand(&self) -> Option<Cards> {
        (self.holdings.len() == 1).then(|| self.holdings[0].cards)
    }

    fn new(holdings: Arc<[Holding]>, named: u64) -> Self {
        let words = |holding: &Holding| [holding.cards.bits(), holding.weight.to_bits()];
        let words = holdings.iter().map(words).chain([[named; 2]]);
        let bytes = Vec::from_iter(words.map(|words| words.map(u64::to_le_bytes)));
        Self {
            fingerprint: xxh3_128(bytes.as_flattened().as_flattened()),
            holdings,
            named,
        }
    }
}

/// The range of just this hand. No cards are an empty seat.
impl TryFrom<Cards> for Range {
    type Error = Error;

    fn try_from(hand: Cards) -> Result<Self, Error> {
        match Holding::of(hand) {
            Some(holding) => Ok(Self::new([holding].into(), hand.bits())),
            None if hand.is_empty() => Ok(Self::default()),
            None => Err(Error::HoldemHoleCards(hand.len())),
        }
    }
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = |text: &str| Error::NotARange(text.trim().chars().take(40).collect());
        let (mut weights, mut named, mut before) = ([0.0; HANDS], 0, "");
        for text in parts(text) {
            // `AA:0,55` has a decimal comma, and no pair of fives.
            if before.ends_with(":0") && text.parse::<u64>().is_ok() {
                return Err(bad(&format!("{before},{text}")));
            }
            let (part, weight) = weighted_part(text).ok_or_else(|| bad(text))?;
            part.for_each(|places| weights[number(places)] = weight);
            if let RangePart::Hand(hand) = part {
                named |= hand.cards.bits();
            }
            before = text;
        }
        let holdings: Arc<[_]> = all_places()
            .zip(weights)
            .filter(|&(_, weight)| weight >= LEAST_WEIGHT)
            .map(|(places, weight)| Holding::new(places, weight))
            .collect();
        if holdings.is_empty() {
            return Err(bad(text));
        }
        Ok(Self::new(holdings, named))
    }
}

/// The parts of a range, which may be written as a list of Python or JSON.
pub(crate) fn parts(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = text.trim();
    let opened = text.strip_prefix(['[', '{']);
    let listed = opened.and_then(|rest| rest.strip_suffix([']', '}']));
    let is_gap = |c: char| c.is_whitespace() || ",'\"".contains(c);
    let parts = listed.unwrap_or(text).split(is_gap);
    parts.filter(|part| !part.is_empty())
}

/// Whether text has the form of a range. It is far quicker than reading one.
pub(crate) fn is_range(text: &str) -> bool {
    parts(text).next().is_some() && parts(text).all(|part| weighted_part(part).is_some())
}

#[derive(Clone, Copy)]
enum RangePart {
    Any,
    Hand(Holding),
    /// The classes from the first to the second. At each step the kicker rises, and perhaps the top card.
    Run(HandClass, HandClass),
}

/// Two ranks, and whether they are suited, if that is said.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HandClass {
    top: u8,
    kicker: u8,
    is_suited: Option<bool>,
}

fn weighted_part(text: &str) -> Option<(RangePart, f64)> {
    let Some((part, weight)) = text.split_once(':') else {
        return Some((RangePart::of(text)?, 1.0));
    };
    let weight = weight.parse().ok()?;
    (0.0..=1.0).contains(&weight).then_some(())?;
    Some((RangePart::of(part)?, weight))
}

impl RangePart {
    fn of(text: &str) -> Option<Self> {
        let (least, most) = if let Some(start) = text.strip_suffix('+') {
            let least = HandClass::of(start)?;
            let mut most = least;
            if least.top == least.kicker {
                (most.top, most.kicker) = (Rank::Ace as u8, Rank::Ace as u8);
            } else {
                most.kicker = least.top - 1;
            }
            (least, most)
        } else if let Some((first, last)) = text.split_once(['-', '–']) {
            let (first, last) = (HandClass::of(first)?, HandClass::of(last)?);
            (first.min(last), first.max(last))
        } else if let Some(only) = HandClass::of(text) {
            (only, only)
        } else if text.eq_ignore_ascii_case("random") {
            return Some(Self::Any);
        } else {
            return Holding::of(text.parse().ok()?).map(Self::Hand);
        };
        let (steps, top_rises) = (most.kicker.checked_sub(least.kicker)?, most.top > least.top);
        let keeps_gap = most.top - least.top == steps;
        let is_run = least.is_suited == most.is_suited
            && (keeps_gap || !top_rises && most.kicker < most.top);
        is_run.then_some(Self::Run(least, most))
    }

    fn for_each(self, mut visit: impl FnMut([u8; 2])) {
        match self {
            Self::Any => all_places().for_each(visit),
            Self::Hand(hand) => visit(hand.places),
            Self::Run(least, most) => {
                let (steps, top_rises) = (0..=most.kicker - least.kicker, most.top > least.top);
                for (step, suits) in steps.flat_map(|step| (0..16).map(move |suits| (step, suits)))
                {
                    let high = 4 * (least.top + step * u8::from(top_rises)) + suits / 4;
                    let low = 4 * (least.kicker + step) + suits % 4;
                    if high > low && least.is_suited != Some(high % 4 != low % 4) {
                        visit([high, low]);
                    }
                }
            }
        }
    }
}

impl HandClass {
    fn of(text: &str) -> Option<Self> {
        let (first, rest) = rank(text.as_bytes())?;
        let (second, rest) = rank(rest)?;
        let is_suited = match rest {
            // `23` is more likely a card's number.
            [] if first < second && second < Rank::Ten as u8 => return None,
            [] => None,
            [b's' | b'S'] if first != second => Some(true),
            [b'o' | b'O'] if first != second => Some(false),
            _ => return None,
        };
        Some(Self {
            top: first.max(second),
            kicker: first.min(second),
            is_suited,
        })
    }
}

fn rank(text: &[u8]) -> Option<(u8, &[u8])> {
    let (letter, rest) = match text {
        [b'1', b'0', rest @ ..] => (b'T', rest),
        [letter, rest @ ..] => (letter.to_ascii_uppercase(), rest),
        [] => return None,
    };
    let rank = Rank::LETTERS.iter().position(|&known| known == letter)?;
    Some((rank as u8, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(text: &str) -> Vec<(Cards, f64)> {
        text.parse::<Range>().unwrap().iter().collect()
    }

    #[test]
    fn short_forms_stand_for_their_lists() {
        for (short, long, hands) in [
            ("QQ+", "QQ KK AA", 18),
            ("44-22", "22,33,44", 18),
            ("kq", "KQs, QKo", 16),
            ("A10s+", "ATs AJs AQs AKs", 16),
            ("76s+", "7h6h 7d6d 7c6c 7s6s", 4),
            ("Q9o-QJo", "['Q9o', 'QTo', 'QJo']", 36),
            ("T9s-87s", "T9s 98s 87s", 12),
            ("JJ+:0.5 AA KK:0", "JJ:.5 QQ:0.5 AA:1", 18),
            (
                "Random",
                "22+ A2+ K2+ Q2+ J2+ T2+ 92+ 82+ 72+ 62+ 52+ 42+ 32",
                HANDS,
            ),
        ] {
            assert_eq!(range(short), range(long), "{short}");
            assert_eq!(range(short).len(), hands, "{short}");
        }
    }

    #[test]
    fn a_bad_part_is_quoted() {
        for bad in "AKx AAs A 23 A2s-K5s A2s-A5o A2-AA 22-A5 JJ:-1 JJ:2 JJ:NaN JJ: AhAh AhKh+ AhKhQh QQ++ AA:0,55".split(' ') {
            let error = format!("KK, {bad}").parse::<Range>().unwrap_err();
            assert_eq!(error, Error::NotARange(bad.into()));
        }
        assert!("".parse::<Range>().is_err() && "AA:0".parse::<Range>().is_err());
    }
}

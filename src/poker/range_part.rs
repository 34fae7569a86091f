//! One part of a range, such as `QQ+`, `A2s-A5s`, `AhKh` or `15%`, and the hands that it stands for.

use super::Rank;
use super::range::{Holding, all_hands};
use super::ranged::preflop::is_among_best;

pub const DASHES: [char; 2] = ['-', '–'];
const ACE: u8 = Rank::Ace as u8;

#[derive(Clone, Copy)]
pub enum RangePart {
    /// The best starting hands, up to this fraction of all.
    Best(f64),
    Hand(Holding),
    /// The classes from the first to the second. Each step raises the kicker, and also the top card
    /// if the two ends differ in it.
    Run(HandClass, HandClass),
    /// `76s+`, whose kicker cannot rise alone.
    ConnectorsUp(HandClass),
}

impl RangePart {
    pub fn of(text: &str) -> Option<Self> {
        if text == "*" || text.eq_ignore_ascii_case("random") {
            Some(Self::Best(1.0))
        } else if text.ends_with('%') {
            percentage(text).map(Self::Best)
        } else if let Some(start) = text.strip_suffix('+') {
            let least = HandClass::of(start)?;
            let kicker = least.top.saturating_sub(1);
            Some(match least.top - least.kicker {
                0 => Self::Run(least, least.highest()),
                1 => Self::ConnectorsUp(least),
                _ => Self::Run(least, HandClass { kicker, ..least }),
            })
        } else if let Some((first, last)) = text.split_once(DASHES) {
            let first = HandClass::of(first)?;
            let is_pairs_down = last.is_empty() && first.top == first.kicker;
            let last = HandClass::of(if is_pairs_down { "22" } else { last })?;
            Self::run(first.min(last), first.max(last))
        } else if let Some(only) = HandClass::of(text) {
            Some(Self::Run(only, only))
        } else {
            Holding::of(text.parse().ok()?).map(Self::Hand)
        }
    }

    /// The run between two classes, if they share their top card or their gap.
    fn run(mut least: HandClass, mut most: HandClass) -> Option<Self> {
        // A suffix on one end holds for both, as in `KQ-T9s`.
        least.is_suited = least.is_suited.or(most.is_suited);
        most.is_suited = most.is_suited.or(least.is_suited);
        let (steps, top_rises) = (most.kicker.checked_sub(least.kicker)?, most.top > least.top);
        let keeps_gap = most.top - least.top == steps;
        let is_run = least.is_suited == most.is_suited
            && (keeps_gap || !top_rises && most.kicker < most.top);
        is_run.then_some(Self::Run(least, most))
    }

    /// Visits the [`Holding::places`] of each hand.
    pub fn for_each(self, mut visit: impl FnMut([u8; 2])) {
        match self {
            Self::Best(share) => all_hands()
                .filter(|hand| share == 1.0 || is_among_best(hand, share))
                .for_each(|hand| visit(hand.places)),
            Self::Hand(hand) => visit(hand.places),
            Self::ConnectorsUp(only) => Self::Run(only, only).for_each(visit),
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

/// A class such as `AKs`, `AKo` or `AK`. `is_suited` is `None` where either will do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HandClass {
    top: u8,
    kicker: u8,
    is_suited: Option<bool>,
}

impl HandClass {
    /// The class of two ranks in either order. A pair is neither suited nor offsuit.
    pub fn new(first: Rank, second: Rank, is_suited: bool) -> Self {
        let (first, second) = (first as u8, second as u8);
        Self {
            top: first.max(second),
            kicker: first.min(second),
            is_suited: (first != second).then_some(is_suited),
        }
    }

    fn of(text: &str) -> Option<Self> {
        let (first, rest) = rank(text.as_bytes())?;
        let (second, rest) = rank(rest)?;
        let is_suited = match rest {
            // `23` is more likely a card's number.
            [] if first < second && second < Rank::Ten as u8 => return None,
            [] => None,
            [b's' | b'S'] if first != second => Some(true),
            [b'o' | b'O'] => (first != second).then_some(false),
            _ => return None,
        };
        Some(Self {
            top: first.max(second),
            kicker: first.min(second),
            is_suited,
        })
    }

    /// The class with the same gap between its ranks, and an ace on top.
    pub fn highest(self) -> Self {
        Self {
            top: ACE,
            kicker: self.kicker + ACE - self.top,
            ..self
        }
    }

    pub fn name(self) -> String {
        let ranks = [self.top, self.kicker].map(|rank| Rank::LETTERS[usize::from(rank)].into());
        let suits = self
            .is_suited
            .map(|is_suited| if is_suited { 's' } else { 'o' });
        ranks.into_iter().chain(suits).collect()
    }
}

/// Reads a rank at the start of `text`, and gives the bytes after it.
fn rank(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [b'1', b'0', rest @ ..] => Some((Rank::Ten as u8, rest)),
        [letter, rest @ ..] => Some((Rank::from_letter(*letter)? as u8, rest)),
        [] => None,
    }
}

/// The fraction that `50%` stands for.
pub fn percentage(text: &str) -> Option<f64> {
    hundredths(text.strip_suffix('%')?)
}

/// The fraction that `50` stands for. It is parsed with an exponent, since dividing by 100 could
/// round `33.3` differently from `0.333`.
pub fn hundredths(text: &str) -> Option<f64> {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        .then_some(())?;
    let fraction = format!("{}e-2", text.trim_end()).parse().ok();
    fraction.filter(|&fraction| fraction <= 1.0)
}

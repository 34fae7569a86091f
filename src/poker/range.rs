//! The hands that a player may hold.

use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::xxh3_128;

use super::{Card, Cards, Error, Rank, Suit};

pub(super) const CARDS: usize = 52;
/// The number of two-card hands.
pub(super) const HANDS: usize = CARDS * (CARDS - 1) / 2;

/// Hands of two cards, each with a weight. The default has none, and is an empty seat.
///
/// It is read from parts such as `QQ+`, `66-`, `AKs`, `AKo`, `KQ`, `A2s+`, `A2s-A5s`, `AhKh`, `15%` and
/// `random`, joined by commas, semicolons or spaces. `JJ+:0.5`, `JJ+@50` and `[50]JJ+[/50]` give a weight;
/// a hand that is named twice has its last.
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
    /// A hash of `holdings` and `named`, for cache keys and random seeds.
    pub(super) fingerprint: u128,
}

/// One hand of a range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Holding {
    pub cards: Cards,
    pub weight: f64,
    /// The positions of the two cards, the higher first, in a deck sorted by rank and then suit.
    pub places: [u8; 2],
}

impl Holding {
    fn at(places: [u8; 2]) -> Self {
        let card = |at: usize| Cards::from(Card::new(Rank::ALL[at / 4], Suit::ALL[at % 4]));
        let cards = card(places[0].into()).plus(card(places[1].into()));
        Self {
            cards,
            weight: 1.0,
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

    /// The hand's index among all [`HANDS`].
    #[inline(always)]
    pub fn number(&self) -> usize {
        number(self.places)
    }

    #[inline(always)]
    pub fn avoids(&self, cards: u64) -> bool {
        self.cards.bits() & cards == 0
    }
}

/// The index among all [`HANDS`] of the hand with these [`Holding::places`].
#[inline(always)]
pub(super) fn number(places: [u8; 2]) -> usize {
    let [high, low] = places.map(usize::from);
    high * (high - 1) / 2 + low
}

/// Every hand, by its number.
pub(super) fn all_hands() -> impl Iterator<Item = Holding> {
    static ALL: LazyLock<Vec<Holding>> = LazyLock::new(|| {
        let with_top = |high| (0..high).map(move |low| Holding::at([high, low]));
        (1..CARDS as u8).flat_map(with_top).collect()
    });
    ALL.iter().copied()
}

/// Whether `holdings` has as many hands as are `possible`, all with the same weight.
pub(super) fn are_random(holdings: &[Holding], possible: usize) -> bool {
    holdings.len() == possible && holdings.iter().all(|it| it.weight == holdings[0].weight)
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

    pub(crate) fn is_random(&self) -> bool {
        are_random(&self.holdings, HANDS)
    }

    pub(super) fn new(holdings: Arc<[Holding]>, named: u64) -> Self {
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

/// The range of just this hand. Without cards it is the empty range, which is an empty seat.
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

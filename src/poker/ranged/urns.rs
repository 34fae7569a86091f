//! Draws a hand for each of several ranges, however they block one another.
//!
//! Each range is an urn of tickets for its hands, and draws from only the hands that earlier ranges
//! leave. That favours some deals, so each deal comes with an importance weight that removes the
//! bias.

use arrayvec::ArrayVec;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::deal::RangePlayer;
use crate::poker::Cards;
use crate::poker::pot::MOST_WITH_EQUITY;
use crate::poker::range::{CARDS, Holding};

/// The tickets of an average hand. Every hand has one at least, since a hand of little weight may be
/// all that is left to some deals.
const TICKETS: f64 = 16.0;
/// Enough rounds to bring a card's appeal down to the smallest weight that a hand can have.
const MOST_ROUNDS: usize = 500;

pub struct Urns<'a>(Vec<Urn<'a>>);

struct Urn<'a> {
    /// Each hand, with the weight that one of its tickets stands for.
    hands: Vec<(&'a Holding, f64)>,
    /// The index in `hands` of each ticket's hand.
    tickets: Vec<u16>,
    /// How many tickets the hand of any two cards has, and all the hands with a given card.
    by_cards: [[u16; CARDS]; CARDS],
    by_card: [u16; CARDS],
}

impl<'a> Urns<'a> {
    pub fn new(players: &'a [RangePlayer]) -> Self {
        let appeals = appeals(players);
        let urn = |player: &'a RangePlayer| Urn::new(&player.holdings, &appeals);
        Self(players.iter().map(urn).collect())
    }

    /// Fills the `hands`, and gives their cards and the deal's weight. `None` if a range has no hand left.
    #[inline(always)]
    pub fn draw(&self, hands: &mut [Cards], rng: &mut Pcg64Mcg) -> Option<(u64, f64)> {
        let mut places = ArrayVec::<u8, { 2 * MOST_WITH_EQUITY }>::new();
        let (mut held, mut weight) = (0, 1.0);
        for (urn, hand) in self.0.iter().zip(hands) {
            let free = urn.tickets_without(&places)?;
            let (drawn, each) = loop {
                let ticket = rng.random_range(0..urn.tickets.len() as u32);
                let (drawn, each) = urn.hands[usize::from(urn.tickets[ticket as usize])];
                if drawn.avoids(held) {
                    break (drawn, each);
                }
            };
            *hand = drawn.cards;
            drawn.places.into_iter().for_each(|card| places.push(card));
            held |= drawn.cards.bits();
            weight *= each * f64::from(free);
        }
        Some((held, weight))
    }
}

impl<'a> Urn<'a> {
    fn new(holdings: &'a [Holding], appeals: &[f64; CARDS]) -> Self {
        let mut urn = Self {
            hands: Vec::new(),
            tickets: Vec::new(),
            by_cards: [[0; CARDS]; CARDS],
            by_card: [0; CARDS],
        };
        for (at, (hand, chance)) in (0..).zip(chances(holdings, appeals)) {
            let tickets = (chance * TICKETS * holdings.len() as f64).round().max(1.0);
            urn.hands.push((hand, hand.weight / tickets));
            urn.tickets
                .extend(std::iter::repeat_n(at, tickets as usize));
            let [high, low] = hand.places.map(usize::from);
            for (card, other) in [(high, low), (low, high)] {
                urn.by_cards[card][other] = tickets as u16;
                urn.by_card[card] += tickets as u16;
            }
        }
        urn
    }

    /// How many tickets are for hands with none of the cards at `places`. `None` in place of 0.
    #[inline(always)]
    fn tickets_without(&self, places: &[u8]) -> Option<u32> {
        let mut free = self.tickets.len() as u32;
        for (at, &card) in places.iter().enumerate() {
            // A hand that holds two of the cards must be subtracted only once.
            let by_other = &self.by_cards[usize::from(card)];
            let twice = places[..at]
                .iter()
                .map(|&other| by_other[usize::from(other)]);
            free -= u32::from(self.by_card[usize::from(card)] - twice.sum::<u16>());
        }
        (free > 0).then_some(free)
    }
}

/// Each card's appeal: a factor from 0 to 1 on the chance of drawing a hand with it. An appeal is
/// lowered until the ranges, drawing independently, take the card at most once a deal on average.
/// So early ranges leave the cards that later ones need.
fn appeals(players: &[RangePlayer]) -> [f64; CARDS] {
    let mut appeals = [1.0; CARDS];
    for _ in 0..MOST_ROUNDS {
        let mut demand = [0.0; CARDS];
        let hands = players.iter().map(|player| &player.holdings);
        for (hand, chance) in hands.flat_map(|holdings| chances(holdings, &appeals)) {
            for card in hand.places {
                demand[usize::from(card)] += chance;
            }
        }
        if demand.iter().all(|&demand| demand < 1.02) {
            break;
        }
        // The square root, because the appeals of both cards of a hand may change.
        for (appeal, demand) in appeals.iter_mut().zip(demand) {
            *appeal = (*appeal / demand.sqrt()).clamp(1e-30, 1.0);
        }
    }
    appeals
}

/// Each hand of a range, with its chance at these appeals.
fn chances<'a>(
    holdings: &'a [Holding],
    appeals: &[f64; CARDS],
) -> impl Iterator<Item = (&'a Holding, f64)> {
    let appeal = |hand: &Holding| {
        let [high, low] = hand.places.map(|card| appeals[usize::from(card)]);
        hand.weight * high * low
    };
    let all: f64 = holdings.iter().map(appeal).sum();
    holdings.iter().map(move |hand| (hand, appeal(hand) / all))
}

//! Ranks many deals side by side, a seat at a time. A look-up is a chain of loads, and only in a
//! short loop can the processor work on several at once.
//!
//! This fast path gives the results of [`Rules::deal`] and [`Rules::showdown`]. It only marks a
//! faulty deal as unsound; those functions say what is wrong with it.

use fearless_simd::{Level, dispatch};

use super::showdown::MOST_SEATS;
use super::tables::ValueTable;
use super::{Cards, Category, Game, Rules, Value};

/// Deals with the same number of seats. Each inner list has an entry for every deal.
#[derive(Default)]
pub struct ManyDeals {
    pub seats: Vec<Vec<Cards>>,
    pub boards: Vec<Cards>,
    /// Whether any board may have cards. If not, `boards` is ignored by the look-up, which is then
    /// shorter.
    pub has_boards: bool,
    places: Vec<Vec<Standing>>,
    /// Scratch space: the bits of all the hole cards in each deal.
    dealt: Vec<u64>,
}

impl ManyDeals {
    pub const MOST_SEATS: usize = MOST_SEATS;

    /// Ranks every deal by the same rules.
    pub fn rank(&mut self, rules: Rules) {
        self.places.resize_with(self.seats.len(), Vec::new);
        match TableRules::new(rules) {
            Some(rules) => self.look_up(rules),
            None => self.value_by_rules(|_| Some(rules)),
        }
        self.order(rules.is_single_deck);
    }

    /// Ranks each deal by its own game, under the same house rules. A deal without a game is
    /// unsound.
    pub fn rank_each(&mut self, house: Rules, games: &[Option<Game>]) {
        self.places.resize_with(self.seats.len(), Vec::new);
        self.value_by_rules(|deal| Some(house.with_game(games[deal]?)));
        self.order(house.is_single_deck);
    }

    /// For each place from the first, who stands there in each deal. Empty seats come last. An
    /// unsound deal has no hand in its first place.
    #[inline(always)]
    pub fn places(&self) -> &[Vec<Standing>] {
        &self.places
    }

    fn look_up(&mut self, rules: TableRules) {
        for (seat, (holes, standings)) in self.seats.iter().zip(&mut self.places).enumerate() {
            standings.resize(holes.len(), Standing::VACANT);
            if self.has_boards {
                rules.rank(seat, holes.iter().zip(&self.boards), standings);
            } else {
                let hands = holes.iter().map(|hole| (hole, &Cards::EMPTY));
                rules.rank(seat, hands, standings);
            }
        }
    }

    fn value_by_rules(&mut self, rules: impl Fn(usize) -> Option<Rules>) {
        for (seat, (holes, standings)) in self.seats.iter().zip(&mut self.places).enumerate() {
            let standing = |(deal, (&hole, &board)): (usize, (&Cards, _))| {
                if hole.is_empty() {
                    return Standing::VACANT;
                }
                let value = rules(deal).and_then(|rules| value(rules, hole, board));
                value.map_or(Standing::UNSOUND, |value| Standing::new(seat, value))
            };
            standings.clear();
            standings.extend(holes.iter().zip(&self.boards).enumerate().map(standing));
        }
    }

    /// Sorts all the deals' standings at once, so that no branch depends on a hand.
    fn order(&mut self, is_single_deck: bool) {
        if self.seats.len() < 2 {
            return;
        }
        // The oldest instruction set has no `min` of 32-bit numbers, nor `==` of 64-bit ones.
        dispatch!(Level::new(), _ => {
            self.refuse_shared_cards(is_single_deck);
            for next in 1..self.places.len() {
                let (above, below) = self.places.split_at_mut(next);
                for place in above {
                    for (Standing(upper), Standing(lower)) in place.iter_mut().zip(&mut below[0]) {
                        (*upper, *lower) = (*upper.min(lower), *upper.max(lower));
                    }
                }
            }
        });
    }

    /// Marks a deal as unsound if two seats hold one card and must have come from one deck.
    #[inline(always)]
    fn refuse_shared_cards(&mut self, is_single_deck: bool) {
        const SHARED: u64 = u64::MAX;
        self.dealt.clear();
        self.dealt.resize(self.boards.len(), 0);
        for holes in &self.seats {
            for (dealt, hole) in self.dealt.iter_mut().zip(holes) {
                let is_new = *dealt & hole.bits() == 0;
                *dealt = if is_new { *dealt | hole.bits() } else { SHARED };
            }
        }
        let deals = self.dealt.iter().zip(&self.boards);
        for ((&dealt, board), first) in deals.zip(&mut self.places[0]) {
            if (is_single_deck || !board.is_empty()) && dealt == SHARED {
                *first = Standing::UNSOUND;
            }
        }
    }
}

/// `None` for a hand that the rules forbid.
#[inline(never)]
fn value(rules: Rules, hole: Cards, board: Cards) -> Option<Value> {
    ((hole.bits() | board.bits()) & !rules.deck() == 0).then_some(())?;
    rules.deal(hole, board).ok().map(|hand| hand.value())
}

/// Rules under which one table look-up of all a hand's cards gives its value.
#[derive(Clone, Copy)]
struct TableRules {
    table: ValueTable,
    outside_deck: u64,
    /// How many cards a hand may have beyond five.
    spare_cards: usize,
}

impl TableRules {
    fn new(rules: Rules) -> Option<Self> {
        let fits_table =
            !matches!(rules.game, Game::Omaha | Game::Razz) && rules.royal_suit.is_none();
        fits_table.then(|| Self {
            table: rules.table(),
            outside_deck: !rules.deck(),
            spare_cards: if rules.game == Game::DeuceSeven { 0 } else { 2 },
        })
    }

    /// Gives one seat its standing in each deal, from its hole cards and the board.
    fn rank<'a>(
        self,
        seat: usize,
        hands: impl Iterator<Item = (&'a Cards, &'a Cards)> + Clone,
        standings: &mut [Standing],
    ) {
        let mut firsts = hands.clone().take(8);
        if self.spare_cards == 2 && firsts.any(|(hole, board)| hole.len() + board.len() == 7) {
            self.rank_mostly::<7>(seat, hands, standings);
        } else {
            self.rank_mostly::<5>(seat, hands, standings);
        }
    }

    /// As `rank`, with a first test that takes the usual hand: `CARDS` cards and no flush.
    #[inline(never)]
    fn rank_mostly<'a, const CARDS: usize>(
        self,
        seat: usize,
        hands: impl Iterator<Item = (&'a Cards, &'a Cards)>,
        standings: &mut [Standing],
    ) {
        let held = |rank| Standing::of_parts(seat, rank, self.table.class(rank));
        for (standing, (&hole, &board)) in standings.iter_mut().zip(hands) {
            let (shared, all) = (hole.bits() & board.bits(), hole.plus(board));
            let is_dealt = shared | all.bits() & self.outside_deck == 0;
            *standing = if is_dealt && all.is_unsuited(CARDS) && board.len() < CARDS.min(6) {
                held(self.table.by_ranks(all.rank_hash(), CARDS))
            } else if hole.is_empty() {
                Standing::VACANT
            } else if is_dealt && board.len() <= 5 && all.len().wrapping_sub(5) <= self.spare_cards
            {
                held(self.table.by_cards(all))
            } else {
                Standing::UNSOUND
            };
        }
    }
}

/// A seat and the value of its hand. Standings sort from best hand to worst, and ties by seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing(
    /// From the top: 16 bits of rank, 12 of seat and 4 of class. It is signed because every SIMD
    /// instruction set can compare signed numbers.
    i32,
);

impl Standing {
    /// Seats are below this.
    pub const SEATS: usize = 1 << 12;
    const UNSOUND: Self = Self(0);
    const VACANT: Self = Self(i32::MAX);

    #[inline(always)]
    pub fn new(seat: usize, value: Value) -> Self {
        Self::of_parts(seat, value.rank(), value.category().class())
    }

    #[inline(always)]
    fn of_parts(seat: usize, rank: u16, class: u8) -> Self {
        Self(i32::from(rank) << 16 | (seat as i32) << 4 | i32::from(class))
    }

    #[inline(always)]
    pub fn is_hand(self) -> bool {
        (1..i32::MAX).contains(&self.0)
    }

    #[inline(always)]
    pub fn rank(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The seat, which is `SEATS - 1` for a vacant standing.
    #[inline(always)]
    pub fn seat(self) -> usize {
        usize::from(self.0 as u16 >> 4)
    }

    #[inline(always)]
    pub fn class(self) -> u8 {
        self.0 as u8 % 16
    }

    #[inline(always)]
    pub fn category(self) -> Category {
        Category::of_class(self.class())
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, RngExt, SeedableRng};

    use super::*;
    use crate::poker::Suit;
    use crate::poker::generate::Deck;

    const GAMES: [Game; 5] = [
        Game::High,
        Game::Omaha,
        Game::ShortDeck,
        Game::DeuceSeven,
        Game::Razz,
    ];
    /// Cards in each hand, and on the board.
    const SIZES: [[usize; 2]; 8] = [
        [2, 5],
        [2, 3],
        [5, 0],
        [7, 0],
        [4, 5],
        [1, 6],
        [3, 5],
        [2, 2],
    ];

    /// A board and then the hands; now and then with an empty seat or a card that cannot be there.
    fn deal(rules: Rules, seats: usize, rng: &mut impl Rng) -> Vec<Cards> {
        let (&[held, shared], mut deck) = (SIZES.choose(rng).unwrap(), Deck::new(rules));
        let draw = |count: usize| {
            if deck.len() < count || rng.random_ratio(1, 12) {
                deck = Deck::new(Rules::default());
            }
            let count = if rng.random_ratio(1, 12) { 0 } else { count };
            let cards = Cards::new(&Vec::from_iter((0..count).map(|_| deck.draw(rng))));
            cards
                .ok()
                .filter(|_| !rng.random_ratio(1, 50))
                .unwrap_or(Cards::UNREAD)
        };
        [vec![shared], vec![held; seats]]
            .concat()
            .into_iter()
            .map(draw)
            .collect()
    }

    fn by_the_rules(rules: Rules, deal: &[Cards]) -> Option<Vec<Standing>> {
        (!deal.contains(&Cards::UNREAD)).then_some(())?;
        let standings = match deal[1..] {
            [Cards::EMPTY] => return None,
            [hole] => vec![(0, rules.deal(hole, deal[0]).ok()?.value())],
            _ => rules
                .showdown(&deal[1..], deal[0])
                .ok()?
                .standings()
                .to_vec(),
        };
        Some(
            standings
                .iter()
                .map(|&(seat, value)| Standing::new(seat, value))
                .collect(),
        )
    }

    #[test]
    fn any_deal_gets_what_the_rules_give_it() {
        let (rng, mut many, mut sound) = (
            &mut rand_pcg::Pcg64Mcg::seed_from_u64(1),
            ManyDeals::default(),
            0,
        );
        for round in 0..2000 {
            let standard = Rules::new(*GAMES.choose(rng).unwrap());
            let houses = [
                standard,
                standard,
                standard.no_wheel(),
                standard.single_deck(),
                standard.royal_suit(Suit::Clubs),
            ];
            let (house, is_mixed) = (*houses.choose(rng).unwrap(), rng.random_ratio(1, 4));
            let choices = if is_mixed { &GAMES[..] } else { &[house.game] };
            let games = Vec::from_iter((0..round % 41).map(|_| choices.choose(rng).copied()));
            let rules = Vec::from_iter(games.iter().flatten().map(|&game| house.with_game(game)));
            let seats = [1, 2, 3, 6, ManyDeals::MOST_SEATS][round % 5];
            let deals = Vec::from_iter(rules.iter().map(|&rules| deal(rules, seats, rng)));

            let part = |at: usize| deals.iter().map(|deal| deal[at]).collect();
            (many.boards, many.seats) = (part(0), (1..=seats).map(part).collect());
            many.has_boards = many.boards.iter().any(|board| !board.is_empty());
            if is_mixed {
                many.rank_each(house, &games);
            } else {
                many.rank(house);
            }
            for (at, deal) in deals.iter().enumerate() {
                let places = many.places().iter().map(|place| place[at]);
                let hands = Vec::from_iter(places.take_while(|standing| standing.is_hand()));
                let ranked = (hands.len() >= seats.min(2)).then_some(hands);
                assert_eq!(ranked, by_the_rules(rules[at], deal), "{deal:?}");
                sound += usize::from(ranked.is_some());
            }
        }
        assert!(sound > 5000, "{sound}");
    }
}

//! Plays legal hands of the flop games at random.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::record::{Action, Dealt, Seat, StatedResult};
use super::time::timestamp;
use super::{Money, Record, Variant};
use crate::poker::Rules;
use crate::poker::generate::Deck;

const NAMES: [&str; 6] = ["Avocet", "Bunting", "Curlew", "Dunlin", "Egret", "Fulmar"];
pub(super) const SMALL_BLIND: Money = Money(5000);
pub(super) const BIG_BLIND: Money = Money::ONE;
const ANTE: Money = Money(1000);
/// The house takes this share of a pot that sees a flop.
const RAKE_PERCENT: i64 = 3;

/// A random hand with its payouts. Its `number`, from 0, sets the names and the time: hands are a
/// minute apart.
pub fn hand(variant: Variant, number: u64, rng: &mut impl Rng) -> Record<'static> {
    let players = *[2, 3, 4, 5, 6, 6, 6].choose(rng).expect("there are some");
    let seat = |at: usize| Seat {
        name: NAMES[(number as usize % NAMES.len() + at) % NAMES.len()].into(),
        stack: Some(Money(rng.random_range(500..15_000) * Money::CENT.0)),
        ..Seat::default()
    };
    let seats = Vec::from_iter((0..players).map(seat));
    let part = |unit: u64, count: u64| (number / unit % count) as u32;
    let (per_day, per_month) = (24 * 60, 28 * 24 * 60);
    let year = 2024 + part(12 * per_month, 100);
    let (month, day) = (1 + part(per_month, 12), 1 + part(per_day, 28));
    let mut dealer = Dealer {
        left: seats.iter().filter_map(|seat| seat.stack).collect(),
        bets: vec![Money::ZERO; players],
        has_folded: vec![false; players],
        pot: Money::ZERO,
        record: Record {
            time: timestamp([year, month, day, part(60, 24), part(1, 60), 0]),
            variant,
            hole_cards: variant.hole_cards()[0],
            currency: "USD".into(),
            big_blind: Some(BIG_BLIND),
            seats,
            button: Some(players - 1),
            ..Record::blank("", 1)
        },
    };
    dealer.play(rng);
    with_payouts(dealer.record)
}

/// Makes one of the players the log's owner, whose cards alone a site's text shows as they are dealt.
pub fn seat_hero(record: &mut Record, number: u64) {
    let hero = number as usize % record.seats.len();
    record.seats[hero].name = "Hero".into();
    for (at, seat) in record.seats.iter_mut().enumerate() {
        seat.is_hero = Some(at == hero);
    }
}

fn with_payouts(mut record: Record) -> Record {
    let replay = record.replay().expect("the hand is legal");
    let has_flop = !replay.board().is_empty();
    let percent = if has_flop { RAKE_PERCENT } else { 0 };
    let winnings = Vec::from_iter(replay.players.into_iter().map(|player| player.won));
    let mut rake = Money::ZERO;
    for (seat, won) in record.seats.iter_mut().zip(winnings) {
        let won = won.expect("all hands are shown");
        let fee = Money(won.0 / Money::CENT.0 * percent / 100 * Money::CENT.0);
        seat.result = won - fee;
        rake += fee;
    }
    record.result = StatedResult::Payouts { rake };
    record
}

struct Dealer {
    record: Record<'static>,
    left: Vec<Money>,
    /// What each player has bet on this street.
    bets: Vec<Money>,
    has_folded: Vec<bool>,
    pot: Money,
}

impl Dealer {
    fn play(&mut self, rng: &mut impl Rng) {
        let players = self.left.len();
        let mut deck = Deck::new(Rules::new(self.record.variant.game()));
        let mut draw = |count: usize| Dealt {
            known: (0..count).map(|_| deck.draw(rng)).collect(),
            hidden: 0,
        };
        let holes = Vec::from_iter((0..players).map(|_| draw(self.record.hole_cards)));
        let streets = [(0, draw(3)), (3, draw(1)), (4, draw(1))];
        if rng.random_ratio(1, 5) {
            (0..players).for_each(|seat| self.put(seat, ANTE, Action::Ante(ANTE)));
            self.bets.fill(Money::ZERO);
        }
        // Heads-up, the button has the small blind.
        let [small, big] = if players == 2 { [1, 0] } else { [0, 1] };
        self.put(small, SMALL_BLIND, Action::Post(SMALL_BLIND));
        self.put(big, BIG_BLIND, Action::Post(BIG_BLIND));
        (0..players).for_each(|seat| self.add(seat, Action::Receive(holes[seat].clone())));
        self.bet(big + 1, BIG_BLIND, rng);
        for (after, cards) in streets {
            if self.live_seats().count() > 1 {
                self.record.add_board(0, 0, after, cards);
                self.bets.fill(Money::ZERO);
                let big_bet = BIG_BLIND + BIG_BLIND;
                self.bet(0, if after == 0 { BIG_BLIND } else { big_bet }, rng);
            }
        }
        let shown = Vec::from_iter(self.live_seats());
        for &seat in shown.iter().filter(|_| shown.len() > 1) {
            self.add(seat, Action::Show(holes[seat].clone()));
        }
    }

    /// Plays one round of betting. Hi-lo has the fixed bet `limit`, Omaha is pot limit, and the other
    /// games are no limit.
    fn bet(&mut self, first: usize, limit: Money, rng: &mut impl Rng) {
        let players = self.left.len();
        let (mut has_acted, mut least_raise, mut raises) = (vec![false; players], BIG_BLIND, 0);
        for seat in (first..).map(|turn| turn % players) {
            let top = self.bets.iter().copied().max().unwrap_or_default();
            let can_bet = |&seat: &usize| self.left[seat] > Money::ZERO;
            let has_rival = self.live_seats().filter(can_bet).count() > 1;
            let is_due = |seat: &usize| {
                can_bet(seat) && (self.bets[*seat] < top || has_rival && !has_acted[*seat])
            };
            if self.live_seats().count() == 1 || !self.live_seats().any(|seat| is_due(&seat)) {
                return;
            } else if self.has_folded[seat] || !is_due(&seat) {
                continue;
            }
            let (to_call, left) = (top - self.bets[seat], self.left[seat]);
            let can_go_higher =
                |other: usize| other != seat && self.bets[other] + self.left[other] > top;
            // An all-in of less than a raise lets nobody who has acted raise again.
            let may_raise = !std::mem::replace(&mut has_acted[seat], true)
                && self.live_seats().any(can_go_higher)
                && left > to_call
                && raises < 3;
            let size = match self.record.variant {
                Variant::OmahaHiLo => limit,
                Variant::Holdem | Variant::ShortDeck if rng.random_ratio(1, 12) => left,
                _ => {
                    let half_pot = (self.pot + to_call).0 / Money::CENT.0 / 2 * Money::CENT.0;
                    least_raise.max(Money(half_pot * rng.random_range(1i64..=2)))
                }
            };
            match rng.random_range(0..10) {
                0..2 if may_raise => {
                    let added = left.min(to_call + size);
                    if added - to_call >= least_raise {
                        has_acted = (0..players).map(|other| other == seat).collect();
                        (least_raise, raises) = (added - to_call, raises + 1);
                    }
                    self.put(seat, added, Action::RaiseTo(self.bets[seat] + added));
                }
                _ if to_call == Money::ZERO => self.add(seat, Action::Check),
                0..5 => self.put(seat, left.min(to_call), Action::Call(left.min(to_call))),
                _ => {
                    self.has_folded[seat] = true;
                    self.add(seat, Action::Fold);
                }
            }
        }
    }

    fn live_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.left.len()).filter(|&seat| !self.has_folded[seat])
    }

    fn put(&mut self, seat: usize, amount: Money, action: Action) {
        self.left[seat] = self.left[seat] - amount;
        self.bets[seat] += amount;
        self.pot += amount;
        self.add(seat, action);
    }

    fn add(&mut self, seat: usize, action: Action) {
        self.record.add_action(0, seat, action);
    }
}

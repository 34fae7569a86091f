//! Evaluation and equity, each side starting from its own cards and making its own hands.

use croupier::poker::{Card, Cards, Game, Range, Rank, Rules, Suit};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rs_poker::core::{self as rs, Rankable, SevenCardAccum};

use crate::race::{race, report};

/// The boards that two hold'em hands leave.
const PREFLOP_BOARDS: f64 = 1_712_304.0;

/// The same deals in each library's cards.
struct Deals<const N: usize> {
    ours: Vec<[Card; N]>,
    rs: Vec<[rs::Card; N]>,
    aya: Vec<[aya_poker::base::Card; N]>,
}

fn deal<const N: usize>(count: usize) -> Deals<N> {
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut deck: Vec<Card> = Rank::ALL
        .iter()
        .flat_map(|&rank| Suit::ALL.map(|suit| Card::new(rank, suit)))
        .collect();
    let next = |_| {
        deck.shuffle(&mut rng);
        std::array::from_fn(|at| deck[at])
    };
    let ours: Vec<[Card; N]> = (0..count).map(next).collect();
    let text =
        |card: Card| card.to_string()[..1].to_owned() + &card.to_string()[1..].to_lowercase();
    Deals {
        rs: ours
            .iter()
            .map(|cards| cards.map(|card| rs::Card::try_from(&*text(card)).unwrap()))
            .collect(),
        aya: ours
            .iter()
            .map(|cards| cards.map(|card| text(card).parse().unwrap()))
            .collect(),
        ours,
    }
}

fn set(cards: &[Card]) -> Cards {
    Cards::new(cards).unwrap()
}

pub fn run() {
    seven_cards();
    omaha();
    equity();
    ranges();
}

fn seven_cards() {
    let deals = deal::<7>(1_000_000);
    let hand = |cards: &[Card; 7]| Rules::default().deal(set(cards), Cards::EMPTY).unwrap();
    let times = race(
        || {
            deals
                .ours
                .iter()
                .map(|cards| hand(cards).value().rank())
                .min()
        },
        || deals.rs.iter().map(|cards| cards[..].rank()).max(),
    );
    report(
        "seven cards, from the cards",
        "rs_poker",
        deals.ours.len(),
        times,
    );

    let ours: Vec<Cards> = deals.ours.iter().map(|cards| set(cards)).collect();
    let sum = |cards: &[rs::Card; 7]| {
        cards
            .iter()
            .fold(SevenCardAccum::new(), |sum, &card| sum + card)
    };
    let theirs: Vec<SevenCardAccum> = deals.rs.iter().map(sum).collect();
    let value = |&cards: &Cards| Rules::default().deal(cards, Cards::EMPTY).unwrap().value();
    let evaluate = || ours.iter().map(|cards| value(cards).rank()).min();
    let times = race(evaluate, || theirs.iter().map(SevenCardAccum::rank).max());
    report(
        "seven cards, from its accumulator",
        "rs_poker",
        ours.len(),
        times,
    );

    let hands: Vec<rs::Hand> = deals
        .rs
        .iter()
        .map(|cards| rs::Hand::new_with_cards(cards.to_vec()))
        .collect();
    let times = race(evaluate, || hands.iter().map(Rankable::rank).max());
    report("seven cards, from its Hand", "rs_poker", ours.len(), times);
}

fn omaha() {
    let (deals, rules) = (deal::<9>(200_000), Rules::new(Game::Omaha));
    let value = |cards: &[Card; 9]| {
        rules
            .deal(set(&cards[..4]), set(&cards[4..]))
            .unwrap()
            .value()
    };
    let ours = || deals.ours.iter().map(value).max();

    let bits = |cards: &[rs::Card]| {
        let mut bits = rs::CardBitSet::new();
        cards.iter().for_each(|&card| bits.insert(card));
        bits
    };
    let rs_value = |cards: &[rs::Card; 9]| {
        rs_poker::omaha::OmahaHand::new(bits(&cards[..4]), bits(&cards[4..]))
            .unwrap()
            .rank()
    };
    report(
        "Omaha",
        "rs_poker",
        deals.ours.len(),
        race(ours, || deals.rs.iter().map(rs_value).max()),
    );

    let aya_value = |cards: &[aya_poker::base::Card; 9]| {
        aya_poker::omaha_rank(&cards[..4].iter().collect(), &cards[4..].iter().collect())
    };
    report(
        "Omaha",
        "aya_poker",
        deals.ours.len(),
        race(ours, || deals.aya.iter().map(aya_value).max()),
    );
}

fn equity() {
    let deals = deal::<52>(30);
    // `Rules::equity` has no cache; only the command does.
    let share = |deck: &[Card; 52]| {
        let equity = Rules::default().equity(&[set(&deck[..2]), set(&deck[2..4])], Cards::EMPTY);
        equity.unwrap().share(0).unwrap()
    };
    let ours = || deals.ours.iter().map(share).collect::<Vec<_>>();
    let theirs = || deals.rs.iter().map(enumerate_boards).collect::<Vec<_>>();
    assert!(
        ours()
            .iter()
            .zip(theirs())
            .all(|(ours, theirs)| (ours - theirs).abs() < 1e-12)
    );
    report(
        "heads-up preflop equity",
        "rs_poker",
        deals.ours.len(),
        race(ours, theirs),
    );
}

/// The peer is not run on the ranges. Its time is scaled from its preflop rate to the showdowns
/// that the ranges make.
fn ranges() {
    let (deals, random) = (deal::<52>(3), "random".parse::<Range>().unwrap());
    let works = [
        (
            "a hand against random, preflop",
            true,
            0,
            1225.0 * PREFLOP_BOARDS,
            500,
        ),
        ("a hand against random, flop", true, 3, 1081.0 * 990.0, 200),
        (
            "random against random, flop",
            false,
            3,
            1176.0 * 1081.0 * 990.0,
            6,
        ),
    ];
    for (work, is_one_hand, shown, showdowns, count) in works {
        let share = |cards: &[Card; 5]| {
            let first = if is_one_hand {
                set(&cards[3..]).try_into().unwrap()
            } else {
                random.clone()
            };
            let ranges = [first, random.clone()];
            Rules::default()
                .range_equity(&ranges, set(&cards[..shown]), Cards::EMPTY, None)
                .unwrap()
        };
        let rows = deal::<5>(count).ours;
        let [ours, theirs, ratio] = race(
            || Vec::from_iter(rows.iter().map(share)),
            || Vec::from_iter(deals.rs.iter().map(enumerate_boards)),
        );
        let scale = showdowns * count as f64 / (PREFLOP_BOARDS * deals.rs.len() as f64);
        report(
            work,
            "rs_poker",
            count,
            [ours, theirs * scale, ratio * scale],
        );
    }
}

/// The first player's share, from all 1,712,304 boards, with each hand built up card by card.
fn enumerate_boards(deck: &[rs::Card; 52]) -> f64 {
    let and = |hands: [SevenCardAccum; 2], card: usize| hands.map(|hand| hand + deck[card]);
    let holes = [0, 2].map(|at| SevenCardAccum::new() + deck[at] + deck[at + 1]);
    let mut halves = 0u32;
    for a in 4..52 {
        let hands = and(holes, a);
        for b in 4..a {
            let hands = and(hands, b);
            for c in 4..b {
                let hands = and(hands, c);
                for d in 4..c {
                    let hands = and(hands, d);
                    for e in 4..d {
                        let [first, second] = and(hands, e).map(|hand| hand.rank());
                        halves += u32::from(first > second) + u32::from(first >= second);
                    }
                }
            }
        }
    }
    f64::from(halves) / 2.0 / PREFLOP_BOARDS
}

//! The equities of ranges, checked against a showdown on every board of every deal.

use croupier::poker::{Card, Cards, Error, Game, Range, RangeEquity, Rank, Rules};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::equity::{add_showdown, assert_close};
use crate::poker::{choose, deck, set};

const PARTS: [&str; 14] = [
    "AA", "QQ+", "66-77", "AKs", "KQ", "A8s+", "T9s-87s", "J9o", "AhKh", "9c8c", "7d7s", "AsQd",
    "K6s", "JTs",
];

fn ranges(texts: &[impl AsRef<str>]) -> Vec<Range> {
    texts
        .iter()
        .map(|text| text.as_ref().parse().unwrap())
        .collect()
}

fn before_the_flop(texts: &[&str], margin: Option<f64>) -> Result<RangeEquity, Error> {
    Rules::default().range_equity(&ranges(texts), Cards::EMPTY, Cards::EMPTY, margin)
}

fn random_range(parts: usize, rng: &mut Pcg64Mcg) -> String {
    let part = |_| {
        format!(
            "{}{}",
            PARTS.choose(rng).unwrap(),
            ["", "", ":0.5", ":0.125", ":0.9"].choose(rng).unwrap()
        )
    };
    Vec::from_iter((0..parts).map(part)).join(",")
}

/// Visits each deal of the ranges from the `left` cards, with its weight and the cards that it leaves.
fn for_each_deal(
    ranges: &[Range],
    left: &[Card],
    hands: &[Cards],
    weight: f64,
    visit: &mut impl FnMut(&[Cards], f64, &[Card]),
) {
    let Some(range) = ranges.get(hands.len()) else {
        return visit(hands, weight, left);
    };
    for (hand, own) in range.iter() {
        let rest = Vec::from_iter(
            left.iter()
                .copied()
                .filter(|&card| hand.iter().all(|held| held != card)),
        );
        if rest.len() + 2 == left.len() {
            for_each_deal(
                ranges,
                &rest,
                &[hands, &[hand]].concat(),
                weight * own,
                visit,
            );
        }
    }
}

/// Asserts that the equities match a showdown on every board of every deal. Returns whether there
/// was any deal.
fn assert_like_enumeration(
    rules: Rules,
    deck: &[Card],
    texts: &[String],
    shown: usize,
    dead: usize,
) -> bool {
    let (ranges, (board, rest)) = (ranges(texts), deck.split_at(shown));
    let ((dead, stub), mut sums) = (rest.split_at(dead), vec![[0.0; 3]; ranges.len()]);
    for_each_deal(&ranges, stub, &[], 1.0, &mut |hands, weight, left| {
        choose(left, 5 - shown, &mut board.to_vec(), &mut |board| {
            add_showdown(&mut sums, rules, hands, set(board), weight)
        });
    });
    let (found, has_deals) = (
        rules.range_equity(&ranges, set(board), set(dead), None),
        sums.as_flattened().iter().any(|&sum| sum > 0.0),
    );
    assert_eq!(
        found.is_ok(),
        has_deals,
        "{texts:?} {board:?} {dead:?}: {found:?}"
    );
    if let Ok(equity) = found {
        assert_close(
            |seat| equity.outcome(seat),
            &sums,
            format_args!("{texts:?} {board:?} {dead:?}"),
        );
    }
    has_deals
}

#[test]
fn ranges_with_weights_and_dead_cards_match_a_plain_enumeration() {
    let (rng, mut sound) = (&mut Pcg64Mcg::seed_from_u64(1), 0);
    // The cards on the board, those that are dead, and each player's number of parts.
    let shapes: [(usize, usize, &[usize]); 9] = [
        (5, 0, &[8, 8]),
        (4, 2, &[6, 6]),
        (3, 0, &[1, 3]),
        (3, 1, &[2, 2]),
        (2, 16, &[1, 2]),
        (0, 18, &[2, 2]),
        (5, 1, &[3, 3, 2, 2]),
        (4, 0, &[2, 2, 2]),
        (1, 16, &[1, 2, 1]),
    ];
    for (round, (shown, dead, parts)) in shapes.into_iter().cycle().take(180).enumerate() {
        let game = if round % 4 == 0 || dead > 2 {
            Game::ShortDeck
        } else {
            Game::High
        };
        let rules = if round % 7 == 0 {
            Rules::new(game).no_wheel()
        } else {
            Rules::new(game)
        };
        let mut deck = deck(game);
        deck.shuffle(rng);
        // Boards of one suit or two, and dead cards that leave many of those.
        if rng.random() {
            let suit = deck[0].suit();
            deck.sort_by_key(|card| (card.suit() == suit) == (dead > 2));
        }
        let texts = Vec::from_iter(parts.iter().map(|&parts| random_range(parts, rng)));
        sound += usize::from(assert_like_enumeration(rules, &deck, &texts, shown, dead));
    }
    assert!(sound > 100, "{sound}");
}

#[test]
fn wide_ranges_match_a_plain_enumeration() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    for (first, shown, dead) in [
        ("random", 5, 20),
        ("AA", 4, 0),
        ("AhKh", 3, 3),
        ("22+ A2s+", 3, 30),
        ("KK+", 0, 39),
    ] {
        let mut deck = deck(Game::High);
        deck.shuffle(rng);
        deck.sort_by_key(|card| card.rank() > Rank::Queen);
        let texts = [first, "random, 22+:0.5"].map(String::from);
        assert!(assert_like_enumeration(
            Rules::default(),
            &deck,
            &texts,
            shown,
            dead
        ));
    }
}

/// `equity.rs` checks the equities of hands against enumeration, which would take too long here.
#[test]
fn ranges_before_the_flop_are_the_mean_of_their_hands() {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    for round in 0..12 {
        let (deck, texts) = (
            deck(Game::High),
            [1, 2].map(|parts| random_range(parts, rng)),
        );
        let (rules, (dead, stub), mut sums) =
            (Rules::default(), deck.split_at(round % 2), [[0.0; 3]; 2]);
        for_each_deal(&ranges(&texts), stub, &[], 1.0, &mut |hands, weight, _| {
            let equity = rules
                .equity_without(hands, Cards::EMPTY, set(dead))
                .unwrap();
            for (seat, sums) in sums.iter_mut().enumerate() {
                let outcome = equity.outcome(seat).unwrap();
                *sums = [
                    sums[0] + weight * outcome.share,
                    sums[1] + weight * outcome.win,
                    sums[2] + weight * outcome.tie,
                ];
            }
        });
        let equity = rules
            .range_equity(&ranges(&texts), Cards::EMPTY, set(dead), None)
            .unwrap();
        assert_close(|seat| equity.outcome(seat), &sums, texts.join(" and "));
    }
}

#[test]
fn a_weight_too_small_to_add_to_the_others_still_counts() {
    let (rules, board) = (Rules::default(), "2c7d9hJs3c".parse().unwrap());
    let ranges = ranges(&[
        "AsAd AsKd AsQd AsJd AsTd As9d",
        "As8d As6d As5d As4d As3d As2d KhKc:1e-18",
    ]);
    let equity = rules
        .range_equity(&ranges, board, Cards::EMPTY, None)
        .unwrap();
    assert!((equity.outcome(0).unwrap().share - 1.0 / 6.0).abs() < 1e-9);
}

/// Ranges that are all alike must share the pot equally, however they block one another.
#[test]
fn sampled_shares_fall_within_their_margin_about_95_times_in_100() {
    let (rng, mut within, rounds) = (&mut Pcg64Mcg::seed_from_u64(4), 0, 400);
    for round in 0..rounds {
        let text = format!(
            "{}:{}, 88+",
            ["random", "A2+ K9+"][round % 2],
            rng.random_range(0.1..1.0)
        );
        let players = 3 + round % 4;
        let equity = before_the_flop(&vec![&*text; players], Some(0.01)).unwrap();
        assert!(0.0 < equity.margin() && equity.margin() <= 0.01);
        let error = equity.outcome(round % 3).unwrap().share - 1.0 / players as f64;
        within += usize::from(error.abs() <= equity.margin());
    }
    assert!(
        (rounds * 92 / 100..=rounds * 98 / 100).contains(&within),
        "{within}"
    );
}

#[test]
fn sampling_agrees_with_counting_the_same_deals_in_parts() {
    let share = |hero: &str, margin| {
        let ranges = ranges(&[hero, "QQ+:0.5 AK KQs", "random", "TT+ AQs+:0.25"]);
        let equity = Rules::default()
            .range_equity(&ranges, "2c7d9h3s".parse().unwrap(), Cards::EMPTY, margin)
            .unwrap();
        (equity.outcome(0).unwrap().share, equity.margin())
    };
    // No card of the board or of another range's list blocks these hands, so each is in equally
    // many deals.
    let parts = [
        "8h6h", "8d6d", "8c6c", "8s6s", "8h5h", "8d5d", "8c5c", "8s5s",
    ];
    let counted = parts.map(|hand| share(hand, None));
    let mean = counted.iter().map(|(share, _)| share).sum::<f64>() / parts.len() as f64;
    let (sampled, margin) = share(&parts.join(" "), Some(0.002));
    assert!(
        margin > 0.0 && (sampled - mean).abs() < 2.0 * margin,
        "{sampled} {mean} {margin}"
    );
}

#[test]
fn more_players_are_exact_while_their_deals_are_few() {
    for texts in [&["QQ+", "AK", "88-99"][..], &["AK"; 4]] {
        assert_eq!(before_the_flop(texts, Some(0.1)).unwrap().margin(), 0.0);
    }
    assert_eq!(
        before_the_flop(&["AsAd", "random", "random"], None),
        Err(Error::TooManyDeals)
    );
    assert_eq!(before_the_flop(&["AA"; 3], None), Err(Error::NoDeal));
    assert_eq!(
        before_the_flop(&["QQ+ AK"; 7], Some(0.1)),
        Err(Error::NoDeal)
    );
}

//! Checks each method against a simpler one. Many dead cards keep the simpler one quick.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::combinations::for_each_choice;
use super::deal::Deal;
use super::opponents::{Method, outcome};
use super::sums::OutcomeSums;
use super::{Question, RangeEquity, multiway, sampling};
use crate::poker::cards::{cards_in, cards_of};
use crate::poker::{Card, Cards, Error, Game, Outcome, Range, Rules};

/// A hand of `held` cards, and a question with a board of `shown` cards that leaves only `left`
/// cards in the deck. In half of the calls, many of the cards have one suit.
fn question(
    rules: Rules,
    [held, shown, left]: [usize; 3],
    rng: &mut Pcg64Mcg,
) -> (Cards, Question) {
    let mut deck = Vec::from_iter(cards_in(rules.deck()));
    deck.shuffle(rng);
    let (alive, suit) = ((held + shown + left).min(deck.len()), deck[0].suit());
    if rng.random() {
        deck[alive / 2..].sort_by_key(|card| card.suit() != suit);
        deck[..alive].shuffle(rng);
    }
    let set = |cards: &[Card]| cards_of(cards.iter().map(|&it| Cards::from(it).bits()).sum());
    let question = Question {
        board: set(&deck[held..held + shown]),
        dead: set(&deck[alive..]),
        has_outcomes: true,
        ..Question::default()
    };
    (set(&deck[..held]), question)
}

fn against(rules: Rules, range: Range, opponents: usize, question: Question) -> Option<Deal> {
    let question = Question {
        opponents,
        ..question
    };
    Deal::new(rules, &[range], question).ok()
}

fn of_first(sums: OutcomeSums) -> Option<Outcome> {
    let equity = RangeEquity::new(1, [Some(0)], (sums, 0.0));
    equity.ok()?.outcome(0)
}

#[track_caller]
fn assert_close(found: Outcome, wanted: Outcome, within: f64) {
    let parts = |outcome: Outcome| [outcome.share, outcome.win, outcome.tie];
    let mut errors = parts(found).into_iter().zip(parts(wanted));
    assert!(
        errors.all(|(found, wanted)| (found - wanted).abs() <= within),
        "{found:?} {wanted:?}"
    );
}

/// Each row is a sampled share, its margin and the true share. With a true rate of 95%, fewer than
/// 92.5% of 400 rows would be covered once in a hundred seeds.
#[track_caller]
fn assert_covered(rows: impl Iterator<Item = [f64; 3]>, fewest: usize) {
    let misses =
        Vec::from_iter(rows.map(|[found, margin, wanted]| (found - wanted).abs() / margin));
    let covered = misses.iter().filter(|&&miss| miss <= 1.0).count();
    assert!(misses.len() >= fewest, "{} rows", misses.len());
    assert!(
        covered * 1000 >= misses.len() * 925 && misses.iter().all(|&miss| miss < 3.0),
        "{covered} of {}",
        misses.len()
    );
    // The margins must not be far too wide either.
    assert!(misses.iter().any(|&miss| miss > 0.5));
}

#[test]
fn random_opponents_are_counted_as_one_deal_after_another() {
    let (rng, mut compared) = (&mut Pcg64Mcg::seed_from_u64(1), 0);
    // The board, the cards that are left, and the opponents.
    let shapes = [
        [5, 45, 2],
        [5, 14, 3],
        [5, 10, 4],
        [4, 20, 2],
        [3, 11, 3],
        [2, 12, 2],
        [0, 12, 2],
    ];
    for (round, [shown, left, opponents]) in shapes.into_iter().cycle().take(140).enumerate() {
        let rules = Rules::new([Game::High, Game::ShortDeck][round % 2]);
        let (hand, question) = question(rules, [2, shown, left], rng);
        let range = match round % 5 {
            0 => "AA, KQs:0.5, T9o:0.1, 8h7h".parse().unwrap(),
            _ => Range::try_from(hand).unwrap(),
        };
        if let Some(deal) = against(rules, range, opponents, question) {
            let wanted = of_first(multiway::count(&deal, f64::MAX).unwrap()).unwrap();
            assert_close(outcome(&deal, Method::Count, true).0, wanted, 1e-9);
            compared += 1;
        }
    }
    assert!(compared > 120, "{compared}");
}

#[test]
fn suits_that_are_alike_stand_for_one_another() {
    let dead = cards_of(Cards::TWOS * 0x3FE);
    for text in ["AhKh", "AhAd", "Ah2d", "QQ+, AKs:0.5"] {
        let question = Question {
            dead,
            ..Question::default()
        };
        let deal = against(Rules::default(), text.parse().unwrap(), 2, question).unwrap();
        let wanted = of_first(multiway::count(&deal, f64::MAX).unwrap()).unwrap();
        assert_close(outcome(&deal, Method::Count, true).0, wanted, 1e-9);
    }
}

#[test]
fn the_margin_of_drawn_opponents_covers_the_counted_share() {
    let (rng, rules) = (&mut Pcg64Mcg::seed_from_u64(2), Rules::default());
    let shapes = [[5, 45, 3], [5, 45, 3], [5, 16, 4], [4, 24, 3]].into_iter();
    let rows = Vec::from_iter(shapes.cycle().take(1200).map(|[shown, left, opponents]| {
        let (hand, question) = question(rules, [2, shown, left], rng);
        let deal = against(rules, hand.try_into().unwrap(), opponents, question).unwrap();
        let (drawn, margin) = outcome(&deal, Method::Draw { margin: 0.002 }, true);
        let (counted, _) = outcome(&deal, Method::Count, true);
        assert!(0.0 < margin && margin <= 0.002);
        assert_close(drawn, counted, 0.008);
        [drawn.share, margin, counted.share]
    }));
    assert_covered(rows.iter().copied(), 1200);
    let is_extreme = |row: &[f64; 3]| !(0.02..0.95).contains(&row[2]);
    assert_covered(rows.into_iter().filter(is_extreme), 200);
}

#[test]
fn the_margin_of_blocking_and_weighted_ranges_covers_the_counted_share() {
    const PARTS: [&str; 8] = ["AA", "KK", "QQ", "AKs", "AQo", "KQs", "AhJh", "JJ"];
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    let rows = Vec::from_iter((0..1200).filter_map(|round| {
        let mut part = || {
            let weight = ["1", "1", "0.3", "0.01", "1e-9"].choose(rng).unwrap();
            format!("{}:{weight}", PARTS.choose(rng).unwrap())
        };
        let range = |_| [part(), part(), part()].join(",").parse().unwrap();
        let ranges = Vec::<Range>::from_iter((0..3 + round % 3).map(range));
        let (_, question) = question(Rules::default(), [0, 5, 47], rng);
        let deal = Deal::new(Rules::default(), &ranges, question).ok()?;
        let counted = of_first(multiway::count(&deal, f64::MAX).unwrap())?;
        let (sums, margin) = sampling::sample(&deal, 0.02).unwrap();
        Some([of_first(sums).unwrap().share, margin, counted.share])
    }));
    assert_covered(rows.iter().copied(), 1000);
}

#[test]
fn the_margin_of_dealing_covers_a_share_near_0_or_1() {
    let (rng, rules) = (&mut Pcg64Mcg::seed_from_u64(4), Rules::default());
    let rows = (0..6000).filter_map(|_| {
        let (hand, question) = question(rules, [2, 5, 45], rng);
        let deal = against(rules, hand.try_into().unwrap(), 2, question).unwrap();
        let counted = outcome(&deal, Method::Count, false).0.share;
        (counted.min(1.0 - counted) < 0.01).then(|| {
            let (sums, margin) = sampling::sample(&deal, 0.003).unwrap();
            [of_first(sums).unwrap().share, margin, counted]
        })
    });
    assert_covered(rows, 400);
}

#[test]
fn ranges_are_sampled_however_few_deals_they_leave() {
    let shares = |texts: &[&str]| {
        let ranges = Vec::from_iter(texts.iter().map(|text| text.parse().unwrap()));
        let equity = Rules::default().range_equity(&ranges, Cards::EMPTY, Cards::EMPTY, Some(0.01));
        equity.map(|equity| [0, 1].map(|seat| equity.outcome(seat).unwrap().share))
    };
    // In `needy` the last four players take every ace. In `unlikely` one of three cannot have aces.
    let needy = [&["TT+, AT+"; 6][..], &["A2s+, A2o+"; 4]].concat();
    let unlikely = ["AA, KK:1e-15", "AA, KK:1e-15", "AA, KK:1e-15", "*", "*"];
    for texts in [&needy[..], &unlikely, &["QQ+, AK"; 6], &["TT+, AT+"; 10]] {
        let [first, second] = shares(texts).unwrap();
        assert!(first > 0.05 && (first - second).abs() < 0.03, "{texts:?}");
    }
    assert_eq!(shares(&["A2s+, A2o+"; 5]), Err(Error::NoDeal));
}

#[test]
fn omaha_against_random_hands_is_the_mean_of_their_equities() {
    let rng = &mut Pcg64Mcg::seed_from_u64(5);
    let shapes = [[4, 5, 12], [5, 4, 10], [6, 3, 9], [4, 0, 10]];
    for (round, shape) in shapes.into_iter().cycle().take(80).enumerate() {
        let rules = Rules::new([Game::Omaha, Game::OmahaHiLo][round / 4 % 2]);
        let (hand, question) = question(rules, shape, rng);
        let unseen = rules
            .unseen(&[hand], question.board, question.dead)
            .unwrap();
        let mut sums = OutcomeSums::default();
        for_each_choice(unseen, hand.len(), Cards::EMPTY, &mut |other| {
            let equity = rules.equity_without(&[hand, other], question.board, question.dead);
            (0..2).for_each(|seat| {
                sums[seat].add(equity.as_ref().unwrap().outcome(seat).unwrap(), 1.0)
            });
        });
        let wanted = of_first(sums).unwrap();
        let counted = rules.against_random_omaha(&[Cards::EMPTY, hand], &[0], question);
        assert_close(counted.unwrap().outcome(1).unwrap(), wanted, 1e-9);
    }
}

#[test]
fn the_margin_of_omaha_covers_the_counted_share() {
    let rng = &mut Pcg64Mcg::seed_from_u64(6);
    let rows = (0..400).map(|round| {
        let rules = Rules::new([Game::Omaha, Game::OmahaHiLo][round % 2]);
        let (hand, mut question) = question(rules, [4, 4, 10], rng);
        question.opponents = 2;
        let counted = rules.against_random_omaha(&[hand], &[], question).unwrap();
        question.margin = Some(0.03);
        let sampled = rules.against_random_omaha(&[hand], &[], question).unwrap();
        assert!(counted.margin() == 0.0 && sampled.margin() > 0.0);
        let share = |equity: &RangeEquity| equity.outcome(0).unwrap().share;
        [share(&sampled), sampled.margin(), share(&counted)]
    });
    assert_covered(rows, 400);
}

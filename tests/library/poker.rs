//! The values of hands, checked against published counts and two other evaluators.

use std::collections::BTreeSet;

use croupier::poker::{Card, Cards, Game, Rank, Rules, Suit};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use rs_poker::core::Rankable;

pub fn deck(game: Game) -> Vec<Card> {
    let ranks = Rank::ALL
        .into_iter()
        .filter(|&rank| game != Game::ShortDeck || rank >= Rank::Six);
    ranks
        .flat_map(|rank| Suit::ALL.map(|suit| Card::new(rank, suit)))
        .collect()
}

pub fn set(cards: &[Card]) -> Cards {
    Cards::new(cards).unwrap()
}

/// Visits every choice of `count` more cards from `deck`.
pub fn choose(
    deck: &[Card],
    count: usize,
    chosen: &mut Vec<Card>,
    visit: &mut impl FnMut(&[Card]),
) {
    if count == 0 {
        return visit(chosen);
    }
    for (at, &card) in deck.iter().enumerate() {
        chosen.push(card);
        choose(&deck[at + 1..], count - 1, chosen, visit);
        chosen.pop();
    }
}

/// The hands in each category, and the ranks that occur.
fn census(rules: Rules, game: Game, cards: usize) -> ([u64; 10], BTreeSet<u16>) {
    let (mut counts, mut seen) = ([0; 10], vec![false; 1 << 16]);
    choose(&deck(game), cards, &mut Vec::new(), &mut |cards| {
        let value = rules.deal(set(cards), Cards::EMPTY).unwrap().value();
        counts[usize::from(value.category().class())] += 1;
        seen[usize::from(value.rank())] = true;
    });
    (
        counts,
        (0..=u16::MAX)
            .filter(|&rank| seen[usize::from(rank)])
            .collect(),
    )
}

#[test]
fn all_five_card_hands_give_the_known_counts() {
    let (counts, ranks) = census(Rules::default(), Game::High, 5);
    assert_eq!(
        counts,
        [
            1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4
        ]
    );
    assert_eq!(ranks, (1..=7462).collect());
}

#[test]
#[ignore = "slow: 133,784,560 hands"]
fn slow_all_seven_card_hands_give_the_known_counts() {
    let wanted = [
        23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324,
    ];
    assert_eq!(census(Rules::default(), Game::High, 7).0, wanted);
}

#[test]
fn ranks_have_no_gaps_under_any_rules() {
    for (game, distinct) in [
        (Game::High, 7463),
        (Game::ShortDeck, 1405),
        (Game::DeuceSeven, 7463),
        (Game::Razz, 6175),
    ] {
        let rules = Rules::new(game).royal_suit(Suit::Diamonds).no_wheel();
        assert_eq!(
            census(rules, game, 5).1,
            (1..=distinct).collect(),
            "{game:?}"
        );
    }
}

fn spelled(card: &Card) -> String {
    let text = card.to_string();
    text[..1].to_owned() + &text[1..].to_lowercase()
}

/// Deals at random, and checks that `peer` orders the hands exactly as we do.
fn assert_same_order<T: Ord + std::fmt::Debug>(
    game: Game,
    held: usize,
    shared: usize,
    peer: impl Fn(&[Card], &[Card]) -> T,
) {
    let (mut rng, mut deck) = (Pcg64Mcg::seed_from_u64(1), deck(game));
    let deal = |_| {
        deck.shuffle(&mut rng);
        let (hole, board) = deck[..held + shared].split_at(held);
        let hand = Rules::new(game).deal(set(hole), set(board)).unwrap();
        (hand.value(), peer(hole, board), hand)
    };
    let mut deals: Vec<_> = (0..30_000).map(deal).collect();
    deals.sort_by_key(|deal| deal.0);
    for two in deals.windows(2) {
        assert_eq!(two[0].0.cmp(&two[1].0), two[0].1.cmp(&two[1].1), "{two:?}");
    }
}

#[test]
fn random_hands_are_ordered_as_rs_poker_orders_them() {
    for held in 5..=7 {
        assert_same_order(Game::High, held, 0, |cards, _| {
            let text: String = cards.iter().map(spelled).collect();
            rs_poker::core::FlatHand::new_from_str(&text)
                .unwrap()
                .rank()
        });
    }
}

#[test]
fn every_game_is_ordered_as_aya_poker_orders_it() {
    let hand = |cards: &[Card]| -> aya_poker::base::Hand {
        cards
            .iter()
            .map(spelled)
            .collect::<Vec<_>>()
            .join(" ")
            .parse()
            .unwrap()
    };
    for (held, shared) in [(4, 3), (4, 5), (5, 4), (6, 5)] {
        assert_same_order(Game::Omaha, held, shared, |hole, board| {
            aya_poker::omaha_rank(&hand(hole), &hand(board))
        });
    }
    for held in 5..=7 {
        assert_same_order(Game::ShortDeck, held, 0, |cards, _| {
            aya_poker::short_deck_rank(&hand(cards))
        });
        assert_same_order(Game::Razz, held, 0, |cards, _| {
            aya_poker::ace_five_rank(&hand(cards))
        });
    }
    assert_same_order(Game::DeuceSeven, 5, 0, |cards, _| {
        // aya_poker takes A-2-3-4-5 for a straight, where it is the best hand with an ace.
        let ranks: BTreeSet<_> = cards.iter().map(|card| card.rank() as u8).collect();
        let is_wheel = ranks == BTreeSet::from([0, 1, 2, 3, Rank::Ace as u8]);
        let raise_five = |card: &Card| match card.rank() {
            Rank::Five if is_wheel => Card::new(Rank::Six, card.suit()),
            _ => *card,
        };
        let cards: Vec<_> = cards.iter().map(raise_five).collect();
        (aya_poker::deuce_seven_rank(&hand(&cards)), is_wheel)
    });
}

#[test]
fn the_five_cards_that_play_have_the_value_of_the_hand() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    for (game, held, alone) in [
        (Game::High, 2, Game::High),
        (Game::Omaha, 5, Game::High),
        (Game::ShortDeck, 2, Game::ShortDeck),
        (Game::Razz, 2, Game::Razz),
    ] {
        let mut deck = deck(game);
        for _ in 0..2000 {
            deck.shuffle(&mut rng);
            let hand = Rules::new(game)
                .deal(set(&deck[..held]), set(&deck[held..held + 5]))
                .unwrap();
            let five = Rules::new(alone)
                .deal(set(&hand.best_five()), Cards::EMPTY)
                .unwrap();
            assert_eq!(five.value(), hand.value());
            let among = |cards: &[Card]| {
                let five = hand.best_five().into_iter();
                five.filter(|card| cards.contains(card)).count()
            };
            assert_eq!(among(&deck[..held + 5]), 5);
            assert!(game != Game::Omaha || among(&deck[..held]) == 2);
        }
    }
}

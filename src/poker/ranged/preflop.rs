//! Each starting hand of hold'em against 2 to 9 random hands. Working them out takes too long for a
//! build, so `scripts/make-tables.sh` writes the table and the tests check it.

use std::sync::LazyLock;

use super::deal::Deal;
use super::matchups;
use crate::poker::Outcome;
use crate::poker::order::RANKS;
use crate::poker::pot::MOST_WITH_EQUITY;
use crate::poker::range::{HANDS, Holding, all_hands};

const CLASSES: usize = RANKS * RANKS;
const FEWEST_OPPONENTS: usize = 2;
const ROWS: usize = MOST_WITH_EQUITY - FEWEST_OPPONENTS;

/// For each number of opponents and each class: the share, the wins, the ties and the margin.
static TABLE: &[u8; ROWS * CLASSES * size_of::<[f64; 4]>()] = include_bytes!("preflop.bin");

/// The first player's outcome against random hands, if the table has it within the `margin`.
pub(super) fn look_up(deal: &Deal, margin: f64) -> Option<(Outcome, f64)> {
    matchups::applies(deal.rules, deal.board, deal.dead).then_some(())?;
    let holdings = &deal.players[0].holdings;
    let total_weight = deal.players[0].total_weight();
    let (mut mean, mut reached) = (Outcome::default(), 0.0);
    for hand in holdings.iter() {
        let [share, win, tie, margin] = entry(deal.players.len() - 1, class_of(hand));
        mean.add(Outcome { share, win, tie }, hand.weight / total_weight);
        reached += margin * hand.weight / total_weight;
    }
    (reached <= margin).then_some((mean, reached))
}

/// Whether a hand is in the best `share` of all hands, by equity against three random ones. Whole
/// classes are taken, as near to `share` as possible, and `AA` is in any share above 0.
pub(in crate::poker) fn is_among_best(hand: &Holding, share: f64) -> bool {
    /// For each class: how many hands are better, plus half of the class's own hands.
    static MIDDLES: LazyLock<[f64; CLASSES]> = LazyLock::new(|| {
        let mut classes = Vec::from_iter(all_hands().map(|hand| class_of(&hand)));
        let share = |class: usize| entry(3, class)[0];
        classes.sort_by(|&left, &right| share(right).total_cmp(&share(left)));
        let (mut middles, mut better) = ([0.0; CLASSES], 0);
        for class in classes.chunk_by(|left, right| left == right) {
            middles[class[0]] = (better + class.len() / 2) as f64;
            better += class.len();
        }
        middles[classes[0]] = 0.0;
        middles
    });
    MIDDLES[class_of(hand)] < share * HANDS as f64
}

/// A hand's index in the 13 by 13 grid of classes. A suited hand has its higher rank as the row.
fn class_of(hand: &Holding) -> usize {
    let ([high, low], [first, second]) = (hand.ranks(), hand.suits());
    if first == second {
        high * RANKS + low
    } else {
        low * RANKS + high
    }
}

fn entry(opponents: usize, class: usize) -> [f64; 4] {
    let (figures, _) = TABLE.as_chunks();
    let (entries, _) = figures.as_chunks();
    entries[(opponents - FEWEST_OPPONENTS) * CLASSES + class].map(f64::from_le_bytes)
}

#[cfg(test)]
pub mod tests {
    use super::super::Question;
    use super::super::opponents::{Method, outcome};
    use super::*;
    use crate::poker::{Range, Rules};

    pub const ENTRIES: usize = ROWS * CLASSES;

    /// An entry as it is stored, and as working it out gives it.
    pub fn stored_and_worked_out(at: usize) -> [Vec<u8>; 2] {
        let (opponents, class) = (FEWEST_OPPONENTS + at / CLASSES, at % CLASSES);
        let hand = all_hands().find(|hand| class_of(hand) == class).unwrap();
        let question = Question {
            opponents,
            ..Question::default()
        };
        let ranges = [Range::try_from(hand.cards).unwrap()];
        let deal = Deal::new(Rules::default(), &ranges, question).unwrap();
        // Percentage ranges order the classes by three opponents, so those entries must be exact.
        let method = match opponents {
            ..=3 => Method::Count,
            _ => Method::Draw { margin: 1e-4 },
        };
        let (Outcome { share, win, tie }, margin) = outcome(&deal, method, true);
        let entries = [entry(opponents, class), [share, win, tie, margin]];
        entries.map(|figures| figures.map(f64::to_le_bytes).concat())
    }

    #[test]
    fn all_hands_together_get_one_players_part_of_the_pot() {
        for opponents in FEWEST_OPPONENTS..MOST_WITH_EQUITY {
            let mean = |figure: usize| {
                let figures = all_hands().map(|hand| entry(opponents, class_of(&hand))[figure]);
                figures.sum::<f64>() / HANDS as f64
            };
            let (error, margin) = (mean(0) - 1.0 / (opponents + 1) as f64, mean(3));
            // The errors of 169 classes mostly cancel.
            assert!(error.abs() < margin / 5.0 + 1e-12, "{opponents}: {error}");
            assert!(margin <= 1e-4 && mean(1) < mean(0) && mean(0) < mean(1) + mean(2));
        }
    }
}

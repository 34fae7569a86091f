//! Remembers equities, so that deals which differ only by suits or seats are counted once.

use quick_cache::sync::Cache;

use super::showdown::seated;
use super::{Cards, Equity, Error, Rules};

/// Room for all 47,008 different heads-up hold'em deals, in about 20 MiB.
const CAPACITY: usize = 1 << 16;
/// From the flop on, counting takes no longer than looking up.
const FLOP: usize = 3;

/// The bits of the board and then of each hand, in the one form that all its variants share.
type Pattern = Box<[u64]>;

pub struct EquityCache(Cache<(Rules, Pattern), Equity>);

impl Default for EquityCache {
    fn default() -> Self {
        Self(Cache::new(CAPACITY))
    }
}

impl EquityCache {
    /// The same as [`Rules::equity`]. Threads that ask for one deal at once wait for one count.
    pub fn equity(&self, rules: Rules, hands: &[Cards], board: Cards) -> Result<Equity, Error> {
        if board.len() >= FLOP {
            return rules.equity(hands, board);
        }
        rules.stub(hands, board)?;
        let (pattern, seats) = canonical(hands, board);
        let ordered: Vec<Cards> = seats.iter().map(|&seat| hands[seat]).collect();
        let count = || rules.equity(&ordered, board);
        let mut equity = self.0.get_or_insert_with(&(rules, pattern), count)?;
        equity
            .winnings
            .iter_mut()
            .for_each(|(place, _)| *place = seats[*place]);
        equity.winnings.sort_unstable();
        Ok(equity)
    }
}

/// The least pattern under any renaming of the suits, and the seats in its order.
fn canonical(hands: &[Cards], board: Cards) -> (Pattern, Vec<usize>) {
    let digits = (0..256u32).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let renamings =
        digits.filter(|suits| suits.iter().map(|suit| 1 << suit).sum::<u32>() == 0b1111);
    let (mut best, mut trial): (Vec<(u64, usize)>, Vec<_>) = (Vec::new(), Vec::new());
    for suits in renamings {
        let rename = |cards: Cards| -> u64 {
            let lanes = (0..)
                .zip(suits)
                .map(|(from, to)| (cards.bits() >> (16 * from) & 0xFFFF) << (16 * to));
            lanes.sum()
        };
        trial.clear();
        trial.push((rename(board), 0));
        trial.extend(seated(hands).map(|(seat, hole)| (rename(hole), seat)));
        trial[1..].sort_unstable();
        if best.is_empty()
            || trial
                .iter()
                .map(|each| each.0)
                .lt(best.iter().map(|each| each.0))
        {
            std::mem::swap(&mut best, &mut trial);
        }
    }
    (
        best.iter().map(|&(bits, _)| bits).collect(),
        best[1..].iter().map(|&(_, seat)| seat).collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deals_that_differ_by_suits_or_seats_share_one_entry_and_keep_their_own_seats() {
        let (cache, rules) = (EquityCache::default(), Rules::default());
        let mut entries = Vec::new();
        for deal in [
            "AhKh,QsQd,7h2c",
            "QhQc,,7d2s,AdKd",
            "7c2h,AcKc,QdQs",
            "AhKh,QsQd,7s2c",
        ] {
            let hands: Vec<Cards> = deal.split(',').map(|hand| hand.parse().unwrap()).collect();
            assert_eq!(
                cache.equity(rules, &hands, Cards::EMPTY),
                rules.equity(&hands, Cards::EMPTY)
            );
            entries.push(cache.0.len());
        }
        assert_eq!(entries, [1, 1, 1, 2]);
    }
}

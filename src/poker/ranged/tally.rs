//! The sums of weighted samples, and the confidence intervals of their means.

use super::sums::{OutcomeSums, pay};
use crate::poker::pot::{MOST_WITH_EQUITY, players_in};

/// The finest margin that may be asked for. Reaching it takes ten billion deals.
pub const LEAST_MARGIN: f64 = 1e-5;
/// Half the width of a 95% interval, in standard errors.
const Z: f64 = 1.96;
/// How many samples are taken between two checks of the margin.
const ROUND: u32 = 1000;

/// About how many deals a margin takes.
pub fn deals_for(margin: f64) -> f64 {
    let errors = Z * 0.45 / margin;
    (errors * errors).max(ROUND.into())
}

#[derive(Default)]
pub struct SampleSums {
    sums: OutcomeSums,
    /// What each player has taken in the current sample. `paid` has a bit for each who took
    /// anything.
    open: [f64; MOST_WITH_EQUITY],
    paid: u16,
    /// For each player, the sums over samples of takings times weight, and of takings squared.
    products: [[f64; 2]; MOST_WITH_EQUITY],
    weight: f64,
    squared_weights: f64,
    heaviest: f64,
}

impl SampleSums {
    /// Takes samples until the share of each player whose bit is set in `seated` is within the
    /// `margin`. `play` pays the pots of one sample and gives their weight. The result is the sums, and
    /// the margin that was reached.
    #[inline(always)]
    pub fn until_within(
        margin: f64,
        seated: u16,
        mut play: impl FnMut(&mut Self) -> f64,
    ) -> (OutcomeSums, f64) {
        let mut samples = Self::default();
        loop {
            for _ in 0..ROUND {
                let weight = play(&mut samples);
                samples.close(weight);
            }
            let margins = players_in(seated).map(|player| samples.margin(player));
            let widest = margins.fold(0.0, f64::max);
            if widest <= margin {
                return (samples.sums, widest);
            }
        }
    }

    /// Pays a pot to the winners of each half.
    #[inline(always)]
    pub fn pay(&mut self, halves: [u16; 2], weight: f64) {
        self.paid |= halves[0] | halves[1];
        pay(halves, weight, |player, taken| {
            self.sums[player].add(taken, 1.0);
            self.open[player] += taken.share;
        });
    }

    #[inline(always)]
    fn close(&mut self, weight: f64) {
        for player in players_in(std::mem::take(&mut self.paid)) {
            let taken = std::mem::take(&mut self.open[player]);
            let [by_weight, squares] = self.products[player];
            self.products[player] = [by_weight + taken * weight, squares + taken * taken];
        }
        self.weight += weight;
        self.squared_weights += weight * weight;
        self.heaviest = self.heaviest.max(weight);
    }

    /// The longer side of Wilson's interval, which unlike the normal approximation holds for a
    /// share that has hardly varied yet. It allows for a later sample as heavy as the heaviest so
    /// far.
    fn margin(&self, player: usize) -> f64 {
        let (share, [by_weight, squares]) =
            (self.sums[player].share / self.weight, self.products[player]);
        let spread = squares - 2.0 * share * by_weight + share * share * self.squared_weights;
        let unseen = Z * self.heaviest / 2.0;
        Z * (unseen + (spread.max(0.0) + unseen * unseen).sqrt()) / self.weight
    }
}

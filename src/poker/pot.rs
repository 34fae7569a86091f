//! The winners of one showdown, and the players' takings over many boards.

use super::tables::layout::NO_HAND;

/// The most players in a deal whose equities are wanted.
pub(crate) const MOST_WITH_EQUITY: usize = 10;
/// The units of a pot. Either half splits evenly among any number of players up to ten.
pub(super) const POT: u64 = 5040;

/// How a player fares on average. Each is a fraction from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The player's share of the pot.
    pub share: f64,
    /// The deals in which the player takes the whole pot.
    pub win: f64,
    /// The deals in which the player takes a part of the pot.
    pub tie: f64,
}

impl Outcome {
    pub(super) fn add(&mut self, other: Self, weight: f64) {
        self.share += weight * other.share;
        self.win += weight * other.win;
        self.tie += weight * other.tie;
    }
}

/// The best value at a showdown, which is the lowest, and a bit for each player who has that value.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub value: u16,
    pub winners: u16,
}

impl Best {
    pub const NONE: Self = Self {
        value: NO_HAND,
        winners: 0,
    };

    #[inline(always)]
    pub fn of(values: impl Iterator<Item = u16>) -> Self {
        let values = values.enumerate();
        values.fold(Self::NONE, |best, (player, value)| best.and(player, value))
    }

    /// Adds one player's hand to the showdown, without a branch.
    #[inline(always)]
    pub fn and(self, player: usize, value: u16) -> Self {
        Self {
            value: self.value.min(value),
            winners: (self.winners * u16::from(self.value <= value))
                | (u16::from(value <= self.value) << player),
        }
    }
}

/// The players whose bits are set.
#[inline(always)]
pub(super) fn players_in(bits: u16) -> impl Iterator<Item = usize> {
    super::cards::cards_in(bits.into()).map(|bit| bit.index())
}

/// What one player takes: units of the [`POT`], whole pots, and parts of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Takings {
    pub units: u64,
    pub wins: u32,
    pub ties: u32,
}

/// The pots of many boards.
pub(super) struct PotTally {
    /// How many pots without a low each set of players has won. These pots are split at the end.
    by_winners: Vec<u32>,
    takings: [Takings; MOST_WITH_EQUITY],
}

impl PotTally {
    pub fn new(players: usize) -> Self {
        Self {
            by_winners: vec![0; 1 << players],
            takings: Default::default(),
        }
    }

    /// Pays the pots of `boards` boards. `high` and `low` have a bit for each winner of that half,
    /// and `low` is 0 if there is no low.
    #[inline(always)]
    pub fn pay(&mut self, high: u16, low: u16, boards: u32) {
        match low {
            0 => self.by_winners[usize::from(high)] += boards,
            _ => self.split([high, low], boards),
        }
    }

    pub fn takings(mut self) -> [Takings; MOST_WITH_EQUITY] {
        for (winners, boards) in (0..).zip(std::mem::take(&mut self.by_winners)) {
            self.split([winners; 2], boards);
        }
        self.takings
    }

    fn split(&mut self, halves: [u16; 2], boards: u32) {
        if boards == 0 {
            return;
        }
        for winners in halves {
            let units = POT as u32 / 2 / winners.count_ones();
            let units = u64::from(units) * u64::from(boards);
            players_in(winners).for_each(|player| self.takings[player].units += units);
        }
        match halves[0] | halves[1] {
            only if only.is_power_of_two() => self.takings[only.ilog2() as usize].wins += boards,
            several => players_in(several).for_each(|player| self.takings[player].ties += boards),
        }
    }
}

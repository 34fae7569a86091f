//! Scores a win: every reading of the hand is valued, and the one that pays most counts.

mod fu;
mod payment;
mod reading;
mod split;
mod yaku;

pub use payment::{Limit, Payment};
use reading::{Facts, Reading};
pub use yaku::Yaku;

use super::{Error, Hand, Situation, Tiles};

/// The rules that vary between tables. The default is Tenhou's.
///
/// ```
/// let mut rules = croupier::mahjong::riichi::Rules::default();
/// rules.kiriage = true;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// 4 han 30 fu and 3 han 60 fu are rounded up to mangan. Off by default.
    pub kiriage: bool,
    /// `suuankou-tanki`, `junsei-chuuren`, `kokushi-13` and `daisuushii` are 26 han. Off by default.
    pub double_yakuman: bool,
    /// 13 or more counted han pay a yakuman rather than a sanbaiman.
    pub counted_yakuman: bool,
    /// An open hand may have `tanyao`.
    pub open_tanyao: bool,
    /// Red fives are dora.
    pub red_fives: bool,
    /// A pair of the wind of both seat and round is 4 fu rather than 2.
    pub double_wind_is_4_fu: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            kiriage: false,
            double_yakuman: false,
            counted_yakuman: true,
            open_tanyao: true,
            red_fives: true,
            double_wind_is_4_fu: true,
        }
    }
}

/// What a win is worth.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    reading: Reading,
    /// A bit for each [`Yaku`] that counts.
    yaku: u64,
    /// The han of dora, ura-dora and red fives.
    dora: [u8; 3],
    is_closed: bool,
    rules: Rules,
    han: u16,
    fu: u8,
    limit: Option<Limit>,
    payment: Payment,
    bonus: u32,
}

impl Hand {
    /// Scores the reading of the hand and its wait that pays most; on equal points a true
    /// yakuman, then more han, then more fu.
    pub fn score(&self, situation: &Situation, rules: Rules) -> Result<Score, Error> {
        self.check_winning_count()?;
        situation.check(self)?;
        let ura = if situation.flags.has_any_riichi() {
            self.dora(&situation.ura)
        } else {
            0
        };
        let reds = if rules.red_fives {
            self.all.red_fives()
        } else {
            0
        };
        let dora = [self.dora(&situation.dora), ura, reds];

        let mut best = Err(Error::NotComplete);
        reading::for_each(self, situation.win_tile, &mut |reading| match (
            Score::of(&Facts::new(self, situation, rules, reading), dora),
            &best,
        ) {
            (None, Ok(_)) => {}
            (None, Err(_)) => best = Err(Error::NoYaku),
            (Some(score), Ok(other)) if score.worth() <= Score::worth(other) => {}
            (Some(score), _) => best = Ok(score),
        });
        best
    }

    fn dora(&self, indicators: &Tiles) -> u8 {
        let han = |(tile, copies): (super::Tile, u8)| copies * self.all.count(tile.indicated());
        indicators.counts().map(han).sum()
    }
}

impl Score {
    /// `None` for a reading without a yaku.
    fn of(facts: &Facts, dora: [u8; 3]) -> Option<Self> {
        let met = Some(yaku::met(facts)).filter(|&met| met != 0)?;
        let is_yakuman = met & Yaku::YAKUMAN != 0;
        let mut score = Self {
            reading: facts.reading,
            yaku: if is_yakuman {
                met & Yaku::YAKUMAN
            } else {
                met | Yaku::dora_among(dora)
            },
            dora,
            is_closed: facts.is_closed,
            rules: facts.rules,
            han: 0,
            fu: fu::total(facts),
            limit: None,
            payment: Payment::Ron(0),
            bonus: 300 * u32::from(facts.situation.honba)
                + 1000 * u32::from(facts.situation.sticks),
        };
        score.han = score.yaku().map(|(_, han)| u16::from(han)).sum();
        let (limit, base) = payment::base_points(score.han, score.fu, is_yakuman, facts.rules);
        (score.limit, score.payment) = (limit, Payment::new(base, facts.situation));
        Some(score)
    }

    fn worth(&self) -> impl Ord + use<> {
        (
            self.points(),
            self.yaku & Yaku::YAKUMAN != 0,
            self.han,
            self.fu,
        )
    }

    /// The han, dora included; 13 for each yakuman.
    pub fn han(&self) -> u16 {
        self.han
    }

    /// The fu, rounded up; 0 for thirteen orphans.
    pub fn fu(&self) -> u8 {
        self.fu
    }

    /// The limit that the hand reaches, if any.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Who pays what, without honba.
    pub fn payment(&self) -> Payment {
        self.payment
    }

    /// The sum of the payments.
    pub fn points(&self) -> u32 {
        self.payment.sum()
    }

    /// The points with honba and riichi sticks.
    pub fn total(&self) -> u32 {
        self.points() + self.bonus
    }

    /// Each yaku and kind of dora that counts, with its han.
    #[inline]
    pub fn yaku(&self) -> impl Iterator<Item = (Yaku, u8)> {
        Yaku::in_mask(self.yaku).map(|yaku| (yaku, yaku.han(self.is_closed, self.rules, self.dora)))
    }

    /// The sets and the pair of the reading that counts, and where each of its fu comes from.
    pub(crate) fn explain(&self, hand: &Hand, situation: &Situation) -> (String, String) {
        let facts = Facts::new(hand, situation, self.rules, self.reading);
        (self.reading.describe(hand), fu::describe(&facts))
    }
}

//! Scores a win: every reading of the hand is valued, and the one that pays most counts.

mod fu;
mod payment;
mod reading;
mod rules;
mod split;
mod yaku;

pub use payment::{Limit, Payment};
use reading::{Facts, Reading};
pub use rules::Rules;
pub use yaku::Yaku;

use super::{Error, Flag, Hand, Players, Situation, Tile, Tiles};

/// What a win is worth.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    reading: Reading,
    /// A bit for each [`Yaku`] that counts.
    yaku: u64,
    /// The han of dora, ura-dora, red fives and kita.
    dora: [u8; 4],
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
        situation.check(self, rules.players)?;
        let count = |indicators| self.dora(indicators, situation.kita, rules.players);
        let ura = if situation.flags.has_any_riichi() {
            count(&situation.ura)
        } else {
            0
        };
        let reds = if rules.red_fives {
            self.all.red_fives()
        } else {
            0
        };
        let dora = [count(&situation.dora), ura, reds, situation.kita];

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

    fn dora(&self, indicators: &Tiles, kita: u8, players: Players) -> u8 {
        let held = |dora: Tile| self.all.count(dora) + kita * u8::from(dora == Tile::NORTH);
        let han = |(tile, copies)| copies * held(players.indicated_by(tile));
        indicators.counts().map(han).sum()
    }
}

impl Score {
    /// `None` for a reading without a yaku.
    fn of(facts: &Facts, dora: [u8; 4]) -> Option<Self> {
        let counted = match yaku::met(facts) {
            0 => None,
            met if met & Yaku::YAKUMAN != 0 => Some(met & Yaku::YAKUMAN),
            met => Some(met | Yaku::dora_among(dora)),
        };
        let score = counted.map(|yaku| Self::with(yaku, facts, dora));
        let is_renhou = facts.rules.renhou && facts.has(Flag::Renhou);
        if is_renhou && score.is_none_or(|score| score.limit <= Some(Limit::Mangan)) {
            return Some(Self::with(1 << Yaku::Renhou as u8, facts, dora));
        }
        score
    }

    fn with(yaku: u64, facts: &Facts, dora: [u8; 4]) -> Self {
        let (situation, rules) = (facts.situation, facts.rules);
        let mut score = Self {
            reading: facts.reading,
            yaku,
            dora,
            is_closed: facts.is_closed,
            rules,
            han: 0,
            fu: fu::total(facts),
            limit: None,
            payment: Payment::Ron(0),
            bonus: 100 * rules.players.opponents() * u32::from(situation.honba)
                + 1000 * u32::from(situation.sticks),
        };
        let each_han = score.yaku().map(|(_, han)| u16::from(han));
        score.han = each_han.sum();
        let is_yakuman = yaku & Yaku::YAKUMAN != 0;
        let paid_han = if is_yakuman && !rules.yakuman_stacking {
            score.yaku().fold(0, |most, (_, han)| most.max(han.into()))
        } else {
            score.han
        };
        let (limit, base) = payment::base_points(paid_han, score.fu, is_yakuman, rules);
        (score.limit, score.payment) = (limit, Payment::new(base, situation));
        score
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
        self.payment.sum(self.rules.players)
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

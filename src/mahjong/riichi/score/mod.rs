//! Scores a win: every reading of the hand is valued, and the one that pays most counts.

mod fu;
mod payment;
mod reading;
mod rules;
mod split;
mod yaku;

pub use payment::{Limit, Payment};
use reading::{Facts, HandReading};
pub use rules::Rules;
pub(super) use yaku::YAKUMAN;
pub use yaku::Yaku;

use super::{Error, Flag, Hand, Players, Situation, Tile, Tiles};

/// What a win is worth.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    reading: HandReading,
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
    points: u32,
    /// The points for honba and riichi sticks.
    bonus: u32,
}

impl Hand {
    /// Scores the reading of the hand and its wait that pays most; on equal points a true
    /// yakuman, then more han, then more fu.
    pub fn score(&self, situation: &Situation, rules: Rules) -> Result<Score, Error> {
        self.check_winning_count()?;
        situation.check(self, rules.players)?;
        let dora = self.dora_han(situation, rules);

        let (mut best, mut is_complete) = (None, false);
        for split in split::all(&self.concealed) {
            is_complete = true;
            for wait in reading::waits(split, situation.win_tile) {
                let facts = Facts::new(self, situation, rules, HandReading::Sets(split, wait));
                best = Score::better(best, Score::of(&facts, dora));
            }
        }
        if let Some(reading) = HandReading::without_sets(self) {
            is_complete = true;
            let facts = Facts::new(self, situation, rules, reading);
            best = Score::better(best, Score::of(&facts, dora));
        }
        match best {
            Some(score) => Ok(score),
            None if is_complete => Err(Error::NoYaku),
            None => Err(Error::NotComplete),
        }
    }

    /// The han of dora, ura-dora, red fives and kita.
    #[inline(always)]
    pub(crate) fn dora_han(&self, situation: &Situation, rules: Rules) -> [u8; 4] {
        let count = |indicators| self.dora(indicators, situation.kita, rules.players);
        let ura = count(&situation.ura) * u8::from(situation.flags.has_any_riichi());
        let reds = self.red_fives() * u8::from(rules.red_fives);
        [count(&situation.dora), ura, reds, situation.kita]
    }

    #[inline(always)]
    fn dora(&self, indicators: &Tiles, kita: u8, players: Players) -> u8 {
        let held = |dora: Tile| self.all.count(dora) + kita * u8::from(dora == Tile::NORTH);
        let han = |(tile, copies)| copies * held(players.indicated_by(tile));
        indicators.counts().map(han).sum()
    }
}

impl Score {
    /// The score of one reading, or `None` if it has no yaku.
    #[inline(always)]
    fn of(facts: &Facts, dora: [u8; 4]) -> Option<Self> {
        let met = yaku::met(facts);
        let (yaku, han) = match met & Yaku::YAKUMAN {
            0 => {
                let dora_han: u16 = dora.iter().map(|&han| u16::from(han)).sum();
                let han = u16::from(Yaku::han_of_all(met, facts.is_closed)) + dora_han;
                (met | Yaku::dora_among(dora), [han; 2])
            }
            yakuman => (yakuman, listed_and_paid_han(yakuman, facts.rules)),
        };
        let score = Self::new(facts, yaku, dora, han);
        let is_renhou = facts.rules.renhou && facts.has(Flag::Renhou);
        if is_renhou && (met == 0 || score.limit <= Some(Limit::Mangan)) {
            let renhou = 1 << Yaku::Renhou as u8;
            let han = listed_and_paid_han(renhou, facts.rules);
            return Some(Self::new(facts, renhou, dora, han));
        }
        (met != 0).then_some(score)
    }

    /// The score that is worth more, or `first` on a tie.
    #[inline(always)]
    fn better(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(one), Some(other)) if one.worth() >= other.worth() => first,
            _ => second.or(first),
        }
    }

    #[inline(always)]
    fn new(facts: &Facts, yaku: u64, dora: [u8; 4], [han, paid_han]: [u16; 2]) -> Self {
        let (situation, rules, fu) = (facts.situation, facts.rules, fu::total(facts));
        let (limit, base) = payment::base_points(paid_han, fu, yaku & Yaku::YAKUMAN != 0, rules);
        let payment = Payment::new(base, situation);
        Self {
            reading: facts.reading,
            yaku,
            dora,
            is_closed: facts.is_closed,
            rules,
            han,
            fu,
            limit,
            payment,
            points: payment::sum(base, situation, rules.players),
            bonus: 100 * rules.players.opponents() * u32::from(situation.honba)
                + 1000 * u32::from(situation.sticks),
        }
    }

    #[inline(always)]
    fn worth(&self) -> impl Ord + use<> {
        let is_yakuman = self.yaku & Yaku::YAKUMAN != 0;
        (self.points, is_yakuman, self.han, self.fu)
    }

    /// The han, dora included; 13 for each yakuman, and 26 for a double one.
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
        self.points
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

/// The han of yakuman or of renhou, which take no dora. Without stacking, fewer are paid than listed.
#[cold]
fn listed_and_paid_han(yaku: u64, rules: Rules) -> [u16; 2] {
    let (sum, largest) = Yaku::in_mask(yaku)
        .map(|yaku| u16::from(yaku.han(true, rules, [0; 4])))
        .fold((0, 0), |(sum, largest), han| (sum + han, han.max(largest)));
    [sum, if rules.yakuman_stacking { sum } else { largest }]
}

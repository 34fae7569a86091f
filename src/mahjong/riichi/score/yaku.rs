//! The yaku, each with its name, its han and its rule.

use std::fmt;
use std::hint::select_unpredictable;

use super::Rules;
use super::reading::{Facts, HandReading, Wait};
use crate::mahjong::riichi::tile::mask::*;
use crate::mahjong::riichi::{Flag, Tile};

/// The han of a yaku that an open hand cannot have.
const NEVER: u8 = 0;
/// The han of one yakuman.
pub const YAKUMAN: u8 = 13;
/// The 2, 3, 4, 6 and 8 of bamboo, and the green dragon.
const GREENS: u64 = 0b1010_1110 << 18 | GREEN;

/// Makes the enum and its tables from one list, and tests the rules in straight-line code.
macro_rules! yaku {
    ($hand:ident; $($(#[$doc:meta])* $yaku:ident $name:literal [$closed:expr, $open:expr] = $rule:expr;)*) => {
        /// A pattern that a win scores for, or a kind of dora. It is displayed as `seat-wind`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Yaku {
            $($(#[$doc])* $yaku,)*
        }

        const TABLE: &[(Yaku, &str, [u8; 2])] = &[$((Yaku::$yaku, $name, [$closed, $open]),)*];

        /// A bit for each of the yaku in `AMONG` that the reading has.
        #[inline(always)]
        fn met_among<const AMONG: u64>($hand: &Facts) -> u64 {
            let mut met = 0;
            $(met |= u64::from(($hand.is_closed | ($open != NEVER)) & $rule) << Yaku::$yaku as u8 & AMONG;)*
            met
        }
    };
}

// Each has its name, its han [closed, open], and its rule.
yaku! { hand;
    /// A closed hand that draws its winning tile.
    Tsumo "tsumo" [1, NEVER] = hand.is_tsumo();
    /// A declared ready hand.
    Riichi "riichi" [1, NEVER] = hand.has(Flag::Riichi) & !hand.has(Flag::DoubleRiichi);
    /// Riichi on the first turn.
    DoubleRiichi "double-riichi" [2, NEVER] = hand.has(Flag::DoubleRiichi);
    /// A win within a turn of riichi.
    Ippatsu "ippatsu" [1, NEVER] = hand.has(Flag::Ippatsu);
    /// Robbing a kan.
    Chankan "chankan" [1, 1] = hand.has(Flag::Chankan);
    /// A win on the replacement tile for a kan or a kita.
    Rinshan "rinshan" [1, 1] = hand.has(Flag::Rinshan);
    /// A win on the last draw.
    Haitei "haitei" [1, 1] = hand.has(Flag::Haitei);
    /// A win on the last discard.
    Houtei "houtei" [1, 1] = hand.has(Flag::Houtei);
    /// Four sequences, a plain pair and a two-sided wait.
    Pinfu "pinfu" [1, NEVER] = hand.has_pinfu_shape();
    /// No terminal and no honour.
    Tanyao "tanyao" [1, 1] = hand.only(!ORPHANS) & (hand.is_closed | hand.rules.open_tanyao);
    /// Two identical sequences.
    Iipeikou "iipeikou" [1, NEVER] = hand.twins == 1;
    /// A triplet of the seat's wind.
    SeatWind "seat-wind" [1, 1] = hand.has_triplets(hand.seat_wind());
    /// A triplet of the round's wind.
    RoundWind "round-wind" [1, 1] = hand.has_triplets(hand.round_wind());
    /// A triplet of white dragons.
    Haku "haku" [1, 1] = hand.has_triplets(WHITE);
    /// A triplet of green dragons.
    Hatsu "hatsu" [1, 1] = hand.has_triplets(GREEN);
    /// A triplet of red dragons.
    Chun "chun" [1, 1] = hand.has_triplets(RED);
    /// Seven different pairs.
    Chiitoitsu "chiitoitsu" [2, NEVER] = matches!(hand.reading, HandReading::SevenPairs);
    /// A terminal or an honour in every set and the pair, with an honour and a sequence.
    Chanta "chanta" [2, 1] = is_outside(hand) & !hand.only(!HONOURS);
    /// 123, 456 and 789 of one suit.
    Ittsu "ittsu" [2, 1] = hand.sequences & hand.sequences >> 3 & hand.sequences >> 6 & ONES != 0;
    /// The same sequence in all three suits.
    Sanshoku "sanshoku" [2, 1] = is_in_three_suits(hand.sequences);
    /// The same triplet in all three suits.
    SanshokuDoukou "sanshoku-doukou" [2, 2] = is_in_three_suits(hand.triplets);
    /// Three kans.
    Sankantsu "sankantsu" [2, 2] = hand.kans == 3;
    /// Four triplets.
    Toitoi "toitoi" [2, 2] = (hand.triplets != 0) & (hand.sequences == 0);
    /// Three concealed triplets.
    Sanankou "sanankou" [2, 2] = hand.concealed_triplets == 3;
    /// Two triplets of dragons and a pair of the third.
    Shousangen "shousangen" [2, 2] = has_all_but_a_pair(hand, DRAGONS);
    /// Only terminals and honours.
    Honroutou "honroutou" [2, 2] = hand.only(ORPHANS);
    /// Two pairs of identical sequences.
    Ryanpeikou "ryanpeikou" [3, NEVER] = hand.twins == 2;
    /// A terminal in every set and the pair, with a sequence.
    Junchan "junchan" [3, 2] = is_outside(hand) & hand.only(!HONOURS);
    /// One suit and honours.
    Honitsu "honitsu" [3, 2] = is_one_suit(hand.kinds & !HONOURS) & !hand.only(!HONOURS);
    /// One suit.
    Chinitsu "chinitsu" [6, 5] = is_one_suit(hand.kinds);
    /// The dealer's win on the deal.
    Tenhou "tenhou" [YAKUMAN, NEVER] = hand.has(Flag::Tenhou);
    /// Another player's win on their first draw.
    Chiihou "chiihou" [YAKUMAN, NEVER] = hand.has(Flag::Chiihou);
    /// Triplets of all three dragons.
    Daisangen "daisangen" [YAKUMAN, YAKUMAN] = hand.has_triplets(DRAGONS);
    /// Four concealed triplets.
    Suuankou "suuankou" [YAKUMAN, NEVER] = (hand.concealed_triplets == 4) & (hand.wait != Some(Wait::Pair));
    /// Four concealed triplets, won on the pair.
    SuuankouTanki "suuankou-tanki" [YAKUMAN, NEVER] = (hand.concealed_triplets == 4) & (hand.wait == Some(Wait::Pair));
    /// Only honours.
    Tsuuiisou "tsuuiisou" [YAKUMAN, YAKUMAN] = hand.only(HONOURS);
    /// Only green tiles.
    Ryuuiisou "ryuuiisou" [YAKUMAN, YAKUMAN] = hand.only(GREENS);
    /// Only terminals.
    Chinroutou "chinroutou" [YAKUMAN, YAKUMAN] = hand.only(TERMINALS);
    /// 1112345678999 of one suit and one more.
    Chuuren "chuuren" [YAKUMAN, NEVER] = is_nine_gates(hand) && !won_on_the_extra_tile(hand);
    /// Nine gates that waited on all nine.
    JunseiChuuren "junsei-chuuren" [YAKUMAN, NEVER] = is_nine_gates(hand) && won_on_the_extra_tile(hand);
    /// Each terminal and honour, and one more.
    Kokushi "kokushi" [YAKUMAN, NEVER] = hand.kinds == ORPHANS && !won_on_the_extra_tile(hand);
    /// Thirteen orphans that waited on all thirteen.
    Kokushi13 "kokushi-13" [YAKUMAN, NEVER] = hand.kinds == ORPHANS && won_on_the_extra_tile(hand);
    /// Triplets of all four winds.
    Daisuushii "daisuushii" [YAKUMAN, YAKUMAN] = hand.has_triplets(WINDS);
    /// Three triplets of winds and a pair of the fourth.
    Shousuushii "shousuushii" [YAKUMAN, YAKUMAN] = has_all_but_a_pair(hand, WINDS);
    /// Four kans.
    Suukantsu "suukantsu" [YAKUMAN, YAKUMAN] = hand.kans == 4;
    /// Tiles that follow a dora indicator. No kind of dora makes a win by itself.
    Dora "dora" [1, 1] = false;
    /// Tiles that follow an ura-dora indicator, after riichi.
    UraDora "ura-dora" [1, 1] = false;
    /// Red fives.
    AkaDora "aka-dora" [1, 1] = false;
    /// Norths set aside, among three players.
    Kita "kita" [1, 1] = false;
    /// A ron before the first draw, which counts in place of all other yaku and dora.
    Renhou "renhou" [5, NEVER] = false;
}

/// A bit for each yaku that the reading has, dora and renhou aside.
#[inline(always)]
pub(super) fn met(hand: &Facts) -> u64 {
    // Most hands have two different sequences and two suits, which rules out half of the yaku.
    const RULED_OUT: u64 = Yaku::YAKUMAN
        | 1 << Yaku::Chiitoitsu as u8
        | 1 << Yaku::SanshokuDoukou as u8
        | 1 << Yaku::Sankantsu as u8
        | 1 << Yaku::Toitoi as u8
        | 1 << Yaku::Sanankou as u8
        | 1 << Yaku::Honroutou as u8
        | 1 << Yaku::Honitsu as u8
        | 1 << Yaku::Chinitsu as u8;
    let has_two_sequences = hand.sequences & hand.sequences.wrapping_sub(1) != 0;
    let is_first_draw = hand.has(Flag::Tenhou) | hand.has(Flag::Chiihou);
    if has_two_sequences & !is_one_suit(hand.kinds & !HONOURS) & !is_first_draw {
        met_among::<{ !RULED_OUT }>(hand)
    } else {
        met_among::<{ u64::MAX }>(hand)
    }
}

/// Whether there is a sequence, and every set and the pair have a terminal or an honour.
#[inline(always)]
fn is_outside(hand: &Facts) -> bool {
    let (ends, others) = (ONES | ONES << 6, hand.triplets | hand.pair);
    (hand.sequences != 0) & (hand.sequences & !ends | others & !ORPHANS == 0)
}

/// Whether one number is in the mask `sets` for all three numbered suits.
fn is_in_three_suits(sets: u64) -> bool {
    sets & sets >> 9 & sets >> 18 & SUIT != 0
}

/// Whether one of `tiles` is the pair, and each of the others a triplet.
#[inline(always)]
fn has_all_but_a_pair(hand: &Facts, tiles: u64) -> bool {
    (hand.pair & tiles != 0) & hand.has_triplets(tiles & !hand.pair)
}

fn is_one_suit(kinds: u64) -> bool {
    (kinds != 0)
        & ((kinds & !SUIT == 0) | (kinds & !(SUIT << 9) == 0) | (kinds & !(SUIT << 18) == 0))
}

#[inline(always)]
fn is_nine_gates(facts: &Facts) -> bool {
    let (tiles, suit) = (&facts.hand.concealed, facts.situation.win_tile.suit());
    let has_three = |number| tiles.count(Tile::new(suit, number)) >= 3;
    tiles.kinds == SUIT << (9 * suit) && tiles.len() == 14 && has_three(1) && has_three(9)
}

/// Nine gates and thirteen orphans hold each tile an odd number of times, except the fourteenth.
#[inline(always)]
fn won_on_the_extra_tile(facts: &Facts) -> bool {
    let copies = facts.hand.concealed.count(facts.situation.win_tile);
    copies.is_multiple_of(2)
}

impl Yaku {
    pub(crate) const COUNT: usize = TABLE.len();
    /// A bit for each yakuman. The list keeps them together, from `Tenhou` to just before `Dora`.
    pub(super) const YAKUMAN: u64 = (1 << Self::Dora as u8) - (1 << Self::Tenhou as u8);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|&(yaku, ..)| yaku)
    }

    /// The yaku whose bits are set, in order.
    #[inline]
    pub(super) fn in_mask(mask: u64) -> impl Iterator<Item = Self> {
        Tile::in_mask(mask).map(|bit| TABLE[usize::from(bit.0)].0)
    }

    /// The bits of the kinds of dora that have any han.
    pub(super) fn dora_among(han: [u8; 4]) -> u64 {
        let [dora, ura, red, kita] = han.map(|han| u64::from(han > 0));
        (dora | ura << 1 | red << 2 | kita << 3) << Self::Dora as u8
    }

    /// The han of yaku that are no yakuman and no dora, without a loop over them.
    #[inline(always)]
    pub(super) fn han_of_all(yaku: u64, is_closed: bool) -> u8 {
        /// For a closed hand and an open one, a mask of the yaku for each binary digit of their han.
        const BY_HAN_BIT: [[u64; 3]; 2] = {
            let (mut masks, mut at) = ([[0; 3]; 2], 0);
            while at < 6 * TABLE.len() {
                let (yaku, column, bit) = (at / 6, at / 3 % 2, at % 3);
                masks[column][bit] |= (TABLE[yaku].2[column] as u64 >> bit & 1) << yaku;
                at += 1;
            }
            masks
        };
        let [ones, twos, fours] =
            BY_HAN_BIT[usize::from(!is_closed)].map(|mask| (yaku & mask).count_ones());
        (ones + 2 * twos + 4 * fours) as u8
    }

    #[inline]
    pub(super) fn han(self, is_closed: bool, rules: Rules, dora: [u8; 4]) -> u8 {
        const CAN_DOUBLE: u64 = 1 << Yaku::SuuankouTanki as u8
            | 1 << Yaku::JunseiChuuren as u8
            | 1 << Yaku::Kokushi13 as u8
            | 1 << Yaku::Daisuushii as u8;
        let doubled = CAN_DOUBLE * u64::from(rules.double_yakuman);
        let kind = (self as usize).wrapping_sub(Self::Dora as usize);
        let once_or_twice = 1 + (doubled >> self as u8) as u8 % 2;
        let times = select_unpredictable(kind < 4, dora[kind % 4], once_or_twice);
        times * TABLE[self as usize].2[usize::from(!is_closed)]
    }
}

impl fmt::Display for Yaku {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(TABLE[*self as usize].1)
    }
}

//! Who pays what for the wins of a hand, with honba, sticks and pao.

use super::House;
use super::record::{Points, SEATS};
use super::settlement::{STICK, Settlement, transfer};
use super::table::GameTable;
use crate::mahjong::riichi::score::YAKUMAN;
use crate::mahjong::riichi::{Payment, Players, Score, Yaku};

/// What one honba costs each payer of a tsumo. A discarder pays all the shares.
const HONBA: i64 = 100;

impl GameTable {
    /// The payments for each seat's win; `None` unless every win is scored. The first winner after the
    /// discarder takes the honba and the sticks.
    pub fn payments(
        &self,
        settled: &Settlement,
        sticks: i64,
        house: House,
        is_absent_share_paid: bool,
    ) -> Option<[Points; SEATS]> {
        let (mut honba, mut sticks) = (i64::from(self.round.honba), sticks + self.sticks_paid());
        let mut each = [[0; SEATS]; SEATS];
        for winner in self.others(self.in_turn).chain([self.in_turn]) {
            let Some(win) = settled.wins[winner] else {
                continue;
            };
            let (score, payments) = (win.score?, &mut each[winner]);
            let pao = self.pao(winner, &score, house);
            match pao {
                Some(pao) => self.pay_with_pao(winner, pao, is_absent_share_paid, payments),
                None => self.pay(winner, score.payment(), payments),
            }
            for other in self.others(winner) {
                let payer = pao
                    .map(|pao| pao.liable)
                    .or(settled.dealt_in)
                    .unwrap_or(other);
                transfer(payments, payer, winner, HONBA * honba);
            }
            payments[winner] += STICK * sticks;
            (honba, sticks) = (0, 0);
        }
        Some(each)
    }

    fn pay(&self, winner: usize, payment: Payment, payments: &mut Points) {
        for seat in self.others(winner) {
            let points = match payment {
                Payment::Ron(all) => all * u32::from(seat == self.in_turn),
                Payment::Tsumo { dealer, .. } if seat == self.dealer => dealer,
                Payment::Tsumo { others, .. } | Payment::DealerTsumo(others) => others,
            };
            transfer(payments, seat, winner, points.into());
        }
    }

    fn pao(&self, winner: usize, score: &Score, house: House) -> Option<Pao> {
        let liable = self.seats[winner].liable?;
        let (_, han) = score
            .yaku()
            .find(|(yaku, _)| matches!(yaku, Yaku::Daisangen | Yaku::Daisuushii))?;
        let whole = i64::from(match score.payment() {
            Payment::Ron(all) => all,
            Payment::DealerTsumo(each) => 3 * each,
            Payment::Tsumo { dealer, .. } => 2 * dealer,
        });
        let part = match house {
            House::MahjongSoul => whole.min(self.limit_value(winner, (4 * (han / YAKUMAN)).into())),
            _ => whole,
        };
        let rest = whole - part;
        Some(Pao { liable, part, rest })
    }

    /// Among three, tables differ on whether pao covers the absent player's share of a tsumo.
    fn pay_with_pao(
        &self,
        winner: usize,
        pao: Pao,
        is_absent_share_paid: bool,
        payments: &mut Points,
    ) {
        let Pao {
            liable,
            mut part,
            rest,
        } = pao;
        if winner != self.in_turn {
            transfer(payments, liable, winner, part / 2);
            return transfer(payments, self.in_turn, winner, part / 2 + rest);
        }
        if self.players == Players::Three && !is_absent_share_paid {
            part -= part / if winner == self.dealer { 3 } else { 4 };
        }
        transfer(payments, liable, winner, part);
        self.pay_limit_tsumo(winner, rest, payments);
    }
}

/// How pao divides a win's value, counted as for a ron: the `part` that the liable seat answers for,
/// and the `rest`, which is paid as usual.
#[derive(Clone, Copy)]
struct Pao {
    liable: usize,
    part: i64,
    rest: i64,
}

//! Settles a hand that ended without a win. Most logs do not give the reason, so it is worked out from
//! the moves.

use super::calls::MOST_KANS;
use super::fault::require;
use super::record::{LoggedDraw, Points, SEATS};
use super::settlement::{HandEnding, Settlement};
use super::table::{GameTable, LastPlay};
use super::{House, LogFault};
use crate::mahjong::riichi::Players;
use crate::mahjong::riichi::set::SetShape;
use crate::mahjong::riichi::tile::mask;

/// Every known writer's name for a triple ron has one of these words.
const TRIPLE_RON_WORDS: [&str; 4] = ["sancha", "三家和", "triple", "ron3"];

impl GameTable {
    /// Settles a draw. `paid` is what the log says was paid.
    pub fn settle_draw(
        &mut self,
        draw: &LoggedDraw,
        paid: Option<Points>,
        house: House,
    ) -> Result<Settlement, LogFault> {
        let mut ending = self.ending_without_win(draw, paid)?;
        if ending != HandEnding::TripleRon {
            self.let_offer_pass();
        }
        let mut settled = Settlement::default();
        if ending == HandEnding::Exhaustive {
            let nagashi = self
                .nagashi_payments()
                .filter(|_| house != House::Tournament);
            settled.ready = self.readiness(draw, paid.filter(|_| nagashi.is_none()), house);
            if let Some(payments) = nagashi {
                ending = HandEnding::Nagashi;
                settled.owed.push(payments);
            } else {
                // Among three, most tables have a pot of 2,000 and some have the usual one.
                let pots = [1000 * i64::from(self.players.opponents()), 3000];
                settled.owed.extend(
                    pots.into_iter()
                        .flat_map(|pot| self.noten_payments(settled.ready, pot)),
                );
            }
        } else if ending != HandEnding::Penalty {
            settled.owed.push([0; SEATS]);
        }
        settled.ending = Some(ending);
        Ok(settled)
    }

    fn ending_without_win(
        &self,
        draw: &LoggedDraw,
        paid: Option<Points>,
    ) -> Result<HandEnding, LogFault> {
        let reason = draw.reason.as_deref().map(str::to_lowercase);
        if reason
            .as_ref()
            .is_some_and(|reason| reason.starts_with("error"))
        {
            return Ok(HandEnding::Penalty);
        }
        if let LastPlay::Draw { .. } = self.last {
            require!(
                self.may_show_nine_terminals(),
                "the hand ends on a draw, with no win and no nine terminals"
            );
            return Ok(HandEnding::NineTerminals);
        }
        let is_triple_ron = self.may_all_ron() && paid.is_none_or(|paid| paid == [0; SEATS]);
        // The tiles alone prove no triple ron: all three may have let the tile pass, and hidden hands
        // may not have waited on it.
        let is_likely = reason.map_or(!self.has_hidden_tiles, |reason| {
            TRIPLE_RON_WORDS.iter().any(|word| reason.contains(word))
        });
        match self.forced_draw() {
            Some(ending) if !(is_triple_ron && is_likely) => Ok(ending),
            _ if is_triple_ron => Ok(HandEnding::TripleRon),
            _ => Err(LogFault::impossible(format_args!(
                "the hand ends with no win and no cause, while {} tiles are left",
                self.draws_left
            ))),
        }
    }

    /// Whether the seat that has just drawn may abort the hand with nine terminals.
    pub fn may_show_nine_terminals(&self) -> bool {
        let own = &self.seats[self.in_turn];
        let kinds = (own.concealed.kinds & mask::ORPHANS).count_ones() + u32::from(own.hidden);
        self.is_first_turn(self.in_turn) && kinds >= 9
    }

    fn may_all_ron(&self) -> bool {
        let mut others = self.others(self.in_turn).map(|seat| &self.seats[seat]);
        let offer = self.last.offer().filter(|_| self.players == Players::Four);
        offer.is_some_and(|piece| {
            others.all(|seat| seat.hidden > 0 || seat.may_ron(piece, self.players))
        })
    }

    /// The ending that the rules force if nobody wins on the last discard.
    pub fn forced_draw(&self) -> Option<HandEnding> {
        let LastPlay::Discard(piece) = self.last else {
            return None;
        };
        let has_all_kans = self.seated().iter().any(|seat| {
            let kans = seat
                .melds
                .iter()
                .filter(|meld| meld.set.shape == SetShape::Kan);
            kans.count() == usize::from(MOST_KANS)
        });
        let is_same_wind = piece.tile.is_in(mask::WINDS)
            && self
                .seats
                .iter()
                .all(|seat| seat.turns == 1 && seat.discarded == piece.tile.bit());
        match () {
            () if self.seats.iter().all(|seat| seat.riichi_turn.is_some()) => {
                Some(HandEnding::FourRiichi)
            }
            () if self.kans == MOST_KANS && !has_all_kans => Some(HandEnding::FourKans),
            () if is_same_wind && !self.is_interrupted => Some(HandEnding::FourWinds),
            () => (self.draws_left == 0).then_some(HandEnding::Exhaustive),
        }
    }

    /// The payments for nagashi mangan; `None` if nobody has it.
    fn nagashi_payments(&self) -> Option<Points> {
        let mut payments = None;
        for seat in (0..SEATS).filter(|&seat| self.seats[seat].has_nagashi()) {
            self.pay_limit_tsumo(
                seat,
                self.limit_value(seat, 1),
                payments.get_or_insert([0; SEATS]),
            );
        }
        payments
    }

    /// Whether each seat counts as ready. The tiles decide, but the log decides for a hidden hand, and
    /// for a ready hand that was not shown.
    fn readiness(
        &self,
        draw: &LoggedDraw,
        paid: Option<Points>,
        house: House,
    ) -> [Option<bool>; SEATS] {
        let by_tiles = |seat: usize| {
            let own = &self.seats[seat];
            let has_waits = own.waits(self.players).map(|waits| waits != 0);
            has_waits.or(own.riichi_turn.map(|_| true))
        };
        let by_payments = |seat: usize| match paid? {
            // Nothing is paid if all are ready or none is, so the known hands tell which.
            paid if paid == [0; SEATS] => (0..self.players.count()).filter_map(by_tiles).min(),
            paid => Some(paid[seat] > 0),
        };
        std::array::from_fn(|seat| {
            let stated = draw
                .ready
                .as_ref()
                .and_then(|ready| ready.get(seat).copied());
            match by_tiles(seat) {
                _ if seat >= self.players.count() => None,
                None => stated.or_else(|| by_payments(seat)),
                Some(true) if self.seats[seat].riichi_turn.is_none() => {
                    let shown =
                        stated.or_else(|| by_payments(seat).filter(|_| house == House::Tournament));
                    shown.or(Some(true))
                }
                known => known,
            }
        })
    }

    /// The seats that are not ready pay the `pot` to the seats that are; `None` if any seat's readiness
    /// is unknown.
    fn noten_payments(&self, ready: [Option<bool>; SEATS], pot: i64) -> Option<Points> {
        let count = |wanted| ready.iter().filter(|&&each| each == Some(wanted)).count() as i64;
        let (takers, payers) = (count(true), count(false));
        (takers + payers == self.players.count() as i64).then(|| {
            ready.map(|each| match each {
                Some(true) if payers > 0 => pot / takers,
                Some(false) if takers > 0 => -pot / payers,
                _ => 0,
            })
        })
    }
}

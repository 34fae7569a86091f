//! Replays one hand on a table of its own, and carries the scores on to the next hand.

use super::audit::{PaymentAudit, audit};
use super::fault::require;
use super::record::{HandRecord, HandRound, OpeningDeal, Points, TablePlay, difference, sum};
use super::seat::PlayerSeat;
use super::settlement::{HandEnding, SeatWin, Settlement};
use super::table::{GameTable, LastPlay};
use super::{DiscardChoice, HouseRules, LogFault};
use crate::mahjong::riichi::{Players, Wind};

pub struct HandReplay {
    pub players: Players,
    pub round: HandRound,
    pub ending: Option<HandEnding>,
    pub seats: Vec<SeatReplay>,
    pub audit: PaymentAudit,
    /// Why the audit differs, if it does.
    pub dispute: Option<String>,
    /// The discards that were choices; empty unless the replay was asked to keep them.
    pub choices: Vec<DiscardChoice>,
}

/// One seat's part in a hand. A field is `None` if it is unknown or does not apply.
pub struct SeatReplay {
    pub wind: Wind,
    pub score: Option<i64>,
    pub dealt_shanten: Option<i8>,
    pub at_end: PlayerSeat,
    pub win: Option<SeatWin>,
    pub dealt_in: bool,
    pub is_ready: Option<bool>,
    pub net: Option<i64>,
}

/// The scores and the sticks on the table between two hands, as far as they are known.
#[derive(Clone, Copy, Default)]
pub struct ScoreBalance {
    pub scores: Option<Points>,
    pub sticks: Option<i64>,
}

pub struct HandReplayer {
    pub rules: HouseRules,
    pub keeps_choices: bool,
    pub balance: ScoreBalance,
}

impl HandReplayer {
    /// Replays a hand. Scores pass between it and the `next` deal only if no hand is missing between
    /// the two.
    pub fn replay_and_carry(
        &mut self,
        hand: &HandRecord,
        next: Option<&OpeningDeal>,
    ) -> Result<HandReplay, LogFault> {
        let seats = self.rules.scoring.players.count();
        let both = hand.deal.as_ref().zip(next);
        if both.is_none_or(|(deal, next)| deal.round.leads_to(next.round, seats)) {
            return self.replay(hand, next.and_then(|next| next.scores));
        }
        let replayed = self.replay(hand, None);
        self.balance = ScoreBalance::default();
        replayed
    }

    fn replay(
        &mut self,
        hand: &HandRecord,
        next_scores: Option<Points>,
    ) -> Result<HandReplay, LogFault> {
        // After a hand that fails, only what its log states is known.
        let stated = ScoreBalance {
            scores: hand.result.scores_after,
            sticks: (!hand.result.wins.is_empty()).then_some(0),
        };
        let before = std::mem::replace(&mut self.balance, stated);
        let deal = match (&hand.fault, &hand.deal) {
            (Some(fault), _) => return Err(fault.clone()),
            (None, deal) => deal.as_ref().expect("a hand without a deal has a fault"),
        };
        let [first_line, last_line] = hand.lines;
        let mut table = self
            .seat_players(deal)
            .map_err(|fault| fault.on_line(first_line))?;
        let dealt_shanten = table
            .seats
            .each_ref()
            .map(|seat| seat.shanten(deal.players));
        let mut choices = self.play(hand, &mut table)?;

        let sticks = deal.sticks.map(i64::from).or(before.sticks);
        let mut settled = self
            .settle(hand, &mut table, sticks)
            .map_err(|fault| fault.on_line(last_line))?;
        if let Some(last) = choices.last_mut()
            && (last.seat, last.before.turns + 1) == (table.in_turn, table.seats[last.seat].turns)
            && matches!(table.last, LastPlay::Discard(_))
        {
            last.dealt_in = settled.ending.map(|ending| ending == HandEnding::Ron);
        }

        let after = hand.result.scores_after.or(next_scores);
        let net = hand
            .result
            .payments
            .map(|paid| sum(paid, table.stick_costs()));
        let worked_back = hand
            .result
            .scores_after
            .zip(net)
            .map(|(after, net)| difference(after, net));
        let scores = deal.scores.or(worked_back).or(before.scores);
        let net = net.or_else(|| Some(difference(after?, scores?)));
        self.balance.scores = scores.zip(net).map(|(scores, net)| sum(scores, net));
        if hand.result.draw.is_some() {
            self.balance.sticks = sticks.map(|sticks| sticks + table.sticks_paid());
        }

        let (audit, dispute) = audit(&table, &mut settled, net);
        let seat = |seat: usize| SeatReplay {
            wind: table.wind(seat),
            score: scores.map(|scores| scores[seat]),
            dealt_shanten: dealt_shanten[seat],
            at_end: table.seats[seat].clone(),
            win: settled.wins[seat],
            dealt_in: settled.dealt_in == Some(seat),
            is_ready: settled.ready[seat],
            net: net.map(|net| net[seat]),
        };
        Ok(HandReplay {
            players: deal.players,
            round: deal.round,
            ending: settled.ending,
            seats: (0..deal.players.count()).map(seat).collect(),
            audit,
            dispute,
            choices,
        })
    }

    fn seat_players(&self, deal: &OpeningDeal) -> Result<GameTable, LogFault> {
        let (now, usual) = (deal.players.count(), self.rules.scoring.players.count());
        require!(
            now == usual,
            "{now} players are dealt in, and {usual} play this game"
        );
        GameTable::new(deal)
    }

    fn play(
        &self,
        hand: &HandRecord,
        table: &mut GameTable,
    ) -> Result<Vec<DiscardChoice>, LogFault> {
        let mut choices = Vec::new();
        for (at, each) in hand.moves.iter().enumerate() {
            let seat = usize::from(each.seat);
            if let (true, TablePlay::Discard(piece)) = (self.keeps_choices, each.play) {
                choices.extend(DiscardChoice::new(table, seat, piece));
            }
            table
                .play(seat, each.play)
                .map_err(|fault| hand.at_move(at, fault))?;
        }
        Ok(choices)
    }

    fn settle(
        &self,
        hand: &HandRecord,
        table: &mut GameTable,
        sticks: Option<i64>,
    ) -> Result<Settlement, LogFault> {
        let (result, turned) = (&hand.result, table.indicators.len());
        require!(
            turned <= 1 + usize::from(table.kans),
            "{turned} dora indicators are turned for {} kans",
            table.kans
        );
        match &result.draw {
            Some(draw) => table.settle_draw(draw, result.payments, self.rules.house),
            None if result.is_logged() => table.settle_wins(&result.wins, sticks, self.rules),
            None if table.has_hidden_tiles && hand.has_end => Ok(Settlement::default()),
            None => Err(LogFault::cut_off("the hand stops before its end")),
        }
    }
}

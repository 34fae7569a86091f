//! Follows the money of a hand. It enforces neither the sizes of raises nor the order of play.

use super::error::{Fault, Flaw, FlawResult};
use super::record::{Action, Seat};
use super::{Choice, Money};

pub struct Betting<'r> {
    seats: &'r [Seat<'r>],
    pub players: Vec<Bettor>,
    /// A bit for each player who has neither folded nor gone all in.
    active: u32,
    /// The most that anyone has bet on this street.
    top_bet: Money,
    /// Whether every amount so far is whole.
    pub is_whole: bool,
    /// The index of the current street.
    pub street: usize,
    /// Whether any player has made a move on the current street.
    pub has_street_begun: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Bettor {
    /// The chips behind; `None` if the stack is not known.
    pub left: Option<Money>,
    /// The player's bets and antes, which are layered into side pots.
    pub layered: Money,
    /// The player's dead money, which joins the main pot.
    pub dead: Money,
    /// What the player has bet on the current street.
    pub on_street: Money,
    has_acted: bool,
    pub has_folded: bool,
}

/// A fold, a check, a call, a bet or a raise, as it was made.
#[derive(Clone, Copy)]
pub struct Move {
    pub seat: usize,
    pub choice: Choice,
    pub added: Money,
    /// How far the player was below the street's top bet, whatever their stack.
    pub to_call: Money,
    /// Whether another player could still bet.
    pub has_rival: bool,
    /// Whether the player had a rival, and more chips than a call takes.
    pub could_raise: bool,
}

impl<'r> Betting<'r> {
    pub fn new(seats: &'r [Seat]) -> Self {
        let bettor = |seat: &Seat| Bettor {
            left: seat.stack,
            ..Bettor::default()
        };
        let amounts = |seat: &Seat| {
            [
                seat.stack.unwrap_or_default(),
                seat.result,
                seat.side_payments,
            ]
        };
        Self {
            seats,
            players: seats.iter().map(bettor).collect(),
            active: seats.iter().rfold(0, |bits, seat| {
                bits << 1 | u32::from(seat.stack != Some(Money::ZERO))
            }),
            top_bet: Money::ZERO,
            is_whole: seats.iter().flat_map(amounts).all(Money::is_whole),
            street: 0,
            has_street_begun: false,
        }
    }

    /// Applies an action, and gives it as a move if the player chose it.
    #[inline(always)]
    pub fn apply(&mut self, seat: usize, action: &Action) -> FlawResult<Option<Move>> {
        let player = self.players[seat];
        let to_call = self.top_bet - player.on_street;
        let added = match *action {
            Action::Receive(_) | Action::Show(_) | Action::Muck => return Ok(None),
            _ if player.has_folded => {
                return Err(self.fault(Fault::Impossible, seat, "acts after folding"));
            }
            Action::Discard(_) => return Ok(None),
            Action::AllIn => {
                self.active &= !(1 << seat);
                return Ok(None);
            }
            Action::Ante(amount)
            | Action::Dead(amount)
            | Action::Post(amount)
            | Action::Call(amount)
            | Action::Bet(amount) => amount,
            Action::PostTo(total) | Action::RaiseTo(total) => total - player.on_street,
            Action::CheckOrCall => player.left.map_or(to_call, |left| left.min(to_call)),
            Action::Fold | Action::Check => Money::ZERO,
        };
        if added < Money::ZERO {
            return Err(self.fault(Fault::Impossible, seat, "raises to less than they have bet"));
        } else if player.left.is_some_and(|left| left < added) {
            return Err(self.fault(Fault::Impossible, seat, "bets more than their stack"));
        }
        self.is_whole &= added.is_whole();
        let has_rival = self.active & !(1 << seat) != 0;
        let could_raise = has_rival && player.left.is_none_or(|left| left > to_call);
        let player = &mut self.players[seat];
        player.left = player.left.map(|left| left - added);
        if player.left == Some(Money::ZERO) || matches!(action, Action::Fold) {
            self.active &= !(1 << seat);
        }
        match action {
            Action::Dead(_) => player.dead = player.dead.try_add(added)?,
            _ => player.layered = player.layered.try_add(added)?,
        }
        if let Action::Ante(_) | Action::Dead(_) = action {
            return Ok(None);
        }
        player.on_street += added;
        let choice = match action {
            Action::Fold => Choice::Fold,
            _ if added == Money::ZERO => Choice::Check,
            Action::Bet(_) | Action::RaiseTo(_) if self.top_bet == Money::ZERO => Choice::Bet,
            Action::Bet(_) | Action::RaiseTo(_) if added > to_call => Choice::Raise,
            _ => Choice::Call,
        };
        self.top_bet = self.top_bet.max(player.on_street);
        if let Action::Post(_) | Action::PostTo(_) = action {
            return Ok(None);
        }
        (player.has_acted, player.has_folded, self.has_street_begun) =
            (true, matches!(action, Action::Fold), true);
        Ok(Some(Move {
            seat,
            choice,
            added,
            to_call,
            has_rival,
            could_raise,
        }))
    }

    pub fn next_street(&mut self) -> FlawResult<()> {
        self.check_answered()?;
        for player in &mut self.players {
            (player.on_street, player.has_acted) = (Money::ZERO, false);
        }
        (self.top_bet, self.street, self.has_street_begun) = (Money::ZERO, self.street + 1, false);
        Ok(())
    }

    /// Refuses a hand that stops while a player has yet to act.
    pub fn finish(&self) -> FlawResult<()> {
        self.check_answered()?;
        match self.active_players().find(|(_, player)| !player.has_acted) {
            Some((seat, _)) if self.active_players().count() > 1 => {
                Err(self.cut_off(seat, "has yet to act"))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a street that ends while a player with chips faces a bet.
    fn check_answered(&self) -> FlawResult<()> {
        let live = self.players.iter().filter(|player| !player.has_folded);
        let top_bet = live.map(|player| player.on_street).max();
        let is_behind = |player: &Bettor| Some(player.on_street) < top_bet;
        match self.active_players().find(|(_, player)| is_behind(player)) {
            Some((seat, _)) => Err(self.cut_off(seat, "has not answered a bet")),
            None => Ok(()),
        }
    }

    fn active_players(&self) -> impl Iterator<Item = (usize, &Bettor)> {
        let players = self.players.iter().enumerate();
        players.filter(|&(seat, _)| self.active >> seat & 1 == 1)
    }

    #[cold]
    fn fault(&self, fault: Fault, seat: usize, problem: &str) -> Box<Flaw> {
        let name = format!("{:.40}", self.seats[seat].name);
        fault.because(format_args!("{name:?} {problem}"))
    }

    #[cold]
    fn cut_off(&self, seat: usize, problem: &str) -> Box<Flaw> {
        let problem = format!("{problem}, so the hand is cut off");
        self.fault(Fault::Unfinished, seat, &problem)
    }
}

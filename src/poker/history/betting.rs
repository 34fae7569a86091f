//! Follows the money of a hand. It enforces neither the sizes of raises nor the order of play.

use super::Money;
use super::error::{Fault, Flaw, Flawed};
use super::record::{Action, Seat};

pub struct Betting<'r> {
    seats: &'r [Seat<'r>],
    pub players: Vec<Bettor>,
    /// The most that anyone has bet on this street.
    top: Money,
    /// Whether every amount so far is whole.
    pub is_whole: bool,
    /// The raises so far, as long as this is the first street.
    first_raises: Option<u32>,
    pub has_street_begun: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Bettor {
    /// `None` if the stack is not known.
    left: Option<Money>,
    /// What the player has put in that makes side pots, and what joins the main pot.
    pub layered: Money,
    pub dead: Money,
    on_street: Money,
    has_acted: bool,
    is_all_in: bool,
    pub has_folded: bool,
    /// Of the first street; `None` without a chance.
    pub vpip: Option<bool>,
    pub pfr: Option<bool>,
    pub three_bet: Option<bool>,
}

impl<'r> Betting<'r> {
    pub fn new(seats: &'r [Seat]) -> Self {
        let bettor = |seat: &Seat| Bettor {
            left: seat.stack,
            is_all_in: seat.stack == Some(Money::ZERO),
            ..Bettor::default()
        };
        let amounts = |seat: &Seat| [seat.stack.unwrap_or_default(), seat.result, seat.aside];
        Self {
            seats,
            players: seats.iter().map(bettor).collect(),
            top: Money::ZERO,
            is_whole: seats.iter().flat_map(amounts).all(Money::is_whole),
            first_raises: Some(0),
            has_street_begun: false,
        }
    }

    /// Applies an action, and says whether it was a choice that the cards to come could have changed.
    #[inline]
    pub fn apply(&mut self, seat: usize, action: &Action) -> Flawed<bool> {
        let player = self.players[seat];
        let to_call = self.top - player.on_street;
        let added = match *action {
            Action::Receive(_) | Action::Show(_) | Action::Muck => return Ok(false),
            _ if player.has_folded => {
                return Err(self.fault(Fault::Impossible, seat, "acts after folding"));
            }
            Action::Discard(_) => return Ok(false),
            Action::AllIn => {
                self.players[seat].is_all_in = true;
                return Ok(false);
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
        let player = &mut self.players[seat];
        player.left = player.left.map(|left| left - added);
        player.is_all_in |= player.left == Some(Money::ZERO);
        match action {
            Action::Dead(_) => player.dead = player.dead.and(added)?,
            _ => player.layered = player.layered.and(added)?,
        }
        if let Action::Ante(_) | Action::Dead(_) = action {
            return Ok(false);
        }
        player.on_street += added;
        let is_raise = matches!(action, Action::Bet(_) | Action::RaiseTo(_)) && added > to_call;
        self.top = self.top.max(player.on_street);
        if let Action::Post(_) | Action::PostTo(_) = action {
            return Ok(false);
        }
        (player.has_acted, player.has_folded, self.has_street_begun) =
            (true, matches!(action, Action::Fold), true);
        if let Some(raises) = &mut self.first_raises {
            player.vpip = player.vpip.max(Some(added > Money::ZERO));
            player.pfr = player.pfr.max(Some(is_raise));
            player.three_bet = player.three_bet.max((*raises == 1).then_some(is_raise));
            *raises += u32::from(is_raise);
        }
        // Some logs have the last player with chips check it down.
        Ok(added > Money::ZERO || player.has_folded || self.bettors().count() > 1)
    }

    pub fn next_street(&mut self) -> Flawed<()> {
        self.check_answered()?;
        for player in &mut self.players {
            (player.on_street, player.has_acted) = (Money::ZERO, false);
        }
        (self.top, self.first_raises, self.has_street_begun) = (Money::ZERO, None, false);
        Ok(())
    }

    pub fn finish(&self) -> Flawed<()> {
        self.check_answered()?;
        match self.bettors().find(|(_, player)| !player.has_acted) {
            Some((seat, _)) if self.bettors().count() > 1 => {
                Err(self.cut_off(seat, "has yet to act"))
            }
            _ => Ok(()),
        }
    }

    fn check_answered(&self) -> Flawed<()> {
        let standing = self.players.iter().filter(|player| !player.has_folded);
        let top = standing.map(|player| player.on_street).max();
        let is_behind = |player: &Bettor| Some(player.on_street) < top;
        match self.bettors().find(|(_, player)| is_behind(player)) {
            Some((seat, _)) => Err(self.cut_off(seat, "has not answered a bet")),
            None => Ok(()),
        }
    }

    fn bettors(&self) -> impl Iterator<Item = (usize, &Bettor)> {
        let players = self.players.iter().enumerate();
        players.filter(|(_, player)| !player.has_folded && !player.is_all_in)
    }

    #[cold]
    fn fault(&self, fault: Fault, seat: usize, deed: &str) -> Box<Flaw> {
        let name = format!("{:.40}", self.seats[seat].name);
        fault.because(format_args!("{name:?} {deed}"))
    }

    #[cold]
    fn cut_off(&self, seat: usize, deed: &str) -> Box<Flaw> {
        let deed = format!("{deed}, so the hand is cut off");
        self.fault(Fault::Unfinished, seat, &deed)
    }
}

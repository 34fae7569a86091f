//! Reads what follows a player's name on a line.

use super::reader::SiteReader;
use super::values::{amount, bracketed, first_amount, without_sign};
use crate::poker::history::Money;
use crate::poker::history::caseless::{Caseless, lowercased};
use crate::poker::history::error::{Fault, FlawResult};
use crate::poker::history::money::split_currency;
use crate::poker::history::record::{Action, Dealt, Event};
use crate::poker::history::words::first_word;

impl SiteReader<'_, '_> {
    /// Reads the `text` after a seat's name; `false` if it is no action or payout.
    #[inline]
    pub(super) fn read_move(&mut self, seat: usize, text: &str) -> FlawResult<bool> {
        if text.is(": folds") {
            self.add(seat, Action::Fold);
        } else if text.is(": checks") {
            self.add(seat, Action::Check);
        } else if let Some(said) = text.strip_prefix(": ") {
            self.read_action(seat, said)?;
        } else if let Some(rest) = text.after(" collected ") {
            let paid = &mut self.record.seats[seat].result;
            *paid = paid.try_add(first_amount(rest)?.0)?;
            self.dealt_in |= 1 << seat;
        } else if let Some(rest) = text.after(" cashed out the hand for ") {
            self.record.seats[seat].has_cashed_out = true;
            self.add_side_payment(seat, first_amount(rest)?.0)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    #[inline]
    fn read_action(&mut self, seat: usize, said: &str) -> FlawResult<()> {
        let in_parentheses = || {
            let inside = said.trim_end_matches(')').rsplit('(').next();
            amount(inside.unwrap_or_default())
        };
        let unknown =
            || Fault::Unreadable.quoting("a line with an amount that is not understood", said);
        let (verb, rest) = first_word(said);
        match lowercased(verb, &mut [0; _]) {
            b"calls" => self.wager(seat, rest, Action::Call)?,
            b"bets" => self.wager(seat, rest, Action::Bet)?,
            b"raises" | b"completes" => {
                let after_size = first_word(without_sign(rest)).1.after("to ");
                let total = rest.after("to ").or(after_size);
                self.wager(seat, total.ok_or_else(unknown)?, Action::RaiseTo)?
            }
            b"posts" if self.post(seat, rest)? => {}
            b"straddle" => self.wager(seat, rest, Action::PostTo)?,
            b"brings" if let Some(rest) = rest.after("in for ") => {
                self.wager(seat, rest, Action::Post)?
            }
            b"brings-in" if let Some(rest) = rest.after("low for ").or(rest.after("for ")) => {
                self.wager(seat, rest, Action::Post)?
            }
            b"folds" if rest.starts_with('[') => {
                self.add(seat, Action::Show(bracketed(rest)?));
                self.add(seat, Action::Fold);
            }
            b"shows" => self.add(seat, Action::Show(bracketed(rest)?)),
            b"mucks" => self.add(seat, Action::Muck),
            b"discards" => {
                let cards = bracketed(rest)?;
                let count: u8 = first_word(rest).0.parse().map_err(|_| unknown())?;
                let hidden = count.saturating_sub(cards.len() as u8);
                self.add(seat, Action::Discard(Dealt { hidden, ..cards }));
            }
            b"stands" => {
                self.add(seat, Action::Discard(Dealt::default()));
                self.add(seat, Action::Show(bracketed(rest)?));
            }
            b"bet" if rest.is("& Muck folds") => self.add(seat, Action::Fold),
            b"bet" if let Some(rest) = rest.after("& Muck ") => {
                self.wager(seat, rest, Action::Bet)?
            }
            b"receives" if rest.opens_with("Cashout (") => {
                self.add_side_payment(seat, in_parentheses()?)?
            }
            b"get"
                if first_word(rest)
                    .1
                    .opens_with("compensation of all-in insurance (") =>
            {
                self.add_side_payment(seat, in_parentheses()?)?
            }
            b"pays" | b"pay"
                if rest.opens_with("Cashout Risk (")
                    || rest.opens_with("premium of all-in insurance (") =>
            {
                self.add_side_payment(seat, Money::ZERO - in_parentheses()?)?
            }
            b"get" if rest.opens_with("an all-in insurance") => {}
            _ if said.bytes().any(|byte| byte.is_ascii_digit()) => return Err(unknown()),
            _ => {}
        }
        Ok(())
    }

    /// Adds the `action` with the amount that `text` starts with, and an all-in if the words after the
    /// amount say so.
    #[inline]
    fn wager(
        &mut self,
        seat: usize,
        text: &str,
        action: impl FnOnce(Money) -> Action,
    ) -> FlawResult<()> {
        let (wagered, rest) = first_amount(text)?;
        self.add(seat, action(wagered));
        if rest.is("and is all-in") || rest.opens_with("and has reached the ") {
            self.add(seat, Action::AllIn);
        } else if !rest.is_empty() {
            let cause = "words after an amount that are not understood";
            return Err(Fault::Unreadable.quoting(cause, rest));
        }
        Ok(())
    }

    /// Reads the `text` after `posts`; `false` for an unknown kind of post.
    fn post(&mut self, seat: usize, text: &str) -> FlawResult<bool> {
        let after = |kind: &str| text.after(kind);
        if let Some(rest) = after("small blind ") {
            self.has_blind_in_turn |= self.big_blind_seat.is_none();
            // A second small blind makes up for a missed one, and is dead money.
            if std::mem::replace(&mut self.has_small_blind, true) {
                self.wager(seat, rest, Action::Dead)?;
            } else {
                self.wager(seat, rest, Action::Post)?;
            }
        } else if let Some(rest) = after("big blind ").or_else(|| after("button blind ")) {
            // The first post overrules the header, unless it is only the rest of a short stack.
            if let (size, "") = first_amount(rest)?
                && let size = Some(size)
                && (size >= self.record.big_blind || size != self.stack_after_ante(seat))
                && !std::mem::replace(&mut self.has_big_blind, true)
            {
                self.record.big_blind = size;
            }
            if text.opens_with("big") {
                self.big_blind_seat.get_or_insert(seat);
            }
            self.wager(seat, rest, Action::Post)?;
        } else if let Some(rest) = after("the ante ").or_else(|| after("an ante of ")) {
            self.wager(seat, rest, Action::Ante)?;
        } else if let Some(rest) = after("small & big blinds ") {
            let both = first_amount(rest)?.0;
            let live = self.record.big_blind.map_or(both, |blind| blind.min(both));
            self.add(seat, Action::Dead(both - live));
            self.wager(seat, rest, |_| Action::Post(live))?;
        } else if let Some(rest) = after("missed blind ") {
            self.wager(seat, rest, Action::Dead)?;
        } else if let Some(rest) = after("straddle ") {
            self.wager(seat, rest, Action::PostTo)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn stack_after_ante(&self, seat: usize) -> Option<Money> {
        let ante = |(_, event): &(usize, Event)| match *event {
            Event::Player(payer, Action::Ante(ante)) if usize::from(payer) == seat => Some(ante),
            _ => None,
        };
        let ante = self.record.events.iter().rev().find_map(ante);
        Some(self.record.seats[seat].stack? - ante.unwrap_or_default())
    }

    fn add_side_payment(&mut self, seat: usize, amount: Money) -> FlawResult<()> {
        let side_payments = &mut self.record.seats[seat].side_payments;
        *side_payments = side_payments.try_add(amount)?;
        Ok(())
    }
}

/// Whether a line that starts with no seated player's name still holds an action or a payout.
pub fn is_play_by_unknown_player(line: &str) -> bool {
    const PLAYS: [&str; 7] = [
        "posts", "bets", "calls", "raises", "checks", "folds", "brings",
    ];
    let is_money = |word: &str| split_currency(word).is_some();
    let is_play = |verb: &str| PLAYS.iter().any(|play| verb.is(play));
    let plays = |said: &str| said.split([' ', '(']).any(is_money) || is_play(first_word(said).0);
    line.rsplit_once(": ").is_some_and(|(_, said)| plays(said))
        || line.has(" collected ")
        || line.has(" cashed out the hand ")
}

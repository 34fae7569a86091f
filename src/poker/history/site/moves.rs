//! Reads what follows a player's name on a line.

use super::reader::SiteReader;
use super::values::{amount, bracketed};
use crate::poker::history::Money;
use crate::poker::history::error::{Fault, Flawed};
use crate::poker::history::money::currency_of;
use crate::poker::history::record::{Action, Dealt, Event};
use crate::poker::history::words::first_word;

impl SiteReader<'_, '_> {
    /// Says whether the text is about the player at all.
    #[inline]
    pub(super) fn read_move(&mut self, seat: usize, text: &str) -> Flawed<bool> {
        if let Some(said) = text.strip_prefix(": ") {
            self.read_action(seat, said)?;
        } else if let Some(rest) = text.strip_prefix(" collected ") {
            let paid = &mut self.record.seats[seat].result;
            *paid = paid.and(amount(first_word(rest).0)?)?;
            self.dealt_in |= 1 << seat;
        } else if let Some(rest) = text.strip_prefix(" cashed out the hand for ") {
            self.record.seats[seat].has_cashed_out = true;
            self.set_aside(seat, amount(first_word(rest).0)?)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    #[inline]
    fn read_action(&mut self, seat: usize, said: &str) -> Flawed<()> {
        let in_parentheses = || {
            let inside = said.trim_end_matches(')').rsplit('(').next();
            amount(inside.unwrap_or_default())
        };
        let unknown =
            || Fault::Unreadable.quoting("a line with an amount that is not understood", said);
        match first_word(said) {
            ("folds", "") => self.add(seat, Action::Fold),
            ("checks", "") => self.add(seat, Action::Check),
            ("calls", rest) => self.wager(seat, rest, Action::Call)?,
            ("bets", rest) => self.wager(seat, rest, Action::Bet)?,
            ("raises" | "completes", rest) => {
                let after_size = first_word(rest).1.strip_prefix("to ");
                let total = rest.strip_prefix("to ").or(after_size);
                self.wager(seat, total.ok_or_else(unknown)?, Action::RaiseTo)?
            }
            ("posts", rest) if self.post(seat, rest)? => {}
            ("straddle", rest) => self.wager(seat, rest, Action::PostTo)?,
            ("brings", rest) if let Some(rest) = rest.strip_prefix("in for ") => {
                self.wager(seat, rest, Action::Post)?
            }
            ("folds", cards) if cards.starts_with('[') => {
                self.add(seat, Action::Show(bracketed(cards)?));
                self.add(seat, Action::Fold);
            }
            ("shows", cards) => self.add(seat, Action::Show(bracketed(cards)?)),
            ("mucks", _) => self.add(seat, Action::Muck),
            ("discards", rest) => {
                let cards = bracketed(rest)?;
                let count: u8 = first_word(rest).0.parse().map_err(|_| unknown())?;
                let hidden = count.saturating_sub(cards.len() as u8);
                self.add(seat, Action::Discard(Dealt { hidden, ..cards }));
            }
            ("stands", rest) => {
                self.add(seat, Action::Discard(Dealt::default()));
                self.add(seat, Action::Show(bracketed(rest)?));
            }
            ("Bet", "& Muck folds") => self.add(seat, Action::Fold),
            ("Bet", rest) if let Some(rest) = rest.strip_prefix("& Muck ") => {
                self.wager(seat, rest, Action::Bet)?
            }
            _ if said.starts_with("Receives Cashout (") => {
                self.set_aside(seat, in_parentheses()?)?
            }
            _ if said.starts_with("Pays Cashout Risk (")
                || said.starts_with("pay premium of all-in insurance (") =>
            {
                self.set_aside(seat, Money::ZERO - in_parentheses()?)?
            }
            _ if said.starts_with("get an all-in insurance") => {}
            _ if said.bytes().any(|byte| byte.is_ascii_digit()) => return Err(unknown()),
            _ => {}
        }
        Ok(())
    }

    /// Reads an amount and what may follow it.
    #[inline]
    fn wager(
        &mut self,
        seat: usize,
        text: &str,
        action: impl FnOnce(Money) -> Action,
    ) -> Flawed<()> {
        let (wagered, rest) = first_word(text);
        self.add(seat, action(amount(wagered)?));
        if rest == "and is all-in" || rest.starts_with("and has reached the ") {
            self.add(seat, Action::AllIn);
        } else if !rest.is_empty() {
            let cause = "words after an amount that are not understood";
            return Err(Fault::Unreadable.quoting(cause, rest));
        }
        Ok(())
    }

    /// Says whether the post is of a kind that is known.
    fn post(&mut self, seat: usize, text: &str) -> Flawed<bool> {
        let after = |kind: &str| text.strip_prefix(kind);
        if let Some(rest) = after("small blind ") {
            // A second one makes up for a blind that was missed.
            if std::mem::replace(&mut self.has_small_blind, true) {
                self.wager(seat, rest, Action::Dead)?;
            } else {
                self.wager(seat, rest, Action::Post)?;
            }
        } else if let Some(rest) = after("big blind ").or_else(|| after("button blind ")) {
            // The first post overrules the header, unless it is only the rest of a short stack.
            if let (size, "") = first_word(rest)
                && let size = Some(amount(size)?)
                && (size >= self.record.big_blind || size != self.stack_after_ante(seat))
                && !std::mem::replace(&mut self.has_big_blind, true)
            {
                self.record.big_blind = size;
            }
            self.wager(seat, rest, Action::Post)?;
        } else if let Some(rest) = after("the ante ") {
            self.wager(seat, rest, Action::Ante)?;
        } else if let Some(rest) = after("small & big blinds ") {
            let both = amount(first_word(rest).0)?;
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

    fn set_aside(&mut self, seat: usize, amount: Money) -> Flawed<()> {
        let aside = &mut self.record.seats[seat].aside;
        *aside = aside.and(amount)?;
        Ok(())
    }
}

/// Whether a line that starts with no seat's name has someone play, or move money.
pub fn is_play_of_stranger(line: &str) -> bool {
    const PLAYS: [&str; 7] = [
        "posts", "bets", "calls", "raises", "checks", "folds", "brings",
    ];
    let is_money = |word: &str| currency_of(word).is_some();
    let plays =
        |said: &str| said.split([' ', '(']).any(is_money) || PLAYS.contains(&first_word(said).0);
    line.rsplit_once(": ").is_some_and(|(_, said)| plays(said))
        || line.contains(" collected ")
        || line.contains(" cashed out the hand ")
}

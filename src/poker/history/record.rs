//! One hand as any log tells it.

use std::borrow::Cow;

use arrayvec::{ArrayString, ArrayVec};

use super::error::{Fault, Flawed};
use super::{Money, Variant};
use crate::poker::Card;
use crate::poker::notation::card_of;

pub(super) const MOST_BOARDS: usize = 4;

/// A hand that has been read. It is the same whatever the format of its log.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    /// What the hand was read from, for the lines of errors.
    pub(super) text: &'a str,
    pub(super) first_line: u64,
    pub(super) time: ArrayString<19>,
    /// Each is empty if the log does not say.
    pub(super) site: Cow<'a, str>,
    pub(super) table: Cow<'a, str>,
    pub(super) tournament: &'a str,
    /// `None` in PHH, which does not say.
    pub(super) is_tournament: Option<bool>,
    pub(super) variant: Variant,
    /// The fewest cards that make a whole hand, the board aside.
    pub(super) hole_cards: usize,
    pub(super) currency: Cow<'a, str>,
    pub(super) big_blind: Option<Money>,
    /// Those who were dealt in, clockwise.
    pub(super) seats: Vec<Seat<'a>>,
    pub(super) button: Option<usize>,
    /// The seat of the big blind, if there is no small one.
    pub(super) lone_blind: Option<usize>,
    /// Each with its offset in the text.
    pub(super) events: Vec<(usize, Event)>,
    /// What the house adds to the pot.
    pub(super) gift: Money,
    pub(super) result: Stated,
    /// The log's `Total pot`.
    pub(super) total: Option<Money>,
}

impl<'a> Record<'a> {
    /// Nothing has been read from the text yet.
    #[inline]
    pub(super) fn blank(text: &'a str, first_line: u64) -> Self {
        Self {
            text,
            first_line,
            time: ArrayString::new(),
            site: Cow::Borrowed(""),
            table: Cow::Borrowed(""),
            tournament: "",
            is_tournament: None,
            variant: Variant::Holdem,
            hole_cards: 0,
            currency: Cow::Borrowed(""),
            big_blind: None,
            seats: Vec::new(),
            button: None,
            lone_blind: None,
            events: Vec::new(),
            gift: Money::ZERO,
            result: Stated::Nothing,
            total: None,
        }
    }

    #[inline]
    pub(super) fn add_action(&mut self, offset: usize, seat: usize, action: Action) {
        let event = Event::Player(seat as u8, action);
        self.events.push((offset, event));
    }

    #[inline]
    pub(super) fn add_board(&mut self, offset: usize, run: u8, after: u8, cards: Dealt) {
        let event = Event::Board { run, after, cards };
        self.events.push((offset, event));
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Seat<'a> {
    pub name: Cow<'a, str>,
    pub stack: Option<Money>,
    /// What the player was paid from the pots, or their stack at the end, as the [`Stated`] result has it.
    pub result: Money,
    /// What a cash-out or an insurance added to the winnings, or took from them.
    pub aside: Money,
    /// Whether the player gave up their share of the pots for that.
    pub has_cashed_out: bool,
    /// Whether the log shows their hidden cards as they are dealt; `None` in PHH.
    pub is_hero: Option<bool>,
}

/// How a log says that a hand ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stated {
    Nothing,
    Payouts { rake: Money },
    Stacks,
}

#[derive(Clone, Debug)]
pub(super) enum Event {
    /// A new round of betting, which cards for the first board also start.
    Street,
    /// Cards for one of the boards, after so many that it has or shares with the first.
    Board {
        run: u8,
        after: u8,
        cards: Dealt,
    },
    Player(u8, Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    /// Never counts towards a call, but is layered into side pots as bets are.
    Ante(Money),
    /// Joins the main pot.
    Dead(Money),
    /// A forced bet, by what it adds.
    Post(Money),
    /// The same, by the street's total.
    PostTo(Money),
    Fold,
    Check,
    CheckOrCall,
    Call(Money),
    Bet(Money),
    RaiseTo(Money),
    /// The player can bet no more, whatever is left of their stack.
    AllIn,
    Receive(Dealt),
    Discard(Dealt),
    Show(Dealt),
    Muck,
}

/// Some cards, of which the log may hide any.
#[derive(Clone, Debug, Default)]
pub(super) struct Dealt {
    pub known: ArrayVec<Card, 7>,
    pub hidden: u8,
}

impl Dealt {
    /// Adds cards of two letters each, with or without spaces. One with a `?` is hidden.
    #[inline]
    pub fn and(mut self, text: &str) -> Flawed<Self> {
        let mut rest = text.as_bytes();
        loop {
            let letters;
            (letters, rest) = match *rest {
                [] => return Ok(self),
                [b' ', ref after @ ..] => {
                    rest = after;
                    continue;
                }
                [b'1', b'0', suit, ref after @ ..] => ([b'T', suit], after),
                [rank, suit, ref after @ ..] => ([rank, suit], after),
                [lone] => ([lone, 0], &[][..]),
            };
            if self.len() == self.known.capacity() {
                return Err(Fault::Impossible.quoting("too many cards", text));
            }
            match card_of(letters) {
                Some(card) => self.known.push(card),
                None if letters.contains(&b'?') && letters[1] != 0 => self.hidden += 1,
                None => return Err(Fault::Unreadable.quoting("not cards", text)),
            }
        }
    }

    #[inline]
    pub fn read(text: &str) -> Flawed<Self> {
        Self::default().and(text)
    }

    pub fn len(&self) -> usize {
        self.known.len() + usize::from(self.hidden)
    }
}

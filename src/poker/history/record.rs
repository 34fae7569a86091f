//! The record of one hand, in terms that are the same for every format.

use std::borrow::Cow;

use arrayvec::{ArrayString, ArrayVec};

use super::error::{Fault, FlawResult};
use super::{Money, Variant};
use crate::poker::Card;
use crate::poker::notation::card_of;

/// A hand may be run up to four times.
pub(super) const MOST_BOARDS: usize = 4;

/// A hand that has been read. It is the same whatever the format of its log.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    /// The hand's text, kept to work out the line of an error.
    pub(super) text: &'a str,
    pub(super) first_line: u64,
    pub(super) time: ArrayString<19>,
    /// The site, the table and the tournament are empty if the log does not name them.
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
    /// The players who were dealt in, clockwise.
    pub(super) seats: Vec<Seat<'a>>,
    pub(super) button: Option<usize>,
    /// The seat of the big blind, if nobody posted a small blind before it.
    pub(super) lone_big_blind: Option<usize>,
    /// Each event, after its byte offset in the text.
    pub(super) events: Vec<(usize, Event)>,
    /// What the house adds to the pot.
    pub(super) house_money: Money,
    pub(super) result: StatedResult,
    /// The log's `Total pot`.
    pub(super) total: Option<Money>,
}

impl<'a> Record<'a> {
    /// An empty record, for a reader to fill from `text`.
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
            lone_big_blind: None,
            events: Vec::new(),
            house_money: Money::ZERO,
            result: StatedResult::Nothing,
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
    /// The player's payout or final stack, whichever the [`StatedResult`] says that the log gives.
    pub result: Money,
    /// What a cash-out or an insurance added to the winnings, or took from them.
    pub side_payments: Money,
    /// Whether the player gave up their share of the pots for a cash-out.
    pub has_cashed_out: bool,
    /// Whether the log shows their hidden cards as they are dealt; `None` in PHH.
    pub is_hero: Option<bool>,
}

/// The form in which a log gives a hand's result.
#[derive(Clone, Copy, Debug)]
pub(super) enum StatedResult {
    Nothing,
    Payouts { rake: Money },
    Stacks,
}

#[derive(Clone, Debug)]
pub(super) enum Event {
    /// A new round of betting. Cards for the first board start one without this event.
    Street,
    /// Cards for the board numbered `run`. They come `after` so many cards, which a later run may share
    /// with the first.
    Board {
        run: u8,
        after: u8,
        cards: Dealt,
    },
    Player(u8, Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    /// An ante. It never counts towards a call, but makes side pots as a bet does.
    Ante(Money),
    /// Dead money, which joins the main pot.
    Dead(Money),
    /// A forced bet of this amount.
    Post(Money),
    /// A forced bet that brings the player's total on the street to this amount.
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
    /// Adds cards of two letters each, with or without spaces. A card with a `?` is hidden.
    #[inline]
    pub fn with_more(mut self, text: &str) -> FlawResult<Self> {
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
    pub fn read(text: &str) -> FlawResult<Self> {
        Self::default().with_more(text)
    }

    pub fn len(&self) -> usize {
        self.known.len() + usize::from(self.hidden)
    }
}

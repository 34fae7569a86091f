//! Follows the cards of a hand.

use arrayvec::ArrayVec;

use super::error::{Fault, FlawResult};
use super::record::{Action, Dealt, MOST_BOARDS};
use super::{Record, Variant};
use crate::poker::equity::BOARD;
use crate::poker::{Card, Cards, Error, Hand, Rules};

pub struct CardTracker {
    variant: Variant,
    pub rules: Rules,
    hole_cards: usize,
    /// The bits of the cards that cannot come again.
    seen: u64,
    pub hands: Vec<HeldCards>,
    pub boards: ArrayVec<Dealt, MOST_BOARDS>,
    /// For each board, how many cards it had before the first street with a hidden card.
    known_prefix: [usize; MOST_BOARDS],
    mucks: u8,
}

#[derive(Clone, Default)]
pub struct HeldCards {
    /// The player's cards, in the order in which they became known.
    pub cards: ArrayVec<Card, 7>,
    /// How often the player has drawn cards.
    pub draws: usize,
    /// 1 for the first player to muck, 2 for the second, and so on.
    pub mucked: Option<u8>,
}

pub fn set_of(cards: &[Card]) -> Cards {
    let singles = cards.iter().map(|&card| Cards::from(card));
    singles.fold(Cards::EMPTY, Cards::plus)
}

impl CardTracker {
    pub fn new(record: &Record) -> Self {
        Self {
            variant: record.variant,
            rules: Rules::new(record.variant.game()),
            hole_cards: record.hole_cards,
            seen: 0,
            hands: record.seats.iter().map(|_| HeldCards::default()).collect(),
            boards: [Dealt::default()].into_iter().collect(),
            known_prefix: [0; _],
            mucks: 0,
        }
    }

    #[inline]
    pub fn apply(&mut self, seat: usize, action: &Action) -> FlawResult<()> {
        match action {
            Action::Receive(cards) | Action::Show(cards) => self.reveal(seat, &cards.known)?,
            Action::Discard(_) if self.variant != Variant::DeuceSeven => {
                return Err(Fault::Impossible.because("this game has no draw"));
            }
            Action::Discard(gone) => {
                self.hands[seat].draws += usize::from(gone.len() > 0);
                let held = &mut self.hands[seat].cards;
                // Hidden discards are taken to be the unknown cards. If there are too few of those, any
                // known card may be gone, so all are forgotten.
                let is_any_gone = held.len() + usize::from(gone.hidden) > self.hole_cards;
                let is_gone = |card: &mut Card| is_any_gone || gone.known.contains(card);
                self.seen &= !set_of(held).bits();
                held.retain(|card| !is_gone(card));
                self.seen |= set_of(held).bits();
            }
            // A later draw may deal a folded player's cards again.
            Action::Fold if self.variant == Variant::DeuceSeven => {
                self.seen &= !set_of(&self.hands[seat].cards).bits()
            }
            Action::Muck if self.hands[seat].mucked.is_none() => {
                self.mucks += 1;
                self.hands[seat].mucked = Some(self.mucks);
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn reveal(&mut self, seat: usize, cards: &[Card]) -> FlawResult<()> {
        let mut known = set_of(&self.hands[seat].cards).bits();
        if self.variant.is_stud() {
            known |= set_of(&self.boards[0].known).bits();
        }
        for &card in cards {
            let bit = Cards::from(card).bits();
            // A known card may be shown again, but twice in one list is a duplicate.
            let is_new = known & bit == 0;
            known &= !bit;
            if is_new {
                self.take(card)?;
                let (held, [_, most]) = (&mut self.hands[seat].cards, self.variant.hole_cards());
                if held.len() == most {
                    let cause = format_args!("a player has more than {most} cards");
                    return Err(Fault::Impossible.because(cause));
                }
                held.push(card);
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, card: Card) -> FlawResult<()> {
        let in_deck = self.rules.check_deck(card.into());
        in_deck.map_err(|error| Fault::Impossible.because(error))?;
        let bit = Cards::from(card).bits();
        if self.seen & bit != 0 {
            return Err(Fault::CardTwice.because(Error::Duplicate(card)));
        }
        self.seen |= bit;
        Ok(())
    }

    pub fn deal_board(&mut self, run: usize, after: usize, cards: &Dealt) -> FlawResult<()> {
        if run == self.boards.len() && after <= self.boards[0].len() {
            let shared = self.first_cards(0, after).unwrap_or_default();
            self.boards.push(Dealt {
                known: shared.iter().copied().collect(),
                hidden: (after - shared.len()) as u8,
            });
        }
        let most = match self.variant {
            Variant::DeuceSeven => 0,
            variant if variant.is_stud() => 1,
            _ => BOARD,
        };
        if self.boards.get(run).map(Dealt::len) != Some(after) || after + cards.len() > most {
            return Err(Fault::Impossible.because("the board has no place for these cards"));
        }
        cards.known.iter().try_for_each(|&card| self.take(card))?;
        let board = &mut self.boards[run];
        board.known.extend(cards.known.iter().copied());
        board.hidden += cards.hidden;
        if board.hidden == 0 {
            self.known_prefix[run] = board.len();
        }
        Ok(())
    }

    /// The first `count` cards of a board; `None` if any of them is hidden.
    pub fn first_cards(&self, run: usize, count: usize) -> Option<&[Card]> {
        self.boards[run].known[..self.known_prefix[run]].get(..count)
    }

    pub fn are_boards_whole(&self) -> bool {
        !self.variant.has_flop() || self.boards.iter().all(|board| board.len() == BOARD)
    }

    /// A player's own cards, if all of them are known.
    pub fn hole(&self, seat: usize) -> Option<Cards> {
        let is_stud = self.variant.is_stud();
        let shared = if is_stud { self.boards[0].len() } else { 0 };
        let cards = &self.hands[seat].cards;
        (cards.len() + shared >= self.hole_cards).then(|| set_of(cards))
    }

    /// A player's hand on the board numbered `run`; `None` unless all the cards of both are known.
    pub fn hand(&self, seat: usize, run: usize) -> Option<Hand> {
        let board = &self.boards[run];
        (board.hidden == 0 && self.are_boards_whole()).then_some(())?;
        self.rules.deal(self.hole(seat)?, set_of(&board.known)).ok()
    }
}

//! Turns the actions of a PHH hand into events, and tells whether all its cards were dealt.

use crate::poker::history::error::{Fault, FlawResult};
use crate::poker::history::record::{Action, Dealt};
use crate::poker::history::words::words;
use crate::poker::history::{Money, Record};
use crate::poker::showdown::MOST_SEATS;

/// An amount for each player; `None` for `inf`.
pub type Amounts = Vec<Option<Money>>;

pub struct Actions<'r, 'a> {
    record: &'r mut Record<'a>,
    bring_in: Option<Money>,
    /// The stacks once the antes and blinds are in.
    left: Amounts,
    /// How many cards the board has so far.
    board: usize,
    hands: [PlayerProgress; MOST_SEATS],
}

#[derive(Clone, Copy, Default)]
struct PlayerProgress {
    cards: u8,
    draws: u8,
    is_out: bool,
}

impl<'r, 'a> Actions<'r, 'a> {
    pub fn new(record: &'r mut Record<'a>, bring_in: Option<Money>, left: Amounts) -> Self {
        Self {
            record,
            bring_in,
            left,
            board: 0,
            hands: Default::default(),
        }
    }

    #[inline]
    pub fn add(&mut self, text: &str, offset: usize) -> FlawResult<()> {
        let mut words = words(text, *b" \t").take_while(|word| !word.starts_with('#'));
        let unknown = || Fault::Unreadable.quoting("not an action", text);
        let words: [_; 5] = std::array::from_fn(|_| words.next());
        match words {
            [None, ..] => {}
            [Some("d"), Some("db"), Some(cards), None, _] => {
                let (cards, after) = (Dealt::read(cards)?, self.board.min(5) as u8);
                self.board += cards.len();
                self.record.add_board(offset, 0, after, cards);
            }
            [Some("d"), Some("dh"), Some(player), Some(cards), None] => {
                let (seat, cards) = (self.seat(player)?, Dealt::read(cards)?);
                self.hands[seat].cards = self.hands[seat].cards.saturating_add(cards.len() as u8);
                self.record.add_action(offset, seat, Action::Receive(cards));
            }
            [Some(player), Some(verb), rest, None, _] => {
                let seat = self.seat(player)?;
                let action = self.action(seat, verb, rest)?.ok_or_else(unknown)?;
                self.record.add_action(offset, seat, action);
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    #[inline]
    fn seat(&self, player: &str) -> FlawResult<usize> {
        match player.strip_prefix('p').map(str::parse::<usize>) {
            Some(Ok(number)) if (1..=self.left.len()).contains(&number) => Ok(number - 1),
            _ => Err(Fault::Impossible.quoting("no such player", player)),
        }
    }

    #[inline]
    fn action(
        &mut self,
        seat: usize,
        verb: &str,
        rest: Option<&str>,
    ) -> FlawResult<Option<Action>> {
        let hand = &mut self.hands[seat];
        hand.is_out |= matches!((verb, rest), ("f" | "sm", None));
        Ok(Some(match (verb, rest, self.bring_in) {
            ("f", None, _) => Action::Fold,
            ("cc", None, _) => Action::CheckOrCall,
            ("cbr", Some(total), _) => Action::RaiseTo(Money::read_float(total)?),
            ("pb", None, Some(due)) if due >= Money::ZERO => {
                Action::Post(self.left[seat].map_or(due, |left| left.min(due)))
            }
            ("sm", None, _) => Action::Muck,
            ("sm", Some("-"), _) => Action::Show(Dealt::default()),
            ("sm", Some(cards), _) => Action::Show(Dealt::read(cards)?),
            ("sd", cards, _) => {
                let cards = Dealt::read(cards.unwrap_or_default())?;
                hand.cards = hand.cards.saturating_sub(cards.len() as u8);
                hand.draws = hand.draws.saturating_add(1);
                Action::Discard(cards)
            }
            _ => return Ok(None),
        }))
    }

    /// Refuses a stud or draw hand that lacks cards or `draws`, and notes how many hole cards a flop
    /// game has. This is checked here since only PHH lists every player's cards.
    pub fn finish(self, draws: u8) -> FlawResult<()> {
        let (record, hands) = (self.record, &self.hands[..self.left.len()]);
        if record.variant.has_flop() {
            let [fewest, most] = record.variant.hole_cards();
            record.hole_cards = usize::from(hands[0].cards).clamp(fewest, most);
            return Ok(());
        }
        let mut contenders = hands.iter().filter(|hand| !hand.is_out);
        let lacks_cards = |hand: &PlayerProgress| {
            usize::from(hand.cards) + self.board < record.hole_cards || hand.draws < draws
        };
        if contenders.clone().count() > 1 && contenders.any(lacks_cards) {
            let cause = "the hand is cut off before all its cards are dealt";
            return Err(Fault::Unfinished.because(cause));
        }
        Ok(())
    }
}

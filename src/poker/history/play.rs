//! Plays a record's events through, and refuses a hand that is impossible or unfinished.

use super::betting::{Betting, Bettor, Move};
use super::cards::CardTracker;
use super::error::{Fault, FlawResult};
use super::record::{Action, Event, MOST_BOARDS};
use super::stats::StatsTracker;
use super::{Choice, Decision, Error, Money, Record, Round};

/// A hand as far as it has been played.
pub struct Play<'a> {
    pub record: &'a Record<'a>,
    pub betting: Betting<'a>,
    pub cards: CardTracker,
    pub stats: StatsTracker,
    /// A bit for each player who had not folded when the flop came.
    pub at_flop: u32,
    /// How many cards each board had when a player last had a choice to make.
    pub boards_at_last_choice: [usize; MOST_BOARDS],
}

impl<'a> Play<'a> {
    /// Plays the whole hand, and lists its decisions.
    pub fn with_decisions(record: &'a Record) -> Result<(Self, Vec<Decision>), Error> {
        let mut decisions = Vec::new();
        let play = Self::of(record, |play, made| decisions.push(play.decision(made)))?;
        // Cards that are shown late were held all along, unless the player has drawn since.
        for decision in &mut decisions {
            let last = &play.cards.hands[decision.seat];
            if last.draws == decision.draws {
                decision.cards.clone_from(&last.cards);
            }
        }
        Ok((play, decisions))
    }

    /// Plays the whole hand, and calls `watch` after each move.
    #[inline]
    pub fn of(record: &'a Record, mut watch: impl FnMut(&Self, Move)) -> Result<Self, Error> {
        let mut play = Self {
            record,
            betting: Betting::new(&record.seats),
            cards: CardTracker::new(record),
            stats: StatsTracker::default(),
            at_flop: 0,
            boards_at_last_choice: [0; _],
        };
        let mut play_out = || {
            for (offset, event) in &record.events {
                if let Some(made) = play.apply(event).map_err(|flaw| flaw.at(*offset))? {
                    watch(&play, made);
                }
            }
            let end = record.events.last().map_or(0, |&(offset, _)| offset);
            play.check_end().map_err(|flaw| flaw.at(end))
        };
        play_out().map_err(|flaw| flaw.into_error(record.text, record.first_line))?;
        Ok(play)
    }

    fn check_end(&self) -> FlawResult<()> {
        let has_cards = |&seat: &usize| self.cards.hands[seat].mucked.is_none();
        if self.record.seats.len() < 2 {
            return Err(Fault::Unfinished.because("fewer than two players take part"));
        } else if self.live_seats().next().is_none() {
            return Err(Fault::Impossible.because("every player folds"));
        }
        self.betting.finish()?;
        if self.live_seats().filter(has_cards).count() > 1 && !self.cards.are_boards_whole() {
            return Err(Fault::Unfinished.because("the hand is cut off before its board is whole"));
        }
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, event: &Event) -> FlawResult<Option<Move>> {
        match event {
            Event::Street => self.betting.next_street().map(|()| None),
            Event::Board { run, after, cards } => {
                if *run == 0 {
                    self.betting.next_street()?;
                }
                if (*run, *after) == (0, 0) {
                    self.at_flop = self.live_seats().fold(0, |bits, seat| bits | 1 << seat);
                }
                self.cards
                    .deal_board((*run).into(), (*after).into(), cards)
                    .map(|()| None)
            }
            Event::Player(seat, action) => {
                // In stud and draw, dealing or discarding after some betting starts the next street.
                let starts_street = matches!(action, Action::Receive(_) | Action::Discard(_))
                    && !self.record.variant.has_flop();
                if starts_street && self.betting.has_street_begun {
                    self.betting.next_street()?;
                }
                let made = self.betting.apply((*seat).into(), action)?;
                if let Some(made) = made {
                    self.follow(made);
                }
                self.cards.apply((*seat).into(), action).map(|()| made)
            }
        }
    }

    #[inline]
    fn follow(&mut self, made: Move) {
        self.stats.follow(made, self.round());
        // Some logs have the last player with chips check to the river, which is no choice.
        if made.choice != Choice::Check || made.has_rival {
            for (run, board) in self.cards.boards.iter().enumerate() {
                self.boards_at_last_choice[run] = board.len();
            }
        }
    }

    #[inline]
    fn round(&self) -> Round {
        let rounds = match self.record.variant {
            variant if variant.has_flop() => return Round::of_board(self.cards.boards[0].len()),
            variant if variant.is_stud() => &Round::OF_STUD[..],
            _ => &Round::OF_DRAW,
        };
        rounds[self.betting.street.min(rounds.len() - 1)]
    }

    /// How the hand stood before the move that was just made.
    fn decision(&self, made: Move) -> Decision {
        let (record, players) = (self.record, &self.betting.players);
        let put_in = players.iter().map(|player| player.layered + player.dead);
        let Bettor {
            left, on_street, ..
        } = players[made.seat];
        let stack = left.map(|left| left + made.added);
        // At a site, a call costs a whole big blind even if the blind was posted short. Only a site's
        // hands have a `total`.
        let is_held_to_blind = self.betting.street == 0 && record.total.is_some() && made.has_rival;
        let blind = record
            .big_blind
            .filter(|_| is_held_to_blind && made.to_call > Money::ZERO);
        let full_call = blind.map_or(made.to_call, |blind| {
            made.to_call.max(blind - (on_street - made.added))
        });
        Decision {
            seat: made.seat,
            round: self.round(),
            board_cards: self.cards.boards[0].known.len(),
            choice: made.choice,
            amount: made.added,
            to_call: match made.choice {
                Choice::Call => made.added,
                _ => stack.map_or(full_call, |stack| stack.min(full_call)),
            },
            pot: record.house_money + put_in.sum() - made.added,
            stack,
            live: self.live_seats().count() + usize::from(made.choice == Choice::Fold),
            cards: self.cards.hands[made.seat].cards.clone(),
            draws: self.cards.hands[made.seat].draws,
        }
    }

    /// The seats that have not folded.
    pub fn live_seats(&self) -> impl Iterator<Item = usize> {
        let players = self.betting.players.iter().enumerate();
        players.filter_map(|(seat, player)| (!player.has_folded).then_some(seat))
    }
}

//! Reads a game in mjai: JSON objects, usually one to a line, that are each an event.

mod event;
mod plain;
mod tiles;
pub(super) mod write;

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Deserializer;

use super::LogFault;
use super::json::{self, after_gap, lines_in};
use super::record::{
    GameRecord, HandRecord, LoggedMove, MOST_HANDS, SEATS, TablePlay, USUAL_MOVES,
};
use crate::mahjong::riichi::Players;
use event::MjaiEvent;

/// Twice what a `start_kyoku` needs. Going back no further keeps the time linear.
const MOST_SWALLOWED_BYTES: usize = 2048;
const MOST_RESTARTS: u32 = 10_000;

pub fn read(text: &str, line: u64) -> GameRecord {
    let mut reader = EventReader {
        line,
        ..EventReader::default()
    };
    let mut rest = text.as_bytes();
    loop {
        let (next, lines) = match rest {
            [b'\n', b'{', ..] => (&rest[1..], 1),
            _ => {
                let next = after_gap(rest);
                (next, lines_in(&rest[..rest.len() - next.len()]))
            }
        };
        if next.is_empty() {
            return reader.finish();
        }
        reader.line += lines;
        if let Some((seat, play, after)) = plain::draw_or_discard(next) {
            reader.add_move(seat, play);
            rest = after;
        } else if let Some(fault) = reader.exceeded() {
            reader.keep_hand();
            reader.game.parts.truncate(MOST_HANDS);
            reader.stray = Some(fault.on_line(reader.line));
            reader.game.is_finished = false;
            return reader.finish();
        } else {
            let len = reader.add_event(&text[text.len() - next.len()..]);
            reader.line += lines_in(&next[..len]);
            rest = &next[len..];
        }
    }
}

#[derive(Default)]
struct EventReader {
    game: GameRecord,
    /// The hand from its `start_kyoku` to its `end_kyoku`.
    hand: Option<HandRecord>,
    /// A fault between hands. If moves follow, it was the start of theirs.
    stray: Option<LogFault>,
    line: u64,
    /// The places where reading had to start again.
    restarts: u32,
}

impl EventReader {
    /// The limit that the game has passed, if any.
    fn exceeded(&self) -> Option<LogFault> {
        let too_damaged = "a game has more than the limit of 10,000 pieces that are no JSON; the rest is not read";
        match () {
            () if self.game.parts.len() > MOST_HANDS => Some(GameRecord::too_many_hands()),
            () => (self.restarts > MOST_RESTARTS).then(|| LogFault::unreadable(too_damaged)),
        }
    }

    /// Takes the event at the start of `text`, and says how many bytes to pass.
    #[inline(never)]
    fn add_event(&mut self, text: &str) -> usize {
        #[derive(Deserialize)]
        struct EventName<'a> {
            #[serde(borrow)]
            r#type: Cow<'a, str>,
        }

        let mut events = Deserializer::from_str(text).into_iter::<MjaiEvent>();
        let error = match events.next() {
            Some(Ok(ref event)) => {
                self.take(event).unwrap_or_else(|fault| self.spoil(fault));
                return events.byte_offset();
            }
            Some(Err(error)) => error,
            None => unreachable!("the text is not blank"),
        };
        let mut names = Deserializer::from_str(text).into_iter::<EventName>();
        let len = match names.next().expect("the text is not blank") {
            Ok(name) => {
                if name.r#type == "start_kyoku" {
                    self.open_hand();
                }
                names.byte_offset()
            }
            Err(error) => {
                self.restarts += 1;
                damaged_len(text.as_bytes(), &error)
            }
        };
        self.spoil(error.into());
        len
    }

    fn take(&mut self, event: &MjaiEvent) -> Result<(), LogFault> {
        if let Some((seat, play)) = event.play()? {
            self.add_move(seat, play);
            return Ok(());
        }
        match &*event.name {
            "start_game" => {
                self.game.rules.red_fives = event.aka_flag;
                self.game.names = event.names.as_ref().map(json::names).unwrap_or_default();
            }
            "start_kyoku" => {
                self.open_hand();
                self.hand().deal = Some(event.deal()?);
            }
            "hora" | "ryukyoku" => event.add_to(&mut self.hand().result)?,
            "end_kyoku" => self.close_hand(),
            "end_game" => {
                self.close_hand();
                self.game.final_scores = event.scores()?;
                self.game.is_finished = true;
            }
            "error" => {
                return Err(LogFault::cut_off(
                    "the server stopped the game with an error",
                ));
            }
            // When a stick is paid follows from the moves.
            "reach_accepted" | "none" | "hello" | "join" => {}
            other => {
                return Err(LogFault::unreadable(format_args!(
                    "mjai has no event {other:?}"
                )));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_move(&mut self, seat: u8, play: TablePlay) {
        let line = self.line;
        let hand = self.hand();
        if !hand.result.is_logged() {
            hand.moves.push(LoggedMove { seat, play, line });
        } else if !matches!(play, TablePlay::Indicator(_)) {
            self.spoil(LogFault::impossible("a move after the end of the hand"));
        }
    }

    /// The hand that the event on this line belongs to.
    #[inline(always)]
    fn hand(&mut self) -> &mut HandRecord {
        let (stray, line) = (&mut self.stray, self.line);
        let no_start = || LogFault::cut_off("a hand goes on without a start_kyoku").on_line(line);
        let hand = self.hand.get_or_insert_with(|| HandRecord {
            fault: Some(stray.take().unwrap_or_else(no_start)),
            ..HandRecord::default()
        });
        hand.lines[1] = line;
        hand
    }

    fn open_hand(&mut self) {
        self.close_hand();
        self.game.is_finished = false;
        self.hand = Some(HandRecord {
            moves: Vec::with_capacity(USUAL_MOVES),
            lines: [self.line; 2],
            ..HandRecord::default()
        });
    }

    fn close_hand(&mut self) {
        self.hand.iter_mut().for_each(|hand| hand.has_end = true);
        self.keep_hand();
    }

    fn keep_hand(&mut self) {
        self.game.parts.extend(self.hand.take().map(Ok));
        self.game.parts.extend(self.stray.take().map(Err));
    }

    /// Of several faults in a row, the first is kept.
    #[cold]
    fn spoil(&mut self, fault: LogFault) {
        let kept = self
            .hand
            .as_mut()
            .map_or(&mut self.stray, |hand| &mut hand.fault);
        kept.get_or_insert_with(|| fault.on_line(self.line));
    }

    fn finish(mut self) -> GameRecord {
        self.keep_hand();
        if self.game.parts.is_empty() {
            self.game.parts.push(Err(
                LogFault::cut_off("the game has no hand").on_line(self.line)
            ));
        }
        if is_padded(&self.game) {
            let hands = self.game.parts.iter_mut().flatten();
            hands
                .flat_map(|hand| &mut hand.deal)
                .for_each(|deal| deal.players = Players::Three);
        }
        self.game
    }
}

/// How much to pass of a text whose first value is no JSON: all up to the next object. An event that
/// is cut off may have swallowed the next, so the search starts well before the failure.
fn damaged_len(text: &[u8], error: &serde_json::Error) -> usize {
    let line_ends = memchr::memchr_iter(b'\n', text).take(error.line().saturating_sub(1));
    let failure = line_ends.last().unwrap_or(0) + error.column();
    let from = failure
        .saturating_sub(MOST_SWALLOWED_BYTES)
        .clamp(1, text.len());
    memchr::memchr(b'{', &text[from..]).map_or(text.len(), |at| from + at)
}

/// Whether three play, with lists that have a fourth entry only to fill them up.
fn is_padded(game: &GameRecord) -> bool {
    const LAST: usize = SEATS - 1;
    let hands = || game.parts.iter().flatten();
    let moves = || hands().flat_map(|hand| &hand.moves);
    let skips_last = |pair: &[LoggedMove]| {
        (pair[0].seat, pair[1].seat) == (2, 0) && matches!(pair[1].play, TablePlay::Draw(_))
    };
    let starts_with_nothing = hands()
        .flat_map(|hand| &hand.deal)
        .next()
        .is_some_and(|deal| {
            let is_hidden = deal.hands[LAST].iter().all(Option::is_none);
            is_hidden && deal.scores.is_some_and(|scores| scores[LAST] == 0)
        });
    moves().all(|each| usize::from(each.seat) != LAST)
        && (starts_with_nothing
            || moves().any(|each| each.play == TablePlay::Kita)
            || hands().any(|hand| hand.moves.windows(2).any(skips_last)))
}

//! Reads a game in mjai: JSON objects, usually one to a line, that are each an event.

mod event;
mod plain;
mod tiles;
pub(super) mod write;

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Deserializer;

use super::LogFault;
use super::json::{self, count_line_ends, skip_separators};
use super::record::{
    GameRecord, HandRecord, LoggedMove, MOST_HANDS, SEATS, TablePlay, USUAL_MOVES,
};
use crate::mahjong::riichi::Players;
use event::MjaiEvent;

/// How far before a syntax error the next event is looked for: twice the length of a `start_kyoku`. The
/// bound keeps the time linear.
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
                let next = skip_separators(rest);
                (next, count_line_ends(&rest[..rest.len() - next.len()]))
            }
        };
        if next.is_empty() {
            return reader.finish();
        }
        reader.line += lines;
        if let Some((seat, play, after)) = plain::draw_or_discard(next) {
            reader.add_move(seat, play);
            rest = after;
        } else if let Some(fault) = reader.exceeded_limit() {
            reader.keep_hand();
            reader.game.parts.truncate(MOST_HANDS);
            reader.stray_fault = Some(fault.on_line(reader.line));
            reader.game.is_finished = false;
            return reader.finish();
        } else {
            let len = reader.add_event(&text[text.len() - next.len()..]);
            reader.line += count_line_ends(&next[..len]);
            rest = &next[len..];
        }
    }
}

#[derive(Default)]
struct EventReader {
    game: GameRecord,
    /// The hand from its `start_kyoku` to its `end_kyoku`.
    hand: Option<HandRecord>,
    /// A fault between hands. If moves follow, it was in the `start_kyoku` of their hand.
    stray_fault: Option<LogFault>,
    line: u64,
    /// How often reading has had to start again after text that is no JSON.
    restarts: u32,
}

impl EventReader {
    /// The fault for a limit that the game has exceeded, if any.
    fn exceeded_limit(&self) -> Option<LogFault> {
        let too_damaged = "a game has more than the limit of 10,000 pieces that are no JSON; the rest is not read";
        if self.game.parts.len() > MOST_HANDS {
            return Some(GameRecord::too_many_hands());
        }
        (self.restarts > MOST_RESTARTS).then(|| LogFault::unreadable(too_damaged))
    }

    /// Reads the event at the start of `text`, and gives the number of bytes to skip.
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
                self.take(event)
                    .unwrap_or_else(|fault| self.note_fault(fault));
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
        self.note_fault(error.into());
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
            self.note_fault(LogFault::impossible("a move after the end of the hand"));
        }
    }

    /// The hand that the event on this line belongs to.
    #[inline(always)]
    fn hand(&mut self) -> &mut HandRecord {
        let (stray_fault, line) = (&mut self.stray_fault, self.line);
        let no_start = || LogFault::cut_off("a hand goes on without a start_kyoku").on_line(line);
        let hand = self.hand.get_or_insert_with(|| HandRecord {
            fault: Some(stray_fault.take().unwrap_or_else(no_start)),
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
        self.game.parts.extend(self.stray_fault.take().map(Err));
    }

    /// Marks the open hand as damaged, or else the text between hands. Only the first fault is kept.
    #[cold]
    fn note_fault(&mut self, fault: LogFault) {
        let kept = self
            .hand
            .as_mut()
            .map_or(&mut self.stray_fault, |hand| &mut hand.fault);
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

/// How many bytes to skip, up to the next object, in a text whose first value is no JSON. An event that
/// is cut off may have swallowed the next event, so the search starts well before the error.
fn damaged_len(text: &[u8], error: &serde_json::Error) -> usize {
    let line_ends = memchr::memchr_iter(b'\n', text).take(error.line().saturating_sub(1));
    let failure = line_ends.last().unwrap_or(0) + error.column();
    let from = failure
        .saturating_sub(MOST_SWALLOWED_BYTES)
        .clamp(1, text.len());
    memchr::memchr(b'{', &text[from..]).map_or(text.len(), |at| from + at)
}

/// Whether three play, though the log pads its lists to four entries.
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

//! Reads a game in the JSON of tenhou.net/6: one object, with a list of 17 lists for each hand.

mod lists;
mod order;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::json::{self, WholeNumber, after_gap, lines_in};
use super::record::{GameRecord, HandRecord, MOST_HANDS};
use super::{LogFault, StatedRules};

#[derive(Deserialize)]
struct TenhouGame<'a> {
    #[serde(borrow)]
    log: Vec<&'a RawValue>,
    name: Option<Vec<Value>>,
    rule: Option<TenhouRule>,
    /// For each seat the final score, and then the result with uma.
    sc: Option<Vec<f64>>,
}

#[derive(Deserialize)]
struct TenhouRule {
    disp: Option<String>,
    /// The number of red fives in each suit, or in one.
    aka: Option<f64>,
    aka51: Option<f64>,
    aka52: Option<f64>,
    aka53: Option<f64>,
}

impl TenhouRule {
    fn stated(self) -> StatedRules {
        let label = self.disp.unwrap_or_default();
        // Only a label in Tenhou's own style says something by what it leaves out.
        let is_complete = label.contains(['東', '南']) && !label.contains('間');
        let says = |sign| (label.contains(sign) || is_complete).then(|| label.contains(sign));
        let counts = [self.aka, self.aka51, self.aka52, self.aka53]
            .into_iter()
            .flatten();
        StatedRules {
            red_fives: counts
                .reduce(f64::max)
                .map(|most| most > 0.0)
                .or(says('赤')),
            open_tanyao: says('喰'),
        }
    }
}

/// Reads the object at `start` of a `text` that begins on `line`.
pub fn read(text: &str, start: usize, line: u64) -> GameRecord {
    let (game, len) = read_object(&text[start..], line + lines_in(&text.as_bytes()[..start]));
    with_other_text(game, text, start..start + len, line)
}

/// Reads the link at `start`, whose JSON may be percent-encoded.
pub fn read_url(text: &str, start: usize, line: u64) -> GameRecord {
    let link = text[start..].split(['\n', '\r']).next().unwrap_or_default();
    let (_, encoded) = link.split_once("#json=").unwrap_or_default();
    let decoded = percent_decode_str(encoded).decode_utf8_lossy();
    let (game, _) = read_object(&decoded, line + lines_in(&text.as_bytes()[..start]));
    with_other_text(game, text, start..start + link.len(), line)
}

/// Adds a fault for any text around the game's `own`.
fn with_other_text(
    mut game: GameRecord,
    text: &str,
    own: std::ops::Range<usize>,
    line: u64,
) -> GameRecord {
    let fault_within = |start: usize, end: usize| {
        let at = end - after_gap(&text.as_bytes()[start..end]).len();
        let fault = || LogFault::unreadable("this text is no part of a game");
        (at < end).then(|| Err(fault().on_line(line + lines_in(&text.as_bytes()[..at]))))
    };
    game.parts.splice(..0, fault_within(0, own.start));
    game.parts.extend(fault_within(own.end, text.len()));
    game
}

/// The game at the start of a text, and its length.
fn read_object(text: &str, line: u64) -> (GameRecord, usize) {
    let mut objects = Deserializer::from_str(text).into_iter::<TenhouGame>();
    let fault = match objects.next() {
        Some(Ok(game)) => return (record(game, line), objects.byte_offset()),
        Some(Err(error)) => {
            let line = line + error.line().saturating_sub(1) as u64;
            LogFault::from(error).on_line(line)
        }
        None => LogFault::cut_off("the link has no JSON").on_line(line),
    };
    let mut game = GameRecord::default();
    game.parts.push(Err(fault));
    (game, text.len())
}

fn record(game: TenhouGame, line: u64) -> GameRecord {
    let hand = |lists: &&RawValue| {
        let mut hand = HandRecord {
            lines: [line; 2],
            is_on_one_line: true,
            ..HandRecord::default()
        };
        hand.fault = lists::read(lists.get(), &mut hand)
            .err()
            .map(|fault| fault.on_line(line));
        Ok(hand)
    };
    let mut parts = Vec::from_iter(game.log.iter().take(MOST_HANDS).map(hand));
    let is_whole = game.log.len() <= MOST_HANDS;
    parts.extend((!is_whole).then(|| Err(GameRecord::too_many_hands().on_line(line))));

    let results = game.sc.unwrap_or_default();
    let scores = results
        .iter()
        .step_by(2)
        .map(|&score| WholeNumber::try_from(score).ok());
    let final_scores =
        Option::<Vec<_>>::from_iter(scores).and_then(|scores| json::points(&scores).ok());
    GameRecord {
        names: json::names(game.name.unwrap_or_default()),
        rules: game.rule.map(TenhouRule::stated).unwrap_or_default(),
        parts,
        is_finished: final_scores.is_some(),
        final_scores,
    }
}

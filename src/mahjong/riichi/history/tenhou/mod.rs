//! Reads a game in the JSON of tenhou.net/6: one object, with a list of 17 lists for each hand.

mod lists;
mod order;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::json::{self, WholeNumber, count_line_ends, skip_separators};
use super::record::{GameRecord, HandRecord, MOST_HANDS};
use super::{LogFault, StatedRules};

#[derive(Deserialize)]
struct TenhouGame<'a> {
    #[serde(borrow)]
    log: Vec<&'a RawValue>,
    // The optional keys may be of any type, so that an odd value cannot make the hands unreadable.
    #[serde(default)]
    name: Value,
    #[serde(default)]
    rule: Value,
    /// For each seat the final score, and then the result with uma.
    #[serde(default)]
    sc: Value,
}

/// The letters of a rule label in Tenhou's own style. Only such a label forbids the rules that it
/// leaves out.
const LABEL_LETTERS: &str = "三四般上特鳳東南喰赤速祝";

fn number(value: &Value) -> Option<f64> {
    let spelled = || value.as_str()?.parse().ok();
    value
        .as_f64()
        .or(value.as_bool().map(f64::from))
        .or_else(spelled)
}

fn stated_rules(rule: &Value) -> StatedRules {
    let label = rule["disp"].as_str().unwrap_or_default();
    let is_complete =
        label.contains(['東', '南']) && label.chars().all(|letter| LABEL_LETTERS.contains(letter));
    let says = |letter| (label.contains(letter) || is_complete).then(|| label.contains(letter));
    let red_fives = ["aka", "aka51", "aka52", "aka53"]
        .into_iter()
        .filter_map(|key| number(&rule[key]));
    StatedRules {
        red_fives: red_fives.map(|count| count > 0.0).max().or(says('赤')),
        open_tanyao: says('喰'),
    }
}

/// Reads the object at `start` of a `text` that begins on `line`.
pub fn read(text: &str, start: usize, line: u64) -> GameRecord {
    let (game, len) = read_object(
        &text[start..],
        line + count_line_ends(&text.as_bytes()[..start]),
    );
    with_other_text(game, text, start..start + len, line)
}

/// Reads the link at `start`, whose JSON may be percent-encoded.
pub fn read_link(text: &str, start: usize, line: u64) -> GameRecord {
    let link = text[start..].split(['\n', '\r']).next().unwrap_or_default();
    let (_, encoded) = link.split_once("#json=").unwrap_or_default();
    let decoded = percent_decode_str(encoded).decode_utf8_lossy();
    let (game, _) = read_object(&decoded, line + count_line_ends(&text.as_bytes()[..start]));
    with_other_text(game, text, start..start + link.len(), line)
}

/// Adds a fault for any text before or after the game's `own` range.
fn with_other_text(
    mut game: GameRecord,
    text: &str,
    own: std::ops::Range<usize>,
    line: u64,
) -> GameRecord {
    let fault_within = |start: usize, end: usize| {
        let at = end - skip_separators(&text.as_bytes()[start..end]).len();
        let fault = || LogFault::unreadable("this text is no part of a game");
        (at < end).then(|| Err(fault().on_line(line + count_line_ends(&text.as_bytes()[..at]))))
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
            cites_moves_by_number: true,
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

    let scores = game.sc.as_array().into_iter().flatten().step_by(2);
    let scores = scores.map(|score| WholeNumber::try_from(number(score)?).ok());
    let final_scores =
        Option::<Vec<_>>::from_iter(scores).and_then(|scores| json::points(&scores).ok());
    GameRecord {
        names: json::names(&game.name),
        rules: stated_rules(&game.rule),
        parts,
        is_finished: final_scores.is_some(),
        final_scores,
    }
}

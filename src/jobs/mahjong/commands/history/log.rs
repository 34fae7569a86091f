//! How a file holds riichi games.

use std::any::Any;
use std::ops::Range;

use crate::mahjong::riichi::history::split;
use crate::table::{LogFormat, LogFraming};

pub const NO_GAME_LOG: &str =
    "this is no riichi game log: it has no events of mjai, and no JSON of tenhou.net/6";

/// One format stands for mjai and tenhou.net/6, since a file may mix them.
struct GameLog;

/// The framing of a file that starts with `head`.
pub fn framing(head: &str) -> LogFraming {
    let is_log = split::has_game(head.as_bytes());
    LogFraming {
        id_column: None,
        format: is_log.then_some(&GameLog),
        refusal: NO_GAME_LOG,
        is_refusal_a_row: !is_log,
        companion: None,
    }
}

impl LogFormat for GameLog {
    fn name(&self) -> &'static str {
        "mjai or tenhou.net/6"
    }

    fn is(&self, other: &dyn LogFormat) -> bool {
        (other as &dyn Any).is::<Self>()
    }

    fn last_end(&self, text: &[u8]) -> usize {
        split::last_end(text)
    }

    fn first_item(&self, text: &str) -> Option<Range<usize>> {
        split::first_game(text.as_bytes())
    }

    /// Some servers log their bots' notes, which make a game 20 times as long.
    fn has_long_items(&self) -> bool {
        true
    }
}

//! The names of columns, and the words in them that say whether a column bears on a result.

use crate::jobs::choose::is_vacant;
use crate::jobs::lists::is_among;
use crate::jobs::unread::{is_id_name, unread_columns};
use crate::mahjong::riichi::Flag;
use crate::mahjong::riichi::notation::FLAG_NAMES;
use crate::table::Sample;

pub const HANDS: &[&str] = &["hand", "tiles", "concealed", "tehai", "手牌"];
pub const DIGIT_HANDS: &[&str] = &["hand", "tiles", "hands"];
pub const PLAYERS: &[&str] = &[
    "players",
    "num_players",
    "n_players",
    "player_count",
    "人数",
];
pub const KITAS: &[&str] = &["kita", "kita_count", "num_kita", "nukidora", "nuki"];
pub const DRAWS: &[&str] = &[
    "draw",
    "drawn",
    "draw_tile",
    "drawn_tile",
    "tsumo",
    "tsumo_tile",
    "ツモ",
    "ツモ牌",
];

/// Outcomes, croupier's own results, the hand as it was dealt, and times such as `30s`.
const LABELS: &str = "croupier label answer result outcome correct chosen choice best useful ukeire \
    wait waits waiting machi dahai haipai startinghand time duration elapsed \
    待ち 打牌 受け入れ 有効牌 正解 配牌";
/// Labels only as a whole name: `discard` is a choice, but `discard_pile` holds visible tiles.
const WHOLE_LABELS: &str = "discard discardtile played playedtile";
/// Words in the name of a column whose honours and numbers are seats, names or counts, and no tiles.
pub const NO_TILES: &str = "seat wind round jikaze bakaze kyoku dealer oya name player players game \
    turn yaku shanten han fu honba sticks 風 名";
pub const VISIBLE: &str =
    "seen visible river rivers pond ponds discards discarded kawa sutehai 捨 河";
pub const DORA: &str = "dora doras indicator indicators ドラ 宝牌 寶牌";
pub const URA: &str = "ura uradora 裏 里宝牌";
pub const WON: &str = "win winning agari ron 和了";
pub const REDS: &str = "aka akadora red reds 赤";
/// The first word is also the name of the columns' role.
pub const MELDS: &str = "melds meld calls call furo fuuro 副露 鳴き";
pub const CALLS: &str = "chi pon kan kans ankan minkan open exposed";
pub const OTHERS: &str = "opponent opponents opp loser other others enemy";
pub const DRAWN: &str = "draw drawn tsumo ツモ 自摸";
pub const KITA: &str = "kita nuki nukidora 抜き 拔北";
pub const NORTHS: &str = "north norths pei 北";
pub const SANMA: &str = "sanma threeplayer threeplayers 3p 3player 三麻";

/// What else a flag may be called.
const FLAG_ALIASES: [(&str, Flag); 8] = [
    ("reach リーチ 立直", Flag::Riichi),
    (
        "daburi daburiichi dabururiichi ダブルリーチ ダブリー 両立直",
        Flag::DoubleRiichi,
    ),
    ("一発 一发", Flag::Ippatsu),
    ("rinshankaihou 嶺上開花", Flag::Rinshan),
    ("槍槓", Flag::Chankan),
    ("haiteiraoyue 海底", Flag::Haitei),
    ("houteiraoyui 河底", Flag::Houtei),
    ("chihou 地和", Flag::Chiihou),
];

/// The flag that `key` names. The key must be in the form that [`Sample::plain`] gives.
pub fn flag_named(key: &str) -> Option<Flag> {
    let is_it = |name: &str| name.chars().filter(|&c| c != '-').eq(key.chars());
    let mut all = FLAG_NAMES.iter().chain(&FLAG_ALIASES);
    all.find(|(names, _)| names.split(' ').any(is_it))
        .map(|each| each.1)
}

/// The columns that could still change a result: not read, not guarded, and not named as a label or id.
pub fn open_columns(sample: &Sample) -> Vec<usize> {
    let unread = unread_columns(sample);
    let is_explained = sample.named(&["fu_detail"]).is_some();
    let is_open = |&at: &usize| {
        let name = sample.heading(at);
        // `dora_id` is a tile's number.
        let is_tile = is_id_name(name) && has_word(name, DORA);
        let is_label = has_word(name, LABELS) && !has_word(name, DORA)
            || is_among(WHOLE_LABELS, &sample.key(at));
        // The `4p` of a mode is no tile.
        let is_mode = sample.key(at) == "mode" && !is_vacant(sample, at);
        let is_result = is_explained && sample.key(at) == "sets";
        (unread.contains(&at) || is_tile)
            && !(is_label || is_mode || is_result)
            && !sample.is_looked_at(at)
    };
    sample.columns().filter(is_open).collect()
}

/// Whether a name has one of the `known` words. Up to three words of the name may be run together, and
/// `num` before or `count` after is ignored. Japanese has no spaces, so its words match anywhere.
pub fn has_word(name: &str, known: &str) -> bool {
    let words = Sample::words(name);
    let phrases = Vec::from_iter((1..=3).flat_map(|len| words.windows(len).map(<[_]>::concat)));
    let has = |word: &str| {
        let mut phrases = phrases.iter();
        phrases.any(|phrase| phrase.trim_end_matches("count").trim_start_matches("num") == word)
    };
    known
        .split(' ')
        .any(|word| has(word) || !word.is_ascii() && name.contains(word))
}

//! Checks unread columns that describe part of a win, such as `is_dealer` or `aka`. They are harmless
//! as long as they agree with the columns that are read.

use std::sync::Arc;

use super::measure::MeasureColumns;
use super::players::{PlayersColumn, names_players, players_in};
use super::values::count_in;
use super::win_row::WinColumns;
use crate::jobs::choose::{filled_cells, mention};
use crate::jobs::mahjong::names::{
    CALLS, DORA, KITA, MELDS, NORTHS, REDS, SANMA, URA, flag_named, has_word,
};
use crate::jobs::unread::{Bearing, is_filled};
use crate::jobs::vocabulary::is_common_name;
use crate::mahjong::riichi::{Flag, Flags, Hand, Players, Rules, Situation, WinBy, Wind};
use crate::table::{ErrorKind, Guard, Reject, Row, Sample, excerpt};

/// Whether a win agrees with a count, in which a yes is 1.
type Agrees = fn(&Hand, &Situation, Rules, u8) -> bool;

/// For each part of a win: the words that name its column, the advice for getting it read, and the
/// test of agreement. A column belongs to the first part that its name fits.
#[rustfmt::skip]
const PARTS: [(&str, &str, Agrees); 18] = [
    (REDS, IN_HAND, |hand, _, rules, n| !rules.red_fives || n == hand.red_fives()),
    (KITA, "name it kita", |_, win, _, n| n == win.kita),
    (URA, AS_TILES, |hand, win, rules, n| n == hand.dora_han(win, rules)[1]),
    (DORA, AS_TILES, |hand, win, rules, n| n == hand.dora_han(win, rules)[0]),
    ("honba counter counters repeats tsumibo tsumibou 本場 本场 積み", "name it honba", |_, win, _, n| win.honba == u16::from(n)),
    (STICKS, "name it sticks", |_, win, _, n| win.sticks == u16::from(n)),
    ("doubleriichi wriichi ダブル", AS_FLAGS, |_, win, _, n| (n > 0) == win.flags.has(Flag::DoubleRiichi)),
    ("riichi richi rīchi reach 立直 リーチ 리치", AS_FLAGS, |_, win, _, n| (n > 0) == win.flags.has_any_riichi()),
    ("ippatsu oneshot 一発", AS_FLAGS, |_, win, _, n| (n > 0) == win.flags.has(Flag::Ippatsu)),
    (RARE_FLAGS, AS_FLAGS, |_, _, _, n| n == 0),
    (MELDS, AS_MELDS, |hand, _, _, n| usize::from(n) <= hand.meld_count()),
    (CALLS, AS_MELDS, |hand, _, _, n| usize::from(n) <= hand.meld_count()),
    ("closed menzen 門前", AS_MELDS, |hand, _, _, n| n == u8::from(hand.is_closed())),
    ("tsumo 自摸 ツモ", AS_WIN, |_, win, _, n| n == u8::from(win.win_by == WinBy::Tsumo)),
    ("ron ロン", AS_WIN, |_, win, _, n| n == u8::from(win.win_by == WinBy::Ron)),
    (DEALER, "give the dealer the seat E", |_, win, _, n| n == u8::from(win.seat == Wind::East)),
    (SANMA, "add --players 3", |_, _, rules, n| n == u8::from(rules.players == Players::Three)),
    (NORTHS, "name it kita", |_, win, rules, n| rules.players == Players::Four || n > 4 || n == win.kita),
];
const STICKS: &str = "stick sticks kyotaku kyoutaku deposit deposits riichibou 供託";
const DEALER: &str = "dealer oya 親 庄家";
const RARE_FLAGS: &str = "flag flags rinshan chankan haitei houtei tenhou chiihou renhou lasttile \
    underthesea undertheriver robbing 嶺上 槍槓 海底 河底 天和 地和";
const IN_HAND: &str = "write red fives in the hand as 0m, 0p and 0s, or add --no-red-fives";
const AS_TILES: &str = "give the indicators as tiles in columns dora and ura";
const AS_FLAGS: &str = "move what it says to a column flags";
const AS_MELDS: &str = "move the called sets to a column melds, as pon:555z";
const AS_WIN: &str = "give ron or tsumo in the column win";

fn part_named(name: &str) -> Option<(&'static str, Agrees)> {
    let part = PARTS.iter().find(|part| has_word(name, part.0))?;
    let is_unrelated = has_word(name, "url log name score rank rating rate");
    (!is_unrelated).then_some((part.1, part.2))
}

/// Whether a column is named for a part of a win, and could not hold a player's name or seat as
/// `dealer` or `ron` could.
pub fn names_part(name: &str) -> bool {
    let may_name_player =
        [DEALER, KITA, NORTHS, "ron tsumo tenhou"].map(|words| has_word(name, words));
    part_named(name).is_some() && !may_name_player.contains(&true)
}

/// What the counts or answers in a column of this `name` could add to a win.
pub fn counts(win: &Arc<WinColumns>, rules: Rules, name: &str, column: usize) -> Option<Bearing> {
    let is_settled = win.players.is_given && has_word(name, SANMA);
    let ((remedy, agrees), win) = (part_named(name).filter(|_| !is_settled)?, win.clone());
    // If the name is about nothing but the part, any word in a cell is an answer, even `oui`.
    let is_of_part = |word: &String| {
        has_word(word, "is has was declared five fives count sets") || part_named(word).is_some()
    };
    let takes_words = names_part(name) && Sample::words(name).iter().all(is_of_part);
    let says =
        move |cell: &str| count_in(cell).is_some() || takes_words && is_filled(cell.as_bytes());
    let differs = move |row: Row| {
        let count = count_in(row.trimmed(column));
        win.has_win(row, rules, &|hand, win, rules| {
            !count.is_some_and(|count| agrees(hand, win, rules, count))
        })
    };
    let things = "a part of the win that the other columns lack";
    Some(Bearing::new(things, [remedy.into()], says).only_where(differs))
}

/// What a count of kita or a yes to three players, in a column of this `name`, could add to a table.
pub fn three_players(table: &Arc<MeasureColumns>, name: &str, column: usize) -> Option<Bearing> {
    let [is_kita, is_north, is_sanma] = [KITA, NORTHS, SANMA].map(|words| has_word(name, words));
    let is_sanma = is_sanma && !table.players.is_given;
    let table = (is_kita || is_north || is_sanma).then(|| table.clone())?;
    let differs = move |row: Row| {
        table.read(row).is_ok_and(|(_, view)| match view.players {
            Players::Four => is_kita || is_sanma,
            Players::Three => !is_sanma && count_in(row.trimmed(column)) != Some(view.kita),
        })
    };
    let remedy = if is_sanma {
        "add --players 3"
    } else {
        "name it kita and add --players 3"
    };
    let is_count = |cell: &str| matches!(count_in(cell), Some(1..=4));
    Some(Bearing::new("a sign of three players", [remedy.into()], is_count).only_where(differs))
}

/// What an unread `column` could change by naming another number of players than its row has.
pub fn other_players(players: PlayersColumn, column: usize) -> Option<Bearing> {
    let differs = move |row: Row| players_in(row.trimmed(column)) != players.read(row).ok();
    let bearing = Bearing::new(
        "numbers of players",
        ["name it players".into()],
        names_players,
    );
    (!players.is_given).then(|| bearing.only_where(differs))
}

/// What flags in a `column` could add to a win.
pub fn flags(win: &Arc<WinColumns>, rules: Rules, sample: &Sample, column: usize) -> Bearing {
    // `tenhou` is also a site, and as a win it is too rare to come twice.
    let is_tenhou = |cell: &str| cell.eq_ignore_ascii_case("tenhou");
    let is_site = sample.cells(column).filter(|cell| is_tenhou(cell)).count() > 1;
    let is_dama = |cell: &str| matches!(cell, "dama" | "damaten" | "ダマ");
    let are_flags = move |cell: &str| {
        is_dama(cell) || !(flags_in(cell).is_empty() || is_site && is_tenhou(cell))
    };
    let win = win.clone();
    let add = move |row: Row| {
        win.has_win(row, rules, &|_, win, _| {
            let could_be_dealt = (win.seat, win.win_by) == (Wind::East, WinBy::Tsumo);
            let adds = |flag| !win.flags.has(flag) && (flag != Flag::Tenhou || could_be_dealt);
            flags_in(row.trimmed(column)).into_iter().any(adds)
        })
    };
    let remedy = "move them to a column flags, as riichi ippatsu".to_owned();
    let bearing = Bearing::new("riichi flags", [remedy], are_flags).only_where(add);
    // Most wins have no flag, and there are many words for that.
    let has_any = filled_cells(sample, column).any(are_flags);
    bearing.in_any_cell(has_any && !is_common_name(sample.heading(column)))
}

/// Rejects other text in a `column` that is read as flags because its first rows hold nothing else.
pub fn only_flags(sample: &Sample, column: usize) -> Guard {
    let (name, flag) = mention(sample, column);
    let is_other = |cell: &[u8]| Flags::from_bytes(cell).is_err();
    Guard::new(column, is_filled, is_other, move |row| {
        let cause = format!(
            "{name} is read as flags, but holds {:?} here; if it is something else, add --ignore-column {flag}",
            excerpt(row.trimmed(column))
        );
        Err(Reject::new(ErrorKind::Syntax, cause))
    })
}

/// The flags in a JSON object, or in a cell with nothing but flags, `ron`, `tsumo` and `and`.
fn flags_in(cell: &str) -> Vec<Flag> {
    let mut words = Sample::words(cell);
    if cell.starts_with('{') {
        let is_set = |two: &&[String]| matches!(&*two[1], "true" | "1");
        return Vec::from_iter(
            words
                .windows(2)
                .filter(is_set)
                .filter_map(|two| flag_named(&two[0])),
        );
    }
    words.retain(|word| !matches!(&**word, "ron" | "tsumo" | "ロン" | "ツモ" | "and"));
    let flag = |word: &String| {
        flag_named(if word == "double" {
            "doubleriichi"
        } else {
            word
        })
    };
    Option::from_iter(words.iter().map(flag)).unwrap_or_default()
}

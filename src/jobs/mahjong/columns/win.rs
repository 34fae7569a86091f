//! Finds the columns of a win.

use anyhow::{Result, bail};

use super::players::{KITA, doubts, find_kita};
use super::series::{DORA, MELDS, URA, rivals};
use super::tiles;
use crate::jobs::choose::{is_vacant, mention, mostly};
use crate::jobs::lists::{contains_any, is_among, starts_with_any};
use crate::jobs::mahjong::cells::hand::{HandColumns, TileNotation};
use crate::jobs::mahjong::cells::win::{FIELDS, Field, REQUIRED};
use crate::jobs::mahjong::cells::win_row::{WinColumns, YesOrNo, answer};
use crate::jobs::vocabulary::is_blank;
use crate::mahjong::riichi::notation::FLAG_NAMES;
use crate::mahjong::riichi::{Flag, Players, Tile, WinBy, Wind};
use crate::table::{Role, Sample};

/// What else a flag's column may be called.
const FLAG_ALIASES: [(&str, Flag); 8] = [
    ("reach", Flag::Riichi),
    ("daburi", Flag::DoubleRiichi),
    ("daburiichi", Flag::DoubleRiichi),
    ("dabururiichi", Flag::DoubleRiichi),
    ("rinshankaihou", Flag::Rinshan),
    ("haiteiraoyue", Flag::Haitei),
    ("houteiraoyui", Flag::Houtei),
    ("chihou", Flag::Chiihou),
];

/// Words in the name of a column that may bear on a score.
const PARTS: &str = "aka akadora red reds dora doras uradora ura meld melds call calls furo fuuro \
    chi pon kan kans ankan minkan open closed menzen riichi reach ippatsu rinshan chankan haitei \
    houtei tenhou chiihou renhou tsumo ron dealer oya honba counter counters repeats stick sticks \
    kyotaku kyoutaku deposit deposits kita nuki nukidora sanma flag flags indicator indicators";
/// Text that may bear on a score anywhere in a column's key, since Japanese has no spaces and
/// English has phrases.
const PHRASES: &str = "立直 リーチ ドラ 本場 積み 供託 一発 嶺上 槍槓 海底 河底 天和 地和 自摸 ツモ 副露 鳴き 赤 親 \
    oneshot lasttile underthesea undertheriver robbing";

impl WinColumns {
    pub fn find(
        sample: &mut Sample,
        chosen: Option<&str>,
        notation: TileNotation,
        players: Option<Players>,
    ) -> Result<Self> {
        let tsumo = YesOrNo::find(sample, "tsumo", |name| matches!(name, "tsumo" | "selfdraw"))?;
        let melds = MELDS.find(sample)?;
        let (mut more_dora, mut more_ura) = (DORA.find(sample)?, URA.find(sample)?);
        let mut find = |field| find_field(sample, field, !tsumo.is_empty());
        let fields = [
            find(Field::WinTile)?,
            find(Field::Win)?,
            find(Field::Seat)?,
            find(Field::Round)?,
            more_dora.pop(),
            more_ura.pop(),
            find(Field::Flags)?,
            find(Field::Honba)?,
            find(Field::Sticks)?,
        ];
        let is_missing =
            |&at: &usize| fields[at].is_none() && (at != Field::Win as usize || tsumo.is_empty());
        let missing = Vec::from_iter((0..REQUIRED).filter(is_missing).map(|at| FIELDS[at][0]));
        if !missing.is_empty() && !sample.rows.is_empty() {
            let (missing, columns) = (missing.join(" or "), sample.listing());
            bail!("no column is named {missing}; the columns are {columns}");
        }
        let mut flags = Vec::new();
        for (name, flag) in FLAG_NAMES {
            let is_it =
                |key: &str| key == Sample::plain(name) || FLAG_ALIASES.contains(&(key, flag));
            let columns = YesOrNo::find(sample, name, is_it)?;
            flags.extend(columns.into_iter().map(|column| (column, flag)));
        }
        let kita = find_kita(sample, players.unwrap_or_default());
        sample.assign(kita.as_slice(), Role::Detail(KITA[0]))?;
        // The other columns of tiles are not the hand, however many they hold.
        let tiles = tiles::find_hand(sample, chosen)?;
        sample.assign(&tiles, Role::Item("hand".into()))?;
        let unread = Vec::from_iter(sample.columns().filter_map(|at| unread_part(sample, at)));
        sample.warnings.extend(unread);
        let hand = HandColumns {
            tiles,
            melds,
            notation,
        };
        sample.warnings.extend(doubts(sample, &hand, players));
        Ok(Self {
            hand,
            kita,
            fields,
            more_dora,
            more_ura,
            flags,
            tsumo,
        })
    }
}

/// The column of a field that has only one. Of two columns that are named for the field, the one
/// with the right content wins.
fn find_field(sample: &mut Sample, field: Field, has_tsumo: bool) -> Result<Option<usize>> {
    let names = FIELDS[field as usize];
    let named = Vec::from_iter(names.iter().filter_map(|name| sample.named(&[name])));
    let reads = |cell: &str| match field {
        Field::WinTile => cell.parse::<Tile>().is_ok(),
        Field::Win => cell.parse::<WinBy>().is_ok(),
        Field::Seat | Field::Round => Wind::of_round(cell.as_bytes()).is_ok(),
        _ => true,
    };
    let readable = named.iter().find(|&&at| sample.cells(at).any(reads));
    // Beside `tsumo`, a `win` of anything else says who won, or how much.
    let unreadable = named.first().filter(|_| field != Field::Win || !has_tsumo);
    let Some(&column) = readable.or(unreadable) else {
        return Ok(None);
    };
    let differs = |&other: &usize| {
        let mut rows = sample.rows.iter();
        rows.any(|row| row[other] != row[column] && !is_blank(&row[other]))
    };
    if let Some(other) = sample.namesakes(column).find(differs) {
        bail!(rivals(sample, column, other, names[0]));
    }
    sample.assign(&[column], Role::Detail(names[0]))?;
    Ok(Some(column))
}

/// A warning for a column that is named like part of a win, but is not read.
fn unread_part(sample: &Sample, column: usize) -> Option<String> {
    let (words, key) = (Sample::words(sample.heading(column)), sample.key(column));
    let has_any = |list: &str| words.iter().any(|word| is_among(list, word));
    let mut names = FIELDS.iter().flat_map(|names| names.iter());
    let is_like = has_any(PARTS)
        || contains_any(&key, PHRASES)
        || starts_with_any(&key, "dora uradora meld riichi honba")
        || names.any(|name| Sample::plain(name) == key);
    (is_like && !has_any("expected croupier label id url log name")).then(|| {
        let (column, flag) = mention(sample, column);
        format!(
            "{column} is named like part of a win, but is not read, so scores may lack it; move \
             what it says to seat, melds, dora, ura, flags, honba or sticks, and red fives into \
             the hand as 0m, or add --ignore-column {flag}"
        )
    })
}

impl YesOrNo {
    /// Finds the columns about `subject`, by their keys without an `is`, a `has` or a `flag`.
    fn find(
        sample: &mut Sample,
        subject: &'static str,
        is_it: impl Fn(&str) -> bool,
    ) -> Result<Vec<Self>> {
        let is_named = |&at: &usize| {
            let key = sample.key(at);
            let starts = ["is", "has", "was"];
            let start = starts.iter().find_map(|start| key.strip_prefix(start));
            is_it(start.unwrap_or(&key).trim_end_matches("flag"))
        };
        let mut columns: Vec<usize> = sample.columns().filter(is_named).collect();
        if !columns.is_empty() {
            let answers = mostly(sample, |cell| answer(cell.as_bytes(), subject).is_some());
            columns.retain(|&at| answers.contains(&at) || is_vacant(sample, at));
        }
        sample.assign(&columns, Role::Detail(subject))?;
        let new = |column| Self {
            column,
            subject,
            described: sample.describe(&[column]),
            flag_value: sample.flag_value(&[column]),
        };
        Ok(columns.into_iter().map(new).collect())
    }
}

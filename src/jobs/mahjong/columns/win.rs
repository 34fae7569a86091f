//! Finds the columns of a win.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::series::{DORA, URA, find_melds};
use super::{players, tiles};
use crate::jobs::choose::{filled_cells, is_vacant, mostly};
use crate::jobs::mahjong::cells::further::FurtherTiles;
use crate::jobs::mahjong::cells::hand::HandColumns;
use crate::jobs::mahjong::cells::numbers::NumberedColumns;
use crate::jobs::mahjong::cells::restated;
use crate::jobs::mahjong::cells::win::{FIELDS, Field, REQUIRED};
use crate::jobs::mahjong::cells::win_row::{WinColumns, YesOrNo, answer};
use crate::jobs::mahjong::flags::HandFlags;
use crate::jobs::mahjong::names::{OTHERS, VISIBLE, WON, flag_named, has_word, open_columns};
use crate::jobs::unread::{Bearing, guard, pass_over, still_open};
use crate::mahjong::riichi::notation::FLAG_NAMES;
use crate::mahjong::riichi::{Flags, Players, Rules};
use crate::table::{Role, Row, Sample};

impl WinColumns {
    pub fn find(
        sample: &mut Sample,
        input: &HandFlags,
        rules: Rules,
        given: Option<Players>,
        needs_four: bool,
    ) -> Result<Arc<Self>> {
        let notation = input.notation();
        let chosen = input.chosen(sample)?;
        let tsumo = YesOrNo::find(sample, "tsumo", |name| {
            matches!(name, "tsumo" | "selfdraw" | "ツモ")
        })?;
        let melds = find_melds(sample, notation)?;
        let (mut more_dora, mut more_ura) =
            (DORA.find(sample, notation)?, URA.find(sample, notation)?);
        let mut find = |field| find_field(sample, field, !tsumo.is_empty());
        let mut fields = [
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
            let columns = YesOrNo::find(sample, name, |key| flag_named(key) == Some(flag))?;
            flags.extend(columns.into_iter().map(|column| (column, flag)));
        }
        if fields[Field::Flags as usize].is_none() {
            fields[Field::Flags as usize] = find_flags(sample)?;
        }
        let (mut players, kita) = players::find(sample, given)?;
        players.needs_four = needs_four;
        // The hand is found last, so that no column with another role can pass for it.
        let tiles = chosen
            .clone()
            .map_or_else(|| tiles::find_hand(sample, notation), Ok)?;
        let hand = HandColumns::take(sample, (tiles, chosen.is_some()), melds, notation)?;
        if given.is_none() && !needs_four {
            players::refuse_three(sample, &hand, players)?;
        }
        let numbered = notation
            .format
            .map(|format| NumberedColumns::new(format, sample));
        let win = Arc::new(Self {
            hand,
            fields,
            more_dora,
            more_ura,
            flags,
            tsumo,
            kita,
            players,
            numbered,
        });
        pass_over_unread(&win, sample, rules).map(|()| win)
    }
}

fn pass_over_unread(win: &Arc<WinColumns>, sample: &mut Sample, rules: Rules) -> Result<()> {
    let rows = sample.to_rows();
    for at in open_columns(sample) {
        let name = sample.heading(at).to_owned();
        let mut bearings = Vec::from_iter(restated::other_players(win.players, at));
        if sample.key(at) != "yaku" && !has_word(&name, OTHERS) {
            bearings.push(restated::flags(win, rules, sample, at));
        }
        if ![VISIBLE, WON, OTHERS, "draw drawn"]
            .iter()
            .any(|words| has_word(&name, words))
        {
            let tiles = FurtherTiles::new(sample, &win.hand, at, restated::names_part(&name));
            let remedies = vec!["name it dora, ura or melds".into()];
            bearings.extend(tiles.bearings(sample, &win.hand, remedies, |_| true));
        }
        pass_over(sample, &rows, at, bearings)?;
        // A 0 or a no may contradict the win as well.
        let counts = Vec::from_iter(restated::counts(win, rules, &name, at));
        let open = still_open(sample, &rows, at, counts)?;
        guard(sample, at, |cell| !cell.is_empty(), open);
    }
    Ok(())
}

/// The one column that holds nothing but flags, whatever its name.
fn find_flags(sample: &mut Sample) -> Result<Option<usize>> {
    let are_flags =
        |cell: &str| cell.parse::<Flags>().is_ok() && !cell.eq_ignore_ascii_case("tenhou");
    let mut columns = open_columns(sample);
    columns.retain(|&at| !is_vacant(sample, at) && filled_cells(sample, at).all(are_flags));
    let is_own = |&&at: &&usize| !has_word(sample.heading(at), OTHERS);
    let column = columns.first().filter(is_own).copied();
    sample.assign(column.as_slice(), Role::Detail("flags"))?;
    sample
        .guards
        .extend(column.map(|at| restated::only_flags(sample, at)));
    Ok(column)
}

/// The column of a field that has only one. Of two columns that are named for the field, the one
/// with the right content wins, and the other must not contradict it.
fn find_field(sample: &mut Sample, field: Field, has_tsumo: bool) -> Result<Option<usize>> {
    let names = FIELDS[field as usize];
    let has_key = |name| {
        let (key, sample) = (Sample::plain(name), &*sample);
        sample.columns().filter(move |&at| sample.key(at) == key)
    };
    let named = Vec::from_iter(names.iter().copied().flat_map(has_key));
    let value = move |cell: &str| field.value_of(cell);
    let readable = named
        .iter()
        .find(|&&at| sample.cells(at).any(|cell| value(cell).is_some()));
    // Beside `tsumo`, a `win` of anything else says who won, or how much.
    let unreadable = named.first().filter(|_| field != Field::Win || !has_tsumo);
    let Some(&column) = readable.or(unreadable) else {
        return Ok(None);
    };
    sample.assign(&[column], Role::Detail(names[0]))?;
    for other in named.into_iter().filter(|&at| at != column) {
        let remedy = format!("add --ignore-column {}", sample.flag_value(&[column]));
        let differs = move |row: Row| value(row.trimmed(other)) != value(row.trimmed(column));
        let rival = Bearing::new(
            "a second value for one part of a win",
            [remedy],
            move |cell| value(cell).is_some(),
        );
        pass_over(
            sample,
            &sample.to_rows(),
            other,
            vec![rival.only_where(differs)],
        )?;
    }
    Ok(Some(column))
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

//! Finds a hand and the visible tiles around it, for `shanten` and `discard`.

use std::sync::Arc;

use anyhow::Result;

use super::{digits, players, series, tiles};
use crate::jobs::choose::{NoItems, filled_cells, is_vacant};
use crate::jobs::mahjong::cells::further::FurtherTiles;
use crate::jobs::mahjong::cells::hand::HandColumns;
use crate::jobs::mahjong::cells::measure::MeasureColumns;
use crate::jobs::mahjong::cells::numbers::{FORMAT_FLAGS, NumberedColumns, tile_numbers};
use crate::jobs::mahjong::cells::restated;
use crate::jobs::mahjong::flags::MeasureFlags;
use crate::jobs::mahjong::names::{self, CALLS, DORA, DRAWN, HANDS, MELDS, VISIBLE, has_word};
use crate::jobs::mahjong::recognise::weigh_tiles;
use crate::jobs::unread::pass_over;
use crate::jobs::vocabulary::yes_or_no;
use crate::table::{Role, Row, Sample};

impl MeasureColumns {
    /// Finds the columns and guards the unread ones. Unless the command `discards`, visible tiles matter
    /// only to a hand that waits to draw.
    pub fn find(flags: &MeasureFlags, sample: &mut Sample, discards: bool) -> Result<Arc<Self>> {
        let (notation, chosen) = (flags.notation(), flags.input.chosen(sample)?);
        let seen = flags.chosen_seen(sample)?;
        let seen = seen.map_or_else(|| series::SEEN.find(sample, notation), Ok)?;
        let dora = series::DORA.find(sample, notation)?;
        let seen = seen.into_iter().map(|at| (at, "seen"));
        let visible = Vec::from_iter(seen.chain(dora.into_iter().map(|at| (at, "dora"))));
        let (players, kita) = players::find(sample, flags.seating.players)?;
        let melds = series::find_melds(sample, notation)?;
        let tiles = chosen
            .clone()
            .map_or_else(|| find_hand(flags, sample), Ok)?;
        let hand = HandColumns::take(sample, (tiles, chosen.is_some()), melds, notation)?;
        if flags.seating.players.is_none() {
            players::refuse_three(sample, &hand, players)?;
        }
        // A column `tsumo` of yes and no says how a hand was won, and holds no drawn tile.
        let is_tile =
            |cell: &str| notation.count(cell) == Some(1) && yes_or_no(cell.as_bytes()).is_none();
        let is_draw =
            |&at: &usize| sample.cells(at).next().is_none() || sample.cells(at).any(is_tile);
        let draw = sample
            .named(names::DRAWS)
            .filter(|at| chosen.is_none() && is_draw(at));
        sample.assign(draw.as_slice(), Role::Detail("draw"))?;
        let numbered = notation
            .format
            .map(|format| NumberedColumns::new(format, sample));
        let table = Arc::new(Self {
            hand,
            draw,
            visible,
            kita,
            players,
            numbered,
        });
        pass_over_unread(&table, flags, sample, discards).map(|()| table)
    }
}

fn find_hand(flags: &MeasureFlags, sample: &Sample) -> Result<Vec<usize>> {
    let unread = |row: &Vec<String>| Vec::from_iter(sample.columns().map(|at| row[at].clone()));
    let has_tiles = sample.rows.iter().any(|row| weigh_tiles(&unread(row)) > 0);
    if has_tiles || sample.named(HANDS).is_some() || flags.notation().format.is_some() {
        return tiles::find_hand(sample, flags.notation());
    }
    let cells = sample.rows.iter().take(1).flatten();
    let numbers = cells
        .filter_map(|cell| tile_numbers(cell.as_bytes()))
        .flatten()
        .count();
    digits::find_hand(sample, 13..=14).map_err(|error| match numbers {
        4.. => NoItems(format!("{error}; numbers from 0 need {FORMAT_FLAGS}")).into(),
        _ => error,
    })
}

fn pass_over_unread(
    table: &Arc<MeasureColumns>,
    flags: &MeasureFlags,
    sample: &mut Sample,
    discards: bool,
) -> Result<()> {
    let (rows, mut open, hand) = (sample.to_rows(), names::open_columns(sample), &table.hand);
    let is =
        |at: usize, lists: &[&str]| lists.iter().any(|list| has_word(sample.heading(at), list));
    open.retain(|&at| !is(at, &[names::URA, names::WON]));
    let further = |at| {
        FurtherTiles::new(
            sample,
            hand,
            at,
            is(at, &[VISIBLE, DORA, DRAWN, MELDS, CALLS]),
        )
    };
    // `--seen-column` replaces the detected columns, so the advice must list every column of tiles.
    let is_seen = |&at: &usize| {
        let tiles = open.contains(&at).then(|| further(at));
        table.visible.contains(&(at, "seen"))
            || tiles.is_some_and(|tiles| filled_cells(sample, at).any(|cell| tiles.are_in(cell)))
    };
    let seen = Vec::from_iter((0..sample.width()).filter(is_seen));
    let all_seen = sample.flag_value(&seen);
    let bearings_of = |&at: &usize| {
        let with_this = format!("{all_seen},{}", sample.flag_value(&[at]));
        let list = if seen.contains(&at) {
            &all_seen
        } else {
            with_this.trim_start_matches(',')
        };
        let mut remedies = vec![format!("add --seen-column {list}")];
        if hand.notation.format.is_none()
            && sample.cells(at).all(|cell| cell.parse::<u64>().is_ok())
            && !is_vacant(sample, at)
        {
            remedies[0] += " --format digits";
        }
        let is_single =
            sample.cells(at).map(|cell| hand.notation.count(cell)).max() == Some(Some(1));
        if is(at, &[DRAWN]) || is_single && !is(at, &[VISIBLE, DORA]) {
            let with_draw = sample.flag_value(&[&hand.tiles[..], &[at]].concat());
            remedies.push(format!("add --column {with_draw} if it was drawn"));
        }
        let is_settled = flags.seen_column.is_some() && !is(at, &[DORA, DRAWN, MELDS, CALLS])
            || flags.input.column.is_some() && is(at, &[DRAWN]);
        let mut bearings = Vec::from_iter(restated::three_players(table, sample.heading(at), at));
        bearings.extend(restated::other_players(table.players, at));
        if !is_settled {
            let table = table.clone();
            let matter = move |row: Row| discards || table.waits_to_draw(row);
            bearings.extend(further(at).bearings(sample, hand, remedies, matter));
        }
        (at, bearings)
    };
    let all = Vec::from_iter(open.iter().map(bearings_of));
    all.into_iter()
        .try_for_each(|(at, bearings)| pass_over(sample, &rows, at, bearings))
}

//! Finds a hand and the visible tiles around it, for `shanten` and `discard`.

use anyhow::{Result, bail, ensure};

use super::players::doubts;
use super::series::{MELDS, SEEN, rivals};
use super::{digits, tiles};
use crate::jobs::choose::{is_vacant, mention, mostly};
use crate::jobs::lists::{contains_any, is_among};
use crate::jobs::mahjong::cells::hand::HandColumns;
use crate::jobs::mahjong::cells::measure::MeasureColumns;
use crate::jobs::mahjong::flags::MeasureFlags;
use crate::jobs::vocabulary::{Blank, VOCABULARY};
use crate::mahjong::riichi::Tile;
use crate::table::{Recogniser, Role, Sample};

pub static RECOGNISER: Recogniser = Recogniser {
    weigh: |cells| match tiles::weigh(cells) {
        // A short hand of digits is told from an id only by being alone in its row.
        0 if matches!(cells, [only] if only.trim().parse::<u64>().is_ok()) => 1,
        0 => digits::weigh(cells),
        weight => weight,
    },
    is_garbled: tiles::is_garbled,
    knows_name: |name| tiles::HAND.names.contains(&name) || MELDS.names.contains(&name),
    vocabulary: &VOCABULARY,
};

impl MeasureColumns {
    /// Finds the hand among the columns that have no role yet.
    pub fn find(
        flags: &MeasureFlags,
        sample: &mut Sample,
        visible: Vec<(usize, &'static str)>,
        kita: Option<usize>,
    ) -> Result<Self> {
        sample.assign(kita.as_slice(), Role::Detail("kita"))?;
        let melds = find_melds(sample)?;
        let has_tiles = sample.rows.iter().any(|row| {
            let cells: Vec<String> = sample.columns().map(|at| row[at].clone()).collect();
            tiles::weigh(&cells) > 0
        });
        let is_bare =
            !has_tiles && flags.input.column.is_none() && sample.named(tiles::HAND.names).is_none();
        let tiles = if is_bare {
            let tiles = digits::find_hand(sample, 13..=14)?;
            digits::refuse_spaced_id(sample, &tiles)?;
            tiles
        } else {
            tiles::find_hand(sample, flags.input.column.as_deref())?
        };
        digits::suspect_row_numbers(sample, &tiles);
        sample.assign(&tiles, Role::Item("hand".into()))?;
        if flags.input.column.is_none() {
            sample.warnings.extend(unread_draw(sample, &tiles));
        }
        let vacant = Vec::from_iter(sample.columns().filter(|&at| is_vacant(sample, at)));
        sample.watched.extend(&vacant);
        let hand = HandColumns {
            tiles,
            melds,
            notation: flags.notation(),
        };
        let doubts = doubts(sample, &hand, flags.seating.players);
        sample.warnings.extend(doubts);
        let watch = |at| (at, unread_melds(sample, at));
        Ok(Self {
            hand,
            visible,
            kita,
            players: flags.players(),
            watched: vacant.into_iter().map(watch).collect(),
        })
    }
}

/// The columns of the melds, by their names or else by what they hold.
fn find_melds(sample: &mut Sample) -> Result<Vec<usize>> {
    let named = MELDS.find(sample)?;
    let others = mostly(sample, MELDS.holds);
    if !named.is_empty() {
        let unread: Vec<_> = others.iter().map(|&at| unread_melds(sample, at)).collect();
        sample.warnings.extend(unread);
        return Ok(named);
    }
    let is_rival = |&&at: &&usize| sample.stem(at) != sample.stem(others[0]);
    if let Some(&rival) = others.iter().find(is_rival) {
        bail!(rivals(sample, others[0], rival, "melds"));
    }
    sample.assign(&others, Role::Detail("melds"))?;
    Ok(others)
}

/// A warning for a tile that was drawn to the hand, which the result may be meant to have.
fn unread_draw(sample: &Sample, hand: &[usize]) -> Option<String> {
    const NAMES: &str = "draw drawn draw_tile drawn_tile tsumo tsumo_tile";
    let is_tile = |cell: &str| {
        cell.parse::<Tile>().is_ok() || Blank::of(cell.as_bytes()) == Some(Blank::Empty)
    };
    let draw = NAMES.split(' ').find_map(|name| sample.named(&[name]));
    let draw = draw.filter(|&at| sample.cells(at).all(is_tile))?;
    let (column, flag) = mention(sample, draw);
    let all = sample.flag_value(&[hand, &[draw]].concat());
    Some(format!(
        "{column} is named as a drawn tile, but is not read; add --column {all}, or \
         --ignore-column {flag}"
    ))
}

fn unread_melds(sample: &Sample, column: usize) -> String {
    let (column, flag) = mention(sample, column);
    format!(
        "{column} holds melds, but is not read; name the melds' columns meld1, meld2…, or add \
         --ignore-column {flag}"
    )
}

/// The columns that `--seen-column` names, which get their role.
pub fn seen_columns(flags: &MeasureFlags, sample: &mut Sample) -> Result<Vec<usize>> {
    let list = flags.seen_column.as_ref().filter(|_| sample.width() > 0);
    let mut columns = list.map_or(Ok(Vec::new()), |list| sample.select(list))?;
    columns.sort_unstable();
    columns.dedup();
    let hand = sample.named(tiles::HAND.names);
    let hand = hand.filter(|_| flags.input.column.is_none());
    ensure!(
        hand.is_none_or(|hand| !columns.contains(&hand)),
        "--seen-column is for tiles outside the hand, and takes in {}",
        sample.describe(hand.as_slice())
    );
    sample.assign(&columns, Role::Detail("seen"))?;
    Ok(columns)
}

/// Words in the name of a column whose tiles lie on the table.
const VISIBLE: &str = "seen visible river rivers pond ponds discards discarded kawa sutehai dora";
const VISIBLE_IN_JAPANESE: &str = "捨 河 ドラ";

/// A warning for columns of tiles that are named as lying on the table. Unless other columns were
/// chosen, a column of the series `seen` is left out only if it repeats another.
pub fn unread_visible(sample: &Sample, is_chosen: bool) -> Option<String> {
    let is_named = |&at: &usize| {
        let words = Sample::words(sample.heading(at));
        let is_visible = words.iter().any(|word| is_among(VISIBLE, word))
            || contains_any(sample.heading(at), VISIBLE_IN_JAPANESE);
        is_visible && (is_chosen || sample.stem(at) != "seen")
    };
    let unread = Vec::from_iter(mostly(sample, SEEN.holds).into_iter().filter(is_named));
    let (described, flag_value) = (sample.describe(&unread), sample.flag_value(&unread));
    (!unread.is_empty()).then(|| {
        format!(
            "the tiles in {described} seem to be visible, but do not come off useful_count; name \
             them beside any others, as in --seen-column {flag_value}, or add --ignore-column {flag_value}"
        )
    })
}

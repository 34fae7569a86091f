//! Finds the parts of a hand or a win that may be spread over columns, as `dora1,dora2,kan_dora`.

use anyhow::Result;

use crate::jobs::choose::{is_vacant, mostly};
use crate::jobs::lists::{is_among, without_ending};
use crate::jobs::lookalikes::tile_count;
use crate::jobs::mahjong::cells::hand::TileNotation;
use crate::jobs::mahjong::cells::values::count_in;
use crate::jobs::mahjong::names::{self, CALLS, OTHERS, has_word, open_columns};
use crate::jobs::unread::{Bearing, guard};
use crate::jobs::vocabulary::is_blank;
use crate::table::{Role, Row, Sample};

/// The stems that the columns of one part may have, with spaces between them. The first stem is also
/// the name of the columns' role.
pub struct Series(&'static str);

const MELDS: Series = Series(names::MELDS);
pub const DORA: Series = Series("dora indicator indicators ドラ表示 ドラ表示牌");
pub const URA: Series = Series("ura uradora 裏ドラ表示 裏ドラ表示牌");
pub const SEEN: Series = Series(
    "seen seentiles visible visibletiles discards river rivers pond ponds kawa sutehai 河 捨て牌 捨牌",
);

impl Series {
    /// The columns to join, which get their role.
    pub fn find(&self, sample: &mut Sample, notation: TileNotation) -> Result<Vec<usize>> {
        let part = self.0.split(' ').next().unwrap_or_default();
        let mut columns = Vec::from_iter(sample.columns());
        columns.retain(|&at| is_among(self.0, &stem(sample, at)));
        columns.retain(|&at| could_hold(sample, at, part, notation));
        // Visible tiles under two names may overlap.
        let first = columns
            .iter()
            .map(|&at| stem(sample, at))
            .min_by_key(|stem| stem != part);
        columns.retain(|&at| part != "seen" || first == Some(stem(sample, at)));
        drop_repeats(sample, &mut columns, notation);
        sample.assign(&columns, Role::Detail(part))?;
        Ok(columns)
    }
}

/// A column's key without its number, its `kan` and an ending such as `indicator`.
fn stem(sample: &Sample, column: usize) -> String {
    let pattern = sample.pattern(column).replacen("kan", "", 1);
    let stem = without_ending(&pattern, "indicators indicator markers marker ind");
    let stem = stem.filter(|stem| !stem.is_empty());
    stem.unwrap_or(&pattern).to_owned()
}

/// Whether a column that is named for `part` could hold its tiles, rather than a count such as the dora
/// in the hand. Unreadable text under the part's own name passes, so that its rows are rejected.
fn could_hold(sample: &Sample, column: usize, part: &str, notation: TileNotation) -> bool {
    let count =
        |cell: &str| count_in(cell).filter(|&count| count < 136 && tile_count(cell).is_none());
    let cells = sample.cells(column);
    let are_counts = cells
        .clone()
        .filter_map(count)
        .any(|count| count > 0 || part == "melds")
        && cells
            .clone()
            .all(|cell| count(cell).is_some() || is_blank(cell));
    let holds = |cell: &str| notation.holds_melds(cell) || notation.count(cell).is_some();
    (!are_counts || notation.format.is_some() && part != "melds")
        && (stem(sample, column) == part
            || is_vacant(sample, column)
            || sample.cells(column).any(holds))
}

/// Leaves out the columns that only repeat parts of another, as `dora1,dora2` may beside `dora`, and
/// guards them. A second column for the whole, such as `indicators`, is left unread.
fn drop_repeats(sample: &mut Sample, columns: &mut Vec<usize>, notation: TileNotation) {
    let is_kan = |at: usize| sample.key(at).contains("kan");
    let is_whole = |at: usize| sample.key(at) == sample.pattern(at) && !is_kan(at);
    let wholes = columns.iter().copied().filter(|&at| is_whole(at));
    let Some(whole) = wholes.min_by_key(|&at| is_vacant(sample, at)) else {
        return;
    };
    let is_later = |at| is_kan(at) || sample.key(at).contains(|c| matches!(c, '2'..='9'));
    let repeats = |at: usize| {
        let is_first_of_series = !is_later(at) && !is_whole(at);
        let mut rows = sample.rows.iter();
        (is_first_of_series || at != whole && !is_vacant(sample, at))
            && rows.all(|row| notation.repeats(&row[at], &row[whole], is_later(at)))
    };
    let repeated = Vec::from_iter(
        columns
            .iter()
            .filter(|&&at| repeats(at))
            .map(|&at| is_kan(at)),
    );
    let unread = columns.extract_if(.., |&mut at| at != whole && repeated.contains(&is_kan(at)));
    let unread = Vec::from_iter(unread.map(|at| (at, is_later(at))));
    columns.retain(|&at| !is_whole(at) || sample.key(at) == sample.key(whole));
    for (at, is_later) in unread {
        let adds = move |row: Row| !notation.repeats(row.trimmed(at), row.trimmed(whole), is_later);
        let remedy = format!("move it to {}", sample.describe(&[whole]));
        let more = Bearing::new("tiles", [remedy], |_| true).only_where(adds);
        guard(sample, at, |cell| !cell.is_empty(), vec![more]);
    }
}

/// The columns of the melds, by their names or else by what they hold.
pub fn find_melds(sample: &mut Sample, notation: TileNotation) -> Result<Vec<usize>> {
    let mut columns = MELDS.find(sample, notation)?;
    if columns.is_empty() {
        let unread = open_columns(sample);
        columns = mostly(sample, |cell| notation.holds_melds(cell));
        columns.retain(|at| unread.contains(at) && !has_word(sample.heading(*at), OTHERS));
        let first = columns.first().map(|&at| sample.stem(at));
        let is_call = |at: usize| is_among(CALLS, &sample.stem(at));
        columns.retain(|&at| first == Some(sample.stem(at)) || is_call(at));
        sample.assign(&columns, Role::Detail("melds"))?;
    }
    Ok(columns)
}

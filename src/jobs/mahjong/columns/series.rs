//! Finds the parts of a hand or a win that may be spread over columns, as `dora1,dora2,kan_dora`.

use anyhow::{Result, bail};

use crate::jobs::choose::{is_vacant, mostly};
use crate::jobs::lists::without_ending;
use crate::jobs::lookalikes::holds_melds;
use crate::jobs::mahjong::cells::win::{FIELDS, Field};
use crate::jobs::vocabulary::is_blank;
use crate::mahjong::riichi::Tiles;
use crate::table::{Role, Sample};

pub struct Series {
    /// The names of a column that holds the whole part; the earlier wins.
    pub names: &'static [&'static str],
    /// What is left of a column's key without its number, its `kan` and its `indicator`.
    stems: &'static [&'static str],
    /// Whether a cell reads as this part.
    pub holds: fn(&str) -> bool,
}

pub const MELDS: Series = Series {
    names: &["melds", "meld", "calls"],
    stems: &["melds", "meld", "calls", "call"],
    holds: holds_melds,
};
pub const DORA: Series = Series {
    names: FIELDS[Field::Dora as usize],
    stems: &["dora"],
    holds: are_tiles,
};
pub const URA: Series = Series {
    names: FIELDS[Field::Ura as usize],
    stems: &["ura", "uradora"],
    holds: are_tiles,
};
pub const SEEN: Series = Series {
    names: &["seen"],
    stems: &["seen"],
    holds: are_tiles,
};

fn are_tiles(cell: &str) -> bool {
    cell.parse::<Tiles>().is_ok()
}

impl Series {
    /// The columns to join, which get their role.
    pub fn find(&self, sample: &mut Sample) -> Result<Vec<usize>> {
        let is_member = |&at: &usize| self.stems.contains(&&*stem(&sample.pattern(at)));
        let members: Vec<usize> = sample.columns().filter(is_member).collect();
        if members.is_empty() {
            return Ok(members);
        }
        let filled = mostly(sample, self.holds);
        // A count, such as that of the dora in the hand, may have the same name.
        let is_count = |at: usize| {
            let mut cells = sample.cells(at).filter(|cell| !is_blank(cell)).peekable();
            cells.peek().is_some() && cells.all(|cell| cell.parse::<f64>().is_ok())
        };
        let is_zeros =
            |at: usize| sample.cells(at).any(|cell| cell == "0") && !filled.contains(&at);
        let is_number = |&at: &usize| is_count(at) || is_zeros(at);
        let (counts, mut columns): (Vec<_>, Vec<_>) = members.into_iter().partition(is_number);
        let named = sample.named(self.names);
        if columns.is_empty() {
            // The column's rows are then rejected, which is better than scoring them without this
            // part.
            columns.extend(named.filter(|at| counts.contains(at)));
        }
        let is_whole = |at: usize| {
            !sample.key(at).contains(char::is_numeric) && !sample.key(at).contains("kan")
        };
        let first_whole = columns.iter().copied().find(|&at| is_whole(at));
        if let Some(whole) = named.filter(|at| columns.contains(at)).or(first_whole) {
            let is_repeat = |&&at: &&usize| at != whole && repeats(sample, at, whole);
            let repeats = columns.iter().filter(is_repeat);
            let repeats: Vec<String> = repeats.map(|&at| stem_with_kan(sample, at)).collect();
            columns.retain(|&at| at == whole || !repeats.contains(&stem_with_kan(sample, at)));
            let is_rival = |at: usize| is_whole(at) && sample.key(at) != sample.key(whole);
            let mut others = columns.iter().copied().filter(|&at| is_rival(at));
            if let Some(rival) = others.find(|at| filled.contains(at)) {
                bail!(rivals(sample, whole, rival, self.names[0]));
            }
            columns.retain(|&at| !is_rival(at));
        }
        sample.assign(&columns, Role::Detail(self.names[0]))?;
        Ok(columns)
    }
}

fn stem(pattern: &str) -> String {
    let stem = without_ending(pattern, "indicators indicator markers marker ind");
    stem.unwrap_or(pattern).replacen("kan", "", 1)
}

fn stem_with_kan(sample: &Sample, column: usize) -> String {
    let pattern = sample.pattern(column);
    stem(&pattern) + if pattern.contains("kan") { "kan" } else { "" }
}

/// Whether a column only says again what is in the `whole`. A later indicator may be the same tile
/// as the first, so it repeats only a longer cell.
fn repeats(sample: &Sample, part: usize, whole: usize) -> bool {
    let key = sample.key(part);
    let is_first = !key.contains("kan") && !key.contains(|c| matches!(c, '2'..='9'));
    let is_within = |row: &Vec<String>| {
        let (part, whole) = (&row[part], &row[whole]);
        let mut pieces = part.split_inclusive(char::is_alphabetic);
        let has_piece = |piece: &str| {
            let (numbers, suit) = piece.split_at(piece.floor_char_boundary(piece.len() - 1));
            let mut groups = whole.split_inclusive(char::is_alphabetic);
            groups.any(|group| group.ends_with(suit) && group.contains(numbers.trim()))
        };
        (is_first || whole.len() > part.len()) && pieces.all(has_piece)
    };
    let mut rows = sample.rows.iter().filter(|row| !is_blank(&row[part]));
    !is_vacant(sample, part) && rows.all(is_within)
}

/// The refusal of two columns that could each be one `part` of a win.
pub fn rivals(sample: &Sample, first: usize, second: usize, part: &str) -> String {
    format!(
        "{} could each be the {part}, and they differ; add --ignore-column {} or --ignore-column {}",
        sample.describe(&[first, second]),
        sample.flag_value(&[first]),
        sample.flag_value(&[second])
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_is_joined_but_not_with_its_own_sum() {
        for (text, wanted) in [
            ("dora1,Dora 2,kan_dora,ura\n1m,,1m,2m", &[0, 1, 2][..]),
            ("dora,dora2,kanDoraIndicator\n1m,1m,1m", &[0, 1, 2]),
            ("dora,dora1,dora2,dora3\n14m,1m,4m,", &[0]),
            ("dora,kan_dora\n1m 4s,4s", &[0]),
            ("dora,dora_indicators,dora_count\n2,1m,2", &[1]),
            ("dora,dora_indicator\n1m,1m", &[0]),
            ("dora\n2", &[0]),
        ] {
            assert_eq!(DORA.find(&mut Sample::of(text)).unwrap(), wanted, "{text}");
        }
        assert!(
            DORA.find(&mut Sample::of("dora,dora_indicator\n2m,1m"))
                .is_err()
        );
    }
}

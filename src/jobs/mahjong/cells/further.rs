//! Looks for tiles and melds in the columns that a command does not read.

use super::hand::{HandColumns, TileNotation};
use super::numbers::{is_list, tile_numbers};
use crate::jobs::choose::ENOUGH_ROWS;
use crate::jobs::mahjong::names::{NO_TILES, has_word};
use crate::jobs::unread::Bearing;
use crate::jobs::vocabulary::{is_common_name, yes_or_no};
use crate::mahjong::riichi::Tiles;
use crate::table::{Row, Sample};

/// Which cells of one column count as tiles.
#[derive(Clone, Copy)]
pub struct FurtherTiles {
    column: usize,
    notation: TileNotation,
    /// Whether the column is named for something that the command reads.
    is_named: bool,
    /// Whether a cell of honours such as `1z` counts as tiles, rather than as a seat.
    takes_honours: bool,
    /// Whether `E` and `東` count as tiles. Beside a hand that writes `1z`, they are seats or names.
    takes_letters: bool,
    /// Whether a single number counts as tiles, rather than as a count or an id.
    takes_lone_numbers: bool,
}

impl FurtherTiles {
    pub fn new(sample: &Sample, hand: &HandColumns, column: usize, is_named: bool) -> Self {
        let (name, notation) = (sample.heading(column), hand.notation);
        let hands = hand
            .tiles
            .iter()
            .flat_map(|&at| sample.cells(at).take(ENOUGH_ROWS));
        let mut letters = hands.flat_map(str::chars).filter(|c| c.is_alphabetic());
        let is_open = !has_word(name, NO_TILES);
        let could_be_numbers = is_open && !name.is_empty() && !is_common_name(name);
        Self {
            column,
            notation,
            is_named,
            takes_honours: is_named || is_open,
            takes_lone_numbers: is_named && letters.clone().next().is_none()
                || notation.format.is_some() && could_be_numbers,
            takes_letters: is_named || letters.any(|c| !c.is_lowercase()),
        }
    }

    /// Whether a `cell` of this column holds tiles.
    pub fn are_in(self, cell: &str) -> bool {
        let bytes = cell.as_bytes();
        match cell.parse::<Tiles>() {
            Ok(tiles) if tiles.len() == 0 || !self.is_named && yes_or_no(bytes).is_some() => false,
            Ok(tiles) if tiles.are_honours() => {
                let could_be_seat =
                    cell.is_ascii() || "東南西北".contains(cell) && tiles.len() == 1;
                let is_word = cell.chars().all(char::is_alphabetic) && could_be_seat;
                self.takes_honours && (self.takes_letters || !is_word)
            }
            Ok(_) => true,
            Err(_) if is_list(bytes) && tile_numbers(bytes).is_some() => {
                self.is_named || self.notation.format.is_some() && self.takes_honours
            }
            Err(_) if self.notation.tiles_in(bytes).is_ok() => self.takes_lone_numbers,
            // A column that is named for tiles may have them mistyped or in an unknown notation.
            Err(_) => self.is_named && bytes.windows(2).any(is_digit_and_suit),
        }
    }

    /// What the column could add to the `hand` or the table, in the rows that `matter`.
    pub fn bearings(
        self,
        sample: &Sample,
        hand: &HandColumns,
        remedies: Vec<String>,
        matter: impl Fn(Row) -> bool + Clone + Send + Sync + 'static,
    ) -> Vec<Bearing> {
        let (hand, stem, melds_matter) = (hand.clone(), sample.stem(self.column), matter.clone());
        let is_kin = |&at: &usize| !sample.roles.contains_key(&at) && sample.stem(at) == stem;
        let near = self.column.saturating_sub(13)..sample.width().min(self.column + 14);
        let kin = Vec::from_iter(near.filter(is_kin));
        let adds = move |row: Row| {
            matter(row)
                && !is_hand_again(&hand, row, &[self.column])
                && !is_hand_again(&hand, row, &kin)
        };
        let rename = "name the melds' columns meld1, meld2…".to_owned();
        let are_melds = move |cell: &str| self.notation.holds_melds(cell);
        let all = [
            Bearing::new("melds", [rename], are_melds).only_where(melds_matter),
            Bearing::new("tiles", remedies, move |cell| self.are_in(cell)).only_where(adds),
        ];
        Vec::from_iter(all.map(|each| each.in_any_cell(self.is_named)))
    }
}

fn is_digit_and_suit(two: &[u8]) -> bool {
    two.iter().any(u8::is_ascii_digit) && two.iter().any(|byte| b"mpsz".contains(byte))
}

/// Whether some `columns` hold just the tiles of the hand, with or without its melds.
fn is_hand_again(hand: &HandColumns, row: Row, columns: &[usize]) -> bool {
    let text =
        |columns: &[usize]| Vec::from_iter(columns.iter().map(|&at| row.trimmed(at))).join(" ");
    let (held, notation) = (text(&hand.tiles), hand.notation);
    let with = |melds: &str| notation.typed(&held, melds);
    let held = with(&text(&hand.melds)).or_else(|_| with(""));
    let tiles = notation.tiles_in(text(columns).as_bytes());
    held.is_ok_and(|held| tiles.is_ok_and(|tiles| held.is_made_of(&tiles)))
}

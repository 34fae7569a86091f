//! The parts of a win beside its hand, and reading them from their text.

use super::numbers::with_format_hint;
use super::values::{add_tiles, none_if_empty, read_count};
use crate::jobs::vocabulary::is_blank;
use crate::mahjong::riichi::notation::bare;
use crate::mahjong::riichi::{Error, Flags, Hand, Rules, Situation, Tile, Tiles, WinBy, Wind};
use crate::table::Reject;

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    WinTile,
    Win,
    Seat,
    Round,
    Dora,
    Ura,
    Flags,
    Honba,
    Sticks,
}

impl Field {
    #[inline(always)]
    pub fn name(self) -> &'static str {
        FIELDS[self as usize][0]
    }

    /// A cell's value for this field in a canonical spelling, so that two columns can be compared.
    pub fn value_of(self, cell: &str) -> Option<String> {
        match self {
            Self::WinTile => cell.parse::<Tile>().ok().map(|tile| tile.to_string()),
            Self::Win => cell.parse::<WinBy>().ok().map(|win| format!("{win:?}")),
            Self::Seat | Self::Round => Wind::of_round(cell.as_bytes())
                .ok()
                .map(|wind| format!("{wind:?}")),
            _ => (!is_blank(cell)).then(|| cell.to_owned()),
        }
    }
}

/// The names that each [`Field`]'s column may have. Messages use the first.
pub const FIELDS: [&[&str]; 9] = [
    &["win_tile", "winning_tile", "和了牌"],
    &["win", "win_type", "和了"],
    &["seat", "seat_wind", "jikaze", "自風"],
    &["round", "round_wind", "bakaze", "場風"],
    &["dora"],
    &["ura"],
    &["flags", "flag"],
    &["honba", "counters", "本場"],
    &["sticks", "riichi_sticks"],
];
/// How many of the first fields every win needs.
pub const REQUIRED: usize = 4;
/// Some tables have two red fives of circles.
const MOST_RED_FIVES: u8 = 2;
const MOST_INDICATORS: usize = 5;

/// The text of each [`Field`].
pub type Fields<'a> = [&'a [u8]; FIELDS.len()];

fn named(field: Field) -> impl Fn(Error) -> Reject {
    move |error| Reject::from(error).within(field.name())
}

/// Reads the required fields of how `hand` was won.
#[inline(always)]
pub fn read_situation(hand: &Hand, fields: &Fields, rules: Rules) -> Result<Situation, Reject> {
    let [win_tile, win, seat, round, ..] = *fields;
    if hand.conceals_nothing() || bare(win_tile).is_empty() {
        // A row without a win is incomplete, whatever else it lacks.
        hand.check_winning_count()?;
    }
    if rules.red_fives && hand.most_red_fives_of_a_suit() > MOST_RED_FIVES {
        let cause = "a suit has at most two red fives; if 0 is any five, add --no-red-fives";
        return Err(Error::Contradiction(cause).into());
    }
    if rules.red_fives && !matches!(win_tile, [b'1'..=b'9', _]) {
        check_red_five(hand, win_tile)?;
    }
    Ok(Situation::new(
        Tile::from_bytes(win_tile)
            .map_err(|error| with_format_hint(named(Field::WinTile)(error), win_tile))?,
        WinBy::from_bytes(win).map_err(named(Field::Win))?,
        Wind::from_bytes(seat).map_err(named(Field::Seat))?,
        Wind::of_round(round).map_err(named(Field::Round))?,
    ))
}

/// Adds the optional fields to `situation`. Indicators from other columns must be there already, so
/// that they count towards the limit.
#[inline(always)]
pub fn read_extras(situation: &mut Situation, fields: &Fields) -> Result<(), Reject> {
    let [.., dora, ura, flags, honba, sticks] = *fields;
    add_tiles(&mut situation.dora, dora, Field::Dora.name())?;
    add_tiles(&mut situation.ura, ura, Field::Ura.name())?;
    if situation.dora.len().max(situation.ura.len()) > MOST_INDICATORS {
        let cause = "four kans make five indicators, and `dora` or `ura` has more";
        return Err(Error::Contradiction(cause).into());
    }
    situation.flags = Flags::from_bytes(flags)
        .or_else(|error| none_if_empty(flags, error))
        .map_err(named(Field::Flags))?;
    situation.honba = read_count(honba).map_err(named(Field::Honba))?;
    situation.sticks = read_count(sticks).map_err(named(Field::Sticks))?;
    Ok(())
}

/// Only the hand's red fives count, so one that is only in the winning tile would be lost.
fn check_red_five(hand: &Hand, win_tile: &[u8]) -> Result<(), Error> {
    if !Tiles::from_bytes(win_tile).is_ok_and(|tile| hand.lacks_a_red_of(&tile)) {
        return Ok(());
    }
    hand.check_winning_count()?;
    Err(Error::Contradiction(
        "the winning tile is a red five that the hand lacks; write it as red there too, or add \
         --no-red-fives",
    ))
}

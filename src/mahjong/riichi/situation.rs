//! How a hand was won.

use super::tile::HONOUR_SUIT;
use super::{Error, Hand, Players, Tile, Tiles};

/// A seat or a round. East is the dealer's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Wind {
    East,
    South,
    West,
    North,
}

impl Wind {
    pub(super) const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    #[inline]
    pub(super) fn tile(self) -> Tile {
        Tile::new(HONOUR_SUIT, self as u8 + 1)
    }
}

/// Where the winning tile came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WinBy {
    /// From another player.
    Ron,
    /// From the wall.
    Tsumo,
}

/// Something about a win that its tiles do not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flag {
    /// Riichi was declared.
    Riichi,
    /// Riichi was declared on the first turn.
    DoubleRiichi,
    /// Won within a turn of riichi.
    Ippatsu,
    /// Won on the replacement tile for a kan or a kita.
    Rinshan,
    /// Won by robbing a kan.
    Chankan,
    /// Won on the last tile of the wall.
    Haitei,
    /// Won on the last discard.
    Houtei,
    /// The dealer won on the deal.
    Tenhou,
    /// Another player won on their first draw.
    Chiihou,
    /// A player who is not the dealer won by ron before their first draw, and before any call.
    Renhou,
}

/// A set of [`Flag`]s, collected from them or read from names such as `riichi ippatsu`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u16);

impl Flags {
    #[inline]
    pub(crate) fn has(self, flag: Flag) -> bool {
        self.0 >> flag as u8 & 1 == 1
    }

    #[inline]
    pub(crate) fn with(self, flag: Flag) -> Self {
        Self(self.0 | 1 << flag as u8)
    }

    #[inline]
    pub(crate) fn has_any_riichi(self) -> bool {
        self.has(Flag::Riichi) || self.has(Flag::DoubleRiichi)
    }
}

impl FromIterator<Flag> for Flags {
    fn from_iter<I: IntoIterator<Item = Flag>>(flags: I) -> Self {
        flags.into_iter().fold(Self::default(), Self::with)
    }
}

/// Everything about a win but the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// The tile that completed the hand.
    pub win_tile: Tile,
    /// Where the winning tile came from.
    pub win_by: WinBy,
    /// The winner's seat.
    pub seat: Wind,
    /// The round's wind.
    pub round: Wind,
    /// The dora indicators.
    pub dora: Tiles,
    /// The ura-dora indicators, which count only after riichi.
    pub ura: Tiles,
    /// Riichi and the like.
    pub flags: Flags,
    /// The repeat counters, worth 300 points each, or 200 among three players.
    pub honba: u16,
    /// The riichi sticks on the table, worth 1,000 points each.
    pub sticks: u16,
    /// The norths set aside, among three players.
    pub kita: u8,
}

impl Situation {
    /// A win with no dora, flags, honba, sticks or kita.
    #[inline]
    pub fn new(win_tile: Tile, win_by: WinBy, seat: Wind, round: Wind) -> Self {
        Self {
            win_tile,
            win_by,
            seat,
            round,
            dora: Tiles::default(),
            ura: Tiles::default(),
            flags: Flags::default(),
            honba: 0,
            sticks: 0,
            kita: 0,
        }
    }

    /// Refuses a win that could not have happened with this hand.
    #[inline]
    pub(super) fn check(&self, hand: &Hand, players: Players) -> Result<(), Error> {
        if !self.win_tile.is_in(hand.concealed.kinds) {
            return Err(Error::WinningTileMissing(self.win_tile));
        }
        players.check(hand, self.dora.kinds | self.ura.kinds, self.kita)?;
        if players == Players::Three && self.seat == Wind::North {
            return Err(Error::Contradiction("three players have no north seat"));
        }
        let riichi = Flags::default().with(Flag::Riichi);
        let is_plain_riichi = self.flags.with(Flag::Ippatsu) == riichi.with(Flag::Ippatsu);
        if (self.flags == Flags::default()) | (is_plain_riichi & hand.is_closed()) {
            return Ok(());
        }
        self.check_flags(hand, players)
    }

    #[cold]
    fn check_flags(&self, hand: &Hand, players: Players) -> Result<(), Error> {
        use Flag::*;
        let (has, is_riichi) = (|flag| self.flags.has(flag), self.flags.has_any_riichi());
        let (is_tsumo, is_dealer) = (self.win_by == WinBy::Tsumo, self.seat == Wind::East);
        let is_first_draw = has(Tenhou) || has(Chiihou);
        let is_last_tile = has(Haitei) || has(Houtei);
        Err(Error::Contradiction(match () {
            () if is_riichi && !hand.is_closed() => "riichi with an open hand",
            () if has(Ippatsu) && !is_riichi => "ippatsu without riichi",
            () if has(Rinshan) && !is_tsumo => "rinshan is a tsumo, not a ron",
            () if has(Haitei) && !is_tsumo => "haitei is a tsumo; the last discard is houtei",
            () if has(Houtei) && is_tsumo => "houtei is a ron; the last draw is haitei",
            () if has(Chankan) && is_tsumo => "chankan is a ron, not a tsumo",
            () if has(Rinshan) && hand.melds.kans == 0 && self.kita == 0 => match players {
                Players::Four => "rinshan without a kan in the melds",
                Players::Three => "rinshan without a kan in the melds, or a kita",
            },
            () if has(Rinshan) && has(Haitei) => "rinshan and haitei exclude each other",
            () if has(Chankan) && has(Houtei) => "chankan and houtei exclude each other",
            () if has(Chankan) && hand.all.count(self.win_tile) > 1 => {
                "chankan robs a tile's fourth copy, and the hand holds another"
            }
            () if has(Ippatsu) && has(Rinshan) => "the kan before rinshan ends ippatsu",
            () if has(DoubleRiichi) && has(Ippatsu) && is_last_tile => {
                "ippatsu after double-riichi is on the first turn, and not on the last tile"
            }
            () if is_first_draw && is_riichi => "tenhou and chiihou come before any riichi",
            () if is_first_draw && !is_tsumo => "tenhou and chiihou are a tsumo, not a ron",
            () if is_first_draw && !hand.melds.list.is_empty() => {
                "tenhou and chiihou allow no meld"
            }
            () if has(Tenhou) && !is_dealer => "tenhou is the dealer's, and the seat is not east",
            () if has(Chiihou) && is_dealer => "chiihou is not the dealer's, and the seat is east",
            () if is_first_draw && self.kita > 0 => "tenhou and chiihou come before any kita",
            () if is_first_draw && is_last_tile => "tenhou and chiihou are not on the last tile",
            () if has(Renhou) && is_dealer => "renhou is not the dealer's, and the seat is east",
            () if has(Renhou) && is_tsumo => "renhou is a ron; on the first draw it is chiihou",
            () if has(Renhou) && !hand.melds.list.is_empty() => "renhou allows no meld",
            () if has(Renhou) && has(Chankan) => "renhou comes before any call, and so robs no kan",
            () if has(Renhou) && (is_riichi || is_last_tile || self.kita > 0) => {
                "renhou comes before the first draw, and so before any riichi, kita or last tile"
            }
            () => return Ok(()),
        }))
    }
}

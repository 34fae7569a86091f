//! The rules that vary between tables, and those of some well-known tables.

use crate::mahjong::riichi::Players;

/// The rules that vary between tables. The default is Tenhou's, for four players.
///
/// ```
/// let mut rules = croupier::mahjong::riichi::Rules::EMA;
/// rules.kiriage = false;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// 4 han 30 fu and 3 han 60 fu are rounded up to mangan. Off by default.
    pub kiriage: bool,
    /// `suuankou-tanki`, `junsei-chuuren`, `kokushi-13` and `daisuushii` are 26 han. Off by default.
    pub double_yakuman: bool,
    /// 13 or more counted han pay a yakuman rather than a sanbaiman.
    pub counted_yakuman: bool,
    /// An open hand may have `tanyao`.
    pub open_tanyao: bool,
    /// Red fives are dora.
    pub red_fives: bool,
    /// A pair of the wind of both seat and round is 4 fu rather than 2.
    pub double_wind_is_4_fu: bool,
    /// Different yakuman add up. Otherwise only the largest is paid.
    pub yakuman_stacking: bool,
    /// A win with the flag for renhou is worth at least a mangan. Off by default.
    pub renhou: bool,
    /// Among three, the absent player's share of a tsumo is lost.
    pub players: Players,
}

impl Rules {
    /// Tenhou's ranked games with red fives, as of 2026.
    pub const TENHOU: Self = Self {
        kiriage: false,
        double_yakuman: false,
        counted_yakuman: true,
        open_tanyao: true,
        red_fives: true,
        double_wind_is_4_fu: true,
        yakuman_stacking: true,
        renhou: false,
        players: Players::Four,
    };
    /// Mahjong Soul's ranked games, as of 2026.
    pub const MAHJONG_SOUL: Self = Self {
        double_yakuman: true,
        ..Self::TENHOU
    };
    /// The World Riichi Championship's rules of May 2025, for four players.
    pub const WRC: Self = Self {
        kiriage: true,
        red_fives: false,
        double_wind_is_4_fu: false,
        renhou: true,
        ..Self::TENHOU
    };
    /// The European Mahjong Association's rules of August 2025, for four players.
    pub const EMA: Self = Self {
        counted_yakuman: false,
        yakuman_stacking: false,
        ..Self::WRC
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self::TENHOU
    }
}

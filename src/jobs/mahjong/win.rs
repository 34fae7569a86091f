//! The parts of a win beside its hand: finding their columns, and reading them there or as
//! flags.

use anyhow::{Result, bail};

use super::tiles;
use crate::mahjong::riichi::notation::bare;
use crate::mahjong::riichi::{Error, Flags, Hand, Situation, Tile, Tiles, WinBy, Wind};
use crate::table::{Reject, Table};

/// The names of each column of a win but `hand`. The first four columns are required.
pub const FIELDS: [&[&str]; 10] = [
    &["win_tile", "winning_tile"],
    &["win", "win_type"],
    &["seat", "seat_wind"],
    &["round", "round_wind"],
    &tiles::MELD_NAMES,
    &["dora", "dora_indicators", "dora_indicator"],
    &[
        "ura",
        "ura_dora",
        "ura_indicators",
        "ura_indicator",
        "ura_dora_indicators",
    ],
    &["flags", "flag"],
    &["honba"],
    &["sticks", "riichi_sticks"],
];
const REQUIRED: usize = 4;

/// The column of each field that the table has.
pub fn find(table: &Table) -> Result<[Option<usize>; FIELDS.len()]> {
    let fields = FIELDS.map(|names| table.named(names));
    let missing = (0..REQUIRED).filter(|&field| fields[field].is_none());
    let missing: Vec<&str> = missing.map(|field| FIELDS[field][0]).collect();
    if !missing.is_empty() && !table.rows.is_empty() {
        bail!(
            "no column is named {}; the columns are {}",
            missing.join(" or "),
            table.listing()
        );
    }
    Ok(fields)
}

/// A warning for a column that is named like part of a win, but is not read.
pub fn unread_column(table: &Table) -> Option<String> {
    const PREFIXES: [&str; 7] = [
        "dora", "ura", "meld", "riichi", "ippatsu", "honba", "kyotaku",
    ];
    let is_like = |&column: &usize| {
        PREFIXES
            .iter()
            .any(|prefix| table.key(column).starts_with(prefix))
    };
    let known = FIELDS.map(|names| names[0]).join(", ");
    let column = table.describe(&[table.columns().find(is_like)?]);
    Some(format!(
        "{column} is not read; a win's columns are hand, {known}"
    ))
}

/// Reads a win from its concealed tiles and the text of its [`FIELDS`].
#[inline]
pub fn read_win(
    concealed: Tiles,
    fields: [&[u8]; FIELDS.len()],
) -> Result<(Hand, Situation), Reject> {
    let [
        win_tile,
        win,
        seat,
        round,
        melds,
        dora,
        ura,
        flags,
        honba,
        sticks,
    ] = fields;
    let named = |field: usize| move |error| Reject::from(error).within(FIELDS[field][0]);
    let hand = Hand::with_melds(concealed, melds)?;
    if concealed.len() == 0 || bare(win_tile).is_empty() {
        // A row without a win is incomplete, whatever else it lacks.
        hand.check_winning_count()?;
    }
    let situation = Situation {
        win_tile: Tile::from_bytes(win_tile).map_err(named(0))?,
        win_by: WinBy::from_bytes(win).map_err(named(1))?,
        seat: Wind::from_bytes(seat).map_err(named(2))?,
        round: Wind::from_bytes(round).map_err(named(3))?,
        dora: Tiles::from_bytes(dora).map_err(named(5))?,
        ura: Tiles::from_bytes(ura).map_err(named(6))?,
        flags: Flags::from_bytes(flags).map_err(named(7))?,
        honba: read_count(honba).map_err(named(8))?,
        sticks: read_count(sticks).map_err(named(9))?,
    };
    Ok((hand, situation))
}

#[inline]
fn read_count(text: &[u8]) -> Result<u16, Error> {
    match bare(text) {
        [] => Ok(0),
        digits => {
            let digits = str::from_utf8(digits.strip_suffix(b".0").unwrap_or(digits));
            let count = digits.ok().and_then(|digits| digits.parse().ok());
            count.ok_or_else(|| Error::unreadable("a count", text))
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "A typed win")]
#[group(requires = "hand")]
pub struct Typed {
    /// Score these concealed tiles, winning tile included, instead of a file
    #[arg(long, value_name = "TILES")]
    #[arg(requires_all = ["win_tile", "win", "seat", "round"])]
    hand: Option<String>,
    /// The tile that completed the hand
    #[arg(long, value_name = "TILE")]
    win_tile: Option<String>,
    /// ron or tsumo
    #[arg(long, value_name = "HOW")]
    win: Option<String>,
    /// The winner's wind: E (the dealer), S, W or N
    #[arg(long, value_name = "WIND")]
    seat: Option<String>,
    /// The round's wind
    #[arg(long, value_name = "WIND")]
    round: Option<String>,
    /// As in "chi:123m pon:555z kan:1111p ankan:9999s"
    #[arg(long)]
    melds: Option<String>,
    /// The dora indicators
    #[arg(long, value_name = "TILES")]
    dora: Option<String>,
    /// The ura-dora indicators
    #[arg(long, value_name = "TILES")]
    ura: Option<String>,
    /// Any of riichi double-riichi ippatsu rinshan chankan haitei houtei tenhou chiihou
    #[arg(long)]
    flags: Option<String>,
    /// The repeat counters
    #[arg(long, value_name = "N")]
    honba: Option<String>,
    /// The riichi sticks on the table
    #[arg(long, value_name = "N")]
    sticks: Option<String>,
}

impl Typed {
    pub fn read(&self) -> Result<(Hand, Situation), Reject> {
        let fields = [
            &self.win_tile,
            &self.win,
            &self.seat,
            &self.round,
            &self.melds,
            &self.dora,
            &self.ura,
            &self.flags,
            &self.honba,
            &self.sticks,
        ];
        let fields = fields.map(|text| text.as_deref().unwrap_or_default().as_bytes());
        read_win(self.hand.as_deref().unwrap_or_default().parse()?, fields)
    }
}

//! The parts of a win beside its hand, and reading them from their text.

use super::cells::{add_tiles, read_count, read_kita};
use super::hand::{Spelling, need_typed};
use super::series::{DORA, URA};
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
    pub const ALL: [Self; FIELDS.len()] = [
        Self::WinTile,
        Self::Win,
        Self::Seat,
        Self::Round,
        Self::Dora,
        Self::Ura,
        Self::Flags,
        Self::Honba,
        Self::Sticks,
    ];
}

/// The names of each [`Field`]'s column.
pub const FIELDS: [&[&str]; 9] = [
    &["win_tile", "winning_tile"],
    &["win", "win_type"],
    &["seat", "seat_wind"],
    &["round", "round_wind"],
    DORA.names,
    URA.names,
    &["flags", "flag"],
    &["honba", "counters"],
    &["sticks", "riichi_sticks"],
];
/// How many of the first fields every win needs.
pub const REQUIRED: usize = 4;

/// The text of each [`Field`].
pub type Fields<'a> = [&'a [u8]; FIELDS.len()];

fn named(field: Field) -> impl Fn(Error) -> Reject {
    move |error| Reject::from(error).within(FIELDS[field as usize][0])
}

/// Reads the required fields of how `hand` was won.
#[inline(always)]
pub fn read_situation(hand: &Hand, fields: &Fields, rules: Rules) -> Result<Situation, Reject> {
    let [win_tile, win, seat, round, ..] = *fields;
    if hand.conceals_nothing() || bare(win_tile).is_empty() {
        // A row without a win is incomplete, whatever else it lacks.
        hand.check_winning_count()?;
    }
    if rules.red_fives && !matches!(win_tile, [b'1'..=b'9', _]) {
        check_red_five(hand, win_tile)?;
    }
    Ok(Situation::new(
        Tile::from_bytes(win_tile).map_err(named(Field::WinTile))?,
        WinBy::from_bytes(win).map_err(named(Field::Win))?,
        Wind::from_bytes(seat).map_err(named(Field::Seat))?,
        Wind::of_round(round).map_err(named(Field::Round))?,
    ))
}

/// Adds the other fields.
#[inline(always)]
pub fn read_extras(situation: &mut Situation, fields: &Fields) -> Result<(), Reject> {
    let [.., dora, ura, flags, honba, sticks] = *fields;
    add_tiles(&mut situation.dora, dora, DORA.names[0])?;
    add_tiles(&mut situation.ura, ura, URA.names[0])?;
    situation.flags = Flags::from_bytes(flags).map_err(named(Field::Flags))?;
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

#[derive(clap::Args)]
#[command(next_help_heading = "A typed win (a file has columns of these names)")]
pub struct TypedWin {
    /// Score these concealed tiles instead of a file, winning tile included, as in
    /// 123m406p789s11777z: 0 is a red five, and 1z to 7z are winds and dragons
    #[arg(long, value_name = "TILES")]
    #[arg(requires_all = ["win_tile", "win", "seat", "round"])]
    hand: Option<String>,
    /// The tile that completed the hand
    #[arg(long, value_name = "TILE")]
    win_tile: Option<String>,
    /// How it was won: ron or tsumo
    #[arg(long, value_name = "HOW")]
    win: Option<String>,
    /// The winner's wind: E (the dealer), S, W or N
    #[arg(long, value_name = "WIND")]
    seat: Option<String>,
    /// The round's wind: E, S, W or N
    #[arg(long, value_name = "WIND")]
    round: Option<String>,
    /// The melds, as in "chi:123m pon:555z kan:1111p ankan:9999s"
    #[arg(long)]
    melds: Option<String>,
    /// The dora indicators
    #[arg(long, value_name = "TILES")]
    dora: Option<String>,
    /// The ura-dora indicators, which count only after riichi
    #[arg(long, value_name = "TILES")]
    ura: Option<String>,
    /// Any of riichi, double-riichi, ippatsu, rinshan, chankan, haitei, houtei, tenhou, chiihou and
    /// renhou, as in "riichi ippatsu"
    #[arg(long)]
    flags: Option<String>,
    /// The repeat counters
    #[arg(long, value_name = "N")]
    honba: Option<String>,
    /// The riichi sticks on the table
    #[arg(long, value_name = "N")]
    sticks: Option<String>,
    /// The norths set aside, with --players 3
    #[arg(long, value_name = "N")]
    kita: Option<String>,
}

impl TypedWin {
    pub fn check(&self) -> anyhow::Result<()> {
        let parts = [
            ("win-tile", &self.win_tile),
            ("win", &self.win),
            ("seat", &self.seat),
            ("round", &self.round),
            ("melds", &self.melds),
            ("dora", &self.dora),
            ("ura", &self.ura),
            ("flags", &self.flags),
            ("honba", &self.honba),
            ("sticks", &self.sticks),
            ("kita", &self.kita),
        ];
        need_typed(&self.hand, &parts)
    }

    pub fn read(&self, spelling: Spelling, rules: Rules) -> Result<(Hand, Situation), Reject> {
        let fields = [
            &self.win_tile,
            &self.win,
            &self.seat,
            &self.round,
            &self.dora,
            &self.ura,
            &self.flags,
            &self.honba,
            &self.sticks,
        ];
        let fields = fields.map(|text| text.as_deref().unwrap_or_default().as_bytes());
        let [concealed, melds] = [&self.hand, &self.melds].map(Option::as_deref);
        let hand = spelling.typed(concealed.unwrap_or_default(), melds.unwrap_or_default())?;
        let mut situation = read_situation(&hand, &fields, rules)?;
        read_extras(&mut situation, &fields)?;
        situation.kita = read_kita(self.kita.as_deref().unwrap_or_default().as_bytes())?;
        Ok((hand, situation))
    }
}

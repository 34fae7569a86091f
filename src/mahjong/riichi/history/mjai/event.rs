//! One event of mjai, with the keys of all its dialects.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::tiles::MjaiTile;
use crate::mahjong::riichi::Wind;
use crate::mahjong::riichi::history::LogFault;
use crate::mahjong::riichi::history::fault::require;
use crate::mahjong::riichi::history::json::{WholeNumber, points};
use crate::mahjong::riichi::history::piece::Piece;
use crate::mahjong::riichi::history::record::{
    HandResult, HandRound, LoggedDraw, LoggedWin, OpeningDeal, Points, SEATS, TablePlay, TileClaim,
    dealt_hands, players_of, sum,
};

#[derive(Deserialize)]
#[serde(expecting = "an event of mjai")]
pub struct MjaiEvent<'a> {
    #[serde(rename = "type", borrow)]
    pub name: Cow<'a, str>,
    actor: Option<WholeNumber>,
    target: Option<WholeNumber>,
    pai: Option<MjaiTile>,
    consumed: Option<Vec<MjaiTile>>,
    dora_marker: Option<MjaiTile>,

    pub names: Option<Value>,
    pub aka_flag: Option<bool>,

    bakaze: Option<MjaiTile>,
    kyoku: Option<WholeNumber>,
    honba: Option<WholeNumber>,
    kyotaku: Option<WholeNumber>,
    kyoutaku: Option<WholeNumber>,
    oya: Option<WholeNumber>,
    tehais: Option<Vec<Vec<MjaiTile>>>,
    scores: Option<Vec<WholeNumber>>,

    deltas: Option<Vec<WholeNumber>>,
    delta: Option<Vec<WholeNumber>>,
    ura_markers: Option<Vec<MjaiTile>>,
    uradora_markers: Option<Vec<MjaiTile>>,
    hora_tehais: Option<Vec<MjaiTile>>,
    reason: Option<String>,
    tenpais: Option<Vec<bool>>,
}

impl MjaiEvent<'_> {
    /// The seat and its play, if the event is a move.
    pub fn play(&self) -> Result<Option<(u8, TablePlay)>, LogFault> {
        let play = match &*self.name {
            "tsumo" => TablePlay::Draw(self.required("pai", self.pai)?.0),
            "dahai" => TablePlay::Discard(self.face_up("pai", self.pai)?),
            "reach" => TablePlay::Riichi,
            "chi" => TablePlay::Chi(self.claim()?),
            "pon" => TablePlay::Pon(self.claim()?),
            "daiminkan" | "kan" => TablePlay::OpenKan(self.claim()?),
            "ankan" => TablePlay::ClosedKan(self.consumed()?),
            "kakan" => TablePlay::AddedKan(self.face_up("pai", self.pai)?),
            "kita" | "nukidora" => {
                let piece = self.pai.and_then(|tile| tile.0).unwrap_or(Piece::NORTH);
                require!(
                    piece == Piece::NORTH,
                    "a kita is a north, and not a {piece}"
                );
                TablePlay::Kita
            }
            "dora" => {
                let indicator = self.face_up("dora_marker", self.dora_marker)?;
                return Ok(Some((0, TablePlay::Indicator(indicator))));
            }
            _ => return Ok(None),
        };
        Ok(Some((
            self.required("actor", self.actor)?.seat()? as u8,
            play,
        )))
    }

    /// The deal of a `start_kyoku`.
    pub fn deal(&self) -> Result<OpeningDeal, LogFault> {
        let tehais = self.required("tehais", self.tehais.as_ref())?;
        let hands = dealt_hands(tehais.iter().map(|tiles| tiles.iter().map(|tile| tile.0)))?;
        let bakaze = self.face_up("bakaze", self.bakaze)?;
        let wind = Wind::ALL
            .into_iter()
            .find(|wind| wind.tile() == bakaze.tile);
        let wind =
            wind.ok_or_else(|| LogFault::unreadable(format_args!("bakaze is no wind: {bakaze}")))?;
        let number = self.required("kyoku", self.kyoku)?.0;
        require!(
            (1..=4).contains(&number),
            "kyoku must be from 1 to 4, and is {number}"
        );
        let sticks = self.kyotaku.or(self.kyoutaku);
        Ok(OpeningDeal {
            players: players_of(&hands),
            round: HandRound {
                wind,
                number: number as u8,
                honba: self
                    .required("honba", self.honba)?
                    .up_to(u16::MAX, "honba")?,
            },
            dealer: self.oya.unwrap_or(WholeNumber(number - 1)).seat()?,
            sticks: sticks
                .map(|count| count.up_to(u16::MAX, "kyotaku"))
                .transpose()?,
            scores: self.scores()?,
            indicator: self.face_up("dora_marker", self.dora_marker)?,
            hands,
        })
    }

    /// Adds a `hora` or a `ryukyoku` to the `result`.
    pub fn add_to(&self, result: &mut HandResult) -> Result<(), LogFault> {
        let is_win = self.name == "hora";
        let may_follow = is_win && result.draw.is_none() && result.wins.len() < SEATS - 1;
        require!(
            may_follow || !result.is_logged(),
            "the hand has ended already"
        );
        let so_far = if result.is_logged() {
            result.payments
        } else {
            Some([0; SEATS])
        };
        let deltas = self.deltas.as_deref().or(self.delta.as_deref());
        let both = so_far.zip(deltas.map(points).transpose()?);
        result.payments = both.map(|(so_far, more)| sum(so_far, more));
        result.scores_after = self.scores()?;
        if is_win {
            result.wins.push(self.win()?);
        } else {
            let (reason, ready) = (self.reason.clone(), self.tenpais.clone());
            result.draw = Some(LoggedDraw { reason, ready });
        }
        Ok(())
    }

    pub fn scores(&self) -> Result<Option<Points>, LogFault> {
        self.scores.as_deref().map(points).transpose()
    }

    fn win(&self) -> Result<LoggedWin, LogFault> {
        let ura = self
            .ura_markers
            .as_deref()
            .or(self.uradora_markers.as_deref());
        let shown = self.hora_tehais.as_deref().and_then(all_face_up);
        Ok(LoggedWin {
            winner: self.required("actor", self.actor)?.seat()?,
            from: self.required("target", self.target)?.seat()?,
            ura: ura.and_then(all_face_up),
            shown: self.pai.and_then(|tile| tile.0).zip(shown),
        })
    }

    fn claim<const OWN: usize>(&self) -> Result<TileClaim<OWN>, LogFault> {
        Ok(TileClaim {
            from: self.required("target", self.target)?.seat()? as u8,
            piece: self.face_up("pai", self.pai)?,
            own: self.consumed()?,
        })
    }

    fn consumed<const OWN: usize>(&self) -> Result<[Piece; OWN], LogFault> {
        let pieces = self.consumed.as_deref().and_then(all_face_up);
        let cause = || format!("a {} needs {OWN} tiles in \"consumed\"", self.name);
        (pieces.and_then(|pieces| pieces.try_into().ok()))
            .ok_or_else(|| LogFault::unreadable(cause()))
    }

    fn face_up(&self, key: &str, tile: Option<MjaiTile>) -> Result<Piece, LogFault> {
        let cause = || format!("the {key:?} of a {} cannot be hidden", self.name);
        (self.required(key, tile)?.0).ok_or_else(|| LogFault::unreadable(cause()))
    }

    fn required<T>(&self, key: &str, value: Option<T>) -> Result<T, LogFault> {
        value.ok_or_else(|| LogFault::unreadable(format_args!("a {} lacks its {key:?}", self.name)))
    }
}

fn all_face_up(tiles: &[MjaiTile]) -> Option<Vec<Piece>> {
    tiles.iter().map(|tile| tile.0).collect()
}

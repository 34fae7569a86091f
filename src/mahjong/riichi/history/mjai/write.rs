//! Writes events as mjai, in the dialect of Mortal's arena.

use std::io::Write;

use serde_json::{Value, json};

use super::tiles::MjaiTile;
use crate::mahjong::riichi::history::piece::Piece;
use crate::mahjong::riichi::history::record::{LoggedWin, OpeningDeal, Points, TablePlay};

/// Appends an event a line, with no line end after the last event.
pub struct EventWriter<'a> {
    out: &'a mut Vec<u8>,
    seats: usize,
    /// The tile that the seat in turn has just drawn.
    drawn: Option<Piece>,
}

fn spelled(piece: impl Into<Option<Piece>>) -> String {
    MjaiTile(piece.into()).to_string()
}

fn all_spelled(pieces: &[impl Into<Option<Piece>> + Copy]) -> Value {
    pieces.iter().copied().map(spelled).collect()
}

impl<'a> EventWriter<'a> {
    pub fn start_game(out: &'a mut Vec<u8>, names: &[String]) -> Self {
        let (seats, drawn) = (names.len(), None);
        write!(out, "{}", json!({"type": "start_game", "names": names}))
            .expect("a Vec takes any write");
        Self { out, seats, drawn }
    }

    fn event(&mut self, event: Value) {
        write!(self.out, "\n{event}").expect("a Vec takes any write");
    }

    /// Writes an event that has only its type.
    pub fn bare(&mut self, name: &str) {
        self.event(json!({"type": name}));
    }

    pub fn deal(&mut self, deal: &OpeningDeal) {
        let hands = deal.hands[..self.seats]
            .iter()
            .map(|hand| all_spelled(hand));
        self.event(json!({
            "type": "start_kyoku",
            "bakaze": spelled(Piece::plain(deal.round.wind.tile())),
            "kyoku": deal.round.number,
            "honba": deal.round.honba,
            "kyotaku": deal.sticks,
            "oya": deal.dealer,
            "dora_marker": spelled(deal.indicator),
            "scores": deal.scores.as_ref().map(|scores| &scores[..self.seats]),
            "tehais": Value::from_iter(hands),
        }));
    }

    /// Writes a move. For an added kan, `pon` holds the tiles of the meld that it extends.
    pub fn play(&mut self, seat: usize, play: TablePlay, pon: &[Piece]) {
        let claim = |name, from, piece, own: &[Piece]| {
            let (piece, own) = (spelled(piece), all_spelled(own));
            json!({"type": name, "actor": seat, "target": from, "pai": piece, "consumed": own})
        };
        let event = match play {
            TablePlay::Draw(piece) => {
                self.drawn = piece;
                json!({"type": "tsumo", "actor": seat, "pai": spelled(piece)})
            }
            TablePlay::Discard(piece) => {
                let is_drawn = self.drawn.take() == Some(piece);
                json!({"type": "dahai", "actor": seat, "pai": spelled(piece), "tsumogiri": is_drawn})
            }
            TablePlay::Riichi => json!({"type": "reach", "actor": seat}),
            TablePlay::Chi(chi) => claim("chi", chi.from, chi.piece, &chi.own),
            TablePlay::Pon(pon) => claim("pon", pon.from, pon.piece, &pon.own),
            TablePlay::OpenKan(kan) => claim("daiminkan", kan.from, kan.piece, &kan.own),
            TablePlay::ClosedKan(own) => {
                json!({"type": "ankan", "actor": seat, "consumed": all_spelled(&own)})
            }
            TablePlay::AddedKan(piece) => {
                json!({"type": "kakan", "actor": seat, "pai": spelled(piece), "consumed": all_spelled(pon)})
            }
            TablePlay::Kita => json!({"type": "nukidora", "actor": seat, "pai": "N"}),
            TablePlay::Indicator(piece) => json!({"type": "dora", "dora_marker": spelled(piece)}),
        };
        self.event(event);
    }

    pub fn accept_riichi(&mut self, seat: usize) {
        self.event(json!({"type": "reach_accepted", "actor": seat}));
    }

    pub fn win(&mut self, win: &LoggedWin, payments: Points) {
        self.event(json!({
            "type": "hora",
            "actor": win.winner,
            "target": win.from,
            "deltas": payments[..self.seats],
            "ura_markers": win.ura.as_deref().map(all_spelled),
        }));
    }

    pub fn draw(&mut self, payments: Points) {
        self.event(json!({"type": "ryukyoku", "deltas": payments[..self.seats]}));
    }
}

//! The facets of a hand by which `--by` splits the rows of `--players`.

use std::sync::LazyLock;

use clap::ValueEnum;

use super::rows::GAMES;
use super::starting_hands::{STARTING_HANDS, starting_hand};
use crate::poker::history::{Money, Player, Position, Replay};
use crate::table::{Column, Kind, Words};

/// The positions in their order of play before the flop.
pub const PLAYING_ORDER: [Position; 7] = {
    use Position::*;
    [Early, Lojack, Hijack, Cutoff, Button, SmallBlind, BigBlind]
};

pub fn playing_order_of(position: Position) -> u8 {
    let turn = PLAYING_ORDER.iter().position(|&each| each == position);
    turn.expect("all positions are listed") as u8
}

/// `tournament` or `cash`; `None` if the log does not say.
pub fn format_of(hand: &Replay) -> Option<&'static str> {
    Some(if hand.is_tournament? {
        "tournament"
    } else {
        "cash"
    })
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Facet {
    Position,
    StartingHand,
    Game,
    BigBlind,
    Seats,
    Table,
    Tournament,
    Day,
    Month,
}

/// A cell of a facet's column. A word from a fixed list is its index, so rows sort in that list's
/// order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FacetValue<'a> {
    Number(i64),
    Text(&'a str),
}

impl Facet {
    pub fn column(self) -> Column {
        static POSITIONS: LazyLock<Words> = LazyLock::new(|| {
            Words::new(PLAYING_ORDER.map(|position| Position::NAMES[position as usize]))
        });
        let name = self.to_possible_value().expect("none is skipped");
        let kind = match self {
            Self::Position => Kind::Word(&POSITIONS),
            Self::StartingHand => Kind::Word(&STARTING_HANDS),
            Self::Game => Kind::Word(&GAMES),
            Self::BigBlind => Kind::Amount,
            Self::Seats => Kind::Integer,
            _ => return Column::users_text(name.get_name()),
        };
        Column::new(name.get_name(), kind)
    }

    pub fn of<'a>(self, hand: &Replay<'a>, player: &Player) -> Option<FacetValue<'a>> {
        use FacetValue::{Number, Text};
        Some(match self {
            Self::Position => Number(playing_order_of(player.position?).into()),
            Self::StartingHand => Number(starting_hand(hand, player)?.into()),
            Self::Game => Number(hand.variant as i64),
            Self::BigBlind => Number(hand.big_blind.map(Money::ten_thousandths)?),
            Self::Seats => Number(hand.players.len() as i64),
            Self::Table => Text(hand.table?),
            Self::Tournament => Text(hand.tournament?),
            Self::Day => Text(&hand.time?[.."2024-03-09".len()]),
            Self::Month => Text(&hand.time?[.."2024-03".len()]),
        })
    }
}

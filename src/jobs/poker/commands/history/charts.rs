//! What the report shows of histories: each player's results over time, and the results of the log's
//! owner by position and by starting hand.

use super::facets::{PLAYING_ORDER, format_of, playing_order_of};
use super::starting_hands::{RANKS, name_of, starting_hand};
use crate::jobs::{Breakdown, Charts};
use crate::poker::history::{Money, Player, Position, Replay};
use crate::table::{Kind, Step, StepDetail};

pub const CHARTS: Charts = Charts {
    wholes: &[("game", "hands"), ("audit", "hands")],
    amounts: ["net", "allin_net", "bb_per_100"],
    breakdowns: &[
        Breakdown {
            title: "position",
            parts: PLAYING_ORDER.len() as u8,
            name_of: |turn| Position::NAMES[PLAYING_ORDER[usize::from(turn)] as usize].into(),
            grid_width: None,
        },
        Breakdown {
            title: "starting hand",
            parts: RANKS * RANKS,
            name_of,
            grid_width: Some(RANKS),
        },
    ],
    ..Charts::of("hand")
};

/// What a player's hand adds to the charts. The player is the log's owner only if nobody else's cards
/// are shown as they are dealt.
pub fn step<'a>(hand: &Replay<'a>, player: &Player<'a>) -> Option<Step<'a>> {
    let amounts = [player.net()?, player.allin_net?].map(Money::ten_thousandths);
    let is_hero = |player: &&Player| player.is_hero == Some(true);
    let is_owner = is_hero(&player) && hand.players.iter().filter(is_hero).count() == 1;
    let in_blinds = |blind: Money| {
        let per_100 = i128::from(amounts[0]) * 100 * 10i128.pow(Kind::AMOUNT_PLACES);
        i64::try_from(per_100.checked_div(blind.ten_thousandths().into())?).ok()
    };
    Some(Step {
        subject: player.name,
        unit: [hand.site, format_of(hand), hand.currency].map(Option::unwrap_or_default),
        time: hand.time,
        amounts,
        detail: is_owner.then(|| StepDetail {
            parts: [
                player.position.map(playing_order_of),
                starting_hand(hand, player),
            ],
            scaled: hand.big_blind.and_then(in_blinds),
        }),
    })
}

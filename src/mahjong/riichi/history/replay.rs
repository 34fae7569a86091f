//! Replays a whole game: its hands in order, and the final standings.

use std::cmp::Reverse;

use super::hand_replay::{HandReplay, HandReplayer, ScoreBalance};
use super::record::{GameRecord, HandRound, Points, SEATS};
use super::settlement::STICK;
use super::{HouseRules, LogFault};
use crate::mahjong::riichi::Players;

pub struct GameReplay {
    /// The name of each seat. A seat that the log does not name is `p1` to `p4`.
    pub names: [String; SEATS],
    /// Each hand with its number from 1. Text that belongs to no hand is a fault without a number.
    pub hands: Vec<(Option<u32>, Result<HandReplay, LogFault>)>,
    /// Each seat's final score and its place, if the log goes on to the end.
    pub standings: Option<[(i64, u8); SEATS]>,
}

impl GameRecord {
    pub fn replay(self, rules: HouseRules, keeps_choices: bool) -> GameReplay {
        // The majority of the deals sets the number of players, so that one damaged deal harms no other
        // hand.
        let deals = || self.parts.iter().flatten().flat_map(|hand| &hand.deal);
        let of_three = deals()
            .filter(|deal| deal.players == Players::Three)
            .count();
        let players = if 2 * of_three > deals().count() {
            Players::Three
        } else {
            Players::Four
        };
        let is_from_start = deals()
            .next()
            .is_some_and(|deal| deal.round == HandRound::FIRST);
        let mut replayer = HandReplayer {
            rules: rules.at_table(players, self.rules),
            keeps_choices,
            balance: ScoreBalance {
                scores: is_from_start.then(|| starting_scores(players)),
                sticks: is_from_start.then_some(0),
            },
        };
        let (mut hands, mut number) = (Vec::with_capacity(self.parts.len()), 0);
        for (at, part) in self.parts.iter().enumerate() {
            hands.push(match part {
                Err(fault) => (None, Err(fault.clone())),
                Ok(hand) => {
                    number += 1;
                    let next = self.parts[at + 1..].iter().flatten().next();
                    let next = next.and_then(|next| next.deal.as_ref());
                    (Some(number), replayer.replay_and_carry(hand, next))
                }
            });
        }
        let name = |seat: usize| match self.names.get(seat) {
            Some(name) if !name.trim().is_empty() => name.clone(),
            _ => format!("p{}", seat + 1),
        };
        GameReplay {
            names: std::array::from_fn(name),
            hands,
            standings: self
                .is_finished
                .then(|| standings(self.final_scores, replayer.balance, players))
                .flatten(),
        }
    }
}

pub(super) fn starting_scores(players: Players) -> Points {
    match players {
        Players::Four => [25_000; SEATS],
        Players::Three => [35_000, 35_000, 35_000, 0],
    }
}

/// Each seat's final score and place. Final scores that equal those after the last hand still lack the
/// leftover sticks, which go to first place.
fn standings(
    stated: Option<Points>,
    last: ScoreBalance,
    players: Players,
) -> Option<[(i64, u8); SEATS]> {
    let mut scores = stated.or(last.scores.filter(|_| last.sticks.is_some()))?;
    let ranks = std::array::from_fn::<_, SEATS, _>(|seat| (Reverse(scores[seat]), seat));
    let places = ranks.map(|own| {
        1 + ranks[..players.count()]
            .iter()
            .filter(|&&other| other < own)
            .count() as u8
    });
    if Some(scores) == last.scores {
        scores[places.iter().position(|&place| place == 1)?] += STICK * last.sticks.unwrap_or(0);
    }
    Some(std::array::from_fn(|seat| (scores[seat], places[seat])))
}

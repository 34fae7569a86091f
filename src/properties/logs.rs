//! What must hold for any text that is read as a poker history or a riichi log.

use crate::mahjong::riichi::history::{GameRecord, PaymentAudit, split};
use crate::poker::history::{Format, Money, Player};

/// No text makes a reader of hand histories or the replayer panic, and the cards give out every pot.
pub fn histories(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    // A result that a log states need not add up. TOML may spell its key with escapes.
    let may_have_result = text.contains("finishing_stacks") || text.contains('\\');
    for format in [Format::Phh, Format::Phhs, Format::Site] {
        let is_by_cards = format != Format::Site && !may_have_result;
        for record in format.hands(&text).flatten() {
            let Ok(replay) = record.replay() else {
                continue;
            };
            let nets: Option<Money> = replay.players.iter().map(Player::net).sum();
            assert!(!is_by_cards || nets.is_none_or(|nets| nets == Money::ZERO));
        }
    }
}

/// No text makes a reader of riichi logs or the replay panic. A block ends only where a game does, the
/// quick reader of moves agrees with the parser, and payments that agree leave only whole sticks over.
pub fn game_logs(data: &[u8]) {
    let (text, mut ends) = (String::from_utf8_lossy(data), vec![0]);
    let mut rest = &*text;
    while let Some(place) = split::first_game(rest.as_bytes()) {
        let game = &rest[place.clone()];
        assert_eq!(
            checked_nets(game),
            checked_nets(&game.replace("\n{\"", "\n{ \""))
        );
        rest = &rest[place.end..];
        ends.push(text.len() - rest.len());
    }
    for head in [text.len() / 2, text.len()] {
        assert!(ends.contains(&split::last_end(&text.as_bytes()[..head])));
    }
}

/// For each hand its nets, or `None` for a fault.
fn checked_nets(game: &str) -> Vec<Option<Vec<Option<i64>>>> {
    let hands = GameRecord::read(game, 1)
        .replay(Default::default(), true)
        .hands;
    let nets = hands.into_iter().map(|(_, hand)| {
        let hand = hand.ok()?;
        for choice in &hand.choices {
            assert_eq!(choice.rank().is_some(), choice.before.concealed().is_some());
        }
        let nets = Vec::from_iter(hand.seats.iter().map(|seat| seat.net));
        assert!(
            hand.audit != PaymentAudit::Agrees || nets.iter().flatten().sum::<i64>() % 1000 == 0
        );
        Some(nets)
    });
    nets.collect()
}

//! Reads a deal that is typed on the command line, and gives each command's answer to it.

use std::cmp::Reverse;

use super::places::place_of;
use super::results::short_share;
use super::shares::{ShareFlags, Shares};
use crate::jobs::poker::cells::notation::numbered_cards;
use crate::jobs::poker::cells::ranges::RangeReader;
use crate::jobs::poker::cells::street::Street;
use crate::jobs::poker::flags::{CardFormat, DealFlags, OMAHA_HINT};
use crate::jobs::text::joined;
use crate::poker::{Cards, Error, Game, Rules, notation};
use crate::table::{ErrorKind, Reject};

pub fn hand(flags: &DealFlags, explain: bool, lines: &mut Vec<String>) -> Result<(), Reject> {
    let (hands, board) = read(flags, None)?;
    let [hole] = hands[..] else {
        let cause = "poker scores one hand; `croupier showdown` compares several";
        return Err(Reject::new(ErrorKind::TooMany, cause));
    };
    let rules = flags.rules();
    let hand = rules.deal(hole, board)?;
    lines.push(hand.value().category().to_string());
    if rules.has_low {
        let low = hand.low().map(|low| format!("Low {low}"));
        lines.push(low.unwrap_or("No low".into()));
    }
    if explain {
        let five = joined(hand.best_five());
        lines.push(format!("{five}  {}", hand.description()));
        lines.push(format!("Rank {}", hand.value().rank()));
    }
    Ok(())
}

pub fn showdown(
    flags: &DealFlags,
    rules: Rules,
    explain: bool,
    lines: &mut Vec<String>,
) -> Result<(), Reject> {
    let (hands, board) = read(flags, None)?;
    let showdown = rules.showdown(&hands, board)?;
    let winners = listed(showdown.winners());
    match showdown.winners().count() {
        _ if rules.has_low => lines.extend([
            format!("High: {winners}"),
            format!("Low: {}", listed(showdown.low_winners())),
        ]),
        1 => lines.push(format!("Winner: {winners}")),
        _ => lines.push(format!("Split: {winners}")),
    }
    for &(seat, value) in showdown.standings() {
        let place = place_of(value, &showdown);
        let hand = rules.deal(hands[seat], board)?;
        let name = if explain {
            hand.description()
        } else {
            value.category().to_string()
        };
        let five = joined(hand.best_five());
        let mut line = format!("{place}. hand {}  {five}  {name}", seat + 1);
        if rules.has_low {
            line.extend(hand.low().map(|low| format!("  low {low}")));
            line += &format!("  share {}", short_share(showdown.share(seat)));
        }
        lines.push(line);
    }
    Ok(())
}

pub fn equity(deal: &DealFlags, flags: &ShareFlags, lines: &mut Vec<String>) -> Result<(), Reject> {
    let mut ranges = RangeReader::default();
    let (hands, board) = read(deal, Some(&mut ranges))?;
    if flags.has_opponents() && hands.len() > 1 {
        let cause = "--opponents goes with one hand; beside several, add --hand random";
        return Err(Reject::new(ErrorKind::TooMany, cause));
    }
    if !flags.has_opponents() && hands.len() == 1 {
        let error = Error::TooFewPlayers(1);
        let cause = format!("{error}; add another --hand, or --opponents N");
        return Err(Reject::new(ErrorKind::Incomplete, cause));
    }
    let shares = Shares::of(deal.rules(), &hands, &ranges, flags.question(board))?;
    let decimal = |millionths: u64| format!("{:.6}", millionths as f64 / 1e6);
    for (seat, hand) in hands.iter().enumerate() {
        let Some(parts) = shares.of_seat(seat) else {
            continue;
        };
        let [share, win, tie] = parts.map(decimal);
        let mut cards: Vec<_> = hand.iter().collect();
        cards.sort_by_key(|card| Reverse(card.rank()));
        let held = ranges.text(seat).map_or(joined(cards), String::from);
        let mut line = format!("hand {}  {held}  {share}", seat + 1);
        if flags.outcomes {
            line += &format!("  win {win}  tie {tie}");
        }
        lines.push(line);
    }
    lines.extend(shares.boards().map(|boards| format!("Boards: {boards}")));
    if flags.margin().is_some() {
        lines.push(format!("Margin: {}", decimal(shares.margin())));
    }
    Ok(())
}

/// Reads the typed hands and their board. A hand that is a range goes into `ranges`, and has no
/// cards.
fn read(
    flags: &DealFlags,
    mut ranges: Option<&mut RangeReader>,
) -> Result<(Vec<Cards>, Cards), Reject> {
    let numbering = flags.format.and_then(CardFormat::numbering);
    let cards = |text: &str, most: usize| {
        let listed: Vec<_> = match numbering {
            Some(numbering) => numbered_cards(numbering, text.as_bytes()).collect(),
            None => notation::cards(text).collect(),
        };
        let mut listed = listed.into_iter().take(most);
        listed.try_fold(Cards::EMPTY, |all, card| all.join(card?.into()))
    };
    let mut hands = Vec::new();
    for (seat, text) in flags.hands.iter().enumerate() {
        let hand = match (cards(text, usize::MAX), &mut ranges) {
            (Err(error), Some(ranges)) if numbering.is_none() => ranges.read(seat, text, error),
            (hand, _) => hand,
        };
        hands.push(hand.map_err(|error| match flags.hands.len() {
            1 => error,
            _ => error.at_seat(seat),
        })?);
    }
    let dealt = flags.street.map_or(usize::MAX, Street::cards_to_read);
    let board = cards(flags.board.as_deref().unwrap_or_default(), dealt);
    let board = board.map_err(|error| Reject::from(error).within("board"))?;
    let has_range = |seat: usize| ranges.iter().any(|ranges| ranges.text(seat).is_some());
    let first = (0..hands.len()).find(|&seat| !hands[seat].is_empty() || has_range(seat));
    let held = first.map_or(0, |seat| hands[seat].len());
    let holds_the_board = flags.board.is_none() && held >= 5 && flags.rules().game != Game::Omaha;
    if flags.street.is_some() && holds_the_board {
        let cause = "a street needs to know which cards are the board; give those with --board";
        return Err(Reject::new(ErrorKind::Illegal, cause));
    }
    // `equity` has its own error for a later hand of four cards, which may be meant as a range.
    let has_four = ranges.is_none() && hands.iter().any(|hand| hand.len() == 4);
    let held = if has_four { held.max(4) } else { held };
    if flags.game.is_none() && held >= 4 && board.len() >= 3 {
        let cause = format!("{held} hole cards and a board: {OMAHA_HINT}");
        return Err(Reject::new(ErrorKind::Illegal, cause));
    }
    if ranges.is_none() && !board.is_empty() && hands.iter().any(|hand| hand.len() == 1) {
        let cause = "a board needs at least 2 hole cards and a hand has 1";
        return Err(Reject::new(ErrorKind::Incomplete, cause));
    }
    Ok((hands, board))
}

/// The seats in words, as `hands 1, 2 and 4`.
fn listed(seats: impl Iterator<Item = usize>) -> String {
    match &Vec::from_iter(seats.map(|seat| (seat + 1).to_string()))[..] {
        [] => "none".into(),
        [only] => format!("hand {only}"),
        [others @ .., last] => format!("hands {} and {last}", others.join(", ")),
    }
}

//! The answer to a showdown that is typed on the command line.

use super::lows::short_share;
use super::options::DealFlags;
use super::spaced;
use crate::table::Reject;

pub fn showdown(flags: &DealFlags, explain: bool, lines: &mut Vec<String>) -> Result<(), Reject> {
    let (rules, (hands, board)) = (flags.rules(), flags.typed(None)?);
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
    let standings = showdown.standings();
    for &(seat, value) in standings {
        let place = 1 + standings.iter().filter(|(_, other)| *other > value).count();
        let hand = rules.deal(hands[seat], board)?;
        let name = if explain {
            hand.description()
        } else {
            value.category().to_string()
        };
        let mut line = format!(
            "{place}. hand {}  {}  {name}",
            seat + 1,
            spaced(hand.best_five())
        );
        if rules.has_low {
            line.extend(hand.low().map(|low| format!("  low {low}")));
            line += &format!("  share {}", short_share(showdown.share(seat)));
        }
        lines.push(line);
    }
    Ok(())
}

fn listed(seats: impl Iterator<Item = usize>) -> String {
    match &Vec::from_iter(seats.map(|seat| (seat + 1).to_string()))[..] {
        [] => "none".into(),
        [only] => format!("hand {only}"),
        [others @ .., last] => format!("hands {} and {last}", others.join(", ")),
    }
}

//! Writes a generated hand as PHH, or as PokerStars would. Both show every player's cards, but
//! PokerStars' text with a hero shows only the hero's as they are dealt.

use std::fmt::{self, Display, Write};

use super::generate::{BIG_BLIND, SMALL_BLIND};
use super::record::{Action, Dealt, Event};
use super::{Money, Player, Record, Replay, Variant};
use crate::poker::Card;

/// The cards with their suits in lower case, as logs write them.
fn letters(cards: &[Card], gap: &str) -> String {
    let format_card = |card: &Card| {
        let [rank, suit] = card.letters().map(char::from);
        String::from_iter([rank, suit.to_ascii_lowercase()])
    };
    Vec::from_iter(cards.iter().map(format_card)).join(gap)
}

fn replayed<'a>(record: &'a Record) -> Replay<'a> {
    record.replay().expect("the hand is legal")
}

fn write_list(out: &mut String, key: &str, entries: impl Iterator<Item: Display>) -> fmt::Result {
    let entries = Vec::from_iter(entries.map(|entry| entry.to_string()));
    writeln!(out, "{key} = [{}]", entries.join(", "))
}

/// `None` for the forced bets, which PHH lists apart from the actions.
fn phh_action(event: &Event) -> Option<String> {
    let joined = |cards: &Dealt| letters(&cards.known, "");
    let (number, action) = match event {
        Event::Player(seat, action) => (seat + 1, action),
        Event::Board { cards, .. } => return Some(format!("'d db {}'", joined(cards))),
        Event::Street => return None,
    };
    Some(match action {
        Action::Receive(cards) => format!("'d dh p{number} {}'", joined(cards)),
        Action::Fold => format!("'p{number} f'"),
        Action::Check | Action::Call(_) => format!("'p{number} cc'"),
        Action::RaiseTo(total) => format!("'p{number} cbr {total}'"),
        Action::Show(cards) => format!("'p{number} sm {}'", joined(cards)),
        _ => return None,
    })
}

pub fn phh(record: &Record, id: u64, out: &mut String) -> fmt::Result {
    let players = replayed(record).players;
    let (variant, stakes) = match record.variant {
        Variant::ShortDeck => ("NS", "min_bet = 1"),
        Variant::Omaha => ("PO", "min_bet = 1"),
        Variant::OmahaHiLo => ("FO/8", "small_bet = 1\nbig_bet = 2"),
        _ => ("NT", "min_bet = 1"),
    };
    let ante = match record.events[..] {
        [(_, Event::Player(_, Action::Ante(ante))), ..] => ante,
        _ => Money::ZERO,
    };
    let blinds = (0..players.len()).map(|seat| [SMALL_BLIND, BIG_BLIND, Money::ZERO][seat.min(2)]);
    let stack = |player: &Player| player.stack.unwrap_or_default();
    let end = |player: &Player| stack(player) + player.net().unwrap_or_default();
    let events = record.events.iter().map(|(_, event)| event);
    let names = players.iter().map(|player| format!("'{}'", player.name));
    let (year, time) = (&record.time[..4], &record.time[11..]);
    let [month, day] = [5..7, 8..10].map(|part| record.time[part].trim_start_matches('0'));

    writeln!(out, "[{id}]\nvariant = '{variant}'")?;
    writeln!(out, "ante_trimming_status = true")?;
    write_list(out, "antes", players.iter().map(|_| ante))?;
    write_list(out, "blinds_or_straddles", blinds)?;
    writeln!(out, "{stakes}")?;
    write_list(out, "starting_stacks", players.iter().map(stack))?;
    write_list(out, "actions", events.filter_map(phh_action))?;
    write_list(out, "players", names)?;
    writeln!(out, "currency = 'USD'\nyear = {year}")?;
    writeln!(out, "month = {month}\nday = {day}\ntime = {time}")?;
    write_list(out, "finishing_stacks", players.iter().map(end))
}

/// Dollars as PokerStars writes them: `$3`, or `$0.50` with both digits of the cents.
fn cash(amount: Money) -> String {
    let text = format!("${amount}");
    match text.split_once('.') {
        Some((dollars, cents)) => format!("{dollars}.{cents:0<2}"),
        None => text,
    }
}

pub fn site(record: &Record, id: u64, out: &mut String) -> fmt::Result {
    let (replay, players) = (replayed(record), record.seats.len());
    let game = match record.variant {
        Variant::ShortDeck => "6+ Hold'em No Limit ($0.50/$1 USD)",
        Variant::Omaha => "Omaha Pot Limit ($0.50/$1 USD)",
        Variant::OmahaHiLo => "Omaha Hi/Lo Limit ($1/$2 USD)",
        _ => "Hold'em No Limit ($0.50/$1 USD)",
    };
    let time = record.time.replace('-', "/").replace('T', " ");
    writeln!(out, "PokerStars Hand #{id}:  {game} - {time} ET")?;
    writeln!(out, "Table 'Sample' 6-max Seat #{players} is the button")?;
    for (number, player) in (1..).zip(&replay.players) {
        let stack = cash(player.stack.unwrap_or_default());
        writeln!(out, "Seat {number}: {} ({stack} in chips)", player.name)?;
    }
    let put = write_play(record, out)?;
    for (player, put) in replay.players.iter().zip(put) {
        if put > player.invested {
            let uncalled = cash(put - player.invested);
            writeln!(out, "Uncalled bet ({uncalled}) returned to {}", player.name)?;
        }
    }
    if replay.players.iter().any(|player| player.showdown) {
        writeln!(out, "*** SHOW DOWN ***")?;
    }
    for player in &replay.players {
        if player.showdown {
            let cards = letters(player.cards(), " ");
            writeln!(out, "{}: shows [{cards}]", player.name)?;
        }
        if let Some(won) = player.won.filter(|&won| won > Money::ZERO) {
            writeln!(out, "{} collected {} from pot", player.name, cash(won))?;
        }
    }
    let pot = replay.players.iter().map(|player| player.invested).sum();
    writeln!(out, "*** SUMMARY ***")?;
    writeln!(out, "Total pot {} | Rake {}", cash(pot), cash(replay.rake))?;
    if !replay.board().is_empty() {
        writeln!(out, "Board [{}]", letters(replay.board(), " "))?;
    }
    Ok(())
}

/// Writes the hand up to its showdown, and gives what each player has put in.
fn write_play(record: &Record, out: &mut String) -> Result<Vec<Money>, fmt::Error> {
    let (mut board, mut bets) = (Vec::new(), vec![Money::ZERO; record.seats.len()]);
    let mut put = bets.clone();
    for (_, event) in &record.events {
        let (seat, action) = match event {
            Event::Player(seat, action) => (usize::from(*seat), action),
            Event::Board { cards, .. } => {
                let (old, new) = (letters(&board, " "), letters(&cards.known, " "));
                match board.len() {
                    0 => writeln!(out, "*** FLOP *** [{new}]")?,
                    3 => writeln!(out, "*** TURN *** [{old}] [{new}]")?,
                    _ => writeln!(out, "*** RIVER *** [{old}] [{new}]")?,
                }
                board.extend_from_slice(&cards.known);
                bets.fill(Money::ZERO);
                continue;
            }
            Event::Street => continue,
        };
        let name = &record.seats[seat].name;
        let top = bets.iter().copied().max().unwrap_or_default();
        let added = match *action {
            Action::Ante(amount) | Action::Post(amount) | Action::Call(amount) => amount,
            Action::RaiseTo(total) => total - bets[seat],
            _ => Money::ZERO,
        };
        let words = match *action {
            Action::Ante(_) => format!("posts the ante {}", cash(added)),
            Action::Post(SMALL_BLIND) => format!("posts small blind {}", cash(added)),
            Action::Post(_) => format!("posts big blind {}", cash(added)),
            Action::Fold => "folds".into(),
            Action::Check => "checks".into(),
            Action::Call(_) => format!("calls {}", cash(added)),
            Action::RaiseTo(_) if top == Money::ZERO => format!("bets {}", cash(added)),
            Action::RaiseTo(total) => format!("raises {} to {}", cash(total - top), cash(total)),
            Action::Receive(ref cards) => {
                if seat == 0 {
                    writeln!(out, "*** HOLE CARDS ***")?;
                }
                if record.seats[seat].is_hero != Some(false) {
                    writeln!(out, "Dealt to {name} [{}]", letters(&cards.known, " "))?;
                }
                continue;
            }
            _ => continue,
        };
        put[seat] += added;
        if !matches!(action, Action::Ante(_)) {
            bets[seat] += added;
        }
        let is_all_in = Some(put[seat]) == record.seats[seat].stack;
        let ending = if is_all_in { " and is all-in" } else { "" };
        writeln!(out, "{name}: {words}{ending}")?;
    }
    Ok(put)
}

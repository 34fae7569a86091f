//! Writes a generated hand as PHH, or as PokerStars would. Either shows every player's cards.

use std::fmt::{self, Write};

use super::generate::{BIG_BLIND, SMALL_BLIND};
use super::record::{Action, Event};
use super::{Money, Record, Replay, Variant};
use crate::poker::Card;

/// Logs write suits in lower case.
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

pub fn phh(record: &Record, id: u64, out: &mut String) -> fmt::Result {
    let (replay, mut ante, mut actions) = (replayed(record), Money::ZERO, Vec::new());
    for (_, event) in &record.events {
        actions.push(match event {
            Event::Board { cards, .. } => format!("'d db {}'", letters(&cards.known, "")),
            Event::Player(seat, action) => match (seat + 1, action) {
                (number, Action::Receive(cards)) => {
                    format!("'d dh p{number} {}'", letters(&cards.known, ""))
                }
                (number, Action::Fold) => format!("'p{number} f'"),
                (number, Action::Check | Action::Call(_)) => format!("'p{number} cc'"),
                (number, Action::RaiseTo(total)) => format!("'p{number} cbr {total}'"),
                (number, Action::Show(cards)) => {
                    format!("'p{number} sm {}'", letters(&cards.known, ""))
                }
                (_, Action::Ante(amount)) => {
                    ante = *amount;
                    continue;
                }
                _ => continue,
            },
            Event::Street => continue,
        });
    }
    let each = |entry: &dyn Fn(usize) -> String| {
        Vec::from_iter((0..record.seats.len()).map(entry)).join(", ")
    };
    let stack = |seat: usize| replay.players[seat].stack.unwrap_or_default();
    let (variant, stakes) = match record.variant {
        Variant::ShortDeck => ("NS", "min_bet = 1"),
        Variant::Omaha => ("PO", "min_bet = 1"),
        Variant::OmahaHiLo => ("FO/8", "small_bet = 1\nbig_bet = 2"),
        _ => ("NT", "min_bet = 1"),
    };
    writeln!(
        out,
        "[{id}]\nvariant = '{variant}'\nante_trimming_status = true"
    )?;
    writeln!(out, "antes = [{}]", each(&|_| ante.to_string()))?;
    let blind = |seat: usize| [SMALL_BLIND, BIG_BLIND, Money::ZERO][seat.min(2)].to_string();
    writeln!(out, "blinds_or_straddles = [{}]\n{stakes}", each(&blind))?;
    writeln!(
        out,
        "starting_stacks = [{}]",
        each(&|seat| stack(seat).to_string())
    )?;
    writeln!(out, "actions = [{}]", actions.join(", "))?;
    writeln!(
        out,
        "players = [{}]",
        each(&|seat| format!("'{}'", replay.players[seat].name))
    )?;
    let (time, end) = (&record.time, |seat: usize| {
        stack(seat) + replay.players[seat].net().unwrap_or_default()
    });
    let [month, day] = [&time[5..7], &time[8..10]].map(|part| part.trim_start_matches('0'));
    writeln!(
        out,
        "currency = 'USD'\nyear = {}\nmonth = {month}\nday = {day}\ntime = {}",
        &time[..4],
        &time[11..]
    )?;
    writeln!(
        out,
        "finishing_stacks = [{}]",
        each(&|seat| end(seat).to_string())
    )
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
        writeln!(
            out,
            "Seat {number}: {} ({} in chips)",
            player.name,
            cash(player.stack.unwrap_or_default())
        )?;
    }
    let put = write_play(record, out)?;
    for (player, put) in replay
        .players
        .iter()
        .zip(put)
        .filter(|(player, put)| *put > player.invested)
    {
        writeln!(
            out,
            "Uncalled bet ({}) returned to {}",
            cash(put - player.invested),
            player.name
        )?;
    }
    if replay.players.iter().any(|player| player.showdown) {
        writeln!(out, "*** SHOW DOWN ***")?;
    }
    for player in &replay.players {
        if player.showdown {
            writeln!(
                out,
                "{}: shows [{}]",
                player.name,
                letters(player.cards(), " ")
            )?;
        }
        if let Some(won) = player.won.filter(|&won| won > Money::ZERO) {
            writeln!(out, "{} collected {} from pot", player.name, cash(won))?;
        }
    }
    let pot = replay.players.iter().map(|player| player.invested).sum();
    writeln!(
        out,
        "*** SUMMARY ***\nTotal pot {} | Rake {}",
        cash(pot),
        cash(replay.rake)
    )?;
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
                    dealt => writeln!(
                        out,
                        "*** {} *** [{old}] [{new}]",
                        ["TURN", "RIVER"][dealt - 3]
                    )?,
                }
                board.extend_from_slice(&cards.known);
                bets.fill(Money::ZERO);
                continue;
            }
            Event::Street => continue,
        };
        let (name, top) = (
            &record.seats[seat].name,
            bets.iter().copied().max().unwrap_or_default(),
        );
        let (words, added) = match *action {
            Action::Ante(ante) => (format!("posts the ante {}", cash(ante)), ante),
            Action::Post(SMALL_BLIND) => (
                format!("posts small blind {}", cash(SMALL_BLIND)),
                SMALL_BLIND,
            ),
            Action::Post(blind) => (format!("posts big blind {}", cash(blind)), blind),
            Action::Fold => ("folds".into(), Money::ZERO),
            Action::Check => ("checks".into(), Money::ZERO),
            Action::Call(amount) => (format!("calls {}", cash(amount)), amount),
            Action::RaiseTo(total) if top == Money::ZERO => {
                (format!("bets {}", cash(total)), total)
            }
            Action::RaiseTo(total) => (
                format!("raises {} to {}", cash(total - top), cash(total)),
                total - bets[seat],
            ),
            Action::Receive(ref cards) => {
                let marker = if seat == 0 {
                    "*** HOLE CARDS ***\n"
                } else {
                    ""
                };
                writeln!(
                    out,
                    "{marker}Dealt to {name} [{}]",
                    letters(&cards.known, " ")
                )?;
                continue;
            }
            _ => continue,
        };
        put[seat] += added;
        if !matches!(action, Action::Ante(_)) {
            bets[seat] += added;
        }
        let ending = if Some(put[seat]) == record.seats[seat].stack {
            " and is all-in"
        } else {
            ""
        };
        writeln!(out, "{name}: {words}{ending}")?;
    }
    Ok(put)
}

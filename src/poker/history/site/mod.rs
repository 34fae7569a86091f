//! Reads a hand in the text of PokerStars, GGPoker or Betfair.

mod extent;
mod header;
mod moves;
mod names;
mod reader;
mod values;

use super::caseless::{Caseless, lowercased};
use super::error::{Fault, FlawResult};
use super::record::{Action, Event, MOST_BOARDS, Seat, StatedResult};
use super::words::{cut, lines, words};
use super::{Money, Record};
use crate::poker::slices::offset_in;
use extent::TOTAL;
pub use extent::{hand_len, identity, total_end};
use reader::SiteReader;
use values::{amount, bracketed, first_amount, is_chat, seat_line};

/// Fills a record from its text, which starts with a header.
pub fn read(record: &mut Record) -> FlawResult<()> {
    let text = record.text;
    let mut lines = lines(text);
    header::read(lines.next().unwrap_or_default(), record).map_err(|flaw| flaw.at(0))?;
    let (mut reader, mut section) = (SiteReader::new(record), HandSection::Seats);
    let ended = memchr::memrchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(0);
    while let Some(line) = lines.next() {
        reader.offset = offset_in(text, line);
        // A line that is cut off may read as anything, so its error is ignored. It is read all the
        // same, since a seat's summary may still show cards.
        let is_cut_off = reader.offset > ended;
        section = match reader.read_line(section, line) {
            _ if is_cut_off => break,
            Ok(next) => next,
            Err(_) if section != HandSection::SummarySeats && lines.next().is_none() => break,
            Err(flaw) => return Err(flaw.at(reader.offset)),
        };
    }
    if section != HandSection::SummarySeats {
        let cause = "the hand is cut off before the end of its \"Total pot\" line";
        return Err(Fault::Unfinished.because(cause));
    }
    reader.finish();
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum HandSection {
    Seats,
    Play,
    /// The summary, up to and including the `Total pot` line.
    Total,
    /// The summary after the `Total pot` line.
    SummarySeats,
}

impl<'a> SiteReader<'_, 'a> {
    #[inline]
    fn read_line(&mut self, section: HandSection, line: &'a str) -> FlawResult<HandSection> {
        if is_chat(line) {
            return Ok(section);
        }
        match section {
            HandSection::Seats if self.add_seat(line)? => Ok(HandSection::Seats),
            HandSection::Seats
                if self.numbers.is_empty()
                    && let Some(rest) = line.after("Table ") =>
            {
                (self.record.table, self.button) = (table_name(rest).into(), button_number(rest));
                Ok(HandSection::Seats)
            }
            HandSection::Seats => match self.read_play(line)? {
                // A notice may stand between seats.
                HandSection::Play if self.record.events.is_empty() => Ok(HandSection::Seats),
                next => Ok(next),
            },
            HandSection::Play => self.read_play(line),
            HandSection::Total => self.read_total(line),
            HandSection::SummarySeats => self
                .read_summary_seat(line)
                .map(|()| HandSection::SummarySeats),
        }
    }

    /// Adds the seat of a line such as `Seat 1: NAME (STACK in chips)`; `false` for any other line.
    fn add_seat(&mut self, line: &'a str) -> FlawResult<bool> {
        let Some((number, name, stack)) = seat_with_stack(line) else {
            return Ok(false);
        };
        let is_taken =
            self.numbers.contains(&number) || matches!(self.names.find(name), Some((_, "")));
        if is_taken || name.is_empty() || self.numbers.try_push(number).is_err() {
            let cause = "a seat or a name twice, or a seat too many";
            return Err(Fault::Impossible.quoting(cause, line));
        }
        self.names.add(name);
        self.record.seats.push(Seat {
            name: name.into(),
            stack: Some(amount(stack)?),
            is_hero: Some(false),
            ..Seat::default()
        });
        Ok(true)
    }

    #[inline]
    fn read_play(&mut self, line: &'a str) -> FlawResult<HandSection> {
        let named = self.names.find(line);
        if let Some((seat, rest)) = named
            && self.read_move(seat, rest)?
        {
            return Ok(HandSection::Play);
        }
        if let Some((name, cards)) = line.strip_prefix("*** ").map(|rest| cut(rest, [b'*'])) {
            return self.read_marker(name.trim_ascii_end(), cards);
        } else if let Some(rest) = line.after("Dealt to ") {
            match self.names.find(rest) {
                Some((_, "")) => {}
                Some((seat, cards)) => self.deal(seat, cards)?,
                None => return Err(Fault::Impossible.quoting("no such player", line)),
            }
        } else if let Some(house_money) = line.after("Cash Drop to Pot : total ") {
            self.record.house_money = self.record.house_money.try_add(amount(house_money)?)?;
        } else if line.is("Hand cancelled") {
            return Err(Fault::Unfinished.because("the hand was cancelled"));
        } else if line.opens_with(TOTAL) {
            return self.read_total(line);
        } else if named.is_none()
            && !line.opens_with("Uncalled bet")
            && moves::is_play_by_unknown_player(line)
        {
            return Err(Fault::Impossible.quoting("no such player", line));
        }
        Ok(HandSection::Play)
    }

    /// Reads the cards of a `Dealt to` line. Only a player's first such line can mark the hero, since
    /// in stud every player is dealt open cards: one at first, and more later.
    fn deal(&mut self, seat: usize, cards: &str) -> FlawResult<()> {
        let dealt = bracketed(cards)?;
        let is_first = self.with_cards >> seat & 1 == 0;
        self.with_cards |= 1 << seat;
        let open_cards = usize::from(self.record.variant.is_stud());
        if is_first && dealt.known.len() > open_cards {
            self.record.seats[seat].is_hero = Some(true);
        }
        self.add(seat, Action::Receive(dealt));
        Ok(())
    }

    /// Reads a line such as `*** FLOP *** [2c 7d 9c]`.
    fn read_marker(&mut self, name: &str, cards: &str) -> FlawResult<HandSection> {
        const RUNS: [&str; MOST_BOARDS] = ["FIRST ", "SECOND ", "THIRD ", "FOURTH "];
        let strip_run = |(run, word)| Some((run, name.after(word)?));
        let (run, street) = (0..).zip(RUNS).find_map(strip_run).unwrap_or((0, name));
        let is_stud = self.record.variant.is_stud();
        let after = match lowercased(street, &mut [0; _]) {
            b"summary" => return Ok(HandSection::Total),
            b"4th street" | b"5th street" | b"6th street" | b"draw" => None,
            // Where the deck runs out, stud's last card is shared.
            b"river" if is_stud => cards.contains('[').then_some(0),
            b"flop" => Some(0),
            b"turn" => Some(3),
            b"river" => Some(4),
            _ => return Ok(HandSection::Play),
        };
        if let Some(after) = after {
            let last = cards.bytes().rposition(|byte| byte == b'[').unwrap_or(0);
            let cards = bracketed(&cards[last..])?;
            self.record.add_board(self.offset, run, after, cards);
        } else {
            self.record.events.push((self.offset, Event::Street));
        }
        Ok(HandSection::Play)
    }

    /// Reads `Total pot T … | Rake R | Jackpot J`.
    fn read_total(&mut self, line: &str) -> FlawResult<HandSection> {
        let Some(total) = line.after(TOTAL) else {
            return Ok(HandSection::Total);
        };
        self.record.total = Some(first_amount(cut(total, [b'|']).0)?.0);
        let mut rake = Money::ZERO;
        for fee in words(line, [b'|']).skip(1) {
            let (name, size) = cut(fee.trim_ascii(), [b' ']);
            match lowercased(name, &mut [0; _]) {
                b"rake" | b"jackpot" | b"bingo" | b"fortune" | b"tax" => {
                    rake = rake.try_add(amount(size)?)?
                }
                _ => return Err(Fault::Unreadable.quoting("a fee that is not known", fee.trim())),
            }
        }
        self.record.result = StatedResult::Payouts { rake };
        Ok(HandSection::SummarySeats)
    }

    /// Takes the cards, or the muck, from a seat's line in the summary.
    fn read_summary_seat(&mut self, line: &'a str) -> FlawResult<()> {
        // Most lines tell of a fold, and have neither cards nor the k of `mucked`.
        if memchr::memchr3(b'[', b'k', b'K', line.as_bytes()).is_none() {
            return Ok(());
        }
        let Some((seat, mut outcome)) = seat_line(line).and_then(|(_, rest)| self.names.find(rest))
        else {
            return Ok(());
        };
        while let Some((_, rest)) = outcome.strip_prefix(" (").map(|role| cut(role, [b')'])) {
            outcome = rest;
        }
        if outcome.opens_with(" showed [") || outcome.opens_with(" mucked") {
            self.add(seat, Action::Show(bracketed(outcome)?));
        }
        if outcome.opens_with(" mucked") {
            self.add(seat, Action::Muck);
        }
        Ok(())
    }

    /// Removes the seats that were not dealt in. If the button's seat is among them, the seat before it
    /// gets the button.
    fn finish(self) {
        let (record, mut numbers, dealt_in) = (self.record, self.numbers, self.dealt_in);
        let renumbered = |seat: usize| (dealt_in & ((1 << seat) - 1)).count_ones() as usize;
        record.lone_big_blind = self
            .big_blind_seat
            .filter(|_| !self.has_blind_in_turn)
            .map(renumbered);
        // A lone ante is paid for the table, so it joins the main pot whole.
        let events = record.events.iter_mut();
        let mut antes =
            events.filter(|(_, event)| matches!(event, Event::Player(_, Action::Ante(_))));
        if let (Some((_, Event::Player(_, action))), None) = (antes.next(), antes.next())
            && let Action::Ante(ante) = *action
        {
            *action = Action::Dead(ante);
        }
        if dealt_in.count_ones() as usize != numbers.len() {
            let [mut for_seats, mut for_numbers] =
                [(); 2].map(|()| (0..).map(|seat| dealt_in >> seat & 1 == 1));
            record.seats.retain(|_| for_seats.next() == Some(true));
            numbers.retain(|_| for_numbers.next() == Some(true));
            for (_, event) in &mut record.events {
                if let Event::Player(seat, _) = event {
                    *seat = renumbered((*seat).into()) as u8;
                }
            }
        }
        let button = self.button.filter(|_| !record.variant.is_stud());
        record.button = button.and_then(|button| {
            (0..numbers.len()).min_by_key(|&seat| button.wrapping_sub(numbers[seat]))
        });
    }
}

/// The name in `'Vega II' 6-max Seat #1 is the button`, which may itself hold a quote.
fn table_name(text: &str) -> &str {
    let name = text
        .strip_prefix('\'')
        .and_then(|rest| rest.rsplit_once('\''));
    name.map_or("", |(name, _)| name)
}

/// The number in `… Seat #1 is the button`.
fn button_number(text: &str) -> Option<u32> {
    let (_, number) = text.before(" is the button")?.rsplit_once('#')?;
    number.parse().ok()
}

/// The number, the name and the stack in `Seat 1: NAME (STACK in chips…`, read from the right.
#[inline]
fn seat_with_stack(line: &str) -> Option<(u32, &str, &str)> {
    let (number, rest) = seat_line(line)?;
    let start = rest.before(" in chips)");
    let start = start.or_else(|| Some(&rest[..rest.find_last(" in chips")?]))?;
    let open = start.bytes().rposition(|byte| byte == b'(')?;
    Some((number, start[..open].strip_suffix(' ')?, &start[open + 1..]))
}

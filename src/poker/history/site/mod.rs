//! Reads a hand in the text of PokerStars or GGPoker.

mod header;
mod moves;
mod names;
mod reader;
mod values;

use super::error::{Fault, Flawed};
use super::headings::header_id;
use super::record::{Action, Event, MOST_BOARDS, Seat, Stated};
use super::words::{cut, lines, words};
use super::{Money, Record};
use reader::SiteReader;
use values::{amount, bracketed};

/// Fills a record from its text.
pub fn read(record: &mut Record) -> Flawed<()> {
    let text = record.text;
    let mut lines = lines(text).peekable();
    let Some(header) = lines.next().filter(|line| header_id(line).is_some()) else {
        let flaw = Fault::Unreadable.because("these lines have no header that is known");
        return Err(flaw.at(0));
    };
    header::read(header, record).map_err(|flaw| flaw.at(0))?;
    let mut reader = SiteReader::new(record);
    let cut_off = || Fault::Unfinished.because("the hand is cut off before its \"Total pot\"");
    let mut part = HandSection::Seats;
    while let Some(line) = lines.next() {
        reader.offset = line.as_ptr().addr() - text.as_ptr().addr();
        part = match reader.read_line(part, line) {
            Ok(next) => next,
            // A line that is cut off may read as anything.
            Err(_) if part != HandSection::Rest && lines.peek().is_none() => return Err(cut_off()),
            Err(flaw) => return Err(flaw.at(reader.offset)),
        };
    }
    let last_line = &text[reader.offset..];
    if part != HandSection::Rest {
        return Err(cut_off());
    } else if last_line.starts_with("Total pot ")
        && !last_line.contains('|')
        && !reader.record.currency.is_empty()
    {
        let flaw = Fault::Unfinished.because("the hand is cut off before its rake");
        return Err(flaw.at(reader.offset));
    }
    reader.finish();
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum HandSection {
    Seats,
    Play,
    /// The summary, up to the line of the pot and after it.
    Total,
    Rest,
}

impl<'a> SiteReader<'_, 'a> {
    #[inline]
    fn read_line(&mut self, part: HandSection, line: &'a str) -> Flawed<HandSection> {
        if line.ends_with('"') && line.contains(" said, \"") {
            return Ok(part);
        }
        match part {
            HandSection::Seats if self.add_seat(line)? => Ok(HandSection::Seats),
            HandSection::Seats if self.numbers.is_empty() && line.starts_with("Table ") => {
                self.button = button_number(line);
                Ok(HandSection::Seats)
            }
            HandSection::Seats => match self.read_play(line)? {
                // A notice may stand between seats.
                HandSection::Play if self.record.events.is_empty() => Ok(HandSection::Seats),
                next => Ok(next),
            },
            HandSection::Play => self.read_play(line),
            HandSection::Total => self.read_total(line),
            HandSection::Rest => self.read_summary_seat(line).map(|()| HandSection::Rest),
        }
    }

    /// Says whether the line is that of a seat.
    fn add_seat(&mut self, line: &'a str) -> Flawed<bool> {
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
            ..Seat::default()
        });
        Ok(true)
    }

    #[inline]
    fn read_play(&mut self, line: &'a str) -> Flawed<HandSection> {
        let named = self.names.find(line);
        if let Some((seat, rest)) = named
            && self.read_move(seat, rest)?
        {
            return Ok(HandSection::Play);
        }
        if let Some((name, cards)) = line.strip_prefix("*** ").map(|rest| cut(rest, [b'*'])) {
            return self.read_marker(name.trim_ascii_end(), cards);
        } else if let Some(rest) = line.strip_prefix("Dealt to ") {
            match self.names.find(rest) {
                Some((_, "")) => {}
                Some((seat, cards)) => self.add(seat, Action::Receive(bracketed(cards)?)),
                None => return Err(Fault::Impossible.quoting("no such player", line)),
            }
        } else if let Some(gift) = line.strip_prefix("Cash Drop to Pot : total ") {
            self.record.gift = self.record.gift.and(amount(gift)?)?;
        } else if line == "Hand cancelled" {
            return Err(Fault::Unfinished.because("the hand was cancelled"));
        } else if line.starts_with("Total pot ") {
            return self.read_total(line);
        } else if named.is_none()
            && !line.starts_with("Uncalled bet")
            && moves::is_play_of_stranger(line)
        {
            return Err(Fault::Impossible.quoting("no such player", line));
        }
        Ok(HandSection::Play)
    }

    fn read_marker(&mut self, name: &str, cards: &str) -> Flawed<HandSection> {
        const RUNS: [&str; MOST_BOARDS] = ["FIRST ", "SECOND ", "THIRD ", "FOURTH "];
        let strip_run = |(run, word)| Some((run, name.strip_prefix(word)?));
        let (run, street) = (0..).zip(RUNS).find_map(strip_run).unwrap_or((0, name));
        let is_stud = self.record.variant.is_stud();
        let after = match street {
            "SUMMARY" => return Ok(HandSection::Total),
            "4th STREET" | "5th STREET" | "6th STREET" | "DRAW" => None,
            // Where the deck runs out, stud's last card is shared.
            "RIVER" if is_stud => cards.contains('[').then_some(0),
            "FLOP" => Some(0),
            "TURN" => Some(3),
            "RIVER" => Some(4),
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
    fn read_total(&mut self, line: &str) -> Flawed<HandSection> {
        if !line.starts_with("Total pot ") {
            return Ok(HandSection::Total);
        }
        let mut rake = Money::ZERO;
        for fee in words(line, [b'|']).skip(1) {
            match cut(fee.trim_ascii(), [b' ']) {
                ("Rake" | "Jackpot" | "Bingo" | "Fortune" | "Tax", fee) => {
                    rake = rake.and(amount(fee)?)?
                }
                _ => return Err(Fault::Unreadable.quoting("a fee that is not known", fee.trim())),
            }
        }
        self.record.result = Stated::Payouts { rake };
        Ok(HandSection::Rest)
    }

    /// Takes the cards, or the muck, from a seat's line in the summary.
    fn read_summary_seat(&mut self, line: &'a str) -> Flawed<()> {
        let Some((seat, mut fate)) = seat_line(line).and_then(|(_, rest)| self.names.find(rest))
        else {
            return Ok(());
        };
        while let Some((_, rest)) = fate.strip_prefix(" (").map(|role| cut(role, [b')'])) {
            fate = rest;
        }
        if fate.starts_with(" showed [") || fate.starts_with(" mucked") {
            self.add(seat, Action::Show(bracketed(fate)?));
        }
        if fate.starts_with(" mucked") {
            self.add(seat, Action::Muck);
        }
        Ok(())
    }

    /// Leaves out the seats that were not dealt in. If the button's is one, the seat before has it.
    fn finish(self) {
        let (record, mut numbers, dealt_in) = (self.record, self.numbers, self.dealt_in);
        if dealt_in.count_ones() as usize != numbers.len() {
            let [mut for_seats, mut for_numbers] =
                [(); 2].map(|()| (0..).map(|seat| dealt_in >> seat & 1 == 1));
            record.seats.retain(|_| for_seats.next() == Some(true));
            numbers.retain(|_| for_numbers.next() == Some(true));
            for (_, event) in &mut record.events {
                if let Event::Player(seat, _) = event {
                    *seat = (dealt_in & ((1 << *seat) - 1)).count_ones() as u8;
                }
            }
        }
        let button = self.button.filter(|_| !record.variant.is_stud());
        record.button = button.and_then(|button| {
            (0..numbers.len()).min_by_key(|&seat| button.wrapping_sub(numbers[seat]))
        });
    }
}

/// The number in `Table … Seat #1 is the button`.
fn button_number(line: &str) -> Option<u32> {
    let (_, number) = line.strip_suffix(" is the button")?.rsplit_once('#')?;
    number.parse().ok()
}

/// The number, the name and the stack in `Seat 1: NAME (STACK in chips…`, read from the right.
#[inline]
fn seat_with_stack(line: &str) -> Option<(u32, &str, &str)> {
    let (number, rest) = seat_line(line)?;
    let start = rest.strip_suffix(" in chips)");
    let start = start.or_else(|| Some(rest.rsplit_once(" in chips")?.0))?;
    let open = start.bytes().rposition(|byte| byte == b'(')?;
    Some((number, start[..open].strip_suffix(' ')?, &start[open + 1..]))
}

/// The number in `Seat 1: …`, and the rest.
#[inline]
fn seat_line(line: &str) -> Option<(u32, &str)> {
    let rest = line.strip_prefix("Seat ")?;
    let (number, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    Some((number.parse().ok()?, rest.strip_prefix(": ")?))
}

//! Reads a hand in PHH.

mod actions;
mod fields;

use std::borrow::Cow;

use super::error::{Fault, FlawResult};
use super::headings::key_of;
use super::money::split_currency;
use super::record::{Action, Seat, StatedResult};
use super::time::timestamp;
use super::words::lines;
use super::{Money, Record, Variant};
use crate::poker::showdown::MOST_SEATS;
use crate::poker::slices::offset_in;
use actions::{Actions, Amounts};
use fields::{PhhFields, PhhKey, TomlScalar};

/// Fills a record from its text.
pub fn read(record: &mut Record) -> FlawResult<()> {
    let fields = PhhFields::read(record.text)?;
    let variant = required(&fields, PhhKey::Variant)?.first();
    let name = variant.map_or("", |name| &name.text);
    let (variant, draws) = match name {
        "NT" | "FT" => (Variant::Holdem, 0),
        "NS" => (Variant::ShortDeck, 0),
        "PO" => (Variant::Omaha, 0),
        "FO/8" => (Variant::OmahaHiLo, 0),
        "F7S" => (Variant::Stud, 0),
        "F7S/8" => (Variant::StudHiLo, 0),
        "FR" => (Variant::Razz, 0),
        "N2L1D" => (Variant::DeuceSeven, 1),
        "F2L3D" => (Variant::DeuceSeven, 3),
        _ => {
            let flaw = Fault::Unreadable.quoting("a variant that is not replayed", name);
            return Err(flaw.at(offset_of(&fields, PhhKey::Variant)));
        }
    };
    let actions = required(&fields, PhhKey::Actions)?;
    (record.variant, record.hole_cards) = (variant, variant.hole_cards()[0]);
    record.time = time(&fields).map(timestamp).unwrap_or_default();
    record.currency = currency(&fields).unwrap_or_default();
    let text = |key| fields.first(key).map(|value| value.text.clone());
    [record.site, record.table] =
        [PhhKey::Venue, PhhKey::Table].map(|key| text(key).unwrap_or_default());
    record.events.reserve(actions.len() + 8);
    seat_players(&fields, record)?;
    let left = post(&fields, record)?;
    let bring_in = fields.first(PhhKey::BringIn).map_or(Ok(None), amount)?;
    let mut reader = Actions::new(record, bring_in, left);
    for TomlScalar { text, offset } in actions {
        reader.add(text, *offset).map_err(|flaw| flaw.at(*offset))?;
    }
    let end = actions.last().map_or(0, |last| last.offset);
    reader.finish(draws).map_err(|flaw| flaw.at(end))
}

/// The length of the hand in a text that runs from its start to the next hand's start. The text's last
/// lines are left out if they break the TOML of an otherwise whole hand, and have none of a hand's
/// keys.
pub fn hand_len(text: &str) -> usize {
    let last = text.trim_ascii_end().as_bytes();
    let last = &text[memchr::memrchr2(b'\n', b'\r', last).map_or(0, |end| end + 1)..];
    let has_key = |line: &str| key_of(line).is_some_and(PhhKey::is_known);
    let other_text = || {
        (!has_key(last.trim_ascii_start())).then_some(())?;
        let fault = PhhFields::read(text).err()?.offset?;
        let line = lines(text)
            .take_while(|line| offset_in(text, line) <= fault)
            .last()?;
        let (own, other) = text.split_at(offset_in(text, line));
        let fields = PhhFields::read(own).ok()?;
        let is_cut_key = other
            .trim_end()
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let is_whole = fields
            .get(PhhKey::Variant)
            .and(fields.get(PhhKey::Actions))
            .is_some();
        (is_whole && !is_cut_key && !lines(other).any(has_key)).then_some(own.len())
    };
    other_text().unwrap_or(text.len())
}

fn required<'f, 'a>(fields: &'f PhhFields<'a>, key: PhhKey) -> FlawResult<&'f [TomlScalar<'a>]> {
    fields.get(key).ok_or_else(|| {
        let cause = format_args!("the hand has no {}", key.name());
        Fault::Unfinished.because(cause).at(0)
    })
}

fn offset_of(fields: &PhhFields, key: PhhKey) -> usize {
    fields.first(key).map_or(0, |first| first.offset)
}

/// Reads an amount, which may be negative. `inf` gives `None`.
fn amount(TomlScalar { text, offset }: &TomlScalar) -> FlawResult<Option<Money>> {
    let read = match text.strip_prefix('-') {
        _ if text == "inf" => return Ok(None),
        Some(size) => Money::read_float(size).map(|size| Money::ZERO - size),
        None => Money::read_float(text),
    };
    read.map(Some).map_err(|flaw| flaw.at(*offset))
}

fn entry_per_player<'f, 'a>(
    fields: &'f PhhFields<'a>,
    key: PhhKey,
    players: usize,
) -> FlawResult<&'f [TomlScalar<'a>]> {
    let entries = required(fields, key)?;
    if entries.len() != players {
        let (name, found) = (key.name(), entries.len());
        let cause = format_args!("{name} has {found} entries for {players} players");
        return Err(Fault::Impossible.because(cause).at(offset_of(fields, key)));
    }
    Ok(entries)
}

fn amounts(fields: &PhhFields, key: PhhKey, players: usize) -> FlawResult<Amounts> {
    let mut amounts = Amounts::with_capacity(players);
    for entry in entry_per_player(fields, key, players)? {
        amounts.push(amount(entry)?);
    }
    let is_possible = |amount: &Option<Money>| match key {
        PhhKey::Blinds => amount.is_some(),
        PhhKey::Antes => *amount >= Some(Money::ZERO),
        _ => amount.is_none_or(|stack| stack >= Money::ZERO),
    };
    if !amounts.iter().all(is_possible) {
        let cause = format_args!("{} has an impossible amount", key.name());
        return Err(Fault::Impossible.because(cause).at(offset_of(fields, key)));
    }
    Ok(amounts)
}

fn seat_players<'a>(fields: &PhhFields<'a>, record: &mut Record<'a>) -> FlawResult<()> {
    const NAMES: &str =
        "p1 p2 p3 p4 p5 p6 p7 p8 p9 p10 p11 p12 p13 p14 p15 p16 p17 p18 p19 p20 p21 p22 p23";
    let players = required(fields, PhhKey::StartingStacks)?.len();
    if !(2..=MOST_SEATS).contains(&players) {
        let cause = format_args!("a hand has 2 to {MOST_SEATS} players and this has {players}");
        let offset = offset_of(fields, PhhKey::StartingStacks);
        return Err(Fault::Impossible.because(cause).at(offset));
    }
    let stacks = amounts(fields, PhhKey::StartingStacks, players)?;
    let names = match fields.get(PhhKey::Players) {
        Some(_) => entry_per_player(fields, PhhKey::Players, players)?,
        None => &[],
    };
    let seat = |(at, stack): (usize, _)| Seat {
        name: match names.get(at) {
            Some(name) if !name.text.is_empty() => name.text.clone(),
            _ => NAMES.split(' ').nth(at).expect("a seat's name").into(),
        },
        stack,
        ..Seat::default()
    };
    record.seats = stacks.into_iter().enumerate().map(seat).collect();
    record.button = (!record.variant.is_stud()).then_some(players - 1);
    if fields.get(PhhKey::FinishingStacks).is_some() {
        let ends = amounts(fields, PhhKey::FinishingStacks, players)?;
        if !ends.contains(&None) && record.seats.iter().all(|seat| seat.stack.is_some()) {
            record.result = StatedResult::Stacks;
            for (seat, end) in record.seats.iter_mut().zip(ends.into_iter().flatten()) {
                seat.result = end;
            }
        }
    }
    Ok(())
}

/// Posts the antes and then the blinds, as far as the stacks go, and gives what is left of the stacks.
fn post(fields: &PhhFields, record: &mut Record) -> FlawResult<Amounts> {
    let players = record.seats.len();
    let mut left: Amounts = record.seats.iter().map(|seat| seat.stack).collect();
    let trimming = fields.first(PhhKey::AnteTrimming);
    let is_trimmed = trimming.is_some_and(|status| status.text == "true");
    let keys = [PhhKey::Antes, PhhKey::Blinds];
    for &key in &keys[..if record.variant.is_stud() { 1 } else { 2 }] {
        let listed = amounts(fields, key, players)?.into_iter();
        let mut due: Vec<Money> = listed.map(Option::unwrap_or_default).collect();
        if let PhhKey::Blinds = key {
            let blinds = [due[0].max(due[1]), due[players - 1]];
            record.big_blind = blinds.into_iter().find(|&blind| blind > Money::ZERO);
            let is_lone = players > 2 && due[0] > Money::ZERO && due[1] <= Money::ZERO;
            record.lone_big_blind = is_lone.then_some(0);
        }
        // Heads-up, the lists start with the button, who is the second player.
        if players == 2 {
            due.reverse();
        }
        if is_trimmed && matches!(key, PhhKey::Antes) {
            trim(&mut due, &left);
        }
        for (seat, (due, left)) in due.into_iter().zip(&mut left).enumerate() {
            if due == Money::ZERO {
                continue;
            }
            // A negative blind is posted out of turn.
            let due = due.max(Money::ZERO - due);
            let paid = left.map_or(due, |left| left.min(due));
            *left = left.map(|left| left - paid);
            let action = match key {
                PhhKey::Blinds => Action::Post(paid),
                _ if is_trimmed => Action::Ante(paid),
                _ => Action::Dead(paid),
            };
            record.add_action(offset_of(fields, key), seat, action);
        }
    }
    Ok(left)
}

/// Lowers each ante to what another player matches, since the excess goes back before the betting.
fn trim(antes: &mut [Money], stacks: &Amounts) {
    let paid = antes.iter().zip(stacks);
    let paid = paid.map(|(&ante, stack)| stack.map_or(ante, |stack| stack.min(ante)));
    let matched = Money::second_highest(paid);
    antes.iter_mut().for_each(|ante| *ante = matched.min(*ante));
}

fn time(fields: &PhhFields) -> Option<[u32; 6]> {
    let clock = fields.first(PhhKey::Time)?.text.split([':', '.']);
    let mut clock = clock.map(|part| part.parse().ok());
    let (hour, minute) = (clock.next()??, clock.next()??);
    let second = clock.next().unwrap_or(Some(0))?;
    let number = |key| fields.first(key)?.text.parse().ok();
    let [year, month, day] = [PhhKey::Year, PhhKey::Month, PhhKey::Day].map(number);
    Some([year?, month?, day?, hour, minute, second])
}

fn currency<'a>(fields: &PhhFields<'a>) -> Option<Cow<'a, str>> {
    match fields.first(PhhKey::Currency) {
        Some(code) => Some(code.text.clone()),
        None => Some(
            split_currency(&fields.first(PhhKey::CurrencySymbol)?.text)?
                .0
                .into(),
        ),
    }
}

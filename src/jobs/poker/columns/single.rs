//! Finds the one hand of each row.

use anyhow::{Result, bail};

use super::names::{HAND_NAMES, is_hand_name, is_hole_name};
use super::players::by_player;
use super::resemble::is_garbled;
use super::survey::{CardColumn, Content, Survey, mostly_holds, places, total};
use super::uci::find_uci;
use crate::jobs::choose::{Wanted, mention, mostly};
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::poker::flags::DealOptions;
use crate::jobs::vocabulary::{Blank, is_common_name};
use crate::poker::Game;
use crate::table::Sample;

pub const HAND: Wanted = Wanted {
    item: "poker hand",
    names: &HAND_NAMES,
};

/// Chooses the hand's columns, and moves to the board any that turn out to be it.
pub fn find_hand(sample: &mut Sample, survey: &mut Survey, options: &DealOptions) -> Result<Seats> {
    drop_strays(sample, survey);
    let filled = survey.filled();
    let has_board = !survey.board.is_empty();
    let are_single = filled.iter().all(|column| column.cards == 1);

    let columns = match filled[..] {
        _ if let Some(hole) = vacant_hole(sample, survey) => {
            survey.board.append(&mut survey.others);
            hole
        }
        // In a group a row without hole cards is skipped, so a board alone would score nothing.
        [] if total(&survey.board) >= 5
            && sample.named(&HAND_NAMES).is_none()
            && options.group_column.is_none() =>
        {
            sample.warnings.extend(doubt_of_board_alone(sample, survey));
            Vec::new()
        }
        [] => match find_uci(sample)? {
            Some(columns) => return Ok(Seats::Uci(columns)),
            None => HAND.choose(sample, Vec::new())?,
        },
        _ if total(&filled) == 10 && !has_board && (are_single || filled.len() == 1) => {
            bail!(ten_cards(sample, options, &places(&filled)))
        }
        _ if are_single => a_card_a_column(sample, survey, options)?,
        [only] => vec![only.at],
        _ => one_of_several(sample, survey, options)?,
    };
    Ok(Seats::Columns(vec![columns]))
}

fn ten_cards(sample: &Sample, options: &DealOptions, columns: &[usize]) -> String {
    let mut text = "each row holds ten cards, which is two hands; compare them ".to_owned();
    text += &match options.one_hand_flag() {
        Some(flag) => format!("without {flag}"),
        None => "with `croupier showdown`".into(),
    };
    if let Some((first, second)) = columns.split_at_checked(5) {
        let [first, second] = [first, second].map(|hand| sample.flag_value(hand));
        text += &format!(", or score one with --column {first} or --column {second}");
    }
    text
}

/// Hole cards that are hidden or misspelled in all the first rows, beside what must then be their board.
fn vacant_hole(sample: &Sample, survey: &Survey) -> Option<Vec<usize>> {
    let filled = survey.filled();
    let is_board_named = filled.is_empty() && !survey.board.is_empty();
    let may_be_board = survey.board.is_empty()
        && (3..=5).contains(&total(&filled))
        && survey.named_hands(sample).is_empty();
    let garbled = is_board_named.then(|| mostly(sample, is_garbled));
    let garbled = garbled.unwrap_or_default();
    let is_hole = |&(at, content): &(usize, Content)| {
        let (key, is_common) = (sample.key(at), is_common_name(sample.heading(at)));
        let is_withheld = content == Content::Vacant(Blank::Withheld) && !is_common;
        let is_vacant = matches!(content, Content::Vacant(_));
        if is_board_named {
            let is_garbled_text = content == Content::Text && garbled.contains(&at);
            is_withheld || is_garbled_text && !is_common || is_vacant && is_hand_name(&key)
        } else {
            let is_next = may_be_board && (at + 1..=at + 2).contains(&filled[0].at);
            is_withheld && is_next || may_be_board && is_vacant && is_hole_name(&key)
        }
    };
    let holes = survey.left_over().filter(is_hole);
    let holes: Vec<_> = holes.map(|(at, _)| CardColumn { at, cards: 0 }).collect();
    match sample.named(&HAND_NAMES) {
        Some(at) if places(&holes).contains(&at) => Some(vec![at]),
        _ => Some(places(by_player(sample, &holes).first()?)),
    }
}

fn doubt_of_board_alone(sample: &Sample, survey: &Survey) -> Option<String> {
    let (at, _) = survey.left_over().find(|&(at, content)| {
        matches!(content, Content::Vacant(_)) && !is_common_name(sample.heading(at))
    })?;
    let (column, flag) = mention(sample, at);
    Some(format!(
        "the board is scored alone, since {column} holds no cards in the first rows; add \
         --column {flag} if it is the hand, or else --ignore-column {flag}"
    ))
}

fn a_card_a_column(
    sample: &Sample,
    survey: &mut Survey,
    options: &DealOptions,
) -> Result<Vec<usize>> {
    let has_board = !survey.board.is_empty();
    if !has_board && options.rules.game == Game::Omaha && (9..=11).contains(&survey.filled().len())
    {
        bail!("cannot tell the hole cards from the board; add --column and --board-column");
    }
    match &by_player(sample, &survey.others)[..] {
        // `hand1_0,hand1_1,hand2_0,hand2_1`
        [first, second, ..]
            if first.len() > 1
                && first.len() == second.len()
                && sample.pattern(first[0].at) == sample.pattern(second[0].at) =>
        {
            bail!(two_hands(sample, options, &places(first), &places(second)))
        }
        // `h1,h2,b1,b2,b3`
        [hole, board] | [board, hole]
            if !has_board && hole.len() == 2 && (3..=5).contains(&board.len()) =>
        {
            survey.board.clone_from(board);
            Ok(places(hole))
        }
        _ => Ok(places(&survey.others)),
    }
}

/// The hand among several columns of cards.
fn one_of_several(
    sample: &Sample,
    survey: &mut Survey,
    options: &DealOptions,
) -> Result<Vec<usize>> {
    let (filled, named) = (survey.filled(), survey.named_hands(sample));
    let (has_board, game) = (!survey.board.is_empty(), options.rules.game);
    if let [hand, rest @ ..] = &named[..]
        && let Some(rival) = rest.iter().find(|other| is_rival(sample, *hand, **other))
    {
        bail!(two_hands(sample, options, &[hand.at], &[rival.at]));
    }
    let named = named.first().copied();
    if let Some(hand) = named
        && (has_board || (hand.cards >= 5 && game != Game::Omaha))
    {
        return Ok(vec![hand.at]);
    }
    if !has_board && let Some(hole) = find_hole(&filled, named, game) {
        survey.board = survey.others.clone();
        survey.board.retain(|other| !hole.contains(&other.at));
        return Ok(hole);
    }
    let mut whole = filled.iter().filter(|column| column.cards > 1);
    let first = whole.next().map_or(filled[0].at, |column| column.at);
    let second = whole.chain(&filled).find(|column| column.at != first);
    let second = places(second.copied().as_slice());
    bail!(two_hands(sample, options, &[first], &second))
}

/// Whether names cannot tell two columns apart that both have a known name for a hand.
fn is_rival(sample: &Sample, hand: CardColumn, other: CardColumn) -> bool {
    let are_copies = || mostly_holds(sample, &[hand.at], &[other.at], |left, right| left == right);
    let are_alike = hand.cards == other.cards || hand.cards.min(other.cards) >= 5;
    if sample.key(hand.at) == sample.key(other.at) {
        are_alike
    } else {
        hand.cards == other.cards && !are_copies()
    }
}

fn two_hands(sample: &Sample, options: &DealOptions, first: &[usize], second: &[usize]) -> String {
    let choice = HAND.ambiguity(sample, first, second);
    match options.one_hand_flag() {
        Some(flag) => format!(
            "with {flag} a row has one hand, so leave it out to compare the hands of a row. \
             Otherwise {choice}"
        ),
        None => {
            format!("{choice}, with --board-column for a board; `croupier showdown` compares hands")
        }
    }
}

/// Beside a whole hand as `card1` to `card5`, a lone column of single cards is something else.
fn drop_strays(sample: &Sample, survey: &mut Survey) {
    let others = &mut survey.others;
    let stems = Vec::from_iter(others.iter().map(|column| sample.stem(column.at)));
    let series = |stem: &String| stems.iter().filter(|other| *other == stem).count();
    if stems.iter().any(|stem| series(stem) >= 5) {
        others.retain(|column| column.cards != 1 || series(&sample.stem(column.at)) > 1);
    }
}

/// The hole cards, when the other columns can only be their board.
fn find_hole(columns: &[CardColumn], named: Option<CardColumn>, game: Game) -> Option<Vec<usize>> {
    let mut all = columns.iter().copied();
    let hole: Vec<CardColumn> = match (game, named) {
        (_, Some(named)) => vec![named],
        (Game::Omaha, _) => all.filter(|c| matches!(c.cards, 4 | 6)).collect(),
        _ if columns[0].cards == 1 => all.take_while(|c| c.cards == 1).collect(),
        _ => Vec::from_iter(all.find(|c| matches!(c.cards, 2 | 4))),
    };
    let is_hole = |column: &&CardColumn| hole.iter().any(|other| other.at == column.at);
    let board: Vec<CardColumn> = columns.iter().filter(|c| !is_hole(c)).copied().collect();
    // Two cards beside the hole cards are another player's.
    let is_board = (3..=5).contains(&total(&board)) && board.iter().all(|column| column.cards != 2);
    (total(&hole) >= 2 && is_board).then(|| places(&hole))
}

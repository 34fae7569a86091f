//! Finds the seats that hold no cards in the first rows, so that the others keep their numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{Family, HAND_NAMES, is_board_name, is_outcome_name, is_player_name};
use super::survey::{Content, Survey, places};
use crate::jobs::choose::mention;
use crate::jobs::vocabulary::{Blank, is_common_name};
use crate::table::Sample;

/// The columns that are seats in another file, or are named as those with cards are.
pub fn seats_by_name(sample: &Sample, survey: &Survey) -> Vec<usize> {
    let filled = places(&survey.filled());
    let family_of = |&at: &usize| Family::of(sample.heading(at));
    let families = Vec::from_iter(filled.iter().filter_map(family_of));
    let are_named = filled.iter().any(|&at| is_player_name(&sample.key(at)));
    let is_seat = |&(at, content): &(usize, Content)| {
        let family = family_of(&at).filter(|family| families.contains(family));
        let is_named = !are_named && is_player_name(&sample.key(at));
        let is_by_name = match content {
            Content::Vacant(Blank::Zero) => family.is_some() || is_named && filled.is_empty(),
            Content::Vacant(_) => family.is_some() || is_named,
            Content::SomeCards(_) => family.is_some(),
            // Misspelled cards must become errors, not a seat that is quietly left out.
            Content::Text => matches!(family, Some(Family::Position | Family::Numbered(_))),
            Content::Cards(_) | Content::Data => false,
        };
        is_by_name || sample.shared_items.contains_key(&at)
    };
    Vec::from_iter(survey.left_over().filter(is_seat).map(|(at, _)| at))
}

/// Adds to two or more `seats` the columns among and beside them that can only be others. Gives a
/// warning of one that might be, if it would change the players' numbers.
pub fn seats_by_place(sample: &Sample, survey: &Survey, seats: &mut Vec<usize>) -> Option<String> {
    let vacant = could_be_seats(sample, survey, seats);
    let among = seats[0]..seats[seats.len() - 1];
    let is_seat_or_vacant = |at| seats.contains(&at) || vacant.contains_key(&at);
    let are_side_by_side = among.clone().all(is_seat_or_vacant);
    let has_family = |&at: &usize| Family::of(sample.heading(at)).is_some();
    let follow_a_custom = seats.iter().all(has_family);
    // Between `hero` and `villain`, a column of `0` or `False` is data.
    let takes_zeros = are_side_by_side && !follow_a_custom;
    let between = vacant.range(among.clone());
    let between = between.filter(|(_, blank)| takes_zeros || **blank != Blank::Zero);
    seats.extend(between.map(|(&at, _)| at));

    // Marks such as `0` and `--` under a name that may be a person's. One row's 0 may be its id.
    let is_marked = |at: usize| {
        let words = Sample::words(sample.heading(at)).len();
        let is_personal = words == 1 || words == 0 && sample.rows.len() > 1;
        !follow_a_custom && is_personal && sample.cells(at).next().is_some()
    };
    let is_withheld = |at: usize| vacant[&at] == Blank::Withheld;
    let is_open = |at: &usize| vacant.contains_key(at);
    // How many of a run of columns lie up to the last that passes `test`.
    let reach = |run: &[usize], test: &dyn Fn(usize) -> bool| {
        let last = run.iter().rposition(|&at| test(at));
        last.map_or(0, |last| last + 1)
    };
    let after = Vec::from_iter((among.end + 1..).take_while(is_open));
    let next = among.end + 1 + after.len();
    let reach_the_board = survey.board.iter().any(|column| column.at == next);
    let is_seat = |at| is_withheld(at) || reach_the_board && is_marked(at);
    seats.extend(&after[..reach(&after, &is_seat)]);

    let before = Vec::from_iter((0..among.start).rev().take_while(is_open));
    let sure = reach(&before, &is_withheld);
    let taken = reach(&before, &|at| is_withheld(at) || is_marked(at));
    seats.extend(&before[..taken]);
    seats.sort_unstable();
    let doubtful = before.get(sure).copied();
    let doubtful = doubtful.or_else(|| folds_among_words(sample, survey, seats));
    let (column, flag) = mention(sample, doubtful.filter(|_| !follow_a_custom)?);
    let not = if sure < taken { "" } else { "not " };
    Some(format!(
        "{column} holds no cards in the first rows, and is {not}counted as a seat, which decides \
         who is p1; add --names, give --column once for each player, or add --ignore-column {flag}"
    ))
}

/// A column that would change the players' numbers, and has other words beside `fold` or `??`.
fn folds_among_words(sample: &Sample, survey: &Survey, seats: &[usize]) -> Option<usize> {
    let places = seats[0].saturating_sub(1)..seats[seats.len() - 1];
    let is_withheld = |cell: &str| Blank::of(cell.as_bytes()) == Some(Blank::Withheld);
    let is_doubtful = |&(at, content): &(usize, Content)| {
        let name = sample.heading(at);
        let is_personal = Sample::words(name).len() == 1 && !is_common_name(name);
        let has_folds = || sample.cells(at).any(is_withheld);
        content == Content::Text && places.contains(&at) && is_personal && has_folds()
    };
    survey.left_over().find(is_doubtful).map(|(at, _)| at)
}

/// The columns of only blanks whose names do not say that they are something else.
fn could_be_seats(sample: &Sample, survey: &Survey, seats: &[usize]) -> BTreeMap<usize, Blank> {
    let first_word = |&at: &usize| Sample::words(sample.heading(at)).into_iter().next();
    let owners = BTreeSet::from_iter(seats.iter().filter_map(first_word));
    let is_something_else = |at: usize| {
        let (name, key) = (sample.heading(at), sample.key(at));
        // As `ann_folded` is, beside `ann`.
        let is_about_a_player =
            matches!(&Sample::words(name)[..], [first, _, ..] if owners.contains(first));
        // An index, or a spacer.
        let is_nameless = sample.has_header && name.is_empty();
        is_about_a_player
            || is_nameless
            || is_common_name(name)
            || is_outcome_name(&key)
            || is_board_name(&key)
            || key != "hero" && HAND_NAMES.contains(&&*key)
    };
    let vacant = |(at, content)| match content {
        Content::Vacant(blank) if !is_something_else(at) => Some((at, blank)),
        _ => None,
    };
    survey.left_over().filter_map(vacant).collect()
}

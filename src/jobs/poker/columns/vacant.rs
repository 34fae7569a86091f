//! Finds the seats that hold no cards in the first rows, so that the others keep their numbers.

use anyhow::{Result, bail};

use super::names::{Family, Name};
use super::profile::{Content, Profile, Survey};
use crate::jobs::choose::mention;
use crate::jobs::vocabulary::Blank;
use crate::table::Sample;

fn others<'a>(survey: &'a Survey, seats: &[&Profile]) -> Vec<&'a Profile> {
    let is_other = |each: &&Profile| seats.iter().all(|seat| seat.at() != each.at());
    Vec::from_iter(survey.profiles.iter().filter(is_other))
}

/// The sources that are seats in another file, or are named as the `seats` are.
pub fn seats_by_name<'a>(
    sample: &Sample,
    survey: &'a Survey,
    seats: &[&Profile],
) -> Vec<&'a Profile> {
    let is_seat = |each: &&Profile| {
        let family = each.family();
        let is_kin =
            |seat: &&Profile| seat.family() == family && seat.columns.len() == each.columns.len();
        let is_numbered = matches!(family, Some(Family::Numbered(_)));
        let is_named = family.is_some() && seats.iter().any(is_kin)
            || seats.is_empty() && is_numbered && each.name == Name::Seat;
        let follows_a_seat =
            |seat: &&Profile| seat.at() + 1 == each.at() && seat.cards == each.cards;
        let is_by_name = match each.content {
            Content::Vacant(_) => is_named,
            Content::SomeCards => {
                is_named
                    || each.name == Name::Unknown
                        && seats
                            .iter()
                            .any(|seat| follows_a_seat(seat) && seat.family().is_none())
            }
            // Misspelled cards must become errors, not a seat that is left out.
            Content::Text => is_named && (is_numbered || family == Some(Family::Position)),
            Content::Cards | Content::Data => false,
        };
        is_by_name && each.may_be_held() || sample.shared_items.contains_key(&each.at())
    };
    Vec::from_iter(others(survey, seats).into_iter().filter(is_seat))
}

/// The sources among and beside two or more `seats` that can only be others. One that might be stops
/// the run, if it would change the players' numbers.
pub fn seats_by_place<'a>(
    sample: &Sample,
    survey: &'a Survey,
    seats: &[&Profile],
    board: &[usize],
    by_name: bool,
) -> Result<Vec<&'a Profile>> {
    let (first, last) = (seats[0], seats[seats.len() - 1]);
    let has_custom = seats.iter().all(|seat| seat.family().is_some());
    // Its blank, unless its name says that it is something else, as `ann_folded` does beside `ann`.
    let blank = |each: &Profile| {
        let is_about =
            |seat: &&Profile| each.words.len() > 1 && each.words.first() == seat.words.first();
        let is_spacer = sample.has_header && sample.heading(each.at()).is_empty();
        let is_open = each.name == Name::Unknown || each.name == Name::Seat && !has_custom;
        let fits = each.columns.len() == first.columns.len();
        match each.content {
            Content::Vacant(blank)
                if is_open && fits && !is_spacer && !seats.iter().any(is_about) =>
            {
                Some(blank)
            }
            _ => None,
        }
    };
    let is_withheld = |each: &Profile| blank(each) == Some(Blank::Withheld);
    // Marks such as `0` and `--` under a name that may be a person's. One row's 0 may be its id.
    let is_marked = |each: &Profile| {
        let is_personal = each.words.len() == 1 || each.words.is_empty() && sample.rows.len() > 1;
        !has_custom && is_personal && sample.cells(each.at()).next().is_some()
    };
    // The blank sources next to the seats, up to the furthest that passes `test`.
    let reach = |side: &[&'a Profile], test: &dyn Fn(&Profile) -> bool| {
        let open = side.iter().take_while(|each| blank(each).is_some()).count();
        let furthest = side[..open].iter().rposition(|each| test(each));
        side[..furthest.map_or(0, |at| at + 1)].to_vec()
    };

    let mut between = others(survey, seats);
    let after = between.split_off(between.partition_point(|each| each.at() < last.at()));
    let before = Vec::from_iter(between.extract_if(.., |each| each.at() < first.at()));
    let before = Vec::from_iter(before.into_iter().rev());

    // Between `hero` and `villain`, a column of `0` or `False` is data.
    let are_side_by_side = between.iter().all(|each| blank(each).is_some());
    between.retain(|each| match blank(each) {
        Some(Blank::Zero) => are_side_by_side && !has_custom,
        Some(Blank::Empty) => !has_custom || first.columns.len() > 1,
        blank => blank.is_some(),
    });
    let next = after.iter().find(|each| blank(each).is_none());
    let reaches_board = next.is_some_and(|next| board.contains(&next.at()));
    between.extend(reach(&after, &|each| {
        is_withheld(each) || reaches_board && is_marked(each)
    }));

    let sure = reach(&before, &is_withheld).len();
    let is_doubtful = |each: &&&Profile| {
        blank(each).is_some_and(|blank| is_marked(each) || blank == Blank::Empty && !has_custom)
    };
    if let Some(doubtful) = before.get(sure).filter(is_doubtful).filter(|_| !by_name) {
        let (column, flag) = mention(sample, doubtful.at());
        bail!(
            "{column} holds no cards in the first rows, but could be a seat, which decides who is \
             p1; add --names, give --column once for each player, or add --ignore-column {flag}"
        );
    }
    between.extend(reach(&before, &|each| is_withheld(each) || is_marked(each)));
    Ok(between)
}

//! Finds the seats that hold no cards in the first rows, so that the other seats keep their
//! numbers.

use anyhow::{Result, bail};

use super::names::Topic;
use super::profile::{Content, Profile};
use super::survey::Survey;
use crate::jobs::choose::mention;
use crate::jobs::vocabulary::Blank;

/// The sources that are seats in another file, or whose names follow the convention of the `seats`.
pub fn seats_by_name<'a>(survey: &'a Survey, seats: &[&Profile]) -> Vec<&'a Profile> {
    let is_seat = |each: &Profile| {
        let shape = (&each.family, each.columns.len());
        let is_kin = |seat: &&Profile| (&seat.family, seat.columns.len()) == shape;
        let is_named = each.family.is_some() && seats.iter().any(is_kin)
            || seats.is_empty() && each.is_numbered() && each.topic == Topic::Seat;
        let is_next = |seat: &&Profile| is_kin(seat) && seat.at + 1 == each.at;
        match each.content {
            Content::SomeCards if each.topic == Topic::Unknown && seats.iter().any(is_next) => true,
            Content::Vacant(_) | Content::SomeCards => is_named,
            // Misspelled cards must become errors, not a seat that is left out.
            Content::Text => is_named && (each.is_numbered() || each.is_position()),
            _ => false,
        }
    };
    let mut found = survey.all(|each| seats.iter().all(|seat| seat.at != each.at));
    let is_shared = |each: &Profile| survey.sample.shared_items.contains_key(&each.at);
    found.retain(|each| each.may_be_held() && is_seat(each) || is_shared(each));
    found
}

/// The blank sources between and beside two or more `seats` that must be seats too. A doubtful one
/// stops the run if it would change the players' numbers.
pub fn seats_by_place<'a>(
    survey: &'a Survey,
    seats: &[&Profile],
    board: &[usize],
) -> Result<Vec<&'a Profile>> {
    let (sample, first, last) = (&survey.sample, seats[0], seats[seats.len() - 1]);
    let has_custom = seats.iter().all(|seat| seat.family.is_some());
    // The kind of blank in a vacant source that could be a seat. A name such as `ann_won` beside
    // `ann` rules a source out.
    let blank = |each: &Profile| {
        let is_about =
            |seat: &&Profile| each.words.len() > 1 && each.words.first() == seat.words.first();
        let is_spacer = sample.has_header && sample.heading(each.at).is_empty();
        let is_open = each.topic == Topic::Unknown || each.topic == Topic::Seat && !has_custom;
        let is_surname = each.topic == Topic::Outcome && each.words.len() == 1;
        let is_open = is_open || is_surname && (first.at..last.at).contains(&each.at);
        let fits = is_open && !is_spacer && each.columns.len() == first.columns.len();
        match each.content {
            Content::Vacant(blank) if fits && !seats.iter().any(is_about) => Some(blank),
            _ => None,
        }
    };
    let is_withheld = |each: &Profile| blank(each) == Some(Blank::Withheld);
    // Whether a source has marks such as `0` and `--` under a name that may be a person's. In a
    // table of one row and no header, a 0 may be the row's id.
    let is_marked = |each: &Profile| {
        let is_personal = each.words.len() == 1 || each.words.is_empty() && sample.rows.len() > 1;
        !has_custom && is_personal && sample.cells(each.at).next().is_some()
    };
    // How many blank sources on one side are seats: all up to the furthest that is withheld or
    // passes `test`.
    let reach = |side: &[&Profile], test: &dyn Fn(&Profile) -> bool| {
        let open = side.iter().take_while(|each| blank(each).is_some()).count();
        let is_seat = |each: &&Profile| is_withheld(each) || test(each);
        side[..open]
            .iter()
            .rposition(is_seat)
            .map_or(0, |at| at + 1)
    };

    let mut found = survey.all(|each| (first.at..last.at).contains(&each.at));
    found.retain(|each| seats.iter().all(|seat| seat.at != each.at));
    // Between `hero` and `villain`, a column of `0` or `False` is data.
    let are_side_by_side = found.iter().all(|each| blank(each).is_some());
    found.retain(|each| match blank(each) {
        Some(Blank::Zero) => are_side_by_side && !has_custom,
        Some(Blank::Empty) => !has_custom || first.columns.len() > 1,
        blank => blank.is_some(),
    });
    let after = survey.all(|each| each.at > last.at);
    let next = after.iter().find(|each| blank(each).is_none());
    let reaches_board = next.is_some_and(|next| board.contains(&next.at));
    found.extend(&after[..reach(&after, &|each| reaches_board && is_marked(each))]);

    let mut before = survey.all(|each| each.at < first.at);
    before.reverse();
    let is_empty = |each: &Profile| blank(each) == Some(Blank::Empty) && !has_custom;
    let is_doubtful = |each: &&&Profile| is_empty(each) || blank(each).is_some() && is_marked(each);
    let doubt = before.get(reach(&before, &|_| false)).filter(is_doubtful);
    if let Some(doubt) = doubt.filter(|_| !survey.options.by_name) {
        let (column, flag) = mention(sample, doubt.at);
        bail!(
            "{column} holds no cards in the first rows, but could be a seat, which decides who is \
             p1; add --names, give --column once for each player, or add --ignore-column {flag}"
        );
    }
    found.extend(&before[..reach(&before, &is_marked)]);
    Ok(found)
}

//! Joins columns that hold one card each into a single source of cards.

use super::names::{Heading, Topic};
use super::profile::{Content, Profile, columns_of};
use crate::jobs::vocabulary::Blank;

/// Joins the columns of a card each whose names make a series, as `p1_c1` and `p1_c2` do.
pub fn join_series(columns: Vec<Profile>) -> Vec<Profile> {
    let is_whole = |each: &&Profile| each.is_filled() && each.cards > 1 && each.may_be_held();
    let first_whole = columns.iter().find(is_whole).map(|each| each.at);
    let has_singles = columns
        .iter()
        .any(|each| each.is_filled() && each.cards == 1);
    let mut sources: Vec<Profile> = Vec::new();
    // The shared name of each series that may still grow, and its index in `sources`.
    let mut open: Vec<(Heading, usize)> = Vec::new();
    for column in columns {
        let shared = column.series();
        let is_numbered = shared.words != column.words;
        let known = open.iter().rfind(|(other, _)| other.words == shared.words);
        let series = known.map(|&(_, at)| &mut sources[at]);
        let is_next = series
            .as_ref()
            .is_some_and(|each| each.columns.contains(&(column.at - 1)));
        // After a cell of several cards, lone ones without a known name are the turn and the river.
        let is_street =
            column.topic == Topic::Unknown && first_whole.is_some_and(|at| at < column.at);
        let may_fill = has_singles && column.topic != Topic::Data || column.topic == Topic::Hand;
        let belongs = match column.content {
            Content::Cards => column.cards == 1 && !is_street,
            Content::Vacant(_) if is_numbered => may_fill && first_whole.is_none(),
            Content::Vacant(blank) => is_next && blank == Blank::Empty,
            // Misspelled cards must become errors, not a column that is left out.
            Content::Text | Content::SomeCards => is_next && is_numbered,
            Content::Ranges | Content::Data => false,
        };
        if let Some(series) = series.filter(|_| belongs) {
            series.columns.push(column.at);
            series.heading = shared;
            if column.is_filled() {
                (series.content, series.cards) = (Content::Cards, series.cards + 1);
            }
            continue;
        }
        // A name that comes again after another is a new player's, unless it names a seat.
        if belongs {
            open.retain(|(other, _)| other.topic == Topic::Seat);
            open.push((shared, sources.len()));
        }
        sources.push(column);
    }
    sources
}

/// Joins the single cards with which a table starts, as in `first,second`. Three are left apart,
/// since they could be two hole cards and a stray.
pub fn join_loose_cards(mut sources: Vec<Profile>) -> Vec<Profile> {
    let is_loose =
        |each: &&Profile| each.cards == 1 && matches!(each.topic, Topic::Unknown | Topic::Hand);
    let filled = sources
        .iter()
        .filter(|each| each.is_filled() && each.topic != Topic::Id);
    let after_board = filled.skip_while(|each| each.topic == Topic::Board);
    let loose = columns_of(after_board.take_while(is_loose));
    if matches!(loose.len(), 2 | 4..) {
        sources.retain(|each| !loose[1..].contains(&each.at));
        let first = sources.partition_point(|each| each.at < loose[0]);
        (sources[first].cards, sources[first].columns) = (loose.len(), loose);
    }
    sources
}

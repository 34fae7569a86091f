//! Finds the columns that say who has folded, and guards unread columns that might.

use super::names::Heading;
use super::profile::{Profile, columns_of};
use super::survey::Survey;
use crate::jobs::poker::cells::deals::Deals;
use crate::jobs::poker::cells::folds::{Fold, is_folded, mentions_fold, says_folded};
use crate::jobs::unread::Bearing;
use crate::jobs::vocabulary::yes_or_no;
use crate::table::Row;

const ACTIONS: &str = "action actions status state";

/// Whether a yes under this name means that the player is out, as under `folded`, or in, as under
/// `active`. `None` if the name is about neither.
fn yes_is_out(heading: &Heading) -> Option<bool> {
    const FIGURES: &str = "equity ev pct percent rate freq frequency prob probability";
    const OWNERS: &str = "is still sitting sat hand pot p player seat hero villain";
    let is_figure = heading.has(FIGURES) || heading.has("to") && !heading.has("folded");
    if heading.has("fold folds folded muck mucked") && !is_figure {
        return Some(!heading.has("not no"));
    }
    let is_in = heading.has("active live alive") || heading.is_made_of("in", OWNERS);
    let is_out = heading.is_made_of("out", OWNERS);
    (is_in || is_out).then_some(is_out)
}

/// Whether a name, such as `action` or `folded`, shows that any cell under it may report a fold.
pub fn names_folds(heading: &Heading) -> bool {
    heading.has(ACTIONS) || yes_is_out(heading).is_some()
}

/// The columns that say who has folded. With several `seats`, each column must be named after one.
pub fn find_folds(survey: &Survey, seats: &[Vec<usize>]) -> Vec<Fold> {
    let (sample, options) = (&survey.sample, survey.options);
    let owner = |columns: &Vec<usize>| match &columns[..] {
        [only] if seats.len() > 1 => Heading::of(sample.heading(*only)).owner,
        [first, ..] if seats.len() > 1 => Heading::of(sample.heading(*first)).series().owner,
        _ => Vec::new(),
    };
    let owners = Vec::from_iter(seats.iter().map(owner));
    // An equity, or a hand at a given street, may be wanted for a moment before the fold. Actions,
    // and folds on a named street, count only when the hand is over.
    let is_over =
        !options.takes_ranges && options.street.is_none() && options.street_column.is_none();
    let when = if is_over {
        "on at street pre preflop flop turn river"
    } else {
        ""
    };
    let fold = |each: &Profile| {
        let is_named = |owner: &Vec<String>| {
            owner.iter().all(|word| each.words.contains(word))
                && owner.is_empty() == (seats.len() == 1)
        };
        let (seat, column) = (owners.iter().position(is_named)?, each.at);
        let rest = format!(
            "is has did flag last final player {when} {}",
            owners[seat].join(" ")
        );
        let mut cells = sample.cells(column);
        // A player who mucks may have lost at the showdown, and a 1 may stand for any action.
        let is_vague = |cell: &str| {
            cell.to_lowercase().starts_with("muck") || yes_or_no(cell.as_bytes()).is_some()
        };
        let are_actions =
            is_over && each.is_made_of(ACTIONS, &rest) && cells.clone().any(says_folded);
        let is_fold =
            are_actions && !cells.clone().any(is_vague) || each.is_made_of("fold folded", &rest);
        let are_known = is_fold && cells.all(|cell| is_folded(cell.as_bytes()).is_some());
        are_known.then_some(Fold { seat, column })
    };
    let is_free = |each: &Profile| !each.is_filled() && !seats.concat().contains(&each.at);
    Vec::from_iter(survey.all(is_free).into_iter().filter_map(fold))
}

/// A test for whether a cell of `source` reports a fold.
fn is_fold_in(source: &Profile) -> impl Fn(&str) -> bool + use<> {
    let (yes_is_out, are_actions) = (yes_is_out(source), source.has(ACTIONS));
    move |cell| match yes_is_out {
        Some(true) => is_folded(cell.as_bytes()) != Some(false),
        Some(false) if yes_or_no(cell.as_bytes()) == Some(false) => true,
        _ => mentions_fold(cell) && (are_actions || says_folded(cell)),
    }
}

/// The columns whose sampled cells report folds in a way that `--folded` could read.
pub fn columns_with_folds(survey: &Survey) -> Vec<usize> {
    let tells = |each: &Profile| survey.sample.cells(each.at).any(is_fold_in(each));
    columns_of(
        survey.all(|each| !each.is_filled() && yes_is_out(each) != Some(false) && tells(each)),
    )
}

/// The guard against an unread fold of a player who is scored as live. `flag` is the value of
/// `--folded` that would read the column.
pub fn bearing(deals: &Deals, source: &Profile, flag: &str) -> Bearing {
    let (deal, is_grouped) = (deals.columns.clone(), deals.group_column.is_some());
    let remedy = match yes_is_out(source) {
        None | Some(true) if is_grouped => format!("add --folded {flag}"),
        _ => "write fold in place of the cards of each player who is out".to_owned(),
    };
    let is_in_play = move |row: Row| deal.hands_in(row) > usize::from(!is_grouped);
    let bearing = Bearing::new("folds", [remedy], is_fold_in(source));
    bearing.in_any_cell(true).only_where(is_in_play)
}

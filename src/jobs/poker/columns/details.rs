//! Finds the columns that say what game a row is, who has folded, and how many opponents there are.

use super::names::{Heading, Topic};
use super::profile::{Content, Profile};
use super::survey::Survey;
use crate::jobs::choose::mostly;
use crate::jobs::lists::{contains_any, is_among};
use crate::jobs::poker::cells::folds::{Fold, is_folded, says_folded};
use crate::poker::Game;
use crate::table::Sample;

/// The game that a cell speaks of, which is `None` if the cell cannot be read as one. Under any name
/// but a game's, words such as `short` would be a stack's size, a risk or a result.
pub fn game_in(cell: &str, is_named: bool) -> Option<Option<Game>> {
    const PLAIN_WORDS: &str = "high hi he nl short draw a5";
    const OTHERS: &str =
        "hilo highlow orbetter lowball shortdeck tripledraw badugi badeucy pineapple";
    // 27 is a number before it is deuce-seven.
    let plain = cell.parse::<f64>().err().map(|_| Sample::plain(cell))?;
    match cell.parse() {
        Ok(game) => (is_named || !is_among(PLAIN_WORDS, &plain)).then_some(Some(game)),
        Err(_) => {
            let is_game = |word: &String| is_among("omaha plo razz", word);
            (Sample::words(cell).iter().any(is_game) || contains_any(&plain, OTHERS))
                .then_some(None)
        }
    }
}

impl Heading {
    pub fn names_games(&self) -> bool {
        self.is_made_of(
            "game variant rules gametype gamename",
            "poker type name kind of",
        )
    }

    /// `opponents` or `villain_count`, but not `villain`.
    pub fn counts_opponents(&self) -> bool {
        const COUNTS: &str = "n num no nr number count of random active";
        self.is_made_of("opponents opps villains", COUNTS)
            || self.is_made_of("opponent opp villain", COUNTS) && self.has(COUNTS)
    }

    /// If it speaks of who is out of the hand: whether a yes under it means out, or in.
    pub fn yes_is_out(&self) -> Option<bool> {
        const FIGURES: &str = "equity ev pct percent rate freq frequency prob probability to";
        const OWNERS: &str = "is still sitting sat hand pot p player seat hero villain";
        if self.has("fold folds folded muck mucked") && !self.has(FIGURES) {
            return Some(!self.has("not no"));
        }
        let is_in = self.has("active live alive") || self.is_made_of("in", OWNERS);
        let is_out = self.is_made_of("out", OWNERS);
        (is_in || is_out).then_some(is_out)
    }
}

impl Survey<'_> {
    /// The column in which most cells are games. A person, a table or a city may be called Omaha too.
    pub fn game_column(&self) -> Option<usize> {
        let holding = |is_named| {
            mostly(&self.sample, |cell| {
                game_in(cell, is_named).flatten().is_some()
            })
        };
        let is_other = |each: &Profile| {
            matches!(
                each.topic,
                Topic::Label | Topic::Note | Topic::Id | Topic::Seat
            ) || each.has("city venue location nick nickname")
        };
        let (plain, telling) = (holding(true), holding(false));
        let named = self.all(|each| each.names_games() && plain.contains(&each.at));
        let others = self.all(|each| !is_other(each) && telling.contains(&each.at));
        named.first().or(others.first()).map(|each| each.at)
    }

    /// The columns that say who has folded: each for the only one of the `seats`, or for the seat that
    /// it is named after.
    pub fn folds(&self, seats: &[Vec<usize>]) -> Vec<Fold> {
        let owner = |columns: &Vec<usize>| match (
            columns.first().and_then(|&at| self.sample.names.get(at)),
            seats.len(),
        ) {
            (Some(name), 2..) if columns.len() > 1 => Heading::of(name).series().owner,
            (Some(name), 2..) => Heading::of(name).owner,
            _ => Vec::new(),
        };
        let owners = Vec::from_iter(seats.iter().map(owner));
        let fold = |each: &Profile| {
            let is_named = |owner: &Vec<String>| owner.iter().all(|word| each.words.contains(word));
            let seat = owners
                .iter()
                .position(|owner| is_named(owner) && owner.is_empty() == (seats.len() == 1))?;
            let rest = format!(
                "is has did flag last final player {}",
                owners[seat].join(" ")
            );
            let (column, mut cells) = (each.at, self.sample.cells(each.at).map(str::as_bytes));
            // An equity may be wanted of the moment before the action.
            let are_actions = each.is_made_of("action status state result outcome", &rest)
                && !self.options.takes_ranges
                && cells.clone().any(says_folded)
                && !cells
                    .clone()
                    .any(|cell| cell.len() == 1 || cell[0].is_ascii_digit());
            let is_fold = are_actions || each.is_made_of("fold folded", &rest);
            (is_fold && cells.all(|cell| is_folded(cell).is_some()))
                .then_some(Fold { seat, column })
        };
        let is_free =
            |each: &Profile| !each.is_filled() && !seats.iter().any(|seat| seat.contains(&each.at));
        Vec::from_iter(self.all(is_free).into_iter().filter_map(fold))
    }

    pub fn opponents_column(&self) -> Option<usize> {
        let counts = self.all(|each| each.content == Content::Data && each.counts_opponents());
        counts
            .first()
            .filter(|_| self.options.takes_ranges)
            .map(|each| each.at)
    }
}

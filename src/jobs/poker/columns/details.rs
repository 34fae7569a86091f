//! Finds the columns that say what game a row is, who has folded, and how many opponents there are.

use super::names::{self, Name};
use super::profile::{Content, Profile, Survey};
use crate::jobs::choose::{filled_cells, mostly};
use crate::jobs::lists::{contains_any, is_among};
use crate::jobs::poker::cells::folds::{Fold, is_folded, says_folded};
use crate::poker::Game;
use crate::poker::numbers::small_number;
use crate::table::Sample;

/// Whether some of the `words` are `telling`, and all the rest `others`.
fn is_made_of(words: &[String], telling: &str, others: &str) -> bool {
    let is_telling = |word: &String| is_among(telling, word);
    words.iter().any(is_telling)
        && words
            .iter()
            .all(|word| is_telling(word) || is_among(others, word))
}

/// The game that a cell speaks of, which is `None` if the cell cannot be read as one. Under any name
/// but a game's, words such as `short` would be a stack's size, a risk or a result.
pub fn game_in(cell: &str, is_named: bool) -> Option<Option<Game>> {
    const PLAIN_WORDS: &str = "high hi he nl short draw a5";
    const OTHER_GAMES: &str =
        "hilo highlow orbetter lowball shortdeck tripledraw badugi badeucy pineapple";
    let plain = Sample::plain(cell);
    match cell.parse() {
        // 27 is a number before it is deuce-seven.
        Ok(_) if cell.parse::<f64>().is_ok() || !is_named && is_among(PLAIN_WORDS, &plain) => None,
        Ok(game) => Some(Some(game)),
        Err(_) => {
            let has_word = Sample::words(cell)
                .iter()
                .any(|word| is_among("omaha plo razz", word));
            (has_word || contains_any(&plain, OTHER_GAMES)).then_some(None)
        }
    }
}

pub fn is_named_for_games(profile: &Profile) -> bool {
    let games = "game variant rules gametype gamename gamevariant";
    is_made_of(&profile.words, games, "poker type name kind of")
}

/// The column in which most cells are games. A person, a table or a city may be called Omaha too.
pub fn find_game(sample: &Sample, survey: &Survey) -> Option<usize> {
    let [plain, telling] = [true, false]
        .map(|is_named| mostly(sample, |cell| game_in(cell, is_named).flatten().is_some()));
    let is_open = |each: &&Profile| {
        !matches!(each.name, Name::Label | Name::Note | Name::Id | Name::Seat)
            && !is_among("city venue location nick nickname", &each.words.concat())
    };
    let profiles = || survey.profiles.iter();
    let named = profiles().find(|each| is_named_for_games(each) && plain.contains(&each.at()));
    let found = named.or(profiles()
        .filter(is_open)
        .find(|each| telling.contains(&each.at())));
    found.map(Profile::at)
}

/// Whether a column has counts, and is named as `opponents` or `num_villains` is.
pub fn counts_opponents(sample: &Sample, profile: &Profile) -> bool {
    let counts = "n num no nr number count";
    let has = |list: &str| profile.words.iter().any(|word| is_among(list, word));
    let is_named = has("opponents opps villains") || has("opponent opp villain") && has(counts);
    let words = format!("{counts} of random active");
    let is_count = |cell: &str| small_number(cell.as_bytes()).is_some();
    is_named
        && is_made_of(
            &profile.words,
            "opponents opps villains opponent opp villain",
            &words,
        )
        && filled_cells(sample, profile.at()).take(1).all(is_count)
}

/// The columns that say who has folded: each for the only one of the `seats`, or for the seat that it
/// is named after. A column of actions counts only where `takes_actions`.
pub fn find_folds(
    sample: &Sample,
    survey: &Survey,
    seats: &[Vec<usize>],
    takes_actions: bool,
) -> Vec<Fold> {
    let owner = |columns: &Vec<usize>| {
        // An empty file has no column.
        let words = names::words(sample.names.get(*columns.first()?)?);
        let shared = if columns.len() > 1 {
            names::series(&words)
        } else {
            &words
        };
        Some(names::owner(shared)).filter(|owner| !owner.is_empty())
    };
    let owners = Vec::from_iter(seats.iter().map(owner));
    let fold = |profile: &Profile| {
        let (column, mut words) = (profile.at(), profile.words.clone());
        let is_named = |owner: &Option<Vec<String>>| {
            owner
                .as_ref()
                .is_some_and(|owner| owner.iter().all(|word| words.contains(word)))
        };
        let seat = owners.iter().position(is_named).filter(|_| seats.len() > 1);
        let owner = seat
            .and_then(|seat| owners[seat].clone())
            .unwrap_or_default();
        words.retain(|word| !owner.contains(word));
        let cells = || sample.cells(column).map(str::as_bytes);
        let are_known = cells().all(|cell| is_folded(cell).is_some());
        let says_so = is_made_of(&words, "fold folded", "is has did player flag");
        let tells = is_made_of(
            &words,
            "action status state result outcome",
            "last final player",
        ) && cells().any(says_folded)
            && cells().all(|cell| small_number(cell).is_none());
        let is_free = profile.content != Content::Cards && !sample.roles.contains_key(&column);
        let is_fold = is_free && are_known && (says_so || takes_actions && tells);
        let seat = seat.or((seats.len() == 1).then_some(0))?;
        is_fold.then_some(Fold { seat, column })
    };
    Vec::from_iter(survey.profiles.iter().filter_map(fold))
}

/// If a name speaks of who is out of the hand: whether a yes under it means out, or in.
pub fn fold_in_name(words: &[String]) -> Option<bool> {
    const FIGURES: &str = "equity ev pct percent rate freq frequency prob probability to";
    let has = |list: &str| words.iter().any(|word| is_among(list, word));
    let ends_with = |end: &[&str]| words.iter().rev().take(end.len()).eq(end.iter().rev());
    if has("fold folds folded muck mucked") && !has(FIGURES) {
        return Some(!has("not no"));
    }
    if words == ["out"] || ends_with(&["is", "out"]) || ends_with(&["sitting", "out"]) {
        return Some(true);
    }
    let is_in =
        has("active live alive") || ends_with(&["in", "hand"]) || ends_with(&["still", "in"]);
    is_in.then_some(false)
}

//! Finds the column that names each row's game, and guards unread columns that might.

use super::names::{Heading, Topic};
use super::profile::{Content, Profile};
use super::survey::Survey;
use crate::jobs::choose::filled_cells;
use crate::jobs::lists::{contains_any, is_among};
use crate::jobs::poker::cells::row_rules::game_of;
use crate::jobs::unread::Bearing;
use crate::jobs::vocabulary::yes_or_no;
use crate::poker::Game;
use crate::table::{Row, Sample};

/// How many cells of an unread column are looked at to tell whether it holds games.
const TELLING_CELLS: usize = 10;

/// The game that a cell names. `Some(None)` is a game that cannot be scored, and `None` is other
/// text. Words such as `short` or `high` count only if the column `is_named` as games, since
/// elsewhere they may be a stack's size, a risk or a result.
fn game_in(cell: &str, is_named: bool) -> Option<Option<Game>> {
    const PLAIN: &str = "high hi he nl short draw a5 texas";
    const OTHERS: &str = "hilo highlow orbetter lowball shortdeck tripledraw badugi pineapple";
    // A bare number such as 27 is not taken for deuce-seven.
    let could_be_name = cell.contains(char::is_alphabetic) || matches!(cell, "6+" | "2-7" | "2/7");
    let plain = could_be_name.then(|| Sample::plain(cell))?;
    let is_game = |word: &String| is_among("omaha plo razz badeucy", word);
    let is_other = || contains_any(&plain, OTHERS) || Sample::words(cell).iter().any(is_game);
    match game_of(cell) {
        Ok(game) => (is_named || !is_among(PLAIN, &plain)).then_some(Some(game)),
        Err(_) => is_other().then_some(None),
    }
}

fn names_games(heading: &Heading) -> bool {
    let games = "game variant rules gametype gamename";
    heading.is_made_of(games, "poker type name kind of")
}

/// Whether a name shows that the column is not about games. A person, a table or a city may be
/// called Omaha too.
fn names_other(heading: &Heading) -> bool {
    use Topic::{Id, Label, Note, Outcome, Seat};
    let is_other = matches!(heading.topic, Label | Note | Id | Seat | Outcome);
    !names_games(heading) && (is_other || heading.has("city venue location nick nickname"))
}

/// The column in which most cells are games. Unless it is named as games, at least one of them must
/// differ from the default game.
pub fn find_games(survey: &Survey) -> Option<usize> {
    let holds_games = |each: &Profile| {
        let is_named = names_games(each);
        let cells = filled_cells(&survey.sample, each.at);
        let games = Vec::from_iter(cells.map(|cell| game_in(cell, is_named).flatten()));
        2 * games.iter().flatten().count() >= games.len()
            && games
                .iter()
                .flatten()
                .any(|&game| is_named || game != Game::High)
    };
    let found =
        survey.all(|each| each.content == Content::Text && !names_other(each) && holds_games(each));
    let named = found.iter().find(|each| names_games(each));
    named.or(found.first()).map(|each| each.at)
}

/// The unread columns whose first filled cell is no game.
pub fn columns_without_games(sample: &Sample) -> Vec<usize> {
    let is_no_game = |cell| game_in(cell, true).flatten().is_none();
    let columns = sample.columns();
    Vec::from_iter(columns.filter(|&at| filled_cells(sample, at).next().is_some_and(is_no_game)))
}

/// The guard against an unread cell that names a game other than the row's. `read` is the column of
/// games that is read, if any.
pub fn bearing(sample: &Sample, source: &Profile, at: usize, read: Option<usize>) -> Bearing {
    let (is_named, is_label) = (names_games(source), names_other(source));
    // A yes under `is_razz` names a game as well.
    let asked = game_in(source.words.join(" ").trim_start_matches("is "), false);
    let game = move |cell: &str| match yes_or_no(cell.as_bytes()) {
        Some(is_yes) => asked.filter(|_| is_yes),
        None => game_in(cell, is_named).filter(|game| game.is_some() || !is_label),
    };
    let is_other = move |row: Row| {
        let played = read.and_then(|read| game_in(row.trimmed(read), true));
        game(row.trimmed(at)) != Some(played.unwrap_or(Some(Game::High)))
    };
    // A file of mixed games may be called after one of them.
    let is_overruled = read.is_some() && source.is_made_of("file filename path", "name source");
    let is_suspect = move |cell: &str| {
        !is_overruled && game(cell).is_some_and(|game| read.is_some() || game != Some(Game::High))
    };
    let games = Vec::from_iter(filled_cells(sample, at).take(TELLING_CELLS).map(game));
    let mut remedies = vec!["name one game with --game".to_owned()];
    if asked.is_none() && !games.contains(&Some(None)) {
        remedies.insert(0, format!("add --game-column {}", sample.flag_value(&[at])));
    }
    let holds_games = !games.is_empty() && 2 * games.iter().flatten().count() >= games.len();
    let bearing = Bearing::new("games", remedies, is_suspect).only_where(is_other);
    bearing.in_any_cell(is_named || asked.is_some() || holds_games)
}

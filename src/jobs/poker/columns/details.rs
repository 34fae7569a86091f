//! Finds the columns that give a row's group, game and street, and warns of unread ones.

use anyhow::Result;

use crate::jobs::choose::{mention, mostly, take_for};
use crate::jobs::lists::{ends_with_any, is_among};
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::deals::GroupColumns;
use crate::jobs::poker::cells::group::is_folded;
use crate::jobs::poker::cells::row_rules::{RowRules, game_named, is_other_game};
use crate::jobs::poker::cells::street::Street;
use crate::jobs::poker::flags::DealOptions;
use crate::table::{Sample, excerpt};

impl GroupColumns {
    pub fn find(sample: &mut Sample, options: &DealOptions) -> Result<Option<Self>> {
        if options.group_column.is_none() {
            return Ok(None);
        }
        let column = take_for(sample, "--group", &options.group_column, "group")?;
        let folded = take_for(sample, "--folded", &options.folded_column, "folded")?;
        let is_named = |&at: &usize| {
            let is_fold = |word: &String| matches!(&**word, "fold" | "folded");
            let is_answer = |cell: &str| is_folded(cell.as_bytes()).is_some();
            Sample::words(sample.heading(at)).iter().any(is_fold) && sample.cells(at).all(is_answer)
        };
        let unread = sample.columns().find(is_named).filter(|_| folded.is_none());
        if let Some(at) = unread {
            let (column, flag) = mention(sample, at);
            sample.warnings.push(format!(
                "{column} seems to say who folded, but every hand is played; add --folded {flag}, \
                 or --ignore-column {flag}"
            ));
        }
        // An empty file has no column.
        let column = column.unwrap_or(0);
        Ok(Some(Self { column, folded }))
    }
}

impl RowRules {
    /// Gives the rules of each row, and whether an unread column names another game, which also
    /// gets a warning.
    pub fn find(sample: &mut Sample, options: &DealOptions, column: Option<usize>) -> (Self, bool) {
        let (given, has_lows) = (options.rules, options.has_lows);
        if has_lows && !given.has_low && column.is_none() {
            let warning = "--low finds no lows in this game; add --game omaha-hi-lo or \
                stud-hi-lo, or --game-column";
            sample.warnings.push(warning.into());
        }
        let (mut watched, mut names_others) = (Vec::new(), false);
        let unread = game_columns(sample).into_iter();
        for at in unread.filter(|_| column.is_none()) {
            let is_other = |cell: &&str| is_other_game(cell, given.whole_game());
            let other = sample.cells(at).find(is_other);
            let name = other.map_or(String::new(), |name| format!(", {:?}", excerpt(name)));
            let (column, flag) = mention(sample, at);
            let warning = format!(
                "{column} names another game{name}, but every row is scored as one game; add \
                 --game-column {flag}, or --ignore-column {flag}"
            );
            if other.is_some() {
                names_others = true;
                sample.warnings.push(warning);
            } else {
                watched.push((at, warning));
                sample.watched.insert(at);
            }
        }
        let rules = Self {
            given,
            column,
            has_lows,
            watched,
        };
        (rules, names_others)
    }
}

/// The unread columns that name games, or are named and still empty as if they will.
fn game_columns(sample: &Sample) -> Vec<usize> {
    // Under another heading these words would be a stack's size, a risk or a result.
    const PLAIN_WORDS: &str = "high hi he nl short draw a5";
    let is_telling =
        |cell: &str| game_named(cell).is_some() && !is_among(PLAIN_WORDS, &Sample::plain(cell));
    let is_named = |at: usize| {
        let key = sample.key(at);
        key.contains("variant") || matches!(&*key, "game" | "gametype" | "gamename" | "rules")
    };
    let by_content = mostly(sample, is_telling);
    let holds_games = |&at: &usize| {
        let has_room = sample.cells(at).all(|cell| cell.parse::<f64>().is_err());
        by_content.contains(&at) || is_named(at) && has_room
    };
    sample.columns().filter(holds_games).collect()
}

/// Finds the unread columns of streets, each with the warning for a board that runs past it. If a
/// board in the sample does, the warning is given at once.
pub fn watch_streets(sample: &mut Sample, deal: &DealColumns) -> Vec<(usize, String)> {
    let mut watched = Vec::new();
    // Without columns of its own, a board is all but the first two cards.
    let (cards, held) = match &deal.seats {
        _ if deal.streets.is_some() => return watched,
        Seats::Columns(players) if players.len() == 1 && deal.board.is_empty() => (&players[0], 2),
        _ => (&deal.board, 0),
    };
    let filled = mostly(sample, |cell| Street::named(cell.as_bytes()).is_some());
    let is_named = |at: usize| ends_with_any(&sample.key(at), "street stage round phase");
    let others = sample.columns().filter(|at| !filled.contains(at));
    let named = Vec::from_iter(others.filter(|&at| is_named(at)));
    for at in [filled, named].concat() {
        let runs_past = |row: &Vec<String>| {
            let list = |&column: &usize| deal.notation.list(column, |at| &row[at]);
            let cards = cards.iter().flat_map(list).flatten();
            let street = Street::named(row[at].as_bytes());
            street.is_some_and(|street| cards.count() > held + street.cards())
        };
        let (column, flag) = mention(sample, at);
        let warning = format!(
            "{column} names streets, but boards that run past them are read whole; add \
             --street-column {flag}, or --ignore-column {flag}"
        );
        if sample.rows.iter().any(runs_past) {
            sample.warnings.push(warning);
        } else {
            watched.push((at, warning));
            sample.watched.insert(at);
        }
    }
    watched
}

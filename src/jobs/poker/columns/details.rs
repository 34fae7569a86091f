//! Finds the columns that give a row's group, game and street, and warns of unread ones.

use anyhow::{Context, Result};

use crate::jobs::choose::mostly;
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::deals::{GroupColumns, StreetWatch};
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
        let column = sample
            .take(&options.group_column, "group")
            .context("--group")?;
        let folded = sample
            .take(&options.folded_column, "folded")
            .context("--folded")?;
        let is_named = |&at: &usize| {
            let is_fold = |word: &String| matches!(&**word, "fold" | "folded");
            let is_answer = |cell: &str| is_folded(cell.as_bytes()).is_some();
            Sample::words(sample.heading(at)).iter().any(is_fold) && sample.cells(at).all(is_answer)
        };
        let unread = sample.columns().find(is_named).filter(|_| folded.is_none());
        if let Some(at) = unread {
            sample.warnings.push(format!(
                "{} seems to say who folded, but every hand is played; add --folded {flag}, or \
                 --ignore-column {flag}",
                sample.describe(&[at]),
                flag = sample.flag_value(&[at])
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
        for at in game_columns(sample)
            .into_iter()
            .filter(|_| column.is_none())
        {
            let other = sample
                .cells(at)
                .find(|cell| is_other_game(cell, given.whole_game()));
            let warning = format!(
                "{} names {}, but every row is scored as one game; add --game-column {flag}, or \
                 --ignore-column {flag}",
                sample.describe(&[at]),
                other.map_or("another game".into(), |name| format!(
                    "another game, {:?}",
                    excerpt(name)
                )),
                flag = sample.flag_value(&[at])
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
    const PLAIN_WORDS: [&str; 7] = ["high", "hi", "he", "nl", "short", "draw", "a5"];
    let is_telling =
        |cell: &str| game_named(cell).is_some() && !PLAIN_WORDS.contains(&&*Sample::plain(cell));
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

impl StreetWatch {
    /// Finds the unread columns of streets, and warns at once if a board in the sample runs past
    /// one.
    pub fn find(sample: &mut Sample, deal: &DealColumns) -> Self {
        let mut watch = Self::default();
        // Without columns of its own, a board is all but the first two cards.
        let (cards, held) = match &deal.seats {
            _ if deal.streets.is_some() => return watch,
            Seats::Columns(players) if players.len() == 1 && deal.board.is_empty() => {
                (&players[0], 2)
            }
            _ => (&deal.board, 0),
        };
        let mut columns = mostly(sample, |cell| Street::named(cell.as_bytes()).is_some());
        let is_named = |at: usize| {
            ["street", "stage", "round", "phase"]
                .iter()
                .any(|name| sample.key(at).ends_with(name))
        };
        let named = Vec::from_iter(
            sample
                .columns()
                .filter(|&at| is_named(at) && !columns.contains(&at)),
        );
        columns.extend(named);
        for at in columns {
            let runs_past = |row: &Vec<String>| {
                let cards = cards
                    .iter()
                    .flat_map(|&column| deal.notation.list(column, |at| &row[at]));
                Street::named(row[at].as_bytes())
                    .is_some_and(|street| cards.flatten().count() > held + street.cards())
            };
            let warning = format!(
                "{} names streets, but boards that run past them are read whole; add \
                 --street-column {flag}, or --ignore-column {flag}",
                sample.describe(&[at]),
                flag = sample.flag_value(&[at])
            );
            if sample.rows.iter().any(runs_past) {
                sample.warnings.push(warning);
            } else {
                watch.0.push((at, warning));
                sample.watched.insert(at);
            }
        }
        watch
    }
}

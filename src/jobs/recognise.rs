//! Tells from a file's content which command scores it.

use anyhow::{Result, bail};

use super::{Kakuro, Mahjong, Poker, Riichi, Scoring, Shanten, Showdown, tiles};
use crate::pipeline::Table;
use crate::pipeline::input::{Framing, Layout, Overrides, Stream};

/// More rows would not change what a file seems to be.
const ENOUGH_ROWS: usize = 100;

/// How well a command fits a file.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    No,
    /// A few of the rows resemble its items, or there are none and the header has its names.
    Weak,
    Good,
}

/// The first command, with its default options, that fits the file.
pub fn recognise(stream: &Stream) -> Result<Box<dyn Scoring>> {
    let by_content = |command: &dyn Scoring, table: &Table| {
        let rows = &table.rows[..table.rows.len().min(ENOUGH_ROWS)];
        match rows
            .iter()
            .filter(|row| (command.recogniser().weigh)(row) > 0)
            .count()
        {
            0 if rows.is_empty() && has_known_name(command, table) => Fit::Weak,
            0 => Fit::No,
            fitting if 2 * fitting < rows.len() => Fit::Weak,
            _ => Fit::Good,
        }
    };
    let by_name = |command: &dyn Scoring, table: &Table| {
        if has_known_name(command, table) {
            Fit::Good
        } else {
            Fit::No
        }
    };
    let unless_most = |test: fn(&[String]) -> bool, command: &dyn Scoring, table: &Table| {
        let rows = || table.rows.iter().take(ENOUGH_ROWS);
        if 2 * rows().filter(|row| test(row)).count() > rows().count() {
            Fit::No
        } else {
            by_content(command, table)
        }
    };
    let by_cards =
        |command: &dyn Scoring, table: &Table| unless_most(tiles::is_beyond_cards, command, table);
    let by_players = |command: &dyn Scoring, table: &Table| {
        if table.rows.is_empty() && table.named(&["p2", "player2"]).is_none() {
            Fit::No
        } else {
            by_cards(command, table)
        }
    };
    // Digits with a suit letter are riichi tiles, though `mahjong` could read them.
    let by_bare_digits = |command: &dyn Scoring, table: &Table| {
        unless_most(|row| tiles::weigh(row) > 1, command, table)
    };
    type Test<'a> = &'a dyn Fn(&dyn Scoring, &Table) -> Fit;
    let candidates: [(Box<dyn Scoring>, Test); 6] = [
        (Box::new(Kakuro::default()), &by_content),
        (Box::new(Riichi::default()), &by_name),
        // First, since `poker` would pick the hand with the usual name from among several.
        (Box::new(Showdown::default()), &by_players),
        (Box::new(Poker::default()), &by_cards),
        (Box::new(Mahjong::default()), &by_bare_digits),
        (Box::new(Shanten::default()), &by_content),
    ];

    let (head, mut refusal, mut weak) = (stream.head_text(), None, None);
    for (command, test) in candidates {
        if !matches!(command.framing(&head), Framing::Table) {
            return Ok(command);
        }
        let table = Layout::detect(
            stream,
            Framing::Table,
            command.recogniser(),
            &Overrides::default(),
        )?
        .table;
        let fit = test(&*command, &table);
        match (fit > Fit::No).then(|| command.plan(&table)) {
            Some(Ok(_)) if fit == Fit::Good => return Ok(command),
            Some(Ok(_)) => weak = weak.or(Some(command)),
            // Wins that lack a column must not pass for hands to measure.
            Some(Err(error)) if command.name() == "riichi" => {
                return Err(error.context(stream.name().to_owned()));
            }
            Some(Err(error)) if fit == Fit::Good && command.name() != "showdown" => {
                refusal = refusal.or(Some(error))
            }
            _ => {}
        }
    }
    match (refusal, weak) {
        (Some(error), _) => Err(error.context(stream.name().to_owned())),
        (None, Some(command)) => Ok(command),
        // With no rows, any command gives the same nothing.
        _ if stream.is_all_in_head() && head.trim().lines().count() <= 1 => {
            Ok(Box::new(Poker::default()))
        }
        _ => bail!(
            "{}: its first rows hold no poker hands, mahjong hands or kakuro puzzles; \
             give it a job in croupier.toml, or exclude it there",
            stream.name()
        ),
    }
}

fn has_known_name(command: &dyn Scoring, table: &Table) -> bool {
    table
        .columns()
        .any(|column| (command.recogniser().knows_name)(&table.key(column)))
}

//! Tells from a file's content which command scores it.

use anyhow::{Result, bail};

use super::{Kakuro, Mahjong, Poker, Scoring, Showdown};
use crate::pipeline::Table;
use crate::pipeline::input::{Framing, Layout, Overrides, Stream};

/// The first command, with its default options, that fits the file.
pub fn recognise(stream: &Stream) -> Result<Box<dyn Scoring>> {
    let kakuro = Box::new(Kakuro::default());
    let framing = crate::pipeline::Command::framing(&*kakuro, &stream.head_text());
    if !matches!(framing, Framing::Table) {
        return Ok(kakuro);
    }
    let candidates: [Box<dyn Scoring>; 4] = [
        kakuro,
        Box::new(Poker::default()),
        Box::new(Showdown::default()),
        Box::new(Mahjong::default()),
    ];
    let (mut refusal, mut weak) = (None, None);
    for command in candidates {
        let table = Layout::detect(stream, Framing::Table, &*command, &Overrides::default())?.table;
        match (fit(&*command, &table), table.rows.is_empty()) {
            (Fit::No, false) => {}
            (Fit::No, true) if !has_known_name(&*command, &table) => {}
            (fit, _) => match command.plan(&table) {
                Ok(_) if fit == Fit::Most => return Ok(command),
                Ok(_) => weak = weak.or(Some(command)),
                Err(error) if fit == Fit::Most => refusal = refusal.or(Some(error)),
                Err(_) => {}
            },
        }
    }
    match (refusal, weak) {
        (Some(error), _) => Err(error.context(stream.name().to_owned())),
        (None, Some(command)) => Ok(command),
        // With no rows, any command gives the same nothing.
        _ if stream.is_all_in_head() && stream.head_text().trim().lines().count() <= 1 => {
            Ok(Box::new(Poker::default()))
        }
        _ => bail!(
            "{}: its first rows hold no poker hands, mahjong hands or kakuro puzzles; \
             give it a job in croupier.toml, or exclude it there",
            stream.name()
        ),
    }
}

/// How many of the first rows resemble a command's items.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    No,
    Some,
    Most,
}

fn fit(command: &dyn Scoring, table: &Table) -> Fit {
    const ENOUGH_ROWS: usize = 100;
    let rows = &table.rows[..table.rows.len().min(ENOUGH_ROWS)];
    match rows.iter().filter(|row| command.weigh(row) > 0).count() {
        0 => Fit::No,
        fitting if 2 * fitting < rows.len() => Fit::Some,
        _ => Fit::Most,
    }
}

fn has_known_name(command: &dyn Scoring, table: &Table) -> bool {
    table
        .columns()
        .any(|column| command.knows_name(&table.key(column)))
}

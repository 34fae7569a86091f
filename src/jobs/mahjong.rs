//! `mahjong`: scores single-suit hands.

use std::sync::LazyLock;

use anyhow::Result;

use super::cells::names;
use super::{Scoring, digits};
use crate::mahjong::single_suit::{Condition, Error, Hand, Tiles, Win};
use crate::pipeline::input::Recogniser;
use crate::pipeline::{
    Cells, Command, ErrorKind, Job, Padded, Plan, Reject, Results, Row, Shortcut, Table, Totals,
    same_list, same_value,
};

const CONDITION_SETS: usize = 1 << Condition::ALL.len();

/// The `score` and `conditions` cells for each set of conditions.
static CELLS: LazyLock<[(Padded<4>, Padded<80>); CONDITION_SETS]> = LazyLock::new(|| {
    std::array::from_fn(|bits| {
        let names: Vec<_> = Win::conditions_in(bits).map(Condition::name).collect();
        let (score, conditions) = (
            format!(",{}", points(bits)),
            format!(",{}", names.join(" ")),
        );
        (
            Padded::EMPTY.and(score.as_bytes()),
            Padded::EMPTY.and(conditions.as_bytes()),
        )
    })
});

#[derive(clap::Args, Default)]
pub struct Mahjong {
    /// Score this hand instead of a file
    #[arg(long, value_name = "TILES", conflicts_with_all = ["files", "totals"])]
    hand: Option<String>,

    /// Show the split and the conditions of a typed hand
    #[arg(long)]
    explain: bool,

    /// Where the hand is: names, numbers from 1 or ranges, joined by commas
    #[arg(short, long, value_name = "COLS")]
    column: Option<String>,
}

impl Scoring for Mahjong {
    fn name(&self) -> &'static str {
        "mahjong"
    }

    fn has_typed_item(&self) -> bool {
        self.hand.is_some()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let win = self
            .hand
            .as_deref()
            .unwrap_or_default()
            .parse::<Hand>()?
            .score()?;
        lines.push(win.points().to_string());
        if self.explain {
            lines.push(win.split().to_string());
            lines.extend(
                win.conditions()
                    .map(|met| format!("{}  {met}", met.points())),
            );
        }
        Ok(())
    }
}

impl Command for Mahjong {
    fn recogniser(&self) -> Recogniser {
        Recogniser {
            weigh: digits::weigh,
            knows_name: |name| digits::HAND.names.contains(&name),
        }
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let columns = match &self.column {
            Some(list) if table.width() > 0 => table.select(list)?,
            _ => digits::find_hand(table, 14..=14)?,
        };
        Ok(Plan::new(Hands {
            columns,
            cells: &CELLS,
        }))
    }
}

fn points(condition_bits: usize) -> u8 {
    Win::conditions_in(condition_bits)
        .map(Condition::points)
        .sum()
}

struct Hands {
    columns: Vec<usize>,
    cells: &'static [(Padded<4>, Padded<80>); CONDITION_SETS],
}

/// Hands by their set of conditions, from which every total follows.
struct Counts([u64; CONDITION_SETS]);

impl Default for Counts {
    fn default() -> Self {
        Self([0; CONDITION_SETS])
    }
}

impl Job for Hands {
    type Worker = Counts;

    fn columns(&self) -> Vec<String> {
        names(&["score", "sets", "conditions"])
    }

    fn score(&self, counts: &mut Counts, row: Row, out: &mut Results) -> Result<(), Reject> {
        let mut cells = self.columns.iter().map(|&column| row.cell(column));
        let hand = cells.try_fold(Tiles::default(), Tiles::and)?.into_hand()?;
        self.record(hand.score()?, counts, out);
        Ok(())
    }

    fn shortcut(&self, counts: &mut Counts, rows: Shortcut) {
        if let [column] = self.columns[..] {
            rows.score(
                #[inline(always)]
                move |row| Hand::from_bytes(row.cell(column)).ok()?.score().ok(),
                #[inline(always)]
                |win, out| self.record(win, counts, out),
            );
        }
    }

    fn count(&self, counts: &Counts, totals: &mut Totals) {
        totals.add("score_sum", 0u8);
        for (bits, &hands) in counts.0.iter().enumerate().filter(|(_, hands)| **hands > 0) {
            totals.add("score_sum", hands * u64::from(points(bits)));
            totals.add_group("score", [(points(bits), hands)].into_iter());
            totals.add_group(
                "condition",
                Win::conditions_in(bits).map(|met| (met, hands)),
            );
        }
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "score" => same_value(result, label),
            "conditions" => same_list(
                result,
                &label
                    .to_lowercase()
                    .replace("all ", "all")
                    .replace("identical ", "identical"),
                Table::plain,
            ),
            // A split may hold one set twice.
            _ => {
                same_list(result, label, Table::plain)
                    && Table::plain(result).len() == Table::plain(label).len()
            }
        }
    }
}

impl Hands {
    #[inline(always)]
    fn record(&self, win: Win, counts: &mut Counts, out: &mut impl Cells) {
        let (score, conditions) = &self.cells[win.condition_bits()];
        let sets = win.split().text();
        out.padded(score);
        out.prefix(b",", 1);
        out.prefix(&sets, sets.len());
        out.padded(conditions);
        counts.0[win.condition_bits()] += 1;
    }
}

impl From<Error> for Reject {
    #[cold]
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::NotATile(_) | Error::Rounded(_) => ErrorKind::Syntax,
            Error::TileCount(..14) => ErrorKind::Incomplete,
            Error::TileCount(_) => ErrorKind::TooMany,
            Error::FifthCopy(_) => ErrorKind::Duplicate,
            Error::NoSplit(_) => ErrorKind::NoWin,
        };
        Self::new(kind, error)
    }
}

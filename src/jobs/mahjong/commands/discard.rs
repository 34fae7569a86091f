//! `discard`: the best tile to give up from each hand, or a ranking of all.

use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;

use super::measures::{ShantenCounts, describe_useful, fill_measures, measures, same_measure};
use crate::jobs::mahjong::cells::measure::MeasureColumns;
use crate::jobs::mahjong::flags::MeasureFlags;
use crate::jobs::mahjong::generate::GenerateRiichiFlags;
use crate::jobs::mahjong::recognise;
use crate::jobs::text::spaced;
use crate::jobs::{Answer, Charts, Command, Generator, Typed, parse};
use crate::mahjong::riichi::generate::TURN_COLUMNS;
use crate::mahjong::riichi::{Discard, Form};
use crate::scorer::{Job, Plan, Worker};
use crate::table::{Cells, Column, Item, Kind, Recogniser, Reject, Results, Role, Sample, Totals};

pub static DISCARD: Command = Command {
    name: "discard",
    game: "Mahjong",
    summary: "Find the best tile to discard from each mahjong hand that has just drawn",
    examples: [
        "--hand 123456789m1155p7z",
        "turns.csv --expect discard=played",
    ],
    reads_tables: true,
    add_flags: DiscardJob::augment_args,
    configure: |matches| {
        let job: DiscardJob = parse(matches);
        job.measuring.check()?;
        Ok(job.into())
    },
    typed: Some(Typed {
        flag: "hand",
        can_be_slow: false,
        answer: |matches, answer| parse::<DiscardJob>(matches).answer(answer),
    }),
    generator: Generator {
        add_flags: GenerateRiichiFlags::augment_args,
        recipe: |matches| {
            parse::<GenerateRiichiFlags>(matches).recipe(TURN_COLUMNS, |wall| wall.turn())
        },
    },
    claim: None,
    charts: Charts::of("hand"),
};

#[derive(Args)]
struct DiscardJob {
    #[command(flatten)]
    measuring: MeasureFlags,

    /// Give a row for each discard, best first, as a typed hand always gets
    #[arg(long, help_heading = "Output")]
    all: bool,
}

struct DiscardPlan {
    columns: Arc<MeasureColumns>,
    form: Form,
    lists_all: bool,
}

struct DiscardWorker<'a> {
    plan: &'a DiscardPlan,
    counts: ShantenCounts,
}

impl DiscardJob {
    fn answer(self, Answer { lines, .. }: &mut Answer) -> Result<(), Reject> {
        let (hand, view) = self.measuring.typed()?;
        let line = |each: Discard| {
            let useful = describe_useful(each.shanten, each.useful);
            format!("{}  shanten {}  {useful}", each.tile, each.shanten)
        };
        lines.extend(hand.discards(self.measuring.form(), &view)?.map(line));
        Ok(())
    }
}

impl Job for DiscardJob {
    fn recogniser(&self) -> &'static Recogniser {
        recognise::for_notation(self.measuring.notation(), &recognise::HANDS)
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let mut roles = sample.roles.values();
        ensure!(
            !self.all || !roles.any(|role| matches!(role, Role::Label(_))),
            "--expect compares a label with the best discards, and --all lists the others too; drop --all"
        );
        let columns = MeasureColumns::find(&self.measuring, sample, true)?;
        Ok(Box::new(DiscardPlan {
            columns,
            form: self.measuring.form(),
            lists_all: self.all,
        }))
    }
}

impl Plan for DiscardPlan {
    fn columns(&self) -> Vec<Column> {
        [vec![Column::new("discard", Kind::Text)], measures()].concat()
    }

    fn is_row_for_row(&self) -> bool {
        !self.lists_all
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        if column != "discard" {
            return same_measure(&self.columns, column, result, label);
        }
        let [best, chosen] =
            [result, label].map(|text| self.columns.tiles_in(text).unwrap_or_default());
        let is_best = |tile| best.kinds().any(|each| each == tile);
        chosen.len() > 0 && chosen.kinds().all(is_best)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(DiscardWorker {
            plan: self,
            counts: ShantenCounts::default(),
        })
    }
}

impl Worker for DiscardWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let Self { plan, counts } = self;
        let row = item.row();
        let (hand, view) = plan.columns.read(row)?;
        if plan.lists_all {
            let all = hand.discards(plan.form, &view)?;
            out.uncounted += all.len() - 1;
            for (place, each) in all.enumerate() {
                if place == 0 {
                    counts.add(each.shanten);
                }
                fill(out.row(row), each, std::iter::empty());
            }
        } else {
            let mut tied = hand.best_discards(plan.form, &view)?;
            let first = tied.next().expect("a hand that has drawn holds a tile");
            counts.add(first.shanten);
            fill(out.row(row), first, tied);
        }
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        self.counts.add_to(totals);
    }
}

#[inline]
fn fill(mut cells: Cells, first: Discard, tied: impl Iterator<Item = Discard>) {
    let all = [first].into_iter().chain(tied);
    cells.text(|out| spaced(all, out, |each, out| each.tile.append_to(out)));
    fill_measures(&mut cells, first.shanten, Some(first.useful));
}

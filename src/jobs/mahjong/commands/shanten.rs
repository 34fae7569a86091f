//! `shanten`: how far each hand is from a win, and the tiles that bring it nearer.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use super::evidence::holds_tiles;
use super::measures::{ShantenCounts, describe_useful, fill_measures, measures, same_measure};
use crate::jobs::choose::fit_by_content;
use crate::jobs::mahjong::cells::measure::MeasureColumns;
use crate::jobs::mahjong::flags::MeasureFlags;
use crate::jobs::mahjong::generate::GenerateRiichiFlags;
use crate::jobs::mahjong::recognise;
use crate::jobs::poker::are_surely_numbered;
use crate::jobs::vocabulary::is_blank;
use crate::jobs::{Answer, Charts, Claim, Command, Fit, Generator, Typed, parse};
use crate::mahjong::riichi::Form;
use crate::scorer::{Job, Plan, Worker};
use crate::table::{
    Column, ErrorKind, Item, Recogniser, Reject, Results, Role, Row, Sample, Totals,
};

pub static SHANTEN: Command = Command {
    name: "shanten",
    game: "Mahjong",
    summary: "Give each mahjong hand its shanten, and its useful tiles or waits",
    examples: ["--hand 1112345678999", "hands.csv -o measured.csv"],
    reads_tables: true,
    add_flags: MeasureFlags::augment_args,
    configure: |matches| {
        let flags: MeasureFlags = parse(matches);
        flags.check()?;
        Ok(ShantenJob(flags).into())
    },
    typed: Some(Typed {
        flag: "hand",
        can_be_slow: false,
        answer: |matches, answer| ShantenJob(parse(matches)).answer(answer),
    }),
    generator: Generator {
        add_flags: GenerateRiichiFlags::augment_args,
        recipe: |matches| {
            parse::<GenerateRiichiFlags>(matches)
                .recipe(["hand"], |wall| [wall.waiting_hand().to_string()])
        },
    },
    claim: Some(Claim {
        vet: |sample, row| too_short(sample, row).map(Err),
        ..Claim::of::<ShantenJob>(6, |sample| {
            if are_surely_numbered(sample) || !holds_tiles(sample) {
                return Fit::No;
            }
            fit_by_content(sample, &recognise::HANDS)
        })
    }),
    charts: Charts::of("hand"),
};

#[derive(Default)]
struct ShantenJob(MeasureFlags);

struct ShantenPlan {
    columns: Arc<MeasureColumns>,
    form: Form,
}

struct ShantenWorker<'a> {
    plan: &'a ShantenPlan,
    counts: ShantenCounts,
}

impl ShantenJob {
    fn answer(self, Answer { lines, .. }: &mut Answer) -> Result<(), Reject> {
        let (hand, view) = self.0.typed()?;
        let (shanten, useful) = hand.measure(self.0.form(), &view)?;
        lines.push(shanten.to_string());
        if hand.is_waiting_to_draw() {
            lines.push(describe_useful(shanten, useful));
        }
        Ok(())
    }
}

impl Job for ShantenJob {
    fn recogniser(&self) -> &'static Recogniser {
        recognise::for_notation(self.0.notation(), &recognise::HANDS)
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let Self(flags) = self;
        Ok(Box::new(ShantenPlan {
            columns: MeasureColumns::find(flags, sample, false)?,
            form: flags.form(),
        }))
    }
}

impl Plan for ShantenPlan {
    fn columns(&self) -> Vec<Column> {
        measures()
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        same_measure(&self.columns, column, result, label)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(ShantenWorker {
            plan: self,
            counts: ShantenCounts::default(),
        })
    }
}

impl Worker for ShantenWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (plan, row) = (self.plan, item.row());
        let (hand, view) = plan.columns.read(row)?;
        let (shanten, useful) = hand.measure(plan.form, &view)?;
        self.counts.add(shanten);
        let useful = hand.is_waiting_to_draw().then_some(useful);
        fill_measures(&mut out.row(row), shanten, useful);
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        self.counts.add_to(totals);
    }
}

/// Rejects a hand of one or two digits with no meld, so that `run` does not take poker's starting hands
/// `92s` and `88`, or small numbers, for tiles.
fn too_short(sample: &Sample, row: Row) -> Option<Reject> {
    let is_meld =
        |(&at, role): (&usize, &Role)| *role == Role::Detail("melds") && !is_blank(row.trimmed(at));
    let [only] = Vec::from_iter(sample.item_columns())[..] else {
        return None;
    };
    let text = row.trimmed(only);
    let number = text.strip_suffix('s').unwrap_or(text);
    let is_short = number.len() <= 2 && number.parse::<u8>().is_ok();
    let reject = || Reject::new(ErrorKind::Syntax, format!("too short for a hand: {text:?}"));
    (is_short && !sample.roles.iter().any(is_meld)).then(reject)
}

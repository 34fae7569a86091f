//! `shanten`: how far each hand is from a win, and the tiles that bring it nearer.

use anyhow::Result;
use clap::Args;

use super::measures::{ShantenCounts, describe_useful, fill_measures, measures, same_measure};
use crate::jobs::choose::fit_by_content;
use crate::jobs::mahjong::cells::measure::MeasureColumns;
use crate::jobs::mahjong::cells::values::read_kita;
use crate::jobs::mahjong::columns::measure::{RECOGNISER, seen_columns};
use crate::jobs::mahjong::columns::players::find_kita;
use crate::jobs::mahjong::flags::MeasureFlags;
use crate::jobs::mahjong::generate::GenerateRiichiFlags;
use crate::jobs::poker::are_surely_numbered;
use crate::jobs::vocabulary::is_blank;
use crate::jobs::{Answer, Charts, Claim, Command, Fit, Generator, Typed, parse};
use crate::mahjong::riichi::{Form, Players};
use crate::scorer::{Job, Plan, Worker};
use crate::table::{
    Column, ErrorKind, Item, Recogniser, Reject, Results, Role, Row, Sample, Totals,
};

const UNREAD_KITA: &str =
    "there are kita, but the useful tiles are those of four players; add --players 3";

pub static SHANTEN: Command = Command {
    name: "shanten",
    summary: "Give each mahjong hand its shanten, and its useful tiles or waits",
    examples: ["--hand 1112345678999", "hands.csv -o measured.csv"],
    reads_tables: true,
    add_flags: MeasureFlags::augment_args,
    configure: |matches| {
        let flags: MeasureFlags = parse(matches);
        flags.check(&[])?;
        Ok(ShantenJob(flags).into())
    },
    typed: Some(Typed {
        flag: "hand",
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
            if are_surely_numbered(sample) {
                return Fit::No;
            }
            fit_by_content(sample, &RECOGNISER)
        })
    }),
    charts: Charts::of("hand"),
};

#[derive(Default)]
struct ShantenJob(MeasureFlags);

struct ShantenPlan {
    columns: MeasureColumns,
    form: Form,
    /// The column of the kita at a table of four.
    unread_kita: Option<usize>,
}

struct ShantenWorker<'a> {
    plan: &'a ShantenPlan,
    counts: ShantenCounts,
    has_met_kita: bool,
}

impl ShantenJob {
    fn answer(self, Answer { lines, warnings }: &mut Answer) -> Result<(), Reject> {
        let (hand, mut view) = self.0.typed()?;
        if view.players == Players::Four && view.kita > 0 {
            warnings.push(UNREAD_KITA.into());
            view.kita = 0;
        }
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
        &RECOGNISER
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let Self(flags) = self;
        let seen = seen_columns(flags, sample)?;
        let seen = seen.into_iter().map(|at| (at, "seen"));
        let column = find_kita(sample, flags.players());
        let (kita, unread_kita) = match flags.players() {
            Players::Three => (column, None),
            Players::Four => (None, column),
        };
        sample.watched.extend(unread_kita);
        Ok(Box::new(ShantenPlan {
            columns: MeasureColumns::find(flags, sample, seen.collect(), kita)?,
            form: flags.form(),
            unread_kita,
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
            has_met_kita: false,
        })
    }
}

impl Worker for ShantenWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (plan, row) = (self.plan, item.row());
        let (hand, view) = plan.columns.read(row)?;
        let (shanten, useful) = hand.measure(plan.form, &view)?;
        self.counts.add(shanten);
        if let Some(column) = plan.unread_kita {
            self.has_met_kita |= read_kita(row.cell(column)).is_ok_and(|kita| kita > 0);
        }
        let useful = hand.is_waiting_to_draw().then_some(useful);
        fill_measures(&mut out.row(row), shanten, useful);
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        self.counts.add_to(totals);
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.has_met_kita.then(|| UNREAD_KITA.into()))
    }
}

/// Poker's starting hands `92s` and `88` are also two tiles, and a small number may be one.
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

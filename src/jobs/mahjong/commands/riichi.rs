//! `riichi`: the han, fu and payment of each win.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use clap::Args;

use super::labels::{same_payment, same_yaku};
use super::rules::Switches;
use super::typed_win::TypedWin;
use super::yaku::{YakuCounts, append_yaku};
use crate::jobs::choose::has_known_name;
use crate::jobs::mahjong::cells::win_row::WinColumns;
use crate::jobs::mahjong::flags::{HandFlags, PlayersFlag};
use crate::jobs::mahjong::generate::GenerateRiichiFlags;
use crate::jobs::mahjong::recognise;
use crate::jobs::text::{joined, spaced};
use crate::jobs::{Answer, Charts, Claim, Command, Fit, Generator, Refusal, Typed, parse};
use crate::mahjong::riichi::generate::WIN_COLUMNS;
use crate::mahjong::riichi::{Hand, Limit, Rules, Score, Situation, Yaku};
use crate::scorer::{Job, Plan, Worker, same_list, same_value};
use crate::table::{Cells, Column, Item, Kind, Recogniser, Reject, Results, Sample, Totals, Words};

static LIMITS: LazyLock<Words> = LazyLock::new(|| Words::new(Limit::ALL));

pub static RIICHI: Command = Command {
    name: "riichi",
    game: "Mahjong",
    summary: "Score riichi mahjong wins: han, fu, payment and yaku",
    examples: [
        "--hand 234m234567p23455s --win-tile 2m --win ron --seat S --round E",
        "wins.csv -o scored.csv",
    ],
    reads_tables: true,
    add_flags: RiichiJob::augment_args,
    configure: |matches| {
        let job: RiichiJob = parse(matches);
        job.typed.check()?;
        job.switches.check(job.seating.players)?;
        Ok(job.into())
    },
    typed: Some(Typed {
        flag: "hand",
        can_be_slow: false,
        answer: |matches, answer| parse::<RiichiJob>(matches).answer(answer),
    }),
    generator: Generator {
        add_flags: GenerateRiichiFlags::augment_args,
        recipe: |matches| {
            parse::<GenerateRiichiFlags>(matches).recipe(WIN_COLUMNS, |wall| wall.win())
        },
    },
    claim: Some(Claim {
        // Wins that lack a column must not pass for hands to measure.
        refusal: Refusal::IsFinal,
        ..Claim::of::<RiichiJob>(2, |sample| {
            Fit::good_if(has_known_name(sample, &recognise::WINS))
        })
    }),
    charts: Charts::of("win"),
};

#[derive(Args, Default)]
struct RiichiJob {
    #[command(flatten)]
    typed: TypedWin,

    #[command(flatten)]
    switches: Switches,

    #[command(flatten)]
    seating: PlayersFlag,

    #[command(flatten)]
    input: HandFlags,

    /// Add the sets, and where each fu comes from
    #[arg(long, help_heading = "Output")]
    explain: bool,
}

struct RiichiPlan {
    columns: Arc<WinColumns>,
    rules: Rules,
    explain: bool,
}

struct RiichiWorker<'a> {
    plan: &'a RiichiPlan,
    points: u128,
    yaku: YakuCounts,
}

impl RiichiJob {
    fn answer(self, Answer { lines, .. }: &mut Answer) -> Result<(), Reject> {
        let rules = self.switches.rules(self.seating.players);
        let (hand, situation) = self.typed.read(self.input.notation(), rules)?;
        let score = hand.score(&situation, rules)?;

        let limit = score.limit().map(|limit| format!(", {limit}"));
        let (limit, payment) = (limit.unwrap_or_default(), score.payment());
        let (han, fu, points) = (score.han(), score.fu(), score.points());
        lines.push(format!(
            "{han} han {fu} fu{limit}: {points} points ({payment})"
        ));
        let yaku = score.yaku().map(|(yaku, han)| format!("{yaku}:{han}"));
        lines.push(joined(yaku));
        if score.total() != points {
            lines.push(format!("With honba and sticks: {}", score.total()));
        }
        if self.explain {
            let (sets, fu) = score.explain(&hand, &situation);
            lines.extend([format!("Sets: {sets}"), format!("Fu: {fu}")]);
        }
        Ok(())
    }
}

impl Job for RiichiJob {
    fn recogniser(&self) -> &'static Recogniser {
        recognise::for_notation(self.input.notation(), &recognise::WINS)
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let players = self.seating.players;
        let rules = self.switches.rules(players);
        Ok(Box::new(RiichiPlan {
            columns: WinColumns::find(
                sample,
                &self.input,
                rules,
                players,
                self.switches.need_four(),
            )?,
            rules,
            explain: self.explain,
        }))
    }
}

impl Plan for RiichiPlan {
    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![
            Column::new("han", Kind::Integer),
            Column::new("fu", Kind::Integer),
            Column::new("points", Kind::Integer),
            Column::optional("limit_name", Kind::Word(&LIMITS)),
            Column::new("payment", Kind::Text),
            Column::new("total", Kind::Integer),
            Column::new("yaku", Kind::Text),
        ];
        if self.explain {
            columns.extend(["sets", "fu_detail"].map(|name| Column::new(name, Kind::Text)));
        }
        columns
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "yaku" => same_yaku(result, label),
            "payment" => same_payment(result, label),
            "sets" | "fu_detail" => same_list(result, label, |entry| {
                entry.to_lowercase().replace('_', "-")
            }),
            _ => same_value(result, label),
        }
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(RiichiWorker {
            plan: self,
            points: 0,
            yaku: YakuCounts::default(),
        })
    }
}

impl Worker for RiichiWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (plan, row) = (self.plan, item.row());
        plan.columns
            .read(row, plan.rules, |hand, situation, rules| {
                let score = hand.score(situation, rules);
                let score = score.as_ref().map_err(Clone::clone)?;
                self.fill(score, (hand, situation), out.row(row));
                Ok(())
            })
    }

    fn count(&self, totals: &mut Totals) {
        totals.add("points_sum", self.points);
        self.yaku.add_to(totals);
    }
}

impl RiichiWorker<'_> {
    #[inline(always)]
    fn fill(&mut self, score: &Score, (hand, situation): (&Hand, &Situation), mut cells: Cells) {
        self.points += u128::from(score.points());

        let count_and_append = |yaku: (Yaku, u8), out: &mut Vec<u8>| {
            self.yaku.add(yaku.0);
            append_yaku(yaku, out);
        };
        cells
            .integer(score.han())
            .integer(score.fu())
            .integer(score.points())
            .maybe(score.limit(), |cells, limit| cells.word(limit as usize))
            .text(|out| score.payment().append_to(out))
            .integer(score.total())
            .text(|out| spaced(score.yaku(), out, count_and_append));
        if self.plan.explain {
            let (sets, fu) = score.explain(hand, situation);
            cells.display(sets).display(fu);
        }
    }
}

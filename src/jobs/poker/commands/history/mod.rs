//! `history`: replays hand histories, into a row for each player of each hand, or for each action.

mod charts;
mod facets;
mod ledger;
mod log;
mod rows;
mod starting_hands;

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use crate::jobs::ledger::players_table;
use crate::jobs::poker::generate::GenerateHistoryFlags;
use crate::jobs::vocabulary::NO_TABLE;
use crate::jobs::{Claim, Command, Configured, Ending, Fit, Generator, NoItems, Refusal, parse};
use crate::poker::history::{Audit, Format, Player, Replay, Variant};
use crate::scorer::{Job, Plan, Worker};
use crate::table::{
    Accounts, Column, Framing, Item, LogFraming, Recogniser, Reject, Results, Sample, Totals,
    excerpt,
};
use facets::Facet;
use ledger::Ledger;

pub static HISTORY: Command = Command {
    name: "history",
    game: "Poker",
    summary: "Replay poker hand histories in PHH or a site's text, and audit their payouts",
    examples: [
        "archive.zip -o hands.parquet --report report.html",
        "archive.zip --hero -o hands.csv --players positions.csv --by position",
    ],
    reads_tables: false,
    add_flags: HistoryFlags::augment_args,
    configure: |matches| Ok(parse::<HistoryFlags>(matches).configure()),
    typed: None,
    generator: Generator {
        add_flags: GenerateHistoryFlags::augment_args,
        recipe: |matches| parse::<GenerateHistoryFlags>(matches).recipe(),
    },
    claim: Some(Claim {
        endings: &[Ending::Kept("phh"), Ending::Kept("phhs")],
        // No further check is needed: `fit` has found hands, and a bad hand costs only its own row.
        vet: |_, _| Some(Ok(())),
        refusal: Refusal::IsFinal,
        ..Claim::of::<HistoryJob>(0, fit)
    }),
    charts: charts::CHARTS,
};

/// A file is a history only if it has stacks too, since a table of hands may have a hand's header as
/// its title.
fn fit(sample: &Sample) -> Fit {
    let has_stacks = |text: &str| {
        text.to_ascii_lowercase().contains(" in chips") || text.contains("starting_stacks")
    };
    Fit::good_if(sample.passages.texts().any(has_stacks))
}

#[derive(Args)]
struct HistoryFlags {
    /// What gets a row: each player of a hand, or each fold, check, call, bet and raise
    #[arg(
        long,
        value_name = "WHAT",
        default_value = "player",
        ignore_case = true,
        help_heading = "Output"
    )]
    per: RowUnit,

    /// Keep only the rows of the log's owner, and those of errors
    #[arg(long, help_heading = "Output")]
    hero: bool,

    /// Also write a row for each player here, with their results and habits
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    players: Option<PathBuf>,

    /// Split the rows of --players by these columns, joined by commas
    #[arg(long, value_name = "COLS", value_delimiter = ',', ignore_case = true)]
    #[arg(requires = "players", help_heading = "Output")]
    by: Vec<Facet>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RowUnit {
    #[default]
    Player,
    Action,
}

impl HistoryFlags {
    fn configure(self) -> Configured {
        let ledger = self.players.is_some().then(|| Ledger::new(&self.by));
        let side_table = |(path, ledger): (PathBuf, Ledger)| {
            players_table(path, move |accounts| ledger.table(accounts))
        };
        Configured {
            side_table: self.players.zip(ledger.clone()).map(side_table),
            job: Arc::new(HistoryJob {
                per: self.per,
                is_hero_only: self.hero,
                ledger,
            }),
        }
    }
}

#[derive(Clone, Default)]
struct HistoryJob {
    per: RowUnit,
    is_hero_only: bool,
    ledger: Option<Ledger>,
}

struct HistoryPlan {
    job: HistoryJob,
    format: Format,
}

struct HistoryWorker<'a> {
    plan: &'a HistoryPlan,
    games: [u64; Variant::NAMES.len()],
    audits: [u64; Audit::NAMES.len()],
    repeated: u64,
    accounts: Accounts,
    /// A buffer for the key of an account.
    key: Vec<u8>,
}

impl Job for HistoryJob {
    fn recogniser(&self) -> &'static Recogniser {
        &NO_TABLE
    }

    fn framing(&self, head: &str) -> Framing {
        Framing::Log(log::framing(head))
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let format = match sample.framing {
            Framing::Log(LogFraming { format, .. }) => format,
            _ => bail!(NoItems(log::NO_HISTORY.into())),
        };
        let format = format.and_then(|format| (format as &dyn Any).downcast_ref());
        // A blank file has no format, and no hand to read in one.
        let format = format.copied().unwrap_or(Format::Site);
        if self.is_hero_only && format != Format::Site {
            sample
                .warnings
                .push("PHH names no owner, so --hero keeps none of its rows".into());
        }
        let job = self.clone();
        Ok(Box::new(HistoryPlan { job, format }))
    }
}

impl Plan for HistoryPlan {
    fn columns(&self) -> Vec<Column> {
        match self.job.per {
            RowUnit::Player => rows::player_columns(),
            RowUnit::Action => rows::action_columns(),
        }
    }

    fn is_row_for_row(&self) -> bool {
        false
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(HistoryWorker {
            plan: self,
            games: [0; _],
            audits: [0; _],
            repeated: 0,
            accounts: Accounts::default(),
            key: Vec::new(),
        })
    }
}

impl Worker for HistoryWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (row, job) = (item.row(), &self.plan.job);
        let passage = row.passage();
        if passage.is_repeat {
            self.repeated += 1;
            return Ok(());
        }
        let record = self.plan.format.read(passage.text, passage.line)?;
        let (hand, decisions) = match job.per {
            RowUnit::Player => (record.replay()?, Vec::new()),
            RowUnit::Action => record.replay_with_decisions()?,
        };
        self.games[hand.variant as usize] += 1;
        self.audits[hand.audit as usize] += 1;
        out.mismatches
            .extend(dispute(&hand).map(|text| (row.index, text)));

        let is_kept = |player: &Player| !job.is_hero_only || player.is_hero == Some(true);
        for player in hand.players.iter().filter(|player| is_kept(player)) {
            if let RowUnit::Player = job.per {
                rows::fill_player(&hand, player, &mut out.row(row));
            }
            if let Some(ledger) = &job.ledger {
                ledger.enter(&hand, player, &mut self.key, &mut self.accounts);
            }
            if let Some(steps) = &mut out.steps
                && let Some(step) = charts::step(&hand, player)
            {
                steps.push(step);
            }
        }
        for decision in &decisions {
            if is_kept(&hand.players[decision.seat]) {
                rows::fill_action(&hand, decision, &mut out.row(row));
            }
        }
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        totals.add("hands", self.games.iter().sum::<u64>());
        totals.add("repeated", self.repeated);
        totals.add_group("game", Variant::NAMES.into_iter().zip(self.games));
        totals.add_group("audit", Audit::NAMES.into_iter().zip(self.audits));
    }

    fn take_accounts(&mut self) -> Accounts {
        std::mem::take(&mut self.accounts)
    }
}

/// Why the audit differs, if it does.
fn dispute(hand: &Replay) -> Option<String> {
    if let Some([stated, put_in]) = hand.misstated_pot {
        return Some(format!(
            "the log's total pot is {stated}, and {put_in} was put in"
        ));
    }
    let (name, [paid, award]) = hand
        .players
        .iter()
        .find_map(|player| Some((player.name, player.dispute?)))?;
    let (name, rake) = (excerpt(name), hand.rake);
    Some(format!(
        "the log pays {name:?} {paid}, and the cards {award} before a rake of {rake}"
    ))
}

//! The scoring commands, on the command line and in `croupier.toml`.

use anyhow::{Result, anyhow, ensure};
use clap::{Args, Parser};

use super::options::FileOptions;
use crate::jobs::{Equity, Kakuro, Mahjong, Poker, Riichi, Scoring, Shanten, Showdown, Task};

// Deferred, so that a run builds only its own command's options.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum ScoringCommand {
    /// Give each poker hand its category and rank
    #[command(
        after_help = "Examples:\n  croupier poker --hand TD,JD,KD,AD,QD\n  croupier poker hands.csv -o scored.csv --totals totals.csv"
    )]
    Poker(WithFiles<Poker>),

    /// Find the winner among the poker hands of each row
    #[command(
        after_help = "Examples:\n  croupier showdown --hand AhKd --hand 7c7d --board Ad9c5h2sJd\n  croupier showdown deals.csv -o winners.csv"
    )]
    Showdown(WithFiles<Showdown>),

    /// Give each player's exact share of the pot over every way to finish the board
    #[command(
        after_help = "Examples:\n  croupier equity --hand AhKh --hand QsQd --board 2h7h9c\n  croupier equity deals.csv --game omaha -o equities.csv"
    )]
    Equity(WithFiles<Equity>),

    /// Score single-suit mahjong hands
    #[command(
        after_help = "Examples:\n  croupier mahjong --hand 22233355777888 --explain\n  croupier mahjong hands.csv -o scored.csv"
    )]
    Mahjong(WithFiles<Mahjong>),

    /// Score riichi mahjong wins: han, fu, payment and yaku
    #[command(
        after_help = "Examples:\n  croupier riichi --hand 234m234567p23455s --win-tile 2m --win ron --seat S --round E\n  croupier riichi wins.csv -o scored.csv"
    )]
    Riichi(Box<WithFiles<Riichi>>),

    /// Give each mahjong hand its shanten, and its useful tiles or waits
    #[command(
        after_help = "Examples:\n  croupier shanten --hand 1112345678999\n  croupier shanten hands.csv -o measured.csv"
    )]
    Shanten(WithFiles<Shanten>),

    /// Solve kakuro puzzles, and prove each solution unique
    #[command(
        after_help = "Examples:\n  croupier kakuro --puzzle '3,X,(v17),(v8),(h16),O,O,(h9),O,O' --explain\n  croupier kakuro puzzles.txt -o solved.csv"
    )]
    Kakuro(WithFiles<Kakuro>),
}

// A doc comment here would replace each command's description.
// A scoring command's own options, and those that all share.
#[derive(Args)]
#[group(skip)]
pub struct WithFiles<T: Args> {
    #[command(flatten)]
    own: T,
    #[command(flatten)]
    shared: FileOptions,
}

impl ScoringCommand {
    pub fn resolve(self) -> (Task, FileOptions) {
        match self {
            Self::Poker(options) => options.resolve(),
            Self::Showdown(options) => options.resolve(),
            Self::Equity(options) => options.resolve(),
            Self::Mahjong(options) => options.resolve(),
            Self::Riichi(options) => options.resolve(),
            Self::Shanten(options) => options.resolve(),
            Self::Kakuro(options) => options.resolve(),
        }
    }
}

impl<T: Args + Scoring + 'static> WithFiles<T> {
    fn resolve(self) -> (Task, FileOptions) {
        let task = Task {
            command: Box::new(self.own),
            settings: self.shared.settings(),
        };
        (task, self.shared)
    }
}

/// The `args` of a job in `croupier.toml`.
#[derive(Parser)]
#[command(name = "args", no_binary_name = true, disable_help_subcommand = true)]
struct JobArgs {
    #[command(subcommand)]
    command: ScoringCommand,
}

pub fn parse_job(args: &[String]) -> Result<Task> {
    ensure!(
        !args.is_empty(),
        "args must start with a scoring command, such as \"poker\""
    );
    let parsed = JobArgs::try_parse_from(args).map_err(|error| {
        let message = error.to_string();
        let cause = message
            .split("\n\n")
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        if error.use_stderr() {
            anyhow!(cause.split_whitespace().collect::<Vec<_>>().join(" "))
        } else {
            anyhow!("a job cannot ask for help")
        }
    })?;
    let (task, options) = parsed.command.resolve();
    ensure!(
        options.files.is_empty()
            && options.output.is_none()
            && options.totals.is_none()
            && options.shard.is_none()
            && options.running.is_default()
            && !task.command.has_typed_item(),
        "a job takes no files, typed items, --output, --totals, --shard, --threads, --progress or \
         --quiet; `run` decides those"
    );
    Ok(task)
}

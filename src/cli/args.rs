//! The commands. Help, the manual page and completions all come from these definitions.

use std::path::PathBuf;

use clap::{Args, Parser};

use super::options::{FileOptions, Threads};
use super::run::RunOptions;
use crate::jobs::{
    Equity, Generate, Kakuro, Mahjong, Poker, Riichi, Scoring, Shanten, Showdown, Task,
};

/// Scores poker and mahjong hands and solves kakuro puzzles in bulk, on every core.
#[derive(Parser)]
#[command(name = "croupier", version, max_term_width = 100)]
#[command(after_help = "Example:\n  croupier run inputs -o outputs")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Subcommand,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Score every file under a folder, redoing only what has changed
    #[command(after_help = "Example:\n  croupier run inputs -o outputs --min-age 60 -q")]
    Run(RunOptions),

    #[command(flatten)]
    Score(Box<ScoringCommand>),

    /// Write sample input for a scoring command
    #[command(
        after_help = "Example:\n  croupier generate poker --count 1000 --seed 7 -o hands.csv"
    )]
    Generate {
        #[command(flatten)]
        what: Generate,

        /// Where to write [default: standard output]; .gz and .zst compress
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,

        #[command(flatten)]
        threads: Threads,
    },

    /// Add up totals files
    #[command(
        after_help = "Example:\n  croupier merge monday.totals.csv tuesday.totals.csv -o week.csv"
    )]
    Merge {
        /// Totals, as CSV or JSON
        #[arg(required = true)]
        totals: Vec<PathBuf>,

        /// Where to write the sum [default: standard output]; JSON for .json
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },

    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  croupier completions bash > ~/.local/share/bash-completion/completions/croupier"
    )]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },

    /// Print the manual page
    #[command(after_help = "Example:\n  croupier man | man -l -")]
    Man,
}

#[derive(clap::Subcommand)]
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

/// A scoring command's own options, and those that all share.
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_definitions_are_consistent() {
        Cli::command().debug_assert();
    }
}

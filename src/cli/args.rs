//! The commands. Help, the manual page and completions all come from these definitions.

use std::path::PathBuf;

use clap::Parser;

use super::export::ExportOptions;
use super::generate::GenerateOptions;
use super::inspect::InspectOptions;
use super::run::RunOptions;
use super::running::Threads;
use super::scoring::ScoringCommand;

/// Scores poker and mahjong hands and solves kakuro puzzles in bulk, on every core.
#[derive(Parser)]
#[command(name = "croupier", version, max_term_width = 100)]
#[command(after_help = "Example:\n  croupier run inputs -o outputs")]
pub struct Cli {
    #[command(subcommand)]
    pub command: CliCommand,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum CliCommand {
    /// Score every file under a folder, redoing only what has changed
    ///
    /// Each file's command is told from its content, and a zip is scored as one data set. A
    /// croupier.toml in the input folder can instead list patterns to `exclude`, and give a
    /// `[[job]]` its `files` and `args`.
    #[command(after_help = "Example:\n  croupier run inputs -o outputs --min-age 60 -q")]
    Run(RunOptions),

    #[command(flatten)]
    Score(Box<ScoringCommand>),

    /// Show how files would be read, and the command that `run` would give them
    #[command(after_help = "Example:\n  croupier inspect inputs/holdem.csv")]
    Inspect(InspectOptions),

    /// Write sample input for a scoring command, or kakuro puzzles to order
    #[command(
        after_help = "Examples:\n  croupier generate poker --count 1000 --seed 7 -o hands.csv\n  croupier generate kakuro --classic --difficulty medium --count 12 -o puzzles.txt"
    )]
    Generate(GenerateOptions),

    /// Convert kakuro puzzles, draw one, or make a book of them to print
    #[command(
        after_help = "Examples:\n  croupier export puzzles.txt --to puzzlink\n  croupier export puzzles.txt --to html --title 'Club night' -o book.html"
    )]
    Export(ExportOptions),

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

impl CliCommand {
    /// `None` for a command that needs no workers.
    pub fn threads(&self) -> Option<&Threads> {
        match self {
            Self::Run(options) => Some(&options.running.threads),
            Self::Score(command) if command.typed().is_none() => {
                Some(&command.options.running.threads)
            }
            Self::Generate(options) => Some(&options.running.threads),
            Self::Export(options) => Some(&options.running.threads),
            _ => None,
        }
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

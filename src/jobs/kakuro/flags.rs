//! The flags that `kakuro` and `export` share.

use std::time::Duration;

use clap::Args;

use super::files::FileFormat;
use crate::jobs::parse_seconds;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

// The flags that `export` has too. A doc comment here would head the help of `export`.
#[derive(Args, Clone, Default)]
#[group(skip)]
pub struct ReadingFlags {
    /// The column of a table that holds the puzzle: a name, or a number from 1
    #[arg(short, long, value_name = "COL", help_heading = "Input")]
    pub column: Option<String>,

    /// Overrule the detected format of the puzzles that are read
    #[arg(long, ignore_case = true, help_heading = "Input")]
    pub format: Option<FileFormat>,

    /// The time allowed to solve one puzzle, and again to grade it [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(help_heading = "Solving")]
    timeout: Option<Duration>,
}

impl ReadingFlags {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

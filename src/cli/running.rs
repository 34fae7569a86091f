//! The options for workers and progress.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use crate::engine::progress::{self, ProgressMode};

const MOST_THREADS: usize = 4096;
/// A few spare workers can wait on slow storage. Many only search each other for work.
const MOST_THREADS_PER_CORE: usize = 4;

#[derive(Args)]
pub struct Threads {
    /// The number of workers, up to 4 a core [default: all cores]
    #[arg(short = 'j', long = "threads", value_name = "N", value_parser = parse_threads)]
    #[arg(id = "threads", help_heading = "Running")]
    count: Option<NonZeroUsize>,
}

impl Threads {
    pub const CANNOT_START: &str = "cannot start the workers; try fewer with --threads";

    pub fn pool(&self) -> rayon::ThreadPoolBuilder {
        rayon::ThreadPoolBuilder::new().num_threads(self.count.map_or(0, useful_workers))
    }

    /// Starts the rayon pool, with this thread as one of its workers.
    pub fn start(&self) -> Result<()> {
        // Unlike the global pool it does not wait for its threads. It serves until the process ends.
        let started = self.pool().use_current_thread().build();
        started.map(std::mem::forget).context(Self::CANNOT_START)
    }
}

fn useful_workers(asked: NonZeroUsize) -> usize {
    // Counting the cores reads several files.
    if asked.get() <= MOST_THREADS_PER_CORE {
        return asked.get();
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    asked.get().min(MOST_THREADS_PER_CORE * cores)
}

#[derive(Args)]
pub struct Running {
    #[command(flatten)]
    pub threads: Threads,

    /// When to show progress: a bar on a terminal, a plain line every 10 s elsewhere [default: auto]
    #[arg(long, value_name = "WHEN", help_heading = "Running")]
    progress: Option<When>,

    /// Print only errors and warnings
    #[arg(short, long, help_heading = "Running")]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

impl Running {
    /// `shares_terminal` says that results go to a terminal too, where a bar would garble them.
    pub fn progress(&self, shares_terminal: bool) -> ProgressMode {
        let when = self.progress.unwrap_or(When::Auto);
        match (when, progress::can_show_bar()) {
            (When::Never, _) => ProgressMode::Hidden,
            (When::Auto, _) if self.quiet || shares_terminal => ProgressMode::Hidden,
            (_, true) => ProgressMode::Bar,
            (When::Auto, false) => ProgressMode::Lines,
            (When::Always, false) => ProgressMode::LinesToTheEnd,
        }
    }

    pub fn is_default(&self) -> bool {
        self.threads.count.is_none() && self.progress.is_none() && !self.quiet
    }
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let count: Option<NonZeroUsize> = text.parse().ok();
    let count = count.filter(|count| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("expected a number from 1 to {MOST_THREADS}"))
}

//! Shows how far a run has come: a bar on a terminal, a plain line now and then elsewhere.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle,
};

const LINE_INTERVAL: Duration = Duration::from_secs(10);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// The ways to show progress.
#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    Hidden,
    Bar,
    Lines,
    /// Lines, and one more at the end, so that even a short run shows one.
    LinesToTheEnd,
}

/// The progress of a run, measured in bytes of input because the rows are not known ahead.
pub struct Progress {
    display: Display,
    bar: ProgressBar,
    rows: Arc<AtomicU64>,
    /// Dropping it stops the thread that prints lines.
    _printing: Option<mpsc::Sender<()>>,
}

impl Progress {
    /// `total_bytes` is unknown for a pipe.
    pub fn start(display: Display, total_bytes: Option<u64>) -> Self {
        let rows = Arc::new(AtomicU64::new(0));
        let bar = ProgressBar::with_draw_target(total_bytes, ProgressDrawTarget::hidden());
        let mut printing = None;
        match display {
            Display::Hidden => {}
            Display::Bar => {
                bar.set_style(style(total_bytes.is_some(), rows.clone()));
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(REDRAW_INTERVAL);
            }
            Display::Lines | Display::LinesToTheEnd => {
                let (sender, stopped) = mpsc::channel();
                let (bar, rows) = (bar.clone(), rows.clone());
                let print = move || {
                    while stopped.recv_timeout(LINE_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                        print_line(&bar, rows.load(Relaxed));
                    }
                };
                // The work matters more than its progress, so a refused thread is no failure.
                printing = std::thread::Builder::new()
                    .spawn(print)
                    .ok()
                    .map(|_| sender);
            }
        }
        Self {
            display,
            bar,
            rows,
            _printing: printing,
        }
    }

    pub fn advance(&self, bytes: u64, rows: u64) {
        if self.display != Display::Hidden {
            self.rows.fetch_add(rows, Relaxed);
            self.bar.inc(bytes);
        }
    }

    /// Leaves the full bar on the screen. A run that fails drops it instead, which clears it.
    pub fn finish(self) {
        self.bar.finish();
        match self.display {
            Display::LinesToTheEnd => print_line(&self.bar, self.rows.load(Relaxed)),
            // The bar leaves the cursor at the end of its line.
            Display::Bar if !self.bar.is_hidden() => drop(writeln!(io::stderr())),
            _ => {}
        }
    }
}

fn style(has_total: bool, rows: Arc<AtomicU64>) -> ProgressStyle {
    let template = if has_total {
        "{wide_bar:.green/dim} {percent:>3}%  {rate}, {eta} left"
    } else {
        "{spinner} {rate}, {elapsed} so far"
    };
    let show_rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&rate(rows.load(Relaxed), state.elapsed()));
    };
    ProgressStyle::with_template(template)
        .expect("the templates are valid")
        .progress_chars("━╸─")
        .with_key("rate", show_rate)
}

fn rate(rows: u64, elapsed: Duration) -> String {
    let per_second = (rows as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    format!("{} rows, {}/s", HumanCount(rows), HumanCount(per_second))
}

fn print_line(bar: &ProgressBar, rows: u64) {
    let mut line = rate(rows, bar.elapsed());
    if let Some(total) = bar.length().filter(|&total| total > 0) {
        let percent = (bar.position() * 100 / total).min(100);
        let _ = write!(line, ", {percent}% done, {} left", HumanDuration(bar.eta()));
    }
    let _ = writeln!(io::stderr(), "{line}");
}

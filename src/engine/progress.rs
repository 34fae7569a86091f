//! Shows how far a run has come: a bar on a terminal, a plain line now and then elsewhere.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::mem::replace;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle,
};

use crate::formats::{LoadWatcher, watch_loads};

const LINE_INTERVAL: Duration = Duration::from_secs(10);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// The ways to show progress.
#[derive(Clone, Copy, PartialEq)]
pub enum ProgressMode {
    Hidden,
    Bar,
    Lines,
    /// Lines, and one more at the end, so that even a short run shows one.
    LinesToTheEnd,
}

/// Whether standard error is a terminal, and one that can redraw a line.
pub fn can_show_bar() -> bool {
    io::stderr().is_terminal() && !ProgressDrawTarget::stderr().is_hidden()
}

/// The progress of a run, measured in bytes of input because the rows are not known ahead.
pub struct Progress {
    display: ProgressMode,
    done: Arc<Done>,
    bar: Option<ProgressBar>,
    /// Loads are watched for as long as this is kept.
    _watcher: Arc<LoadWatcher>,
}

struct Done {
    bytes: AtomicU64,
    rows: AtomicU64,
    total_bytes: Option<AtomicU64>,
    started: Instant,
    /// While a workbook loads, its share is shown in the place of the run's.
    loaded: Mutex<Option<f64>>,
}

/// A run whose lines have no thread yet.
static UNPRINTED: Mutex<Weak<Done>> = Mutex::new(Weak::new());

/// Starts the thread that prints the lines of the current run, unless it has one. It is called
/// only after a while, because a thread would add a tenth to the time of a short run.
pub fn start_printing() {
    let run = std::mem::take(&mut *UNPRINTED.lock().expect("nothing panics under it"));
    let Some(done) = run.upgrade() else { return };
    let mut wait = LINE_INTERVAL.saturating_sub(done.started.elapsed());
    let print = move || {
        loop {
            std::thread::sleep(wait);
            let Some(done) = run.upgrade() else { return };
            done.print_line();
            wait = LINE_INTERVAL;
        }
    };
    // The work matters more than its progress, so a refused thread is no failure.
    let _ = std::thread::Builder::new().spawn(print);
}

impl Progress {
    /// `total_bytes` is unknown for a pipe.
    pub fn start(display: ProgressMode, total_bytes: Option<u64>) -> Self {
        let done = Arc::new(Done {
            bytes: AtomicU64::new(0),
            rows: AtomicU64::new(0),
            total_bytes: total_bytes.map(AtomicU64::new),
            started: Instant::now(),
            loaded: Mutex::new(None),
        });
        if let ProgressMode::Lines | ProgressMode::LinesToTheEnd = display {
            *UNPRINTED.lock().expect("nothing panics under it") = Arc::downgrade(&done);
        }
        let bar = (display == ProgressMode::Bar).then(|| {
            let bar = ProgressBar::with_draw_target(total_bytes, ProgressDrawTarget::stderr());
            bar.set_style(style(done.clone()));
            bar.enable_steady_tick(REDRAW_INTERVAL);
            bar
        });
        let (watched, shown) = (done.clone(), bar.clone());
        let watcher: Arc<LoadWatcher> = Arc::new(move |share| watched.load(share, shown.as_ref()));
        watch_loads(&watcher);
        Self {
            display,
            done,
            bar,
            _watcher: watcher,
        }
    }

    pub fn advance(&self, bytes: u64, rows: u64) {
        self.done.rows.fetch_add(rows, Relaxed);
        self.done.bytes.fetch_add(bytes, Relaxed);
        if let Some(bar) = &self.bar {
            bar.inc(bytes);
        }
    }

    /// Corrects the total for an input that was counted as `counted` bytes, and holds `real`.
    pub fn resize(&self, counted: u64, real: u64) {
        let correct = |total: u64| Some(total.saturating_sub(counted).saturating_add(real));
        let Some(total) = &self.done.total_bytes else {
            return;
        };
        let _ = total.fetch_update(Relaxed, Relaxed, correct);
        if let Some(bar) = &self.bar {
            bar.update(|state| state.set_len(self.done.total().unwrap_or(0)));
        }
    }

    /// The share that is done, if that is known, and the line that tells of it.
    #[cfg(feature = "python")]
    pub fn status(&self) -> (Option<f64>, String) {
        let share = |total: u64| self.done.bytes.load(Relaxed).min(total) as f64 / total as f64;
        let total = self.done.total().filter(|&total| total > 0);
        (self.done.loaded().or(total.map(share)), self.done.line())
    }

    /// Ends the work on a single item, and clears the bar.
    pub fn finish_item(self) {
        if self.display == ProgressMode::LinesToTheEnd {
            self.done.print_line();
        }
    }

    /// Leaves the full bar on the screen. A run that fails drops it instead, which clears it.
    pub fn finish(self) {
        if self.display == ProgressMode::LinesToTheEnd {
            let all = self.done.total().unwrap_or(0);
            self.done.bytes.store(all, Relaxed);
            self.done.print_line();
        }
        if let Some(bar) = self.bar {
            bar.finish();
            // The bar leaves the cursor at the end of its line.
            let _ = writeln!(io::stderr());
        }
    }
}

fn style(done: Arc<Done>) -> ProgressStyle {
    let has_total = done.total_bytes.is_some();
    let template = if has_total {
        "{wide_bar:.green/dim} {percent:>3}%  {status}"
    } else {
        "{spinner} {status}, {elapsed} so far"
    };
    let show_status = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&done.activity());
        if has_total && !state.is_finished() {
            let _ = write!(out, ", {:#} left", HumanDuration(state.eta()));
        }
    };
    ProgressStyle::with_template(template)
        .expect("the templates are valid")
        .progress_chars("━╸─")
        .with_key("status", show_status)
}

impl Done {
    fn total(&self) -> Option<u64> {
        self.total_bytes.as_ref().map(|total| total.load(Relaxed))
    }

    fn loaded(&self) -> Option<f64> {
        *self.loaded.lock().expect("nothing panics under it")
    }

    /// Moves the bar to the `share` of a workbook that has been loaded, or back to the run's.
    fn load(&self, share: Option<f64>, bar: Option<&ProgressBar>) {
        let before = replace(
            &mut *self.loaded.lock().expect("nothing panics under it"),
            share,
        );
        let Some(bar) = bar else { return };
        let of_total = |share| (share * self.total().unwrap_or(0) as f64) as u64;
        bar.set_position(share.map_or(self.bytes.load(Relaxed), of_total));
        if before.is_some() != share.is_some() {
            bar.reset_eta();
            bar.force_draw();
        }
    }

    /// What the run is doing, in a few words.
    fn activity(&self) -> String {
        let rows = self.rows.load(Relaxed);
        let per_second = (rows as f64 / self.started.elapsed().as_secs_f64().max(1e-6)) as u64;
        match self.loaded() {
            Some(_) => "loading a workbook".to_owned(),
            None if rows == 0 && self.total_bytes.is_none() => "working".to_owned(),
            None => format!("{} rows, {}/s", HumanCount(rows), HumanCount(per_second)),
        }
    }

    fn print_line(&self) {
        let _ = writeln!(io::stderr(), "{}", self.line());
    }

    fn line(&self) -> String {
        let mut line = self.activity();
        if let Some(share) = self.loaded() {
            let _ = write!(line, ", {:.0}% done", 100.0 * share);
        } else if self.total_bytes.is_none() {
            let _ = write!(line, ", {} so far", HumanDuration(self.started.elapsed()));
        } else if let Some(total) = self.total().filter(|&total| total > 0) {
            let bytes = self.bytes.load(Relaxed).min(total);
            let _ = write!(line, ", {}% done", bytes * 100 / total);
            let seconds =
                self.started.elapsed().as_secs_f64() * (total - bytes) as f64 / bytes as f64;
            // There is no estimate before the first block.
            if let Ok(left) = Duration::try_from_secs_f64(seconds) {
                let _ = write!(line, ", {} left", HumanDuration(left));
            }
        }
        line
    }
}

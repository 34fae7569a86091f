//! What the user reads on standard error.

use std::io::{self, Write};
use std::time::Duration;

use clap::error::{ContextKind, ContextValue};

use super::Exit;
use crate::jobs::Charts;
use crate::table::{Note, Totals, clipped, counted, excerpt, with_commas};

/// More members of a group than this would scroll the summary away.
const MEMBERS_SHOWN: usize = 12;
/// The least width of the summary's first column.
const LABEL_WIDTH: usize = 10;
/// Room for a note and a long path.
const LINE_BYTES: usize = 4 * Note::MOST_BYTES;

/// Prints lines. A closed standard error is no reason to stop.
pub fn say(lines: impl IntoIterator<Item = String>) {
    let _ = io::stderr().write_all(printable(lines).as_bytes());
}

/// Lines of bounded length, in which the control characters of a user's text are shown, not sent to the terminal.
pub fn printable(lines: impl IntoIterator<Item = String>) -> String {
    let line = |line| escaped(clipped(line, LINE_BYTES).trim_end()) + "\n";
    lines.into_iter().map(line).collect()
}

fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown
}

/// The characters of the longest text, for a column that holds them all.
pub fn widest(texts: impl Iterator<Item: AsRef<str>>) -> usize {
    let widths = texts.map(|text| text.as_ref().chars().count());
    widths.max().unwrap_or(0)
}

pub fn error(error: &anyhow::Error) {
    say([format!("croupier: {error:#}")]);
}

/// Leaves help and errors to clap, unless it would quote control characters or a word of great length.
pub fn usage_error(mut error: clap::Error) -> Exit {
    let unprintable = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(word) if word.contains(char::is_control) => {
            Some((kind, escaped(word)))
        }
        _ => None,
    });
    for (kind, word) in Vec::from_iter(unprintable) {
        error.insert(kind, ContextValue::String(word));
        // Its tips have the word too, already mixed with their styles.
        error.remove(ContextKind::Suggested);
    }
    let text = error.to_string();
    if !error.use_stderr() || text.lines().all(|line| line.len() <= LINE_BYTES) {
        error.exit();
    }
    say(text.lines().map(String::from));
    Exit::Failure
}

pub fn warnings(warnings: &[String]) {
    say(warnings.iter().map(|warning| format!("warning: {warning}")));
}

/// The first bad rows as `FILE:LINE: cause`, and how many more there are.
pub fn bad_row_lines<'a>(
    notes: impl ExactSizeIterator<Item = (&'a str, &'a Note)>,
    all: u128,
) -> impl Iterator<Item = String> {
    let more = all - notes.len() as u128;
    let lines = notes.map(|(file, note)| note.placed(file, 0));
    lines.chain((more > 0).then(|| format!("… and {} more in the results", with_commas(more))))
}

/// The columns that a run read, and its totals, each group with its members' shares.
pub fn summary(totals: &Totals, columns_read: &[String], charts: &Charts, elapsed: Duration) {
    let rows = totals.get("rows");
    let (seconds, scored) = (elapsed.as_secs_f64(), with_commas(totals.get("scored")));
    let mut first = format!(
        "{} in {seconds:.2} s: {scored} scored",
        counted(rows, "row")
    );
    for (metric, count) in totals.exceptions() {
        first += &format!(", {} {metric}", with_commas(count));
    }
    let (sums, groups) = (totals.sums(), totals.groups());
    let labels = sums.iter().map(|(name, _)| name);
    let width = widest(labels.chain(groups.iter().map(|(group, _)| group))).max(LABEL_WIDTH);
    let sums = sums
        .iter()
        .map(|(name, sum)| format!("  {name:<width$} {sum}"));
    let read = columns_read.iter().take(MEMBERS_SHOWN);
    let read = read.map(|columns| format!("  {:<width$} {columns}", "read"));
    let mut lines: Vec<String> = [first].into_iter().chain(read).chain(sums).collect();

    let members = groups.iter().flat_map(|(_, members)| members);
    let name_width = widest(members.map(|(name, _)| excerpt(name)));
    let count_width = with_commas(rows).len();
    for (group, members) in groups {
        for (at, &(name, number)) in members.iter().enumerate().take(MEMBERS_SHOWN) {
            let percent = 100.0 * totals.share(charts.whole_of(group), number);
            let group = if at == 0 { group } else { "" };
            let (name, number) = (excerpt(name), with_commas(number));
            let member = format!("{name:<name_width$}  {number:>count_width$}");
            lines.push(format!("  {group:<width$} {member} {percent:>6.1}%"));
        }
        if let Some(more @ 1..) = members.len().checked_sub(MEMBERS_SHOWN) {
            lines.push(format!("  {:<width$} … and {more} more", ""));
        }
    }
    say(lines);
}

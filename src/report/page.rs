//! The report's page of HTML, on every file of a run. It has no scripts and loads nothing.

use std::cmp::Reverse;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::numbers::duration;
use super::{BadRow, Entry, FileScore, State, breakdown, chart, count_states, trend};
use crate::jobs::{self, Charts};
use crate::table::with_commas;

/// How many files get a section. Charts for thousands of files would make the page too slow to open.
const FILES_IN_DETAIL: usize = 200;

pub fn page(entries: &[Entry], warnings: &[String]) -> String {
    // Files with trouble come first, and then the files that this run scored.
    let mut entries: Vec<&Entry> = entries.iter().collect();
    entries.sort_by_key(|entry| (Reverse(entry.trouble()), entry.state));

    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "croupier: " (verdict(&entries)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                (heading(&entries))
                @for warning in warnings { p.warning { (warning) } }
                @if !entries.is_empty() { (overview(&entries)) }
                @for (at, entry) in entries.iter().enumerate().filter(|&(at, entry)| has_section(at, entry)) {
                    (detail(at, entry))
                }
                @if entries.iter().skip(FILES_IN_DETAIL).any(|entry| has_detail(entry)) {
                    p.muted { "Charts stop after " (FILES_IN_DETAIL) " files. Every file's totals are beside its results." }
                }
            }
        }
    };
    page.into_string()
}

fn has_detail(entry: &Entry) -> bool {
    entry.score.is_some() || entry.error.is_some()
}

/// Whether the entry in row `at` of the overview gets a section of its own.
fn has_section(at: usize, entry: &Entry) -> bool {
    at < FILES_IN_DETAIL && has_detail(entry)
}

/// The page's headline. Entries with trouble must come first.
fn verdict(entries: &[&Entry]) -> String {
    let troubles = entries.iter().filter_map(|entry| entry.trouble());
    let score = entries.first().and_then(|entry| entry.score.as_ref());
    let has_parts = score.is_some_and(|score| score.notes.iter().any(|row| row.file.is_some()));
    match troubles.count() {
        _ if entries.is_empty() => "No files yet".to_owned(),
        0 => "All is well".to_owned(),
        1 if has_parts => "1 data set needs a look".to_owned(),
        1 => "1 file needs a look".to_owned(),
        many => format!("{} files need a look", with_commas(many as u128)),
    }
}

fn heading(entries: &[&Entry]) -> Markup {
    let now = humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string();
    html! {
        header {
            p.muted { "croupier " (env!("CARGO_PKG_VERSION")) " · " time datetime=(now) { (now.replace('T', " ").replace('Z', " UTC")) } }
            h1.trouble[entries.iter().any(|entry| entry.trouble().is_some())] { (verdict(entries)) }
            p {
                @for (state, files) in count_states(entries.iter().copied()) {
                    span class={ "state " (state.name()) } { (with_commas(files as u128)) " " (state.name()) } " "
                }
            }
        }
    }
}

fn overview(entries: &[&Entry]) -> Markup {
    html! {
        table.files {
            thead { tr {
                th { "File" } th.wide { "Command" } th { "State" }
                th.number { "Rows" } th.number { "Rejected" } th.number.wide { "Time" }
            } }
            tbody {
                @for (at, entry) in entries.iter().enumerate() {
                    @let score = entry.score.as_ref();
                    @let total = |metric| score.map(|score| score.totals.get(metric));
                    tr {
                        td.name {
                            @if has_section(at, entry) { a href={ "#file-" (at) } { (entry.file) } } @else { (entry.file) }
                        }
                        td.wide { @if let Some(score) = score { (score.command) } }
                        td { (badge(entry.state)) }
                        td.number { (total("rows").map(with_commas).unwrap_or_default()) }
                        td.number.trouble[total("rejected") > Some(0)] { (total("rejected").map(with_commas).unwrap_or_default()) }
                        td.number.wide { (score.map(|score| duration(score.microseconds)).unwrap_or_default()) }
                    }
                }
            }
        }
    }
}

fn detail(at: usize, entry: &Entry) -> Markup {
    html! {
        section id={ "file-" (at) } {
            h2 { span.name { (entry.file) } " " (badge(entry.state)) }
            @if let Some(error) = &entry.error {
                p.error { (error) }
                p.muted { "Any earlier results of this file are as they were." }
            }
            @if let Some(score) = &entry.score { (score_detail(score)) }
        }
    }
}

fn score_detail(score: &FileScore) -> Markup {
    let totals = &score.totals;
    // A later release may have stored the score of a command that this release lacks.
    let unknown = Charts::of("row");
    let charts = jobs::named(&score.command).map_or(&unknown, |command| &command.charts);
    html! {
        dl {
            div { dt { "command" } dd { (score.command) } }
            div { dt { "rows" } dd { (with_commas(totals.get("rows"))) } }
            @for (metric, count) in totals.exceptions() {
                div { dt { (metric) } dd.trouble[metric != "skipped"] { (with_commas(count)) } }
            }
            @for (metric, sum) in totals.sums() {
                div { dt { (metric.replace('_', " ")) } dd { (with_commas(sum)) } }
            }
            div { dt { "time" } dd { (duration(score.microseconds)) } }
        }
        @if !score.columns_read.is_empty() { p.muted { "Read: " (score.columns_read) } }
        @for warning in &score.warnings { p.warning { (warning) } }
        @if !score.notes.is_empty() {
            h3 { "First errors" }
            ul.errors {
                @for BadRow { file, note } in &score.notes {
                    li { b { @if let Some(file) = file { (file) ", " } "line " (note.line) } " " (note.text) }
                }
            }
        }
        @if let Some(standings) = &score.standings { (standings.table(charts.item)) }
        div.charts {
            @for trend in &score.trends { (trend::chart(trend, charts)) (breakdown::all(trend, charts)) }
            @for (group, members) in totals.groups() { (chart::chart(group, &members, score, charts)) }
        }
        @if !score.exhibits.is_empty() { (exhibits(score, charts)) }
    }
}

fn exhibits(score: &FileScore, charts: &Charts) -> Markup {
    html! {
        h3 { "First " (charts.item) "s" }
        div.exhibits {
            @for (number, exhibit) in &score.exhibits {
                @if let Some(drawing) = (charts.draw)(exhibit) {
                    figure { (PreEscaped(drawing.svg)) figcaption { b { (number) } " " (drawing.remark) } }
                }
            }
        }
    }
}

fn badge(state: State) -> Markup {
    html! { span class={ "state " (state.name()) } { (state.name()) } }
}

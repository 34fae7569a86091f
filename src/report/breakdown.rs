//! The results of an input's owner, divided into parts: as a table, or as a grid that is coloured by
//! result.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::numbers::amount;
use crate::engine::{PartSums, Trend};
use crate::jobs::{Breakdown, Charts};
use crate::table::{counted, with_commas};

type Parts = BTreeMap<u8, PartSums>;

/// The strongest tint, in percent, that leaves the text readable.
const MOST_TINT: f64 = 65.0;

pub fn all(trend: &Trend, charts: &Charts) -> Markup {
    let breakdowns = charts.breakdowns.iter().zip(trend.parts.iter().flatten());
    html! {
        @for (breakdown, parts) in breakdowns.filter(|(_, parts)| !parts.is_empty()) {
            @match breakdown.grid_width {
                None => (table(breakdown, parts, charts)),
                Some(width) => (grid(breakdown, width, parts, charts)),
            }
        }
    }
}

fn table(breakdown: &Breakdown, parts: &Parts, charts: &Charts) -> Markup {
    html! {
        table.chart.breakdown {
            thead { tr {
                th { (breakdown.title) } th.number { (charts.item) "s" }
                @for name in charts.amounts { th.number { (name) } }
            } }
            tbody {
                @for (&number, part) in parts.range(..breakdown.parts) {
                    tr {
                        td { ((breakdown.name_of)(number)) } td.number { (with_commas(part.rows.into())) }
                        @for figure in [Some(part.sums[0]), Some(part.sums[1]), mean(part)] {
                            td.number.loss[figure.is_some_and(i64::is_negative)] { (figure.map(amount).unwrap_or_default()) }
                        }
                    }
                }
            }
        }
    }
}

fn grid(breakdown: &Breakdown, width: u8, parts: &Parts, charts: &Charts) -> Markup {
    let sizes = parts.values().map(|part| part.sums[0].unsigned_abs());
    let greatest = sizes.max().unwrap_or(0).max(1) as f64;
    let cell = |number: u8| {
        let name = (breakdown.name_of)(number);
        let Some(part) = parts.get(&number) else {
            return html! { td.unseen { b { (name) } } };
        };
        // A few sums are far larger than the others. The square root keeps the small ones visible.
        let tint = MOST_TINT * (part.sums[0].unsigned_abs() as f64 / greatest).sqrt();
        let (count, sum) = (counted(part.rows.into(), charts.item), amount(part.sums[0]));
        html! {
            td.lost[part.sums[0] < 0] style={ "--tint:" (format!("{tint:.0}")) "%" }
                title={ (name) ": " (count) ", " (charts.amounts[0]) " " (sum) } {
                b { (name) } span.sum { (sum) } span { (with_commas(part.rows.into())) }
            }
        }
    };
    let numbers = Vec::from_iter(0..breakdown.parts);
    html! {
        table.grid {
            caption { (breakdown.title) ": " (charts.amounts[0]) " and " (charts.item) "s; green won, red lost" }
            @for row in numbers.chunks(width.into()) { tr { @for &number in row { (cell(number)) } } }
        }
    }
}

fn mean(part: &PartSums) -> Option<i64> {
    part.scaled.0.checked_div(part.scaled.1 as i64)
}

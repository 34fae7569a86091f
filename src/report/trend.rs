//! A line chart of one subject's two running sums.

use maud::{Markup, html};

use super::numbers::{amount, date};
use crate::engine::Trend;
use crate::jobs::Charts;
use crate::table::counted;

/// The size of the plot, which is stretched to fit.
const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 300.0;

pub fn chart(trend: &Trend, charts: &Charts) -> Markup {
    let (mut points, steps) = (vec![(0, [0; 2])], (1..).map(|at| at * trend.step));
    points.extend(steps.zip(trend.points.iter().copied()));
    points.push((trend.rows, trend.last));
    let sums = points.iter().flat_map(|&(_, sums)| sums);
    let (least, most) = (sums.clone().min().unwrap_or(0), sums.max().unwrap_or(0));
    let height =
        |sum: i64| HEIGHT * (most as f64 - sum as f64) / (most as f64 - least as f64).max(1.0);
    let line = |at: usize| {
        let place = |&(rows, sums): &(u64, [i64; 2])| {
            let across = WIDTH * rows as f64 / trend.rows as f64;
            format!("{across:.0},{:.0}", height(sums[at]))
        };
        Vec::from_iter(points.iter().map(place)).join(" ")
    };
    let qualifier = if trend.is_partial { "at least " } else { "" };
    let items = format!("{qualifier}{}", counted(trend.rows.into(), charts.item));
    let names = &charts.amounts[..2];
    html! {
        figure.trend.of-owner[trend.parts.is_some()] {
            figcaption {
                b.name { (trend.subject) } " " span.muted { (items) @if !trend.unit.is_empty() { ", " (trend.unit) } }
                @for at in 0..2 {
                    " " span.legend { span class={ "swatch sum-" (at) } {} (names[at]) " " b { (amount(trend.last[at])) } }
                }
            }
            div.plot {
                div.scale { span { (amount(most)) } span { (amount(least)) } }
                svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" role="img"
                    aria-label={ (names.join(" and ")) " of " (trend.subject) " over " (items) } {
                    path.zero d={ "M0 " (format!("{:.0}", height(0))) "H" (WIDTH) } {}
                    @for at in [1, 0] { polyline class={ "sum-" (at) } points=(line(at)) {} }
                }
            }
            @if let Some(days) = trend.days {
                div.days { @for day in days { span { (date(day)) } } }
            }
        }
    }
}

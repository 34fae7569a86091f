//! A line chart of one subject's two running sums.

use maud::{Markup, html};

use crate::engine::Trend;
use crate::table::{Kind, counted, with_commas};

/// The size of the plot, which is stretched to fit.
const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 300.0;

pub fn chart(trend: &Trend, item: &str) -> Markup {
    let steps = (1..)
        .map(|at| at * trend.step)
        .zip(trend.points.iter().copied());
    let points = Vec::from_iter(
        [(0, [0; 2])]
            .into_iter()
            .chain(steps)
            .chain([(trend.rows, trend.last)]),
    );
    let sums = points.iter().flat_map(|&(_, sums)| sums);
    let (least, most) = (sums.clone().min().unwrap_or(0), sums.max().unwrap_or(0));
    let height =
        |sum: i64| HEIGHT * (most as f64 - sum as f64) / (most as f64 - least as f64).max(1.0);
    let line = |at: usize| {
        let place = |&(rows, sums): &(u64, [i64; 2])| {
            format!(
                "{:.0},{:.0}",
                WIDTH * rows as f64 / trend.rows as f64,
                height(sums[at])
            )
        };
        Vec::from_iter(points.iter().map(place)).join(" ")
    };
    let items = format!(
        "{}{}",
        if trend.is_partial { "the last " } else { "" },
        counted(trend.rows.into(), item)
    );
    html! {
        figure.trend {
            figcaption {
                b.name { (trend.subject) } " " span.muted { (items) @if !trend.unit.is_empty() { ", " (trend.unit) } }
                @for at in 0..2 {
                    " " span.legend { span class={ "swatch sum-" (at) } {} (trend.names[at]) " " b { (amount(trend.last[at])) } }
                }
            }
            div.plot {
                div.scale { span { (amount(most)) } span { (amount(least)) } }
                svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" role="img"
                    aria-label={ (trend.names.join(" and ")) " of " (trend.subject) " over " (items) } {
                    path.zero d={ "M0 " (format!("{:.0}", height(0))) "H" (WIDTH) } {}
                    @for at in [1, 0] { polyline class={ "sum-" (at) } points=(line(at)) {} }
                }
            }
        }
    }
}

/// To the cent.
fn amount(units: i64) -> String {
    let cent = 10u64.pow(Kind::AMOUNT_PLACES - 2);
    let cents = (units.unsigned_abs() + cent / 2) / cent;
    let sign = if units < 0 && cents > 0 { "−" } else { "" };
    format!(
        "{sign}{}.{:02}",
        with_commas((cents / 100).into()),
        cents % 100
    )
    .replace(".00", "")
}

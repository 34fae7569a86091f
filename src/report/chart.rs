//! A bar chart of one group of totals. It is a table, so it can also be read without the style sheet.

use maud::{Markup, html};

use super::FileScore;
use super::numbers::percent;
use crate::jobs::Charts;
use crate::table::{excerpt, with_commas};

struct Bar<'a> {
    name: &'a str,
    count: u128,
    share: f64,
    /// The share that chance alone would give, if it is known.
    chance: Option<f64>,
}

pub fn chart(group: &str, members: &[(&str, u128)], score: &FileScore, charts: &Charts) -> Markup {
    let (totals, whole) = (&score.totals, charts.whole_of(group));
    let bar = |name, count, chance| Bar {
        name,
        count,
        share: totals.share(whole, count),
        chance,
    };
    let chances = score.chance.iter().filter_map(|(metric, chance)| {
        let name = metric.strip_prefix(group)?.strip_prefix(':')?;
        (*chance > 0.0 || totals.get(metric) > 0)
            .then(|| bar(name, totals.get(metric), Some(*chance)))
    });
    let mut bars: Vec<Bar> = chances.collect();
    let has_chance = !bars.is_empty();
    if !has_chance {
        bars.extend(members.iter().map(|&(name, count)| bar(name, count, None)));
    }
    let length = |bar: &Bar| bar.share.max(bar.chance.unwrap_or(0.0));
    let longest = bars.iter().map(length).fold(f64::MIN_POSITIVE, f64::max);
    let width = |share: f64| format!("width:{:.1}%", 100.0 * share / longest);

    html! {
        table.chart.of-errors[group == "error"] {
            thead { tr {
                th { (group) } th.bars {} th.number { (if whole == "scored" { "rows" } else { whole }) } th.number { "share" }
                @if has_chance { th.number { span.key {} "by chance" } }
            } }
            tbody {
                @for bar in &bars {
                    tr {
                        td { (excerpt(bar.name)) }
                        td.bars {
                            @if bar.count > 0 { div.bar style=(width(bar.share)) {} } @else { div.bar.none {} }
                            @if let Some(chance) = bar.chance { div.chance style=(width(chance)) {} }
                        }
                        td.number { (with_commas(bar.count)) }
                        td.number { (percent(bar.share)) }
                        @if let Some(chance) = bar.chance { td.number.muted { (percent(chance)) } }
                    }
                }
            }
        }
    }
}

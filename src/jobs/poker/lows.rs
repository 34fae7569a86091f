//! The result cells of hi-lo games.

use std::fmt;
use std::sync::LazyLock;

use super::millionths;
use crate::poker::Low;
use crate::table::{Cells, Column, Kind, Words};

/// Those of one hand.
pub fn columns() -> [Column; 2] {
    static LOWS: LazyLock<Words> = LazyLock::new(|| Words::new(Low::all()));
    [
        Column::optional("low", Kind::Word(&LOWS)),
        Column::optional("low_rank", Kind::Integer),
    ]
}

#[inline]
pub fn record(low: Option<Low>, cells: &mut Cells) {
    let rank = low.map(Low::rank);
    cells
        .maybe(rank, |cells, rank| cells.word(rank - 1))
        .maybe(rank, |cells, rank| cells.integer(rank));
}

/// A share of the pot without the zeros at its end: `1`, `0.75` or `0.333333`.
pub fn short_share(share: f64) -> impl fmt::Display {
    let (mut units, mut places) = (millionths(share), 6);
    while places > 0 && units % 10 == 0 {
        (units, places) = (units / 10, places - 1);
    }
    fmt::from_fn(move |out| match places {
        0 => write!(out, "{units}"),
        _ => write!(out, "0.{units:0places$}"),
    })
}

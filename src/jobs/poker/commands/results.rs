//! The result columns and cells that several poker commands have.

use std::fmt;
use std::sync::LazyLock;

use crate::poker::{Card, Category, Description, Hand, Low};
use crate::table::{Cells, Column, Kind, Totals, Words};

pub const CATEGORIES: usize = Category::ALL.len();

/// The name of each category, by its class.
pub static CATEGORY_NAMES: LazyLock<Words> = LazyLock::new(|| Words::new(Category::ALL));

pub fn category_column() -> Column {
    Column::new("category", Kind::Word(&CATEGORY_NAMES))
}

pub fn count_categories(counts: [u64; CATEGORIES], totals: &mut Totals) {
    totals.add_group("category", Category::ALL.into_iter().zip(counts));
}

/// A fraction, to six places.
pub const SHARE: Kind = Kind::Decimal { places: 6 };

/// A fraction in millionths, rounded half up. The extra margin also rounds up a half that
/// floating-point sums have left slightly short.
pub fn millionths(fraction: f64) -> u64 {
    (fraction * 1e6 + 0.500_001) as u64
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

/// The optional columns of a hand: its low for hi-lo games, and those of `--explain`.
#[derive(Clone, Copy)]
pub struct Extras {
    pub low: bool,
    pub explanation: bool,
}

impl Extras {
    pub fn columns(self) -> Vec<Column> {
        static LOWS: LazyLock<Words> = LazyLock::new(|| Words::new(Low::all()));
        static DESCRIPTIONS: LazyLock<Words> = LazyLock::new(|| Words::new(Description::all()));
        let mut columns = Vec::new();
        if self.low {
            columns.push(Column::optional("low", Kind::Word(&LOWS)));
            columns.push(Column::optional("low_rank", Kind::Integer));
        }
        if self.explanation {
            columns.push(Column::new("best", Kind::Text));
            columns.push(Column::new("description", Kind::Word(&DESCRIPTIONS)));
        }
        columns
    }

    #[inline(always)]
    pub fn record(self, hand: Hand, category: Category, cells: &mut Cells) {
        if self.low {
            let rank = hand.low().map(Low::rank);
            cells.maybe(rank, |cells, rank| cells.word(rank - 1));
            cells.maybe(rank, Cells::integer);
        }
        if self.explanation {
            let five = hand.best_five();
            cells.text(|out| append_five(five, out));
            cells.word(hand.describe(category, five).0);
        }
    }
}

/// Appends five cards with spaces between them.
#[inline(always)]
pub fn append_five(five: [Card; 5], out: &mut Vec<u8>) {
    let mut text = [b' '; 14];
    for (at, card) in five.into_iter().enumerate() {
        text[3 * at..][..2].copy_from_slice(&card.letters());
    }
    out.extend_from_slice(&text);
}

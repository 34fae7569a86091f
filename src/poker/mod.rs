//! Poker hands: their category, their rank among all hands, who wins, and the equity of hands
//! and of ranges.
//!
//! ```
//! use croupier::poker::{Category, Hand};
//!
//! let royal: Hand = "TD,JD,KD,AD,QD".parse()?;
//! let pair: Hand = "2h 2d 5c 9s Kd".parse()?;
//! assert_eq!(royal.value().category(), Category::RoyalStraightFlush);
//! assert_eq!(pair.value().rank(), 6048);
//! assert!(royal.value() > pair.value());
//! # Ok::<(), croupier::poker::Error>(())
//! ```

mod card;
mod cards;
mod category;
mod census;
mod deals;
mod equity;
mod equity_cache;
mod error;
mod explain;
mod game;
pub(crate) mod generate;
mod hand;
pub mod history;
mod low;
pub(crate) mod notation;
pub(crate) mod numbers;
mod omaha;
#[allow(
    dead_code,
    reason = "the build script derives the tables from the rest"
)]
mod order;
mod pot;
mod range;
pub(crate) mod range_notation;
mod range_part;
pub(crate) mod ranged;
mod ranks;
mod rules;
pub(crate) mod separators;
mod showdown;
mod slices;
mod tables;
mod value;
pub(crate) mod words;

pub use card::{Card, Rank, Suit};
pub use cards::Cards;
pub use category::Category;
pub(crate) use deals::{ManyDeals, Standing};
pub use equity::Equity;
pub(crate) use equity_cache::EquityCache;
pub use error::Error;
pub(crate) use explain::Description;
pub use game::Game;
pub use hand::Hand;
pub use low::Low;
pub(crate) use pot::MOST_WITH_EQUITY;
pub use pot::Outcome;
pub use range::Range;
pub(crate) use range_part::HandClass;
pub use ranged::RangeEquity;
pub(crate) use ranged::{LEAST_MARGIN, Question};
pub use rules::Rules;
pub use showdown::Showdown;
pub use value::Value;

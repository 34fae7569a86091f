//! Single-suit mahjong: 14 tiles numbered 1 to 9 that split into four sets and a pair.
//!
//! ```
//! use croupier::mahjong::single_suit::{Condition, Hand};
//!
//! let win = "22233355777888".parse::<Hand>()?.score()?;
//! assert_eq!(win.points(), 8);
//! assert_eq!(win.split().to_string(), "222 333 777 888 55");
//! assert!(win.conditions().any(|condition| condition == Condition::AllTriplets));
//! # Ok::<(), croupier::mahjong::single_suit::Error>(())
//! ```

mod condition;
mod hand;
pub(crate) mod notation;
mod split;
mod win;

pub use condition::Condition;
pub(crate) use hand::TileCounts;
pub use hand::{Error, Hand};
pub use split::Split;
pub use win::Win;
pub(crate) use win::random_win;

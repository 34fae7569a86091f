//! Japanese mahjong: the score of a win, how far a hand is from one, and what to discard.
//!
//! ```
//! use croupier::mahjong::riichi::{Form, Hand, Rules, Situation, WinBy, Wind};
//!
//! let situation = Situation::new("2m".parse()?, WinBy::Ron, Wind::South, Wind::East);
//! let score = Hand::new("234m234567p23455s", "")?.score(&situation, Rules::default())?;
//! assert_eq!((score.han(), score.fu(), score.points()), (4, 30, 7700));
//!
//! let ready = Hand::new("23s11z", "chi:123m pon:777z ankan:9999p")?;
//! assert_eq!(ready.shanten(Form::Any)?, 0);
//! assert_eq!(format!("{:?}", ready.useful(Form::Any)?.tiles().collect::<Vec<_>>()), "[1s, 4s]");
//! # Ok::<(), croupier::mahjong::riichi::Error>(())
//! ```

mod error;
pub(crate) mod generate;
mod hand;
pub(crate) mod history;
mod melds;
pub(crate) mod notation;
mod numbering;
mod players;
mod score;
mod set;
mod shanten;
mod situation;
mod tile;
mod tiles;

pub use error::Error;
pub use hand::Hand;
pub use players::Players;
pub use score::{Limit, Payment, Rules, Score, Yaku};
pub use shanten::{Discard, Form, Useful, View};
pub use situation::{Flag, Flags, Situation, WinBy, Wind};
pub use tile::Tile;
pub use tiles::Tiles;

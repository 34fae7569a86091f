//! Hand histories: who put in what, who won it, and whether the log agrees with the cards.
//!
//! There is a reader for PHH, and one for the text of PokerStars and the sites that copy its style.
//! Both make a [`Record`] of a hand, so the replay does not depend on the format.
//!
//! ```
//! use croupier::poker::history::{Audit, Format};
//!
//! let log = "[first]
//! variant = 'NT'
//! antes = [0, 0]
//! blinds_or_straddles = [0.5, 1]
//! starting_stacks = [100, 100]
//! actions = ['d dh p1 ????', 'd dh p2 AsKs', 'p2 cbr 2.5', 'p1 f']
//! finishing_stacks = [99, 101]";
//! for hand in Format::of(log).expect("it is PHH").hands(log) {
//!     let record = hand?;
//!     let replay = record.replay()?;
//!     assert_eq!(replay.players[1].net().map(|net| net.to_string()), Some("1".into()));
//!     assert_eq!(replay.audit, Audit::Agrees);
//! }
//! # Ok::<(), croupier::poker::history::Error>(())
//! ```

mod betting;
mod cards;
mod caseless;
mod decision;
mod error;
pub(crate) mod generate;
mod headings;
mod money;
mod phh;
mod play;
mod pots;
mod record;
mod replay;
mod site;
mod split;
mod stats;
mod time;
mod variant;
mod words;
pub(crate) mod write;

pub use decision::{Choice, Decision, Round};
pub use error::Error;
pub(crate) use error::Fault;
pub use money::Money;
pub use record::Record;
pub use replay::{Audit, Player, Position, Replay};
pub(crate) use site::{identity, total_end};
pub use split::Format;
pub use variant::Variant;

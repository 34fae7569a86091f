//! Where the games meet the pipeline. Each scoring command has one file, which says what options
//! it takes, which columns it reads and writes, what it counts, and how it answers a typed item.

mod cards;
mod digits;
mod equity;
mod generate;
mod hand_column;
mod kakuro;
mod mahjong;
mod poker;
mod puzzle_files;
mod recognise;
mod riichi;
mod shanten;
mod showdown;
mod tiles;

pub use equity::Equity;
pub use generate::Generate;
pub use kakuro::{Kakuro, parse_seconds};
pub use mahjong::Mahjong;
pub use poker::Poker;
pub use recognise::recognise;
pub use riichi::Riichi;
pub use shanten::Shanten;
pub use showdown::Showdown;

use crate::pipeline::{Command, Reject, Settings};

/// A command that scores files, or one item typed on the command line.
pub trait Scoring: Command {
    /// The name on the command line.
    fn name(&self) -> &'static str;

    fn has_typed_item(&self) -> bool;

    /// Writes the lines that answer the typed item. A rejected item may still have some.
    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject>;
}

/// A command with all its options.
pub struct Task {
    pub command: Box<dyn Scoring>,
    pub settings: Settings,
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// Writes `items` with a space between them.
fn spaced<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 {
            out.push(b' ');
        }
        write(out, item);
    }
}

fn append_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

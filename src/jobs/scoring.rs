//! What the command line asks of a scoring command.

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

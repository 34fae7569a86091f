//! The options that every scoring command shares.

use super::Expectation;
use super::input::{Overrides, Shard};
use super::output::cell::Style;

/// How files are read and rows written, whatever the game.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub overrides: Overrides,
    pub shard: Option<Shard>,
    pub style: Style,
    pub omit_header: bool,
    pub expectations: Vec<Expectation>,
    pub skip_incomplete: bool,
    pub strict: bool,
}

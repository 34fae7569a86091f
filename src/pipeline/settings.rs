//! The options that every scoring command shares.

use super::Expectation;
use super::input::{Overrides, Shard};

/// How files are read and rows written, whatever the game.
#[derive(Clone, Debug)]
pub struct Settings {
    pub overrides: Overrides,
    pub shard: Option<Shard>,
    pub delimiter: u8,
    pub header: bool,
    pub keep_formulas: bool,
    pub expectations: Vec<Expectation>,
    pub skip_incomplete: bool,
    pub strict: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            overrides: Overrides::default(),
            shard: None,
            delimiter: b',',
            header: true,
            keep_formulas: false,
            expectations: Vec::new(),
            skip_incomplete: false,
            strict: false,
        }
    }
}

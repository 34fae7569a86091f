//! `merge`: adds up totals files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::inputs::input_at;
use crate::files::Sink;
use crate::formats::{Document, totals};
use crate::table::Totals;

pub fn merge(paths: &[PathBuf], output: Option<&Path>) -> Result<()> {
    totals::check_path(output)?;
    let mut sum = Totals::default();
    for path in paths {
        let document = Document::open(path, &input_at(path)?.name, None)?;
        sum.merge(&totals::read(&document)?)?;
    }
    Sink::open(output)?.publish(&totals::to_bytes(&sum, output))
}

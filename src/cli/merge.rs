//! `merge`: adds up totals files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::Sink;
use crate::formats::{Document, totals};
use crate::inputs::name_and_metadata;
use crate::table::Totals;

pub fn merge(paths: &[PathBuf], output: Option<&Path>) -> Result<()> {
    totals::check_path(output)?;
    let mut sum = Totals::default();
    for path in paths {
        let document = Document::open(path, &name_and_metadata(path)?.0, None)?;
        sum.merge(&totals::read(&document)?)?;
    }
    Sink::open(output)?.publish(&totals::to_bytes(&sum, output))
}

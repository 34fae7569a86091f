//! Errors, warnings and totals as Python gets them.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::cli::{bad_row_lines, printable};
use crate::engine::{FRAME, RunSummary};

pyo3::create_exception!(
    croupier,
    Error,
    PyValueError,
    "The data or the keywords cannot be used. The command would exit 2."
);

pub fn raised(error: anyhow::Error) -> PyErr {
    Error::new_err(for_python(format!("{error:#}")))
}

/// Makes a message safe to print. A frame has no file name, so its faults start with `row N`.
fn for_python(message: String) -> String {
    let message = match message
        .strip_prefix(FRAME)
        .and_then(|rest| rest.strip_prefix(':'))
    {
        Some(placed) if placed.starts_with(|c: char| c.is_ascii_digit()) => format!("row {placed}"),
        Some(whole) => whole.trim_start().to_owned(),
        None => message,
    };
    printable([message]).trim_end().to_owned()
}

/// The totals in their order, the first bad rows, and the warnings.
#[derive(IntoPyObject)]
pub struct Remarks(Vec<(String, u128)>, Vec<String>, Vec<String>);

impl From<RunSummary> for Remarks {
    fn from(summary: RunSummary) -> Self {
        let metrics = summary.totals.metrics().into_iter();
        let bad_rows = summary.bad_rows.iter().map(|(file, note)| (&**file, note));
        Self(
            metrics.map(|(name, sum)| (name.into(), sum)).collect(),
            bad_row_lines(bad_rows, summary.totals.bad_rows())
                .map(for_python)
                .collect(),
            summary.warnings.into_iter().map(for_python).collect(),
        )
    }
}

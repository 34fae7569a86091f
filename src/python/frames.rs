//! Plans a command on a frame's first rows, and scores any part of that frame.

use std::ffi::OsString;
use std::sync::Arc;

use anyhow::{Result, ensure};
use arrow_array::{
    Array, RecordBatchIterator, RecordBatchReader, StringArray, UInt16Array, UInt64Array,
};
use arrow_pyarrow::{PyArrowType, Table, ToPyArrow};
use arrow_schema::Schema;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::background::in_background;
use super::messages::{Remarks, raised};
use crate::cli::{ScoringCommand, printable};
use crate::engine::score_frame;
use crate::formats::frame::{FrameResults, FrameSource, result_schema, sample_rows};
use crate::formats::limits::{self, Exceeded};
use crate::scorer::Scorer;
use crate::table::{Column, QUICK_BLOCK_BYTES, Sample};

/// The first rows of a table as text.
#[pyfunction]
pub fn sample(py: Python, table: PyArrowType<Table>) -> Vec<Vec<String>> {
    py.detach(|| sample_rows(table.0.record_batches()))
}

/// A list of texts as an Arrow array. `pyarrow.array` would import pandas to look at the list.
#[pyfunction]
pub fn text_array(py: Python, texts: Vec<Option<PyBackedStr>>) -> PyResult<Bound<PyAny>> {
    i32::try_from(texts.iter().flatten().map(|text| text.len()).sum::<usize>())
        .map_err(|_| PyOverflowError::new_err("too much text for one array"))?;
    StringArray::from_iter(texts).to_data().to_pyarrow(py)
}

#[pyclass(frozen)]
pub struct FramePlan {
    command: ScoringCommand,
    scorer: Arc<Scorer>,
}

/// The results; the frame's row for each result row, unless the job is row for row; the sort key of
/// each result row, if there is a sort; and the remarks.
type ScoredFrame<'py> = (
    PyArrowType<Box<dyn RecordBatchReader + Send>>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
    Remarks,
);

#[pymethods]
impl FramePlan {
    /// The same arguments, names and `rows` always give the same plan.
    #[new]
    fn new(
        py: Python,
        args: Vec<OsString>,
        names: Vec<String>,
        rows: Vec<Vec<String>>,
    ) -> PyResult<Self> {
        let plan = || -> Result<_> {
            ensure!(names.len() <= limits::COLUMNS, Exceeded::Columns);
            let mut sample = Sample {
                names,
                has_header: true,
                rows: rows.into(),
                ..Sample::default()
            };
            let command = ScoringCommand::parse(args)?;
            let scorer = command.invocation()?.0.task.plan(&mut sample)?.into();
            Ok(Self { command, scorer })
        };
        py.detach(plan).map_err(raised)
    }

    #[getter]
    fn schema(&self) -> PyArrowType<Schema> {
        PyArrowType(result_schema(&self.scorer.columns, false))
    }

    /// The indices of the columns that `score` must be given.
    #[getter]
    fn needed_columns(&self) -> Vec<usize> {
        let sample = &self.scorer.sample;
        (0..sample.width())
            .filter(|&at| sample.is_looked_at(at))
            .collect()
    }

    #[getter]
    fn group_column(&self) -> Option<usize> {
        self.scorer.plan.group_column()
    }

    /// The index of the result column that the rows are sorted by.
    #[getter]
    fn sort_column(&self) -> Option<usize> {
        Column::sort_key_among(&self.scorer.columns)
    }

    #[getter]
    fn is_row_for_row(&self) -> bool {
        self.scorer.plan.is_row_for_row()
    }

    /// Whether an item takes microseconds at most.
    #[getter]
    fn is_quick(&self) -> bool {
        self.scorer.plan.block_bytes() >= QUICK_BLOCK_BYTES
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        let warnings = self.scorer.sample.warnings.iter().cloned();
        printable(warnings).lines().map(String::from).collect()
    }

    /// Messages count the rows of `table` from `first_row`.
    fn score<'py>(
        &self,
        table: PyArrowType<Table>,
        first_row: u64,
        has_views: bool,
        show: &Bound<'py, PyAny>,
    ) -> PyResult<ScoredFrame<'py>> {
        let (py, scorer) = (show.py(), self.scorer.clone());
        let (group, block_bytes) = (self.group_column(), scorer.plan.block_bytes());
        let batches = table.0.record_batches();
        let source =
            py.detach(|| FrameSource::new(batches, first_row, &scorer.sample, group, block_bytes));
        let results = FrameResults::new(&scorer.columns, has_views, !self.is_row_for_row());
        let (schema, pool) = (
            results.schema.clone(),
            self.command.options.running.threads.pool(),
        );
        let ((summary, keys), (batches, origins)) =
            in_background(pool, source.rows(), show, move |progress, cancel| {
                let scored =
                    score_frame(&source, &scorer, &|| results.encoder(), progress, cancel)?;
                Ok((scored, results.finish()))
            })?;
        let batches = RecordBatchIterator::new(batches.into_iter().map(Ok), schema);
        let origins = origins.map(|origins| UInt64Array::from(origins).to_data().to_pyarrow(py));
        let keys = self
            .sort_column()
            .map(|_| UInt16Array::from(keys).to_data().to_pyarrow(py));
        Ok((
            PyArrowType(Box::new(batches)),
            origins.transpose()?,
            keys.transpose()?,
            summary.into(),
        ))
    }
}

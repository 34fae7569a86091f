//! Scores files, folders and zips into Parquet in memory. So their columns keep the types that the
//! command gives them, also where the parts of a data set differ.

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use super::background::in_background;
use super::messages::{Remarks, raised};
use crate::cli::{ScoringCommand, SideOutputs};
use crate::engine::Pipeline;
use crate::files::{Sink, staged};
use crate::formats::OutputFormat;
use crate::inputs::{InputSet, Listing};

/// Scores the files among the `args`, or else the `texts`, each as if it were a file.
#[pyfunction]
pub fn score_files(
    args: Vec<OsString>,
    texts: Vec<String>,
    show: &Bound<PyAny>,
) -> PyResult<(Vec<u8>, Remarks)> {
    let command = ScoringCommand::parse(args).map_err(raised)?;
    let pool = command.options.running.threads.pool();
    in_background(pool, 0, show, move |progress, cancel| {
        let ((mut invocation, side_table), options) = (command.invocation()?, &command.options);
        invocation.output.format = OutputFormat::Parquet;
        let listing = match &options.files[..] {
            [] => Listing::of_texts(texts),
            paths => Listing::of(paths, &invocation.excluded, options.reading.encoding)?,
        };
        progress.resize(0, listing.size_of(options.shard)?.unwrap_or(0));
        let side_outputs = SideOutputs::open(side_table.as_ref(), options, &listing)?;

        let parquet = SharedBytes::default();
        let mut sink = Sink::of_writer(parquet.clone());
        let mut pipeline = Pipeline::new(invocation.output, progress, cancel, &mut sink)?;
        let inputs = InputSet::new(listing, &invocation.task, &invocation.overrides);
        pipeline.add_all(inputs, None)?;
        let summary = pipeline.finish(&invocation.task)?;
        sink.close()?;
        staged::publish(side_outputs.stage(&summary, invocation.output.style, String::new)?)?;
        let bytes = std::mem::take(&mut *parquet.0.lock().expect("nothing panics under this lock"));
        Ok((bytes, summary.into()))
    })
}

#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .lock()
            .expect("nothing panics under this lock")
            .write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

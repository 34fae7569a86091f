//! `croupier._core`, the native module of the Python package in `python/croupier`. Its functions
//! take a command's arguments as the command line has them.

mod background;
mod files;
mod frames;
mod keywords;
mod messages;

#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        files::score_files,
        frames::{FramePlan, sample, text_array},
        keywords::commands,
        messages::Error,
    };
    use crate::cli;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SAMPLED_ROWS: usize = crate::formats::limits::SAMPLED_RECORDS;

    /// Sets the panic hook. Other extensions are unaffected, since each has its own copy of Rust's
    /// standard library.
    #[pymodule_init]
    fn init(_: &Bound<PyModule>) -> PyResult<()> {
        cli::hide_guarded_panics();
        Ok(())
    }

    /// Runs the `croupier` program, which takes over the process's signals.
    #[pyfunction]
    fn main(py: Python, args: Vec<OsString>) -> u8 {
        py.detach(|| cli::main(args))
    }
}

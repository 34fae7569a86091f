//! An open output: standard output, a device or pipe, or a file that appears when it is whole.

use std::fs::{File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::compression::{Compression, SMALLEST_PIECE};
use super::staged::{self, Staged};
use super::target::{open_without_waiting, replaceable_target, standard_output};

/// Output that is written in place is flushed this often, so that its reader sees slow rows arrive.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// The reader of standard output went away, which by itself is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct ClosedPipe;

type Open = fn(&Path, &mut OpenOptions) -> io::Result<File>;

pub struct Sink {
    /// `None` for standard output.
    path: Option<PathBuf>,
    writer: Box<dyn Write + Send>,
    is_terminal: bool,
    staged: Option<Staged>,
    compression: Option<Compression>,
    pending: Vec<u8>,
    flushed_at: Instant,
}

impl Sink {
    /// Opens `path`, or standard output for none or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| !means_standard_output(path));
        Self::new(path, |path, options| options.open(path))
    }

    /// Opens `path` for a run that must never block: a named pipe is an error, and a device is not
    /// waited for.
    pub fn open_unattended(path: &Path) -> Result<Self> {
        Self::new(Some(path), open_without_waiting)
    }

    fn new(path: Option<&Path>, open_in_place: Open) -> Result<Self> {
        let open = || -> io::Result<_> {
            let Some(path) = path else {
                return Ok((standard_output()?, None));
            };
            match replaceable_target(path)? {
                Some(target) => Staged::create(target).map(|(file, staged)| (file, Some(staged))),
                None => Ok((open_in_place(path, File::options().append(true))?, None)),
            }
        };
        let (file, staged) = open().with_context(|| cannot_write(path))?;
        Ok(Self {
            path: path.map(Path::to_owned),
            is_terminal: staged.is_none() && file.is_terminal(),
            staged,
            compression: path.and_then(Compression::of),
            ..Self::of_writer(file)
        })
    }

    /// An output that goes straight to `writer`, without staging or compression.
    pub fn of_writer(writer: impl Write + Send + 'static) -> Self {
        Self {
            path: None,
            writer: Box::new(writer),
            is_terminal: false,
            staged: None,
            compression: None,
            pending: Vec::new(),
            flushed_at: Instant::now(),
        }
    }

    /// Ends the output with `bytes`, and leaves publishing to the caller.
    pub fn stage(mut self, bytes: &[u8]) -> Result<Option<Staged>> {
        self.write(bytes)?;
        self.close()
    }

    /// Ends the output with `bytes`, and publishes it.
    pub fn publish(self, bytes: &[u8]) -> Result<()> {
        staged::publish(self.stage(bytes)?)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether the output is written straight to its target, rather than staged and published.
    pub fn is_in_place(&self) -> bool {
        self.staged.is_none()
    }

    pub fn compression(&self) -> Option<Compression> {
        self.compression
    }

    /// A folder for large temporary data. The output's own folder is best, since that must have room
    /// for as much anyway.
    pub fn scratch_folder(&self) -> PathBuf {
        let beside_output = self.staged.as_ref().map(|file| file.folder().to_owned());
        beside_output.unwrap_or_else(std::env::temp_dir)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.compression.is_none() && bytes.len() >= SMALLEST_PIECE {
            return self.write_packed(bytes);
        }
        self.pending.extend_from_slice(bytes);
        let is_watched = self.is_in_place() && self.compression.is_none();
        let is_overdue = is_watched && self.flushed_at.elapsed() > FLUSH_INTERVAL;
        if is_overdue || self.pending.len() >= SMALLEST_PIECE {
            self.flush()?;
        }
        Ok(())
    }

    /// Writes bytes that are already in the output's compression, if it has one.
    pub fn write_packed(&mut self, bytes: &[u8]) -> Result<()> {
        if !self.pending.is_empty() {
            self.flush()?;
        }
        self.put(bytes)
    }

    /// Ends the output. A file appears only when the caller publishes the returned [`Staged`].
    pub fn close(mut self) -> Result<Option<Staged>> {
        // With nothing pending this still writes one piece: an empty file is no valid archive.
        self.flush()?;
        Ok(self.staged)
    }

    fn flush(&mut self) -> Result<()> {
        let mut pending = std::mem::take(&mut self.pending);
        match self.compression {
            Some(compression) => self.put(&compression.pack(&pending))?,
            None => self.put(&pending)?,
        }
        pending.clear();
        self.pending = pending;
        self.flushed_at = Instant::now();
        Ok(())
    }

    fn put(&mut self, bytes: &[u8]) -> Result<()> {
        match self.writer.write_all(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.path.is_none() => {
                Err(ClosedPipe.into())
            }
            written => written.with_context(|| cannot_write(self.path.as_deref())),
        }
    }
}

pub fn means_standard_output(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

fn cannot_write(path: Option<&Path>) -> String {
    match path {
        Some(path) => format!("cannot write {}", path.display()),
        None => "cannot write to standard output".to_owned(),
    }
}

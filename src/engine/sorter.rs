//! Sorts output rows by a 16-bit key, keeping ties in order and spilling to disk.
//!
//! With so few keys nothing is compared: a run is ordered by counting, and runs are merged by
//! copying each key's stretch of bytes from every run in turn.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// The most bytes of rows held in memory. Ordering them takes as much again.
const RUN_BYTES: usize = 32 << 20;
const COPY_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Sorter {
    folder: PathBuf,
    run_bytes: usize,
    rows: Vec<u8>,
    keys: Vec<(u16, u32)>,
    ordered: Vec<u8>,
    spill: Option<File>,
    spilled_bytes: u64,
    stretches: Vec<Stretch>,
}

/// The rows of one key from one run, in the spill file.
struct Stretch {
    key: u16,
    len: u32,
    offset: u64,
}

impl Sorter {
    /// A sorter that spills into an unnamed file in `folder`.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            run_bytes: RUN_BYTES,
            ..Self::default()
        }
    }

    /// Takes rows laid end to end, with the key and the length of each.
    pub fn add(&mut self, rows: &[u8], keys: &[u16], lengths: &[u32]) -> Result<()> {
        if self.rows.len() + rows.len() > self.run_bytes {
            self.spill_run()?;
        }
        self.rows.extend_from_slice(rows);
        self.keys
            .extend(keys.iter().copied().zip(lengths.iter().copied()));
        Ok(())
    }

    /// Gives all the rows to `write`, in pieces that may end anywhere.
    pub fn drain(mut self, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        if self.spill.is_none() {
            self.order_run();
            return self.ordered.chunks(COPY_BYTES).try_for_each(write);
        }
        self.spill_run()?;
        self.stretches.sort_by_key(|stretch| stretch.key);
        let spill = self.spill.as_ref().expect("a run was spilled");
        let mut buffer = vec![0; COPY_BYTES];
        for stretch in &self.stretches {
            let end = stretch.offset + u64::from(stretch.len);
            for offset in (stretch.offset..end).step_by(COPY_BYTES) {
                let piece = &mut buffer[..COPY_BYTES.min((end - offset) as usize)];
                let read = spill.read_exact_at(piece, offset);
                read.with_context(|| self.cannot_spill())?;
                write(piece)?;
            }
        }
        Ok(())
    }

    /// Moves the rows in memory to `ordered`, and notes where each key's rows will lie.
    fn order_run(&mut self) {
        let mut places = vec![0; 1 << u16::BITS];
        for &(key, len) in &self.keys {
            places[usize::from(key)] += len;
        }
        let mut end = 0;
        for (key, place) in (0..=u16::MAX).zip(&mut places) {
            let len = std::mem::replace(place, end);
            if len > 0 {
                let offset = self.spilled_bytes + u64::from(end);
                self.stretches.push(Stretch { key, len, offset });
            }
            end += len;
        }
        self.ordered.resize(self.rows.len(), 0);
        let mut rest = &self.rows[..];
        for (key, len) in self.keys.drain(..) {
            let place = &mut places[usize::from(key)];
            let (row, after) = rest.split_at(len as usize);
            self.ordered[*place as usize..][..row.len()].copy_from_slice(row);
            *place += len;
            rest = after;
        }
        self.rows.clear();
    }

    fn spill_run(&mut self) -> Result<()> {
        self.order_run();
        let mut spill = match self.spill.take() {
            Some(spill) => spill,
            None => tempfile::tempfile_in(&self.folder).with_context(|| self.cannot_spill())?,
        };
        let written = spill.write_all(&self.ordered);
        written.with_context(|| self.cannot_spill())?;
        self.spilled_bytes += self.ordered.len() as u64;
        self.spill = Some(spill);
        Ok(())
    }

    fn cannot_spill(&self) -> String {
        format!("cannot keep rows for --sort in {}", self.folder.display())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spilled_runs_merge_into_a_stable_order() {
        let folder = tempfile::tempdir().unwrap();
        let mut rows: Vec<(u16, String)> = (0..5000u32)
            .map(|id| ((id * 7919 % 13 * 5461) as u16, format!("row {id}\n")))
            .collect();
        let mut sorter = Sorter::new(folder.path().into());
        sorter.run_bytes = 1000;
        for (key, row) in &rows {
            sorter
                .add(row.as_bytes(), &[*key], &[row.len() as u32])
                .unwrap();
        }
        assert!(sorter.spilled_bytes > 0);

        let mut written = String::new();
        let keep = |piece: &[u8]| {
            written += str::from_utf8(piece)?;
            Ok(())
        };
        sorter.drain(keep).unwrap();
        rows.sort_by_key(|row| row.0);
        assert_eq!(
            written,
            rows.into_iter().map(|row| row.1).collect::<String>()
        );
    }
}

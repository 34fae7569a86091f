//! Opens the archive of an `.xlsx` or `.ods` file, and has its sheets read with each cell as text.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

use anyhow::{Result, anyhow, ensure};
use zip::ZipArchive;

use super::sheet::Sheet;
use super::{ods, xlsx};
use crate::formats::archive::MARKS_OF_DOCUMENTS;
use crate::formats::guard::guarded;
use crate::formats::limits::{Exceeded, RECORD_BYTES, WORKBOOK_BYTES};
use crate::formats::loading::Load;
use crate::formats::sniff::Foreign;

const XLSX_PART: &str = "xl/workbook.xml";
const ODS_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";
/// About how much of a load's time goes to checking the parts, before they are parsed.
const CHECKING_SHARE: f64 = 0.1;

pub fn sheets(file: File) -> Result<Vec<Sheet>> {
    let load = Load::start(file)?;
    let open = |share| checked(|| Ok(ZipArchive::new(BufReader::new(load.pass(share)))?));
    let mut archive = open(CHECKING_SHARE)?;
    let is_xlsx = archive.index_for_name(XLSX_PART).is_some();
    let has = |name: &&str| archive.index_for_name(name).is_some();
    ensure!(
        MARKS_OF_DOCUMENTS.iter().any(has),
        "this seems to be a zip archive, which is read only as a file of its own, not from a pipe \
         or another archive; name the file, or unzip it"
    );
    ensure!(
        is_xlsx || media_type(&mut archive).is_some_and(|found| found.starts_with(ODS_TYPE)),
        Foreign::OFFICE_DOCUMENT
    );
    ensure!(
        is_xlsx || !is_locked(&mut archive),
        "the workbook has a password; save it without one, or save the sheet as CSV"
    );
    let mut merges = MergeSearch::default();
    checked(|| unpack_within_limit(&mut archive, &mut merges))?;
    let mut archive = open(1.0 - CHECKING_SHARE)?;
    checked(|| {
        if !is_xlsx {
            return ods::sheets(BufReader::new(archive.by_name("content.xml")?));
        }
        let traits = xlsx::Traits {
            has_stale_formulas: xlsx::has_stale_formulas(BufReader::new(
                archive.by_name(XLSX_PART)?,
            ))?,
            may_have_merges: merges.is_found,
        };
        let mut file = archive.into_inner();
        file.rewind()?;
        xlsx::sheets(file, traits)
    })
}

fn checked<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    guarded(read).map_err(|error| {
        if error.is::<Exceeded>() {
            return error;
        }
        let cause = error.to_string();
        anyhow!("the workbook or zip archive is cut off or damaged ({cause:.200})")
    })
}

fn media_type(archive: &mut ZipArchive<impl Read + Seek>) -> Option<String> {
    let part = archive.by_name("mimetype").ok()?;
    io::read_to_string(part.take(ODS_TYPE.len() as u64)).ok()
}

fn is_locked(archive: &mut ZipArchive<impl Read + Seek>) -> bool {
    let part = archive.by_name("META-INF/manifest.xml").ok();
    let manifest = part.and_then(|part| io::read_to_string(part.take(RECORD_BYTES as u64)).ok());
    manifest.is_some_and(|manifest| manifest.contains("encryption-data"))
}

/// Goes by the sizes that the archive declares, and then holds its parts to them and to their
/// checksums, before any is kept in memory.
fn unpack_within_limit(
    archive: &mut ZipArchive<impl Read + Seek>,
    out: &mut impl Write,
) -> Result<()> {
    let mut declared = 0u64;
    for at in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(at)?.size());
    }
    ensure!(declared <= WORKBOOK_BYTES, Exceeded::Workbook);
    for at in 0..archive.len() {
        let part = archive.by_index(at)?;
        let size = part.size();
        let found = io::copy(&mut part.take(size + 1), out)?;
        ensure!(found == size, "a part has another size than it declares");
    }
    Ok(())
}

/// Drops what is written to it, and notes whether any of that merges cells.
#[derive(Default)]
struct MergeSearch {
    tail: Vec<u8>,
    is_found: bool,
}

impl Write for MergeSearch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const TAG: &[u8] = b"mergeCells";
        self.tail.extend_from_slice(bytes);
        self.is_found |= memchr::memmem::find(&self.tail, TAG).is_some();
        self.tail.drain(..self.tail.len().saturating_sub(TAG.len()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

//! The members of a zip. Each member is opened by its offset, so no index or open file is kept.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use self_cell::{MutBorrow, self_cell};
use zip::read::{ArchiveOffset, Config, ZipFile, read_zipfile_from_stream_with_options};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipReadOptions};

use super::unpack::{ByteReader, with_archive_errors};

/// Members that make a zip one document, such as a workbook.
pub const MARKS_OF_DOCUMENTS: [&str; 3] = ["xl/workbook.xml", "[Content_Types].xml", "mimetype"];
/// The directory is buffered about an entry at a time, since the zip crate seeks before each entry.
const ENTRY_BYTES: usize = 512;

/// Where a member lies in its zip, and what it must unpack to.
#[derive(Clone, Copy)]
pub struct ZipMember {
    start: u64,
    packed_len: u64,
    checksum: u32,
}

pub struct ListedMember {
    /// With `/` between folders, and without any `./`.
    pub name: String,
    pub len: u64,
    pub member: ZipMember,
    pub is_link: bool,
    is_encrypted: bool,
    method: CompressionMethod,
}

/// The members that are not folders, or `None` if the zip is one document.
pub fn members(file: File) -> Result<Option<Vec<ListedMember>>> {
    let list = || {
        let reader = BufReader::with_capacity(ENTRY_BYTES, file);
        let mut members = Vec::new();
        // A search for the offset could find a workbook stored inside a truncated zip instead.
        let archive_offset = ArchiveOffset::Known(0);
        let mut zip = ZipIterable::try_new(reader, Config { archive_offset })?;
        let entries = zip.files()?;
        for entry in entries.by_ref() {
            let entry = entry?;
            let name = entry.name()?;
            if MARKS_OF_DOCUMENTS.contains(&&*name) {
                return Ok(None);
            }
            // Some programs on Windows write backslashes, but in Shift JIS one may be half a letter.
            let is_utf8 = name.as_bytes() == entry.name_raw();
            let names = name.split(|letter| letter == '/' || letter == '\\' && is_utf8);
            let names = Vec::from_iter(names.filter(|name| !matches!(*name, "" | ".")));
            let is_folder = entry.is_dir() && entry.size() == 0;
            members.extend((!is_folder).then(|| ListedMember {
                name: names.join("/"),
                len: entry.size(),
                member: ZipMember {
                    start: entry.header_start(),
                    packed_len: entry.compressed_size(),
                    checksum: entry.crc32(),
                },
                is_link: entry.is_symlink(),
                is_encrypted: entry.encrypted(),
                method: entry.compression(),
            }));
        }
        // Without zip64 the count of members wraps after 65,535, so see that no entry follows.
        let mut next = [0; 4];
        entries.reader_mut().read_exact(&mut next)?;
        if next == *b"PK\x01\x02" {
            return Err(ZipError::InvalidArchive(
                "it has more members than it counts".into(),
            ));
        }
        Ok(Some(members))
    };
    list().map_err(|cause: ZipError| {
        anyhow!("the workbook or zip archive is cut off or damaged ({cause})")
    })
}

impl ListedMember {
    pub fn check_readable(&self) -> Result<()> {
        use CompressionMethod::{Deflate64, Deflated, Stored};
        ensure!(
            !self.is_encrypted,
            "the zip is encrypted; unzip it with its password"
        );
        ensure!(
            matches!(self.method, Stored | Deflated | Deflate64),
            "the zip is packed with another method than Deflate; unzip it"
        );
        Ok(())
    }
}

impl ZipMember {
    /// A reader of the member's `len` bytes, which fails at their end if the checksum is wrong.
    pub fn read(&self, zip: &Path, len: u64) -> io::Result<ByteReader> {
        let mut file = Arc::new(File::open(zip)?);
        file.seek(SeekFrom::Start(self.start))?;
        // A zip that was written as a stream lacks the sizes and the checksum in the member's header.
        let options = ZipReadOptions::new()
            .override_compressed_size(self.packed_len)
            .override_uncompressed_size(len)
            .override_crc(self.checksum);
        let packed = MutBorrow::new(BufReader::new(file.clone()));
        let unpacking = Unpacking::try_new(packed, |packed| {
            let found = read_zipfile_from_stream_with_options(packed.borrow_mut(), options);
            let damaged = || io::Error::other("the zip data is cut off or damaged");
            found.ok().flatten().ok_or_else(damaged)
        })?;
        Ok(with_archive_errors(
            Box::new(OpenMember { file, unpacking }),
            "zip",
        ))
    }
}

type Packed = BufReader<Arc<File>>;
type Unpacker<'a> = ZipFile<'a, Packed>;

self_cell!(
    struct Unpacking {
        owner: MutBorrow<Packed>,
        #[not_covariant]
        dependent: Unpacker,
    }
);

struct OpenMember {
    file: Arc<File>,
    unpacking: Unpacking,
}

impl Read for OpenMember {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpacking.with_dependent_mut(|_, zip| zip.read(buffer))
    }
}

impl Drop for OpenMember {
    /// On drop the zip crate reads to the end of the member. Seeking to the file's end spares that.
    fn drop(&mut self) {
        let _ = self.file.seek(SeekFrom::End(0));
    }
}

//! One file to read: named on the command line, found in a folder, or a member of a zip.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow};
use encoding_rs::Encoding;

use crate::formats::Document;
use crate::formats::archive::ZipMember;
use crate::formats::sniff::Foreign;

/// A file with one of these endings is meant to be read, so it is not passed over for being
/// damaged, locked or in another encoding.
const READ_ENDINGS: &[&str] = &[
    "csv", "tsv", "txt", "log", "json", "jsonl", "ndjson", "mjson", "parquet", "xlsx", "xlsm",
    "ods", "zip",
];
/// Endings of compression, read or not. The ending before them says whether a file is meant to be
/// read.
const PACKED_ENDINGS: &[&str] = &[
    "gz", "zst", "bz2", "xz", "lzma", "lz4", "lzo", "snappy", "deflate", "br", "7z", "z",
];

#[derive(Clone)]
pub struct InputFile {
    /// The name in messages, such as `set/a/part-2.csv` or `set.zip/a/part-2.csv` for a part.
    pub name: String,
    /// `None` for a pipe. A zip's member has its uncompressed size.
    pub size: Option<u64>,
    place: FilePlace,
}

#[derive(Clone)]
enum FilePlace {
    /// `-` is standard input.
    Named(Box<Path>),
    /// Holds the path only if it is not UTF-8. Otherwise the name is the path, which saves memory.
    InFolder(Option<Box<Path>>),
    InZip(Arc<PathBuf>, ZipMember),
    #[cfg(feature = "python")]
    InMemory(bytes::Bytes),
}

pub enum Opened {
    Document(Document),
    /// With what the part seems to be, as in "a picture".
    PassedOver(&'static str),
}

impl Opened {
    pub fn document(self) -> Option<Document> {
        match self {
            Self::Document(document) => Some(document),
            Self::PassedOver(_) => None,
        }
    }
}

impl InputFile {
    pub(super) fn named(path: &Path, name: String, size: Option<u64>) -> Self {
        let place = FilePlace::Named(path.into());
        Self { name, size, place }
    }

    pub(super) fn in_folder(path: PathBuf, size: u64) -> Self {
        let (name, path) = match path.into_os_string().into_string() {
            Ok(name) => (name, None),
            Err(path) => (path.display().to_string(), Some(Path::new(&path).into())),
        };
        let (size, place) = (Some(size), FilePlace::InFolder(path));
        Self { name, size, place }
    }

    pub(super) fn in_zip(zip: Arc<PathBuf>, member: ZipMember, name: String, size: u64) -> Self {
        let (size, place) = (Some(size), FilePlace::InZip(zip, member));
        Self { name, size, place }
    }

    #[cfg(feature = "python")]
    pub(super) fn in_memory(name: String, text: String) -> Self {
        let (size, place) = (Some(text.len() as u64), FilePlace::InMemory(text.into()));
        Self { name, size, place }
    }

    /// Whether the file was found in a folder or a zip.
    pub fn is_part(&self) -> bool {
        self.named_path().is_none()
    }

    /// The path on the command line, or `None` for a part. `-` is standard input.
    pub fn named_path(&self) -> Option<&Path> {
        match &self.place {
            FilePlace::Named(path) => Some(path),
            _ => None,
        }
    }

    /// The file on disk, which for a member is its zip.
    pub fn path(&self) -> &Path {
        match &self.place {
            FilePlace::Named(path) | FilePlace::InFolder(Some(path)) => path,
            FilePlace::InZip(zip, _) => zip,
            _ => self.name.as_ref(),
        }
    }

    /// Whether the file can be read only once.
    pub fn is_pipe(&self) -> bool {
        self.size.is_none() || self.named_path().is_some_and(|path| path == "-")
    }

    /// Opens the file. A part in a foreign format is passed over, but a named file never is.
    pub fn open(&self, encoding: Option<&'static Encoding>) -> Result<Opened> {
        let opened = self.document(encoding);
        let foreign = opened.as_ref().err().and_then(|error| error.downcast_ref());
        match foreign {
            Some(&foreign @ Foreign { kind, .. })
                if self.is_part() && !(foreign.may_hold_data() && self.has_read_ending()) =>
            {
                // A damaged member may look foreign, and must not be passed over.
                self.verify().map(|()| Opened::PassedOver(kind))
            }
            _ => opened.map(Opened::Document),
        }
    }

    /// Opens a part to find out. A part that cannot be opened is not passed over, so that it fails
    /// the run.
    pub fn is_passed_over(&self, encoding: Option<&'static Encoding>) -> bool {
        self.is_part() && matches!(self.open(encoding), Ok(Opened::PassedOver(_)))
    }

    /// Opens the file, and fails where `open` would pass it over.
    pub fn document(&self, encoding: Option<&'static Encoding>) -> Result<Document> {
        match (&self.place, self.size) {
            (FilePlace::InZip(zip, member), Some(len)) => {
                Document::read(member.read(zip, len), len, &self.name, encoding)
            }
            #[cfg(feature = "python")]
            (FilePlace::InMemory(text), Some(len)) => {
                let source = Box::new(io::Cursor::new(text.clone()));
                Document::read(Ok(source), len, &self.name, encoding)
            }
            _ => Document::open(self.path(), &self.name, encoding),
        }
    }

    /// Adds the advice to use `--exclude` to the error of a part that does not belong in its data set.
    pub fn advise_excluding(&self, error: Error) -> Error {
        if !self.is_part() {
            return error;
        }
        anyhow!("{error:#}; if it is no part of the data set, leave it out with --exclude")
    }

    /// Checks a zip's member against its checksum, as reading its document to the end also does.
    fn verify(&self) -> Result<()> {
        if let FilePlace::InZip(zip, member) = &self.place {
            let read = || {
                io::copy(
                    &mut member.read(zip, self.size.unwrap_or(0))?,
                    &mut io::sink(),
                )
            };
            read().with_context(|| format!("cannot read {}", self.name))?;
        }
        Ok(())
    }

    fn has_read_ending(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        let ending = name.rsplit('.').find(|end| !PACKED_ENDINGS.contains(end));
        ending.is_some_and(|ending| READ_ENDINGS.contains(&ending))
    }
}

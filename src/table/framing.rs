//! How a file holds its items: as the rows of a table, or as passages of text.

use std::any::Any;
use std::ops::Range;

use super::Fingerprint;

/// How a file holds its items.
#[derive(Clone, Copy, Default)]
pub enum Framing {
    #[default]
    Table,
    Text(TextFraming),
    Json(JsonFraming),
    Log(LogFraming),
}

impl Framing {
    pub fn log_format(self) -> Option<&'static dyn LogFormat> {
        match self {
            Self::Log(framing) => framing.format,
            _ => None,
        }
    }

    /// Whether a run looks for copies of earlier items.
    pub fn has_repeats(self) -> bool {
        self.log_format()
            .and_then(LogFormat::fingerprinter)
            .is_some()
    }
}

/// How a command's logs hold their items, each of many lines and with a start that can be searched for.
#[derive(Clone, Copy)]
pub struct LogFraming {
    /// The name of the id column. Items of a log without ids are [numbered](super::Passages).
    pub id_column: Option<&'static str>,
    /// `None` if the file is not a log of this command.
    pub format: Option<&'static dyn LogFormat>,
    /// The error for a file that is neither blank nor a log of this command.
    pub refusal: &'static str,
    /// Whether a part of a data set gets the `refusal` as a rejected row, so that the run goes on.
    pub is_refusal_a_row: bool,
    /// Describes a file that is saved beside such logs but holds no item, and is passed over.
    pub companion: Option<&'static str>,
}

/// The notation of a log. The job that chose it gets its own type back through [`Any`].
pub trait LogFormat: Any + Sync {
    /// What the user calls the notation.
    fn name(&self) -> &'static str;

    /// Whether both are the same notation.
    fn is(&self, other: &dyn LogFormat) -> bool;

    /// The end of the last item that is surely complete in `text`, or 0. A long stretch of text
    /// between items may be cut anywhere.
    fn last_end(&self, text: &[u8]) -> usize;

    /// The range of the first item in `text`, which must end at an item's end. A stretch of text
    /// between items counts as an item, so that the job can reject it.
    fn first_item(&self, text: &str) -> Option<Range<usize>>;

    /// Whether a range from `first_item` is only text between items.
    fn is_other_text(&self, _item: &str) -> bool {
        false
    }

    /// Whether an item may be far longer than a table's record.
    fn has_long_items(&self) -> bool {
        false
    }

    /// `None` for an item that goes by the name of its file.
    fn id<'a>(&self, _item: &'a str) -> Option<&'a str> {
        None
    }

    /// The function that fingerprints an item, if a run is to take each item only once.
    fn fingerprinter(&self) -> Option<fn(&str) -> Option<Fingerprint>> {
        None
    }
}

/// How a command's text files hold their items.
#[derive(Clone, Copy)]
pub struct TextFraming {
    /// What the user calls the items' notation.
    pub format: &'static str,
    /// The name of the column that numbers the items.
    pub item_name: &'static str,
    /// Whether an item runs to the next blank line.
    pub is_paragraphs: bool,
    /// Whether a line of commas or semicolons is blank, as spreadsheets save one.
    pub has_padded_blanks: bool,
    pub is_comment: fn(&str) -> bool,
    /// Whether a line is part of an item, even a malformed one. Any other line above the first
    /// item, or between paragraphs, is a title.
    pub resembles_item: fn(&str) -> bool,
}

/// Where a command's JSON files hold their items.
#[derive(Clone, Copy)]
pub struct JsonFraming {
    /// The name of the column for the ids.
    pub item_name: &'static str,
    /// The key of the object that maps ids to entries.
    pub collection: &'static str,
    /// The key of an entry's text.
    pub field: &'static str,
}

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

    pub fn has_repeats(self) -> bool {
        self.log_format()
            .and_then(LogFormat::fingerprinter)
            .is_some()
    }
}

/// How a command's logs hold their items, each of many lines and with a start that can be searched for.
#[derive(Clone, Copy)]
pub struct LogFraming {
    /// The name of the column for the ids. Items without any go by their [numbers](super::Passages).
    pub id_column: Option<&'static str>,
    /// `None` if the file is no such log.
    pub format: Option<&'static dyn LogFormat>,
    /// The error for a file that is no such log, and is not blank.
    pub refusal: &'static str,
    /// Whether that error is one row, if the file is a part of a data set.
    pub is_refusal_a_row: bool,
    /// What the file is, if it is of a kind that lies among such logs and holds no item.
    pub companion: Option<&'static str>,
}

/// The notation of a log. The job that chose it gets its own type back through [`Any`].
pub trait LogFormat: Any + Sync {
    /// What the user calls the notation.
    fn name(&self) -> &'static str;

    fn is(&self, other: &dyn LogFormat) -> bool;

    /// Where the last item ends that the text is sure to have whole; 0 if there is none. A long
    /// stretch of other text may be ended anywhere.
    fn last_end(&self, text: &[u8]) -> usize;

    /// Where the first item is in text that ends with a whole one. A stretch of other text is one too,
    /// for the job to reject.
    fn first_item(&self, text: &str) -> Option<Range<usize>>;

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

    /// How to know an item again, if a run is to take each only once.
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
    /// Whether a line is part of an item, even a malformed one. Others are titles above the first
    /// item, and between paragraphs.
    pub resembles_item: fn(&str) -> bool,
}

/// Where a command's JSON files hold their items.
#[derive(Clone, Copy)]
pub struct JsonFraming {
    /// The name of the column for the ids.
    pub item_name: &'static str,
    pub collection: &'static str,
    pub field: &'static str,
}

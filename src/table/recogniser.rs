//! What a format is told about a job's items, to find a file's delimiter and header.

pub struct Recogniser {
    /// How much a row resembles an item: 0 for not at all, and more when its cells read cleanly
    /// than when they hold an item among other text.
    pub weigh: fn(&[String]) -> usize,
    /// Whether a cell that does not parse seems meant as an item, rather than as a column's name.
    pub is_garbled: fn(&str) -> bool,
    /// Whether a name, in its [`plain`](super::Sample::plain) form, is one that the job looks for.
    pub knows_name: fn(&str) -> bool,
    pub vocabulary: &'static Vocabulary,
}

/// The words that stand around the items in people's tables.
pub struct Vocabulary {
    /// Whether a cell says that there is nothing, in whatever way.
    pub is_blank: fn(&str) -> bool,
    /// Whether a cell is a mark that can only mean a missing item, and is never other data.
    pub is_withheld: fn(&str) -> bool,
    /// Whether a word is common in the names of columns.
    pub is_column_word: fn(&str) -> bool,
    /// The refusal for a file that starts with this text, if the file is a log that looks like a
    /// table.
    pub foreign_log: fn(&str) -> Option<&'static str>,
}

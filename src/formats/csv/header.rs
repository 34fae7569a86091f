//! Tells titles, the header and data apart among a table's first records.

use crate::table::{Recogniser, Table, commonest};

/// Names that any table may have.
const COMMON_NAMES: [&str; 2] = ["id", "name"];
/// How far down a header may be when the titles above it resemble items.
const MOST_TITLES: usize = 10;

/// A record that is not blank.
pub struct Record {
    pub cells: Vec<String>,
    pub start: usize,
    pub end: usize,
    pub follows_blank: bool,
}

impl Record {
    fn filled(&self) -> usize {
        let cells = self.cells.iter();
        cells.filter(|cell| !cell.trim().is_empty()).count()
    }

    /// The number of cells up to the last that is filled.
    fn used(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.trim().is_empty());
        last.map_or(0, |last| last + 1)
    }

    fn is_number(&self, column: usize) -> bool {
        let cell = self.cells.get(column).map_or("", |cell| cell.trim());
        !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// `0,1,2…` or `1,2,3…`, as pandas names columns, and longer than any item could count.
    fn is_numbering(&self) -> bool {
        let numbers = self
            .cells
            .iter()
            .skip_while(|cell| cell.is_empty())
            .map(|cell| cell.trim().parse::<usize>().ok());
        let counts_from = |first| {
            numbers
                .clone()
                .eq((first..).map(Some).take(numbers.clone().count()))
        };
        self.filled() >= 10 && (counts_from(0) || counts_from(1))
    }
}

/// The header, if there is one, and the first data row.
pub fn find_header(records: &[Record], recogniser: &Recogniser) -> (Option<usize>, usize) {
    let is_item = |record: &Record| (recogniser.weigh)(&record.cells) > 0 && !record.is_numbering();
    let is_known = |record: &Record| {
        let mut names = record.cells.iter().map(|name| Table::plain(name));
        names.any(|name| (recogniser.knows_name)(&name) || COMMON_NAMES.contains(&&*name))
    };
    // A title may hold a date or an example, and so resemble an item; but it is one cell.
    let titles = records
        .iter()
        .take(MOST_TITLES)
        .take_while(|record| record.filled() == 1)
        .count();
    if records
        .get(titles)
        .is_some_and(|next| next.filled() > 1 && is_known(next) && !is_item(next))
    {
        return (Some(titles), titles + 1);
    }

    let first_item = records.iter().position(is_item).unwrap_or(records.len());
    let (above, items) = records.split_at(first_item);
    let rows = if items.is_empty() { records } else { items };
    let width = commonest(rows.iter().map(Record::used)).unwrap_or(0);
    let narrowest = rows.iter().map(Record::used).min().unwrap_or(0);
    let is_wide = |record: &Record| record.cells.len() >= width;
    let is_full = |record: &Record| is_wide(record) && record.filled() >= width.min(2);
    let is_named = |record: &Record| {
        is_known(record) && (record.cells.len() >= narrowest || record.filled() > 1)
    };
    // A row whose item is missing or garbled still has its numbers where the other rows do.
    let is_data = |record: &Record| {
        let shares_number = |item: &Record| {
            (0..record.cells.len()).any(|at| record.is_number(at) && item.is_number(at))
        };
        record.cells.len() >= narrowest
            && !record.is_numbering()
            && !is_known(record)
            && items.first().is_some_and(shares_number)
    };
    let first_row = above.iter().position(is_data).unwrap_or(first_item);
    let above = &above[..first_row];

    // A blank line often sets titles apart. Below it, the first that fits is the header, so that
    // a bad row under the header stays a row.
    let mut paragraphs = above.chunk_by(|_, next| !next.follows_blank).rev();
    let first = |test: &dyn Fn(&Record) -> bool| above.iter().find(|record| test(record));
    let header = first(&|record| is_full(record) && is_known(record))
        .or_else(|| first(&is_named))
        .or_else(|| first(&is_full).filter(|_| items.is_empty()))
        .or_else(|| paragraphs.find_map(|lines| lines.iter().find(|record| is_full(record))))
        .or_else(|| above.last().filter(|record| is_wide(record)));
    match header.and_then(|header| above.iter().position(|other| other.start == header.start)) {
        Some(at) => (Some(at), at + 1),
        None => (None, first_row),
    }
}

/// The header's names, without the nameless, empty columns that a trailing delimiter makes.
pub fn named_columns(header: &Record, rows: &[Record]) -> Vec<String> {
    let used = rows
        .iter()
        .map(Record::used)
        .fold(header.used(), usize::max);
    header.cells.iter().take(used).cloned().collect()
}

/// The width of a table without a header: that of most rows, or of longer ones that are all item.
pub fn bare_width(rows: &[Record], recogniser: &Recogniser) -> usize {
    let usual = commonest(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
    let goes_on = |row: &&Record| {
        row.used() > usual
            && (recogniser.weigh)(&row.cells) > (recogniser.weigh)(&row.cells[..usual])
    };
    let longest = rows.iter().filter(goes_on).map(Record::used).max();
    let has_trailing_delimiter = usual > 1 && rows.iter().all(|row| row.used() != usual);
    longest.unwrap_or(usual - usize::from(has_trailing_delimiter))
}

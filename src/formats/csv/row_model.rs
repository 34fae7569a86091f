//! What a table's rows look like, and how much a record above them is like a row or a header.

use std::collections::HashMap;
use std::iter::zip;

use crate::table::{Recogniser, Sample, Vocabulary, commonest};

/// The model is made of this many rows with an item. More would hardly change it.
const MODEL_ROWS: usize = 8;
/// A shorter number is an id or an amount, unless it is alone in its row.
const SHORTEST_ITEM_NUMBER: usize = 10;
/// No item counts up through this many cells, so a record that does is a header of numbered
/// columns.
const LONG_NUMBERING: usize = 10;

/// A record that is not blank.
#[derive(Default)]
pub struct SampledRecord {
    pub cells: Vec<String>,
    pub start: usize,
    pub end: usize,
    pub follows_blank: bool,
}

impl SampledRecord {
    /// The trimmed cell, which is empty past the record's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn bytes(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.cells.iter().map(String::as_bytes)
    }

    pub fn filled(&self) -> usize {
        let cells = self.cells.iter();
        cells.filter(|cell| !cell.trim().is_empty()).count()
    }

    /// The number of cells up to the last that is filled.
    pub fn used(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.trim().is_empty());
        last.map_or(0, |last| last + 1)
    }

    pub fn is_item(&self, recogniser: &Recogniser) -> bool {
        (recogniser.weigh)(&self.cells) > 0
            && !(self.filled() >= LONG_NUMBERING && self.is_numbering())
    }

    /// Whether the record cannot be a row. A lone `0`, for example, could be one.
    pub fn differs_from_rows(&self, recogniser: &Recogniser) -> bool {
        let has_word = self
            .cells
            .iter()
            .any(|cell| cell.contains(char::is_alphabetic));
        (has_word || self.filled() > 1) && !self.is_item(recogniser)
    }

    pub fn is_hashed(&self) -> bool {
        self.cell(0).starts_with('#')
    }

    /// Whether the record has several words in a cell, or a space after a comma.
    pub fn is_prose(&self) -> bool {
        self.cells.iter().any(|cell| cell.trim_end().contains(' '))
    }

    pub fn has_known_name(&self, recogniser: &Recogniser) -> bool {
        let mut names = self.cells.iter().map(|name| Sample::plain(name));
        names.any(|name| (recogniser.knows_name)(&name) || matches!(&*name, "id" | "name"))
    }

    /// How many cells are common names of columns.
    pub fn known_names(&self, recogniser: &Recogniser) -> usize {
        let is_known = |name: &&String| {
            (recogniser.knows_name)(&Sample::plain(name))
                || is_column_name(name, recogniser.vocabulary)
        };
        self.cells.iter().filter(is_known).count()
    }

    fn is_number(&self, column: usize) -> bool {
        let cell = self.cell(column);
        !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether the cells are `0,1,2…` or `1,2,3…`, as pandas names columns.
    fn is_numbering(&self) -> bool {
        let cells = self.cells.iter().skip_while(|cell| cell.is_empty());
        let numbers = cells.map(|cell| cell.trim().parse::<usize>().ok());
        let counts_from = |first| zip(numbers.clone(), first..).all(|(found, n)| found == Some(n));
        counts_from(0) || counts_from(1)
    }
}

/// Whether a cell reads like a column's name, as `sample`, `row_id` and `User name` do. `sample 2`
/// and `Friday game` do not, since they may belong to a title or a row.
fn is_column_name(cell: &str, vocabulary: &Vocabulary) -> bool {
    let mut words = cell.split_whitespace().peekable();
    !cell.contains(char::is_numeric)
        && words.peek().is_some()
        && words.all(vocabulary.is_column_word)
}

/// How much a record is like a header; the earlier field counts for more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct HeaderRank {
    /// Whether the record is more than a key and a value padded with delimiters.
    pub is_whole: bool,
    pub names_item: bool,
    pub known_names: usize,
}

pub struct RowModel<'a> {
    recogniser: &'a Recogniser,
    /// The first rows with an item.
    models: Vec<&'a SampledRecord>,
    item_columns: Vec<usize>,
    /// The cells that several different records have in place of an item.
    fillers: Vec<&'a str>,
    common_width: usize,
    least_width: usize,
}

impl<'a> RowModel<'a> {
    /// The model of `rows`. The records `above` them hold no item.
    pub fn of(
        rows: &'a [SampledRecord],
        above: &'a [SampledRecord],
        recogniser: &'a Recogniser,
    ) -> Self {
        let items = rows.iter().filter(|row| row.is_item(recogniser));
        let models: Vec<_> = items.take(MODEL_ROWS).collect();
        let item_columns = if models.is_empty() {
            blank_columns(rows, recogniser.vocabulary)
        } else {
            item_columns(&models, recogniser)
        };
        Self {
            fillers: fillers(above, item_columns.first().copied()),
            common_width: commonest(rows.iter().map(SampledRecord::used)).unwrap_or(0),
            least_width: rows.iter().map(SampledRecord::used).min().unwrap_or(0),
            recogniser,
            models,
            item_columns,
        }
    }

    pub fn has_items(&self) -> bool {
        !self.models.is_empty()
    }

    fn item_cells<'r>(&self, record: &'r SampledRecord) -> impl Iterator<Item = &'r str> {
        self.item_columns.iter().map(|&column| record.cell(column))
    }

    pub fn has_item_in_place(&self, record: &SampledRecord) -> bool {
        let mut cells = self.item_cells(record);
        cells.any(|cell| (self.recogniser.weigh)(&[cell.to_owned()]) > 0)
    }

    /// Whether a record has a known name in a column of items.
    pub fn names_item(&self, record: &SampledRecord) -> bool {
        let is_known = |name: &str| (self.recogniser.knows_name)(&Sample::plain(name));
        if self.item_columns.is_empty() {
            record.cells.iter().any(|name| is_known(name))
        } else {
            self.item_cells(record).any(is_known)
        }
    }

    /// `None` for a record that is too short to be the header.
    pub fn rank_as_header(&self, record: &SampledRecord) -> Option<HeaderRank> {
        let (len, filled) = (record.cells.len(), record.filled());
        let is_wide = len >= self.common_width;
        let is_named =
            record.has_known_name(self.recogniser) && (len >= self.least_width || filled > 1);
        (is_wide || is_named).then(|| HeaderRank {
            is_whole: !is_wide || filled > 2 || record.used() >= self.common_width,
            names_item: self.names_item(record),
            known_names: record.known_names(self.recogniser),
        })
    }

    /// Whether a record without an item is a row all the same.
    pub fn is_row(&self, record: &SampledRecord) -> bool {
        let has_mark = || self.item_cells(record).any(|cell| !cell.is_empty());
        let lacks_item = self.lacks_item(record);
        if record.cells.len() < self.least_width {
            let is_withheld = self.recogniser.vocabulary.is_withheld;
            return lacks_item && self.item_cells(record).any(is_withheld);
        }
        if record.is_numbering() && (record.filled() >= LONG_NUMBERING || has_mark()) {
            return false;
        }
        if lacks_item && has_mark() {
            return true;
        }
        // A row whose item is missing or garbled still has its numbers where the other rows do.
        let shares_number = |model: &&SampledRecord| {
            (0..record.cells.len()).any(|at| record.is_number(at) && model.is_number(at))
        };
        if self.models.first().is_some_and(shares_number) {
            return !record.has_known_name(self.recogniser);
        }
        if lacks_item {
            !self.has_names_or_title(record)
        } else {
            record.known_names(self.recogniser) == 0 && self.is_like_models(record)
        }
    }

    /// Whether a row could not be a line of metadata, padded with delimiters.
    pub fn is_surely_row(&self, row: &SampledRecord) -> bool {
        row.used() >= self.common_width
    }

    /// Whether every column of items holds a mark for a missing item, or a garbled item.
    fn lacks_item(&self, record: &SampledRecord) -> bool {
        let is_no_name = |cell: &str| {
            // `x` is R's name for a lone column.
            let is_mark =
                (self.recogniser.vocabulary.is_blank)(cell) && !cell.eq_ignore_ascii_case("x");
            is_mark || (self.recogniser.is_garbled)(cell) || self.fillers.contains(&cell)
        };
        !self.item_columns.is_empty()
            && self.item_cells(record).all(is_no_name)
            && !self.names_item(record)
    }

    fn other_columns(&self, record: &SampledRecord) -> impl Iterator<Item = usize> {
        (0..record.cells.len()).filter(|column| self.item_columns.binary_search(column).is_err())
    }

    fn has_names_or_title(&self, record: &SampledRecord) -> bool {
        let in_all = |test: &dyn Fn(&SampledRecord) -> bool| {
            self.has_items() && self.models.iter().all(|model| test(model))
        };
        let is_lone_prose = record.filled() == 1 && record.is_prose();
        self.other_columns(record).any(|at| match record.cell(at) {
            "" => is_lone_prose && in_all(&|model| !model.cell(at).is_empty()),
            cell => {
                is_column_name(cell, self.recogniser.vocabulary)
                    || !(self.recogniser.vocabulary.is_blank)(cell)
                        && in_all(&|model| model.is_number(at))
            }
        })
    }

    /// Whether each cell beside the item is one that the rows have, but for its digits.
    fn is_like_models(&self, record: &SampledRecord) -> bool {
        let recurs = |at: usize| {
            let form = without_digits(record.cell(at));
            let mut models = self.models.iter();
            models.any(|model| without_digits(model.cell(at)) == form)
        };
        let filled = self.other_columns(record);
        let mut filled = filled.filter(|&at| !record.cell(at).is_empty()).peekable();
        filled.peek().is_some() && filled.all(recurs)
    }
}

/// The cell with each run of digits replaced by one `0`.
fn without_digits(cell: &str) -> Vec<u8> {
    let zeroed = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte };
    let mut form: Vec<u8> = cell.bytes().map(zeroed).collect();
    form.dedup_by(|next, last| (*next, *last) == (b'0', b'0'));
    form
}

/// The columns in which most filled cells are an item or part of one.
fn item_columns(models: &[&SampledRecord], recogniser: &Recogniser) -> Vec<usize> {
    let width = models.iter().map(|model| model.used()).max().unwrap_or(0);
    let holds_items = |&at: &usize| {
        let is_item = |model: &&&SampledRecord| {
            let is_short_number =
                model.is_number(at) && model.cell(at).len() < SHORTEST_ITEM_NUMBER;
            (width == 1 || !is_short_number) && (recogniser.weigh)(&model.cells[at..=at]) > 0
        };
        let is_blank = recogniser.vocabulary.is_blank;
        let filled = models.iter().filter(|model| !is_blank(model.cell(at)));
        let items = filled.clone().filter(is_item).count();
        items > 0 && 2 * items >= filled.count()
    };
    (0..width).filter(holds_items).collect()
}

/// For a table with no item in sight: the columns in which most records have a mark for a missing
/// item, or failing that the columns that are mostly empty.
fn blank_columns(records: &[SampledRecord], vocabulary: &Vocabulary) -> Vec<usize> {
    let width = commonest(records.iter().map(|record| record.cells.len())).unwrap_or(0);
    let mostly = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let passed = |at: usize| records.iter().filter(|row| test(row.cell(at))).count();
        let columns = (0..width).filter(|&at| 2 * passed(at) > records.len().max(2));
        columns.collect()
    };
    match mostly(&|cell| !cell.is_empty() && (vocabulary.is_blank)(cell)) {
        marked if marked.is_empty() => mostly(&str::is_empty),
        marked => marked,
    }
}

/// The cells of `column` that recur in records which differ in another column.
fn fillers(records: &[SampledRecord], column: Option<usize>) -> Vec<&str> {
    let Some(column) = column else {
        return Vec::new();
    };
    let mut firsts = HashMap::<&str, &SampledRecord>::new();
    let repeats = records.iter().filter(|&record| {
        firsts.entry(record.cell(column)).or_insert(record).cells != record.cells
    });
    let mut fillers: Vec<&str> = repeats.map(|record| record.cell(column)).collect();
    fillers.dedup();
    fillers
}

//! Tells titles, the header and data apart among a table's first records.

use super::row_model::{RowModel, SampledRecord};
use crate::table::{Recogniser, Sample, commonest};

/// The most titles above a header if they resemble items. Also the most lines that are tried as the
/// header without having a known name for the item.
const MOST_TITLES: usize = 10;

/// The indices of the header and the first row among a table's records. Earlier records are titles.
#[derive(Default)]
pub struct TableTop {
    pub header: Option<usize>,
    pub first_row: usize,
    /// A record that is not taken as a row, but could be one.
    pub doubt: Option<usize>,
}

impl TableTop {
    pub fn with_header(header: usize, doubt: Option<usize>) -> Self {
        Self {
            header: Some(header),
            first_row: header + 1,
            doubt,
        }
    }

    pub fn find(records: &[SampledRecord], recogniser: &Recogniser) -> Self {
        // Lines with a `#` are rows if they hold items, unless a header follows.
        let hashed = records.iter().take_while(|line| line.is_hashed()).count();
        if hashed > 0
            && records[0].is_item(recogniser)
            && let below = Self::find(&records[hashed..], recogniser)
            && let Some(header) = below.header
        {
            return Self::with_header(hashed + header, below.doubt.map(|at| hashed + at));
        }
        let first_item = records.iter().position(|record| record.is_item(recogniser));
        if let Some(top) = first_item.and_then(|at| Self::below_examples(records, at, recogniser)) {
            return top;
        }
        let above = &records[..first_item.unwrap_or(records.len())];
        let model = RowModel::of(&records[first_item.unwrap_or(0)..], above, recogniser);
        match best_header(above, &model) {
            Some(header) => Self::with_header(header, doubt(records, header, &model)),
            None => {
                let titles = above.iter().take_while(|line| !model.is_row(line)).count();
                let last = titles.checked_sub(1);
                let name = last.filter(|&at| is_lone_name(&records[at], records.get(titles)));
                let first_row = name.unwrap_or(titles);
                Self {
                    first_row,
                    ..Self::default()
                }
            }
        }
    }

    /// Finds a header below the `first_item`. A title may hold a date or an example, and so resemble
    /// an item. Such a title has fewer cells than a header with known names below it.
    fn below_examples(
        records: &[SampledRecord],
        first_item: usize,
        recogniser: &Recogniser,
    ) -> Option<Self> {
        let is_title = |record: &SampledRecord| record.filled() <= 2;
        let titles = records.iter().take(MOST_TITLES).take_while(|r| is_title(r));
        (first_item + 1..records.len().min(titles.count() + 1)).find_map(|at| {
            let (titles, header, rows) = (&records[..at], &records[at], &records[at + 1..]);
            let are_short = titles.iter().all(|title| title.filled() < header.filled());
            let is_known = are_short && header.has_known_name(recogniser);
            (is_known && !header.is_item(recogniser)).then_some(())?;
            let model = RowModel::of(rows, &[], recogniser);
            let is_like_row =
                |line: &SampledRecord| line.filled() > 1 && model.has_item_in_place(line);
            // The same header in the first line means that a file with another delimiter is in front.
            let letters = |line: &SampledRecord| Sample::plain(&line.cells.concat());
            let is_joined = letters(&titles[0]) == letters(header);
            let doubt = titles.iter().position(is_like_row);
            let doubt = doubt.or(is_joined.then_some(first_item));
            let is_header = !model.is_row(header) && (doubt.is_none() || model.names_item(header));
            is_header.then(|| Self::with_header(at, doubt))
        })
    }
}

/// Whether a line is one word right above a row that starts with a word, as `Ann` is above `Bob,…`.
/// Such a line is taken as a row and rejected, since as a title it would be lost without a message.
fn is_lone_name(line: &SampledRecord, row: Option<&SampledRecord>) -> bool {
    let is_word = |cell: &str| !cell.is_empty() && cell.chars().all(char::is_alphabetic);
    let is_named_row =
        |row: &SampledRecord| !row.follows_blank && row.used() > 1 && is_word(row.cell(0));
    line.used() == 1 && is_word(line.cell(0)) && row.is_some_and(is_named_row)
}

/// The record that is most like a header. Below a sure row, only a record with known names counts.
fn best_header(above: &[SampledRecord], model: &RowModel) -> Option<usize> {
    let (mut best, mut tried, mut is_among_rows) = (None::<(usize, _)>, 0, false);
    let mut paragraph = 0;
    for (at, record) in above.iter().enumerate() {
        // A blank line often sets titles apart, so a later paragraph wins a tie. Within a paragraph
        // the first record wins, so that a bad row under the header stays a row.
        paragraph += usize::from(record.follows_blank && model.has_items());
        if model.is_row(record) {
            is_among_rows |= model.is_surely_row(record);
        } else if let Some(rank) = model.rank_as_header(record) {
            let is_in_reach = tried < MOST_TITLES && (!is_among_rows || rank.known_names > 1);
            tried += usize::from(rank.is_whole);
            // Of lines that are padded with delimiters, the nearest to the rows is the likeliest.
            let key = (rank, if rank.is_whole { paragraph } else { at });
            if (is_in_reach || rank.names_item) && best.is_none_or(|(_, other)| key > other) {
                best = Some((at, key));
            }
        }
    }
    let (at, _) = best?;
    let is_upper_tier = above
        .get(at + 1)
        .is_some_and(|lower| is_tier_of(&above[at], lower));
    Some(at + usize::from(is_upper_tier))
}

/// Whether two records are the tiers of one header. A name that is merged downwards is in both, and a
/// name that is merged across leaves gaps in the upper tier.
fn is_tier_of(upper: &SampledRecord, lower: &SampledRecord) -> bool {
    let is_shared = |at: usize| {
        upper.cell(at).contains(char::is_alphabetic) && upper.cell(at) == lower.cell(at)
    };
    lower.filled() > upper.filled() && (0..upper.cells.len()).any(is_shared)
}

/// The index of a record that could as well be a row, if the `header` has no known name.
fn doubt(records: &[SampledRecord], header: usize, model: &RowModel) -> Option<usize> {
    let (titles, names, rows) = (&records[..header], &records[header], &records[header + 1..]);
    let rank = model.rank_as_header(names);
    if rank.is_some_and(|rank| rank.known_names > 0) {
        return None;
    }
    // `0` is pandas' name for a lone column, but a file may also mark a missing item with it.
    if names.cells == ["0"] && rows.iter().any(|row| row.cells == names.cells) {
        return Some(header);
    }
    let is_rival = |title: &SampledRecord| match title.filled() {
        1 => model.is_row(title) && !names.follows_blank,
        _ => model.is_row(title) || model.rank_as_header(title) == rank,
    };
    let mut titles = titles.iter();
    titles.position(|title| is_rival(title) && !title.is_prose() && title.cells != names.cells)
}

/// The header's names, without the nameless, empty columns that a trailing delimiter makes.
pub fn named_columns(header: &SampledRecord, rows: &[&SampledRecord]) -> Vec<String> {
    let used = rows.iter().map(|row| row.used());
    let used = used.fold(header.used(), usize::max);
    header.cells.iter().take(used).cloned().collect()
}

/// The width of a table without a header: the commonest width, or the width of the longest row whose
/// item goes on beyond that.
pub fn headerless_width(rows: &[&SampledRecord], recogniser: &Recogniser) -> usize {
    let common_width = commonest(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
    let goes_on = |row: &&&SampledRecord| {
        row.used() > common_width
            && (recogniser.weigh)(&row.cells) > (recogniser.weigh)(&row.cells[..common_width])
    };
    let longest = rows.iter().filter(goes_on).map(|row| row.used()).max();
    let has_trailing_delimiter =
        common_width > 1 && rows.iter().all(|row| row.used() != common_width);
    longest.unwrap_or(common_width - usize::from(has_trailing_delimiter))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes the word `ITEM` for an item, and `ITE` for a garbled item.
    static RECOGNISER: Recogniser = Recogniser {
        weigh: |cells| cells.iter().filter(|cell| cell.contains("ITEM")).count(),
        is_garbled: |cell| cell == "ITE",
        knows_name: |name| matches!(name, "hand" | "hero"),
        vocabulary: &crate::jobs::VOCABULARY,
    };

    /// A letter for each line of `text`: Title, Header or Row, in lower case if in doubt. In `text`,
    /// `/` is a line end and `//` a blank line.
    fn classified(text: &str) -> String {
        let mut records = Vec::new();
        for paragraph in text.split("//") {
            records.extend(
                paragraph
                    .split('/')
                    .enumerate()
                    .map(|(at, line)| SampledRecord {
                        cells: line.split(',').map(String::from).collect(),
                        follows_blank: at == 0,
                        ..SampledRecord::default()
                    }),
            );
        }
        let top = TableTop::find(&records, &RECOGNISER);
        let letter = |at: usize| match (top.header == Some(at), top.doubt == Some(at)) {
            _ if at >= top.first_row => 'R',
            (true, false) => 'H',
            (true, true) => 'h',
            (false, false) => 'T',
            (false, true) => 't',
        };
        (0..records.len()).map(letter).collect()
    }

    fn check(cases: &[(&str, &str)]) {
        for (text, wanted) in cases {
            assert_eq!(classified(text), *wanted, "{text}");
        }
    }

    #[test]
    fn first_rows_without_a_good_item_are_rows() {
        check(&[
            ("Ann,/Bob,/Cy,ITEM", "RRR"),
            ("Ann,ITE/Cy,ITEM", "RR"),
            ("hero,folded/Cy,ITEM", "RR"),
            ("Ann,0/Bob,oops/Cy,ITEM", "RRR"),
            ("1,oops/2,ITEM", "RR"),
            ("2024-03-01,oops/2024-03-02,ITEM", "RR"),
            ("Ann,waiting/Bob,waiting/Cy,ITEM", "RRR"),
            ("??/ITEM", "RR"),
            ("Friday game/Ann,/Cy,ITEM", "TRR"),
            ("Ann,fold/Bob,fold", "RR"),
            ("Ann,/Bob,", "RR"),
            ("Ann/Bob,ITEM", "RR"),
        ]);
    }

    #[test]
    fn a_header_stays_one_above_any_rows() {
        check(&[
            ("mine/folded/folded/ITEM", "HRRR"),
            ("who,mine//Ann,folded/Cy,ITEM", "HRR"),
            ("who,mine//Ann,oops/Cy,ITEM", "HRR"),
            ("a,b/Ann,oops/Cy,ITEM", "HRR"),
            ("a,b/Ann,fold/Bob,fold", "HRR"),
            (",x/1,ITEM", "HR"),
            (",0/0,ITEM", "HR"),
            ("0/ITEM", "HR"),
            ("0,1/7,ITEM", "HR"),
            ("id,/1,ITEM", "HR"),
            ("a,b", "H"),
        ]);
    }

    #[test]
    fn what_stands_above_the_header_is_a_title() {
        check(&[
            ("Name,Friday,,//a,b,c,d/x,ITEM,ITEM,y", "THR"),
            ("Name,Friday/id,hand/1,ITEM", "THR"),
            ("Table,7,,/Date,ITE,,/hand,pot,a,b/ITEM,5,x,y", "TTHR"),
            ("Export,/who,mine/Cy,ITEM", "THR"),
            ("Friday game, table 2//a,b/Cy,ITEM", "THR"),
            ("Results//Mine/ITEM", "THR"),
            ("id,Who,,hand/id,Ann,Bob,hand/1,ITEM,ITEM,ITEM", "THR"),
            ("Rapport,//nom,main/Cy,ITEM", "THR"),
            ("Best: ITEM/id,mine/1,ITEM", "THR"),
            ("# like,ITEM/a,b/1,ITEM", "THR"),
        ]);
    }

    #[test]
    fn a_guess_is_marked_as_one() {
        check(&[
            ("Ann,/Bob,oops/Cy,ITEM", "tHR"),
            ("a,b//Ann,oops/Cy,ITEM", "tHR"),
            ("Best,ITEM,/id,hand,pot/1,ITEM,5", "tHR"),
            ("0/ITEM/0", "hRR"),
        ]);
    }
}

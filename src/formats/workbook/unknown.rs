//! Cells whose values a workbook does not give: errors, and formulas with no saved result. Such a
//! cell must not be read as empty, since its value could change the row's result.

use std::collections::BTreeSet;

use crate::table::{ErrorKind, Guard, Recogniser, Reject, Row, Sample};

/// Functions whose results are numbers.
const NUMERIC_FUNCTIONS: &str = "SUM SUMIF SUMIFS SUMPRODUCT PRODUCT AVERAGE AVERAGEIF MEDIAN MIN MAX ABS ROUND \
    ROUNDUP ROUNDDOWN INT MOD SQRT POWER COUNT COUNTA COUNTIF COUNTIFS RANK LEN ROW RAND TODAY NOW DATE";
/// Common names of columns that hold computed numbers.
const FIGURES: &str = "total sum average mean ratio share percent rating profit balance ev check";
/// Common names of columns that may say how a row is to be scored.
const SETTINGS: &str = "game variant street round status action decision move type flag";

/// The unknown cells of one column.
#[derive(Clone, Default)]
pub struct Unknown {
    /// The texts that the cells show, such as `#REF!`.
    texts: BTreeSet<String>,
    /// Whether any of the missing values could be other than a number.
    may_be_text: bool,
}

impl Unknown {
    /// What a formula with no saved result shows.
    pub(super) const UNSAVED: &str = "#N/A";
    pub const ADVICE: &str = "mend the error, or open the workbook in a spreadsheet and save it, which \
        gives formulas their results";

    pub(super) fn add(&mut self, text: &str, formula: Option<&str>) {
        if !self.texts.contains(text) {
            self.texts.insert(text.to_owned());
        }
        let is_number = matches!(text, "#DIV/0!" | "#NUM!") || formula.is_some_and(is_arithmetic);
        self.may_be_text |= !is_number;
    }

    pub fn has(&self, cell: &str) -> bool {
        self.texts.contains(cell)
    }

    /// Whether the cells' `column`, which is otherwise blank in the sample, could hold items or rules.
    pub fn may_hold_words(&self, column: usize, sample: &Sample, recogniser: &Recogniser) -> bool {
        let name = sample.heading(column);
        let is_plain_data = (ends_with_any(name, FIGURES)
            || (recogniser.vocabulary.is_column_word)(name))
            && !ends_with_any(name, SETTINGS)
            && !(recogniser.knows_name)(&sample.key(column));
        self.may_be_text && !is_plain_data
    }

    /// Whether the cells could say how their rows are scored, whatever else their `column` holds.
    pub fn may_be_setting(&self, column: usize, sample: &Sample) -> bool {
        self.may_be_text && ends_with_any(sample.heading(column), SETTINGS)
    }

    /// Rejects the rows that have these cells in `column`.
    pub fn guard(&self, column: usize, sample: &Sample, is_group: bool) -> Guard {
        let is_read = sample.roles.contains_key(&column);
        let (unknown, described) = (self.clone(), sample.describe(&[column]));
        let mut advice = Self::ADVICE.to_owned();
        if !is_read {
            advice += &format!(", or add --ignore-column {}", sample.flag_value(&[column]));
        }
        let check = move |row: Row| {
            let cause = format!(
                "{described} has no value but {}; {advice}",
                row.trimmed(column)
            );
            Err(Reject {
                // A row whose group is unknown would be missing when that group is scored.
                stops_run: is_group,
                ..Reject::new(ErrorKind::Syntax, cause)
            })
        };
        let is_unknown =
            move |cell: &[u8]| str::from_utf8(cell).is_ok_and(|cell| unknown.has(cell));
        Guard::new(column, |cell| !cell.is_empty(), is_unknown, check)
    }
}

fn ends_with_any(name: &str, words: &str) -> bool {
    let last = Sample::words(name).pop().unwrap_or_default();
    words.split(' ').any(|word| word == last)
}

/// Whether a formula plainly gives a number.
fn is_arithmetic(formula: &str) -> bool {
    let formula = formula
        .trim_start_matches("of:")
        .trim_start_matches(['=', '+']);
    let mut calls = formula
        .split_inclusive('(')
        .filter_map(|piece| piece.strip_suffix('('));
    let is_numeric = |call: &str| {
        let name = call.rsplit(|sign: char| !sign.is_alphanumeric()).next();
        name.is_some_and(|name| {
            name.is_empty()
                || NUMERIC_FUNCTIONS
                    .split(' ')
                    .any(|known| known.eq_ignore_ascii_case(name))
        })
    };
    // The quoted name of another sheet may hold an operator's character.
    let unquoted = String::from_iter(formula.split('\'').step_by(2));
    unquoted.contains(['+', '-', '*', '/', '^', '('])
        && !formula.contains('&')
        && calls.all(is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_told_from_formulas_that_may_give_text() {
        for formula in ["B2*2", "of:=SUM([.A1:.A9])", "ROUND((A1-B1)/3,2)"] {
            assert!(is_arithmetic(formula), "{formula}");
        }
        for formula in ["C2", "+C2", "'a-b'!C2", "A1&B1", "INDEX(A:A,ROW()-1)"] {
            assert!(!is_arithmetic(formula), "{formula}");
        }
    }
}

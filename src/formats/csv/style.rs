//! How output cells are written, so that the user's text stays text in a spreadsheet.

/// How cells are written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub delimiter: u8,
    pub keep_formulas: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            delimiter: b',',
            keep_formulas: false,
        }
    }
}

impl Style {
    /// Whether a cell of the user's text gets a leading `'`.
    #[inline(always)]
    pub fn escapes(self, text: &[u8]) -> bool {
        !self.keep_formulas && is_formula(text)
    }

    /// Encodes lines of cells that may hold the user's text. This is too slow for result rows.
    pub fn lines(self, lines: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>) -> Vec<u8> {
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder.delimiter(self.delimiter).from_writer(Vec::new());
        for line in lines {
            let cells = line.into_iter().map(|cell| {
                let text = cell.as_ref().as_bytes();
                [&b"'"[..self.escapes(text).into()], text].concat()
            });
            let written = writer.write_record(cells);
            written.expect("lines of one width, in memory");
        }
        writer.into_inner().expect("a Vec takes any write")
    }
}

/// Whether a spreadsheet would run the cell as a formula.
#[inline(always)]
fn is_formula(text: &[u8]) -> bool {
    match text {
        b"-" => false,
        [b'+' | b'-', unsigned @ ..] => !is_number(unsigned),
        _ => matches!(text, [b'=' | b'@' | b'\t' | b'\r', ..]),
    }
}

/// Digits with points or commas among them, and perhaps an exponent.
fn is_number(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let end = text.iter().position(|byte| matches!(byte, b'e' | b'E'));
    let (mantissa, exponent) = text.split_at(end.unwrap_or(text.len()));
    let exponent_is_whole = match exponent {
        [] => true,
        [_, b'+' | b'-', digits @ ..] | [_, digits @ ..] => {
            !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        }
    };
    let is_numeric = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b',');
    exponent_is_whole && mantissa.iter().any(u8::is_ascii_digit) && mantissa.iter().all(is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_told_from_numbers() {
        for text in [
            "=1", "+cmd", "-1+1", "@A1", "\tx", "\r", "+", "--1", "-e5", "-1e", "-.",
        ] {
            assert!(is_formula(text.as_bytes()), "{text:?}");
        }
        for text in ["", "-", "+1.13", "-1,5", "-1,234.5", "-.5", "-2E+13", "a=b"] {
            assert!(!is_formula(text.as_bytes()), "{text:?}");
        }
    }

    #[test]
    fn cells_are_quoted_and_escaped_only_where_needed() {
        let line = Style::default().lines([["a b", "a,b", "say \"hi\"", "", "=1,2"]]);
        assert_eq!(line, b"a b,\"a,b\",\"say \"\"hi\"\"\",,\"'=1,2\"\n");
    }
}

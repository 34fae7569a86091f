//! Writes text as CSV cells that stay text in a spreadsheet.

use crate::pipeline::row::RowBuffer;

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

/// Whether a spreadsheet may run a cell that starts with `byte`.
pub fn opens_formula(byte: u8) -> bool {
    matches!(byte, b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')
}

fn is_formula(text: &[u8]) -> bool {
    match text {
        b"-" => false,
        [b'+' | b'-', unsigned @ ..] => !is_number(unsigned),
        [first, ..] => opens_formula(*first),
        [] => false,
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
    exponent_is_whole
        && mantissa.iter().any(u8::is_ascii_digit)
        && mantissa
            .iter()
            .all(|b| matches!(b, b'0'..=b'9' | b'.' | b','))
}

/// Writes a cell of the user's text.
#[inline]
pub fn copy(out: &mut Vec<u8>, text: &[u8], style: Style) {
    let needs_escape = !style.keep_formulas && is_formula(text);
    write(out, needs_escape, text, style.delimiter);
}

/// Writes a delimiter, then a cell of our own text.
#[inline]
pub fn append(out: &mut Vec<u8>, text: &[u8], delimiter: u8) {
    out.push(delimiter);
    write(out, false, text, delimiter);
}

/// A whole line of cells that may hold the user's text.
pub fn line(cells: &[impl AsRef<str>], style: Style) -> Vec<u8> {
    let mut line = Vec::new();
    for cell in cells {
        copy(&mut line, cell.as_ref().as_bytes(), style);
        line.push(style.delimiter);
    }
    line.pop();
    line.push(b'\n');
    line
}

/// Quotes the cell that runs from `start` to the end of `out`, if it needs it.
pub fn quote_from(out: &mut Vec<u8>, start: usize, delimiter: u8) {
    if needs_quotes(&out[start..], delimiter) {
        let text = out.split_off(start);
        write(out, false, &text, delimiter);
    }
}

/// Takes apart comma-separated cells as this module writes them.
pub fn split(text: &[u8], cells: &mut RowBuffer) {
    cells.clear();
    let mut is_quoted = false;
    let is_delimiter = |&byte: &u8| {
        is_quoted ^= byte == b'"';
        byte == b',' && !is_quoted
    };
    for cell in text.split(is_delimiter) {
        match cell {
            [b'"', inner @ .., b'"'] => cells.push_unescaped(inner),
            _ => cells.push(cell),
        }
    }
}

#[inline]
fn needs_quotes(text: &[u8], delimiter: u8) -> bool {
    let mut bytes = text.iter();
    bytes.any(|&byte| byte == delimiter || matches!(byte, b'"' | b'\n' | b'\r'))
}

#[inline]
fn write(out: &mut Vec<u8>, escape: bool, text: &[u8], delimiter: u8) {
    let is_quoted = needs_quotes(text, delimiter) || (escape && delimiter == b'\'');
    if is_quoted {
        out.push(b'"');
    }
    if escape {
        out.push(b'\'');
    }
    if !is_quoted {
        return out.extend_from_slice(text);
    }
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(piece);
        if piece.ends_with(b"\"") {
            out.push(b'"');
        }
    }
    out.push(b'"');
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
    fn cells_are_quoted_only_where_needed_and_split_again() {
        let cells = ["a b", "a,b", "say \"hi\"", ""];
        let line = line(&cells, Style::default());
        assert_eq!(line, b"a b,\"a,b\",\"say \"\"hi\"\"\",\n");
        let mut parts = RowBuffer::default();
        split(line.trim_ascii_end(), &mut parts);
        assert_eq!([0, 1, 2, 3].map(|at| parts.row().trimmed(at)), cells);
    }
}

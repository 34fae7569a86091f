//! Cuts text into lines and words. A log's lines are so short that a search for each line end would
//! cost more than reading the line, so line ends are found 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// The lines that are not blank, trimmed of spaces and of a leading BOM.
#[derive(Clone)]
pub struct LogLines<'a> {
    text: &'a str,
    /// Where the next line starts.
    start: usize,
    /// How far the text has been searched for line ends.
    searched: usize,
    /// A bit for each line end in the last chunk searched that has not been passed yet.
    ends: u64,
}

const CHUNK: usize = 64;

pub fn lines(text: &str) -> LogLines<'_> {
    LogLines {
        text,
        start: 0,
        searched: 0,
        ends: 0,
    }
}

impl<'a> Iterator for LogLines<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        while self.start < self.text.len() {
            if self.ends == 0 {
                self.ends = line_ends(&self.text.as_bytes()[self.searched..]);
                self.searched += CHUNK;
                continue;
            }
            let end = self.searched - CHUNK + self.ends.trailing_zeros() as usize;
            self.ends &= self.ends - 1;
            let line = self.text[std::mem::replace(&mut self.start, end + 1)..end].trim_ascii_end();
            match line.as_bytes() {
                [] => {}
                [b'!'..=b'~', ..] => return Some(line),
                _ if let line = unindented(line)
                    && !line.is_empty() =>
                {
                    return Some(line);
                }
                _ => {}
            }
        }
        None
    }
}

#[cold]
fn unindented(line: &str) -> &str {
    line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Counts the line ends in a `part` of `text`: each LF, or each CR if the text has no LF.
pub fn count_line_ends(part: &[u8], text: &str) -> u64 {
    let end = if text.contains('\n') { b'\n' } else { b'\r' };
    memchr::memchr_iter(end, part).count() as u64
}

/// A bit for each CR or LF in the first chunk of `text`. The bits past the text's end are set too.
#[inline]
fn line_ends(text: &[u8]) -> u64 {
    let mut padded = [b'\n'; CHUNK];
    let chunk = text.first_chunk().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    dispatch!(Level::baseline(), simd => {
        let bytes: u8x64<_> = (*chunk).simd_into(simd);
        (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask()
    })
}

/// Splits the text around the first of the ASCII bytes `gaps`. Without any, the second half is empty.
#[inline(always)]
pub fn cut<const N: usize>(text: &str, gaps: [u8; N]) -> (&str, &str) {
    let is_gap = |byte| gaps.iter().fold(false, |is, &gap| is | (gap == byte));
    match text.bytes().position(is_gap) {
        Some(gap) => (&text[..gap], &text[gap + 1..]),
        None => (text, ""),
    }
}

#[inline(always)]
pub fn first_word(text: &str) -> (&str, &str) {
    cut(text, [b' '])
}

/// The words between the `gaps`, none of them empty.
#[inline(always)]
pub fn words<const N: usize>(mut text: &str, gaps: [u8; N]) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let mut word = "";
        while word.is_empty() && !text.is_empty() {
            (word, text) = cut(text, gaps);
        }
        (!word.is_empty()).then_some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_any_length_end_at_any_line_end() {
        for (len, end) in
            (0..200).flat_map(|len| ["\n", " \r\n\n\u{feff} ", "\r"].map(|end| (len, end)))
        {
            let wanted = ["x".repeat(len + 1), "é".repeat(len % 70 + 1), "y".into()];
            assert!(lines(&wanted.join(end)).eq(&wanted));
            assert!(lines(&(wanted.join(end) + end)).eq(&wanted));
        }
    }
}

//! Cuts text into lines and words. They are so short that a search for each end would cost more than
//! reading them, so the ends of lines are found many at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// The lines that are not empty, without the spaces around them or a BOM before.
#[derive(Clone)]
pub struct LogLines<'a> {
    text: &'a str,
    /// Where the next line starts.
    start: usize,
    /// How far the text has been searched, and a bit for each line end that is left of the last chunk.
    searched: usize,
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

/// The line ends in a part of `text`.
pub fn lines_in(part: &[u8], text: &str) -> u64 {
    let end = if text.contains('\n') { b'\n' } else { b'\r' };
    memchr::memchr_iter(end, part).count() as u64
}

/// Where a part of `text` starts.
#[inline(always)]
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// A bit for each byte of the first chunk that ends a line, as all past the text's end do.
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

/// What stands before the first of some ASCII `gaps`, and after it.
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

//! The natural order of paths.

use std::cmp::Ordering;
use std::ffi::OsStr;

/// Compares folder by folder, and numbers by their value. Only equal paths are tied.
pub fn natural(left: impl AsRef<OsStr>, right: impl AsRef<OsStr>) -> Ordering {
    let [left, right] = [left.as_ref(), right.as_ref()].map(OsStr::as_encoded_bytes);
    let shared = left.iter().zip(right).take_while(|(l, r)| l == r).count();
    let before_number = left[..shared]
        .iter()
        .rposition(|byte| !byte.is_ascii_digit());
    let from = before_number.map_or(0, |at| at + 1);
    let [ours, theirs] = [left, right].map(|path| {
        let mut names = path[from..].split(|&byte| byte == b'/');
        names.next().unwrap_or_default()
    });
    let by_value = pieces(ours).cmp(pieces(theirs));
    by_value.then_with(|| ours.cmp(theirs).then(left.cmp(right)))
}

/// A key for each number, and for each other byte.
fn pieces(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
    let pieces = name.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    pieces.map(|piece| {
        let digits = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
        let first = if piece[0].is_ascii_digit() {
            b'0'
        } else {
            piece[0]
        };
        (first, digits.len(), digits)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_ordered_by_folder_and_by_number() {
        let paths = "0 00 01/z 1 1/a 1a 2 10 99999999999999999999999 100000000000000000000000 B a \
            a/part-2 a/part-2.csv a/part-09 a/part-10 a/z/1 a-b/1 a.csv a02b a2b a2c a02d é";
        let paths = Vec::from_iter(paths.split(' ').enumerate());
        for (at, left) in &paths {
            for (other, right) in &paths {
                let found = natural(left, right);
                assert_eq!(found, at.cmp(other), "{left} and {right}");
            }
        }
    }
}

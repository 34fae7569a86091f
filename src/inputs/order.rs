//! The natural order of paths.

use std::cmp::Ordering;
use std::ffi::OsStr;

/// Compares folder by folder, and numbers by their value. Only equal paths are tied.
pub fn natural(left: impl AsRef<OsStr>, right: impl AsRef<OsStr>) -> Ordering {
    let [left, right] = [left.as_ref(), right.as_ref()].map(OsStr::as_encoded_bytes);
    let mut shared = 0;
    while left
        .get(shared)
        .is_some_and(|byte| right.get(shared) == Some(byte))
    {
        shared += 1;
    }
    // A number is compared whole.
    while shared > 0 && left[shared - 1].is_ascii_digit() {
        shared -= 1;
    }
    let by_value = pieces(&left[shared..]).cmp(pieces(&right[shared..]));
    by_value.then_with(|| left.cmp(right))
}

/// A key for each number and for each other byte, up to the next `/`.
fn pieces(path: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
    let pieces = path.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    pieces.map_while(|piece| match piece[0] {
        b'/' => None,
        b'0'..=b'9' => {
            let digits = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
            Some((b'0', digits.len(), digits))
        }
        other => Some((other, 0, piece)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_ordered_by_folder_and_by_number() {
        let paths = "0 0/z 00 01/z 1 1/a 1a 2 10 99999999999999999999999 100000000000000000000000 B a \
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

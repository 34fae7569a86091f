//! Finds the words of a log in any letter case.

/// The searches of `str`, ignoring ASCII case. They run on every line of a log.
pub trait Caseless {
    /// Like `eq_ignore_ascii_case`.
    fn is(&self, word: &str) -> bool;

    /// Like `strip_prefix`.
    fn after(&self, start: &str) -> Option<&Self>;

    /// Like `strip_suffix`.
    fn before(&self, end: &str) -> Option<&Self>;

    /// Like `rfind`.
    fn find_last(&self, part: &str) -> Option<usize>;

    /// Like `starts_with`.
    #[inline(always)]
    fn opens_with(&self, start: &str) -> bool {
        self.after(start).is_some()
    }

    /// Like `contains`.
    #[inline(always)]
    fn has(&self, part: &str) -> bool {
        self.find_last(part).is_some()
    }
}

/// Whether the `N` bytes from `at` are equal but for case. In the words that are searched for, only
/// letters have the bit 0x40, and the bit 0x20 is then their case.
#[inline(always)]
fn eq_chunk<const N: usize>(text: &[u8], word: &[u8], at: usize) -> bool {
    let load = |bytes: &[u8]| {
        let mut eight = [0; 8];
        eight[..N].copy_from_slice(&bytes[at..at + N]);
        u64::from_le_bytes(eight)
    };
    let case_bits = (load(word) & 0x4040_4040_4040_4040) >> 1;
    (load(text) ^ load(word)) & !case_bits == 0
}

impl Caseless for [u8] {
    #[inline(always)]
    fn is(&self, word: &str) -> bool {
        let (word, len) = (word.as_bytes(), word.len());
        match len {
            _ if len != self.len() => false,
            8.. => {
                (0..len / 8).all(|at| eq_chunk::<8>(self, word, 8 * at))
                    && eq_chunk::<8>(self, word, len - 8)
            }
            4.. => eq_chunk::<4>(self, word, 0) && eq_chunk::<4>(self, word, len - 4),
            _ => (0..len).all(|at| eq_chunk::<1>(self, word, at)),
        }
    }

    #[inline(always)]
    fn after(&self, start: &str) -> Option<&Self> {
        let (first, rest) = self.split_at_checked(start.len())?;
        first.is(start).then_some(rest)
    }

    #[inline(always)]
    fn before(&self, end: &str) -> Option<&Self> {
        let (rest, last) = self.split_at_checked(self.len().checked_sub(end.len())?)?;
        last.is(end).then_some(rest)
    }

    #[inline(always)]
    fn find_last(&self, part: &str) -> Option<usize> {
        self.windows(part.len()).rposition(|window| window.is(part))
    }
}

impl Caseless for str {
    #[inline(always)]
    fn is(&self, word: &str) -> bool {
        self.as_bytes().is(word)
    }

    #[inline(always)]
    fn after(&self, start: &str) -> Option<&Self> {
        self.as_bytes()
            .after(start)
            .and_then(|_| self.get(start.len()..))
    }

    #[inline(always)]
    fn before(&self, end: &str) -> Option<&Self> {
        self.get(..self.as_bytes().before(end)?.len())
    }

    #[inline(always)]
    fn find_last(&self, part: &str) -> Option<usize> {
        self.as_bytes().find_last(part)
    }
}

/// The longest word that is ever matched.
const LONGEST: usize = 16;

/// The word in lower case, for a `match`. A word too long for the buffer matches nothing, so the result
/// is then empty.
#[inline(always)]
pub fn lowercased<'a>(word: &str, buffer: &'a mut [u8; LONGEST]) -> &'a [u8] {
    let buffer = buffer.get_mut(..word.len()).unwrap_or_default();
    for (lower, byte) in buffer.iter_mut().zip(word.bytes()) {
        *lower = byte.to_ascii_lowercase();
    }
    buffer
}

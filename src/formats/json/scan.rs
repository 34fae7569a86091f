//! Finds the ends of JSON values quickly, and gives up on whatever is not plainly valid.

/// Deeper values are left to the slow path, which enforces the limit on nesting.
const MOST_DEPTH: usize = 16;

/// A cursor in UTF-8 text. Each method skips one piece of JSON, or gives `None` to give up.
pub struct Scan<'a> {
    text: &'a [u8],
    at: usize,
    /// How many escapes, spaces outside strings, `NaN`s and `Infinity`s have been skipped. A value
    /// with none of them is plain, and can be copied as it is.
    irregularities: usize,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            at: 0,
            irregularities: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.at == self.text.len()
    }

    /// Skips an object. `take` gets each key and value, and whether both are plain.
    #[inline(always)]
    pub fn members(
        &mut self,
        depth: usize,
        mut take: impl FnMut(&'a [u8], &'a [u8], bool),
    ) -> Option<()> {
        self.elements(*b"{}", |scan| {
            let (key, is_key_plain) = scan.capture(Self::string)?;
            scan.spaces();
            scan.byte(b':').then_some(())?;
            scan.spaces();
            let (value, is_plain) = scan.capture(|scan| scan.value(depth))?;
            take(key, value, is_key_plain && is_plain);
            Some(())
        })
    }

    /// Gives the text that `skip` skips, and whether that text is plain.
    #[inline(always)]
    fn capture(&mut self, skip: impl FnOnce(&mut Self) -> Option<()>) -> Option<(&'a [u8], bool)> {
        let (start, irregularities) = (self.at, self.irregularities);
        skip(self)?;
        Some((
            &self.text[start..self.at],
            irregularities == self.irregularities,
        ))
    }

    #[inline(always)]
    fn elements(
        &mut self,
        [open, close]: [u8; 2],
        mut skip: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.byte(open).then_some(())?;
        self.spaces();
        if self.byte(close) {
            return Some(());
        }
        loop {
            skip(self)?;
            self.spaces();
            if !self.byte(b',') {
                return self.byte(close).then_some(());
            }
            self.spaces();
        }
    }

    #[inline(always)]
    fn value(&mut self, depth: usize) -> Option<()> {
        match self.text[self.at..] {
            [b'"', ..] => return self.string(),
            [b'[' | b'{', ..] => return self.nested(depth + 1),
            [b'n', b'u', b'l', b'l', ..] | [b't', b'r', b'u', b'e', ..] => self.at += 4,
            [b'f', b'a', b'l', b's', b'e', ..] => self.at += 5,
            [b'N' | b'I', ..] | [b'-', b'I', ..] => {
                self.at += non_finite_len(&self.text[self.at..])?;
                self.irregularities += 1;
            }
            _ => return self.number(),
        }
        Some(())
    }

    #[inline(never)]
    fn nested(&mut self, depth: usize) -> Option<()> {
        match self.text[self.at] {
            _ if depth > MOST_DEPTH => None,
            b'[' => self.elements(*b"[]", |scan| scan.value(depth)),
            _ => self.members(depth, |_, _, _| {}),
        }
    }

    #[inline(always)]
    fn number(&mut self) -> Option<()> {
        self.byte(b'-');
        if !self.byte(b'0') {
            self.digits()?;
        }
        if self.byte(b'.') {
            self.digits()?;
        }
        if self.byte(b'e') || self.byte(b'E') {
            let _has_sign = self.byte(b'-') || self.byte(b'+');
            self.digits()?;
        }
        Some(())
    }

    #[inline(always)]
    fn digits(&mut self) -> Option<()> {
        let digits = self.text[self.at..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit());
        let count = digits.count();
        self.at += count;
        (count > 0).then_some(())
    }

    #[inline(always)]
    fn string(&mut self) -> Option<()> {
        self.byte(b'"').then_some(())?;
        loop {
            self.at += plain_len(&self.text[self.at..]);
            if self.byte(b'"') {
                return Some(());
            }
            self.irregularities += 1;
            self.at += match &self.text[self.at..] {
                [b'\\', b'u', code @ ..] if code.get(..4)?.iter().all(u8::is_ascii_hexdigit) => 6,
                [b'\\', letter, ..] if unescaped(*letter).is_some() => 2,
                _ => return None,
            };
        }
    }

    #[inline(always)]
    fn spaces(&mut self) {
        while matches!(self.text.get(self.at), Some(b' ' | b'\t' | b'\r' | b'\n')) {
            (self.at, self.irregularities) = (self.at + 1, self.irregularities + 1);
        }
    }

    /// Skips the next byte if it is the `wanted` one, and says whether it was.
    #[inline(always)]
    fn byte(&mut self, wanted: u8) -> bool {
        let is_next = self.text.get(self.at) == Some(&wanted);
        if is_next {
            self.at += 1;
        }
        is_next
    }
}

/// Whether all of the text is plainly one object.
pub fn is_object(text: &[u8]) -> bool {
    let mut scan = Scan::new(text);
    scan.members(0, |_, _, _| {}).is_some() && scan.is_done()
}

/// The length of a `NaN` or `Infinity` at the start of `text`. Python writes them, though JSON has none.
pub fn non_finite_len(text: &[u8]) -> Option<usize> {
    let mut words = ["NaN", "Infinity", "-Infinity"].into_iter();
    words
        .find(|word| text.starts_with(word.as_bytes()))
        .map(str::len)
}

/// The byte that a letter stands for after a backslash.
pub fn unescaped(letter: u8) -> Option<u8> {
    let at = b"\"\\/bfnrt".iter().position(|&known| known == letter)?;
    Some(b"\"\\/\x08\x0c\n\r\t"[at])
}

/// How many bytes come before the first that a string must escape.
#[inline(always)]
pub fn plain_len(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    let (words, tail) = text.as_chunks::<8>();
    for (at, &word) in words.iter().enumerate() {
        // The lowest byte below `limit` gets its high bit set, and none before it does.
        let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
        let word = u64::from_le_bytes(word);
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        let found = (equal(b'"') | equal(b'\\') | below(word, b' ')) & (ONES << 7);
        if found != 0 {
            return 8 * at + found.trailing_zeros() as usize / 8;
        }
    }
    let is_plain = |&&byte: &&u8| !matches!(byte, b'"' | b'\\' | ..b' ');
    8 * words.len() + tail.iter().take_while(is_plain).count()
}

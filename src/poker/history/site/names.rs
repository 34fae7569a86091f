//! Finds whose name a line starts with. A name may hold any text, even the start of another's line.

use arrayvec::ArrayVec;

use crate::poker::showdown::MOST_SEATS;

#[derive(Default)]
pub struct Names<'a>(ArrayVec<Name<'a>, MOST_SEATS>);

struct Name<'a> {
    text: &'a str,
    /// The name's first 8 bytes, and a mask of as many bytes as it has. They rule out other names
    /// without a branch.
    start: u64,
    mask: u64,
}

#[inline(always)]
fn start_of(text: &str) -> u64 {
    match text.as_bytes().first_chunk() {
        Some(&start) => u64::from_le_bytes(start),
        None => text
            .bytes()
            .rfold(0, |all, byte| all << 8 | u64::from(byte)),
    }
}

impl<'a> Names<'a> {
    /// Adds the next seat's name, which is not empty.
    pub fn add(&mut self, text: &'a str) {
        let mask = u64::MAX >> (64 - 8 * text.len().min(8));
        let start = start_of(text);
        self.0.push(Name { text, start, mask });
    }

    /// The seat with the longest name that starts the text as a whole word, and the text after that
    /// name.
    #[inline(always)]
    pub fn find<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let (start, mut found) = (start_of(text), None::<(usize, &str)>);
        let mut likely = self.0.iter().rfold(0u32, |bits, name| {
            bits << 1 | u32::from(start & name.mask == name.start)
        });
        while likely != 0 {
            let seat = likely.trailing_zeros() as usize;
            likely &= likely - 1;
            let name = self.0[seat].text;
            let rest = if name.len() <= 8 {
                text.get(name.len()..)
            } else {
                text.strip_prefix(name)
            };
            if let Some(rest) = rest
                && matches!(rest.as_bytes(), [] | [b':' | b' ', ..])
                && found.is_none_or(|(_, other)| rest.len() < other.len())
            {
                found = Some((seat, rest));
            }
        }
        found
    }
}

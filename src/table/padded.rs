//! Text that can be copied and searched in pieces of one size.

/// Text is followed by this much padding, so that any stretch of it can be read in whole windows. A
/// copy of fixed size is a move or two, whereas one of varying size is a call and a mispredicted
/// branch.
pub const WINDOW: usize = 64;
/// Enough for most cells, and one move on most processors.
pub const HALF_WINDOW: usize = WINDOW / 2;

/// Where a stretch of some text lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

/// A stretch of text that can be read in whole windows.
#[derive(Clone, Copy)]
pub struct Padded<'a> {
    whole: &'a [u8],
    span: Span,
}

impl<'a> Padded<'a> {
    /// `whole` has at least a window after the span.
    #[inline(always)]
    pub fn new(whole: &'a [u8], span: Span) -> Self {
        Self { whole, span }
    }

    #[inline(always)]
    pub fn between(whole: &'a [u8], start: u32, end: u32) -> Self {
        let len = end - start;
        Self::new(whole, Span { start, len })
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.span.len as usize
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        let start = self.span.start as usize;
        &self.whole[start..start + self.len()]
    }

    #[inline(always)]
    pub fn append_to(self, out: &mut Vec<u8>) {
        let end = out.len() + self.len();
        // This copy is unconditional, or the compiler would merge it with the one below into a
        // call.
        out.extend_from_slice(&self.window(0)[..HALF_WINDOW]);
        if self.len() > HALF_WINDOW {
            out.extend_from_slice(&self.bytes()[HALF_WINDOW..]);
        }
        out.truncate(end);
    }

    /// The window that starts `offset` bytes into the text. Its bytes past the text's end are
    /// arbitrary.
    #[inline(always)]
    pub fn window(self, offset: usize) -> &'a [u8; WINDOW] {
        let start = self.span.start as usize + offset;
        let window = self.whole[start..start + WINDOW].first_chunk();
        window.expect("it has that length")
    }
}

//! What may stand between cards.

/// The commonest separators, which the fast paths skip.
static IS_GAP: [bool; 256] = {
    let (mut is_gap, mut rest) = ([false; 256], b" ,|-'\"[]".as_slice());
    while let [gap, after @ ..] = rest {
        (is_gap[*gap as usize], rest) = (true, after);
    }
    is_gap
};

#[inline(always)]
pub fn is_gap(byte: u8) -> bool {
    IS_GAP[usize::from(byte)]
}

/// Every separator that the full parser skips.
pub fn is_separator(c: char) -> bool {
    // U+FE0F follows a suit symbol that was typed as an emoji.
    c.is_whitespace() || ",|;/-–—_[](){}'\"\u{fe0f}".contains(c)
}

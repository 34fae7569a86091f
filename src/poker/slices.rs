//! Finds where a slice lies in the text that it was cut from.

/// The byte offset of `part`, which must be a slice of `text`.
#[inline(always)]
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

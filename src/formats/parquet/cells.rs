//! Formats the decoded values of a column as cells. Flat columns of text and of whole numbers have
//! fast loops of their own.

use super::leaf::{LENGTH_BYTES, Leaf, LeafEntries};
use super::scalar::ValueType;
use super::transpose::CellColumn;
use super::tree::{ColumnNode, Nesting};
use crate::formats::digits::{NUMBER_BYTES, format_number};
use crate::formats::json::needs_no_escape;
use crate::formats::limits::RECORD_BYTES;
use crate::table::{Span, WINDOW};

/// The span of a null. No text starts at 0 and no number is empty, so no value has this span.
const NULL: Span = Span { start: 0, len: 0 };

/// The cells of one column.
#[derive(Default)]
pub struct FormattedColumn {
    pub cells: CellColumn,
    /// `None` unless a fast loop made the cells.
    kind: Option<FlatKind>,
}

#[derive(Clone, Copy, PartialEq)]
enum FlatKind {
    Numbers,
    /// Each text has a spare byte on both sides.
    Texts,
}

impl FormattedColumn {
    /// Formats a column's rows with a fast loop. Gives `false` if none applies, and the cells are
    /// then meaningless.
    pub fn format_flat(&mut self, column: &ColumnNode, leaves: &[LeafEntries]) -> bool {
        let Nesting::Leaf(scalar) = column.nesting else {
            return false;
        };
        let (leaf, cells) = (leaves[column.leaves.start].leaf(), &mut self.cells);
        cells.spans.resize(leaf.defs.len(), NULL);
        self.kind = match (scalar, leaf.width) {
            // Cells far longer than the sampled ones can make a batch huge. Copying it would double
            // its memory.
            (ValueType::Text, None) if leaf.values.len() > RECORD_BYTES => None,
            (ValueType::Text, None) => texts(leaf, cells),
            (ValueType::Signed, Some(4)) => numbers(leaf, cells, i32::from_le_bytes),
            (ValueType::Unsigned, Some(4)) => numbers(leaf, cells, u32::from_le_bytes),
            (ValueType::Signed, Some(8)) => numbers(leaf, cells, i64::from_le_bytes),
            (ValueType::Unsigned, Some(8)) => numbers(leaf, cells, u64::from_le_bytes),
            _ => None,
        };
        self.kind.is_some()
    }

    /// Turns a fast loop's cells into JSON values in place. Gives `false` for other cells, and if a
    /// text needs an escape.
    pub fn make_json(&mut self) -> bool {
        let CellColumn { text, spans } = &mut self.cells;
        let is_quoted = self.kind == Some(FlatKind::Texts);
        if self.kind.is_none() || is_quoted && !needs_no_escape(text) {
            return false;
        }
        let start = text.len() as u32;
        text.extend_from_slice(b"null");
        text.extend([0; WINDOW]);
        for span in spans {
            if *span == NULL {
                *span = Span { start, len: 4 };
            } else if is_quoted {
                (span.start, span.len) = (span.start - 1, span.len + 2);
                text[span.start as usize] = b'"';
                text[(span.start + span.len - 1) as usize] = b'"';
            }
        }
        true
    }
}

/// Copies a padded leaf's values in one piece, and overwrites their lengths with spaces so that one
/// check of UTF-8 covers them all. Gives `None` if that check fails.
fn texts(leaf: &Leaf, CellColumn { text, spans }: &mut CellColumn) -> Option<FlatKind> {
    text.clone_from(&leaf.values);
    let (text, filled, mut end) = (&mut text[..], leaf.max_def, 0);
    for (span, &def) in spans.iter_mut().zip(&leaf.defs) {
        *span = if def == filled {
            let length = text[end as usize..end as usize + LENGTH_BYTES].first_chunk_mut()?;
            let len = u32::from_le_bytes(std::mem::replace(length, [b' '; _]));
            let start = end + LENGTH_BYTES as u32;
            end = start + len;
            Span { start, len }
        } else {
            NULL
        };
    }
    text[end as usize..].fill(b' ');
    simdutf8::basic::from_utf8(text).ok()?;
    Some(FlatKind::Texts)
}

/// Formats numbers `NUMBER_BYTES` apart. Gives `None` if one does not fit an `i64`.
fn numbers<const N: usize, T: TryInto<i64>>(
    leaf: &Leaf,
    CellColumn { text, spans }: &mut CellColumn,
    decode: impl Fn([u8; N]) -> T,
) -> Option<FlatKind> {
    text.resize(spans.len() * NUMBER_BYTES + WINDOW, 0);
    let (mut values, rooms) = (leaf.values.as_chunks().0.iter(), text.as_chunks_mut().0);
    let (cells, filled) = (spans.iter_mut().zip(&leaf.defs).zip(rooms), leaf.max_def);
    for (at, ((span, &def), room)) in cells.enumerate() {
        *span = if def == filled {
            let len = format_number(decode(*values.next()?).try_into().ok()?, room) as u32;
            let start = (at * NUMBER_BYTES) as u32;
            Span { start, len }
        } else {
            NULL
        };
    }
    Some(FlatKind::Numbers)
}

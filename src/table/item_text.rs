//! The text of an item whose tabs have a meaning.

use super::Row;

impl<'a> Row<'a> {
    /// As [`Self::item_text`], but a cell with tabs is not trimmed. The tabs at its ends may delimit
    /// the empty cells of a grid.
    pub fn item_text_with_tabs(self, column: Option<usize>) -> &'a str {
        let whole = column.and_then(|column| str::from_utf8(self.cell(column)).ok());
        let tabbed = whole.filter(|text| text.trim().contains('\t'));
        tabbed.unwrap_or_else(|| self.item_text(column))
    }
}

//! Turns columns of formatted cells into rows.

use crate::formats::limits::{Exceeded, RECORD_BYTES};
use crate::formats::typed::{CellUse, LONG_CELL_BYTES};
use crate::table::{HALF_WINDOW, Padded, Rows, SEPARATOR, Span, WINDOW};

/// One column of some rows, formatted.
#[derive(Default)]
pub struct CellColumn {
    /// Ends with a window of padding.
    pub text: Vec<u8>,
    pub spans: Vec<Span>,
}

impl CellColumn {
    /// Makes `count` cells of what `append` formats.
    pub fn format(
        &mut self,
        count: usize,
        cell_use: CellUse,
        mut append: impl FnMut(&mut Vec<u8>),
    ) {
        // A cell past its limit will be left empty or refused, so one byte past it is enough.
        let kept = match cell_use {
            CellUse::FormattedIfShort => LONG_CELL_BYTES + 1,
            _ => RECORD_BYTES + 1,
        };
        let Self { text, spans } = self;
        text.clear();
        spans.clear();
        // The run ends at a refused cell, so the cells after it are left empty.
        let mut is_refused = false;
        spans.extend((0..count).map(|_| {
            let start = text.len();
            if !is_refused {
                append(text);
            }
            text.truncate(start + kept);
            is_refused |= text.len() - start > RECORD_BYTES;
            let (start, len) = (start as u32, (text.len() - start) as u32);
            Span { start, len }
        }));
        text.extend([0; WINDOW]);
    }

    #[inline(always)]
    pub fn cell(&self, row: usize) -> Padded<'_> {
        Padded::new(&self.text, self.spans[row])
    }
}

/// Adds `count` rows of the cells of some columns. Each column's [`CellUse`] says which cells stay
/// empty.
pub fn push_columns<'a>(
    rows: &mut Rows,
    count: usize,
    columns: impl Iterator<Item = (&'a CellColumn, CellUse)>,
) -> Result<(), Exceeded> {
    let (blank, mut bytes) = (vec![Span { start: 0, len: 0 }; count], 0);
    let columns = Vec::from_iter(columns.map(|(column, cell_use)| {
        let (text, spans, most) = match cell_use {
            CellUse::Empty => (&[0; WINDOW][..], &blank, 0),
            CellUse::Formatted => (&column.text[..], &column.spans, u32::MAX),
            CellUse::FormattedIfShort => (&column.text[..], &column.spans, LONG_CELL_BYTES as u32),
        };
        bytes += count + spans.iter().map(|span| span.len as usize).sum::<usize>();
        (text, &spans[..count], most)
    }));
    let (mut end, first) = (rows.text.len(), rows.starts.len());
    rows.text.resize(end + bytes + HALF_WINDOW, 0);
    rows.starts.resize(first + count * rows.stride, 0);
    let (out, mut outcome) = (&mut rows.text[..], Ok(()));
    for (row, starts) in rows.starts[first..]
        .chunks_exact_mut(rows.stride)
        .enumerate()
    {
        let row_start = end;
        starts[0] = end as u32;
        for (next, &(text, spans, most)) in starts[1..].iter_mut().zip(&columns) {
            let cell = Padded::new(text, spans[row]);
            if cell.len() < HALF_WINDOW {
                let room = &mut out[end..end + HALF_WINDOW];
                room.copy_from_slice(&cell.window(0)[..HALF_WINDOW]);
                room[cell.len()] = SEPARATOR;
                end += cell.len() + 1;
            } else {
                end += put_long(cell.bytes(), most as usize, &mut out[end..]);
            }
            *next = end as u32;
        }
        if end - row_start > RECORD_BYTES {
            outcome = Err(Exceeded::Record);
            break;
        }
        rows.len += 1;
    }
    rows.text.truncate(end);
    outcome
}

/// Writes a cell, unless it has more than `most` bytes, and a separator. Gives their length.
#[cold]
fn put_long(cell: &[u8], most: usize, room: &mut [u8]) -> usize {
    let len = if cell.len() > most { 0 } else { cell.len() };
    room[..len].copy_from_slice(&cell[..len]);
    room[len] = SEPARATOR;
    len + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths of the cells that values of these lengths become, and the bytes that the column
    /// held.
    fn pushed(lens: &[usize], cell_use: CellUse) -> Result<(Vec<usize>, usize), Exceeded> {
        let (mut column, mut rows, mut left) =
            (CellColumn::default(), Rows::default(), lens.iter());
        column.format(lens.len(), cell_use, |text| {
            text.extend(vec![b'x'; *left.next().unwrap()])
        });
        rows.reset(1);
        push_columns(&mut rows, lens.len(), [(&column, cell_use)].into_iter())?;
        let cells = (0..rows.len).map(|row| rows.row(row).cell(0).len());
        Ok((cells.collect(), column.text.len()))
    }

    #[test]
    fn long_cells_that_are_only_watched_are_neither_kept_nor_held() {
        let lens = [0, 31, 32, 2048, 2049, 500_000, 2 << 20, 1];
        let (cells, held) = pushed(&lens, CellUse::FormattedIfShort).unwrap();
        assert_eq!(cells, [0, 31, 32, 2048, 0, 0, 0, 1]);
        assert!(held < 10_000, "{held}");
    }

    #[test]
    fn no_cell_is_held_after_a_refused_one() {
        let mut column = CellColumn::default();
        column.format(9, CellUse::Formatted, |text| {
            text.extend(vec![b'x'; 2 << 20])
        });
        assert!(column.text.len() < 2 << 20);
    }

    #[test]
    fn a_cell_that_is_needed_is_whole_or_refused() {
        let lens = [2049, (1 << 20) - 1, 1];
        assert_eq!(pushed(&lens, CellUse::Formatted).unwrap().0, lens);
        for len in [1 << 20, 2 << 20] {
            assert!(matches!(
                pushed(&[1, len], CellUse::Formatted),
                Err(Exceeded::Record)
            ));
        }
    }
}

//! The cells of one input row.

/// A view of one row's cells, which are UTF-8 and free of CSV quoting.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    text: &'a [u8],
    /// Where each cell starts, and where one more would. One separator byte follows every cell.
    starts: &'a [u32],
    /// Whether cells may still have their quotes around them.
    is_quoted: bool,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn new(text: &'a [u8], starts: &'a [u32]) -> Self {
        Self {
            text,
            starts,
            is_quoted: false,
        }
    }

    /// A row whose cells lose their outer quotes as they are read. Those inside stay doubled.
    #[inline]
    pub fn quoted(text: &'a [u8], starts: &'a [u32]) -> Self {
        Self {
            text,
            starts,
            is_quoted: true,
        }
    }

    pub fn width(self) -> usize {
        self.starts.len() - 1
    }

    /// The cell in `column`; a short row reads as if padded with empty cells.
    #[inline]
    pub fn cell(self, column: usize) -> &'a [u8] {
        match self.starts.get(column..) {
            Some(&[start, next, ..]) => match &self.text[start as usize..next as usize - 1] {
                [b'"', inner @ .., b'"'] if self.is_quoted => inner,
                cell => cell,
            },
            _ => &[],
        }
    }

    /// Reads `N` cells in a row, from `first` on, if the row has them.
    #[inline(always)]
    pub fn map_cells<const N: usize, T>(
        self,
        first: usize,
        read: impl Fn(&[u8]) -> T,
    ) -> Option<[T; N]> {
        let bounds = self.starts.get(first..)?.get(..=N)?;
        Some(std::array::from_fn(|at| {
            read(&self.text[bounds[at] as usize..bounds[at + 1] as usize - 1])
        }))
    }

    /// The cell in `column` without the spaces around it.
    pub fn trimmed(self, column: usize) -> &'a str {
        str::from_utf8(self.cell(column)).unwrap_or_default().trim()
    }

    /// Whether every cell from `column` on is empty or only spaces.
    pub fn is_blank_from(self, column: usize) -> bool {
        (column..self.width()).all(|column| self.cell(column).trim_ascii().is_empty())
    }
}

/// Reusable storage for cells that cannot be read where they lie.
pub struct RowBuffer {
    text: Vec<u8>,
    starts: Vec<u32>,
}

impl Default for RowBuffer {
    fn default() -> Self {
        Self {
            text: Vec::new(),
            starts: vec![0],
        }
    }
}

impl RowBuffer {
    pub fn clear(&mut self) {
        self.text.clear();
        self.starts.truncate(1);
    }

    #[inline]
    pub fn push(&mut self, cell: &[u8]) {
        self.text.extend_from_slice(cell);
        self.text.push(b',');
        self.starts.push(self.text.len() as u32);
    }

    /// Adds the inside of a quoted cell, in which quotes are doubled.
    #[inline]
    pub fn push_unescaped(&mut self, mut inner: &[u8]) {
        while let Some(quote) = inner.iter().position(|&byte| byte == b'"') {
            self.text.extend_from_slice(&inner[..=quote]);
            inner = inner.get(quote + 2..).unwrap_or_default();
        }
        self.push(inner);
    }

    /// All the cells as one row.
    pub fn row(&self) -> Row<'_> {
        Row::new(&self.text, &self.starts)
    }

    /// The cells as rows of `width`.
    pub fn rows(&self, width: usize) -> impl Iterator<Item = Row<'_>> {
        let bounds = self.starts.windows(width + 1).step_by(width);
        bounds.map(|starts| Row::new(&self.text, starts))
    }
}

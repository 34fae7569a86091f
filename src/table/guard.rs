//! Checks on every row what the sample could not show.

use std::sync::Arc;

use super::{Reject, Row, Rows};

type Faults = Vec<(usize, Reject)>;
type FindFaults = dyn Fn(&Rows, &mut Faults) + Send + Sync;

/// An assumption about a column that is not read. A row that contradicts it is not scored.
#[derive(Clone)]
pub struct Guard {
    pub column: usize,
    find_faults: Arc<FindFaults>,
}

impl Guard {
    /// `is_suspect` must be quick enough for every cell, and `check` sees only the rows that it picks.
    pub fn new(
        column: usize,
        is_suspect: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
        check: impl Fn(Row) -> Result<(), Reject> + Send + Sync + 'static,
    ) -> Self {
        let find_faults = Arc::new(move |rows: &Rows, faults: &mut Faults| {
            let cells = rows.items(0..rows.len).column(column);
            for (row, cell) in cells.enumerate() {
                if is_suspect(cell) {
                    faults.extend(check(rows.row(row)).err().map(|reject| (row, reject)));
                }
            }
        });
        Self {
            column,
            find_faults,
        }
    }

    /// The rows that contradict the assumption, in order.
    pub fn faults(&self, rows: &Rows) -> Faults {
        let mut faults = Vec::new();
        (self.find_faults)(rows, &mut faults);
        faults
    }
}

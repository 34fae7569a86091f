//! Checks on every row what the sample could not show.

use std::sync::Arc;

use super::{Reject, Row, Rows};

/// How many distinct harmless cells a block remembers, to spare them the slow test. Most guarded
/// columns have no more.
const MOST_REMEMBERED: usize = 8;

type Faults = Vec<(usize, Reject)>;
type FindFaults = dyn Fn(&Rows) -> Faults + Send + Sync;

/// An assumption about a column that the job does not read. A row that contradicts the assumption
/// is rejected.
#[derive(Clone)]
pub struct Guard {
    pub column: usize,
    find_faults: Arc<FindFaults>,
}

impl Guard {
    /// The tests form a funnel: `glance` sees every cell and must be fast, `is_suspect` sees the
    /// cells that `glance` picks, and `check` sees the rows of suspect cells.
    pub fn new(
        column: usize,
        glance: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
        is_suspect: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
        check: impl Fn(Row) -> Result<(), Reject> + Send + Sync + 'static,
    ) -> Self {
        let find_faults = Arc::new(move |rows: &Rows| {
            let (mut faults, mut harmless) = (Vec::new(), Vec::new());
            for (row, cell) in rows.items(0..rows.len).column(column).enumerate() {
                if !glance(cell) || harmless.contains(&cell) {
                    continue;
                }
                if is_suspect(cell) {
                    faults.extend(check(rows.row(row)).err().map(|reject| (row, reject)));
                } else if harmless.len() < MOST_REMEMBERED {
                    harmless.push(cell);
                }
            }
            faults
        });
        Self {
            column,
            find_faults,
        }
    }

    /// The rows that contradict the assumption, in order.
    pub fn faults(&self, rows: &Rows) -> Faults {
        (self.find_faults)(rows)
    }
}

//! The standings: the first rows of the table that a command makes of its accounts.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::numbers::rounded_cell;
use crate::table::{GeneratedTable, Results, Rows, clipped, with_commas};

const ROWS_SHOWN: usize = 20;
const NAME_BYTES: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// How many rows the whole table has.
    #[serde(rename = "all")]
    total_rows: usize,
}

impl Standings {
    /// `None` for a table without rows.
    pub fn of(table: &GeneratedTable) -> Option<Self> {
        let (nothing, mut results) = (Rows::one_of_no_cells(), Results::new(&table.columns));
        for number in 0..table.rows.min(ROWS_SHOWN) {
            (table.fill)(number as u64, &mut results.row(nothing.row(0)));
        }
        results.pad();
        let cell = |row, column| {
            let mut text = Vec::new();
            results.append(results.value(row, column), column, &mut text);
            clipped(String::from_utf8_lossy(&text).into(), NAME_BYTES)
        };
        let row = |row| {
            (0..results.width())
                .map(|column| cell(row, column))
                .collect()
        };
        (table.rows > 0).then(|| Self {
            header: table
                .columns
                .iter()
                .map(|column| column.name.clone())
                .collect(),
            rows: (0..results.len()).map(row).collect(),
            total_rows: table.rows,
        })
    }

    pub fn table(&self, item: &str) -> Markup {
        html! {
            h3 {
                "Standings"
                @if self.total_rows > self.rows.len() {
                    ": the " (self.rows.len()) " of " (with_commas(self.total_rows as u128)) " with most " (item) "s"
                }
            }
            div.standings { table.chart {
                thead { tr {
                    @for (at, name) in self.header.iter().enumerate() { th.number[at > 0] { (name.replace('_', " ")) } }
                } }
                tbody {
                    @for row in &self.rows { tr {
                        @for (at, cell) in row.iter().enumerate() {
                            @if at == 0 { td { (cell) } } @else { td.number.loss[cell.starts_with('-')] { (rounded_cell(cell)) } }
                        }
                    } }
                }
            } }
        }
    }
}

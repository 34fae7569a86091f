//! Notices a column that one file reads and another file passes over because its cells do not
//! parse. Within one file such cells would be rejected, so their rows must not be scored as if the
//! column were absent.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::table::{Role, Sample, excerpt};

/// A column's index, and the name of a detail that the column may give.
type Reading = (usize, &'static str);

/// The columns that one file reads as details, and the columns that it would read if they parsed.
#[derive(Default)]
pub struct DetailColumns {
    read: Vec<Reading>,
    unreadable: Vec<Reading>,
}

impl DetailColumns {
    pub fn of(sample: &Sample) -> Self {
        let detail = |(&column, role): (&usize, &Role)| match role {
            &Role::Detail(detail) => Some((column, detail)),
            _ => None,
        };
        Self {
            read: sample.roles.iter().filter_map(detail).collect(),
            unreadable: sample.unreadable_as.clone(),
        }
    }
}

/// For each reading, the first file in which it succeeds and the first in which it fails.
#[derive(Default)]
pub struct Agreement(BTreeMap<Reading, [Option<String>; 2]>);

impl Agreement {
    /// Fails if the file disagrees with an earlier one. `names` are the column names that all files
    /// share.
    pub fn add(&mut self, file: &str, readings: &DetailColumns, names: &[String]) -> Result<()> {
        for (side, readings) in [&readings.read, &readings.unreadable]
            .into_iter()
            .enumerate()
        {
            for &(column, detail) in readings {
                let files = self.0.entry((column, detail)).or_default();
                files[side].get_or_insert_with(|| file.to_owned());
                if let [Some(reader), Some(other)] = files {
                    let (name, number) = (excerpt(&names[column]), column + 1);
                    bail!(
                        "{other}: column {name:?} gives the {detail} in {reader}, but cannot be read \
                         so here; mend it, or add --ignore-column {number}"
                    );
                }
            }
        }
        Ok(())
    }
}

//! Judges JSON keys that first appear after the sample. Such a key is treated as a column that is
//! empty in the sample. The output has no column for it, so its row is rejected if the job would
//! have read the key, or if a guard objects to its value.

use std::collections::HashMap;

use super::Job;
use crate::table::{
    ErrorKind, Guard, LateCell, Reject, Row, Rows, Sample, excerpt, for_shell, same_name,
};

/// The late keys that one worker has met.
pub struct LateNames<'a> {
    job: &'a dyn Job,
    sample: &'a Sample,
    /// The guards of each key, or `None` if the job would read the key.
    met: HashMap<String, Option<Vec<Guard>>>,
    /// One row with a late value at its end.
    widened: Rows,
}

impl<'a> LateNames<'a> {
    pub fn new(job: &'a dyn Job, sample: &'a Sample) -> Self {
        Self {
            job,
            sample,
            met: HashMap::new(),
            widened: Rows::default(),
        }
    }

    /// Rejects the rows whose late cells may change their results.
    pub fn reject_rows(&mut self, rows: &mut Rows) {
        for LateCell { row, name, value } in std::mem::take(&mut rows.late_cells) {
            if self.may_bear(rows.row(row), &name, &value) {
                let cause = format!(
                    "the key {:?} may bear on the result, but the first rows lack it; add --add-key {}",
                    excerpt(&name),
                    for_shell(&name)
                );
                let reject = Reject::new(ErrorKind::Illegal, cause);
                rows.unreadable.push_back((row, reject));
            }
        }
    }

    fn may_bear(&mut self, row: Row, key: &str, value: &str) -> bool {
        let (job, sample) = (self.job, self.sample);
        let guards = self.met.entry(key.to_owned());
        let Some(guards) = guards.or_insert_with(|| guards_of(job, sample, key)) else {
            let words = job.recogniser().vocabulary;
            return !(words.is_blank)(value) || (words.is_withheld)(value);
        };
        let cells = (0..sample.width()).map(|column| row.cell(column));
        self.widened.reset(sample.width() + 1);
        self.widened.push(cells.chain([value.as_bytes()]));
        self.widened.finish(None);
        guards
            .iter()
            .any(|guard| !guard.faults(&self.widened).is_empty())
    }
}

/// The guards that the job would put on an extra, empty column named `key`. `None` if the job would
/// read that column or refuse the sample.
fn guards_of(job: &dyn Job, sample: &Sample, key: &str) -> Option<Vec<Guard>> {
    // In the sample, the key would have replaced the path's column of the same name.
    let mut of_path = sample.own_width()..sample.width();
    if of_path.any(|at| same_name(&sample.names[at], key) && sample.is_looked_at(at)) {
        return None;
    }
    let widen = |row: &Vec<String>| [row, &[String::new()][..]].concat();
    let mut wider = Sample {
        names: [&sample.names, &[key.to_owned()][..]].concat(),
        rows: sample.rows.iter().map(widen).collect(),
        ..sample.unplanned()
    };
    let is_unread = job.plan(&mut wider).is_ok() && !wider.roles.contains_key(&sample.width());
    wider.guards.retain(|guard| guard.column == sample.width());
    is_unread.then_some(wider.guards)
}

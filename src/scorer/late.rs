//! Names that the sample did not have, such as late keys of JSON. Such a name has no column, so
//! its row is rejected if the job would have read it.

use std::collections::HashMap;

use super::Job;
use crate::table::{ErrorKind, LateCell, Reject, Role, Rows, Sample, excerpt, for_shell};

/// The values of one key with which the job is asked to plan again. Only a key's name, or one
/// of a few words such as the name of a rule set, makes it bear on a result without being an item.
const VALUES_TRIED: usize = 16;

/// The late keys that one worker has met.
pub struct LateNames<'a> {
    job: &'a dyn Job,
    sample: &'a Sample,
    /// For each key some of its values, and whether the job would read them.
    met: HashMap<String, Vec<(String, bool)>>,
}

impl<'a> LateNames<'a> {
    pub fn new(job: &'a dyn Job, sample: &'a Sample) -> Self {
        let met = HashMap::new();
        Self { job, sample, met }
    }

    /// Makes the rows unreadable whose late cells may bear on their results.
    pub fn reject_rows(&mut self, rows: &mut Rows) {
        let unreadable = &mut rows.unreadable;
        for LateCell { row, name, value } in rows.late_cells.drain(..) {
            if let Err(reject) = self.check(&name, &value) {
                unreadable.push_back((row, reject));
            }
        }
    }

    fn check(&mut self, key: &str, value: &str) -> Result<(), Reject> {
        let (job, sample) = (self.job, self.sample);
        let tried = self.met.entry(key.to_owned()).or_default();
        let is_read = match tried.iter().find(|(known, _)| known == value) {
            _ if (job.recogniser().vocabulary.is_blank)(value) => false,
            Some(&(_, is_read)) => is_read,
            None if tried.len() < VALUES_TRIED => {
                let is_read = would_read(job, sample, key, value);
                tried.push((value.to_owned(), is_read));
                is_read
            }
            None => {
                let is_item = || (job.recogniser().weigh)(&[value.to_owned()]) > 0;
                tried.iter().all(|&(_, is_read)| is_read)
                    || is_item() && would_read(job, sample, key, value)
            }
        };
        if !is_read {
            return Ok(());
        }
        let cause = format!(
            "the key {:?} may bear on the result, but the first rows lack it; add --add-key {}",
            excerpt(key),
            for_shell(key)
        );
        Err(Reject::new(ErrorKind::Illegal, cause))
    }
}

/// Whether the job would read a further column that held `value`, or have doubts about it.
fn would_read(job: &dyn Job, sample: &Sample, key: &str, value: &str) -> bool {
    let widen = |row: &Vec<String>| [row, &[value.to_owned()][..]].concat();
    let mut wider = Sample {
        names: [&sample.names, &[key.to_owned()][..]].concat(),
        rows: sample.rows.iter().map(widen).collect(),
        warnings: Vec::new(),
        guards: Vec::new(),
        ..sample.clone()
    };
    let is_users = |role: &Role| matches!(role, Role::Ignored | Role::Label(_));
    wider.roles.retain(|_, role| is_users(role));
    job.plan(&mut wider).is_err()
        || wider.roles.contains_key(&sample.width())
        || wider.warnings.len() > sample.warnings.len()
}

//! Keys that the first rows did not have. Such a key has no column, so a row is rejected if the
//! command would have read it.

use std::collections::BTreeMap;

use crate::table::{Command, ErrorKind, Reject, Role, Sample, excerpt, for_shell, is_blank};

/// The values of one key with which the command is asked to plan again. Only a key's name, or one
/// of a few words such as a game's name, makes it bear on a result without being an item.
const VALUES_TRIED: usize = 16;

/// The late keys that one worker has met.
pub struct LateKeys<'a> {
    command: &'a dyn Command,
    sample: &'a Sample,
    /// For each key some of its values, and whether the command would read them.
    met: BTreeMap<String, Vec<(String, bool)>>,
}

impl<'a> LateKeys<'a> {
    pub fn new(command: &'a dyn Command, sample: &'a Sample) -> Self {
        let met = BTreeMap::new();
        Self {
            command,
            sample,
            met,
        }
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &String> {
        self.met.keys()
    }

    pub fn check(&mut self, key: &str, value: &str) -> Result<(), Reject> {
        let (command, sample) = (self.command, self.sample);
        let tried = self.met.entry(key.to_owned()).or_default();
        let is_read = match tried.iter().find(|(known, _)| known == value) {
            _ if is_blank(value) => false,
            Some(&(_, is_read)) => is_read,
            None if tried.len() < VALUES_TRIED => {
                let is_read = would_read(command, sample, key, value);
                tried.push((value.to_owned(), is_read));
                is_read
            }
            None => {
                let is_item = || (command.recogniser().weigh)(&[value.to_owned()]) > 0;
                tried.iter().all(|&(_, is_read)| is_read)
                    || is_item() && would_read(command, sample, key, value)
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

/// Whether the command would read a further column that held `value`, or have doubts about it.
fn would_read(command: &dyn Command, sample: &Sample, key: &str, value: &str) -> bool {
    let widen = |row: &Vec<String>| [row, &[value.to_owned()][..]].concat();
    let mut wider = Sample {
        names: [&sample.names, &[key.to_owned()][..]].concat(),
        rows: sample.rows.iter().map(widen).collect(),
        warnings: Vec::new(),
        ..sample.clone()
    };
    wider
        .roles
        .retain(|_, role| matches!(role, Role::Ignored | Role::Label(_)));
    command.plan(&mut wider).is_err()
        || wider.roles.contains_key(&sample.width())
        || wider.warnings.len() > sample.warnings.len()
}

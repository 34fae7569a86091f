//! Finds the columns that flags name, and gives them their roles.

use anyhow::{Result, bail, ensure};

use super::{Role, Sample};

impl Sample {
    /// Gives `columns` their role. A column past the last, as in an empty file, gets none.
    pub fn assign(&mut self, columns: &[usize], role: Role) -> Result<()> {
        for &column in columns.iter().filter(|&&at| at < self.names.len()) {
            let before = self.roles.insert(column, role.clone());
            ensure!(
                before != Some(Role::Ignored) || matches!(role, Role::Ignored | Role::Label(_)),
                "{} cannot be both read as {role} and {}",
                self.describe(&[column]),
                self.why_only_copied(column)
            );
        }
        Ok(())
    }

    fn why_only_copied(&self, column: usize) -> &'static str {
        if self.file_column == Some(column) {
            "added by --file-column, which is only copied"
        } else {
            "left out by --ignore-column"
        }
    }

    /// Gives the column that a flag names the role of a detail. An empty file has no such column.
    pub fn take(&mut self, name: &Option<String>, detail: &'static str) -> Result<Option<usize>> {
        let name = name.as_ref().filter(|_| self.width() > 0);
        let column = name.map(|name| self.select_one(name)).transpose()?;
        self.assign(column.as_slice(), Role::Detail(detail))?;
        Ok(column)
    }

    /// The columns that `list` picks: names, numbers from 1 or ranges, joined by commas.
    pub fn select(&self, list: &str) -> Result<Vec<usize>> {
        // A name may itself hold a comma or a dash.
        if let Some(column) = self.find(list)? {
            return Ok(vec![column]);
        }
        let mut columns = Vec::new();
        for part in list.split(',') {
            if let Some(column) = self.find(part)? {
                columns.push(column);
            } else if let Some((first, last)) = self.range(part) {
                ensure!(first <= last, "the column range {part} runs backwards");
                columns.extend(first..=last);
            } else {
                bail!("no column {part:?}; the columns are {}", self.listing());
            }
        }
        Ok(columns)
    }

    /// The single column that `name` picks.
    pub fn select_one(&self, name: &str) -> Result<usize> {
        match self.select(name)?[..] {
            [column] => Ok(column),
            _ => bail!("{name:?} names several columns where one is needed"),
        }
    }

    /// The column with this number or name. An exact name wins over one in another letter case.
    pub(super) fn find(&self, name: &str) -> Result<Option<usize>> {
        let name = name.trim();
        let number = name.parse().ok().filter(|n| (1..=self.width()).contains(n));
        if let Some(number) = number {
            return Ok(Some(number - 1));
        }
        let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let columns = 0..self.width();
            columns.filter(|&at| same(self.names[at].trim())).collect()
        };
        let mut found = matching(&|other| other == name);
        if found.is_empty() {
            found = matching(&|other| other.to_lowercase() == name.to_lowercase());
        }
        if let [first, second, ..] = found[..] {
            let (first, second) = (first + 1, second + 1);
            bail!("columns {first} and {second} are both named {name:?}; give the number instead");
        }
        Ok(found.pop())
    }

    fn range(&self, text: &str) -> Option<(usize, usize)> {
        text.match_indices('-').find_map(|(dash, _)| {
            let end = |name| self.find(name).ok().flatten();
            end(&text[..dash]).zip(end(&text[dash + 1..]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_picked_by_name_number_and_range() {
        let mut sample = Sample::of("id, Hole ,a-b,x,river");
        sample.names[3] = "x,y".into();
        assert_eq!(sample.select("HOLE,5").unwrap(), [1, 4]);
        assert_eq!(sample.select("2-4").unwrap(), [1, 2, 3]);
        assert_eq!(sample.select("a-b-river").unwrap(), [2, 3, 4]);
        assert_eq!(sample.select("x,y").unwrap(), [3]);
        for bad in ["0", "6", "4-2", "turn", ""] {
            assert!(sample.select(bad).is_err(), "{bad}");
        }
    }
}

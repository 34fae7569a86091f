//! Columns as the user names them: in flags, which give them roles, and in messages.

use anyhow::{Result, bail, ensure};

use super::{Role, Sample, excerpt};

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

    /// The columns that are read, and as what: `a+b as item, label`.
    pub fn columns_read(&self) -> String {
        let mut uses: Vec<(&Role, Vec<usize>)> = Vec::new();
        for (&column, role) in &self.roles {
            match uses.iter_mut().rfind(|(known, _)| *known == role) {
                Some((_, columns)) => columns.push(column),
                None if *role == Role::Ignored => {}
                None => uses.push((role, vec![column])),
            }
        }
        let tell = |(role, columns): (&Role, Vec<usize>)| match self.joined_names(&columns) {
            names if names == role.to_string() => names,
            names => format!("{names} as {role}"),
        };
        uses.into_iter().map(tell).collect::<Vec<_>>().join(", ")
    }

    fn joined_names(&self, columns: &[usize]) -> String {
        const MOST_LISTED: usize = 4;
        let name = |&column: &usize| match self.names[column].trim() {
            "" => format!("column {}", column + 1),
            name => excerpt(name).into_owned(),
        };
        match columns {
            [first, .., last] if columns.len() > MOST_LISTED && last - first < columns.len() => {
                format!("{} to {}", name(first), name(last))
            }
            _ => columns.iter().map(name).collect::<Vec<_>>().join("+"),
        }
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

    /// How to name `columns` on a command line.
    pub fn flag_value(&self, columns: &[usize]) -> String {
        let name_or_number = |&column: &usize| {
            let name = self.heading(column);
            // Anything else would need quoting for the shell, or fill the screen.
            let is_word =
                name.chars().all(|c| c.is_alphanumeric() || c == '_') && excerpt(name) == name;
            if !name.is_empty() && is_word && self.find(name).ok() == Some(Some(column)) {
                name.to_owned()
            } else {
                (column + 1).to_string()
            }
        };
        match columns {
            [first, _, .., last] if columns.iter().copied().eq(*first..=*last) => {
                format!("{}-{}", first + 1, last + 1)
            }
            _ => Vec::from_iter(columns.iter().map(name_or_number)).join(","),
        }
    }

    /// How to speak of `columns` in a message.
    pub fn describe(&self, columns: &[usize]) -> String {
        let name = |column: usize| excerpt(self.names[column].trim());
        match *columns {
            [] => "no column".to_owned(),
            [only] => format!("column {:?}", name(only)),
            [first, second] => format!("columns {:?} and {:?}", name(first), name(second)),
            [first, .., last] => format!("columns {:?} to {:?}", name(first), name(last)),
        }
    }

    /// The first column names, for a message.
    pub fn listing(&self) -> String {
        const SHOWN: usize = 20;
        let names = self.names.iter().take(SHOWN);
        let names = Vec::from_iter(names.map(|name| format!("{:?}", excerpt(name.trim()))));
        names.join(", ") + if self.width() > SHOWN { ", …" } else { "" }
    }

    fn find(&self, name: &str) -> Result<Option<usize>> {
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

    #[test]
    fn names_that_a_shell_would_act_on_are_spelled_as_numbers() {
        let sample = Sample::of("mine,$(reboot),twin,twin");
        assert_eq!(sample.flag_value(&[0, 1]), "mine,2");
        assert_eq!(sample.flag_value(&[3]), "4");
        assert_eq!(sample.flag_value(&[1, 2, 3]), "2-4");
    }

    #[test]
    fn the_columns_read_are_told_by_role() {
        let mut sample = Sample::of("id,a,b,c,d,e,board,flop,,note");
        for (columns, role) in [
            (&[1, 2, 3, 4, 5][..], Role::Item("hand".into())),
            (&[6], Role::Detail("board")),
            (&[7, 8], Role::Label("rank".into())),
            (&[9], Role::Ignored),
        ] {
            sample.assign(columns, role).unwrap();
        }
        assert_eq!(
            sample.columns_read(),
            "a to e as hand, board, flop+column 9 as label for rank"
        );
        assert_eq!(Vec::from_iter(sample.columns()), [0]);
        assert!(sample.assign(&[9], Role::Detail("game")).is_err());
    }
}

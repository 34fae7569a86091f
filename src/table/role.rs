//! What each column of a file is used for. One without a role is only copied.

use std::fmt;

use anyhow::{Result, ensure};

use super::{Sample, excerpt};

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// Holds the item, or one player's. A row that is blank in all such columns has none.
    Item(String),
    /// Holds something else that the results depend on, such as a board.
    Detail(&'static str),
    /// Is compared with the result of this name.
    Label(String),
    /// The user has said that it is only copied.
    Ignored,
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Item(name) => out.write_str(name),
            Self::Detail(name) => out.write_str(name),
            Self::Label(result) => write!(out, "label for {result}"),
            Self::Ignored => out.write_str("ignored"),
        }
    }
}

impl Sample {
    /// Gives `columns` their role. Those past the last are an empty file's, and get none.
    pub fn assign(&mut self, columns: &[usize], role: Role) -> Result<()> {
        for &column in columns.iter().filter(|&&at| at < self.names.len()) {
            let before = self.roles.insert(column, role.clone());
            ensure!(
                before != Some(Role::Ignored) || matches!(role, Role::Ignored | Role::Label(_)),
                "{} cannot be both read as {role} and left out by --ignore-column",
                self.describe(&[column])
            );
        }
        Ok(())
    }

    /// Reads the column that a flag names, if it does, as a detail. An empty file has none.
    pub fn take(&mut self, name: &Option<String>, detail: &'static str) -> Result<Option<usize>> {
        let name = name.as_ref().filter(|_| self.width() > 0);
        let column = name.map(|name| self.select_one(name)).transpose()?;
        self.assign(column.as_slice(), Role::Detail(detail))?;
        Ok(column)
    }

    /// The columns that hold the item, or the players' items.
    pub fn item_columns(&self) -> impl Iterator<Item = usize> {
        let roles = self.roles.iter();
        let items = roles.filter(|(_, role)| matches!(role, Role::Item(_)));
        items.map(|(&column, _)| column).chain(self.item_column)
    }

    /// Whether the job or an audit looks at the cells of a column.
    pub fn is_looked_at(&self, column: usize) -> bool {
        let role = self.roles.get(&column);
        role.is_some_and(|role| *role != Role::Ignored) || self.watched.contains(&column)
    }

    /// The columns that are read, and as what: `holding as hand, flop+turn+river as board`.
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
}

#[cfg(test)]
mod tests {
    use super::*;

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

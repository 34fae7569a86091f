//! How messages name columns.

use super::{Role, Sample, excerpt};

impl Sample {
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

    /// How to speak of `columns` in a message. A name that several columns share comes with its
    /// column's number.
    pub fn describe(&self, columns: &[usize]) -> String {
        let name = |column: usize| {
            let name = self.names[column].trim();
            match self
                .names
                .iter()
                .filter(|other| other.trim() == name)
                .count()
            {
                1 => format!("{:?}", excerpt(name)),
                _ => format!("{} ({:?})", column + 1, excerpt(name)),
            }
        };
        match *columns {
            [] => "no column".to_owned(),
            [only] => format!("column {}", name(only)),
            [first, second] => format!("columns {} and {}", name(first), name(second)),
            [first, .., last] => format!("columns {} to {}", name(first), name(last)),
        }
    }

    /// The first column names, for a message.
    pub fn listing(&self) -> String {
        const SHOWN: usize = 20;
        let names = self.names.iter().take(SHOWN);
        let names = Vec::from_iter(names.map(|name| format!("{:?}", excerpt(name.trim()))));
        names.join(", ") + if self.width() > SHOWN { ", …" } else { "" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_of_one_name_are_told_apart_by_their_numbers() {
        let sample = Sample::of("id,hand,hand");
        assert_eq!(sample.describe(&[0]), r#"column "id""#);
        assert_eq!(sample.describe(&[1]), r#"column 2 ("hand")"#);
        assert_eq!(sample.describe(&[0, 2]), r#"columns "id" and 3 ("hand")"#);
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

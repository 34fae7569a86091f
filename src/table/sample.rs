//! The columns and first rows of a file, from which a command chooses what to read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail, ensure};

use super::{Role, excerpt};

/// Words that name the columns of any table, and never those of an item.
const COMMON_NAMES: &str = "id no nr num number row index idx name names who user date time ts \
    timestamp note notes comment comments remark remarks memo tag tags label source url table \
    game variant event session position pos stack pot bet net won win amount rake ante blind \
    blinds straddle allin chips rebuy rebuys level round street count type flag extra other misc \
    score points result outcome winner winners class rank status action decision move error";

/// What detection found at the start of a file, and what a command makes of it.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// The header's cells, or `c1`, `c2`… without one.
    pub names: Vec<String>,
    pub has_header: bool,
    /// The first data rows, trimmed, each as wide as `names`.
    pub rows: Arc<[Vec<String>]>,
    /// For a file that is not a table: the cell, past the named ones, that holds the item.
    pub item_column: Option<usize>,
    /// For a log: the name of its format. The cell after an item's has its first line.
    pub log_format: Option<&'static str>,
    /// Columns that have a use already, and so are no candidates for another.
    pub roles: BTreeMap<usize, Role>,
    /// Columns without a role whose cells the job looks at all the same. Others may come empty.
    pub watched: BTreeSet<usize>,
    /// The columns that are seats in the files given with this one, as the first of those names them.
    pub shared_items: BTreeMap<usize, String>,
    pub warnings: Vec<String>,
}

/// The value that occurs most often; of several, the greatest.
pub fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
    commonest.map(|(value, _)| value)
}

/// Whether a name ends with a word such as `id`, `note` or `pot`, and so is that of plain data.
pub fn is_common_name(name: &str) -> bool {
    static KNOWN: LazyLock<BTreeSet<&str>> = LazyLock::new(|| COMMON_NAMES.split(' ').collect());
    let words = Sample::words(name);
    let last = words
        .iter()
        .rfind(|word| !word.starts_with(char::is_numeric));
    last.is_some_and(|last| KNOWN.contains(&**last))
}

impl Sample {
    /// A header and rows, with commas between the cells.
    #[cfg(test)]
    pub fn of(text: &str) -> Self {
        let mut lines = text
            .lines()
            .map(|line| line.split(',').map(String::from).collect());
        Self {
            names: lines.next().unwrap(),
            has_header: true,
            rows: lines.collect(),
            ..Self::default()
        }
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The columns that have no role yet.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|column| !self.roles.contains_key(column))
    }

    /// The sampled cells of a column that are not empty.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let cells = self.rows.iter().map(move |row| row[column].as_str());
        cells.filter(|cell| !cell.is_empty())
    }

    /// A column's name as the header gives it; empty without one.
    pub fn heading(&self, column: usize) -> &str {
        if self.has_header {
            self.names[column].trim()
        } else {
            ""
        }
    }

    /// A column's heading in its [`plain`](Self::plain) form.
    pub fn key(&self, column: usize) -> String {
        Self::plain(self.heading(column))
    }

    /// A column's key without its last number or letter, which is the same for a series of columns:
    /// `p1_card2`, `p1_0` and `p1b` all belong to player 1.
    pub fn stem(&self, column: usize) -> String {
        let mut words = Self::words(self.heading(column));
        let is_number = |word: &str| word.starts_with(char::is_numeric);
        match &words[..] {
            [.., last] if is_number(last) => words.pop(),
            [.., number, letter] if is_number(number) && letter.len() == 1 => words.pop(),
            _ => None,
        };
        words.concat()
    }

    /// A column's key without its numbers, which is the same for `p1_cards` and `p2_cards`.
    pub fn pattern(&self, column: usize) -> String {
        self.key(column).replace(char::is_numeric, "")
    }

    /// The words and numbers of a name, in lower case: `kanDora_2` has three.
    pub fn words(name: &str) -> Vec<String> {
        let (mut words, mut before) = (Vec::<String>::new(), ' ');
        for letter in name.chars() {
            let goes_on = before.is_alphanumeric()
                && before.is_numeric() == letter.is_numeric()
                && !(before.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                _ if !letter.is_alphanumeric() => {}
                Some(word) if goes_on => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
            before = letter;
        }
        words
    }

    /// A name in lower case without spaces or punctuation, so that `Win Tile` is `win_tile`.
    pub fn plain(name: &str) -> String {
        let letters = name.chars().filter(|letter| letter.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect()
    }

    /// The column with one of `names`; the earlier name wins.
    pub fn named(&self, names: &[&str]) -> Option<usize> {
        let find = |name: &&str| {
            let key = Self::plain(name);
            self.columns().find(|&column| self.key(column) == key)
        };
        names.iter().find_map(find)
    }

    /// The other columns that have the same name as this one.
    pub fn namesakes(&self, column: usize) -> impl Iterator<Item = usize> {
        let key = self.key(column);
        let columns = self.columns().filter(move |&other| other != column);
        columns.filter(move |&other| !key.is_empty() && self.key(other) == key)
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
            let name = self.names[column].trim();
            // Anything else would need quoting for the shell, or fill the screen.
            let is_word =
                name.chars().all(|c| c.is_alphanumeric() || c == '_') && excerpt(name) == name;
            if self.has_header && is_word && self.find(name).ok() == Some(Some(column)) {
                name.to_owned()
            } else {
                (column + 1).to_string()
            }
        };
        match columns {
            [first, _, .., last] if columns.iter().copied().eq(*first..=*last) => {
                format!("{}-{}", first + 1, last + 1)
            }
            _ => columns
                .iter()
                .map(name_or_number)
                .collect::<Vec<_>>()
                .join(","),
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
        let names: Vec<_> = names
            .map(|name| format!("{:?}", excerpt(name.trim())))
            .collect();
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
    fn a_series_of_columns_has_one_stem() {
        let sample = Sample::of("p1_card2,P1b,hand1_0,hand10,Card 3,board");
        let stems = Vec::from_iter(sample.columns().map(|column| sample.stem(column)));
        assert_eq!(stems, ["p1card", "p1", "hand1", "hand", "card", "board"]);
    }

    #[test]
    fn names_that_a_shell_would_act_on_are_spelled_as_numbers() {
        let sample = Sample::of("mine,$(reboot),twin,twin");
        assert_eq!(sample.flag_value(&[0, 1]), "mine,2");
        assert_eq!(sample.flag_value(&[3]), "4");
        assert_eq!(sample.flag_value(&[1, 2, 3]), "2-4");
    }
}

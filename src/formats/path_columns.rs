//! The columns that a file gets from its path: those of folders named `KEY=VALUE`, as Hive
//! partitions a table, and that of `--file-column`.

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;

use crate::table::{Role, Sample, excerpt, same_name};

const HIVE_NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// The name and the cell of each column that the path `file` gives. A folder's key is passed over if
/// it is among the file's `own` column names, and an inner folder overrides an outer one.
pub fn path_columns(
    file: &str,
    own: &[String],
    file_column: Option<&str>,
) -> Result<Vec<(String, String)>> {
    let is_own = |name: &str| own.iter().any(|other| same_name(other, name));
    let mut columns = Vec::<(String, String)>::new();
    for folder in folders_of(file) {
        let Some((key, value)) = folder.split_once('=').filter(|(key, _)| !key.is_empty()) else {
            continue;
        };
        let decoded = |text| {
            let fault = || format!("{file}: the % codes in {folder:?} are no UTF-8; rename it");
            percent_decode_str(text)
                .decode_utf8()
                .ok()
                .with_context(fault)
        };
        let key = decoded(key)?;
        if !is_own(&key) {
            let value = decoded(if value == HIVE_NULL { "" } else { value })?.into_owned();
            match columns.iter_mut().find(|(name, _)| same_name(name, &key)) {
                Some((_, outer)) => *outer = value,
                None => columns.push((key.into_owned(), value)),
            }
        }
    }
    if let Some(name) = file_column {
        ensure!(
            !is_own(name) && !columns.iter().any(|(key, _)| same_name(key, name)),
            "{file}: there is a column {:?} already; give --file-column another name",
            excerpt(name)
        );
        columns.push((name.to_owned(), file.to_owned()));
    }
    Ok(columns)
}

/// The folders that the file is in, outermost first, with `.` and `..` resolved.
fn folders_of(file: &str) -> Vec<&str> {
    let mut folders = Vec::new();
    for name in file.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(folders.pop()),
            _ => folders.push(name),
        }
    }
    folders.pop();
    folders
}

/// Appends the columns of the path `file` to a `sample`, unless the file is empty and has no columns.
pub fn add_path_columns(sample: &mut Sample, file: &str, file_column: Option<&str>) -> Result<()> {
    if sample.width() == 0 {
        return Ok(());
    }
    for (name, cell) in path_columns(file, &sample.names, file_column)? {
        for row in std::sync::Arc::make_mut(&mut sample.rows) {
            row.push(cell.trim().to_owned());
        }
        sample.names.push(name);
        sample.path_cells.push(cell);
    }
    if file_column.is_some() {
        sample.file_column = Some(sample.width() - 1);
        sample.roles.insert(sample.width() - 1, Role::Ignored);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_folders_around_a_file_give_columns() {
        for (file, wanted) in [
            ("a=1.csv", ""),
            ("/=1/plain/a=b=c/x", "a:b=c"),
            ("a=1/b=2/A=3/x", "a:3 b:2"),
            ("../a=1/b=2/.//../x", "a:1"),
            ("HAND=%ff/rake=5%/x", "rake:5%"),
        ] {
            let columns = path_columns(file, &["hand".into()], None).unwrap();
            let columns = columns.iter().map(|(name, cell)| format!("{name}:{cell}"));
            assert_eq!(Vec::from_iter(columns).join(" "), wanted);
        }
    }
}

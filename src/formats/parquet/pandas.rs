//! The JSON in which pandas describes a frame's index and the labels of its columns.

use parquet::file::metadata::KeyValue;
use serde_json::{Value, json};

use crate::formats::json::with_nan_as_null;

pub const KEY: &str = "pandas";

#[derive(Clone)]
pub struct PandasMetadata(Value);

/// An index that the file stores only as its first value and its step.
#[derive(Clone, Copy)]
pub struct RangeIndex {
    start: i64,
    step: i64,
}

impl RangeIndex {
    pub fn at(self, row: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(row as i64))
    }
}

impl PandasMetadata {
    pub fn parse(text: &str) -> Option<Self> {
        let json: Value = serde_json::from_slice(&with_nan_as_null(text.as_bytes())).ok()?;
        json["columns"].is_array().then_some(Self(json))
    }

    pub fn into_pair(self) -> KeyValue {
        KeyValue::new(KEY.into(), self.0.to_string())
    }

    /// Describes a range index as a stored column, and gives the range and the column's name.
    /// An unnamed range 0, 1, 2… holds no information, and is stored only if `stores_any`.
    pub fn store_range_index(
        &mut self,
        rows: u64,
        stores_any: bool,
        is_taken: impl Fn(&str) -> bool,
    ) -> Option<(RangeIndex, String)> {
        let [range] = &self.0["index_columns"].as_array()?[..] else {
            return None;
        };
        let number = |key| range[key].as_i64();
        let (start, stop, step) = (number("start")?, number("stop")?, number("step")?);
        let span = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
        let len = (span.max(0) as u64).div_ceil(step.unsigned_abs().max(1));
        let label = range["name"].clone();
        if !stores_any && label.is_null() && start == 0 && (step == 1 || rows < 2) {
            return None;
        }
        // A tool that took rows out may have left the old range. pandas ignores such a range too.
        if len != rows {
            self.0["index_columns"] = json!([]);
            return None;
        }
        let named = label.as_str().map_or(label.to_string(), str::to_owned);
        let named = (!label.is_null()).then_some(named);
        let unnamed = (0..).map(|level| format!("__index_level_{level}__"));
        let mut names = named.into_iter().chain(unnamed);
        let name = names.find(|name| !name.is_empty() && !is_taken(name))?;
        self.0["index_columns"] = json!([name]);
        self.add_column(label, &name, "int64");
        Some((RangeIndex { start, step }, name))
    }

    /// Makes the type of the column labels admit further `names`. pandas casts every label to that
    /// type, and cannot open a file in which a cast fails.
    pub fn admit_names<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        let Some(Value::Array(levels)) = self.0.get_mut("column_indexes") else {
            return;
        };
        let mut are_numbers = false;
        for level in levels.iter_mut().filter(|level| level.is_object()) {
            let kind = level["pandas_type"].as_str().unwrap_or_default();
            if !["unicode", "string", "bytes"].contains(&kind) {
                let numbers = ["int", "uint", "float"];
                are_numbers = numbers.iter().any(|start| kind.starts_with(start));
                level["pandas_type"] = "mixed".into();
                level["numpy_type"] = "object".into();
            }
        }
        if let depth @ 2.. = levels.len() {
            // The label of a column under several levels is a tuple in Python's notation.
            for name in names {
                let label = format!("({}{})", Value::from(name), ", ''".repeat(depth - 1));
                self.add_column(label.into(), name, "object");
            }
        } else if are_numbers {
            let index = self.0["index_columns"].as_array();
            let index = index.cloned().unwrap_or_default();
            for column in self.columns() {
                let label = column["name"].as_str().and_then(|name| name.parse().ok());
                if let Some(number) = label.filter(|_| !index.contains(&column["field_name"])) {
                    column["name"] = Value::Number(number);
                }
            }
        }
    }

    /// Describes further columns of text. A part of a partitioned frame still lists the columns
    /// that became its folders, with types that pandas would fail to cast text to.
    pub fn add_text(&mut self, names: &[String]) {
        let mut unlisted = Vec::new();
        for name in names {
            let mut columns = self.columns().iter_mut();
            match columns.find(|column| column["field_name"] == **name) {
                Some(column) => *column = column_entry(column["name"].take(), name, "object"),
                None => unlisted.push(&**name),
            }
        }
        self.admit_names(unlisted.into_iter());
    }

    /// Forgets the frame's `attrs`, unless another frame has the same.
    pub fn keep_shared_attributes(&mut self, other: Option<&Self>) {
        if other.is_none_or(|other| other.0["attributes"] != self.0["attributes"]) {
            self.0["attributes"] = json!({});
        }
    }

    fn columns(&mut self) -> &mut Vec<Value> {
        let columns = self.0["columns"].as_array_mut();
        columns.expect("parsing has checked the columns")
    }

    fn add_column(&mut self, label: Value, name: &str, kind: &str) {
        self.columns().push(column_entry(label, name, kind));
    }
}

fn column_entry(label: Value, name: &str, kind: &str) -> Value {
    json!({
        "name": label, "field_name": name, "pandas_type": kind, "numpy_type": kind, "metadata": null
    })
}

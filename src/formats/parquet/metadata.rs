//! A file's own keys and values, and which of them stay true of an output.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::pandas::{self, PandasMetadata};

/// The starts of keys that list a file's columns for one reader, which would not see the results.
const SCHEMA_KEYS: [&str; 8] = [
    "ARROW:schema",
    "avro.schema",
    "iceberg.schema",
    "org.apache.spark.sql.parquet.row.metadata",
    "parquet.avro.schema",
    "parquet.proto.",
    "thrift.",
    "writer.model.name",
];
const GEO_KEY: &str = "geo";

#[derive(Clone, Default)]
pub struct KeyValues {
    pairs: Vec<(String, Option<String>)>,
    pub pandas: Option<PandasMetadata>,
}

impl KeyValues {
    /// Takes the first value of each key.
    pub fn new(pairs: impl Iterator<Item = (String, Option<String>)>) -> Self {
        let (mut kept, mut seen) = (Self::default(), std::collections::HashSet::new());
        for (key, value) in pairs.filter(|(key, _)| seen.insert(key.clone())) {
            if key == pandas::KEY {
                kept.pandas = value.as_deref().and_then(PandasMetadata::parse);
            } else if !SCHEMA_KEYS.iter().any(|start| key.starts_with(start)) {
                kept.pairs.push((key, value));
            }
        }
        kept
    }

    /// Keeps what is true of another file's rows too. What pandas and GeoParquet say of the columns
    /// stays, and any other pair only if both files have it.
    pub fn join(&mut self, other: &Self) -> Result<()> {
        let (geo, other_geo) = (self.unbounded_geo(), other.unbounded_geo());
        if let Some((ours, theirs)) = geo.as_ref().zip(other_geo) {
            ensure!(
                ours["columns"] == theirs["columns"],
                "its geometry has other coordinates or another encoding than that of the files \
                 before; score the files one by one"
            );
        }
        let is_shared = |pair: &_| other.pairs.contains(pair);
        self.pairs
            .retain(|pair| pair.0 != GEO_KEY && is_shared(pair));
        self.pairs
            .extend(geo.map(|geo| (GEO_KEY.into(), Some(geo.to_string()))));
        if let Some(pandas) = &mut self.pandas {
            pandas.keep_shared_attributes(other.pandas.as_ref());
        }
        Ok(())
    }

    /// GeoParquet's metadata without the bounds and the kinds of geometry of one file's rows.
    fn unbounded_geo(&self) -> Option<Value> {
        let (_, text) = self.pairs.iter().find(|(key, _)| key == GEO_KEY)?;
        let mut geo: Value = serde_json::from_str(text.as_ref()?).ok()?;
        for column in geo.get_mut("columns")?.as_object_mut()?.values_mut() {
            column.as_object_mut()?.remove("bbox");
            column["geometry_types"] = Value::Array(Vec::new());
        }
        Some(geo)
    }

    /// The pairs of a file that has some more columns.
    pub fn beside<'a>(
        mut self,
        names: impl Iterator<Item = &'a str>,
    ) -> Vec<(String, Option<String>)> {
        if let Some(mut pandas) = self.pandas {
            pandas.admit_names(names);
            self.pairs.push((pandas::KEY.into(), Some(pandas.encode())));
        }
        self.pairs
    }
}

//! A file's own keys and values, and which of them stay true of an output.

use anyhow::{Result, ensure};
use parquet::file::metadata::KeyValue;
use serde_json::Value;

use super::pandas::{self, PandasMetadata};

/// The prefixes of keys under which other tools keep their own schemas. Such a schema would hide the
/// result columns from its tool, so it is dropped.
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
    pairs: Vec<KeyValue>,
    pub pandas: Option<PandasMetadata>,
}

impl KeyValues {
    /// Takes the first value of each key.
    pub fn new(pairs: impl Iterator<Item = KeyValue>) -> Self {
        let (mut kept, mut seen) = (Self::default(), std::collections::HashSet::new());
        for pair in pairs.filter(|pair| seen.insert(pair.key.clone())) {
            if pair.key == pandas::KEY {
                kept.pandas = pair.value.as_deref().and_then(PandasMetadata::parse);
            } else if !SCHEMA_KEYS.iter().any(|start| pair.key.starts_with(start)) {
                kept.pairs.push(pair);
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
        let is_shared = |pair: &KeyValue| pair.key != GEO_KEY && other.pairs.contains(pair);
        self.pairs.retain(is_shared);
        let geo = geo.map(|geo| KeyValue::new(GEO_KEY.into(), geo.to_string()));
        self.pairs.extend(geo);
        if let Some(pandas) = &mut self.pandas {
            pandas.keep_shared_attributes(other.pandas.as_ref());
        }
        Ok(())
    }

    /// GeoParquet's metadata without the bounds and the kinds of geometry of one file's rows.
    fn unbounded_geo(&self) -> Option<Value> {
        let pair = self.pairs.iter().find(|pair| pair.key == GEO_KEY)?;
        let mut geo: Value = serde_json::from_str(pair.value.as_ref()?).ok()?;
        for column in geo.get_mut("columns")?.as_object_mut()?.values_mut() {
            column.as_object_mut()?.remove("bbox");
            column["geometry_types"] = Value::Array(Vec::new());
        }
        Some(geo)
    }

    /// The pairs for the footer of a file that has further columns with these `names`.
    pub fn into_pairs<'a>(mut self, names: impl Iterator<Item = &'a str>) -> Vec<KeyValue> {
        if let Some(mut pandas) = self.pandas {
            pandas.admit_names(names);
            self.pairs.push(pandas.into_pair());
        }
        self.pairs
    }
}

//! The output's schema, and what is carried over from the input's metadata.

use std::sync::Arc;

use anyhow::Result;
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{SchemaDescriptor, Type};

use super::Input;
use super::arrow::{self, ArrowSchema};
use crate::formats::{Copied, Layout};
use crate::table::{Column, Kind};

/// The keys of metadata that stays true beside more columns. Any other might hide the results, as
/// Spark's would.
const KEPT_KEYS: [&str; 2] = ["pandas", "geo"];

/// As many as 64 bits hold.
pub const AMOUNT_DIGITS: i32 = 18;

fn input_of(layout: &Layout) -> Option<&Input> {
    match &layout.copied {
        Copied::Records(input) | Copied::Chunks(input) => Some(input),
        Copied::Cells | Copied::Members => None,
    }
}

pub fn schema(layout: &Layout) -> Result<SchemaDescriptor> {
    let mut fields = match input_of(layout) {
        Some(input) => input.schema().root_schema().get_fields().to_vec(),
        None => {
            let names = layout.distinct_copied_names().into_iter();
            names
                .map(|name| field(&name, Kind::Text))
                .collect::<Result<_>>()?
        }
    };
    for Column { name, kind, .. } in &layout.results {
        fields.push(field(name, *kind)?);
    }
    let root = Type::group_type_builder("schema")
        .with_fields(fields)
        .build()?;
    Ok(SchemaDescriptor::new(root.into()))
}

fn field(name: &str, kind: Kind) -> Result<Arc<Type>> {
    let places = Kind::AMOUNT_PLACES as i32;
    let (physical, logical) = match kind {
        Kind::Text | Kind::Word(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Kind::Integer => (Physical::INT64, None),
        Kind::Decimal { .. } => (Physical::DOUBLE, None),
        Kind::Amount => (
            Physical::INT64,
            Some(LogicalType::decimal(places, AMOUNT_DIGITS)),
        ),
        Kind::Boolean => (Physical::BOOLEAN, None),
    };
    let mut builder = Type::primitive_type_builder(name, physical).with_logical_type(logical);
    if let Kind::Amount = kind {
        builder = builder.with_precision(AMOUNT_DIGITS).with_scale(places);
    }
    Ok(builder
        .with_repetition(Repetition::OPTIONAL)
        .build()?
        .into())
}

pub fn key_values(layout: &Layout) -> Option<Vec<KeyValue>> {
    let file = input_of(layout)?.metadata.file_metadata();
    let kept = file
        .key_value_metadata()?
        .iter()
        .filter(|pair| KEPT_KEYS.contains(&&*pair.key));
    let extended = ArrowSchema::of(file).map(|mut schema| {
        if let Copied::Records(_) = layout.copied {
            schema.forget_orders();
        }
        KeyValue::new(arrow::KEY.into(), schema.encode_with(&layout.results))
    });
    Some(kept.cloned().chain(extended).collect())
}

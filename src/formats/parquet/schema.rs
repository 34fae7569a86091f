//! The output's schema, and what is carried over from the input's metadata.

use std::sync::Arc;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{SchemaDescriptor, Type};
use polars_arrow_format::ipc::{self as arrow, planus};

use super::Input;
use crate::formats::guard::guarded;
use crate::formats::{Copied, Layout};
use crate::table::{Column, Kind};

/// Arrow's readers get from this what Parquet's types cannot say: categories, time zones, durations.
const ARROW_SCHEMA: &str = "ARROW:schema";
/// These stay true beside more columns. Any other might hide the results, as Spark's would.
const KEPT: [&str; 2] = ["pandas", "geo"];
/// An Arrow message starts with this and its length.
const CONTINUATION: [u8; 4] = [0xFF; 4];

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
    let (physical, logical) = match kind {
        Kind::Text | Kind::Word(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Kind::Integer => (Physical::INT64, None),
        Kind::Decimal { .. } => (Physical::DOUBLE, None),
        Kind::Boolean => (Physical::BOOLEAN, None),
    };
    let builder = Type::primitive_type_builder(name, physical).with_logical_type(logical);
    Ok(builder
        .with_repetition(Repetition::OPTIONAL)
        .build()?
        .into())
}

pub fn key_values(layout: &Layout) -> Option<Vec<KeyValue>> {
    let found = input_of(layout)?
        .metadata
        .file_metadata()
        .key_value_metadata()?;
    let carry = |KeyValue { key, value }: &KeyValue| {
        let value = match (&**key, value.as_ref()?) {
            // No reader can use a schema that does not decode, so it is left behind.
            (ARROW_SCHEMA, value) => guarded(|| with_results(value, &layout.results)).ok()?,
            (key, value) => KEPT.contains(&key).then(|| value.clone())?,
        };
        Some(KeyValue::new(key.clone(), value))
    };
    Some(found.iter().filter_map(carry).collect())
}

/// An encoded Arrow schema with more fields.
fn with_results(encoded: &str, results: &[Column]) -> Result<String> {
    use planus::ReadAsRoot;
    let bytes = BASE64_STANDARD.decode(encoded)?;
    let body = bytes.strip_prefix(&CONTINUATION).unwrap_or(&bytes).get(4..);
    let mut message = arrow::Message::try_from(arrow::MessageRef::read_as_root(
        body.context("no message")?,
    )?)?;
    let Some(arrow::MessageHeader::Schema(schema)) = &mut message.header else {
        anyhow::bail!("no schema");
    };
    schema
        .fields
        .get_or_insert_default()
        .extend(results.iter().map(arrow_field));
    let mut body = planus::Builder::new().finish(&message, None).to_vec();
    body.resize(body.len().next_multiple_of(8), 0);
    let len = (body.len() as u32).to_le_bytes();
    Ok(BASE64_STANDARD.encode([&CONTINUATION, &len, &body[..]].concat()))
}

fn arrow_field(column: &Column) -> arrow::Field {
    let (bit_width, is_signed, precision) = (64, true, arrow::Precision::Double);
    let kind = match column.kind {
        Kind::Text | Kind::Word(_) => arrow::Type::Utf8(Box::default()),
        Kind::Integer => arrow::Type::Int(
            arrow::Int {
                bit_width,
                is_signed,
            }
            .into(),
        ),
        Kind::Decimal { .. } => {
            arrow::Type::FloatingPoint(arrow::FloatingPoint { precision }.into())
        }
        Kind::Boolean => arrow::Type::Bool(Box::default()),
    };
    arrow::Field {
        name: Some(column.name.clone()),
        nullable: true,
        type_: Some(kind),
        children: Some(Vec::new()),
        ..arrow::Field::default()
    }
}

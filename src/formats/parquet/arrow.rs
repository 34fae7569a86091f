//! The Arrow schema that many writers store beside Parquet's own. It says what that cannot:
//! categories, time zones and durations.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::file::metadata::FileMetaData;
use polars_arrow_format::ipc::{self as arrow, planus};

use super::schema::AMOUNT_DIGITS;
use crate::formats::guard::guarded;
use crate::table::{Column, Kind};

pub const KEY: &str = "ARROW:schema";
/// A message starts with this and its length.
const CONTINUATION: [u8; 4] = [0xFF; 4];

pub struct ArrowSchema(arrow::Schema);

impl ArrowSchema {
    /// `None` also if it does not decode, since then no reader can use it.
    pub fn of(file: &FileMetaData) -> Option<Self> {
        use planus::ReadAsRoot;
        let stored = file
            .key_value_metadata()?
            .iter()
            .find(|pair| pair.key == KEY)?;
        let decode = || -> Result<_> {
            let bytes = BASE64_STANDARD.decode(stored.value.as_ref().context("no value")?)?;
            let body = bytes.strip_prefix(&CONTINUATION).unwrap_or(&bytes).get(4..);
            let message = arrow::MessageRef::read_as_root(body.context("no message")?)?;
            Ok(arrow::Message::try_from(message)?.header)
        };
        match guarded(decode).ok()?? {
            arrow::MessageHeader::Schema(schema) => Some(Self(*schema)),
            _ => None,
        }
    }

    /// How many decimal places of a second a column counts, if it holds durations.
    pub fn duration_places(&self, column: usize) -> Option<usize> {
        match self.0.fields.as_ref()?.get(column)?.type_.as_ref()? {
            arrow::Type::Duration(duration) => Some(3 * duration.unit as usize),
            _ => None,
        }
    }

    /// The order of categories is that of a column's dictionary, unless its metadata lists them.
    /// Rows that are encoded anew have none, and a wrong order is worse than none.
    pub fn forget_orders(&mut self) {
        for field in self.0.fields.iter_mut().flatten() {
            if let Some(dictionary) = &mut field.dictionary {
                dictionary.is_ordered &= field.custom_metadata.iter().flatten().next().is_some();
            }
        }
    }

    pub fn encode_with(mut self, results: &[Column]) -> String {
        self.0
            .fields
            .get_or_insert_default()
            .extend(results.iter().map(arrow_field));
        let message = arrow::Message {
            version: arrow::MetadataVersion::V5,
            header: Some(arrow::MessageHeader::Schema(self.0.into())),
            ..arrow::Message::default()
        };
        let mut body = planus::Builder::new().finish(&message, None).to_vec();
        body.resize(body.len().next_multiple_of(8), 0);
        let len = (body.len() as u32).to_le_bytes();
        BASE64_STANDARD.encode([&CONTINUATION, &len, &body[..]].concat())
    }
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
        Kind::Amount => {
            let (precision, scale) = (AMOUNT_DIGITS, Kind::AMOUNT_PLACES as i32);
            arrow::Type::Decimal(
                arrow::Decimal {
                    precision,
                    scale,
                    bit_width: 128,
                }
                .into(),
            )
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

#[cfg(test)]
mod tests {
    use parquet::file::metadata::KeyValue;
    use parquet::schema::types::{SchemaDescriptor, Type};

    use super::*;

    #[test]
    fn results_join_the_fields_that_were_there() {
        let unit = arrow::TimeUnit::Microsecond;
        let wait = arrow::Field {
            type_: Some(arrow::Type::Duration(arrow::Duration { unit }.into())),
            ..arrow::Field::default()
        };
        let (fields, rank) = (Some(vec![wait.clone()]), Column::new("rank", Kind::Integer));
        let schema = ArrowSchema(arrow::Schema {
            fields,
            ..arrow::Schema::default()
        });
        let stored = KeyValue::new(KEY.into(), schema.encode_with(std::slice::from_ref(&rank)));
        let root = SchemaDescriptor::new(Type::group_type_builder("m").build().unwrap().into());
        let read = ArrowSchema::of(&FileMetaData::new(
            1,
            0,
            None,
            Some(vec![stored]),
            root.into(),
            None,
        ))
        .unwrap();
        assert_eq!(
            [0, 1].map(|column| read.duration_places(column)),
            [Some(6), None]
        );
        assert_eq!(read.0.fields, Some(vec![wait, arrow_field(&rank)]));
    }
}

//! The Arrow schema that many writers store beside Parquet's own. Only Arrow's tells of
//! categories, time zones, durations and extension types.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::file::metadata::FileMetaData;
use polars_arrow_format::ipc::{self as arrow, planus};

use crate::formats::guard::guarded;
use crate::table::Kind;

/// The digits of a decimal that 64 bits hold.
pub const AMOUNT_DIGITS: i32 = 18;
pub const KEY: &str = "ARROW:schema";
/// A message starts with these bytes and its length.
const CONTINUATION: [u8; 4] = [0xFF; 4];

const EXTENSION_PREFIX: &str = "ARROW:extension:";

#[derive(Clone)]
pub struct ArrowSchema(arrow::Schema);

/// What Arrow's schema adds to the meaning of a leaf.
#[derive(Default)]
pub struct ArrowHint {
    /// The decimal places of a second that a duration counts.
    pub duration_places: Option<usize>,
    /// The names and parameters of the extension types around the leaf, each after a space.
    pub extension: String,
    /// Whether the leaf is of dates or times, which some writers store as bare integers.
    pub is_temporal: bool,
    pub is_ordered: bool,
}

impl ArrowSchema {
    /// `None` also for a schema that does not decode, since no reader can use that.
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

    fn fields(&self) -> &[arrow::Field] {
        self.0.fields.as_deref().unwrap_or_default()
    }

    pub fn fits(&self, columns: usize, leaves: usize) -> bool {
        (self.fields().len(), self.hints().len()) == (columns, leaves)
    }

    /// One for each leaf.
    pub fn hints(&self) -> Vec<ArrowHint> {
        let mut hints = Vec::new();
        add_hints(self.fields(), "", &mut hints);
        hints
    }

    /// The file's keys and values, of which Arrow keeps a copy.
    pub fn pairs(&self) -> impl Iterator<Item = (String, Option<String>)> {
        let pairs = self.0.custom_metadata.iter().flatten().cloned();
        pairs.filter_map(|pair| Some((pair.key?, pair.value)))
    }

    pub fn push(&mut self, name: &str, kind: Kind) {
        self.0
            .fields
            .get_or_insert_default()
            .push(arrow_field(name, kind));
    }

    /// Gives a column the type that it has in `other`, or else that of text.
    pub fn retype(&mut self, column: usize, other: Option<&Self>) {
        let field = &mut self.0.fields.get_or_insert_default()[column];
        *field = arrow::Field {
            name: field.name.take(),
            nullable: true,
            ..other.map_or(arrow_field("", Kind::Text), |other| {
                other.fields()[column].clone()
            })
        };
    }

    pub fn make_nullable(&mut self, column: usize) {
        make_nullable(&mut self.0.fields.get_or_insert_default()[column]);
    }

    /// Widens the types to hold the values of another file, whose leaves have the same meanings.
    pub fn join(&mut self, other: Option<&Self>) {
        join_fields(&mut self.0.fields, other.map_or(&[], Self::fields));
    }

    /// The order of categories is that of a leaf's dictionary, unless its metadata lists them.
    /// `has_order` says for each leaf whether that dictionary is kept; a wrong order is worse than none.
    pub fn keep_orders(&mut self, mut has_order: impl Iterator<Item = bool>) {
        keep_orders(self.0.fields.get_or_insert_default(), &mut has_order);
    }

    pub fn encode(mut self, pairs: &[(String, Option<String>)]) -> String {
        let pairs = pairs.iter().cloned().map(|(key, value)| arrow::KeyValue {
            key: Some(key),
            value: value.or(Some(String::new())),
        });
        self.0.custom_metadata = Some(pairs.collect());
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

fn children(field: &arrow::Field) -> &[arrow::Field] {
    field.children.as_deref().unwrap_or_default()
}

fn metadata(field: &arrow::Field) -> &[arrow::KeyValue] {
    field.custom_metadata.as_deref().unwrap_or_default()
}

fn add_hints(fields: &[arrow::Field], outer: &str, hints: &mut Vec<ArrowHint>) {
    for field in fields {
        let mut extension = outer.to_owned();
        for part in ["name", "metadata"] {
            let key = Some(format!("{EXTENSION_PREFIX}{part}"));
            let values = metadata(field).iter().filter(|pair| pair.key == key);
            let values = values
                .flat_map(|pair| &pair.value)
                .filter(|value| !value.is_empty());
            extension.extend(values.map(|value| format!(" {value}")));
        }
        let mut duration_places = None;
        match &field.type_ {
            Some(arrow::Type::Duration(duration)) => {
                duration_places = Some(3 * duration.unit as usize)
            }
            // Polars stores these integers as plain bytes.
            Some(arrow::Type::Int(int)) if int.bit_width > 64 => {
                extension += if int.is_signed { " int128" } else { " uint128" }
            }
            _ => {}
        }
        match children(field) {
            [] => hints.push(ArrowHint {
                duration_places,
                extension,
                is_temporal: matches!(
                    field.type_,
                    Some(arrow::Type::Timestamp(_) | arrow::Type::Time(_) | arrow::Type::Date(_))
                ),
                is_ordered: field.dictionary.as_ref().is_some_and(|it| it.is_ordered),
            }),
            children => add_hints(children, &extension, hints),
        }
    }
}

fn make_nullable(field: &mut arrow::Field) {
    field.nullable = true;
    for child in field.children.iter_mut().flatten() {
        match field.type_ {
            // Neither the entries of a map nor their keys may be null.
            Some(arrow::Type::Map(_)) => child
                .children
                .iter_mut()
                .flatten()
                .skip(1)
                .for_each(make_nullable),
            _ => make_nullable(child),
        }
    }
}

fn join_fields(fields: &mut Option<Vec<arrow::Field>>, others: &[arrow::Field]) {
    let unknown = arrow::Field::default();
    for (at, field) in fields.iter_mut().flatten().enumerate() {
        let other = others.get(at).unwrap_or(&unknown);
        if let Some(arrow::Type::Null(_)) = other.type_ {
            continue;
        }
        // Polars lists the values of an enum in the metadata, and refuses any other value.
        if other.dictionary.is_none() || metadata(field) != metadata(other) {
            field.dictionary = None;
        }
        if let Some(pairs) = &mut field.custom_metadata {
            pairs.retain(|pair| metadata(other).contains(pair));
        }
        // Two files may have more categories than the indices of either can count.
        if let Some(dictionary) = &mut field.dictionary
            && field.custom_metadata.iter().flatten().next().is_none()
        {
            dictionary.index_type = Some(
                arrow::Int {
                    bit_width: 32,
                    is_signed: true,
                }
                .into(),
            );
        }
        if matches!(field.type_, Some(arrow::Type::FixedSizeList(_))) && field.type_ != other.type_
        {
            field.type_ = Some(arrow::Type::List(Box::default()));
        }
        join_fields(&mut field.children, children(other));
    }
}

fn keep_orders(fields: &mut [arrow::Field], has_order: &mut dyn Iterator<Item = bool>) {
    for field in fields {
        if !children(field).is_empty() {
            keep_orders(field.children.get_or_insert_default(), has_order);
        } else if has_order.next() != Some(true) && metadata(field).is_empty() {
            field
                .dictionary
                .iter_mut()
                .for_each(|it| it.is_ordered = false);
        }
    }
}

fn arrow_field(name: &str, kind: Kind) -> arrow::Field {
    let (bit_width, is_signed, precision) = (64, true, arrow::Precision::Double);
    let kind = match kind {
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
        name: Some(name.to_owned()),
        nullable: true,
        type_: Some(kind),
        children: Some(Vec::new()),
        ..arrow::Field::default()
    }
}

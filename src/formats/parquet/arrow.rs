//! The Arrow schema that many writers store beside Parquet's own. Only Arrow's tells of
//! categories, time zones, durations and extension types.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::file::metadata::{FileMetaData, KeyValue};
use polars_arrow_format::ipc::planus::{self, ReadAsRoot};
use polars_arrow_format::ipc::{self as arrow, Field, Type};

use crate::formats::guard::guarded;
use crate::table::Kind;

/// The digits of a decimal that 64 bits hold.
pub const AMOUNT_DIGITS: i32 = 18;
pub const KEY: &str = "ARROW:schema";
/// An Arrow IPC message starts with these bytes, and then its length.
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
    /// The kind of dates or times in the leaf, which some writers store as bare integers.
    pub temporal: Option<&'static str>,
    pub is_ordered: bool,
}

impl ArrowSchema {
    /// `None` if the file has no Arrow schema, or one that does not decode and so serves no reader.
    pub fn of(file: &FileMetaData) -> Option<Self> {
        let pairs = file.key_value_metadata()?;
        let stored = pairs.iter().find(|pair| pair.key == KEY)?;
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

    pub fn fields(&self) -> &[Field] {
        self.0.fields.as_deref().unwrap_or_default()
    }

    /// A hint for each leaf.
    pub fn hints(&self) -> Vec<ArrowHint> {
        let mut hints = Vec::new();
        add_hints(self.fields(), "", &mut hints);
        hints
    }

    /// The file's keys and values, of which Arrow keeps a copy.
    pub fn pairs(&self) -> impl Iterator<Item = KeyValue> {
        let pairs = self.0.custom_metadata.iter().flatten().cloned();
        pairs.filter_map(|pair| Some(KeyValue::new(pair.key?, pair.value)))
    }

    pub fn push(&mut self, name: &str, kind: Kind) {
        let fields = self.0.fields.get_or_insert_default();
        fields.push(arrow_field(name, kind));
    }

    /// Gives a column the type that it has in `other`; without `other`, makes it text.
    pub fn retype(&mut self, column: usize, other: Option<&Self>) {
        let field = &mut self.0.fields.get_or_insert_default()[column];
        let name = field.name.take();
        let typed = other.map(|other| other.fields()[column].clone());
        *field = typed.unwrap_or_else(|| arrow_field("", Kind::Text));
        (field.name, field.nullable) = (name, true);
    }

    pub fn make_nullable(&mut self, column: usize) {
        make_nullable(&mut self.0.fields.get_or_insert_default()[column]);
    }

    /// Widens the types to hold the values of another file, whose leaves have the same meanings.
    pub fn join(&mut self, other: Option<&Self>) {
        join_fields(&mut self.0.fields, other.map_or(&[], Self::fields));
    }

    /// Marks categories as unordered if their order is lost, since a wrong order is worse than none.
    /// Unless a field's metadata lists the categories, the order is in the leaf's dictionary page.
    /// `has_order` says for each leaf whether that page is kept.
    pub fn drop_lost_orders(&mut self, mut has_order: impl Iterator<Item = bool>) {
        drop_lost_orders(self.0.fields.get_or_insert_default(), &mut has_order);
    }

    pub fn encode(mut self, pairs: &[KeyValue]) -> String {
        let pairs = pairs.iter().cloned().map(|pair| arrow::KeyValue {
            key: Some(pair.key),
            value: pair.value.or(Some(String::new())),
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

fn children(field: &Field) -> &[Field] {
    field.children.as_deref().unwrap_or_default()
}

fn metadata(field: &Field) -> &[arrow::KeyValue] {
    field.custom_metadata.as_deref().unwrap_or_default()
}

fn add_hints(fields: &[Field], outer: &str, hints: &mut Vec<ArrowHint>) {
    for field in fields {
        let mut extension = outer.to_owned();
        for part in ["name", "metadata"] {
            let key = Some(format!("{EXTENSION_PREFIX}{part}"));
            let pairs = metadata(field).iter().filter(|pair| pair.key == key);
            let values = pairs.filter_map(|pair| pair.value.as_ref().filter(|it| !it.is_empty()));
            extension.extend(values.map(|value| format!(" {value}")));
        }
        let (mut duration_places, mut temporal) = (None, None);
        match &field.type_ {
            Some(Type::Duration(duration)) => duration_places = Some(3 * duration.unit as usize),
            Some(Type::Timestamp(it)) if it.timezone.is_some() => {
                temporal = Some("timestamps in UTC")
            }
            Some(Type::Timestamp(_)) => temporal = Some("local timestamps"),
            Some(Type::Time(_)) => temporal = Some("times of day"),
            Some(Type::Date(_)) => temporal = Some("dates"),
            // Polars stores these integers as plain bytes.
            Some(Type::Int(int)) if int.bit_width > 64 => {
                extension += if int.is_signed { " int128" } else { " uint128" }
            }
            _ => {}
        }
        match children(field) {
            [] => hints.push(ArrowHint {
                duration_places,
                extension,
                temporal,
                is_ordered: field.dictionary.as_ref().is_some_and(|it| it.is_ordered),
            }),
            children => add_hints(children, &extension, hints),
        }
    }
}

fn make_nullable(field: &mut Field) {
    field.nullable = true;
    let children = field.children.iter_mut().flatten();
    if let Some(Type::Map(_)) = field.type_ {
        // Neither the entries of a map nor their keys may be null.
        let values = children.flat_map(|entry| entry.children.iter_mut().flatten().skip(1));
        values.for_each(make_nullable);
    } else {
        children.for_each(make_nullable);
    }
}

fn join_fields(fields: &mut Option<Vec<Field>>, others: &[Field]) {
    let unknown = Field::default();
    for (at, field) in fields.iter_mut().flatten().enumerate() {
        let other = others.get(at).unwrap_or(&unknown);
        if let Some(Type::Null(_)) = other.type_ {
            continue;
        }
        // Polars lists the values of an enum in the metadata, and refuses any other value.
        if other.dictionary.is_none() || metadata(field) != metadata(other) {
            field.dictionary = None;
        }
        if let Some(pairs) = &mut field.custom_metadata {
            pairs.retain(|pair| metadata(other).contains(pair));
        }
        // Two files together may have more categories than either file's index type can count.
        if let Some(dictionary) = &mut field.dictionary
            && field.custom_metadata.iter().flatten().next().is_none()
        {
            dictionary.index_type = Some(signed_int(32));
        }
        if matches!(field.type_, Some(Type::FixedSizeList(_))) && field.type_ != other.type_ {
            field.type_ = Some(Type::List(Box::default()));
        }
        join_fields(&mut field.children, children(other));
    }
}

fn drop_lost_orders(fields: &mut [Field], has_order: &mut dyn Iterator<Item = bool>) {
    for field in fields {
        if !children(field).is_empty() {
            drop_lost_orders(field.children.get_or_insert_default(), has_order);
        } else if has_order.next() != Some(true) && metadata(field).is_empty() {
            let dictionary = field.dictionary.iter_mut();
            dictionary.for_each(|it| it.is_ordered = false);
        }
    }
}

fn signed_int(bit_width: i32) -> Box<arrow::Int> {
    Box::new(arrow::Int {
        bit_width,
        is_signed: true,
    })
}

fn arrow_field(name: &str, kind: Kind) -> Field {
    let precision = arrow::Precision::Double;
    let kind = match kind {
        Kind::Text | Kind::Word(_) => Type::Utf8(Box::default()),
        Kind::Integer => Type::Int(signed_int(64)),
        Kind::Decimal { .. } => Type::FloatingPoint(arrow::FloatingPoint { precision }.into()),
        Kind::Amount => Type::Decimal(Box::new(arrow::Decimal {
            precision: AMOUNT_DIGITS,
            scale: Kind::AMOUNT_PLACES as i32,
            bit_width: 128,
        })),
        Kind::Boolean => Type::Bool(Box::default()),
    };
    Field {
        name: Some(name.to_owned()),
        nullable: true,
        type_: Some(kind),
        children: Some(Vec::new()),
        ..Field::default()
    }
}

//! All that a file says about its columns: Parquet's schema, Arrow's, and its keys and values.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bytes::Bytes;
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type, TypePtr};

use super::arrow::{self, AMOUNT_DIGITS, ArrowHint, ArrowSchema};
use super::logical::LeafType;
use super::metadata::KeyValues;
use super::pandas::RangeIndex;
use super::tree::{ColumnNode, is_map, is_repeated};
use crate::formats::limits::{self, Exceeded};
use crate::table::{Column, Kind};

pub struct FileSchema {
    pub parquet: SchemaDescPtr,
    pub arrow: Option<ArrowSchema>,
    pub key_values: KeyValues,
    pub columns: Vec<ColumnNode>,
    /// What Arrow's schema adds, for each leaf.
    pub hints: Vec<ArrowHint>,
    /// For each leaf of ordered categories, the dictionary page that gives their order.
    pub categories: Vec<Option<Bytes>>,
    /// The leaf that stands for pandas' range index, which the file does not store, and its values.
    pub range_index: Option<(usize, RangeIndex)>,
}

impl FileSchema {
    pub fn new(
        fields: Vec<TypePtr>,
        arrow: Option<ArrowSchema>,
        key_values: KeyValues,
    ) -> Result<Self> {
        let root = Type::group_type_builder("schema").with_fields(fields);
        let parquet = SchemaDescriptor::new(root.build()?.into());
        let (width, leaves) = (parquet.root_schema().get_fields().len(), parquet.columns());
        let mut depths = leaves.iter().map(|leaf| leaf.path().parts().len());
        ensure!(depths.all(|depth| depth <= limits::DEPTH), Exceeded::Depth);
        // A tool that changed the columns may have left Arrow's schema as it was.
        let arrow = arrow.filter(|arrow| arrow.fields().len() == width);
        let arrow = arrow.filter(|arrow| arrow.hints().len() == leaves.len());
        let mut hints = arrow.as_ref().map_or(Vec::new(), ArrowSchema::hints);
        hints.resize_with(leaves.len(), ArrowHint::default);
        Ok(Self {
            columns: ColumnNode::columns(&parquet, &hints),
            categories: vec![None; leaves.len()],
            range_index: None,
            parquet: parquet.into(),
            arrow,
            key_values,
            hints,
        })
    }

    /// The schema of a file, with its pandas range index as the last column.
    pub fn of(file: &FileMetaData, stores_any_range: bool) -> Result<Self> {
        let (mut fields, mut arrow) = (file.schema().get_fields().to_vec(), ArrowSchema::of(file));
        let pairs = file.key_value_metadata().into_iter().flatten().cloned();
        let mut key_values = KeyValues::new(pairs.chain(arrow.iter().flat_map(ArrowSchema::pairs)));
        let folded = |name: &str| name.trim().to_lowercase();
        let is_taken = |name: &str| fields.iter().any(|it| folded(it.name()) == folded(name));
        let pandas = key_values.pandas.as_mut();
        let rows = file.num_rows() as u64;
        let index = pandas.and_then(|it| it.store_range_index(rows, stores_any_range, is_taken));
        if let Some((_, name)) = &index {
            let kind = Kind::Integer;
            fields.push(field(name, kind)?);
            arrow.iter_mut().for_each(|arrow| arrow.push(name, kind));
        }
        let mut schema = Self::new(fields, arrow, key_values)?;
        schema.range_index = index.map(|(range, _)| (schema.hints.len() - 1, range));
        Ok(schema)
    }

    pub fn of_text(names: &[String]) -> Result<Self> {
        let fields = names.iter().map(|name| field(name, Kind::Text));
        Self::new(fields.collect::<Result<_>>()?, None, KeyValues::default())
    }

    pub fn fields(&self) -> &[TypePtr] {
        self.parquet.root_schema().get_fields()
    }

    pub fn range_index_at(&self, leaf: usize) -> Option<RangeIndex> {
        let (at, range) = self.range_index?;
        (at == leaf).then_some(range)
    }

    pub fn leaf_type(&self, leaf: usize) -> LeafType {
        LeafType::of(&self.parquet.column(leaf), &self.hints[leaf])
    }

    /// Whether some field of a column allows no nulls.
    pub fn has_required(&self, column: usize) -> bool {
        let has_required = |leaf| {
            let leaf = self.parquet.column(leaf);
            (leaf.max_def_level() as usize) < leaf.path().parts().len()
        };
        self.columns[column].leaves.clone().any(has_required)
    }

    /// Whether a column allows nulls at more depths than it does in `other`.
    pub fn allows_more_nulls(&self, column: usize, other: &Self) -> bool {
        let both = self.columns.get(column).zip(other.columns.get(column));
        let depth = |schema: &Self, leaf| schema.parquet.column(leaf).max_def_level();
        both.is_some_and(|(ours, theirs)| {
            let mut leaves = ours.leaves.clone().zip(theirs.leaves.clone());
            leaves.any(|(ours, theirs)| depth(self, ours) > depth(other, theirs))
        })
    }

    pub fn with_nullable(&self, columns: &BTreeSet<usize>) -> Result<Self> {
        let (mut fields, mut arrow) = (self.fields().to_vec(), self.arrow.clone());
        for &column in columns.range(..fields.len()) {
            fields[column] = nullable(&fields[column])?;
            arrow.iter_mut().for_each(|it| it.make_nullable(column));
        }
        self.with_fields(fields, arrow)
    }

    /// This schema with further columns of text.
    pub fn with_text(&self, names: &[String]) -> Result<Self> {
        let (mut fields, mut arrow) = (self.fields().to_vec(), self.arrow.clone());
        for name in names {
            fields.push(field(name, Kind::Text)?);
            arrow.iter_mut().for_each(|it| it.push(name, Kind::Text));
        }
        let mut schema = self.with_fields(fields, arrow)?;
        schema.categories.resize(schema.hints.len(), None);
        schema.range_index = self.range_index;
        if let Some(pandas) = &mut schema.key_values.pandas {
            pandas.add_text(names);
        }
        Ok(schema)
    }

    /// This schema with other types for the same leaves.
    pub fn with_fields(&self, fields: Vec<TypePtr>, arrow: Option<ArrowSchema>) -> Result<Self> {
        let mut schema = Self::new(fields, arrow, self.key_values.clone())?;
        schema.categories.clone_from(&self.categories);
        Ok(schema)
    }

    /// The schema and the metadata for the footer of a file with results after these columns.
    pub fn with_results(self, results: &[Column]) -> Result<(SchemaDescPtr, Vec<KeyValue>)> {
        let mut fields = self.fields().to_vec();
        let names = results.iter().map(|column| &*column.name);
        let (mut pairs, mut arrow) = (self.key_values.into_pairs(names), self.arrow);
        for Column { name, kind, .. } in results {
            fields.push(field(name, *kind)?);
            arrow.iter_mut().for_each(|arrow| arrow.push(name, *kind));
        }
        if let Some(arrow) = arrow {
            pairs.push(KeyValue::new(arrow::KEY.into(), arrow.encode(&pairs)));
        }
        let whole = Self::new(fields, None, KeyValues::default())?;
        Ok((whole.parquet, pairs))
    }
}

/// The same field with nulls allowed at every depth, except in the keys of maps.
pub fn nullable(field: &Type) -> Result<TypePtr> {
    let info = field.get_basic_info();
    let repetition = if is_repeated(field) {
        Repetition::REPEATED
    } else {
        Repetition::OPTIONAL
    };
    let logical = info.logical_type_ref().cloned();
    let id = info.has_id().then(|| info.id());
    let built = match *field {
        Type::PrimitiveType {
            physical_type,
            type_length,
            scale,
            precision,
            ..
        } => Type::primitive_type_builder(info.name(), physical_type)
            .with_length(type_length)
            .with_scale(scale)
            .with_precision(precision)
            .with_converted_type(info.converted_type())
            .with_logical_type(logical)
            .with_repetition(repetition)
            .with_id(id)
            .build(),
        Type::GroupType { ref fields, .. } => {
            let inner = fields.iter().map(|field| nullable(field));
            let mut inner = inner.collect::<Result<Vec<_>>>()?;
            if let ([entry], true) = (&mut inner[..], is_map(field))
                && let Type::GroupType { fields: parts, .. } = Arc::make_mut(entry)
                && let Some(key) = parts.first_mut()
            {
                *key = fields[0].get_fields()[0].clone();
            }
            Type::group_type_builder(info.name())
                .with_fields(inner)
                .with_converted_type(info.converted_type())
                .with_logical_type(logical)
                .with_repetition(repetition)
                .with_id(id)
                .build()
        }
    };
    Ok(built?.into())
}

/// The nullable field for a column of this `kind`.
pub fn field(name: &str, kind: Kind) -> Result<TypePtr> {
    let places = Kind::AMOUNT_PLACES as i32;
    let amount = LogicalType::decimal(places, AMOUNT_DIGITS);
    let (physical, logical) = match kind {
        Kind::Text | Kind::Word(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Kind::Integer => (Physical::INT64, None),
        Kind::Decimal { .. } => (Physical::DOUBLE, None),
        Kind::Amount => (Physical::INT64, Some(amount)),
        Kind::Boolean => (Physical::BOOLEAN, None),
    };
    let mut builder = Type::primitive_type_builder(name, physical).with_logical_type(logical);
    if let Kind::Amount = kind {
        builder = builder.with_precision(AMOUNT_DIGITS).with_scale(places);
    }
    let built = builder.with_repetition(Repetition::OPTIONAL).build()?;
    Ok(built.into())
}

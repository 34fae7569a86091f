//! Formats the values of an Arrow array exactly as Parquet's values are formatted. Lists, maps and
//! structs become JSON.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, LargeStringArray, OffsetSizeTrait, StringArray};
use arrow_array::{GenericStringArray, StringViewArray, downcast_run_array, make_array};
use arrow_buffer::{ArrowNativeType, NullBuffer};
use arrow_data::{ByteView, MAX_INLINE_VIEW_LEN};
use arrow_schema::{DataType, Field, TimeUnit};

use crate::formats::json::{append_string, member_prefixes, needs_no_escape};
use crate::formats::parquet::ValueType;
use crate::formats::typed::ColumnTraits;
use crate::table::Words;

const MILLIS_PER_DAY: i64 = 86_400_000;

type ForRow<T> = Box<dyn Fn(usize) -> T + Send + Sync>;
/// Gives a row's value to a callback, in the bytes that its [`ValueType`] reads.
type WithBytes = Box<dyn Fn(usize, &mut dyn FnMut(&[u8])) + Send + Sync>;

/// The values of an array or of a child array, ready to be formatted as cells.
pub struct ArrayCells {
    nulls: Option<NullBuffer>,
    values: ArrayValues,
}

enum ArrayValues {
    Text(StringArray),
    LargeText(LargeStringArray),
    TextViews(StringViewArray),
    Scalar(ValueType, WithBytes),
    /// Each row has a range of the elements.
    List(ForRow<Range<usize>>, Box<ArrayCells>),
    /// Each row has a range of the keys and of the values.
    Map(ForRow<Range<usize>>, Box<[ArrayCells; 2]>),
    /// The fields, and the `"name":` that comes before each in JSON.
    Struct(Vec<ArrayCells>, Words),
    /// Each row points to a child array and to a row in that child: a dictionary, runs or a union.
    Indirect(ForRow<(usize, usize)>, Vec<ArrayCells>),
}

impl ArrayCells {
    pub fn new(field: &Field, array: &ArrayRef) -> Self {
        let values = match (field.extension_type_name(), array.data_type()) {
            (Some("arrow.uuid"), DataType::FixedSizeBinary(16)) => {
                ArrayValues::Scalar(ValueType::Uuid, bytes_of(array))
            }
            _ => values_of(array),
        };
        let nulls = match array.data_type() {
            DataType::Null => array.logical_nulls(),
            _ => array.nulls().cloned(),
        };
        Self { nulls, values }
    }

    /// For the values of a dictionary, of runs or of a union, whose extension types are ignored.
    fn without_field(array: &ArrayRef) -> Self {
        Self::new(&Field::new("", DataType::Null, true), array)
    }

    pub fn traits(&self) -> ColumnTraits {
        let scalar = |has_text, is_temporal| ColumnTraits {
            is_nested: false,
            has_text,
            is_temporal,
        };
        let of_parts = |parts: &[Self], is_nested: bool| ColumnTraits {
            is_nested: is_nested || parts.iter().any(|part| part.traits().is_nested),
            has_text: parts.iter().any(|part| part.traits().has_text),
            is_temporal: parts.iter().all(|part| part.traits().is_temporal),
        };
        match &self.values {
            ArrayValues::Scalar(kind, _) => {
                scalar(matches!(kind, ValueType::Text), kind.is_temporal())
            }
            ArrayValues::List(_, element) => of_parts(std::slice::from_ref(element), true),
            ArrayValues::Map(_, entries) => of_parts(&entries[..], true),
            ArrayValues::Struct(fields, _) => of_parts(fields, true),
            ArrayValues::Indirect(_, parts) => of_parts(parts, false),
            _ => scalar(true, false),
        }
    }

    #[inline(always)]
    fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    /// Appends a value as a cell, which is empty for null.
    #[inline(always)]
    pub fn append_cell(&self, row: usize, out: &mut Vec<u8>) {
        match &self.values {
            _ if self.is_null(row) => {}
            ArrayValues::Text(texts) => append_text(texts, row, out),
            ArrayValues::LargeText(texts) => append_text(texts, row, out),
            ArrayValues::TextViews(texts) => {
                let view = texts.views()[row];
                let ByteView {
                    length,
                    buffer_index,
                    offset,
                    ..
                } = view.into();
                if length <= MAX_INLINE_VIEW_LEN {
                    return append_start(&(view >> u32::BITS).to_le_bytes(), length as usize, out);
                }
                let bytes = &texts.data_buffers()[buffer_index as usize];
                append_start(&bytes[offset as usize..], length as usize, out)
            }
            _ => self.append_other_cell(row, out),
        }
    }

    #[inline(never)]
    fn append_other_cell(&self, row: usize, out: &mut Vec<u8>) {
        match &self.values {
            ArrayValues::Scalar(kind, with_bytes) => {
                with_bytes(row, &mut |value| kind.append_bytes(value, out))
            }
            ArrayValues::Indirect(pick, parts) => {
                let (part, row) = pick(row);
                parts[part].append_cell(row, out)
            }
            _ => self.append_json(row, out),
        }
    }

    fn append_json(&self, row: usize, out: &mut Vec<u8>) {
        match &self.values {
            _ if self.is_null(row) => out.extend_from_slice(b"null"),
            ArrayValues::Scalar(kind, with_bytes) => {
                with_bytes(row, &mut |value| kind.append_bytes_as_json(value, out))
            }
            ArrayValues::List(range, element) => {
                append_joined(*b"[]", range(row), out, |at, out| {
                    element.append_json(at, out)
                })
            }
            ArrayValues::Map(range, entries) => {
                append_joined(*b"{}", range(row), out, |at, out| {
                    entries[0].append_as_string(at, out);
                    out.push(b':');
                    entries[1].append_json(at, out);
                })
            }
            ArrayValues::Struct(fields, prefixes) => {
                append_joined(*b"{}", 0..fields.len(), out, |at, out| {
                    prefixes.get(at).append_to(out);
                    fields[at].append_json(row, out);
                })
            }
            ArrayValues::Indirect(pick, parts) => {
                let (part, row) = pick(row);
                parts[part].append_json(row, out)
            }
            _ => self.append_as_string(row, out),
        }
    }

    fn append_as_string(&self, row: usize, out: &mut Vec<u8>) {
        let start = out.len() + 1;
        out.push(b'"');
        self.append_cell(row, out);
        if !needs_no_escape(&out[start..]) {
            let text = out.split_off(start);
            out.pop();
            return append_string(&text, out);
        }
        out.push(b'"');
    }
}

#[inline(always)]
fn append_text<Offset: OffsetSizeTrait>(
    texts: &GenericStringArray<Offset>,
    row: usize,
    out: &mut Vec<u8>,
) {
    let [start, end] = [row, row + 1].map(|at| texts.value_offsets()[at].as_usize());
    append_start(&texts.value_data()[start..], end - start, out);
}

/// Appends the first `len` of the `bytes`. A copy of 16 bytes is one instruction, whereas a copy of
/// varying size is a call.
#[inline(always)]
fn append_start(bytes: &[u8], len: usize, out: &mut Vec<u8>) {
    match bytes.first_chunk::<16>() {
        Some(short) if len <= short.len() => {
            let end = out.len() + len;
            out.extend_from_slice(short);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&bytes[..len]),
    }
}

fn append_joined(
    [open, close]: [u8; 2],
    places: Range<usize>,
    out: &mut Vec<u8>,
    append: impl Fn(usize, &mut Vec<u8>),
) {
    out.push(open);
    for at in places.clone() {
        out.extend((at > places.start).then_some(b','));
        append(at, out);
    }
    out.push(close);
}

fn values_of(array: &ArrayRef) -> ArrayValues {
    let list = |range, field| {
        let elements = make_array(array.to_data().child_data()[0].clone());
        ArrayValues::List(range, ArrayCells::new(field, &elements).into())
    };
    let indirect = |pick: ForRow<usize>, values| {
        let parts = vec![ArrayCells::without_field(values)];
        ArrayValues::Indirect(Box::new(move |row| (0, pick(row))), parts)
    };
    match array.data_type() {
        DataType::Utf8 => ArrayValues::Text(array.as_string().clone()),
        DataType::LargeUtf8 => ArrayValues::LargeText(array.as_string().clone()),
        DataType::Utf8View => ArrayValues::TextViews(array.as_string_view().clone()),
        DataType::List(field) => list(ranges_of::<i32>(array), field),
        DataType::LargeList(field) => list(ranges_of::<i64>(array), field),
        DataType::ListView(field) => list(viewed_ranges_of::<i32>(array), field),
        DataType::LargeListView(field) => list(viewed_ranges_of::<i64>(array), field),
        DataType::FixedSizeList(field, len) => {
            let len = *len as usize;
            list(Box::new(move |row| row * len..(row + 1) * len), field)
        }
        DataType::Map(..) => {
            let entries = array.as_map().entries();
            let parts = [0, 1].map(|at| ArrayCells::new(&entries.fields()[at], entries.column(at)));
            ArrayValues::Map(ranges_of::<i32>(array), parts.into())
        }
        DataType::Struct(fields) => {
            let parts = fields.iter().zip(array.as_struct().columns());
            let parts = parts.map(|(field, part)| ArrayCells::new(field, part));
            let names = member_prefixes(fields.iter().map(|field| field.name()));
            ArrayValues::Struct(parts.collect(), names)
        }
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let keys = integers_of(dictionary.keys());
            indirect(Box::new(move |row| keys(row) as usize), dictionary.values())
        }
        DataType::RunEndEncoded(..) => downcast_run_array!(
            array => {
                let runs = array.clone();
                indirect(Box::new(move |row| runs.get_physical_index(row)), array.values())
            },
            _ => unreachable!("runs end at integers"),
        ),
        DataType::Union(fields, _) => {
            let (union, ids) = (array.as_union().clone(), fields.iter().map(|(id, _)| id));
            let ids = Vec::from_iter(ids);
            let parts = ids
                .iter()
                .map(|&id| ArrayCells::without_field(union.child(id)));
            let parts = parts.collect();
            let pick = move |row| {
                let part = ids.iter().position(|&id| id == union.type_id(row));
                (
                    part.expect("a union lists its types"),
                    union.value_offset(row),
                )
            };
            ArrayValues::Indirect(Box::new(pick), parts)
        }
        other => ArrayValues::Scalar(value_type(other), bytes_of(array)),
    }
}

fn ranges_of<Offset: OffsetSizeTrait>(array: &ArrayRef) -> ForRow<Range<usize>> {
    let data = array.to_data();
    Box::new(move |row| {
        let offsets = data.buffer::<Offset>(0);
        offsets[row].as_usize()..offsets[row + 1].as_usize()
    })
}

fn viewed_ranges_of<Offset: OffsetSizeTrait>(array: &ArrayRef) -> ForRow<Range<usize>> {
    let data = array.to_data();
    Box::new(move |row| {
        let [start, len] = [0, 1].map(|buffer| data.buffer::<Offset>(buffer)[row].as_usize());
        start..start + len
    })
}

fn value_type(data_type: &DataType) -> ValueType {
    let places = |unit: &TimeUnit| match unit {
        TimeUnit::Second => 0,
        TimeUnit::Millisecond => 3,
        TimeUnit::Microsecond => 6,
        TimeUnit::Nanosecond => 9,
    };
    let nanos = |unit| 10i128.pow(9 - places(unit));
    match data_type {
        DataType::Boolean => ValueType::Boolean,
        DataType::Date32 | DataType::Date64 => ValueType::Date,
        DataType::Time32(unit) | DataType::Time64(unit) => ValueType::Time(nanos(unit)),
        DataType::Timestamp(unit, zone) => ValueType::Timestamp {
            unit: nanos(unit),
            is_utc: zone.is_some(),
        },
        DataType::Duration(unit) => ValueType::Duration(places(unit) as usize),
        &(DataType::Decimal32(_, scale @ 0..)
        | DataType::Decimal64(_, scale @ 0..)
        | DataType::Decimal128(_, scale @ 0..)
        | DataType::Decimal256(_, scale @ 0..)) => ValueType::Decimal {
            scale: scale as usize,
            is_big_endian: data_type.primitive_width() > Some(8),
        },
        _ if data_type.is_signed_integer() || data_type.is_null() => ValueType::Signed,
        _ if data_type.is_unsigned_integer() => ValueType::Unsigned,
        _ if data_type.is_floating() => ValueType::Float,
        _ if data_type.is_primitive() => ValueType::Bytes,
        _ => ValueType::Text,
    }
}

/// The values of an array of integers, widened to `i64`. A `u64` keeps its bits.
fn integers_of(array: &dyn Array) -> ForRow<i64> {
    fn widened<T: ArrowNativeType>(array: &dyn Array, widen: fn(T) -> i64) -> ForRow<i64> {
        let data = array.to_data();
        let values = data.buffers()[0].clone().into();
        let values = arrow_buffer::ScalarBuffer::<T>::slice(&values, data.offset(), data.len());
        Box::new(move |row| widen(values[row]))
    }
    match array.data_type() {
        DataType::Int8 => widened::<i8>(array, i64::from),
        DataType::Int16 => widened::<i16>(array, i64::from),
        DataType::Int32 => widened::<i32>(array, i64::from),
        DataType::UInt8 => widened::<u8>(array, i64::from),
        DataType::UInt16 => widened::<u16>(array, i64::from),
        DataType::UInt32 => widened::<u32>(array, i64::from),
        _ => widened::<i64>(array, |number| number),
    }
}

fn bytes_of(array: &ArrayRef) -> WithBytes {
    fn of_each<A: Clone + Send + Sync + 'static>(
        array: &A,
        value: fn(&A, usize) -> &[u8],
    ) -> WithBytes {
        let array = array.clone();
        Box::new(move |row, take| take(value(&array, row)))
    }
    match array.data_type() {
        DataType::Null => Box::new(|_, _| {}),
        DataType::Boolean => of_each(array.as_boolean(), |truths, row| {
            if truths.value(row) { &[1] } else { &[0] }
        }),
        DataType::Binary => of_each(array.as_binary::<i32>(), |all, row| all.value(row)),
        DataType::LargeBinary => of_each(array.as_binary::<i64>(), |all, row| all.value(row)),
        DataType::BinaryView => of_each(array.as_binary_view(), |all, row| all.value(row)),
        DataType::FixedSizeBinary(_) => {
            of_each(array.as_fixed_size_binary(), |all, row| all.value(row))
        }
        DataType::Date64 => {
            let millis = integers_of(array);
            Box::new(move |row, take| take(&millis(row).div_euclid(MILLIS_PER_DAY).to_le_bytes()))
        }
        whole if whole.is_integer() => {
            let numbers = integers_of(array);
            Box::new(move |row, take| take(&numbers(row).to_le_bytes()))
        }
        other => {
            let (data, width) = (array.to_data(), other.primitive_width());
            let width = width.expect("the other types have been matched");
            Box::new(move |row, take| {
                match &data.buffers()[0][(data.offset() + row) * width..][..width] {
                    // Arrow's long decimals are little-endian, and Parquet's are big-endian.
                    long if width > 8 => take(&Vec::from_iter(long.iter().rev().copied())),
                    value => take(value),
                }
            })
        }
    }
}

//! What a leaf's values mean, apart from how a writer stored them, and how a value moves between
//! two ways to store one meaning.

use std::fmt;
use std::ops::RangeInclusive;

use parquet::basic::ConvertedType::{ENUM, INT_8, INT_16, JSON, UINT_8, UINT_16, UTF8};
use parquet::basic::{LogicalType, Type as Physical};
use parquet::schema::types::ColumnDescriptor;

use super::arrow::ArrowHint;
use super::leaf::{append_with_length, value_width};
use super::scalar::{EPOCH_DAY, NANOS_PER_DAY, ValueType, int96_nanos, signed, unsigned};

/// The digits of a decimal that an `i128` holds.
const MOST_DIGITS: i32 = 38;

pub struct LeafType {
    /// Leaves can join if their meanings are equal. Messages name a type by this text.
    pub meaning: String,
    physical: Physical,
    width: Option<usize>,
    number: Option<FixedPoint>,
}

/// Whole numbers that count units of 10 to the power of minus `places`.
struct FixedPoint {
    places: u32,
    range: RangeInclusive<i128>,
}

impl LeafType {
    pub fn of(column: &ColumnDescriptor, hint: &ArrowHint) -> Self {
        let (physical, width) = (column.physical_type(), value_width(column));
        let (logical, digits) = (column.logical_type_ref(), column.type_precision());
        let bits = match column.converted_type() {
            INT_8 | UINT_8 => 8,
            INT_16 | UINT_16 => 16,
            _ => 8 * width.unwrap_or(8).clamp(1, 12),
        };
        let number =
            |meaning: &str, places, range| (meaning.into(), Some(FixedPoint { places, range }));
        let half = 1i128 << (bits - 1);
        let whole = |meaning: &str, places| number(meaning, places, -half..=half - 1);
        let other = |meaning: &str| (meaning.into(), None);
        let places_of = |unit: i128| 9 - unit.ilog10();
        let (mut meaning, number): (String, _) = match ValueType::of(column, hint) {
            _ if is_always_null(column) => other("nulls"),
            ValueType::Signed if let Some(kind) = hint.temporal => {
                whole(&format!("integers that stand for {kind}"), 0)
            }
            ValueType::Signed => whole("integers", 0),
            ValueType::Unsigned => number("integers", 0, 0..=2 * half - 1),
            ValueType::Decimal { scale, .. } if digits <= MOST_DIGITS => {
                let most = 10i128.pow(digits as u32) - 1;
                number("decimals", scale as u32, -most..=most)
            }
            ValueType::Decimal { .. } | ValueType::Bytes => {
                let (scale, bytes) = (column.type_scale(), column.type_length());
                other(&format!("decimals({digits}, {scale}) in {bytes} bytes"))
            }
            ValueType::Time(unit) => whole("times of day", places_of(unit)),
            ValueType::Timestamp { unit, is_utc: true } => {
                whole("timestamps in UTC", places_of(unit))
            }
            ValueType::Timestamp { unit, .. } => whole("local timestamps", places_of(unit)),
            ValueType::Int96 => whole("local timestamps", 9),
            ValueType::Duration(places) => whole("durations", places as u32),
            ValueType::Float => other(&format!("floats of {bits} bits")),
            ValueType::Boolean => other("booleans"),
            ValueType::Date => other("dates"),
            ValueType::Uuid => other("UUIDs"),
            ValueType::Interval => other("intervals"),
            ValueType::Text => match (column.converted_type(), logical) {
                (UTF8 | ENUM | JSON, _) => other("text"),
                (_, None) => other("bytes"),
                (_, Some(logical)) => other(&format!("{logical:?}")),
            },
        };
        if column.converted_type() == JSON {
            meaning = "JSON".into();
        } else if logical != Some(&LogicalType::Uuid) {
            meaning += &hint.extension;
        }
        Self {
            meaning,
            physical,
            width,
            number,
        }
    }

    /// Whether `target`, which has the same meaning, stores every value of this type in the same bytes.
    pub fn is_stored_as(&self, target: &Self) -> bool {
        let fits = |(ours, theirs): (&FixedPoint, &FixedPoint)| {
            let ends = [ours.range.start(), ours.range.end()];
            ours.places == theirs.places && ends.iter().all(|end| theirs.range.contains(end))
        };
        let numbers = self.number.as_ref().zip(target.number.as_ref());
        (self.physical, self.width) == (target.physical, target.width) && numbers.is_none_or(fits)
    }

    /// Appends a value as `target` stores it. `None` if it would not be the same value.
    pub fn convert(&self, value: &[u8], target: &Self, out: &mut Vec<u8>) -> Option<()> {
        let Some((from, to)) = self.number.as_ref().zip(target.number.as_ref()) else {
            return target.append(value, out);
        };
        let number = match self.physical {
            Physical::INT96 => int96_nanos(value),
            Physical::INT32 | Physical::INT64 if *from.range.start() == 0 => unsigned(value).into(),
            Physical::INT32 | Physical::INT64 => signed(value).into(),
            _ => {
                let sign = i128::from(*value.first()? as i8 >> 7);
                let push = |number: i128, &byte| Some(number.checked_mul(256)? | i128::from(byte));
                value.iter().try_fold(sign, push)?
            }
        };
        let factor = 10i128.checked_pow(from.places.abs_diff(to.places))?;
        let number = if from.places <= to.places {
            number.checked_mul(factor)
        } else {
            (number % factor == 0).then_some(number / factor)
        };
        let number = number.filter(|number| to.range.contains(number))?;
        match (target.physical, target.width.unwrap_or(16)) {
            (Physical::INT96, _) => {
                let day = i32::try_from(number.div_euclid(NANOS_PER_DAY) + EPOCH_DAY).ok()?;
                out.extend((number.rem_euclid(NANOS_PER_DAY) as i64).to_le_bytes());
                out.extend(day.to_le_bytes());
                Some(())
            }
            (Physical::INT32 | Physical::INT64, width) => {
                target.append(&number.to_le_bytes()[..width], out)
            }
            (_, width) => {
                let byte = |at: usize| (number >> (8 * at).min(127)) as u8;
                target.append(&Vec::from_iter((0..width).rev().map(byte)), out)
            }
        }
    }

    fn append(&self, value: &[u8], out: &mut Vec<u8>) -> Option<()> {
        match self.width {
            Some(width) if width != value.len() => return None,
            Some(_) => out.extend_from_slice(value),
            None => append_with_length(value, out),
        }
        Some(())
    }
}

/// The meaning, with whatever else limits the values.
impl fmt::Display for LeafType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.meaning)?;
        let Some(FixedPoint { places, range }) = &self.number else {
            let length = |width| write!(out, " of length {width}");
            return self.width.map_or(Ok(()), length);
        };
        if self.meaning.starts_with("integers") {
            write!(out, " from {} to {}", range.start(), range.end())
        } else if self.meaning.starts_with("decimals") {
            write!(out, "({}, {places})", (range.end() + 1).ilog10())
        } else {
            let prefix = ["", "milli", "micro", "nano"][*places as usize / 3];
            write!(out, " in {prefix}seconds")
        }
    }
}

/// Whether a writer found only nulls in a column, and so gave it no type.
pub fn is_always_null(column: &ColumnDescriptor) -> bool {
    column.logical_type_ref() == Some(&LogicalType::Unknown)
}

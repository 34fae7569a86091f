//! Formats the value of a leaf by its logical type.

use std::io::Write;

use chrono::{DateTime, NaiveDate};
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical};
use parquet::schema::types::ColumnDescriptor;

use super::arrow::ArrowHint;
use crate::formats::json::{append_padded, append_string};
use crate::table::Padded;

const NANOS_PER_SECOND: i128 = 1_000_000_000;
pub const NANOS_PER_DAY: i128 = 86_400 * NANOS_PER_SECOND;
/// The Julian day of 1 January 1970.
pub const EPOCH_DAY: i128 = 2_440_588;
/// Arrow's widest decimals have this many digits. Longer ones are formatted as bytes.
const MOST_DIGITS: usize = 76;

#[derive(Clone, Copy)]
pub enum ValueType {
    /// Text; a value that is not UTF-8 is formatted as `Bytes`.
    Text,
    Bytes,
    Boolean,
    Signed,
    Unsigned,
    Float,
    Decimal {
        scale: usize,
        is_big_endian: bool,
    },
    Date,
    /// Holds the nanoseconds in one unit, as `Timestamp` does.
    Time(i128),
    Timestamp {
        unit: i128,
        is_utc: bool,
    },
    /// Nanoseconds and then a Julian day, as Spark and Hive write them.
    Int96,
    /// Seconds, with this number of decimal places.
    Duration(usize),
    Uuid,
    /// Months, days and milliseconds.
    Interval,
}

impl ValueType {
    pub fn of(column: &ColumnDescriptor, hint: &ArrowHint) -> Self {
        let timestamp = |unit, is_utc| Self::Timestamp {
            unit: nanos_in(unit),
            is_utc,
        };
        let (physical, digits) = (column.physical_type(), column.type_precision() as usize);
        // The parquet crate also gives most logical types as the older converted types.
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(it)), _) => timestamp(it.unit, it.is_adjusted_to_u_t_c),
            (Some(LogicalType::Time(time)), _) => Self::Time(nanos_in(time.unit)),
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Float16), _) => Self::Float,
            (_, ConvertedType::TIMESTAMP_MILLIS) => timestamp(TimeUnit::MILLIS, true),
            (_, ConvertedType::TIMESTAMP_MICROS) => timestamp(TimeUnit::MICROS, true),
            (_, ConvertedType::TIME_MILLIS) => Self::Time(nanos_in(TimeUnit::MILLIS)),
            (_, ConvertedType::TIME_MICROS) => Self::Time(nanos_in(TimeUnit::MICROS)),
            (_, ConvertedType::DATE) => Self::Date,
            (_, ConvertedType::INTERVAL) => Self::Interval,
            (_, ConvertedType::UINT_8 | ConvertedType::UINT_16) => Self::Unsigned,
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Self::Unsigned,
            (_, ConvertedType::DECIMAL) if digits > MOST_DIGITS => Self::Bytes,
            (_, ConvertedType::DECIMAL) => Self::Decimal {
                scale: column.type_scale() as usize,
                is_big_endian: !matches!(physical, Physical::INT32 | Physical::INT64),
            },
            _ => match physical {
                Physical::BOOLEAN => Self::Boolean,
                Physical::INT32 | Physical::INT64 => {
                    hint.duration_places.map_or(Self::Signed, Self::Duration)
                }
                Physical::INT96 => Self::Int96,
                Physical::FLOAT | Physical::DOUBLE => Self::Float,
                Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY => Self::Text,
            },
        }
    }

    pub fn is_temporal(self) -> bool {
        use ValueType::*;
        matches!(
            self,
            Date | Time(_) | Timestamp { .. } | Int96 | Duration(_) | Interval
        )
    }

    /// Appends a value as the text of a cell.
    #[inline(always)]
    pub fn append(self, value: Padded, out: &mut Vec<u8>) {
        match self {
            Self::Text if is_ascii(value) => value.append_to(out),
            Self::Signed => {
                out.extend_from_slice(itoa::Buffer::new().format(signed(value.bytes())).as_bytes())
            }
            _ => self.append_bytes(value.bytes(), out),
        }
    }

    /// Appends a value as JSON.
    #[inline(always)]
    pub fn append_json(self, value: Padded, out: &mut Vec<u8>) {
        match self {
            Self::Text if is_ascii(value) => append_padded(value, out),
            Self::Signed => self.append(value, out),
            _ => self.append_bytes_as_json(value.bytes(), out),
        }
    }

    /// As `append`, but slower, for a value with no padding after it.
    pub fn append_bytes(self, value: &[u8], out: &mut Vec<u8>) {
        self.write(value, out).expect("a Vec takes any write");
    }

    /// As `append_json`, but slower, for a value with no padding after it.
    pub fn append_bytes_as_json(self, value: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::Boolean | Self::Signed | Self::Unsigned | Self::Decimal { .. } => {
                self.append_bytes(value, out)
            }
            Self::Float if float(value).is_finite() => self.append_bytes(value, out),
            Self::Float if float(value).is_nan() => out.extend_from_slice(b"null"),
            _ => {
                let start = out.len();
                self.append_bytes(value, out);
                let text = out.split_off(start);
                append_string(&text, out);
            }
        }
    }

    #[inline(never)]
    fn write(self, value: &[u8], out: &mut Vec<u8>) -> std::io::Result<()> {
        match self {
            Self::Text if str::from_utf8(value).is_ok() => out.write_all(value),
            Self::Text | Self::Bytes => write!(out, "{}", value.escape_ascii()),
            Self::Boolean => write!(out, "{}", value[0] != 0),
            Self::Signed => out.write_all(itoa::Buffer::new().format(signed(value)).as_bytes()),
            Self::Unsigned => out.write_all(itoa::Buffer::new().format(unsigned(value)).as_bytes()),
            Self::Float => match float(value) {
                number if !number.is_finite() => write!(out, "{number}"),
                number if value.len() < 8 => Ok(serde_json::to_writer(out, &(number as f32))?),
                number => Ok(serde_json::to_writer(out, &number)?),
            },
            Self::Decimal {
                scale,
                is_big_endian: true,
            } => write_decimal(&BigInt::from_signed_bytes_be(value).to_string(), scale, out),
            Self::Decimal { scale, .. } => {
                write_decimal(itoa::Buffer::new().format(signed(value)), scale, out)
            }
            Self::Date => match NaiveDate::from_epoch_days(signed(value) as i32) {
                Some(date) => write!(out, "{date:?}"),
                None => write!(out, "{}", signed(value)),
            },
            Self::Time(unit) => match moment(i128::from(signed(value)) * unit) {
                Some(moment) if moment.date() == NaiveDate::default() => {
                    write!(out, "{:?}", moment.time())
                }
                _ => write!(out, "{}", signed(value)),
            },
            Self::Timestamp { unit, is_utc } => match moment(i128::from(signed(value)) * unit) {
                Some(moment) => write!(out, "{moment:?}{}", if is_utc { "Z" } else { "" }),
                None => write!(out, "{}", signed(value)),
            },
            Self::Int96 => match moment(int96_nanos(value)) {
                Some(moment) => write!(out, "{moment:?}"),
                None => Self::Bytes.write(value, out),
            },
            Self::Duration(places) => {
                write!(out, "{}PT", if signed(value) < 0 { "-" } else { "" })?;
                write_decimal(&signed(value).unsigned_abs().to_string(), places, out)?;
                write!(out, "S")
            }
            Self::Uuid => value.iter().enumerate().try_for_each(|(at, byte)| {
                out.extend(matches!(at, 4 | 6 | 8 | 10).then_some(b'-'));
                write!(out, "{byte:02x}")
            }),
            Self::Interval => {
                let [months, days, millis] = [0, 4, 8].map(|at| unsigned(&value[at..at + 4]));
                let (seconds, millis) = (millis / 1000, millis % 1000);
                write!(out, "P{months}M{days}DT{seconds}.{millis:03}S")
            }
        }
    }
}

/// A short text is first tested in one load of 16 bytes, together with whatever follows it.
#[inline(always)]
fn is_ascii(text: Padded) -> bool {
    let start = u128::from_le_bytes(*text.window(0).first_chunk().expect("a window is longer"));
    text.len() <= 16 && start & u128::from_le_bytes([0x80; 16]) == 0 || text.bytes().is_ascii()
}

fn nanos_in(unit: TimeUnit) -> i128 {
    match unit {
        TimeUnit::MILLIS => 1_000_000,
        TimeUnit::MICROS => 1000,
        TimeUnit::NANOS => 1,
    }
}

/// The time `nanos` after 1970; `None` beyond the calendar, as DuckDB's `infinity` is.
fn moment(nanos: i128) -> Option<chrono::NaiveDateTime> {
    let seconds = nanos.div_euclid(NANOS_PER_SECOND).try_into().ok()?;
    let moment = DateTime::from_timestamp(seconds, nanos.rem_euclid(NANOS_PER_SECOND) as u32)?;
    Some(moment.naive_utc())
}

pub fn int96_nanos(value: &[u8]) -> i128 {
    let [nanos, day] = [&value[..8], &value[8..]].map(|part| i128::from(signed(part)));
    (day - EPOCH_DAY) * NANOS_PER_DAY + nanos
}

#[inline(always)]
pub fn unsigned(value: &[u8]) -> u64 {
    match *value {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ => u64::from_le_bytes(value.try_into().expect("four bytes or eight")),
    }
}

#[inline(always)]
pub fn signed(value: &[u8]) -> i64 {
    match value.len() {
        4 => (unsigned(value) as i32).into(),
        _ => unsigned(value) as i64,
    }
}

fn float(value: &[u8]) -> f64 {
    match *value {
        [low, high] => half::f16::from_le_bytes([low, high]).into(),
        [_, _, _, _] => f32::from_bits(unsigned(value) as u32).into(),
        _ => f64::from_bits(unsigned(value)),
    }
}

/// `units` is a whole number of the last decimal place.
fn write_decimal(units: &str, scale: usize, out: &mut Vec<u8>) -> std::io::Result<()> {
    let (sign, digits) = units.split_at(units.starts_with('-').into());
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(scale));
    match scale {
        0 => write!(out, "{units}"),
        _ => write!(out, "{sign}{whole:0>1}.{fraction:0>scale$}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Span, WINDOW};

    #[test]
    fn values_are_formatted_as_people_and_json_read_them() {
        let decimal = |scale, is_big_endian| ValueType::Decimal {
            scale,
            is_big_endian,
        };
        let (unit, is_utc) = (1000, true);
        let int96 = [
            &1_500_000_000i64.to_le_bytes()[..],
            &2_440_589i32.to_le_bytes(),
        ]
        .concat();
        for (scalar, value, json) in [
            (ValueType::Signed, &(-5i32).to_le_bytes()[..], "-5"),
            (ValueType::Unsigned, &[0xFF; 8], "18446744073709551615"),
            (ValueType::Float, &0.1f32.to_le_bytes(), "0.1"),
            (
                ValueType::Float,
                &22233355777888f64.to_le_bytes(),
                "22233355777888.0",
            ),
            (ValueType::Float, &f64::NAN.to_le_bytes(), "null"),
            (
                ValueType::Float,
                &f64::NEG_INFINITY.to_le_bytes(),
                "\"-inf\"",
            ),
            (decimal(3, false), &(-5i64).to_le_bytes(), "-0.005"),
            (decimal(2, true), &[0xFB, 0x1E], "-12.50"),
            (ValueType::Date, &19_783i32.to_le_bytes(), "\"2024-03-01\""),
            (
                ValueType::Time(1_000_000),
                &45_000_000i32.to_le_bytes(),
                "\"12:30:00\"",
            ),
            (
                ValueType::Timestamp { unit, is_utc },
                &(-1i64).to_le_bytes(),
                "\"1969-12-31T23:59:59.999999Z\"",
            ),
            (
                ValueType::Duration(3),
                &(-90_000i64).to_le_bytes(),
                "\"-PT90.000S\"",
            ),
            (ValueType::Int96, &int96, "\"1970-01-02T00:00:01.500\""),
            (
                ValueType::Uuid,
                &[0xAB; 16],
                "\"abababab-abab-abab-abab-abababababab\"",
            ),
            (ValueType::Text, "A♠\n".as_bytes(), "\"A♠\\n\""),
            (ValueType::Text, b"a\xFF", r#""a\\xff""#),
        ] {
            let mut text = Vec::new();
            let (padded, len) = ([value, &[0; WINDOW]].concat(), value.len() as u32);
            scalar.append_json(Padded::new(&padded, Span { start: 0, len }), &mut text);
            assert_eq!(String::from_utf8(text).unwrap(), json);
        }
    }
}

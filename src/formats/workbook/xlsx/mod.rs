//! Reads the sheets of an `.xlsx` file through calamine.

mod parts;

use std::io::{BufReader, Write};

use anyhow::Result;
use calamine::{Data, DataRef, ExcelDateTime, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::long_numbers;
use super::sheet::Sheet;
use super::unknown::Unknown;
use crate::formats::loading::LoadPass;
pub use parts::has_stale_formulas;

/// The serial number of the day after 9999-12-31, where Excel's calendar ends.
const CALENDAR_DAYS: f64 = 2_958_466.0;
/// The days between Excel's two epochs.
const DAYS_1900_TO_1904: f64 = 1462.0;

/// Facts about a workbook that calamine does not give, or only by reading every sheet twice.
pub struct Traits {
    pub has_stale_formulas: bool,
    pub may_have_merges: bool,
}

pub fn sheets(file: BufReader<LoadPass>, traits: Traits) -> Result<Vec<Sheet>> {
    let same_file = *file.get_ref();
    let (mut book, mut sheets) = (Xlsx::new(file)?, Vec::new());
    let listed = book.sheets_metadata().to_vec().into_iter();
    for found in listed.filter(|found| found.typ == SheetType::WorkSheet) {
        if let Some(sheet) = read_sheet(&mut book, &found.name, &traits, None)? {
            sheets.push(sheet);
            continue;
        }
        let mut archive = ZipArchive::new(BufReader::new(same_file))?;
        let long = parts::long_numbers_of(&mut archive, &found.name)?;
        sheets.extend(read_sheet(&mut book, &found.name, &traits, Some(&long))?);
    }
    Ok(sheets)
}

/// Gives `None` at the first long number unless `long` has the digits of the sheet's long numbers.
/// So only a sheet that needs the digits is searched for them.
fn read_sheet(
    book: &mut Xlsx<BufReader<LoadPass>>,
    name: &str,
    traits: &Traits,
    long: Option<&[(f64, String)]>,
) -> Result<Option<Sheet>> {
    let (mut sheet, mut long) = (Sheet::new(name.to_owned()), long.map(<[_]>::iter));
    let calendar_days = CALENDAR_DAYS - f64::from(book.has_1904_epoch()) * DAYS_1900_TO_1904;
    if traits.may_have_merges {
        for merge in book.merge_cells_by_sheet_name(name)? {
            sheet.merge(merge.start, merge.end);
        }
    }
    // Cells are read one by one, since calamine's `Range` would hold all the empty cells too.
    let mut cells = book.worksheet_cells_reader(name)?;
    while let Some(mut cell) = cells.next_cell_with_formula()? {
        // A number such as 20240301 may be formatted as a date. calamine would make it 9999-12-31.
        if let DataRef::DateTime(moment) = cell.value
            && !moment.is_duration()
            && moment.as_f64().abs() >= calendar_days
        {
            cell.value = DataRef::Float(moment.as_f64());
        }
        if let DataRef::Float(number) = cell.value
            && long_numbers::is_long(number)
        {
            let Some(long) = &mut long else {
                return Ok(None);
            };
            if let Some((_, digits)) = long.find(|(stored, _)| *stored == number) {
                cell.value = DataRef::String(digits.clone());
            }
        }
        let formula = cell.formula.as_deref();
        let is_unsaved = traits.has_stale_formulas || cell.value == DataRef::Empty;
        match cell.value {
            _ if formula.is_some() && is_unsaved => {
                sheet.add_unknown(cell.pos, Unknown::UNSAVED, formula)
            }
            DataRef::Error(error) => sheet.add_unknown(cell.pos, &error.to_string(), formula),
            DataRef::SharedString(text) => {
                sheet.add(cell.pos, |out| out.extend_from_slice(text.as_bytes()))
            }
            other => sheet.add(cell.pos, |out| append(&other.into(), out)),
        }?;
    }
    Ok(Some(sheet.finish()?))
}

/// A number keeps all its digits, whatever the cell shows.
fn append(value: &Data, out: &mut Vec<u8>) {
    let written = match value {
        Data::DateTime(moment) => write!(out, "{}", iso(moment)),
        Data::DateTimeIso(moment) => write!(out, "{}", moment.trim_end_matches("T00:00:00")),
        other => write!(out, "{other}"),
    };
    written.expect("a Vec takes any write");
}

/// A date, with a time only if there is one. A time of day or a duration has no date.
fn iso(moment: &ExcelDateTime) -> String {
    let clock = |hours: u64, minutes: u64, seconds: u64, millis: u64| match millis {
        0 => format!("{hours:02}:{minutes:02}:{seconds:02}"),
        _ => format!("{hours:02}:{minutes:02}:{seconds:02}.{millis:03}"),
    };
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        let millis = (days.abs() * 86_400_000.0).round() as u64;
        let (minutes, seconds) = (millis / 60_000, millis / 1000);
        let clock = clock(minutes / 60, minutes % 60, seconds % 60, millis % 1000);
        return format!("{}{clock}", if days < 0.0 { "-" } else { "" });
    }
    let (year, month, day, hours, minutes, seconds, millis) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match clock(hours.into(), minutes.into(), seconds.into(), millis.into()) {
        time if time == "00:00:00" => date,
        time => format!("{date}T{time}"),
    }
}

#[cfg(test)]
mod tests {
    use calamine::ExcelDateTimeType::{DateTime, TimeDelta};

    use super::*;

    #[test]
    fn cells_are_iso_dates_and_whole_numbers() {
        let excel = |days, kind| Data::DateTime(ExcelDateTime::new(days, kind, false));
        for (value, wanted) in [
            (excel(45352.0, DateTime), "2024-03-01"),
            (excel(45352.520833333336, DateTime), "2024-03-01T12:30:00"),
            (excel(45352.99999999999, DateTime), "2024-03-02"),
            (excel(0.75, DateTime), "18:00:00"),
            (excel(1.5, TimeDelta), "36:00:00"),
            (
                Data::DateTimeIso("2024-03-01T00:00:00".into()),
                "2024-03-01",
            ),
            (Data::Float(22233355777888.0), "22233355777888"),
        ] {
            let mut text = Vec::new();
            append(&value, &mut text);
            assert_eq!(String::from_utf8(text).unwrap(), wanted);
        }
    }
}

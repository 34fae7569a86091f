//! Reads the sheets of an `.xlsx` or `.ods` file through calamine, with each cell as text.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

use anyhow::{Result, anyhow, bail, ensure};
use calamine::{Data, DataRef, ExcelDateTime, Ods, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::sheet::Sheet;
use crate::formats::guard::guarded;
use crate::formats::limits::{Exceeded, WORKBOOK_BYTES};

/// The most rows and columns that a spreadsheet has.
const GRID: (u32, u32) = (1 << 20, 1 << 14);
const ODS_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";

type Load = fn(BufReader<File>) -> Result<Vec<Sheet>>;

pub fn sheets(file: File) -> Result<Vec<Sheet>> {
    let mut archive = checked(|| Ok(ZipArchive::new(BufReader::new(file))?))?;
    let load: Load = if archive.index_for_name("xl/workbook.xml").is_some() {
        load_xlsx
    } else if media_type(&mut archive).is_some_and(|found| found.starts_with(ODS_TYPE)) {
        load_ods
    } else {
        bail!(
            "this seems to be a zip archive, but no .xlsx or .ods workbook; unzip it, or save \
             the sheet as CSV"
        );
    };
    checked(|| {
        check_size(&mut archive)?;
        let mut file = archive.into_inner();
        file.rewind()?;
        load(file)
    })
}

fn checked<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    guarded(read).map_err(|error| {
        if error.is::<Exceeded>() {
            return error;
        }
        let cause = error.to_string();
        anyhow!("the workbook or zip archive is cut off or damaged ({cause:.200})")
    })
}

fn media_type(archive: &mut ZipArchive<impl Read + Seek>) -> Option<String> {
    let part = archive.by_name("mimetype").ok()?;
    io::read_to_string(part.take(ODS_TYPE.len() as u64)).ok()
}

/// Goes by the sizes that the archive declares, and then holds its parts to them and to their
/// checksums, before calamine keeps any in memory.
fn check_size(archive: &mut ZipArchive<impl Read + Seek>) -> Result<()> {
    let mut declared = 0u64;
    for at in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(at)?.size());
    }
    ensure!(declared <= WORKBOOK_BYTES, Exceeded::Workbook);
    for at in 0..archive.len() {
        let part = archive.by_index(at)?;
        let size = part.size();
        let found = io::copy(&mut part.take(size + 1), &mut io::sink())?;
        ensure!(found == size, "a part has another size than it declares");
    }
    Ok(())
}

fn load_xlsx(file: BufReader<File>) -> Result<Vec<Sheet>> {
    let (mut book, mut sheets) = (Xlsx::new(file)?, Vec::new());
    let listed = book.sheets_metadata().to_vec().into_iter();
    for found in listed.filter(|found| found.typ == SheetType::WorkSheet) {
        // Cell by cell, since a range would hold all the empty ones too.
        let mut cells = book.worksheet_cells_reader(&found.name)?;
        let mut sheet = Sheet::new(found.name);
        while let Some(cell) = cells.next_cell_with_formula()? {
            let (row, column) = cell.pos;
            let is_inside = row < GRID.0 && column < GRID.1;
            ensure!(is_inside, "a cell lies outside its sheet");
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                sheet.unsaved_row.get_or_insert(row);
            }
            sheet.add((row, column), |out| match cell.value {
                DataRef::SharedString(text) => out.extend_from_slice(text.as_bytes()),
                other => append(&other.into(), out),
            })?;
        }
        sheets.push(sheet.finish());
    }
    Ok(sheets)
}

fn load_ods(file: BufReader<File>) -> Result<Vec<Sheet>> {
    let (mut book, mut sheets) = (Ods::new(file)?, Vec::new());
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name)?;
        let ((top, left), mut sheet) = (range.start().unwrap_or_default(), Sheet::new(name));
        for (row, column, value) in range.used_cells() {
            let place = (top + row as u32, left + column as u32);
            sheet.add(place, |out| append(value, out))?;
        }
        sheets.push(sheet.finish());
    }
    Ok(sheets)
}

/// A number keeps all its digits, whatever the cell shows.
fn append(value: &Data, out: &mut Vec<u8>) {
    let written = match value {
        Data::DateTime(moment) => write!(out, "{}", iso(moment)),
        Data::DateTimeIso(moment) => write!(out, "{}", moment.trim_end_matches("T00:00:00")),
        Data::DurationIso(time) => {
            let clock = time
                .strip_prefix("PT")
                .and_then(|time| time.strip_suffix('S'));
            let clock = clock.filter(|clock| clock.contains('H') && clock.contains('M'));
            let clock = clock.map(|clock| clock.replace(['H', 'M'], ":"));
            write!(out, "{}", clock.as_ref().unwrap_or(time))
        }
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
            (Data::DurationIso("PT12H30M00S".into()), "12:30:00"),
            (Data::Float(22233355777888.0), "22233355777888"),
        ] {
            let mut text = Vec::new();
            append(&value, &mut text);
            assert_eq!(String::from_utf8(text).unwrap(), wanted);
        }
    }
}

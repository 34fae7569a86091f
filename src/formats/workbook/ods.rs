//! Reads the sheets of an `.ods` file a cell at a time. calamine would hold all the empty cells too,
//! which for one stray cell in a far corner takes gigabytes.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::long_numbers::number_text;
use super::sheet::Sheet;
use super::unknown::Unknown;
use crate::formats::limits::{Exceeded, RECORD_BYTES};

type Xml<R> = quick_xml::Reader<R>;

pub fn sheets(content: impl BufRead) -> Result<Vec<Sheet>> {
    let (mut xml, mut buffer) = (Xml::from_reader(content), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    let mut sheets = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) if tag.name().as_ref() == "table:table" => {
                // A table without a name is the cache of a link.
                if let Some(name) = tag.try_get_attribute("table:name")? {
                    let name = name.normalized_value(XmlVersion::Explicit1_0)?;
                    sheets.push(read_sheet(&mut xml, Sheet::new(name.into()))?);
                }
            }
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

fn read_sheet(xml: &mut Xml<impl BufRead>, mut sheet: Sheet) -> Result<Sheet> {
    let (mut buffer, mut inner) = (Vec::new(), Vec::new());
    let (mut row, mut column, mut rows) = (0u32, 0u32, 0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => {
                    (row, column) = (row.saturating_add(rows), 0);
                    rows = count(&tag, "table:number-rows-repeated")?;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let cell = OdsCell::read(xml, &tag, &mut inner)?;
                    cell.add_to(&mut sheet, (row, column), rows)?;
                    column = column.saturating_add(cell.repeats);
                }
                "table:shapes" => skip(xml, &tag)?,
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "table:table" => return sheet.finish(),
            Event::Eof => bail!("a sheet has no end"),
            _ => {}
        }
    }
}

fn skip(xml: &mut Xml<impl BufRead>, element: &BytesStart) -> Result<()> {
    xml.read_to_end_into(element.name(), &mut Vec::new())?;
    Ok(())
}

/// The count in the attribute `name`, which is 1 by default.
fn count(tag: &BytesStart, name: &str) -> Result<u32> {
    let given = tag.try_get_attribute(name)?;
    Ok(given.map_or(Ok(1), |count| count.value.parse())?.max(1))
}

struct OdsCell {
    /// `None` if nothing is saved, not even empty text.
    value: Option<String>,
    is_error: bool,
    formula: Option<String>,
    repeats: u32,
    /// The numbers of rows and of columns that the cell is merged over.
    span: (u32, u32),
}

impl OdsCell {
    fn read(xml: &mut Xml<impl BufRead>, tag: &BytesStart, buffer: &mut Vec<u8>) -> Result<Self> {
        let mut cell = Self {
            value: None,
            is_error: false,
            formula: None,
            repeats: 1,
            span: (1, 1),
        };
        let mut is_text = false;
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let text = attribute.normalized_value(XmlVersion::Explicit1_0)?;
            match attribute.key.as_ref() {
                "office:value" => cell.value = Some(number_text(&text, text.parse()?)),
                "office:date-value" => cell.value = Some(text.trim_end_matches("T00:00:00").into()),
                "office:time-value" => cell.value = Some(clock(&text)),
                "office:boolean-value" => cell.value = Some(text.to_lowercase()),
                "office:string-value" => cell.value = Some(text.into()),
                "office:value-type" | "calcext:value-type" => {
                    is_text |= text == "string";
                    cell.is_error |= text == "error";
                }
                "table:formula" => cell.formula = Some(text.into()),
                "table:number-columns-repeated" => cell.repeats = text.parse()?,
                "table:number-rows-spanned" => cell.span.0 = text.parse()?,
                "table:number-columns-spanned" => cell.span.1 = text.parse()?,
                _ => {}
            }
        }
        let shown = read_paragraphs(xml, tag, buffer)?;
        cell.value = match cell.value {
            _ if cell.is_error => shown.or(cell.value),
            None => shown.or(is_text.then(String::new)),
            value => value,
        };
        Ok(cell)
    }

    /// Adds the cell and its repeats to the right, in `rows` rows.
    fn add_to(&self, sheet: &mut Sheet, (row, column): (u32, u32), rows: u32) -> Result<()> {
        let (text, formula) = (self.value.as_deref(), self.formula.as_deref());
        let is_unknown = self.is_error || text.is_none() && formula.is_some();
        let text = text.filter(|text| !text.trim().is_empty());
        if text.is_none() && !is_unknown {
            return Ok(());
        }
        let text = text.unwrap_or(Unknown::UNSAVED);
        sheet.count_copies((u64::from(rows) * u64::from(self.repeats)).saturating_sub(1))?;
        let first = (row, column);
        for row in row..row.saturating_add(rows) {
            for column in column..column.saturating_add(self.repeats) {
                if is_unknown {
                    sheet.add_unknown((row, column), text, formula)?;
                } else if (row, column) != first {
                    sheet.repeat_at((row, column))?;
                } else {
                    sheet.add((row, column), |out| out.extend_from_slice(text.as_bytes()))?;
                }
                if self.span != (1, 1) {
                    let last = |first: u32, len: u32| first.saturating_add(len.saturating_sub(1));
                    sheet.merge(
                        (row, column),
                        (last(row, self.span.0), last(column, self.span.1)),
                    );
                }
            }
        }
        Ok(())
    }
}

/// The text that a cell shows, if it has any paragraph. Its comments and drawings are left out.
fn read_paragraphs(
    xml: &mut Xml<impl BufRead>,
    cell: &BytesStart,
    buffer: &mut Vec<u8>,
) -> Result<Option<String>> {
    let (mut text, mut paragraphs, mut is_inside) = (String::new(), 0, false);
    loop {
        buffer.clear();
        match xml.read_event_into(buffer)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "text:p" | "text:h" => {
                    text.extend((paragraphs > 0).then_some('\n'));
                    (paragraphs, is_inside) = (paragraphs + 1, true);
                }
                "text:s" => {
                    let spaces = count(&tag, "text:c")? as usize;
                    ensure!(text.len() + spaces <= RECORD_BYTES, Exceeded::Record);
                    text.extend(std::iter::repeat_n(' ', spaces));
                }
                "text:tab" => text.push('\t'),
                "text:line-break" => text.push('\n'),
                name if name.starts_with("text:") => {}
                _ => skip(xml, &tag)?,
            },
            Event::Text(piece) if is_inside => text.push_str(&piece.xml10_content()),
            Event::CData(piece) => text.push_str(&piece.xml10_content()),
            Event::GeneralRef(entity) => match entity.resolve_char_ref()? {
                Some(character) => text.push(character),
                None => text.push_str(resolve_xml_entity(&entity).context("an unknown entity")?),
            },
            Event::End(tag) if tag.name() == cell.name() => {
                return Ok((paragraphs > 0).then_some(text));
            }
            Event::End(tag) => is_inside &= !matches!(tag.name().as_ref(), "text:p" | "text:h"),
            Event::Eof => bail!("a cell has no end"),
            _ => {}
        }
    }
}

/// `PT12H30M00S` as `12:30:00`.
fn clock(time: &str) -> String {
    let clock = time
        .strip_prefix("PT")
        .and_then(|time| time.strip_suffix('S'));
    let clock = clock.filter(|clock| clock.contains('H') && clock.contains('M'));
    clock.map_or_else(|| time.into(), |clock| clock.replace(['H', 'M'], ":"))
}

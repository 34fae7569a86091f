//! Reads what calamine does not give straight from the XML parts of an `.xlsx` file.

use std::io::{BufRead, BufReader};

use anyhow::{Context, Result};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::formats::loading::LoadPass;
use crate::formats::workbook::long_numbers::{is_long, number_text};

type PartArchive<'a> = ZipArchive<BufReader<LoadPass<'a>>>;

/// Whether a workbook asks to be calculated on loading. Programs that cannot calculate ask for
/// that, and save a 0 or an old value for each formula.
pub fn has_stale_formulas(workbook: impl BufRead) -> Result<bool> {
    let mut is_stale = false;
    for_each_event(workbook, |event| {
        if let Event::Start(tag) | Event::Empty(tag) = event
            && tag.local_name().as_ref() == "calcPr"
            && let Some(asked) = tag.try_get_attribute("fullCalcOnLoad")?
        {
            is_stale |= asked.as_bool() == Some(true);
        }
        Ok(())
    })?;
    Ok(is_stale)
}

/// The long numbers of a sheet in order, each as a float and as its [`number_text`].
pub fn long_numbers_of(archive: &mut PartArchive, sheet: &str) -> Result<Vec<(f64, String)>> {
    let id = look_up(archive, "xl/workbook.xml", ["name", sheet, "id"])?;
    let target = look_up(archive, "xl/_rels/workbook.xml.rels", ["Id", &id, "Target"])?;
    let part = target
        .strip_prefix('/')
        .map_or_else(|| format!("xl/{target}"), str::to_owned);
    let (mut numbers, mut is_number, mut is_value) = (Vec::new(), false, false);
    for_each_event(BufReader::new(archive.by_name(&part)?), |event| {
        match event {
            Event::Start(tag) if tag.local_name().as_ref() == "c" => {
                is_number = attribute(&tag, "t")?.is_none_or(|kind| kind == "n");
            }
            Event::Start(tag) => is_value = is_number && tag.local_name().as_ref() == "v",
            Event::Text(text) if is_value => {
                let long = text.parse().ok().filter(|&number| is_long(number));
                numbers.extend(long.map(|number| (number, number_text(&text, number))));
            }
            _ => is_value = false,
        }
        Ok(())
    })?;
    Ok(numbers)
}

/// Finds the first element in `part` whose attribute `key` is `value`, and gives its attribute `wanted`.
fn look_up(
    archive: &mut PartArchive,
    part: &str,
    [key, value, wanted]: [&str; 3],
) -> Result<String> {
    let mut found = None;
    for_each_event(BufReader::new(archive.by_name(part)?), |event| {
        if let Event::Start(tag) | Event::Empty(tag) = event
            && found.is_none()
            && attribute(&tag, key)?.is_some_and(|text| text == value)
        {
            found = attribute(&tag, wanted)?;
        }
        Ok(())
    })?;
    found.with_context(|| format!("{part} does not lead to {value:?}"))
}

/// The value of the attribute `name`, in any namespace.
fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let found = tag
        .attributes()
        .flatten()
        .find(|each| each.key.local_name().as_ref() == name);
    let value = found.map(|each| each.normalized_value(XmlVersion::Explicit1_0));
    Ok(value.transpose()?.map(String::from))
}

fn for_each_event(xml: impl BufRead, mut take: impl FnMut(Event) -> Result<()>) -> Result<()> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(xml), Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            event => take(event)?,
        }
    }
}

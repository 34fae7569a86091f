//! Whole numbers that a float cannot hold, such as ids of 19 digits. calamine gives every number as a
//! float, so a sheet that has such a one is read again for its digits.

use std::fs::File;
use std::io::{BufRead, BufReader};

use anyhow::{Context, Result};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

/// From here on, floats skip whole numbers.
const FIRST_INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

type PartArchive = ZipArchive<BufReader<File>>;

pub fn is_long(number: f64) -> bool {
    number.abs() >= FIRST_INEXACT
}

/// A number as a sheet stores it, with all the digits of a whole one.
pub fn spelled(stored: &str, number: f64) -> String {
    let is_whole = stored
        .trim_start_matches('-')
        .bytes()
        .all(|byte| byte.is_ascii_digit());
    if is_whole && is_long(number) {
        stored.to_owned()
    } else {
        number.to_string()
    }
}

/// The long numbers of an `.xlsx` sheet in order, each as a float and as it is [`spelled`].
pub fn of_sheet(archive: &mut PartArchive, name: &str) -> Result<Vec<(f64, String)>> {
    let id = linked(archive, "xl/workbook.xml", ["name", name, "id"])?;
    let target = linked(archive, "xl/_rels/workbook.xml.rels", ["Id", &id, "Target"])?;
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
                numbers.extend(long.map(|number| (number, spelled(&text, number))));
            }
            _ => is_value = false,
        }
        Ok(())
    })?;
    Ok(numbers)
}

/// The attribute `wanted` of the element of a `part` whose attribute `key` has this `value`.
fn linked(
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

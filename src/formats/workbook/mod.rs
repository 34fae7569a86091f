//! Workbooks. `load` reads every sheet's cells as text, and a `sheet` gives them as CSV, so that
//! titles, headers and empty rows are found exactly as there.

mod load;
mod sheet;

use std::fs::File;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::csv::Sampler;
use super::detector::detect_text;
use super::{Container, Overrides, Stream, Structure};
use crate::table::{Command, Framing};
use sheet::Sheet;

pub struct Workbook {
    name: String,
    stored_len: u64,
    sheets: Vec<Arc<Sheet>>,
}

impl Workbook {
    pub fn open(file: File, name: &str, stored_len: u64) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            stored_len,
            sheets: load::sheets(file)?.into_iter().map(Arc::new).collect(),
        })
    }

    /// The sheet that is asked for; else the one with the command's items; else the largest,
    /// for the command to refuse.
    pub fn detect(&self, command: &dyn Command, overrides: &Overrides) -> Result<Structure> {
        if let Some(name) = &overrides.sheet {
            return self.detect_in(self.named(name)?, command, overrides);
        }
        let filled = Vec::from_iter(self.sheets.iter().filter(|sheet| sheet.filled_cells() > 0));
        let mut holding = Vec::new();
        for &sheet in filled.iter().filter(|_| filled.len() > 1) {
            // A sheet of something else may be past any limit.
            if let Ok(structure) = self.detect_in(sheet, command, overrides)
                && holds_items(&structure, command)
            {
                holding.push((sheet, structure));
            }
        }
        let names = listing(holding.iter().map(|(sheet, _)| *sheet));
        let refusal = (holding.len() > 1)
            .then(|| format!("the sheets {names} all hold items; choose one with --sheet NAME"));
        if let Some((_, structure)) = holding.into_iter().next() {
            return Ok(Structure {
                refusal,
                ..structure
            });
        }
        let largest = self.sheets.iter().max_by_key(|sheet| sheet.filled_cells());
        let largest = largest
            .with_context(|| format!("{}: the workbook has no sheet of cells", self.name))?;
        let mut structure = self.detect_in(largest, command, overrides)?;
        if filled.len() > 1 {
            let (name, names) = (&largest.name, listing(filled.iter().copied()));
            let cause = command.plan(&mut structure.sample.clone()).err();
            let cause = cause
                .map(|cause| format!(". In {name:?}: {cause}"))
                .unwrap_or_default();
            structure.refusal = Some(format!(
                "none of the sheets {names} has an item for this command in its first rows; \
                 choose one with --sheet NAME{cause}"
            ));
        }
        Ok(structure)
    }

    fn named(&self, name: &str) -> Result<&Arc<Sheet>> {
        let fold = |name: &str| name.trim().to_lowercase();
        let exact = self.sheets.iter().find(|sheet| sheet.name == name);
        let alike = || {
            self.sheets
                .iter()
                .find(|sheet| fold(&sheet.name) == fold(name))
        };
        exact.or_else(alike).with_context(|| {
            let names = listing(&self.sheets);
            format!("{}: no sheet {name:?}; the sheets are {names}", self.name)
        })
    }

    fn detect_in(
        &self,
        sheet: &Arc<Sheet>,
        command: &dyn Command,
        overrides: &Overrides,
    ) -> Result<Structure> {
        let overrides = Overrides {
            delimiter: Some(b','),
            ..overrides.clone()
        };
        let detect = |margin: u32| {
            let text = sheet.text(margin, &self.name, self.stored_len);
            let (mut sampler, framing) = (Sampler::new(&text), command.framing(&text.head_text()));
            let structure = detect_text(&mut sampler, framing, command, &overrides)?;
            let above = &text.head()[..structure.data_start];
            let first_row = structure.dialect.count_lines(above);
            let top = structure.header_line.map_or(first_row, |line| line - 1);
            anyhow::Ok((structure, top))
        };
        // A title may stand further left than its table.
        let mut margin = sheet.margin_from(0).unwrap_or(0);
        let (mut structure, top) = detect(margin)?;
        if let Some(wider) = sheet.margin_from(top).filter(|&wider| wider > margin) {
            (structure, margin) = (detect(wider)?.0, wider);
        }
        let name = sheet.name.clone();
        structure.container = Container::Sheet { name, margin };
        if let Some(row) = sheet.unsaved_row {
            structure.sample.warnings.push(format!(
                "row {}: a formula has no saved result, so such cells are read as empty; open the \
                 workbook in a spreadsheet and save it",
                row + 1
            ));
        }
        Ok(structure)
    }

    pub fn text_of(&self, container: &Container) -> Stream {
        let Container::Sheet { name, margin } = container else {
            unreachable!("a workbook's structure is that of a sheet");
        };
        let sheet = self.named(name).expect("detection found it");
        sheet.text(*margin, &self.name, self.stored_len)
    }
}

/// Whether most sampled rows resemble items, or some do and the command knows where to read them.
fn holds_items(structure: &Structure, command: &dyn Command) -> bool {
    let (sample, weigh) = (&structure.sample, command.recogniser().weigh);
    let items = sample.rows.iter().filter(|row| weigh(row) > 0).count();
    match structure.framing {
        Framing::Table => {
            items > 0
                && (2 * items > sample.rows.len() || command.plan(&mut sample.clone()).is_ok())
        }
        _ => !sample.rows.is_empty(),
    }
}

fn listing<'a>(sheets: impl IntoIterator<Item = &'a Arc<Sheet>>) -> String {
    let names = sheets.into_iter().map(|sheet| format!("{:?}", sheet.name));
    Vec::from_iter(names).join(", ")
}

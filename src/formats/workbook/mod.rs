//! Workbooks. `load` has `xlsx` or `ods` read every sheet's cells as text, and a `sheet` gives them as
//! CSV, so that titles, headers and empty rows are found exactly as there. Some cells are `unknown`.

mod load;
mod long_numbers;
mod ods;
mod sheet;
mod unknown;
mod xlsx;

use std::fs::File;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Container, Stream};
use crate::table::same_name;
pub use sheet::Sheet;
pub use unknown::Unknown;

pub struct Workbook {
    name: String,
    stored_len: u64,
    pub sheets: Vec<Arc<Sheet>>,
}

impl Workbook {
    pub fn open(file: File, name: &str, stored_len: u64) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            stored_len,
            sheets: load::sheets(file)?.into_iter().map(Arc::new).collect(),
        })
    }

    pub fn named(&self, name: &str) -> Result<&Arc<Sheet>> {
        let exact = self.sheets.iter().find(|sheet| sheet.name == name);
        let is_alike = |sheet: &&Arc<Sheet>| same_name(&sheet.name, name);
        let alike = || self.sheets.iter().find(is_alike);
        exact.or_else(alike).with_context(|| {
            let names = listing(&self.sheets);
            format!("{}: no sheet {name:?}; the sheets are {names}", self.name)
        })
    }

    /// A sheet as a spreadsheet would save it, but without the columns of the `margin`.
    pub fn text(&self, sheet: &Arc<Sheet>, margin: u32) -> Stream {
        sheet.text(margin, &self.name, self.stored_len)
    }

    pub fn text_of(&self, container: &Container) -> Stream {
        let Container::Sheet { name, margin } = container else {
            unreachable!("a workbook's structure is that of a sheet");
        };
        let sheet = self.named(name).expect("detection found it");
        self.text(sheet, *margin)
    }
}

/// The sheets' names, for a message.
pub fn listing<'a>(sheets: impl IntoIterator<Item = &'a Arc<Sheet>>) -> String {
    let names = sheets.into_iter().map(|sheet| format!("{:?}", sheet.name));
    Vec::from_iter(names).join(", ")
}

//! Builds `.xlsx` and `.ods` files from their XML.

use super::tables::{Cells, zipped};

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Whole numbers are stored as numbers, `@45352` as a date, `~2` as a duration, `#REF!` as an error,
/// and `=A1=saved` as a formula. A `^` is merged with the cell above.
pub fn xlsx(sheets: &[(&str, Cells)]) -> Vec<u8> {
    xlsx_with("", sheets)
}

/// As [`xlsx`], with the XML of `settings` added to the workbook.
pub fn xlsx_with(settings: &str, sheets: &[(&str, Cells)]) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (name, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        relations += &format!(
            r#"<Relationship Id="r{id}" Type="{RELATION}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
        let (mut data, mut merges) = (String::new(), String::new());
        for (row, cells) in (1..).zip(rows) {
            data += &format!(r#"<row r="{row}">"#);
            for (column, cell) in ('A'..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
                data += &match cell.strip_prefix('@') {
                    Some(days) => format!(r#"<c r="{column}{row}" s="1"><v>{days}</v></c>"#),
                    None if let Some(days) = cell.strip_prefix('~') => {
                        format!(r#"<c r="{column}{row}" s="2"><v>{days}</v></c>"#)
                    }
                    None if cell == "^" => {
                        merges +=
                            &format!(r#"<mergeCell ref="{column}{}:{column}{row}"/>"#, row - 1);
                        continue;
                    }
                    None if cell.starts_with('#') => {
                        format!(r#"<c r="{column}{row}" t="e"><v>{cell}</v></c>"#)
                    }
                    None if let Some(formula) = cell.strip_prefix('=') => {
                        match formula.split_once('=') {
                            Some((formula, saved)) => format!(
                                r#"<c r="{column}{row}" t="str"><f>{formula}</f><v>{saved}</v></c>"#
                            ),
                            None => format!(r#"<c r="{column}{row}"><f>{formula}</f><v/></c>"#),
                        }
                    }
                    None if cell.parse::<u64>().is_ok() => {
                        format!(r#"<c r="{column}{row}"><v>{cell}</v></c>"#)
                    }
                    None => format!(
                        r#"<c r="{column}{row}" t="inlineStr"><is><t>{}</t></is></c>"#,
                        escaped(cell)
                    ),
                };
            }
            data += "</row>";
        }
        parts.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"),
        ));
    }
    let fixed = [
        (
            "_rels/.rels",
            format!(
                r#"<Relationships><Relationship Id="r" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook xmlns:r="{RELATION}"><sheets>{listed}</sheets>{settings}</workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{relations}</Relationships>"),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="46"/></cellXfs></styleSheet>"#
                .into(),
        ),
    ];
    zipped(
        parts
            .into_iter()
            .chain(fixed.map(|(name, text)| (name.to_owned(), text))),
    )
}

pub fn ods(table: &Cells) -> Vec<u8> {
    let cell = |cell: &String| {
        format!(
            r#"<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>"#,
            escaped(cell)
        )
    };
    let row = |row: &Vec<String>| {
        format!(
            "<table:table-row>{}</table:table-row>",
            String::from_iter(row.iter().map(cell))
        )
    };
    ods_of_xml(&String::from_iter(table.iter().map(row)))
}

pub fn ods_of_xml(rows: &str) -> Vec<u8> {
    zipped([
        (
            "mimetype",
            "application/vnd.oasis.opendocument.spreadsheet".into(),
        ),
        ("META-INF/manifest.xml", "<manifest:manifest/>".into()),
        (
            "content.xml",
            format!(
                r#"<office:document-content><table:table table:name="Sheet1">{rows}</table:table></office:document-content>"#
            ),
        ),
    ])
}

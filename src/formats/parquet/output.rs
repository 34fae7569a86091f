//! One Parquet output: settles its columns with each input, and passes the rows on to its groups.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::footer;
use super::groups::RowGroups;
use super::input::ParquetFile;
use super::join::{LeafCopy, check_text, join};
use super::pages::{Parcel, parquet_input};
use super::schema::{FileSchema, field};
use crate::files::Sink;
use crate::formats::document::Body;
use crate::formats::{Copied, Document, Layout, Output};
use crate::table::Column;

#[derive(Default)]
pub struct ParquetOutput {
    /// The first previewed file with rows.
    first: Option<Arc<ParquetFile>>,
    /// The columns in which later files allow more nulls than `first` does.
    nullable: BTreeSet<usize>,
    /// The copied columns and the row groups; `None` until the first input begins.
    open: Option<(FileSchema, RowGroups)>,
    results: Vec<Column>,
    /// Whether any input so far may have had rows.
    has_rows: bool,
    /// The start of a parcel that the last `write` ended within.
    carried: Vec<u8>,
}

impl ParquetOutput {
    /// The schema of the copied columns with one more input, and how each leaf is filled from it.
    /// `None` for a later file without rows, which has no say in the types.
    fn plan(&self, layout: &Layout) -> Result<Option<(FileSchema, Vec<LeafCopy>)>> {
        let open = self.open.as_ref().filter(|_| self.has_rows);
        let before = open.map(|(schema, _)| schema);
        let Some(input) = parquet_input(layout) else {
            let text = FileSchema::of_text(&layout.distinct_copied_names())?;
            let (schema, copies) = join(before, &text, false)?;
            return check_text(&copies).map(|()| Some((schema, copies)));
        };
        if input.rows() == 0 && self.open.is_some() {
            return Ok(None);
        }
        let of_path = &layout.copied_names[input.schema.columns.len()..];
        let whole = (!of_path.is_empty()).then(|| input.schema.with_text(of_path));
        let whole = whole.transpose()?;
        let schema = whole.as_ref().unwrap_or(&input.schema);
        let widened = schema.with_nullable(&self.nullable)?;
        let before = before.or((!self.nullable.is_empty()).then_some(&widened));
        let may_splice = matches!(layout.copied, Copied::Chunks(_));
        let (joined, mut copies) = join(before, schema, may_splice)?;
        // The path's columns are written from the rows' cells.
        let own = copies.partition_point(|copy| copy.source < input.schema.hints.len());
        check_text(&copies.split_off(own))?;
        Ok(Some((joined, copies)))
    }
}

impl Output for ParquetOutput {
    /// Finds the columns that must allow nulls. DuckDB and Spark mark a column without nulls as
    /// required, and that cannot be changed once its pages are written.
    fn preview(&mut self, input: &Document) -> bool {
        let input = match &input.body {
            Body::Parquet(input) if input.rows() == 0 => return true,
            Body::Parquet(input) => Some(input),
            _ => None,
        };
        self.first = self.first.take().or(input.cloned());
        let Some(first) = self.first.as_ref().map(|first| &first.schema) else {
            return false;
        };
        let mut required = (0..first.columns.len()).filter(|&column| first.has_required(column));
        let is_wider = |&column: &usize| {
            input.is_none_or(|input| input.schema.allows_more_nulls(column, first))
        };
        self.nullable.extend(required.clone().filter(is_wider));
        required.any(|column| !self.nullable.contains(&column))
    }

    fn check(&self, layout: &Layout) -> Result<()> {
        for (ours, Column { name, kind, .. }) in self.results.iter().zip(&layout.results) {
            ensure!(
                field(name, ours.kind)? == field(name, *kind)?,
                "the result {name:?} has another type than for the files before; score the files \
                 one by one"
            );
        }
        self.plan(layout).map(drop)
    }

    fn begin(&mut self, layout: &Layout, sink: &mut Sink) -> Result<()> {
        let Some((schema, copies)) = self.plan(layout)? else {
            return Ok(());
        };
        let input = parquet_input(layout);
        if let Some(input) = input {
            let is_first = input.copies.set(copies).is_ok();
            ensure!(is_first, "{} is written twice", input.name);
        }
        self.has_rows = input.is_none_or(|input| input.rows() > 0);
        self.results.clone_from(&layout.results);
        let groups = match self.open.take() {
            None => RowGroups::new(layout, sink)?,
            Some((before, mut groups)) => {
                groups.begin(layout, before.fields() != schema.fields(), sink)?;
                groups
            }
        };
        self.open = Some((schema, groups));
        Ok(())
    }

    fn write(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<()> {
        let (_, groups) = self.open.as_mut().expect("an input has begun");
        let is_joined = !self.carried.is_empty();
        if is_joined {
            self.carried.extend_from_slice(bytes);
        }
        let mut rest = if is_joined { &self.carried[..] } else { bytes };
        while let Some(parcel) = Parcel::take(&mut rest) {
            groups.write(parcel, sink)?;
        }
        if is_joined {
            let taken = self.carried.len() - rest.len();
            self.carried.drain(..taken);
        } else {
            self.carried = rest.to_vec();
        }
        Ok(())
    }

    fn finish(&mut self, sink: &mut Sink) -> Result<()> {
        let (schema, groups) = self.open.take().expect("an input has begun");
        let (groups, (schema, pairs)) = (groups.finish(sink)?, schema.with_results(&self.results)?);
        sink.write(&footer::encode(schema, pairs, groups)?)
    }
}

//! Fits the columns of each input into those of the output, which the first input with rows sets.

use anyhow::{Result, bail};
use parquet::schema::types::ColumnDescPtr;

use super::leaf::LeafEntries;
use super::logical::{LeafType, is_always_null};
use super::schema::{FileSchema, field, nullable};
use super::tree::{ColumnNode, Nesting};
use crate::table::{Kind, Words};

/// How one leaf of the output is filled from an input.
pub struct LeafCopy {
    pub source: usize,
    pub target: ColumnDescPtr,
    /// Whether the input's column chunks are taken over as they are.
    pub is_spliced: bool,
    /// `None` if the input stores the leaf as the output does.
    pub conversion: Option<LeafConversion>,
}

pub struct LeafConversion {
    column: String,
    /// For each definition level of the input, the output's level; `None` for a null that the output
    /// does not allow.
    defs: Vec<Option<u8>>,
    from: LeafType,
    to: LeafType,
}

/// The name of an output's column, and what the column cannot hold.
#[derive(Debug, thiserror::Error)]
#[error(
    "column {0:?} has {1}; give this file first, score the files one by one, or write CSV or JSON"
)]
pub struct UnfitValue(String, String);

impl LeafCopy {
    /// Takes one row from the `entries` of the input's leaf, and appends it to an output's `record`.
    #[inline]
    pub fn append_row(&self, entries: &mut LeafEntries, record: &mut Vec<u8>) -> Result<()> {
        match &self.conversion {
            None => entries.append_row(record),
            Some(conversion) => conversion.append_row(entries, record)?,
        }
        Ok(())
    }
}

impl LeafConversion {
    fn append_row(&self, entries: &mut LeafEntries, record: &mut Vec<u8>) -> Result<()> {
        let unfit = |cause: String| UnfitValue(self.column.clone(), cause);
        loop {
            let def = self.defs[usize::from(entries.def())];
            let null = || unfit("a null, which the files before do not allow".into());
            record.push(def.ok_or_else(null)?);
            if let Some(value) = entries.take() {
                let to = &self.to;
                let lost = || format!("a value that is lost in the {to} of the files before");
                let converted = self.from.convert(value.bytes(), to, record);
                converted.ok_or_else(|| unfit(lost()))?;
            }
            record.push(entries.rep());
            if entries.rep() == 0 {
                return Ok(());
            }
        }
    }
}

/// The output's schema after joining an `input`, and how each leaf is filled from that input. `output`
/// is `None` for the first input. `may_splice` says that the input's rows stay as they are.
pub fn join(
    output: Option<&FileSchema>,
    input: &FileSchema,
    may_splice: bool,
) -> Result<(FileSchema, Vec<LeafCopy>)> {
    let mut joined = with_missing_types(output.unwrap_or(input), input)?;
    let mut matcher = LeafMatcher {
        input,
        output: &joined,
        column: "",
        copies: Vec::new(),
    };
    for (at, (from, to)) in input.columns.iter().zip(&joined.columns).enumerate() {
        matcher.column = input.fields()[at].name();
        matcher.pair(from, to, Vec::new(), 0)?;
    }
    let mut copies = matcher.copies;
    for (copy, categories) in copies.iter_mut().zip(&mut joined.categories) {
        let is_stored = copy.conversion.is_none() && input.range_index_at(copy.source).is_none();
        // A later file may give a column of nulls its type, so its pages must suit any type.
        copy.is_spliced = may_splice && is_stored && !is_always_null(&copy.target);
        if !copy.is_spliced || *categories != input.categories[copy.source] {
            *categories = None;
        }
    }
    if let Some(arrow) = &mut joined.arrow {
        if output.is_some() {
            arrow.join(input.arrow.as_ref());
        }
        arrow.drop_lost_orders(joined.categories.iter().map(Option::is_some));
    }
    if output.is_some() {
        joined.key_values.join(&input.key_values)?;
    }
    Ok((joined, copies))
}

/// A copy of the output's schema in which each column of only nulls has the input's type, unless that
/// type is nested.
fn with_missing_types(output: &FileSchema, input: &FileSchema) -> Result<FileSchema> {
    let (mut fields, mut arrow) = (output.fields().to_vec(), output.arrow.clone());
    for (at, (ours, theirs)) in output.columns.iter().zip(&input.columns).enumerate() {
        let is_flat = |node: &ColumnNode| matches!(node.nesting, Nesting::Leaf(_));
        let is_null = || is_always_null(&output.parquet.column(ours.leaves.start));
        if !(is_flat(ours) && is_flat(theirs) && is_null()) {
            continue;
        }
        let is_text = input.leaf_type(theirs.leaves.start).meaning == "text";
        match (&mut arrow, &input.arrow) {
            (Some(_), None) if !is_text => continue,
            (Some(ours), theirs) => ours.retype(at, theirs.as_ref()),
            (None, _) => {}
        }
        fields[at] = if is_text {
            field(fields[at].name(), Kind::Text)?
        } else {
            nullable(&input.fields()[at])?
        };
    }
    output.with_fields(fields, arrow)
}

/// Walks a column of an input beside the same column of the output.
struct LeafMatcher<'a> {
    input: &'a FileSchema,
    output: &'a FileSchema,
    column: &'a str,
    copies: Vec<LeafCopy>,
}

impl LeafMatcher<'_> {
    /// Pairs the input's node `from` with the output's node `to`. `defs` maps the definition levels
    /// above the nodes, and `null` is the output's level for a null in place of `to`.
    fn pair(
        &mut self,
        from: &ColumnNode,
        to: &ColumnNode,
        mut defs: Vec<Option<u8>>,
        null: u8,
    ) -> Result<()> {
        if usize::from(from.def) > defs.len() {
            defs.push((to.def > null).then_some(null));
        }
        let (source, mut inner_null) = (from.leaves.start, to.def);
        match (&from.nesting, &to.nesting) {
            (Nesting::Leaf(_), Nesting::Leaf(_)) => return self.add(source, to, defs),
            (Nesting::Leaf(_), _) if self.is_null(source) => return self.add(source, to, defs),
            (Nesting::List { .. }, Nesting::List { .. }) => {
                defs.push(Some(to.def));
                inner_null += 1;
            }
            (Nesting::Struct(_, ours), Nesting::Struct(_, theirs))
                if have_same_names(ours, theirs) => {}
            (Nesting::Entry(_), Nesting::Entry(_)) => {}
            _ => return self.refuse("has other lists, maps or fields than"),
        }
        let mut parts = from.parts().iter().zip(to.parts());
        parts.try_for_each(|(from, to)| self.pair(from, to, defs.clone(), inner_null))
    }

    fn is_null(&self, source: usize) -> bool {
        is_always_null(&self.input.parquet.column(source))
    }

    /// Fills each leaf of an output's `node` from the input's leaf `source`. Only a leaf of nulls can
    /// fill a nested node.
    fn add(&mut self, source: usize, node: &ColumnNode, mut defs: Vec<Option<u8>>) -> Result<()> {
        defs.push(matches!(node.nesting, Nesting::Leaf(_)).then_some(node.def));
        for target in node.leaves.clone() {
            let (from, to) = (self.input.leaf_type(source), self.output.leaf_type(target));
            let has_same_meaning = from.meaning == to.meaning;
            if !has_same_meaning && !self.is_null(source) {
                return self.refuse(&format!("has {} here, but {}", from.meaning, to.meaning));
            }
            let has_same_levels = (0..).zip(&defs).all(|(level, &def)| def == Some(level));
            let is_same = has_same_meaning && has_same_levels && from.is_stored_as(&to);
            self.copies.push(LeafCopy {
                source,
                target: self.output.parquet.column(target),
                is_spliced: false,
                conversion: (!is_same).then(|| LeafConversion {
                    column: self.column.to_owned(),
                    defs: defs.clone(),
                    from,
                    to,
                }),
            });
        }
        Ok(())
    }

    fn refuse(&self, difference: &str) -> Result<()> {
        bail!(
            "column {:?} {difference} in the files before, and Parquet has one type for a column; \
             score the files one by one, or write CSV or JSON",
            self.column
        )
    }
}

fn have_same_names(ours: &Words, theirs: &Words) -> bool {
    let ours = ours.iter().map(|name| name.bytes());
    ours.eq(theirs.iter().map(|name| name.bytes()))
}

/// Checks that columns of text cells need no conversion, since the encoder writes cells as they are.
pub fn check_text(copies: &[LeafCopy]) -> Result<()> {
    match copies.iter().find_map(|copy| copy.conversion.as_ref()) {
        None => Ok(()),
        Some(conversion) => bail!(
            "column {:?} may have empty cells, which the files before do not allow; give this file \
             first",
            conversion.column
        ),
    }
}

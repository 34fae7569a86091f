//! Takes blocks of objects apart into rows.

use std::collections::{BTreeMap, BTreeSet};

use super::JsonShape;
use super::object::{self, Member};
use super::shape::count_lines;
use crate::formats::blocks::Blocks;
use crate::formats::limits::{self, Exceeded};
use crate::formats::{Buffer, Copied, ReadRequest, Reader, Source};
use crate::table::{ErrorKind, LateCell, Note, Reject, Rows, Sample, excerpt, for_shell};

/// The prefix for a key that the sample lacked, if a result or a column of the path has the same name.
const CLASH_PREFIX: &str = "input_";

pub struct ObjectSource<'a> {
    blocks: Blocks,
    shape: JsonShape,
    sample: &'a Sample,
    columns: BTreeMap<&'a [u8], usize>,
    request: ReadRequest<'a>,
    is_needed: Vec<bool>,
    keeps_members: bool,
}

impl<'a> ObjectSource<'a> {
    pub fn new(
        blocks: Blocks,
        shape: JsonShape,
        sample: &'a Sample,
        request: ReadRequest<'a>,
    ) -> Self {
        let names = sample.own_names().iter();
        Self {
            blocks,
            shape,
            sample,
            columns: names.map(String::as_bytes).zip(0..).collect(),
            is_needed: request.needed_columns(sample),
            keeps_members: matches!(request.layout.copied, Copied::Members),
            request,
        }
    }

    /// Whether a result or a column of the path has this `name`.
    fn is_added(&self, name: &[u8]) -> bool {
        let mut added = self.request.layout.names().skip(self.sample.own_width());
        added.any(|other| other.as_bytes() == name)
    }

    /// Whether an object has just the table's keys, and in their order.
    #[inline(always)]
    fn is_in_order(&self, members: &[Member]) -> bool {
        let is_same = |(member, name): (&Member, &String)| *member.name() == *name.as_bytes();
        members.len() == self.sample.own_width()
            && members.iter().zip(&self.sample.names).all(is_same)
    }

    #[inline(always)]
    fn push_row<'m>(&self, member_in: impl Fn(usize) -> Option<Member<'m>>, rows: &mut Rows) {
        rows.push_with(|column, text| {
            if let Some(member) = member_in(column).filter(|_| self.is_needed[column]) {
                member.append_cell(text);
            }
        });
    }

    /// Puts the `members` of the next row into their columns in `placed`. A repeated key rejects the
    /// row, and an unknown key becomes a late cell.
    fn place<'m>(
        &self,
        members: &[Member<'m>],
        placed: &mut [Option<Member<'m>>],
        rows: &mut Rows,
    ) {
        placed.fill(None);
        for &member in members {
            let name = member.name();
            let text = || String::from_utf8_lossy(&name);
            match self.columns.get(&*name) {
                Some(&column) if placed[column].replace(member).is_none() => {}
                Some(_) => {
                    let cause = format!("the key {:?} appears twice", excerpt(&text()));
                    let reject = Reject::new(ErrorKind::Ragged, cause);
                    rows.unreadable.push_back((rows.len, reject));
                }
                None => rows.late_cells.push(LateCell {
                    row: rows.len,
                    name: text().into_owned(),
                    value: member.cell(),
                }),
            }
        }
    }

    /// Rejects a broken object. Its group must not be scored without it, so the member that names the
    /// group is salvaged into `members`. If that member is lost, the run stops.
    #[cold]
    fn reject_broken<'m>(
        &self,
        text: &'m [u8],
        cause: String,
        members: &mut Vec<Member<'m>>,
    ) -> Reject {
        let own = self.sample.own_names();
        let Some(key) = self.request.group_column.and_then(|at| own.get(at)) else {
            return Reject::new(ErrorKind::Syntax, cause);
        };
        members.extend(object::salvage(text, key));
        if !members.is_empty() {
            return Reject::new(ErrorKind::Syntax, cause);
        }
        let cause =
            format!("this line must be mended or removed, since its group is not known: {cause}");
        Reject {
            stops_run: true,
            ..Reject::new(ErrorKind::Syntax, cause)
        }
    }

    /// Appends the members of an object without spaces, each with a comma after it. `may_be_late`
    /// says that a key may be unknown to the sample, and so may clash with an added column.
    #[inline(always)]
    fn append_members(
        &self,
        object: &[u8],
        members: &[Member],
        may_be_late: bool,
        out: &mut Vec<u8>,
    ) {
        let len = |member: &Member| member.key.len() + member.value.len() + 2;
        let compact_len = |member: &Member| member.is_compact().then(|| len(member));
        if !may_be_late
            && !members.is_empty()
            && members.iter().map(compact_len).sum::<Option<usize>>() == Some(object.len() - 1)
        {
            out.extend_from_slice(&object[1..object.len() - 1]);
            return out.push(b',');
        }
        for member in members {
            out.push(b'"');
            if may_be_late && self.is_added(&member.name()) {
                out.extend_from_slice(CLASH_PREFIX.as_bytes());
            }
            out.extend_from_slice(&member.key[1..]);
            out.push(b':');
            member.append_compact(out);
            out.push(b',');
        }
    }
}

/// Rejects a row that has values for which the output has no column. The error quotes the values, so
/// that they are not lost.
fn reject_late_values(cells: &[LateCell]) -> Option<Reject> {
    let (mut values, mut flags) = (Vec::new(), String::new());
    for LateCell { name, value, .. } in cells.iter().filter(|cell| !cell.value.is_empty()) {
        values.push(format!("{name:?}: {value}"));
        flags += &format!(
            " --add-key{}{}",
            if name.starts_with('-') { '=' } else { ' ' },
            for_shell(name)
        );
    }
    (!values.is_empty()).then(|| {
        let values = values.join(", ");
        let cause =
            format!("the first rows lack a key, so there is no column for {values}; add{flags}");
        Reject::new(ErrorKind::Ragged, cause)
    })
}

impl Source for ObjectSource<'_> {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(ObjectReader {
            source: self,
            block: Buffer::default(),
            row_offsets: Vec::new(),
            late_keys: BTreeSet::new(),
        })
    }

    fn first_line(&self) -> u64 {
        self.blocks.first_line
    }
}

struct ObjectReader<'a> {
    source: &'a ObjectSource<'a>,
    block: Buffer,
    row_offsets: Vec<usize>,
    /// The keys met so far that have no column.
    late_keys: BTreeSet<String>,
}

impl Reader for ObjectReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        self.source.blocks.take(&mut self.block)
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        let (source, block, mut members) = (self.source, &*self.block, Vec::new());
        let mut placed = vec![None; source.sample.own_width()];
        rows.reset(source.sample.own_width());
        self.row_offsets.clear();
        for element in source.shape.elements(block) {
            self.row_offsets.push(element.start);
            let text = &block[element];
            if let Err(cause) = object::split(text, &mut members) {
                let cause = format!("{cause}; the text is: {}", String::from_utf8_lossy(text));
                members.clear();
                let reject = source.reject_broken(text, cause, &mut members);
                rows.unreadable.push_back((rows.len, reject));
            }
            let is_in_order = source.is_in_order(&members);
            if source.keeps_members {
                rows.originals
                    .push(|out| source.append_members(text, &members, !is_in_order, out));
            }
            if is_in_order {
                source.push_row(|column| Some(members[column]), rows);
                continue;
            }
            let known = rows.late_cells.len();
            source.place(&members, &mut placed, rows);
            for LateCell { name, .. } in &rows.late_cells[known..] {
                if !self.late_keys.contains(name) {
                    self.late_keys.insert(name.clone());
                }
            }
            if !source.keeps_members {
                let reject = reject_late_values(&rows.late_cells[known..]);
                rows.unreadable
                    .extend(reject.map(|reject| (rows.len, reject)));
            }
            source.push_row(|column| placed[column], rows);
            if source.sample.own_width() + self.late_keys.len() > limits::COLUMNS {
                return Err(Note::new(self.line(rows, rows.len - 1), Exceeded::Columns));
            }
        }
        Ok(count_lines(block))
    }

    fn warnings(&self) -> Vec<String> {
        let warn = |key: &String| {
            format!(
                "the key {key:?} is not in the first rows, and is named as an added column is, so it is \
                 written as \"{CLASH_PREFIX}{key}\"; add --add-key {}",
                for_shell(key)
            )
        };
        let source = self.source;
        let is_renamed = |key: &&String| source.keeps_members && source.is_added(key.as_bytes());
        self.late_keys.iter().filter(is_renamed).map(warn).collect()
    }

    fn first_loss(&self) -> Option<(u64, &'static str)> {
        let block = &*self.block;
        let mut objects = self.source.shape.elements(block);
        let changed = objects.find(|at| object::has_nan(&block[at.clone()]))?;
        Some((
            count_lines(&block[..changed.start]),
            "turn a NaN or an Infinity into null",
        ))
    }

    fn line(&self, _: &Rows, row: usize) -> u64 {
        count_lines(&self.block[..self.row_offsets[row]])
    }
}

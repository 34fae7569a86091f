//! Chooses the sheet of a workbook that holds a job's items.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::text::detect_text;
use crate::formats::csv::Sampler;
use crate::formats::workbook::{Sheet, Unknown, Workbook, listing};
use crate::formats::{Container, Overrides, Structure};
use crate::scorer::{Job, Scorer};
use crate::table::{Role, Sample};

/// The structure of the sheet that `--sheet` names, or else of the sheet with the job's items.
/// Without either, the largest sheet is taken, so that the job can say what it lacks.
pub fn detect(
    book: &Workbook,
    file: &str,
    job: &dyn Job,
    overrides: &Overrides,
) -> Result<Structure> {
    let detect_in = |sheet| detect_in(book, sheet, job, overrides);
    if let Some(name) = &overrides.sheet {
        return detect_in(book.named(name)?);
    }
    let filled = Vec::from_iter(book.sheets.iter().filter(|sheet| sheet.filled_cells() > 0));
    let mut holding = Vec::new();
    for &sheet in filled.iter().filter(|_| filled.len() > 1) {
        // An unrelated sheet may exceed a limit, which is no error.
        if let Ok(structure) = detect_in(sheet)
            && holds_items(&structure, job)
        {
            holding.push((sheet, structure));
        }
    }
    let names = listing(holding.iter().map(|(sheet, _)| *sheet));
    let refusal = (holding.len() > 1)
        .then(|| format!("the sheets {names} all hold items; choose one with --sheet NAME"));
    if let Some((_, mut structure)) = holding.into_iter().next() {
        structure.refusal = refusal.or(structure.refusal);
        return Ok(structure);
    }
    let largest = book.sheets.iter().max_by_key(|sheet| sheet.filled_cells());
    let largest = largest.with_context(|| format!("{file}: the workbook has no sheet of cells"))?;
    let mut structure = detect_in(largest)?;
    if filled.len() > 1 {
        let (name, names) = (&largest.name, listing(filled.iter().copied()));
        let unplanned = job.plan(&mut structure.sample.clone()).err();
        let cause = structure
            .refusal
            .or(unplanned.map(|cause| cause.to_string()));
        let cause = cause.map_or(String::new(), |cause| format!(". In {name:?}: {cause}"));
        structure.refusal = Some(format!(
            "none of the sheets {names} has an item for this command in its first rows; \
             choose one with --sheet NAME{cause}"
        ));
    }
    Ok(structure)
}

fn detect_in(
    book: &Workbook,
    sheet: &Arc<Sheet>,
    job: &dyn Job,
    overrides: &Overrides,
) -> Result<Structure> {
    let mut overrides = overrides.clone();
    overrides.delimiter = Some(b',');
    let detect = |margin: u32| {
        let text = book.text(sheet, margin);
        let (mut sampler, framing) = (Sampler::new(&text), job.framing(text.head_text()));
        let structure = detect_text(&mut sampler, framing, job.recogniser(), &overrides)?;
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
    if structure.sample.is_table() {
        set_unknown_cells_aside(&mut structure, sheet, margin, job);
    }
    Ok(structure)
}

/// Blanks the sampled cells that have no value, since they would hide what their columns hold.
fn set_unknown_cells_aside(structure: &mut Structure, sheet: &Sheet, margin: u32, job: &dyn Job) {
    let (sample, mut has_any) = (&mut structure.sample, false);
    let columns = sheet.unknown.range(margin..margin + sample.width() as u32);
    for (column, unknown) in columns.map(|(at, unknown)| ((at - margin) as usize, unknown)) {
        let rows = Arc::make_mut(&mut sample.rows).iter_mut();
        for row in rows.filter(|row| unknown.has(&row[column])) {
            row[column].clear();
            has_any = true;
        }
        structure.unknown.push((column, unknown.clone()));
    }
    if has_any && job.plan(&mut sample.clone()).is_err() && !holds_items(structure, job) {
        let (name, advice) = (&sheet.name, Unknown::ADVICE);
        structure.refusal = Some(format!(
            "the sheet {name:?} has no item in its first rows, but cells with no value; {advice}"
        ));
    }
}

/// Has the scorer reject the rows whose results may depend on a cell with no value.
pub fn with_guards(mut scorer: Scorer, structure: &Structure) -> Scorer {
    let (sample, job) = (&structure.sample, &*scorer.task.job);
    let (recogniser, group) = (job.recogniser(), scorer.plan.group_column());
    let matters = |&&(column, ref unknown): &&(usize, Unknown)| match sample.roles.get(&column) {
        Some(role) => *role != Role::Ignored,
        None if !sample.cells(column).all(recogniser.vocabulary.is_blank) => {
            sample.is_looked_at(column) && unknown.may_be_setting(column, sample)
        }
        None => {
            sample.is_looked_at(column) && unknown.may_hold_words(column, sample, recogniser)
                || minds_numbers(job, sample, column)
        }
    };
    let guard = |(at, unknown): &(usize, Unknown)| unknown.guard(*at, sample, group == Some(*at));
    let guards = Vec::from_iter(structure.unknown.iter().filter(matters).map(guard));
    scorer.sample.guards.splice(..0, guards);
    scorer
}

/// Whether the job would read a blank column, or refuse it, if it held counts.
fn minds_numbers(job: &dyn Job, planned: &Sample, column: usize) -> bool {
    let mut sample = planned.unplanned();
    for row in Arc::make_mut(&mut sample.rows) {
        row[column] = "1".into();
    }
    job.plan(&mut sample).is_err() || sample.roles.contains_key(&column)
}

/// Whether most sampled rows resemble items, or some do and the job knows where to read them.
fn holds_items(Structure { sample, .. }: &Structure, job: &dyn Job) -> bool {
    if !sample.is_table() {
        return !sample.rows.is_empty();
    }
    let weigh = job.recogniser().weigh;
    let items = sample.rows.iter().filter(|row| weigh(row) > 0).count();
    items > 0 && (2 * items > sample.rows.len() || job.plan(&mut sample.clone()).is_ok())
}

//! Tells from a file's content which command scores it.

use anyhow::{Error, Result, anyhow, bail};

use super::Invocation;
use super::names::may_be_delimited;
use super::vet::{ADVICE, Vetting};
use crate::engine::PipelineOptions;
use crate::formats::{Container, Document, Overrides, PassedKind, Structure};
use crate::inputs::{Detector, FilePlan};
use crate::jobs::{self, ALL_ITEMS, Claim, Command, Fit, NoItems, Refusal};
use crate::scorer::{ScoreOptions, Task};
use crate::table::{Framing, Recogniser};

/// Why no command takes a file.
pub struct Unclaimed {
    pub cause: Error,
    /// The file as the command that came closest sees it.
    pub structure: Option<Box<Structure>>,
}

impl Unclaimed {
    pub fn new(cause: Error, structure: &Structure) -> Self {
        let structure = Some(Box::new(structure.clone()));
        Self { cause, structure }
    }
}

impl From<Error> for Unclaimed {
    fn from(cause: Error) -> Self {
        let structure = None;
        Self { cause, structure }
    }
}

/// A command with its default flags, and how it reads a file.
type Recognised = (Invocation, FilePlan);

/// The first command that fits the file.
pub fn recognise(
    document: &Document,
    overrides: &Overrides,
    options: &ScoreOptions,
) -> Result<Recognised, Unclaimed> {
    let file = UnknownFile {
        document,
        overrides,
        options,
    };
    let claimed = file.first_claim()?;
    let choice = claimed.map_or_else(|| file.without_items(), Ok)?;
    file.refuse_rival_sheet(&choice.1.structure)?;
    Ok(choice)
}

struct UnknownFile<'a> {
    document: &'a Document,
    overrides: &'a Overrides,
    options: &'a ScoreOptions,
}

impl UnknownFile<'_> {
    fn invocation(&self, command: &'static Command, claim: &Claim) -> Invocation {
        let (job, options) = ((claim.job)(), self.options.clone());
        Invocation {
            command,
            task: Task { job, options },
            overrides: self.overrides.clone(),
            excluded: Vec::new(),
            output: PipelineOptions::default(),
        }
    }

    fn first_claim(&self) -> Result<Option<Recognised>, Unclaimed> {
        let mut claims = Vec::from_iter(jobs::claims());
        claims.sort_by_key(|(_, claim)| claim.turn);

        let name = self.document.name();
        let mut detector = Detector::new(self.document, self.overrides);
        let mut last: Option<(&Recogniser, Structure)> = None;
        let (mut refusal, mut weak, mut weak_refusal) = (None, None, None);
        for (command, claim) in claims {
            let invocation = self.invocation(command, claim);
            let (job, recogniser) = (&*invocation.task.job, invocation.task.job.recogniser());
            // Commands that share a recogniser see the same table.
            let seen = last.take_if(|(other, _)| std::ptr::eq(*other, recogniser));
            let structure = match seen.map_or_else(|| detector.detect(job), |(_, seen)| Ok(seen)) {
                Ok(structure) => &last.insert((recogniser, structure)).1,
                // A file that is not a table may still be in a later command's own notation.
                Err(cause) => {
                    refusal = refusal.or(Some(cause.into()));
                    continue;
                }
            };
            let fit = fit(structure, claim);
            if fit == Fit::No {
                continue;
            }
            let unclaimed = |cause| Some(Unclaimed::new(cause, structure));
            let plan = FilePlan::new(name, structure.clone(), &invocation.task);
            let vetted = plan.map(|plan| {
                let vetting = Vetting::of(claim, &plan.scorer);
                (vetting.check(name, command.charts.item), plan)
            });
            match (vetted, claim.refusal) {
                (Ok((Ok(()), plan)), _) if fit == Fit::Good => return Ok(Some((invocation, plan))),
                (Ok((Ok(()), plan)), _) => weak = weak.or(Some((invocation, plan))),
                (Err(cause) | Ok((Err(cause), _)), Refusal::IsFinal) => {
                    return Err(Unclaimed::new(cause, structure));
                }
                // A later command would read less of the file, and give another kind of result.
                (Err(cause), Refusal::Passes) if fit == Fit::Good && !cause.is::<NoItems>() => {
                    return Err(Unclaimed::new(cause, structure));
                }
                (Err(cause), Refusal::Stands) | (Ok((Err(cause), _)), _) if fit == Fit::Good => {
                    refusal = refusal.or(unclaimed(cause));
                }
                (Ok((Err(cause), _)), _) => weak_refusal = weak_refusal.or(unclaimed(cause)),
                (Err(_), _) => {}
            }
        }
        match refusal.or(weak_refusal.filter(|_| weak.is_none())) {
            Some(refusal) => Err(refusal),
            None => Ok(weak),
        }
    }

    /// Handles a file that no command claims. A file with rows is refused. A file without rows goes
    /// to the first command, since every command would write no results.
    fn without_items(&self) -> Result<Recognised, Unclaimed> {
        let (command, claim) = jobs::claims().next().expect("some command has a claim");
        let (name, invocation) = (self.document.name(), self.invocation(command, claim));
        let structure =
            Detector::new(self.document, self.overrides).detect(&*invocation.task.job)?;
        // A single line may be a header, unless the file's ending says that it is a remnant of
        // another format.
        let is_bare = match self
            .document
            .text()
            .filter(|_| structure.container == Container::Text)
        {
            Some(text) => text
                .filled_lines()
                .is_some_and(|lines| lines <= may_be_delimited(name.as_ref()).into()),
            None => true,
        };
        let is_sentence =
            matches!(structure.sample.own_names(), [only] if only.contains([' ', '/']));
        if !is_bare
            || is_sentence
            || structure.refusal.is_some()
            || !structure.sample.rows.is_empty()
        {
            let cause = anyhow!("{name}: its first rows hold no {ALL_ITEMS}; {ADVICE}");
            return Err(Unclaimed::new(cause, &structure));
        }
        let plan = FilePlan::new(name, structure, &invocation.task)?;
        Ok((invocation, plan))
    }

    /// Refuses a workbook if another command finds its items in another sheet.
    fn refuse_rival_sheet(&self, chosen: &Structure) -> Result<()> {
        let Container::Sheet { name, .. } = &chosen.container else {
            return Ok(());
        };
        for (command, claim) in jobs::claims() {
            let task = self.invocation(command, claim).task;
            if let Ok(structure) = Detector::new(self.document, self.overrides).detect(&*task.job)
                && fit(&structure, claim) == Fit::Good
                && let Ok(plan) = FilePlan::new(self.document.name(), structure, &task)
                && let Container::Sheet { name: other, .. } = &plan.structure.container
                && other != name
                && Vetting::of(claim, &plan.scorer).is_sure()
            {
                bail!(
                    "{}: the sheets {name:?} and {other:?} both hold items; give it a job with \
                     --sheet NAME in croupier.toml",
                    self.document.name()
                );
            }
        }
        Ok(())
    }
}

fn fit(Structure { sample, passed, .. }: &Structure, claim: &Claim) -> Fit {
    let titles = passed.iter().filter(|line| line.kind == PassedKind::Title);
    let item_lines = sample.passages.texts().flat_map(str::lines);
    match sample.framing {
        Framing::Table | Framing::Log(_) => (claim.fit)(sample),
        // One line of a table may look like an item, and the other lines would then count as
        // titles.
        Framing::Text(_) if titles.count() >= item_lines.count() => Fit::Weak,
        Framing::Text(_) | Framing::Json(_) => Fit::Good,
    }
}

//! Hides each [`Job`]'s type, so that the rest of the program is compiled once for all of them.

use anyhow::Result;
use clap::{ArgMatches, Args, FromArgMatches};

use super::{About, Claim, Drawing, Job, Recipe};
use crate::table::{
    Command, Digest, Framing, Item, Items, Plan, Planned, Recogniser, Reject, Results, Sample,
    Scorer, Totals,
};

/// A command in the registry. The functions that take matches need those of their own flags.
pub struct Listed {
    pub about: About,
    pub claim: Option<Claim>,
    pub add_flags: fn(clap::Command) -> clap::Command,
    pub add_sample_flags: fn(clap::Command) -> clap::Command,
    pub review: fn(&ArgMatches) -> Result<Option<String>>,
    pub with_defaults: fn() -> Box<dyn Command>,
    pub with_flags: fn(&ArgMatches) -> Box<dyn Command>,
    pub answer: fn(&ArgMatches, &mut Vec<String>) -> Result<(), Reject>,
    pub sample: fn(&ArgMatches) -> Result<Recipe>,
    pub draw: fn(&str) -> Option<Drawing>,
}

impl Listed {
    pub const fn of<J: Job>() -> Self {
        Self {
            about: J::ABOUT,
            claim: J::CLAIM,
            add_flags: J::Flags::augment_args,
            add_sample_flags: J::SampleFlags::augment_args,
            review: |matches| J::review(&flags(matches)),
            with_defaults: || Box::new(Ready::<J>(J::Options::default())),
            with_flags: |matches| Box::new(Ready::<J>(flags::<J::Flags>(matches).into())),
            answer: |matches, lines| J::answer(flags(matches), lines),
            sample: |matches| J::sample(flags(matches)),
            draw: J::draw,
        }
    }
}

fn flags<F: FromArgMatches>(matches: &ArgMatches) -> F {
    F::from_arg_matches(matches).expect("the matches are those of these flags")
}

pub(super) struct Ready<J: Job>(pub J::Options);

impl<J: Job> Command for Ready<J> {
    fn name(&self) -> &'static str {
        J::ABOUT.name
    }

    fn recogniser(&self) -> &'static Recogniser {
        J::recogniser(&self.0)
    }

    fn framing(&self, head: &str) -> Framing {
        J::framing(&self.0, head)
    }

    fn has_seats(&self) -> bool {
        J::HAS_SEATS
    }

    fn digest(&self) -> Option<&dyn Digest> {
        J::digest(&self.0)
    }

    fn plan(&self, sample: &mut Sample) -> Result<Plan> {
        let job = J::plan(&self.0, sample)?;
        Ok(Plan {
            columns: job.columns(),
            block_bytes: J::BLOCK_BYTES,
            group_column: job.group_column(),
            is_row_for_row: job.is_row_for_row(),
            sort_column: job.sort_column(),
            trend_columns: J::TREND_COLUMNS,
            job: Box::new(Erased(job)),
        })
    }
}

struct Erased<J>(J);

impl<J: Job> Planned for Erased<J> {
    fn scorer(&self) -> Box<dyn Scorer + '_> {
        Box::new(Working(&self.0, J::Worker::default()))
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        self.0.agrees(column, result, label)
    }

    fn exhibits(&self, sample: &Sample) -> Vec<(usize, String)> {
        self.0.exhibits(sample)
    }

    fn chance(&self) -> Vec<(String, f64)> {
        self.0.chance()
    }
}

struct Working<'a, J: Job>(&'a J, J::Worker);

impl<J: Job> Scorer for Working<'_, J> {
    fn score(&mut self, mut items: Items, out: &mut Results) {
        let Self(job, worker) = self;
        job.read_ahead(worker, &items);
        loop {
            job.score_usual(worker, &mut items, out);
            let Some(item) = items.next() else { return };
            score_or_reject(*job, worker, item, out);
        }
    }

    #[cfg(any(test, fuzzing))]
    fn score_one_by_one(&mut self, items: Items, out: &mut Results) {
        items.for_each(|item| score_or_reject(self.0, &mut self.1, item, out));
    }

    fn vet(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        self.0.vet(&mut self.1, item, out)
    }

    fn count(&self, totals: &mut Totals) {
        self.0.count(&self.1, totals);
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings(&self.1)
    }
}

fn score_or_reject<J: Job>(job: &J, worker: &mut J::Worker, item: Item, out: &mut Results) {
    let mark = out.mark();
    if let Err(reject) = job.score(worker, item, out) {
        out.reject(item, mark, reject);
    }
}

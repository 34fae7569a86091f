//! `shanten`: how far each hand is from a win, and the tiles that bring it nearer.

use anyhow::Result;

use super::cells::read_kita;
use super::measuring::{self, Columns, Counts, Flags, describe_useful, fill_measures};
use super::players::{SampleFlags, find_kita};
use crate::jobs::choose::fit_by_content;
use crate::jobs::poker::are_surely_numbered;
use crate::jobs::{About, Claim, Fit, Job, Recipe, Refusal};
use crate::mahjong::riichi::{Form, Players};
use crate::table::{
    Column, ErrorKind, Item, Recogniser, Reject, Results, Sample, Totals, is_blank,
};

const UNREAD_KITA: &str =
    "there are kita, but the useful tiles are those of four players; add --players 3";

pub struct Shanten {
    columns: Columns,
    form: Form,
    /// The column of the kita at a table of four.
    unread_kita: Option<usize>,
}

#[derive(Default)]
pub struct Worker {
    counts: Counts,
    has_met_kita: bool,
}

impl Job for Shanten {
    const ABOUT: About = About {
        name: "shanten",
        summary: "Give each mahjong hand its shanten, and its useful tiles or waits",
        examples: ["--hand 1112345678999", "hands.csv -o measured.csv"],
        typed_flag: Some("hand"),
    };
    const RECOGNISER: &Recogniser = measuring::RECOGNISER;
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 6,
        fit: |sample| {
            if are_surely_numbered(sample) {
                Fit::No
            } else {
                fit_by_content(sample, Self::RECOGNISER)
            }
        },
        refusal: Refusal::Stands,
    });

    type Flags = Flags;
    type Options = Flags;
    type SampleFlags = SampleFlags;
    type Worker = Worker;

    fn review(flags: &Flags) -> Result<Option<String>> {
        flags.check(&[])?;
        let has_kita = flags.typed().is_ok_and(|(_, view)| view.kita > 0);
        Ok((has_kita && flags.players() == Players::Four).then(|| UNREAD_KITA.into()))
    }

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (hand, mut view) = flags.typed()?;
        view.kita *= u8::from(view.players == Players::Three);
        let (shanten, useful) = hand.measure(flags.form(), &view)?;
        lines.push(shanten.to_string());
        lines.extend(
            hand.is_waiting_to_draw()
                .then(|| describe_useful(shanten, useful)),
        );
        Ok(())
    }

    fn sample(flags: SampleFlags) -> Result<Recipe> {
        flags.recipe(["hand"], |wall| [wall.waiting_hand().to_string()])
    }

    fn plan(flags: &Flags, sample: &mut Sample) -> Result<Self> {
        let seen = flags
            .seen_columns(sample)?
            .into_iter()
            .map(|at| (at, "seen"));
        let column = find_kita(sample, flags.players());
        let (kita, unread_kita) = match flags.players() {
            Players::Three => (column, None),
            Players::Four => (None, column),
        };
        sample.watched.extend(unread_kita);
        Ok(Self {
            columns: Columns::find(flags, sample, seen.collect(), kita)?,
            form: flags.form(),
            unread_kita,
        })
    }

    fn columns(&self) -> Vec<Column> {
        measuring::measures()
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let (hand, view) = self.columns.read(row)?;
        let (shanten, useful) = hand.measure(self.form, &view)?;
        worker.counts.add(shanten);
        if let Some(column) = self.unread_kita {
            worker.has_met_kita |= read_kita(row.cell(column)).is_ok_and(|kita| kita > 0);
        }
        let useful = hand.is_waiting_to_draw().then_some(useful);
        fill_measures(&mut out.row(row), shanten, useful);
        Ok(())
    }

    fn vet(&self, worker: &mut Self::Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let has_melds = self
            .columns
            .hand
            .melds
            .iter()
            .any(|&at| !is_blank(row.trimmed(at)));
        // Poker's starting hands `92s` and `88` are also two tiles, and a small number may be one.
        if let [only] = self.columns.hand.tiles[..]
            && let text = row.trimmed(only)
            && let number = text.strip_suffix('s').unwrap_or(text)
            && number.len() <= 2
            && number.parse::<u8>().is_ok()
            && !has_melds
        {
            return Err(Reject::new(
                ErrorKind::Syntax,
                format!("too short for a hand: {text:?}"),
            ));
        }
        self.score(worker, item, out)
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        worker.counts.add_to(totals);
    }

    fn warnings(&self, worker: &Worker) -> Vec<String> {
        Vec::from_iter(worker.has_met_kita.then(|| UNREAD_KITA.into()))
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        self.columns.agrees(column, result, label)
    }
}

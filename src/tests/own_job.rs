//! A job that the engine has never heard of, whose items span lines and give several rows each.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::on_threads;
use crate::engine::Cancelled;
use crate::jobs::VOCABULARY;
use crate::properties::reference::{Output, run_until};
use crate::properties::task;
use crate::scorer::{Job, Plan, Worker};
use crate::table::{
    Column, ErrorKind, Framing, Item, Kind, Note, Recogniser, Reject, Results, Sample, TextFraming,
    Totals,
};

/// Gives each amount of a bill its share of the bill. A bill is a paragraph of text, or the rows of
/// a table that have one name in their first column.
#[derive(Clone, Default)]
struct Bills {
    is_table: bool,
    /// The worker sets this flag when it meets the amount `cancel`.
    cancel: Arc<AtomicBool>,
}

struct BillWorker<'a> {
    plan: &'a Bills,
    bills: u64,
}

impl Job for Bills {
    fn recogniser(&self) -> &'static Recogniser {
        static RECOGNISER: Recogniser = Recogniser {
            weigh: |cells| cells.iter().any(|cell| cell.parse::<i64>().is_ok()).into(),
            is_garbled: |_| false,
            knows_name: |name| name == "bill",
            vocabulary: &VOCABULARY,
        };
        &RECOGNISER
    }

    fn framing(&self, head: &str) -> Framing {
        if head.starts_with("bill,") {
            return Framing::Table;
        }
        Framing::Text(TextFraming {
            has_padded_blanks: false,
            format: "bills",
            item_name: "bill",
            is_paragraphs: true,
            is_comment: |_| false,
            resembles_item: |_| true,
        })
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let is_table = sample.is_table();
        Ok(Box::new(Self {
            is_table,
            ..self.clone()
        }))
    }
}

impl Plan for Bills {
    fn columns(&self) -> Vec<Column> {
        vec![
            Column::new("amount", Kind::Integer),
            Column::new("share", Kind::Decimal { places: 2 }),
            Column::new("is_largest", Kind::Boolean),
            Column::new("place", Kind::Text),
        ]
    }

    fn group_column(&self) -> Option<usize> {
        self.is_table.then_some(0)
    }

    fn is_row_for_row(&self) -> bool {
        self.is_table
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(BillWorker {
            plan: self,
            bills: 0,
        })
    }
}

impl Worker for BillWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let lines: Vec<_> = if self.plan.is_table {
            item.rows().map(|row| (row, row.trimmed(1))).collect()
        } else {
            let lines = item.row().passage().text.lines();
            lines.map(|line| (item.row(), line)).collect()
        };
        assert!(lines[0].1 != "panic", "a planted bug");
        self.plan.cancel.fetch_or(lines[0].1 == "cancel", Relaxed);
        let amounts = lines.iter().map(|(_, line)| line.parse::<i64>());
        let amounts: Vec<i64> = amounts
            .collect::<Result<_, _>>()
            .map_err(|_| Reject::new(ErrorKind::Syntax, "no amount"))?;
        for (place, (&(row, _), &amount)) in (1..).zip(lines.iter().zip(&amounts)) {
            out.row(row)
                .integer(amount)
                .decimal(100 * amount / amounts.iter().sum::<i64>())
                .boolean(amounts.iter().all(|&other| other <= amount))
                .display(format_args!("{place}, of {}", amounts.len()));
        }
        self.bills += 1;
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        totals.add("bills", self.bills);
    }
}

fn score(
    file: impl AsRef<[u8]> + Sync,
    shard: Option<String>,
    threads: usize,
    block_bytes: usize,
) -> Result<Output> {
    let (bills, mut invocation) = (Bills::default(), task("poker"));
    let cancel = bills.cancel.clone();
    invocation.task.job = Arc::new(bills);
    invocation.output.shard = shard.map(|shard| shard.parse().unwrap());
    on_threads(threads, || {
        run_until(&cancel, &invocation, file.as_ref(), block_bytes)
    })
}

#[test]
fn a_paragraph_gives_a_row_for_each_line() {
    let output = score("30\n10\n\n\n7\nx\n\n20000\n", None, 2, 1).unwrap();
    let wanted = "in,1,30,0.75,true,\"1, of 2\",\n\
                  in,1,10,0.25,false,\"2, of 2\",\n\
                  in,2,,,,,no amount\n\
                  in,3,20000,1.00,true,\"1, of 1\",\n";
    assert_eq!(output.text, wanted);
    assert_eq!(output.notes, [Note::new(5, "no amount")]);
    let totals = ["rows", "scored", "bills"].map(|metric| output.totals.get(metric));
    assert_eq!(totals, [4, 3, 2]);
}

#[test]
fn a_group_is_scored_or_rejected_as_one() {
    let output = score(
        "bill,cost\na,30\n\n a,10\nb,7\nb,x\nc,1\nc,2,3\nc,4,5\nd,1\n",
        None,
        2,
        1,
    )
    .unwrap();
    let ragged = ",,,,,3 cells where the table has 2; the extra cells are: 3";
    let wanted = format!(
        "a,30,30,0.75,true,\"1, of 2\",\n a,10,10,0.25,false,\"2, of 2\",\n\
         b,7,,,,,no amount\nb,x,,,,,no amount\nc,1{ragged}\nc,2{ragged}\nc,4{ragged}\n\
         d,1,1,1.00,true,\"1, of 1\",\n"
    );
    assert_eq!(output.text, wanted);
    let totals = ["rows", "rejected", "bills"].map(|metric| output.totals.get(metric));
    assert_eq!(totals, [8, 5, 2]);
}

/// A Parquet file whose row groups end in the middle of bills.
#[cfg(feature = "parquet")]
fn in_parquet(rows: &[[i32; 2]]) -> Vec<u8> {
    use parquet::{data_type::Int32Type, file::writer::SerializedFileWriter, schema::parser};
    let schema =
        parser::parse_message_type("message m { required int32 bill; required int32 cost; }");
    let mut file =
        SerializedFileWriter::new(Vec::new(), schema.unwrap().into(), Default::default()).unwrap();
    for rows in rows.chunks(97) {
        let mut group = file.next_row_group().unwrap();
        for at in 0..2 {
            let (mut column, values) = (
                group.next_column().unwrap().unwrap(),
                Vec::from_iter(rows.iter().map(|row| row[at])),
            );
            column
                .typed::<Int32Type>()
                .write_batch(&values, None, None)
                .unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

#[test]
fn no_block_thread_or_shard_cuts_an_item() {
    let sizes = (0..400).map(|bill| (bill, if bill == 77 { 300 } else { 1 + bill * 7 % 5 }));
    let (mut paragraphs, mut groups) = (String::new(), "bill,cost\n".to_owned());
    let mut rows = Vec::new();
    for (bill, size) in sizes.clone() {
        for amount in 1..=size {
            rows.push([bill, amount]);
            paragraphs += &format!("{amount}\n");
            groups += &format!("\"bill\n{bill}\",{amount}\r\n");
        }
        paragraphs.push('\n');
    }
    let places =
        sizes.flat_map(|(_, size)| (1..=size).map(move |at| format!("\"{at}, of {size}\",")));
    let places: Vec<String> = places.collect();

    let objects = rows
        .iter()
        .map(|[bill, cost]| format!(r#"{{"bill":{bill},"cost":{cost}}}"#));
    let objects = Vec::from_iter(objects);
    let texts = [
        paragraphs,
        groups,
        objects.join("\n"),
        format!("[{}]", objects.join(" , ")),
    ];
    let files = texts.map(String::into_bytes).into_iter();
    #[cfg(feature = "parquet")]
    let files = files.chain([in_parquet(&rows)]);
    for file in files {
        let whole = score(&file, None, 1, 1 << 20).unwrap();
        let lines = whole.text.lines().filter(|line| line.ends_with(','));
        let found = lines.map(|line| &line[line[..line.len() - 2].rfind('"').unwrap()..]);
        assert_eq!(Vec::from_iter(found), places);
        for (parts, threads, block_bytes) in [(1, 4, 50), (3, 2, 700), (7, 3, 1), (40, 1, 1 << 20)]
        {
            let (mut text, mut totals) = (String::new(), Totals::default());
            for part in 1..=parts {
                let shard =
                    score(&file, Some(format!("{part}/{parts}")), threads, block_bytes).unwrap();
                assert!(parts == 1 || shard.text.len() < whole.text.len() * 2 / 3);
                text += &shard.text;
                totals.merge(&shard.totals).unwrap();
            }
            assert_eq!((&text, &totals), (&whole.text, &whole.totals));
        }
    }
}

#[test]
fn a_group_past_the_limit_is_refused() {
    let file = format!("bill,cost\na,1\n{}c,1\n", "b,1\n".repeat(300_000));
    let error = score(&file, None, 2, 1 << 16).unwrap_err().to_string();
    assert_eq!(
        error,
        "in:3: a group of rows is longer than the limit of 1 MiB"
    );
}

/// A table with one odd `amount`, followed by so many bills that the other workers fill the queue
/// and wait.
fn bills_around(amount: &str) -> String {
    let bill = |number| format!("{number},{}\n", if number == 500 { amount } else { "1" });
    "bill,cost\n".to_owned() + &String::from_iter((0..200_000).map(bill))
}

#[test]
fn a_run_can_be_cancelled_while_it_works() {
    for threads in [1, 4] {
        let error = score(bills_around("cancel"), None, threads, 100).unwrap_err();
        assert!(error.is::<Cancelled>(), "{error}");
    }
}

#[test]
fn a_workers_panic_reaches_the_caller_as_an_error() {
    for threads in [1, 4] {
        let error = score(bills_around("panic"), None, threads, 100).unwrap_err();
        assert_eq!(error.to_string(), "internal error: a planted bug");
    }
}

#[test]
fn a_cancelled_folder_gets_no_results_and_no_summary() {
    let folder = tempfile::tempdir().unwrap();
    let (inputs, outputs) = (folder.path(), &folder.path().join("outputs"));
    std::fs::write(inputs.join("a.csv"), "hand\n2h2d5c9sKd\n").unwrap();
    let outcomes = [true, false].map(|is_cancelled| {
        let outcome = crate::folder::run(&crate::folder::RunRequest {
            inputs,
            outputs,
            force: false,
            follows_links: false,
            min_age: Default::default(),
            progress: crate::engine::progress::ProgressMode::Hidden,
            cancel: &is_cancelled.into(),
            parse_job: crate::cli::parse_job,
        });
        let written = ["a.results.csv", "summary.csv"].map(|name| outputs.join(name).exists());
        (outcome.is_err_and(|error| error.is::<Cancelled>()), written)
    });
    assert_eq!(outcomes, [(true, [false; 2]), (false, [true; 2])]);
}

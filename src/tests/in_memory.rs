//! The scorer needs no file and no thread.

use crate::properties::task;
use crate::scorer::{BatchScorer, Tally};
use crate::table::{Rows, Sample};

#[test]
fn a_batch_in_memory_gets_its_results_errors_audit_and_totals() {
    let task = task("poker --expect category=rank --skip-incomplete").task;
    let mut sample = Sample::of("hand,rank\n2h2d5c9sKd,pair");
    let scorer = task.plan(&mut sample).unwrap();
    let names = Vec::from_iter(scorer.columns.iter().map(|column| &*column.name));
    assert_eq!(
        names,
        ["category", "class", "croupier_rank", "match", "error"]
    );

    let mut rows = Rows::default();
    rows.reset(2);
    rows.push(["AsKsQsJsTs", "royal"]);
    rows.push(["2h2d5c9sKd", "flush"]);
    rows.push(["AsAsQsJsTs", "pair"]);
    rows.push(["As", ""]);
    let mut worker = BatchScorer::new(&scorer);
    worker.start(&mut rows);
    let batch = worker.next_batch(&mut rows, 5).unwrap();
    let mut text = Vec::new();
    for (_, values) in batch.results.rows_from(0) {
        for (column, &value) in values.iter().enumerate() {
            batch.results.append(value, column, &mut text);
            text.push(if column + 1 < values.len() {
                b'|'
            } else {
                b'\n'
            });
        }
    }
    assert_eq!(
        str::from_utf8(&text).unwrap(),
        "Royal Straight Flush|9|1|true|\nPair|1|6048|false|\n||||the card AS appears twice\n||||\n"
    );
    assert_eq!(
        Vec::from_iter(batch.bad_rows.iter().map(|note| note.0)),
        [1, 2]
    );
    assert!(worker.next_batch(&mut rows, 5).is_none());

    let mut tally = Tally::default();
    worker.add_to(&mut tally);
    let metrics = [
        "rows",
        "scored",
        "rejected",
        "skipped",
        "mismatched",
        "category:Pair",
    ];
    assert_eq!(
        metrics.map(|metric| tally.totals.get(metric)),
        [4, 2, 1, 1, 1, 1]
    );
}

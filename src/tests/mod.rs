//! Tests that need several of the crate's private parts together.

mod any_bytes;
mod game_logs;
mod histories;
mod in_memory;
mod own_job;
mod real_jobs;
mod shortcuts;
mod sparse_tables;
mod unknown_columns;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(work)
}

/// With `MATCHUPS_OUT`, the test writes the table to that file instead. It lives here since
/// `poker/` may open no file.
#[test]
#[ignore = "slow: counts every matchup"]
fn slow_the_table_of_matchups_is_what_counting_gives() {
    let [stored, counted] = crate::poker::ranged::matchups::tests::stored_and_counted();
    match std::env::var_os("MATCHUPS_OUT") {
        Some(path) => std::fs::write(path, counted).unwrap(),
        None => assert!(stored == counted),
    }
}

/// With `PREFLOP_OUT`, the test writes the whole table to that file instead.
#[test]
#[ignore = "slow: works out some starting hands against each number of opponents"]
fn slow_the_preflop_table_is_what_its_method_gives() {
    use crate::poker::ranged::preflop::tests::{ENTRIES, stored_and_worked_out};
    use rayon::prelude::*;

    let entries = (0..ENTRIES).into_par_iter();
    if let Some(path) = std::env::var_os("PREFLOP_OUT") {
        let table = entries.flat_map_iter(|at| stored_and_worked_out(at)[1].clone());
        return std::fs::write(path, table.collect::<Vec<_>>()).unwrap();
    }
    entries.step_by(173).for_each(|at| {
        let [stored, worked_out] = stored_and_worked_out(at);
        assert_eq!(stored, worked_out, "entry {at}");
    });
}

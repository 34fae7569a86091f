//! Runs that are killed, meet a second run, or have an input changed under them.

use std::fs::File;
use std::io::Write;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};

use super::{WRITING, has_temporary, signal, wait_until, waiting_on_a_pipe};
use crate::sandbox::{Sandbox, numbered_hands, states};

/// A `run` that will be busy with `inputs/slow.txt` for a while.
fn busy_run(sandbox: &Sandbox, copies: usize) -> Child {
    let puzzles = std::fs::read(crate::sandbox::repo("inputs/kakuro.txt")).unwrap();
    sandbox.write("inputs/slow.txt", puzzles.repeat(copies));
    let child = sandbox.command("run -q -j 1").spawn().unwrap();
    wait_until(|| has_temporary(sandbox, "outputs"));
    child
}

#[test]
fn a_dead_writers_leftovers_are_cleared_and_a_live_ones_are_not() {
    let sandbox = Sandbox::new();
    let mut child = waiting_on_a_pipe(&sandbox, sandbox.command(WRITING));
    sandbox
        .pipe("poker -o out --totals totals", numbered_hands(1))
        .ok();
    assert_eq!(sandbox.list("").len(), 4);
    child.kill().and_then(|()| child.wait()).unwrap();
    sandbox
        .pipe("poker -o out --totals totals", numbered_hands(1))
        .ok();
    assert_eq!(sandbox.list(""), ["out", "totals"]);
}

#[test]
fn the_lock_turns_away_a_second_run_and_dies_with_its_holder() {
    let sandbox = Sandbox::new();
    let mut holder = busy_run(&sandbox, 1000);
    let second = sandbox.run("run");
    holder.kill().and_then(|()| holder.wait()).unwrap();
    second.exits(75).says("another run");
    sandbox.write("inputs/slow.txt", "").run("run").ok();
    assert!(!has_temporary(&sandbox, "outputs"));
}

#[test]
fn a_file_that_changes_while_it_is_read_is_redone() {
    let sandbox = Sandbox::new();
    let mut child = busy_run(&sandbox, 100);
    signal(&child, "STOP");
    // Written and put back: only the file's change time can tell.
    let file = File::options()
        .append(true)
        .open(sandbox.path("inputs/slow.txt"))
        .unwrap();
    let before = file.metadata().unwrap();
    (&file).write_all(b"\n").unwrap();
    file.set_len(before.len())
        .and_then(|()| file.set_modified(before.modified()?))
        .unwrap();
    signal(&child, "CONT");
    assert!(child.wait().unwrap().success());
    sandbox.run("run").ok();
    assert_eq!(states(&sandbox), ["slow.txt done"]);
}

#[test]
fn fifty_kills_leave_every_output_old_or_new_and_whole() {
    let sandbox = Sandbox::new();
    let names: Vec<String> = (0..12)
        .map(|number| format!("{}/{number}", number % 2))
        .collect();
    let write_inputs = |version: usize| {
        for (number, name) in names.iter().enumerate() {
            sandbox.write(
                &format!("inputs/{name}.csv"),
                numbered_hands(1 + version + 500 * number),
            );
        }
    };
    let outputs = || -> Vec<[String; 2]> {
        let pair = |name| {
            ["results", "totals"].map(|kind| sandbox.read(&format!("outputs/{name}.{kind}.csv")))
        };
        names.iter().map(pair).collect()
    };
    let mut duration = Duration::ZERO;
    let [old, new] = [0, 1].map(|version| {
        write_inputs(version);
        let started = Instant::now();
        sandbox.run("run").ok();
        duration = started.elapsed();
        outputs()
    });

    let (mut rng, mut cut_short) = (rand_pcg::Pcg64Mcg::seed_from_u64(1), 0);
    for kill in 0..50 {
        write_inputs(kill % 2);
        let mut child = sandbox.command("run -q --force").spawn().unwrap();
        sleep(duration.mul_f64(rng.random_range(0.0..1.2)));
        let status = child.kill().and_then(|()| child.wait()).unwrap();
        cut_short += usize::from(!status.success());
        for (at, pair) in outputs().iter().enumerate() {
            assert!((0..2).all(|kind| pair[kind] == old[at][kind] || pair[kind] == new[at][kind]));
        }
        // Even a run that scores nothing must leave each pair matched, and no leftovers.
        sandbox.run("run --min-age 3600").ok();
        for (at, pair) in outputs().iter().enumerate() {
            assert!(
                *pair == old[at] || *pair == new[at],
                "{} after kill {kill}",
                names[at]
            );
        }
        assert!(
            ["outputs", "outputs/0", "outputs/1"]
                .iter()
                .all(|at| !has_temporary(&sandbox, at))
        );
    }
    assert!(cut_short > 0);
    write_inputs(0);
    sandbox.run("run").ok();
    assert!(outputs() == old);
}

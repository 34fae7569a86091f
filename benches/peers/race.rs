//! Times two pieces of work in turn.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 9;

/// The median seconds of each, and the median of the second's time over the first's.
pub fn race<A, B>(mut first: impl FnMut() -> A, mut second: impl FnMut() -> B) -> [f64; 3] {
    let round = |_| {
        let (first, second) = (seconds(&mut first), seconds(&mut second));
        [first, second, second / first]
    };
    let mut rounds: Vec<[f64; 3]> = (0..ROUNDS).map(round).collect();
    [0, 1, 2].map(|at| {
        rounds.sort_by(|left, right| left[at].total_cmp(&right[at]));
        rounds[ROUNDS / 2][at]
    })
}

fn seconds<T>(work: &mut impl FnMut() -> T) -> f64 {
    let started = Instant::now();
    let _dropped_later = black_box(work());
    started.elapsed().as_secs_f64()
}

/// Prints the outcome of a race between us and `peer` over so many items.
pub fn report(work: &str, peer: &str, items: usize, [ours, theirs, ratio]: [f64; 3]) {
    let [ours, theirs] = [ours, theirs].map(|seconds| match 1e9 * seconds / items as f64 {
        nanoseconds @ ..1e4 => format!("{nanoseconds:.1} ns"),
        nanoseconds @ ..1e6 => format!("{:.0} µs", nanoseconds / 1e3),
        nanoseconds => format!("{:.2} ms", nanoseconds / 1e6),
    });
    println!("{work:<34} {ours:>9}   {peer:<15}{theirs:>10}   {ratio:>5.2} times as fast");
}

/// Runs the program on one thread, and gives what it printed.
pub fn croupier(args: &str, file: Option<&Path>) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_croupier"));
    command
        .args(args.split(' '))
        .args(["-j", "1"])
        .args(file)
        .stderr(Stdio::inherit());
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{args}");
    String::from_utf8(output.stdout).expect("output is UTF-8")
}

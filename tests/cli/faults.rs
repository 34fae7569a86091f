//! What the system may do to a run: signals, kills, failed writes, odd files and rivals.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};

use crate::sandbox::{PROGRAM, Sandbox, numbered_hands, states};

fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        sleep(Duration::from_millis(2));
    }
}

fn has_temporary(sandbox: &Sandbox, folder: &str) -> bool {
    sandbox.path(folder).exists()
        && sandbox
            .list(folder)
            .iter()
            .any(|name| name.ends_with("-tmp"))
}

fn signal(child: &Child, name: &str) {
    let script = format!("kill -s {name} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
}

const WRITING: &str = "poker -q -o out --totals totals";

/// A run that has written some rows and now waits on its pipe.
fn waiting_on_a_pipe(sandbox: &Sandbox) -> Child {
    fed(sandbox, sandbox.command(WRITING))
}

fn fed(sandbox: &Sandbox, mut command: Command) -> Child {
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(numbered_hands(50_000).as_bytes())
        .unwrap();
    wait_until(|| has_temporary(sandbox, ""));
    child
}

/// A `run` that will be busy with `inputs/slow.txt` for a while.
fn busy_run(sandbox: &Sandbox, copies: usize) -> Child {
    let puzzles = std::fs::read(crate::sandbox::repo("inputs/kakuro.txt")).unwrap();
    sandbox.write("inputs/slow.txt", puzzles.repeat(copies));
    let child = sandbox.command("run -q -j 1").spawn().unwrap();
    wait_until(|| has_temporary(sandbox, "outputs"));
    child
}

/// A run that waits on its pipe, and was started with this handling of all signals.
#[cfg(target_os = "linux")]
fn with_signals(sandbox: &Sandbox, handling: &str) -> Child {
    let mut command = Command::new("env");
    command
        .args([&format!("--{handling}-signal=HUP,INT,TERM"), PROGRAM])
        .args(WRITING.split(' '))
        .current_dir(sandbox.path(""));
    fed(sandbox, command)
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_the_process_and_leaves_the_old_output_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let sandbox = Sandbox::new();
        let mut child = with_signals(sandbox.write("out", "old"), "default");
        let _still_open = child.stdin.take();
        signal(&child, name);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(
            (sandbox.read("out"), sandbox.list("")),
            ("old".into(), vec!["out".into()])
        );
    }
}

#[test]
fn a_dead_writers_leftovers_are_cleared_and_a_live_ones_are_not() {
    let sandbox = Sandbox::new();
    let mut child = waiting_on_a_pipe(&sandbox);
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
fn a_failed_write_names_the_file_and_keeps_both_outputs() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in", numbered_hands(100_000))
        .write("out", "old")
        .write("totals", "old");
    sandbox
        .shell("ulimit -f 100; croupier poker in -o out --totals totals")
        .exits(2)
        .says("cannot write out");
    if cfg!(target_os = "linux") {
        sandbox
            .run("poker in -o /dev/full --totals totals")
            .exits(2)
            .says("No space left");
        sandbox
            .run("poker in -o out --totals /dev/full")
            .exits(2)
            .says("No space left");
    }
    assert_eq!(
        [sandbox.read("out"), sandbox.read("totals")],
        ["old", "old"]
    );
    assert_eq!(sandbox.list("").len(), 3);
}

#[test]
fn a_failed_write_in_a_folder_fails_that_file_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/big.csv", numbered_hands(100_000))
        .write("inputs/small.csv", numbered_hands(5));
    sandbox
        .shell("ulimit -f 100; croupier run")
        .exits(2)
        .says("big.results.csv");
    assert_eq!(states(&sandbox), ["big.csv failed", "small.csv done"]);
    assert!(!has_temporary(&sandbox, "outputs"));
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

#[test]
fn a_report_that_cannot_be_written_costs_neither_the_summary_nor_the_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/a.csv", "hand\n2h2d5c9sKd\nAsKs\n");
    sandbox
        .shell("ulimit -f 2; croupier run")
        .exits(2)
        .says("report.html")
        .says("a.csv:3");
    assert_eq!(states(&sandbox), ["a.csv done"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut child = with_signals(&sandbox, "ignore");
    for name in ["HUP", "INT", "TERM"] {
        signal(&child, name);
    }
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(sandbox.list(""), ["out", "totals"]);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_cleans_up_and_stops_the_shell_too() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.on_terminal("croupier poker -q -o out; touch went-on");
    wait_until(|| has_temporary(&sandbox, ""));
    let mut keyboard = terminal.stdin.take().unwrap();
    keyboard.write_all(b"\x03").unwrap();
    terminal.wait().unwrap();
    assert_eq!(sandbox.list(""), [""; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_that_cannot_show_a_bar_gets_plain_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("in", numbered_hands(3));
    for (kind, is_plain) in [("dumb", true), ("xterm", false)] {
        let script = format!("TERM={kind} croupier poker in -o out --progress always");
        let shown = sandbox
            .on_terminal(&script)
            .wait_with_output()
            .unwrap()
            .stdout;
        let shown = String::from_utf8(shown).unwrap();
        assert_eq!(
            [shown.contains("100% done"), !shown.contains('\x1b')],
            [is_plain; 2],
            "{shown:?}"
        );
    }
}

/// Only root can make another user's file; others check that their own keeps its group.
const NOBODY: u32 = 65534;

/// Scores `in` to `out` as a user who, unlike root, may not write every file. `setup` runs first.
fn score_as_a_plain_user(sandbox: &Sandbox, setup: &str) {
    sandbox.write("in", numbered_hands(3));
    let mut command = sandbox.command("poker in -q -o out");
    if sandbox.path("in").metadata().unwrap().uid() == 0 {
        sandbox
            .shell(&format!(
                "cp {PROGRAM:?} copy && chmod a+rx in copy && chmod 777 ."
            ))
            .ok();
        command = Command::new(sandbox.path("copy"));
        command
            .args(["poker", "in", "-q", "-o", "out"])
            .current_dir(sandbox.path(""))
            .uid(NOBODY)
            .gid(NOBODY);
    }
    sandbox.shell(setup).ok();
    assert!(command.status().unwrap().success());
    assert_eq!(sandbox.read("out").lines().count(), 4);
}

/// New files get the folder's group. A user with only one group cannot stage that.
#[test]
fn a_replaced_file_keeps_a_group_that_new_files_would_not_get() {
    let sandbox = Sandbox::new();
    let ids = sandbox.shell("id -u; id -G").ok().out;
    let (old, new) = match Vec::from_iter(ids.split_whitespace().flat_map(str::parse::<u32>))[..] {
        [0, ..] => (NOBODY, 0),
        [_, first, second, ..] => (second, first),
        _ => return eprintln!("skipped: this user has only one group"),
    };
    score_as_a_plain_user(
        &sandbox,
        &format!("echo old > out; chgrp {old} out; chgrp {new} .; chmod g+s ."),
    );
    assert_eq!(sandbox.path("out").metadata().unwrap().gid(), old);
}

#[test]
fn a_leftover_that_may_only_be_read_is_cleared_too() {
    let (sandbox, leftover) = (Sandbox::new(), ".out.0.croupier-tmp");
    score_as_a_plain_user(
        &sandbox,
        &format!("echo left > {leftover}; chmod 444 {leftover}"),
    );
    assert!(!sandbox.path(leftover).exists());
}

#[test]
fn no_name_in_the_output_folder_hangs_a_run() {
    for (name, pipe_code) in [
        ("a.results.csv", 2),
        ("a.totals.csv", 2),
        ("summary.csv", 2),
        ("report.html", 2),
        (".croupier-state.json", 2),
        (".croupier-lock", 2),
        (".croupier-journal", 0),
        (".a.results.csv.0.croupier-tmp", 0),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("inputs/a.csv", numbered_hands(3))
            .run("run")
            .ok();
        let in_its_place = |make: &str| {
            sandbox.shell(&format!(
                "rm -f outputs/{name}; {make} outputs/{name}; croupier run"
            ))
        };
        let ran = in_its_place("mkfifo").exits(pipe_code);
        assert_eq!(
            ran.err.contains(&format!("{name}: it is a pipe")),
            pipe_code == 2,
            "{}",
            ran.err
        );
        in_its_place("ln -s /dev/zero").ok();
    }
}

#[test]
fn leftovers_are_cleared_behind_the_links_that_results_go_through_and_no_others() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/far/a.csv", numbered_hands(3));
    sandbox
        .write("disk/.gone.0.croupier-tmp", "")
        .write("other/.gone.0.croupier-tmp", "");
    sandbox
        .shell("mkdir outputs; ln -s ../disk outputs/far; ln -s ../other outputs; croupier run")
        .ok();
    assert_eq!(
        ["disk", "other"].map(|folder| has_temporary(&sandbox, folder)),
        [false, true]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn no_more_workers_are_started_than_can_help() {
    let sandbox = Sandbox::new();
    let mut child = fed(&sandbox, sandbox.command(&format!("{WRITING} -j 4096")));
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id()))
        .unwrap()
        .count();
    assert!(child.wait().unwrap().success());
    // One more watches for signals.
    assert_eq!(
        threads,
        4 * std::thread::available_parallelism().unwrap().get() + 1
    );
}

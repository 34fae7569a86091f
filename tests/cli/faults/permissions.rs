//! The groups and modes of the files that an output replaces or clears away.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::sandbox::{PROGRAM, Sandbox, numbered_hands};

/// The user and group that the tests switch to when they run as root.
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

/// The folder's setgid bit gives new files another group. A user with only one group cannot set
/// that up.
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

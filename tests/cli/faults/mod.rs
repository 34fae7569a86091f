//! What the system may do to a run, and the helpers that catch a run at work.

mod files;
mod kills;
mod permissions;
#[cfg(target_os = "linux")]
mod signals;

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::sandbox::{Sandbox, numbered_hands};

const WRITING: &str = "poker -q -o out --totals totals";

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

/// Starts a command, and returns once it has opened its output and waits on its pipe.
fn waiting_on_a_pipe(sandbox: &Sandbox, mut command: Command) -> Child {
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

#[test]
#[cfg(target_os = "linux")]
fn no_more_workers_are_started_than_can_help() {
    let sandbox = Sandbox::new();
    let mut child = waiting_on_a_pipe(&sandbox, sandbox.command(&format!("{WRITING} -j 4096")));
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id()))
        .unwrap()
        .count();
    assert!(child.wait().unwrap().success());
    // The extra thread watches for signals.
    assert_eq!(
        threads,
        4 * std::thread::available_parallelism().unwrap().get() + 1
    );
}

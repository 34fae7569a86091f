//! SIGHUP, SIGINT and SIGTERM.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use super::{WRITING, has_temporary, signal, wait_until, waiting_on_a_pipe};
use crate::sandbox::{PROGRAM, Sandbox};

/// A run that waits on its pipe, and was started with this handling of all signals.
fn with_signals(sandbox: &Sandbox, handling: &str) -> Child {
    let mut command = Command::new("env");
    command
        .args([&format!("--{handling}-signal=HUP,INT,TERM"), PROGRAM])
        .args(WRITING.split(' '))
        .current_dir(sandbox.path(""));
    waiting_on_a_pipe(sandbox, command)
}

#[test]
fn a_signal_ends_the_process_and_leaves_the_old_output_and_nothing_else() {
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
fn ctrl_c_cleans_up_and_stops_the_shell_too() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.on_terminal("croupier poker -q -o out; touch went-on");
    wait_until(|| has_temporary(&sandbox, ""));
    let mut keyboard = terminal.stdin.take().unwrap();
    keyboard.write_all(b"\x03").unwrap();
    terminal.wait().unwrap();
    assert_eq!(sandbox.list(""), [""; 0]);
}

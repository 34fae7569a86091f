//! The scripts that users run.

use std::process::Command;

use crate::sandbox::{PROGRAM, Ran, Sandbox, finish, repo};

fn scheduled(sandbox: &Sandbox) -> Ran {
    let mut command = Command::new(repo("scripts/scheduled-run.sh"));
    command
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .env("CROUPIER", PROGRAM)
        .current_dir("/");
    finish(
        command
            .arg(sandbox.path("in put"))
            .arg("-o")
            .arg(sandbox.path("out put")),
        b"",
    )
}

#[test]
fn a_scheduled_run_prints_only_new_trouble_and_passes_the_code_on() {
    let sandbox = Sandbox::new();
    let age = || sandbox.shell("touch -t 202001010000 'in put'/*").ok();
    sandbox.write("in put/a.csv", b"\x1f\x8b\x08 cut");
    assert_eq!(scheduled(&sandbox).ok().err, "");
    age();
    scheduled(&sandbox).exits(2).says("a.csv");
    assert_eq!(scheduled(&sandbox).exits(2).err, "");

    sandbox.write("in put/b.csv", "hand\nAsKs\n2h2d5c9sKd\n");
    age();
    assert!(
        !scheduled(&sandbox)
            .exits(2)
            .says("b.csv:2")
            .err
            .contains("a.csv")
    );
    sandbox.write("in put/b.csv", "hand\nAsQs\n2h2d5c9sKd\n");
    age();
    scheduled(&sandbox).exits(2).says("b.csv:2");
    let log = sandbox.read("out put/croupier.log");
    assert!(
        log.lines().all(|line| line.starts_with("20")) && log.matches(" exit ").count() == 5,
        "{log}"
    );
}

#[test]
fn a_scheduled_run_prints_the_bad_rows_that_are_new_and_no_others() {
    let sandbox = Sandbox::new();
    let lines_told = |rows: &str| {
        sandbox.write(
            "in put/a.csv",
            format!("hand\n{}{rows}", "2h2d5c9sKd\n".repeat(1000)),
        );
        sandbox.shell("touch -t 202001010000 'in put'/*").ok();
        let told = scheduled(&sandbox).exits(1).err;
        let place = |line: &str| line.split(':').nth(1).unwrap_or(line).to_owned();
        Vec::from_iter(told.lines().map(place))
    };
    let (old, good) = ("AsKs\n".repeat(7), "TdJdKdAdQd\n");
    assert_eq!(
        lines_told(&old)[4..],
        ["1006", "… and 2 more in the results"]
    );
    assert_eq!(lines_told(&format!("{old}{good}")), [""; 0]);
    assert_eq!(lines_told(&format!("{old}{good}AsKs\n")), ["1010"]);
    assert_eq!(lines_told(&format!("{good}AsQs\n{old}")), ["1003"]);
    // More than are remembered one by one.
    let many = String::from_iter((0..12_000).map(|number| format!("x{number}\n")));
    assert_eq!(lines_told(&many).len(), 6);
    assert_eq!(lines_told(&format!("{many}{good}AsJs\n")), ["13003"]);
}

#[test]
fn a_scheduled_run_prints_each_warning_once() {
    let sandbox = Sandbox::new();
    let drop_off = |rows: usize| {
        sandbox.write(
            "in put/a.csv",
            format!("p0,p1\n{}", "As2d3c4h6s,KsKdKcQsQd\n".repeat(rows)),
        );
        sandbox.shell("touch -t 202001010000 'in put'/*").ok();
    };
    sandbox.write(
        "in put/croupier.toml",
        "[[job]]\nfiles = 'nowhere'\nargs = ['poker']\n",
    );
    drop_off(1);
    scheduled(&sandbox).ok().says("--names").says("nowhere");
    assert_eq!(scheduled(&sandbox).ok().err, "");
    drop_off(2);
    assert_eq!(scheduled(&sandbox).ok().err, "");
}

#[test]
fn fetching_refuses_a_file_with_the_wrong_sum() {
    let sandbox = Sandbox::new();
    sandbox.write("from/kakuro200.txt", "not it");
    let script = repo("scripts/fetch-data.sh");
    sandbox
        .shell(&format!("{script:?} --from from --to to"))
        .exits(2)
        .says("SHA-256");
    assert!(sandbox.list("to").is_empty());
}

#[test]
#[ignore = "needs ../shared/data"]
fn fetching_takes_the_real_files_from_a_folder() {
    let (sandbox, script, data) = (
        Sandbox::new(),
        repo("scripts/fetch-data.sh"),
        repo("../shared/data"),
    );
    sandbox
        .shell(&format!(
            "{script:?} --from {data:?} --to inputs && croupier run"
        ))
        .ok();
    assert_eq!(
        sandbox.totals("outputs/kakuro200.totals.csv")["answer_sum"],
        1059760019628
    );
}

#[test]
fn a_scheduled_run_waits_on_no_pipe_in_the_output_folder() {
    for (name, code) in [("croupier.log", 2), (".scheduled-run-trouble", 0)] {
        let sandbox = Sandbox::new();
        let script = format!("mkdir 'in put' 'out put'; mkfifo 'out put/{name}'");
        sandbox.shell(&script).ok();
        scheduled(&sandbox).exits(code);
    }
}

#[test]
fn a_scheduled_run_may_log_to_standard_output_and_writes_through_no_other_link() {
    let sandbox = Sandbox::new();
    sandbox.write("in put/a.csv", "hand\n2h2d5c9sKd\n");
    let links = "mkdir 'out put'; cd 'out put'; ln -s /dev/stdout croupier.log
        ln -s '../in put/a.csv' .scheduled-run-trouble";
    sandbox.shell(links).ok();
    assert!(scheduled(&sandbox).ok().out.contains(" exit 0 after "));
    assert_eq!(sandbox.read("in put/a.csv"), "hand\n2h2d5c9sKd\n");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_on_a_scheduled_run_stops_the_shell_too() {
    use std::io::{Read, Write};

    let sandbox = Sandbox::new();
    sandbox.write("slow", "#!/bin/sh\necho > /dev/tty\nexec sleep 60\n");
    let script = repo("scripts/scheduled-run.sh");
    let mut terminal = sandbox.on_terminal(&format!(
        "chmod +x slow; CROUPIER=./slow {script:?} . -o out; touch went-on"
    ));
    let mut screen = terminal.stdout.take().unwrap();
    screen.read_exact(&mut [0]).unwrap();
    let mut keyboard = terminal.stdin.take().unwrap();
    keyboard.write_all(b"\x03").unwrap();
    terminal.wait().unwrap();
    assert!(!sandbox.path("went-on").exists());
}

/// macOS has bash 3.2 and BSD's tools.
#[test]
fn the_scripts_use_nothing_that_only_newer_bash_or_gnu_tools_have() {
    let foreign = [
        ",,}",
        "^^}",
        "@Q}",
        "[-1]",
        "mapfile",
        "readarray",
        "declare -A",
        "local -n",
        "&>>",
        "|&",
        ";&",
        "wait ",
        "realpath",
        "readlink -f",
        "--reference",
        "--suffix",
        "sed -i",
        "sed -r",
        "\\?",
        "\\+",
        "grep -P",
        "date -d",
    ];
    let scripts = std::fs::read_dir(repo("scripts"))
        .unwrap()
        .map(|found| found.unwrap().path());
    let scripts = Vec::from_iter(scripts.filter(|path| path.extension() == Some("sh".as_ref())));
    assert!(scripts.len() > 2);
    for script in scripts {
        let text = std::fs::read_to_string(&script).unwrap();
        for line in text.lines().filter(|line| !line.trim().starts_with('#')) {
            assert!(
                !foreign.iter().any(|word| line.contains(word)),
                "{script:?}: {line}"
            );
        }
    }
}

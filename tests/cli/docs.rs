//! Runs every `console` example of the README and the manual. A line `…` stands for any lines. A
//! command must exit with 0, unless the page shows its code with `echo $?`.

use std::fs;

use crate::sandbox::{Sandbox, repo};

/// The files that `inputs/` ships with; a user may have added others.
const SAMPLES: [&str; 10] = [
    "history.txt",
    "holdem.csv",
    "kakuro-classic.txt",
    "kakuro.txt",
    "mahjong.csv",
    "poker.csv",
    "riichi-history.jsonl",
    "riichi.csv",
    "shanten.csv",
    "showdown.csv",
];

/// A command, and what the page shows of it.
struct Example {
    command: String,
    output: String,
    code: i32,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let blocks = page
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let mut lines = blocks.flat_map(str::lines);
    while let Some(line) = lines.next() {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (Some("echo $?"), Some(last)) => last.code = lines.next().unwrap().parse().unwrap(),
            (Some(command), _) => examples.push(Example {
                command: command.replace("cargo run --release --", "croupier"),
                output: String::new(),
                code: 0,
            }),
            (None, Some(last)) if last.command.ends_with(['\\', '|']) => {
                last.command += &format!("\n{line}")
            }
            (None, last) => last.unwrap().output += &format!("{line}\n"),
        }
    }
    examples
}

/// A slow machine also prints lines of progress.
fn without_times(text: &str) -> String {
    let is_progress = |line: &&str| line.contains(" rows, ") && line.contains("/s");
    let text = String::from_iter(text.split_inclusive('\n').filter(|line| !is_progress(line)));
    let words: Vec<&str> = text.split(' ').collect();
    let is_time = |at: usize| at > 0 && words[at - 1] == "in" && words[at].parse::<f64>().is_ok();
    let kept = (0..words.len()).map(|at| if is_time(at) { "TIME" } else { words[at] });
    kept.collect::<Vec<_>>().join(" ")
}

fn matches(shown: &str, printed: &str) -> bool {
    match shown
        .split_once("…\n")
        .filter(|(before, _)| before.is_empty() || before.ends_with('\n'))
    {
        None => shown == printed,
        Some((before, after)) => printed.strip_prefix(before).is_some_and(|rest| {
            let mut starts = rest.match_indices('\n').map(|(at, _)| at + 1).chain([0]);
            starts.any(|start| matches(after, &rest[start..]))
        }),
    }
}

#[test]
fn the_examples_do_what_the_docs_show() {
    let manual = fs::read_dir(repo("docs"))
        .unwrap()
        .map(|page| page.unwrap().path())
        .filter(|page| page.extension() == Some("md".as_ref()));
    let (mut ran, mut wrong) = (0, String::new());
    for page in manual.chain([repo("README.md")]) {
        let sandbox = Sandbox::new();
        for path in SAMPLES.map(|name| format!("inputs/{name}")) {
            sandbox.write(&path, fs::read(repo(&path)).unwrap());
        }
        for Example {
            command,
            output,
            code,
        } in examples(&fs::read_to_string(&page).unwrap())
        {
            let got = sandbox.shell(&format!("set -eo pipefail; exec 2>&1; {command}"));
            if got.code != code || !matches(&without_times(&output), &without_times(&got.out)) {
                wrong += &format!(
                    "{}\n$ {command}\n{}exit {}\n\n",
                    page.display(),
                    got.out,
                    got.code
                );
            }
            ran += 1;
        }
    }
    assert!(wrong.is_empty(), "these do something else:\n{wrong}");
    assert!(ran > 0);
}

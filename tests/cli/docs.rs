//! Runs every `console` example of the README and the manual. A line `…` stands for any lines.

use std::fs;

use crate::sandbox::{Sandbox, repo};

/// The commands of a page, each with the output that the page shows.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    let blocks = page
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    for line in blocks.flat_map(str::lines) {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (Some(command), _) => examples.push((command.to_owned(), String::new())),
            (None, Some((command, _))) if command.ends_with(['\\', '|']) => {
                *command += &format!("\n{line}")
            }
            (None, last) => last.unwrap().1 += &format!("{line}\n"),
        }
    }
    examples
}

fn without_times(text: &str) -> String {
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
fn the_examples_print_what_the_docs_show() {
    let manual = fs::read_dir(repo("docs"))
        .unwrap()
        .map(|page| page.unwrap().path());
    let (mut ran, mut wrong) = (0, String::new());
    for page in manual.chain([repo("README.md")]) {
        let sandbox = Sandbox::new();
        for path in SAMPLES.map(|name| format!("inputs/{name}")) {
            sandbox.write(&path, fs::read(repo(&path)).unwrap());
        }
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let command = command.replace("cargo run --release --", "croupier");
            let printed = sandbox.shell(&format!("exec 2>&1; {command}")).out;
            if !matches(&without_times(&shown), &without_times(&printed)) {
                wrong += &format!("{}\n$ {command}\n{printed}\n", page.display());
            }
            ran += 1;
        }
    }
    assert!(wrong.is_empty(), "these print something else:\n{wrong}");
    assert!(ran > 0);
}

/// The files that `inputs/` ships with; a user may have added others.
const SAMPLES: [&str; 8] = [
    "holdem.csv",
    "kakuro-classic.txt",
    "kakuro.txt",
    "mahjong.csv",
    "poker.csv",
    "riichi.csv",
    "shanten.csv",
    "showdown.csv",
];

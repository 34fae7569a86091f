//! What the program says of itself: help, the manual page and completions.

use crate::sandbox::{Sandbox, croupier};

#[test]
fn every_command_has_help_from_its_summary_to_an_example_a_manual_section_and_completions() {
    let overview = croupier("--help", "").ok().out;
    let listed = overview
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|&line| line != "Options:");
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = commands
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.contains(&"showdown"));
    let (manual, completions) = (
        croupier("man", "").ok().out,
        croupier("completions zsh", "").ok().out,
    );
    for command in commands {
        let help = croupier(&format!("{command} --help"), "").ok().out;
        let summary = help.lines().next().unwrap();
        assert!(overview.contains(&format!("{summary:.30}")), "{help:.80}");
        assert!(
            help.rsplit("Example")
                .next()
                .unwrap()
                .contains(&format!("croupier {command}")),
            "{help}"
        );
        assert!(
            manual.contains(&format!("CROUPIER {}", command.to_uppercase()))
                && completions.contains(command)
        );
    }
}

#[test]
fn the_flags_of_tables_are_not_offered_for_logs() {
    let offers = |command: &str| {
        croupier(&format!("{command} -h"), "")
            .ok()
            .out
            .contains("--input-header")
    };
    assert_eq!(
        ["poker", "kakuro", "history"].map(offers),
        [true, true, false]
    );
}

#[test]
fn the_commands_are_grouped_by_game() {
    let overview = croupier("--help", "").ok().out;
    let commands = |heading: &str| {
        let section = overview
            .split("\n\n")
            .find_map(|section| section.strip_prefix(heading));
        let lines = section
            .unwrap()
            .lines()
            .filter_map(|line| line.strip_prefix("  "));
        Vec::from_iter(
            lines.filter_map(|line| line.split(' ').next().filter(|name| !name.is_empty())),
        )
    };
    assert_eq!(
        commands("Poker:"),
        ["poker", "showdown", "equity", "history"]
    );
    assert_eq!(commands("Kakuro:"), ["kakuro", "export"]);
    assert!(
        commands("Mahjong:").contains(&"riichi-history") && commands("Commands:").contains(&"run")
    );
}

#[test]
fn a_usage_error_shows_control_characters_and_does_not_send_them() {
    for words in [
        "poker --a\x1b]0;b\x07\nc",
        "poker --game \x1b]0;b\x07\nc",
        "\x1b]0;b\x07\nc",
    ] {
        let mut command = Sandbox::new().command("");
        let ran = command
            .current_dir("/")
            .args(words.split(' '))
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let said = String::from_utf8(ran.stderr).unwrap();
        assert!(
            said.contains(r"\u{1b}]0;b\u{7}\nc") && !said.contains('\x07'),
            "{said:?}"
        );
    }
}

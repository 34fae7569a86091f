//! What the program says of itself: help, the manual page and completions.

use crate::sandbox::croupier;

#[test]
fn every_command_has_help_from_its_summary_to_an_example_a_manual_section_and_completions() {
    let overview = croupier("--help", "").ok().out;
    let listed = overview
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.is_empty());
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

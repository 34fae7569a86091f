//! The program's own help, with its commands grouped by game. clap knows only one heading for them.

use std::ffi::OsString;

use clap::CommandFactory;
use clap::error::ErrorKind;

use super::args::Cli;
use crate::jobs;

/// The heading of the commands that serve every game.
const GENERAL: &str = "Commands";

fn heading_of(command: &clap::Command) -> &'static str {
    match command.get_name() {
        "export" => "Kakuro",
        name => jobs::named(name).map_or(GENERAL, |scoring| scoring.game),
    }
}

/// Parses `args` again with the grouped help, if clap's `error` is a page of help. That help is too
/// slow to build for every run.
pub fn regrouped(error: clap::Error, args: &[OsString]) -> clap::Error {
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            parser().try_get_matches_from(args).err().unwrap_or(error)
        }
        _ => error,
    }
}

fn parser() -> clap::Command {
    let cli = Cli::command();
    let (style, mut headings) = (*cli.get_styles().get_header(), vec![]);
    for heading in cli.get_subcommands().map(heading_of) {
        headings.extend((!headings.contains(&heading)).then_some(heading));
    }
    let section = |heading: &'static str| {
        let members = cli
            .get_subcommands()
            .filter(|command| heading_of(command) == heading);
        let mut group = clap::Command::new(heading)
            .subcommands(members.cloned())
            .disable_help_subcommand(heading != GENERAL)
            .max_term_width(100)
            .help_template("{subcommands}");
        format!(
            "{style}{heading}:{style:#}\n{}\n",
            group.render_help().ansi()
        )
    };
    let sections = String::from_iter(headings.into_iter().map(section));
    cli.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{sections}{style}Options:{style:#}\n{{options}}{{after-help}}"
    ))
}

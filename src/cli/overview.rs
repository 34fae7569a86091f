//! The program's own help, with its commands grouped by game. clap knows only one heading for them.

use clap::CommandFactory;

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

/// The parser with that help. It is built only once help is asked for, since that takes time.
pub fn parser() -> clap::Command {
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

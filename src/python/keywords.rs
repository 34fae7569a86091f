//! Describes the scoring commands' flags, from which Python makes its functions' keywords.

use clap::{Arg, ArgAction};
use pyo3::prelude::*;

use crate::cli::ScoringCommand;
use crate::jobs::lists::is_among;
use crate::jobs::{COMMANDS, Command};

/// The flags that get no keyword, since they only shape what the program writes.
const LEFT_OUT: &str =
    "help output output-format output-delimiter no-header keep-formulas totals report";
/// The flags that say how files are read, and so mean nothing for a frame.
const FOR_FILES: &str = "encoding sheet exclude shard delimiter input-header add-key file-column";

#[derive(IntoPyObject)]
pub struct CommandInfo {
    name: &'static str,
    summary: &'static str,
    reads_tables: bool,
    /// The flag of a typed item, which is also the name of a list's column.
    item: Option<String>,
    flags: Vec<FlagInfo>,
}

#[derive(IntoPyObject)]
struct FlagInfo {
    name: String,
    /// What the help calls the flag's value, such as `COL`; `None` for a switch.
    value: Option<String>,
    choices: Vec<String>,
    is_repeatable: bool,
    is_for_files: bool,
    help: String,
}

#[pyfunction]
pub fn commands() -> Vec<CommandInfo> {
    let mut parser = ScoringCommand::parser();
    parser.build();
    let describe = |command: &&'static Command| {
        let own = parser
            .find_subcommand(command.name)
            .expect("it came from the registry");
        let is_typed = |flag: &&Arg| {
            command
                .typed
                .as_ref()
                .is_some_and(|typed| flag.get_id() == typed.flag)
        };
        let typed = own.get_arguments().find(is_typed);
        CommandInfo {
            name: command.name,
            summary: command.summary,
            reads_tables: command.reads_tables,
            item: typed.and_then(Arg::get_long).map(String::from),
            flags: own.get_arguments().filter_map(describe_flag).collect(),
        }
    };
    COMMANDS.iter().map(describe).collect()
}

/// `None` for a flag without a keyword. The flags of a typed item have none, since a list of one text
/// does their work.
fn describe_flag(flag: &Arg) -> Option<FlagInfo> {
    let name = flag.get_long()?;
    let is_typed = flag
        .get_help_heading()
        .is_some_and(|heading| heading.starts_with("A typed"));
    let value = flag
        .get_value_names()
        .filter(|_| flag.get_action().takes_values());
    // A `yes|no` flag accepts many spellings, which are not worth listing as choices.
    let choices = flag.get_possible_values().into_iter();
    let choices = choices.filter(|_| value.is_some_and(|names| !names[0].contains('|')));
    let choices = Vec::from_iter(choices.map(|choice| choice.get_name().to_owned()));
    let mut help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    for default in flag.get_default_values().iter().filter(|_| value.is_some()) {
        help += &format!(" [default: {}]", default.display());
    }
    if !choices.is_empty() && !flag.is_hide_possible_values_set() {
        help += &format!(" [one of: {}]", choices.join(", "));
    }
    (!is_typed && !is_among(LEFT_OUT, name)).then(|| FlagInfo {
        name: name.to_owned(),
        value: value.map(|names| names[0].to_string()),
        choices,
        is_repeatable: matches!(flag.get_action(), ArgAction::Append),
        is_for_files: is_among(FOR_FILES, name),
        help,
    })
}

//! The manual page and shell completions.

use anyhow::Result;
use clap::CommandFactory;
use clap::builder::StyledStr;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;

const EXIT_STATUS: &str = ".SH \"EXIT STATUS\"
.TP
0
No row was rejected.
.TP
1
The output is complete, but some rows were rejected or mismatched.
.TP
2
The job could not be done; earlier output files are untouched.
.TP
75
Another run holds the output folder.
.TP
129, 130, 143
Interrupted; earlier output files are untouched.
";

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "croupier", &mut script);
    script
}

/// One page, with a section for each command.
pub fn page() -> Result<Vec<u8>> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let escaped = |text: &StyledStr| text.to_string().replace('-', "\\-");
    let (whole, mut page) = (Man::new(cli.clone()), Vec::new());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_description_section(&mut page)?;
    for command in cli.get_subcommands() {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut section)?;
        let usage = command.clone().render_usage();
        section.extend(format!(".PP\n{}\n", escaped(&usage)).bytes());
        man.render_options_section(&mut section)?;
        let section = String::from_utf8(section)?.replace("\n.SH ", "\n.SS ");
        let title = format!(".SH \"CROUPIER {}\"", command.get_name().to_uppercase());
        page.extend(section.replacen(".SS DESCRIPTION", &title, 1).bytes());
        let examples = command.get_after_help().map(escaped).unwrap_or_default();
        page.extend(format!(".PP\n.nf\n{examples}\n.fi\n").bytes());
    }
    page.extend(EXIT_STATUS.bytes());
    Ok(page)
}

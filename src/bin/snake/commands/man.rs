//! `snake man`: print one manual page for all the commands.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::os::output::Output;

const EXAMPLES: &str = "\
Examples:
  snake man | man -l -
  snake man > ~/.local/share/man/man1/snake.1";

const EXIT_STATUS: &str = "0 for success, 1 when boards differ or a check or test fails, 2 for \
    trouble. In the course's form only, bad flags give 1 and a missing input gives 255.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(snake: Command) -> Result<()> {
    let mut snake = snake.disable_help_subcommand(true);
    snake.build();
    let mut page = Vec::new();
    let man = Man::new(snake.clone());
    // The generator's own title drops an empty date, and the version then lands in that field.
    writeln!(page, r#".TH SNAKE 1 "" "snake {}" "User Commands""#, env!("CARGO_PKG_VERSION"))?;
    man.render_name_section(&mut page)?;
    Roff::new().control("SH", ["SYNOPSIS"]).to_writer(&mut page)?;
    write_help(&mut snake, &mut page)?;
    Roff::new().control("SH", ["EXIT STATUS"]).text([roman(EXIT_STATUS)]).to_writer(&mut page)?;
    Output::prepare(None)?.save_bytes(&page)
}

/// Writes a command's help as it is laid out, and then a section for each command under it.
fn write_help(command: &mut Command, page: &mut impl Write) -> io::Result<()> {
    let help = command.clone().term_width(72).render_help().to_string();
    Roff::new().control("nf", []).text([roman(help)]).control("fi", []).to_writer(page)?;
    for inner in command.get_subcommands_mut().filter(|inner| inner.get_name() != "help") {
        let heading = inner.get_bin_name().unwrap_or_default().to_uppercase();
        Roff::new().control("SH", [heading.as_str()]).to_writer(page)?;
        write_help(inner, page)?;
    }
    Ok(())
}

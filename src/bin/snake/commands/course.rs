//! `snake [-i FILE | --stdin] [-o FILE]`: the course's own form, which its Makefile runs.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::options::{LoadArgs, Script, open_input};
use super::update;
use crate::os::input::Input;
use crate::os::platform;
use crate::view::message;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The course's form (one tick)")]
pub struct Args {
    /// Read FILE [default: a pipe, or the default board]
    #[arg(short, value_name = "FILE", conflicts_with = "stdin")]
    input: Option<PathBuf>,

    /// Read the board from standard input
    #[arg(long)]
    stdin: bool,

    /// Write the board to FILE [default: standard output]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    load: LoadArgs,
}

impl Args {
    /// Refuses these flags in front of a command, where they would do nothing.
    pub fn ensure_unused(&self) -> Result<()> {
        ensure!(
            self.input.is_none()
                && !self.stdin
                && self.output.is_none()
                && self.load.flags().count() == 0,
            "options go after the command, as in `snake update board.txt -o out.txt`"
        );
        Ok(())
    }
}

/// The input of the course's form cannot be opened, for which the course asks for exit code 255.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct MissingCourseInput(anyhow::Error);

pub fn run(args: &Args) -> Result<()> {
    let input = match &args.input {
        Some(path) => Some(Input::open(path).map_err(MissingCourseInput)?),
        None if args.stdin => Some(open_input(None, "a board")?),
        None => piped_input()?,
    };
    let is_default_board = input.is_none();
    update::advance(input, args.output.as_deref(), &args.load, &Script::default(), false)?;
    if is_default_board && io::stderr().is_terminal() {
        message::note(
            "that was the default board after one tick; `snake --help` lists the commands",
        );
    }
    Ok(())
}

/// Standard input, if it is a pipe or a file with something in it.
fn piped_input() -> Result<Option<Input>> {
    if !platform::is_pipe_or_file(io::stdin()) {
        return Ok(None);
    }
    let mut input = Input::standard()?;
    Ok(if input.is_empty()? { None } else { Some(input) })
}

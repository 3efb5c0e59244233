//! The command line. Each command has one file, with its arguments and its `run`.

mod course;
mod options;
mod update;
mod usage;

use std::ffi::OsString;

use anyhow::Result;
use clap::{ColorChoice, Parser, Subcommand};

pub use course::MissingCourseInput;

/// How a command ended, when it had no error left to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Exit code 0.
    Success,
    /// Exit code 1: boards differ, or a check or a test failed.
    Failure,
    /// Exit code 2: the trouble has been reported already.
    Trouble,
}

const EXAMPLES: &str = "\
Examples:
  snake update board.txt -o out.txt    Advance a board by one tick
  snake test -- ./snake                Find out which rule your program breaks
  snake play                           Play the default board";

/// A reference and judge for the snake boards of CS61C Project 1
#[derive(Debug, Parser)]
#[command(name = "snake", bin_name = "snake", version, max_term_width = 100, after_help = EXAMPLES)]
#[command(override_usage = "snake <COMMAND>\n       snake [-i FILE | --stdin] [-o FILE]")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 900
    )]
    color: ColorChoice,

    #[command(flatten)]
    course: course::Args,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Advance a board and write it back
    Update(update::Args),
}

/// Runs the command that `arguments` name.
pub fn run(arguments: Vec<OsString>) -> Result<Outcome> {
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => return usage::explain(&error, &arguments),
    };
    crate::view::set_color(cli.color);
    let Some(command) = cli.command else {
        return course::run(&cli.course);
    };
    cli.course.ensure_unused()?;
    match command {
        Command::Update(args) => update::run(&args),
    }
}

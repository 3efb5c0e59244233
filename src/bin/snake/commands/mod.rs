//! The command line. Each command has one file, with its arguments and its `run`.

mod check;
mod completions;
mod course;
mod diff;
mod exit;
mod fuzz;
mod grade;
mod help;
mod man;
mod new;
mod options;
mod play;
mod puzzle;
mod render;
mod show;
mod test;
mod update;
mod usage;

use std::ffi::OsString;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

pub use course::MissingCourseInput;
use exit::ExitKind;

const EXAMPLES: &str = "\
Examples:
  snake update board.txt -o out.txt
  snake update board.txt | snake diff expected.txt -
  snake grade";

/// A reference and judge for the snake boards of CS61C Project 1
#[derive(Debug, Parser)]
#[command(name = "snake", bin_name = "snake", version, max_term_width = 100, after_help = EXAMPLES)]
#[command(override_usage = "snake <COMMAND>\n       snake [-i FILE | --stdin] [-o FILE]")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// When to use colour: auto, always or never
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    color: ColorChoice,

    #[command(flatten)]
    course: course::Args,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Advance a board and write it back
    Update(update::Args),
    /// List everything that is wrong with boards
    Check(check::Args),
    /// Draw a board and list its snakes
    Show(show::Args),
    /// Show how two boards differ, and which rule was broken
    Diff(diff::Args),
    /// Judge a C project function by function
    Grade(grade::Args),
    /// Run pairs of boards through a program
    Test(test::Args),
    /// Find a tiny board on which a program goes wrong
    Fuzz(fuzz::Args),
    /// Print the default board, or a random one
    New(new::Args),
    /// Answer the OD interview puzzle or LeetCode 353
    Puzzle(puzzle::Args),
    /// Play a board in the terminal
    Play(play::Args),
    /// Draw a board as an SVG, or a game as an animated GIF
    Render(render::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

/// Runs the command that `arguments` name. Only the commands that judge something give
/// [`ExitKind::Failure`].
pub fn run(arguments: Vec<OsString>) -> Result<ExitKind> {
    crate::process::reexec::exec_if_asked(&arguments)?;
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            let grouped = help::grouped(Cli::command()).try_get_matches_from(&arguments);
            return usage::explain(&grouped.err().unwrap_or(error), &arguments);
        }
        Err(error) => return usage::explain(&error, &arguments),
    };
    options::set_color(cli.color);
    let Some(command) = cli.command else {
        return course::run(&cli.course).map(|()| ExitKind::Success);
    };
    cli.course.ensure_unused()?;
    match command {
        Command::Update(args) => update::run(&args)?,
        Command::Check(args) => return check::run(&args),
        Command::Show(args) => show::run(&args)?,
        Command::Diff(args) => return diff::run(&args),
        Command::Grade(args) => return grade::run(&args),
        Command::Test(args) => return test::run(&args),
        Command::Fuzz(args) => return fuzz::run(&args),
        Command::New(args) => new::run(&args)?,
        Command::Puzzle(args) => puzzle::run(&args)?,
        Command::Play(args) => play::run(&args)?,
        Command::Render(args) => render::run(&args)?,
        Command::Completions(args) => completions::run(&args, Cli::command())?,
        Command::Man(_) => man::run(help::grouped(Cli::command()))?,
    }
    Ok(ExitKind::Success)
}

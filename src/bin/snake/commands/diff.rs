//! `snake diff`: show and explain how two boards differ.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use snake::Game;
use snake::judge::compare::{Comparison, Likeness};

use super::exit::ExitKind;
use super::options::{LoadArgs, open_input};
use crate::formats::json;
use crate::view::diagnostic::Diagnostic;
use crate::view::fault::explain_error;
use crate::view::progress::Progress;
use crate::view::style::{BAD, GOOD, paint};
use crate::view::{self, comparison};

const EXAMPLES: &str = "\
Examples:
  snake diff expected.txt out.txt --input board.txt
  ./snake -i board.txt | snake diff expected.txt -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The right board, or - for standard input
    expected: PathBuf,

    /// What a program wrote, or - for standard input
    actual: PathBuf,

    /// The board before the tick, to explain the first wrong event
    #[arg(short, long, value_name = "BOARD")]
    input: Option<PathBuf>,

    /// Fail if line ends or padding differ too
    #[arg(long)]
    exact: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    load: LoadArgs,
}

pub fn run(args: &Args) -> Result<ExitKind> {
    let (comparison, before) = compare(args)?;
    let passes = match comparison.likeness {
        Likeness::Identical => true,
        Likeness::SameCells => !args.exact,
        Likeness::Different => false,
    };
    if args.json {
        let mut report = json::comparison(&comparison);
        report["ok"] = passes.into();
        json::print(&report)?;
    } else {
        let headline = paint(if passes { GOOD } else { BAD }, comparison::headline(&comparison));
        let input = if passes { None } else { before.as_ref().map(Game::board) };
        let details = comparison::details(&comparison, input, view::width());
        view::report(&(view::wrapped(&headline) + &details))?;
    }
    Ok(ExitKind::of(passes))
}

fn compare(args: &Args) -> Result<(Comparison, Option<Game>)> {
    let paths = [&args.expected, &args.actual].into_iter().chain(&args.input);
    if let Some(folder) = paths.clone().find(|path| path.is_dir()) {
        let title = format!("{} is a folder, and diff compares two boards", folder.display());
        let help = "to run a folder of boards through a program, use `snake test DIR -- PROGRAM`";
        bail!(Diagnostic::error(title).help(help));
    }
    let from_stdin = paths.filter(|&path| path == Path::new("-")).count();
    ensure!(from_stdin <= 1, "only one of the boards can be standard input");
    let open = |path: &PathBuf| open_input(Some(path), "a board");
    let expected = open(&args.expected)?;
    let mut actual = open(&args.actual)?;
    let input = args.input.as_ref().map(open).transpose()?;

    let progress = Progress::new();
    let expected = args.load.board(expected, None, &progress)?;
    let before = match input {
        Some(input) => Some(args.load.game(Some(input), None, &progress)?),
        None => None,
    };
    progress.stage("comparing");
    let comparison = Comparison::new(expected, &mut actual);
    let mut comparison = comparison.map_err(|error| explain_error(error, actual.name()))?;
    if let Some(before) = &before {
        comparison.explain(before)?;
    }
    Ok((comparison, before))
}

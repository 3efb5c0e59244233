//! `snake check`: list everything that is wrong with boards.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use serde_json::{Value, json};
use snake::judge::lint::{Report, lint};

use super::exit::ExitKind;
use super::options::{LoadArgs, open_input};
use crate::formats::json;
use crate::pairs;
use crate::view::fault::explain_error;
use crate::view::progress::Progress;
use crate::view::{self, message};

const EXAMPLES: &str = "\
Examples:
  snake check board.txt
  snake check tests
  snake check --strict tests/*-in.snk";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Board files or folders of them, or - for standard input
    #[arg(value_name = "BOARD", default_value = "-")]
    boards: Vec<PathBuf>,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    load: LoadArgs,
}

pub fn run(args: &Args) -> Result<ExitKind> {
    let mut results = Results { exit: ExitKind::Success, files: Vec::new() };
    for path in &args.boards {
        let boards = match boards_at(path) {
            Ok(boards) => boards,
            Err(error) => {
                results.add_error(path, &error);
                continue;
            }
        };
        for board in boards {
            match check(&board, &args.load) {
                Ok((name, report)) => results.add_report(&name, &report, args)?,
                Err(error) => results.add_error(&board, &error),
            }
        }
    }
    let Results { exit, files } = results;
    if args.json {
        json::print(&json!({ "ok": exit == ExitKind::Success, "files": files }))?;
    }
    Ok(exit)
}

/// The results so far. Text is printed as each board is checked, and JSON at the end.
struct Results {
    exit: ExitKind,
    files: Vec<Value>,
}

impl Results {
    fn add_report(&mut self, name: &str, report: &Report, args: &Args) -> Result<()> {
        if report.error_count > 0 || (args.strict && report.warning_count > 0) {
            self.exit = self.exit.max(ExitKind::Failure);
        }
        if args.json {
            self.files.push(view::lint::json(report, name));
        } else {
            view::report(&view::lint::text(report, name, view::width()))?;
        }
        Ok(())
    }

    fn add_error(&mut self, path: &Path, error: &Error) {
        self.exit = ExitKind::Trouble;
        message::error(error);
        self.files.push(view::lint::json_for_trouble(error, &path.to_string_lossy()));
    }
}

/// The boards in the folder at `path`, or else `path` itself.
fn boards_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let boards = pairs::boards_in(path)?;
    ensure!(!boards.is_empty(), "the folder {} has no .snk or .txt file", path.display());
    Ok(boards)
}

fn check(path: &Path, load: &LoadArgs) -> Result<(String, Report)> {
    let mut input = open_input(Some(path), "a board")?;
    let name = input.name().to_owned();
    let size = input.size();
    let progress = Progress::new();
    let report = lint(&load.loader(&input), progress.reading(&mut input, size, "checking"));
    let report = report.map_err(|error| explain_error(error, &name))?;
    Ok((name, report))
}

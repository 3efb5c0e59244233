//! `snake check`: list everything that is wrong with boards.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;
use snake::judge::lint::{Report, lint};

use super::exit::ExitKind;
use super::options::{LoadArgs, open_input};
use crate::formats::json;
use crate::testing::pairs;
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
    let mut exit = ExitKind::Success;
    let mut files = Vec::new();
    let boards = args.boards.iter().flat_map(|path| match boards_at(path) {
        Ok(boards) => Vec::from_iter(boards.into_iter().map(|board| (board, Ok(())))),
        Err(error) => vec![(path.clone(), Err(error))],
    });
    for (path, listed) in boards {
        match listed.and_then(|()| check(&path, &args.load)) {
            Ok((name, report)) => {
                if report.error_count > 0 || args.strict && report.warning_count > 0 {
                    exit = exit.max(ExitKind::Failure);
                }
                if args.json {
                    files.push(view::lint::json(&report, &name));
                } else {
                    view::report(&view::lint::text(&report, &name, view::width()))?;
                }
            }
            Err(error) => {
                exit = ExitKind::Trouble;
                message::error(&error);
                files.push(view::lint::json_for_trouble(&error, &path.to_string_lossy()));
            }
        }
    }
    if args.json {
        json::print(&json!({ "ok": exit == ExitKind::Success, "files": files }))?;
    }
    Ok(exit)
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
    let (name, size) = (input.name().to_owned(), input.size());
    let progress = Progress::new();
    let report = lint(&load.loader(&input), progress.reading(&mut input, size, "checking"));
    let report = report.map_err(|error| explain_error(error, &name))?;
    Ok((name, report))
}

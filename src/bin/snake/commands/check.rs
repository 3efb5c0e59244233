//! `snake check`: list everything that is wrong with boards.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use snake::judge::lint::{Report, lint};

use super::exit::ExitKind;
use super::options::{LoadArgs, open_input};
use crate::formats::json;
use crate::view::fault::explain_error;
use crate::view::progress::Progress;
use crate::view::{self, message};

const EXAMPLES: &str = "\
Examples:
  snake check board.txt
  snake check --strict tests/*-in.snk";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The board files, or - for standard input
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
    for path in &args.boards {
        match check(path, &args.load) {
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

fn check(path: &Path, load: &LoadArgs) -> Result<(String, Report)> {
    let mut input = open_input(Some(path), "a board")?;
    let (name, size) = (input.name().to_owned(), input.size());
    let progress = Progress::new();
    let report = lint(&load.loader(&input), progress.reading(&mut input, size, "checking"));
    let report = report.map_err(|error| explain_error(error, &name))?;
    Ok((name, report))
}

//! `snake grade`: judge a C project function by function.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use snake::judge::functions::{Grade, Status};

use super::Outcome;
use crate::os::signals::Interrupts;
use crate::report::{self, grade};
use crate::runner::project::{self, Compiler, Settings, Sources};
use crate::view;
use crate::view::diagnostic::Diagnostic;
use crate::view::progress::Progress;

const EXAMPLES: &str = "\
The compiler is the one in CC, or else cc. Nothing in FOLDER is changed or run.

Examples:
  snake grade
  snake grade --only read_line
  snake grade --debug read_line";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The project's folder [default: the current one]
    folder: Option<PathBuf>,

    /// Report on this function alone, with all its findings
    #[arg(long, value_name = "FUNCTION")]
    only: Option<String>,

    /// Open this function's failing case in gdb
    #[arg(long, value_name = "FUNCTION", conflicts_with_all = ["only", "json"])]
    debug: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let folder = args.folder.as_deref().unwrap_or(Path::new("."));
    let sources = Sources::read(folder)?;
    if sources.game_file().is_none() {
        let help = "run `snake grade` in your project's folder, or name that folder";
        bail!(
            Diagnostic::error(format!("there is no game.c or state.c in {}", folder.display()))
                .help(help)
        );
    }
    let interrupts = Interrupts::hold()?;
    let compiler = Compiler::find(&interrupts)?;
    let jobs = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let settings = Settings { compiler: &compiler, jobs, boards: &[], deadline: None };
    if let Some(name) = &args.debug {
        let has_case = project::debug(&sources, &settings, name, &interrupts)?;
        ensure!(
            has_case,
            "{name} has no failing case; `snake grade --only {name}` tells its state"
        );
        return Ok(Outcome::Success);
    }
    let progress = Progress::new();
    progress.stage("grading");
    progress.expect_delay();
    let grade = project::grade(&sources, &settings, &interrupts)?;
    drop(progress);
    show(args, grade, folder)
}

fn show(args: &Args, mut grade: Grade, folder: &Path) -> Result<Outcome> {
    let find = |name: &String| {
        let names = Vec::from_iter(grade.functions.iter().map(|verdict| &*verdict.name)).join(", ");
        let verdict = grade.functions.iter().find(|verdict| verdict.name == *name).cloned();
        verdict
            .with_context(|| format!("there is no function named {name}; this edition has {names}"))
    };
    let only = args.only.as_ref().map(find).transpose()?;
    let passes = only.as_ref().map_or(grade.is_pass(), |verdict| verdict.status == Status::Passed);
    if args.json {
        let mut submission = grade::json(&grade, &folder.to_string_lossy());
        if let Some(verdict) = only {
            grade.functions = vec![verdict];
            submission["functions"] = grade::json(&grade, "")["functions"].take();
        }
        report::json::print(&json!({ "ok": passes, "submissions": [submission] }))?;
    } else {
        let mut text = match &only {
            Some(verdict) => grade::one(&grade, verdict, view::width()),
            None => grade::text(&grade, view::width()),
        };
        if let Some(verdict) = only.as_ref().or(grade.first_failure()) {
            text += &grade::next_steps(verdict, args.folder.as_deref(), only.is_some());
        }
        view::report(&text)?;
    }
    Ok(Outcome::of(passes))
}

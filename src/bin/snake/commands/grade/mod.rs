//! `snake grade`: judge a C project function by function.

mod autograder;
mod class;
mod reports;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use snake::judge::functions::{Grade, Status};

use crate::commands::exit::ExitKind as Outcome;
use crate::formats as report;
use crate::os::signals::Interrupts;
use crate::process::confinement;
use crate::report::grade;
use crate::runner::class::Starter;
use crate::runner::project::{self, Compiler, Settings, Sources};
use crate::view::diagnostic::Diagnostic;
use crate::view::progress::Progress;
use crate::view::{self, message};

const EXAMPLES: &str = "\
The compiler is the one in CC, or else cc. Nothing in FOLDER is changed or run.

Examples:
  snake grade
  snake grade --only read_line
  snake grade class/* --csv scores.csv --feedback feedback";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Projects, zips or a Gradescope export [default: this folder]
    #[arg(value_name = "FOLDER", default_value = ".", hide_default_value = true)]
    folders: Vec<PathBuf>,

    /// Report on it alone, with all its findings
    #[arg(long, value_name = "FUNCTION")]
    only: Option<String>,

    /// Open its failing case in gdb
    #[arg(long, value_name = "FUNCTION", conflicts_with_all = ["only", "json"])]
    debug: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Processes at a time [default: one per processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Run the compiler and the code with all your rights
    #[arg(long)]
    unconfined: bool,

    #[command(flatten)]
    class: class::Args,

    /// Write a zip to upload to Gradescope
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["folders", "only", "debug", "json", "jobs", "unconfined"])]
    #[arg(conflicts_with_all = ["csv", "feedback", "junit", "gradescope"])]
    autograder: Option<PathBuf>,

    /// The static `snake` to put in that zip
    #[arg(long, value_name = "FILE", requires = "autograder")]
    binary: Option<PathBuf>,
}

impl Args {
    fn jobs(&self) -> NonZeroUsize {
        super::options::jobs_or_default(self.jobs)
    }

    fn starter(&self) -> Result<Option<Starter>> {
        self.class.starter.as_deref().map(Starter::read).transpose()
    }

    fn compiler(&self, interrupts: &Interrupts) -> Result<Compiler> {
        let compiler = Compiler::find(!self.unconfined, interrupts)?;
        if let Some(shortfall) = confinement::shortfall().filter(|_| !self.unconfined) {
            message::note(shortfall);
        }
        Ok(compiler)
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    match (&args.autograder, &args.folders[..]) {
        (Some(zip), _) => autograder::run(args, zip),
        (None, [folder]) if !args.class.is_needed_for(folder) => run_one(args, folder),
        _ if args.only.is_some() || args.debug.is_some() => {
            bail!("--only and --debug are for one project's folder, with no rubric or reports")
        }
        _ => class::run(args),
    }
}

fn run_one(args: &Args, folder: &Path) -> Result<Outcome> {
    let mut sources = Sources::read(folder)?;
    if sources.game_file().is_none() {
        let help = "run `snake grade` in your project's folder, or name that folder";
        bail!(
            Diagnostic::error(format!("there is no game.c or state.c in {}", folder.display()))
                .help(help)
        );
    }
    if let Some(starter) = args.starter()? {
        starter.complete(&mut sources);
    }
    let interrupts = Interrupts::hold()?;
    let compiler = args.compiler(&interrupts)?;
    let deadline = Instant::now().checked_add(args.class.timeout());
    let settings = Settings { compiler: &compiler, jobs: args.jobs(), boards: &[], deadline };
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
            text += &grade::next_steps(
                verdict,
                Some(folder).filter(|&it| it != Path::new(".")),
                only.is_some(),
            );
        }
        view::report(&text)?;
    }
    Ok(Outcome::of(passes))
}

//! `snake grade` for a grader: many submissions, a rubric and reports.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::reports::Reports;
use crate::commands::exit::ExitKind as Outcome;
use crate::commands::options::units::parse_seconds;
use crate::os::signals::Interrupts;
use crate::runner::class::{Class, Found, Rubric, Submission, is_export};
use crate::view::message;
use crate::view::progress::Progress;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "For graders")]
pub struct Args {
    /// Take the course's given files from here
    #[arg(long, value_name = "DIR")]
    pub starter: Option<PathBuf>,

    /// Points, boards of your own and what is hidden
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,

    /// Write the scores as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,

    /// Write a text file for each submission
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Write one submission's results.json
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,

    /// The limit for one submission [default: 480]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

/// Gradescope stops an autograder after 10 minutes, unless it is told otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(480);

impl Args {
    /// Whether these options and this one `path` ask for more than one student's own report.
    pub fn is_needed_for(&self, path: &Path) -> bool {
        let Self { starter: _, rubric, csv, feedback, junit, gradescope, timeout: _ } = self;
        [rubric, csv, feedback, junit, gradescope].iter().any(|option| option.is_some())
            || path.is_file()
            || is_export(path)
    }

    pub fn rubric(&self) -> Result<Rubric> {
        self.rubric.as_deref().map_or_else(|| Ok(Rubric::default()), Rubric::read)
    }

    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

pub fn run(args: &super::Args) -> Result<Outcome> {
    super::reports::mark_unfinished(&args.class)?;
    let (rubric, starter) = (args.class.rubric()?, args.starter()?);
    let submissions = find(&args.folders, args.class.gradescope.is_some())?;
    let mut reports = Reports::prepare(args, &rubric, submissions.len())?;
    let interrupts = Interrupts::hold()?;
    let class = Class {
        rubric: &rubric,
        starter: starter.as_ref(),
        compiler: &args.compiler(&interrupts)?,
        jobs: args.jobs(),
        time_limit: args.class.timeout(),
    };
    let progress = Progress::new();
    progress.count("submissions", submissions.len() as u64);
    progress.expect_delay();
    let on_finish = |count: usize| progress.set(count as u64);
    let graded = class.grade(&submissions, &interrupts, on_finish, |graded| reports.add(&graded));
    drop(progress);
    // Whatever went wrong, the results so far are worth keeping.
    let outcome = reports.finish();
    graded.and(outcome)
}

fn find(paths: &[PathBuf], is_for_gradescope: bool) -> Result<Vec<Submission>> {
    match paths {
        // What a student uploads must never be taken for an export.
        [path] if is_for_gradescope && path.exists() => Ok(vec![Submission::at(path)]),
        [_, _, ..] if is_for_gradescope => bail!("--gradescope is for one submission at a time"),
        _ => {
            let Found { submissions, warnings } = Found::at(paths)?;
            warnings.iter().for_each(message::warning);
            Ok(submissions)
        }
    }
}

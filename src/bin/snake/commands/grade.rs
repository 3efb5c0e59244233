//! `snake grade`: judge a C project function by function.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::builder::NonEmptyStringValueParser;
use snake::judge::count;

use super::exit::ExitKind;
use super::options::jobs_or_default;
use super::options::units::parse_seconds;
use crate::grade::class::{
    Found, Graded, Grader, Rubric, Starter, Submission, autograder, pick, read_rubric,
};
use crate::grade::compile::Toolchain;
use crate::grade::report::{Destinations, Reports};
use crate::grade::selection::check_spelling;
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::process::confinement;
use crate::view::message;
use crate::view::progress::Progress;

const EXAMPLES: &str = "\
The compiler is the one in CC, or else cc. Nothing in FOLDER is changed or run.

Examples:
  snake grade
  snake grade --only read_line
  snake grade download.zip --csv scores.csv --feedback feedback
  snake grade download.zip --student 300011";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Projects, or a whole class, zipped or not [default: this folder]
    #[arg(value_name = "FOLDER", default_value = ".", hide_default_value = true)]
    folders: Vec<PathBuf>,

    /// Report on one function, or on a task such as 4 or 4.1
    #[arg(long, value_name = "NAME", conflicts_with = "gradescope")]
    only: Option<String>,

    /// Step through it in gdb or lldb, on its failing case if any
    #[arg(long, value_name = "FUNCTION", conflicts_with_all = ["only", "json", "gradescope"])]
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
    class: ClassArgs,

    /// Write a zip to upload to Gradescope
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["folders", "only", "debug", "json", "jobs", "unconfined"])]
    #[arg(conflicts_with_all = ["student", "csv", "gradebook", "feedback", "junit", "gradescope"])]
    autograder: Option<PathBuf>,

    /// The `snake` to put in that zip [default: this one]
    #[arg(long, value_name = "FILE", requires = "autograder")]
    binary: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "For graders")]
struct ClassArgs {
    /// Take the course's given files from here
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// Points, boards of your own and what is hidden
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,

    /// Show all about one name, id or email, hidden parts too
    #[arg(long, value_name = "WHO", value_parser = NonEmptyStringValueParser::new())]
    student: Option<String>,

    /// Write the scores as CSV, a row for each submission
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// The same, with a row for each student
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,

    /// Write a text file for each submission
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write one submission's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,

    /// The limit for one submission [default: 480]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

/// Gradescope stops an autograder after 10 minutes, unless it is told otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(480);

impl ClassArgs {
    /// The rubric, and the reports that are to be written.
    fn files(&self) -> Vec<&Path> {
        let Self { rubric, csv, gradebook, feedback, junit, gradescope, .. } = self;
        [rubric, csv, gradebook, feedback, junit, gradescope]
            .into_iter()
            .flat_map(Option::as_deref)
            .collect()
    }
}

impl Args {
    fn destinations(&self, is_own_project: bool) -> Destinations<'_> {
        let ClassArgs { student, csv, gradebook, feedback, junit, gradescope, .. } = &self.class;
        Destinations {
            is_own_project,
            only: self.only.as_deref(),
            shows_hidden: student.is_some(),
            json: self.json,
            csv: csv.as_deref(),
            gradebook: gradebook.as_deref(),
            feedback: feedback.as_deref(),
            junit: junit.as_deref(),
            gradescope: gradescope.as_deref(),
        }
    }
}

pub fn run(args: &Args) -> Result<ExitKind> {
    args.only.iter().chain(&args.debug).try_for_each(|name| check_spelling(name))?;
    args.destinations(false).mark_unfinished()?;
    let rubric = args.class.rubric.as_deref().map(read_rubric).transpose()?.unwrap_or_default();
    let starter = args.class.starter.as_deref().map(Starter::read).transpose()?;
    let time_limit = args.class.timeout.unwrap_or(DEFAULT_TIMEOUT);
    if let Some(zip) = &args.autograder {
        return write_autograder(args, zip, &rubric, starter.as_ref(), time_limit);
    }

    let (submissions, is_own_project) = find_submissions(args)?;
    let destinations = args.destinations(is_own_project);
    let mut reports = Reports::prepare(&destinations, &rubric, submissions.len())?;
    let interrupts = Interrupts::hold()?;
    let jobs = jobs_or_default(args.jobs);
    let mut toolchain = Toolchain::find(!args.unconfined, jobs, &interrupts)?;
    if args.debug.is_some() {
        // An object from an earlier run would send the debugger to sources that are gone.
        toolchain.stop_caching();
    }
    let grader = Grader {
        rubric: &rubric,
        starter: starter.as_ref(),
        toolchain: &toolchain,
        jobs,
        time_limit,
        // The JSON has the whole score.
        only: args.only.as_deref().filter(|_| !args.json),
        debug: args.debug.as_deref(),
        interrupts: &interrupts,
    };
    if let Some(shortfall) = confinement::shortfall().filter(|_| !args.unconfined) {
        message::note(shortfall);
    }
    if args.debug.is_some() {
        grader.grade(&submissions, |_| {}, |Graded { error, .. }| error.map_or(Ok(()), Err))?;
        return Ok(ExitKind::Success);
    }

    let progress = Progress::new();
    match submissions.len() {
        1 => progress.stage("grading"),
        count => progress.count("submissions", count as u64),
    }
    progress.expect_delay();
    let on_finish = |count: usize| progress.set(count as u64);
    let graded = grader.grade(&submissions, on_finish, |graded| reports.add(graded));
    drop(progress);
    let lacking = reports.lacking_headers;
    let has_trouble = !reports.is_complete() || !reports.troubles.is_empty();
    let exit = if has_trouble { ExitKind::Trouble } else { ExitKind::of(reports.all_passed) };
    // Whatever went wrong, the results so far are worth keeping.
    graded.and(reports.finish())?;
    if lacking > 0 && starter.is_none() && !is_own_project {
        let some = count(lacking, "submission");
        message::note(format!(
            "a header of the course's is missing from {some}; --starter DIR supplies it"
        ));
    }
    Ok(exit)
}

/// The submissions, and whether they are a student's own project.
fn find_submissions(args: &Args) -> Result<(Vec<Submission>, bool)> {
    let ClassArgs { student, gradescope, .. } = &args.class;
    if gradescope.is_some() && student.is_none() {
        let [path] = &args.folders[..] else {
            bail!("--gradescope is for one submission at a time")
        };
        // What a student uploads must never be taken for a class.
        return Ok((vec![Submission::at(path)?], false));
    }
    let Found { submissions, is_class, warnings } = Found::at(&args.folders, &args.class.files())?;
    let is_for_graders = student.is_some() || !args.class.files().is_empty();
    let is_own_project = !is_class && !is_for_graders && args.folders[0].is_dir();
    ensure!(
        is_own_project || args.only.is_none() && args.debug.is_none(),
        "--only and --debug are for one project's folder, with no rubric or reports"
    );
    warnings.iter().filter(|_| !is_own_project).for_each(message::warning);
    if let Some(who) = student {
        return Ok((vec![pick(submissions, who)?], false));
    } else if is_class {
        let all = count(submissions.len(), "submission");
        match submissions.iter().map(|it| it.students.len()).sum() {
            0 => message::note(format!("found {all}")),
            students => message::note(format!("found {all}, by {}", count(students, "student"))),
        }
    }
    Ok((submissions, is_own_project))
}

fn write_autograder(
    args: &Args,
    zip: &Path,
    rubric: &Rubric,
    starter: Option<&Starter>,
    time_limit: Duration,
) -> Result<ExitKind> {
    let binary = args.binary.clone().map_or_else(std::env::current_exe, Ok)?;
    let bytes = autograder::zip(&binary, rubric, starter, time_limit)?;
    Output::prepare(Some(zip))?.save_bytes(&bytes)?;
    if starter.is_none() {
        message::warning("with no --starter, students must upload the course's given files too");
    }
    let total = rubric.total();
    message::note(format!("wrote {}; set the autograder's points to {total}", zip.display()));
    Ok(ExitKind::Success)
}

//! `snake grade`: judge a C project function by function.

mod args;
mod guard;
mod meaning;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use snake::judge::count;

use super::exit::ExitKind;
use super::options::jobs_or_default;
use crate::grade::class::{
    Asker, Copies, Found, Graded, Grader, Roster, Rubric, Starter, Submission, Wanted, autograder,
    is_in_download, pick, read_rubric,
};
use crate::grade::compile::Toolchain;
use crate::grade::course::Sample;
use crate::grade::pipeline::Focus;
use crate::grade::report::{FeedbackFolder, Reports};
use crate::os::bounded;
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::view::diagnostic::Diagnostic;
use crate::view::message;
use crate::view::progress::Progress;
pub use args::Args;
use args::ClassArgs;

/// Gradescope stops an autograder after 10 minutes, unless it is told otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(480);

pub fn run(args: &Args) -> Result<ExitKind> {
    let args = &meaning::as_meant(args)?;
    let board = args.board.as_deref().map(read_board).transpose()?;
    let mut plan = args.plan()?;
    args.destinations(false, &plan).mark_unfinished()?;
    let rubric = args.class.rubric.as_deref().map(read_rubric).transpose()?.unwrap_or_default();
    let starter = args.class.starter.as_deref().map(Starter::read).transpose()?;
    if let Some(starter) = &starter {
        rubric.ensure_fits(starter.edition)?;
    }
    let time_limit = args.class.timeout.unwrap_or(DEFAULT_TIMEOUT);
    if let Some(zip) = &args.autograder {
        return write_autograder(args, zip, &rubric, starter.as_ref(), time_limit);
    }

    let mut roster = read_roster(&args.class, &rubric)?;
    let (mut submissions, is_own_project) = find_submissions(args)?;
    if let Some(roster) = &mut roster {
        roster.enrol(&mut submissions)?;
    }
    if let Some(who) = &args.class.student {
        submissions = vec![pick(submissions, who)?];
    }
    let copy = match &args.class.copy {
        Some(path) => Wanted::At(path),
        None if is_own_project => Wanted::Nearest,
        None => Wanted::Best,
    };
    if let Wanted::At(_) = copy {
        // A slip in the path is the grader's, and must not end up in a student's row.
        Copies::find(&submissions[0].tree, copy)?;
    }
    // A folder of a download is someone else's work, even if it is named alone.
    let is_own_work = is_own_project && !is_in_download(&args.folders[0]);
    let isolation = guard::choose_isolation(args, is_own_work)?;
    let feedback = match &args.class.feedback {
        Some(folder) => Some(FeedbackFolder::plan(folder, &submissions, &mut plan)?),
        None => None,
    };
    let destinations = args.destinations(is_own_project, &plan);
    let reports = Reports::prepare(&destinations, feedback, roster, &rubric, &submissions)?;
    let interrupts = Interrupts::hold()?;
    let jobs = jobs_or_default(args.jobs);
    let mut toolchain = Toolchain::find(isolation, jobs, &interrupts)?;
    if !is_own_work {
        guard::ensure_out_of_reach(args, &toolchain.confinement)?;
    }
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
        copy,
        focus: Focus {
            only: args.only.as_deref(),
            board: args.board.as_deref().zip(board.as_deref()),
            debugs: args.debug.is_some(),
        },
        interrupts: &interrupts,
    };
    if args.debug.is_some() {
        grader.grade(&submissions, |_| {}, |Graded { error, .. }| error.map_or(Ok(()), Err))?;
        return Ok(ExitKind::Success);
    }
    grade_and_report(&grader, &submissions, reports)
}

fn read_board(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    let read = File::open(path).and_then(|file| bounded::read(file, Sample::MAX_OWN_BYTES));
    let (bytes, is_cut) = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(
        !is_cut,
        "{name} is larger than the limit of {} MiB for --board; `snake test` takes larger boards",
        Sample::MAX_OWN_BYTES >> 20
    );
    Ok(bytes)
}

fn read_roster(args: &ClassArgs, rubric: &Rubric) -> Result<Option<Roster>> {
    let Some(path) = &args.roster else { return Ok(None) };
    let roster = Roster::read(path, args.column.as_deref())?;
    let (column, total) = (roster.column(), rubric.total());
    // The site would take 80 of our 100 for 80 of its 50.
    if let Some(most) = roster.most().filter(|&most| most != total) {
        let difference =
            format!("`{column}` is out of {most} points, and the rubric out of {total}");
        if most < total {
            bail!(
                Diagnostic::error(difference).help("change the site's points, or give a --rubric")
            );
        }
        message::warning(difference);
    }
    Ok(Some(roster))
}

fn grade_and_report<'a>(
    grader: &Grader<'_>,
    submissions: &'a [Submission],
    mut reports: Reports<'a>,
) -> Result<ExitKind> {
    let progress = Progress::new();
    match submissions.len() {
        1 => progress.stage("grading"),
        count => progress.count("submissions", count as u64),
    }
    progress.expect_delay();
    let on_finish = |count: usize| progress.set(count as u64);
    let graded = grader.grade(submissions, on_finish, |graded| reports.add(graded));
    drop(progress);
    let has_trouble = !reports.is_complete() || !reports.troubles.is_empty();
    let exit = if has_trouble { ExitKind::Trouble } else { ExitKind::of(reports.all_passed) };
    // Whatever went wrong, the results so far are worth keeping.
    graded.and(reports.finish())?;
    Ok(exit)
}

/// The submissions, and whether they are a student's own project.
fn find_submissions(args: &Args) -> Result<(Vec<Submission>, bool)> {
    let ClassArgs { student, copy, gradescope, .. } = &args.class;
    if student.is_none() && (gradescope.is_some() || copy.is_some()) {
        let option = if copy.is_some() { "--copy" } else { "--gradescope" };
        let [path] = &args.folders[..] else { bail!("{option} is for one submission at a time") };
        // What a student uploads must never be taken for a class.
        if gradescope.is_some() {
            return Ok((vec![Submission::at(path)?], false));
        }
    }
    let files = args.class.files();
    let is_for_graders = student.is_some() || copy.is_some() || !files.is_empty();
    let asker = match (student, copy) {
        (None, Some(_)) => Asker::GraderOfOne,
        _ if is_for_graders => Asker::Grader,
        _ => Asker::Anyone,
    };
    let Found { submissions, is_class, warnings } = Found::at(&args.folders, &files, asker)?;
    ensure!(
        !is_class || asker != Asker::GraderOfOne,
        "--copy is for one submission at a time; say whose with --student"
    );
    let is_own_project = !is_class && !is_for_graders && args.folders[0].is_dir();
    ensure!(
        is_own_project || args.only.is_none() && args.board.is_none() && args.debug.is_none(),
        "--only, --board and --debug are for one project's folder, with no rubric or reports"
    );
    if !is_own_project {
        warnings.iter().for_each(message::warning);
    }
    if is_class && student.is_none() {
        let all = count(submissions.len(), "submission");
        match submissions.iter().map(|submission| submission.students.len()).sum() {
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
    let binary = match &args.binary {
        Some(binary) => binary.clone(),
        None => std::env::current_exe()?,
    };
    let bytes = autograder::zip(&binary, rubric, starter, time_limit)?;
    Output::prepare(Some(zip))?.save_bytes(&bytes)?;
    if starter.is_none() {
        message::warning("with no --starter, students must upload the course's given files too");
    }
    let total = rubric.total();
    message::note(format!("wrote {}; set the autograder's points to {total}", zip.display()));
    Ok(ExitKind::Success)
}

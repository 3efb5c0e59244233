//! `snake test`: run pairs of inputs and references through a program.

mod args;
mod runs;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::exit::ExitKind;
use super::options::{CHANNELS, test_command, word_for};
use crate::formats::json;
use crate::grade::course::files;
use crate::os::output::{Output, Plan, Product};
use crate::os::signals::Interrupts;
use crate::pairs::Pair;
use crate::process::executable::locate;
use crate::process::pool::in_order;
use crate::testing::report::Results;
use crate::testing::{Judge, Source};
use crate::view::diagnostic::Diagnostic;
use crate::view::{self, message};
pub use args::Args;

pub fn run(args: &Args) -> Result<ExitKind> {
    let is_quiet = plan(args)?.is_stdout_taken();
    // Whatever goes wrong from here on, each report is replaced, or a grader would read an old one.
    let mut results = Results::default();
    results.checks_references = args.program.is_empty();
    let ran = save_placeholders(args).and_then(|()| run_cases(args, is_quiet, &mut results));
    if let Err(error) = &ran {
        results.add_trouble(error);
    }
    let saved = save_reports(args, &results, |_| true);
    if args.json {
        json::print(&results.json())?;
    }
    ran.and(saved)?;
    Ok(ExitKind::of(results.all_passed()))
}

fn plan(args: &Args) -> Result<Plan> {
    let mut plan = Plan::default();
    if let Some(program) = args.program.first().and_then(|name| locate(name)) {
        plan.reads(&program);
    }
    for argument in args.program.iter().map(Path::new).filter(|path| path.is_file()) {
        plan.reads(argument);
    }
    let mut to_bless = Vec::new();
    if let Some(dir) = &args.dir {
        plan.reads_all_of(dir);
        // A folder that cannot be listed is reported when its cases are run.
        for pair in Pair::list(dir).map(|listing| listing.pairs).unwrap_or_default() {
            plan.reads(&pair.input);
            if args.blesses(&pair) {
                to_bless.push(pair.reference);
            } else {
                plan.reads(&pair.reference);
            }
        }
    }

    for reference in to_bless {
        plan.writes("--bless", &reference, Product::Board)?;
    }
    if args.json {
        plan.prints("--json")?;
    }
    if let Some(path) = &args.junit {
        plan.writes("--junit", path, Product::Junit)?;
    }
    if let Some(path) = &args.gradescope {
        plan.writes("--gradescope", path, Product::Json)?;
    }
    Ok(plan)
}

/// Writes the reports that stand if we are killed. A stream is written only once, at the end.
fn save_placeholders(args: &Args) -> Result<()> {
    let mut results = Results::default();
    results.add_trouble(&anyhow!("the run was stopped before its end"));
    save_reports(args, &results, |output| output.folder().is_some())
}

/// Tries each report that `is_due`, even if another fails.
fn save_reports(args: &Args, results: &Results, is_due: fn(&Output) -> bool) -> Result<()> {
    let save = |path: &Option<PathBuf>, bytes: fn(&Results) -> Result<Vec<u8>>| {
        let Some(path) = path else { return Ok(()) };
        let output = Output::prepare(Some(path))?;
        if is_due(&output) { output.save_bytes(&bytes(results)?) } else { Ok(()) }
    };
    let junit = save(&args.junit, |results| Ok(results.junit()?.into()));
    let gradescope = save(&args.gradescope, |results| json::to_bytes(&results.gradescope()));
    junit.and(gradescope)
}

fn run_cases(args: &Args, is_quiet: bool, results: &mut Results) -> Result<()> {
    if let Some(file) = args.dir.as_ref().filter(|dir| dir.is_file()) {
        let help = "a program goes after `--`, as in `snake test -- ./snake`; for one case of a \
                    folder, use `snake test DIR --filter NAME`";
        bail!(Diagnostic::error(format!("{} is not a folder", file.display())).help(help));
    }
    let problem = &*args.run.problem(false)?;
    let program =
        if args.program.is_empty() { None } else { Some(args.run.program(&args.program)?) };
    ensure!(
        program.is_some() || args.gradescope.is_none(),
        "there is no program to give a score to; it goes after `--`"
    );
    let runs = runs::select(args, problem, &mut results.unreferenced)?;
    let interrupts = Interrupts::hold()?;
    let mut judge = program.as_ref().map(|program| Judge::new(problem, program, &interrupts));
    if let Some(judge) = &mut judge {
        // In a report, one case's result must not depend on how the others went.
        let is_reported = args.junit.is_some() || args.gradescope.is_some();
        judge.limit_falls = args.run.timeout.is_none() && !is_reported;
    }

    let show = |text: &str| if is_quiet { Ok(()) } else { view::report(text) };
    let shows_io = judge.is_some() && args.run.channels().len() > 1;
    let mut rerun = None;
    let judge_run = |index: usize| runs[index].outcome(problem, judge.as_ref());
    in_order(runs.len(), args.run.jobs(), judge_run, |index, outcome| {
        let run = &runs[index];
        let name = match word_for(CHANNELS, &[run.channel]) {
            Some(io) if shows_io && run.source == Source::Case => format!("{} ({io})", run.name),
            _ => run.name.clone(),
        };
        show(&results.add(name, &outcome))?;
        if !outcome.passed() && rerun.is_none() {
            let rest = args.run.repeat(run.source, run.channel, &args.program);
            rerun = Some(test_command(args.dir.as_deref(), &run.name, &rest));
        }
        Ok(ControlFlow::<()>::Continue(()))
    })?;
    let untried = match &program {
        Some(program) if !runs.is_empty() => args.run.untried_channels(program),
        _ => None,
    };
    show(&results.failures())?;
    show(&results.summary(rerun.as_deref(), untried.as_deref()))?;

    match &judge {
        Some(judge) if !runs.is_empty() => advise(args, judge, rerun.is_some())?,
        None if !args.bless => tell_how_to_test(problem.edition().is_some()),
        _ => {}
    }
    Ok(())
}

fn advise(args: &Args, judge: &Judge<'_>, has_failed: bool) -> Result<()> {
    if judge.limit_has_fallen() && args.filter.is_empty() {
        message::note("after a hang, later cases got less time; --timeout gives each the same");
    }
    if has_failed { args.run.suggest_flags(judge) } else { Ok(()) }
}

fn tell_how_to_test(is_for_boards: bool) {
    if !is_for_boards {
        message::note("to test your solution, add `-- PROGRAM`");
    } else if files::game_paths().any(|source| Path::new(&source).is_file()) {
        message::note(
            "`snake grade` judges the C project in this folder, finished or not; to test the built \
             program, add `-- ./snake`",
        );
    } else {
        message::note("to test your program, add `-- ./snake`");
    }
}

//! `snake test`: run pairs of inputs and references through a program.

mod args;
mod runs;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::exit::ExitKind;
use super::options::{CHANNELS, test_command, word_for};
use crate::formats::json;
use crate::grade::course::files;
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::process::pool::in_order;
use crate::testing::report::Results;
use crate::testing::{Judge, Source};
use crate::view::diagnostic::Diagnostic;
use crate::view::{self, message};
pub use args::Args;

pub fn run(args: &Args) -> Result<ExitKind> {
    // Whatever goes wrong, each report is replaced, or a grader would read the one before.
    let mut results = Results::default();
    let ran = save_placeholders(args).and_then(|()| run_cases(args, &mut results));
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

/// Writes the reports that stand if we are killed. A stream is written only once, at the end.
fn save_placeholders(args: &Args) -> Result<()> {
    let mut results = Results::default();
    results.add_trouble(&anyhow!("the run was stopped before its end"));
    save_reports(args, &results, |output| output.folder().is_some())
}

fn save_reports(args: &Args, results: &Results, is_due: fn(&Output) -> bool) -> Result<()> {
    let save = |path: &Option<PathBuf>, text: fn(&Results) -> Result<String>| {
        let output = path.as_deref().map(|path| Output::prepare(Some(path))).transpose()?;
        output.filter(is_due).map_or(Ok(()), |output| output.save_bytes(text(results)?.as_bytes()))
    };
    let junit = save(&args.junit, Results::junit);
    junit.and(save(&args.gradescope, |results| Ok(json::to_text(&results.gradescope()))))
}

fn run_cases(args: &Args, results: &mut Results) -> Result<()> {
    if let Some(file) = args.dir.as_ref().filter(|dir| dir.is_file()) {
        let help = "a program goes after `--`, as in `snake test -- ./snake`; for one case of a \
                    folder, use `snake test DIR --filter NAME`";
        bail!(Diagnostic::error(format!("{} is not a folder", file.display())).help(help));
    }
    let problem = &*args.run.problem(false)?;
    let program =
        (!args.program.is_empty()).then(|| args.run.program(&args.program)).transpose()?;
    let runs = runs::select(args, problem, &mut results.unreferenced)?;
    let interrupts = Interrupts::hold()?;
    let mut judge = program.as_ref().map(|program| Judge::new(problem, program, &interrupts));
    if let Some(judge) = &mut judge {
        judge.limit_falls = args.run.timeout.is_none();
    }

    let show = |text: &str| if args.json { Ok(()) } else { view::report(text) };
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
    let untried = program.as_ref().and_then(|program| args.run.untried_channels(program));
    show(&results.summary(rerun.as_deref(), untried.as_deref().filter(|_| !runs.is_empty())))?;

    match &judge {
        Some(judge) if !runs.is_empty() => advise(args, judge, rerun.is_some())?,
        None if !args.bless => mention_own_engine(problem.edition().is_some()),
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

fn mention_own_engine(is_for_boards: bool) {
    if !is_for_boards {
        message::note("that tested only our own engine; to test your solution, add `-- PROGRAM`");
    } else if files::game_paths().any(|source| Path::new(&source).is_file()) {
        message::warning(
            "that tested only our own engine, not the C project in this folder; `snake grade` \
             judges your code, finished or not",
        );
    } else {
        message::note("that tested only our own engine; to test your program, add `-- ./snake`");
    }
}

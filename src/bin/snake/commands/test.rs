//! `snake test`: run pairs of boards through a program.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use snake::Board;
use snake::judge::boards::Boards;
use snake::judge::{self, Case, Problem, Verdict};

use super::Outcome;
use super::options::RunArgs;
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::report::json;
use crate::report::results::Results;
use crate::runner::{self, Channel, Judge, Pair, Run, Source, Stored, in_order};
use crate::view::diagnostic::Diagnostic;
use crate::view::fault::explain_error;
use crate::view::{self, message};

const EXAMPLES: &str = "\
PROGRAM gets `-i IN -o OUT` appended, unless its arguments hold {in} or {out}.

Examples:
  snake test -- ./snake
  snake test --io all -- valgrind -q --error-exitcode=9 ./snake
  snake test my-tests --bless -- python3 snake.py {in} {out}";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder of NAME-in.snk and NAME-ref.snk pairs [default: the built-in suite]
    dir: Option<PathBuf>,

    /// The program to test, and its arguments [default: our own engine]
    #[arg(last = true)]
    program: Vec<OsString>,

    /// Run only the cases whose name holds TEXT
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,

    /// First write the missing references, from our engine
    #[arg(long, requires = "dir")]
    bless: bool,

    /// With --bless, overwrite the existing references too
    #[arg(long, requires = "bless")]
    force: bool,

    #[command(flatten)]
    run: RunArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    if let Some(file) = args.dir.as_ref().filter(|dir| dir.is_file()) {
        let help = "a program goes after `--`, as in `snake test -- ./snake`; for one case of a \
                    folder, use `snake test DIR --filter NAME`";
        bail!(Diagnostic::error(format!("{} is not a folder", file.display())).help(help));
    }
    let prepare = |path: &PathBuf| Output::prepare(Some(path));
    let junit = args.junit.as_ref().map(prepare).transpose()?;
    let gradescope = args.gradescope.as_ref().map(prepare).transpose()?;

    // A submission that did not compile needs a report too, or a grader would see the one before.
    let mut results = Results::default();
    let ran = run_cases(args, &mut results);
    if let Err(error) = &ran {
        let verdict = Verdict::BrokenCase(format!("{error:#}"));
        results.add("running the tests".to_owned(), &judge::Outcome::of(verdict));
    }
    if let Some(output) = junit {
        output.save_bytes(results.junit()?.as_bytes())?;
    }
    if let Some(output) = gradescope {
        output.save_bytes(json::to_text(&results.gradescope()).as_bytes())?;
    }
    ran?;
    if args.json {
        json::print(&results.json())?;
    } else {
        view::report(&results.summary())?;
    }
    Ok(Outcome::of(results.all_passed()))
}

fn run_cases(args: &Args, results: &mut Results) -> Result<()> {
    let problem = &Boards { edition: args.run.edition.get(), wild: false };
    let program =
        (!args.program.is_empty()).then(|| args.run.program(&args.program)).transpose()?;
    let runs = runs(args, problem, &mut results.unreferenced)?;
    if program.is_none() && !args.bless {
        message::note("testing our own engine; to test your program, add `-- ./snake`");
    }
    let (judge, interrupts) = (Judge { problem, program }, Interrupts::hold()?);
    let run = |index| judge.run(&runs[index], &interrupts);
    in_order(runs.len(), args.run.jobs(), run, |index, outcome| {
        let lines = results.add(runs[index].name.clone(), &outcome);
        if !args.json {
            view::report(&lines)?;
        }
        Ok(ControlFlow::<()>::Continue(()))
    })?;
    Ok(())
}

/// The runs that `args` ask for. Inputs that lack a reference go to `unreferenced` instead.
fn runs(args: &Args, problem: &dyn Problem, unreferenced: &mut Vec<String>) -> Result<Vec<Run>> {
    let of_pair = |pair: Pair| (pair.name.clone(), Stored::Files(pair));
    let of_suite = |(name, case): (&str, _)| (name.to_owned(), Stored::Memory(case));
    let cases: Vec<_> = match &args.dir {
        Some(dir) => Pair::all_in(dir)?.into_iter().map(of_pair).collect(),
        None => problem.suite().into_iter().map(of_suite).collect(),
    };
    if cases.is_empty() {
        message::warning("the folder has no NAME-in.snk or NAME-in.txt");
        return Ok(Vec::new());
    }
    let channels = if args.program.is_empty() { &[Channel::Files] } else { args.run.channels() };
    let mut runs = Vec::new();
    for (name, case) in cases.into_iter().filter(|(name, _)| name.contains(&args.filter)) {
        if let Stored::Files(pair) = &case {
            if args.bless && (args.force || !pair.reference.exists()) {
                bless(pair, problem)?;
            } else if !pair.reference.exists() {
                unreferenced.push(pair.input.display().to_string());
                continue;
            }
        }
        runs.extend(channels.iter().map(|&channel| {
            let name = if channels.len() > 1 {
                format!("{name} ({})", channel.name())
            } else {
                name.clone()
            };
            Run { name, case: case.clone(), source: Source::Case, channel }
        }));
    }
    if channels.len() > 1 && !(runs.is_empty() && args.filter.is_empty()) {
        let input = Board::default_for(args.run.edition.get()).as_bytes().to_vec();
        let expected = problem.answer(&input).map_err(anyhow::Error::from_boxed)?;
        let case = Stored::Memory(Case { input, expected });
        let extras =
            [("default-board", Source::Default), ("missing-input-exits-255", Source::Missing)];
        for (name, source) in extras.into_iter().filter(|(name, _)| name.contains(&args.filter)) {
            runs.push(Run {
                name: name.into(),
                case: case.clone(),
                source,
                channel: Channel::Files,
            });
        }
    }
    if runs.is_empty() && unreferenced.is_empty() {
        message::warning(format!("no case has `{}` in its name", args.filter));
    }
    Ok(runs)
}

fn bless(pair: &Pair, problem: &dyn Problem) -> Result<()> {
    let (input, file) = (runner::read(&pair.input, problem)?, pair.input.display().to_string());
    let answer = problem.answer(&input).map_err(|error| match error.downcast() {
        Ok(error) => explain_error(*error, &file),
        Err(error) => anyhow::Error::from_boxed(error).context(file),
    })?;
    Output::prepare(Some(&pair.reference))?.save_bytes(&answer)?;
    message::note(format!("wrote {}", pair.reference.display()));
    if let Some(reason) = problem.outside_contract(&input) {
        message::warning(format!("{}: {reason}", pair.name));
    }
    Ok(())
}

//! `snake test`: run pairs of boards through a program.

mod plan;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Outcome;
use super::options::RunArgs;
use crate::harness::in_order;
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::view::diagnostic::Diagnostic;
use crate::view::judge::json;
use crate::view::judge::results::{Entry, Results};
use crate::view::{self, message};
use plan::Plan;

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
        results.entries.push(Entry::broken("running the tests".to_owned(), error));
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
    let plan = Plan::new(args)?;
    if args.program.is_empty() && !args.bless {
        message::note("testing our own engine; to test your program, add `-- ./snake`");
    }
    results.unreferenced.clone_from(&plan.unreferenced);
    let (width, interrupts) = (view::width(), Interrupts::hold()?);
    let run_case = |index| plan.run(index, width, &interrupts);
    in_order(plan.len(), args.run.jobs(), run_case, |_, entry| {
        if !args.json {
            view::report(&results.line_for(&entry))?;
        }
        results.entries.push(entry);
        Ok(ControlFlow::<()>::Continue(()))
    })?;
    Ok(())
}

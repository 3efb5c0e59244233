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
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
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
        let file = file.display();
        bail!("{file} is not a folder; a program goes after `--`, as in `snake test -- {file}`");
    }
    let prepare = |path: &Option<PathBuf>| {
        path.as_ref()
            .map(|path| Output::prepare(Some(path)))
            .transpose()
    };
    let (junit, gradescope) = (prepare(&args.junit)?, prepare(&args.gradescope)?);
    let plan = Plan::new(args)?;
    if args.program.is_empty() && !args.bless {
        message::note("testing our own engine; to test your program, add `-- ./snake`");
    }

    let width = view::width();
    let mut results = Results::new(plan.unreferenced.clone());
    let interrupts = Interrupts::hold()?;
    let run_case = |index| -> Result<Entry> { plan.run(index, width, &interrupts) };
    in_order(plan.len(), args.run.jobs(), run_case, |_, entry| {
        if !args.json {
            view::print(&results.line_for(&entry))?;
        }
        results.entries.push(entry);
        Ok(ControlFlow::<()>::Continue(()))
    })?;
    drop(interrupts);

    if let Some(output) = junit {
        output.save_bytes(results.junit()?.as_bytes())?;
    }
    if let Some(output) = gradescope {
        output.save_bytes(json::to_text(&results.gradescope()).as_bytes())?;
    }
    if args.json {
        json::print(&results.json())?;
    } else {
        view::print(&results.summary())?;
    }
    Ok(Outcome::of(results.all_passed()))
}

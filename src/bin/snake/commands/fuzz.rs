//! `snake fuzz`: find a tiny board on which a program goes wrong.

use std::ffi::OsString;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use snake::judge::boards::Boards;
use snake::judge::{Case, Problem, count};

use super::Outcome;
use super::options::RunArgs;
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::report::outcome;
use crate::runner::{Failure, Pair, Search};
use crate::view;
use crate::view::escape::{printable, shell_word};
use crate::view::progress::Progress;
use crate::view::style::{GOOD, paint};

const EXAMPLES: &str = "\
PROGRAM gets `-i IN -o OUT` appended, unless its arguments hold {in} or {out}.

Examples:
  snake fuzz -- ./snake
  snake fuzz --runs 5000 --save my-tests -- ./snake";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program to test, and its arguments
    #[arg(required = true, last = true)]
    program: Vec<OsString>,

    /// How many boards to try
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroUsize,

    /// Which boards to try; the same on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Go outside the course's contract: short and dead snakes, open edges, stray cells
    #[arg(long)]
    wild: bool,

    /// Save a failing case in DIR, as a pair for `snake test`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let problem = &Boards { edition: args.run.edition.get(), wild: args.wild };
    let Some(failure) = search(args, problem)? else {
        let boards = count(args.runs.get(), "board");
        let heading = paint(GOOD, "no difference");
        view::report(&format!("{heading} on {boards} with seed {}\n", args.seed))?;
        return Ok(Outcome::Success);
    };
    view::report(&outcome::shrunk(problem, failure.number, &failure.case, &failure.outcome))?;

    let program = args.run.repeat(failure.channel, &args.program);
    let wild = if args.wild { " --wild" } else { "" };
    let runs = failure.number + 1;
    let again = format!("snake fuzz --seed {} --runs {runs}{wild}", args.seed);
    let advice = if let Some(dir) = &args.save {
        let pair = save(&failure.case, dir)?;
        let file = printable(&pair.input.to_string_lossy());
        let test = format!("snake test {} --filter {}", shell_word(dir.as_os_str()), pair.name);
        format!(
            "\nTo find it again:\n  {again} {program}\n\
             Saved as {file} with its reference. To test it:\n  {test} {program}\n"
        )
    } else {
        format!(
            "\nTo find it again (with --save DIR before the `--`, to keep it as a test):\n  \
             {again} {program}\n"
        )
    };
    view::report(&advice)?;
    Ok(Outcome::Failure)
}

fn search(args: &Args, problem: &dyn Problem) -> Result<Option<Failure>> {
    let program = args.run.program(&args.program)?;
    let interrupts = Interrupts::hold()?;
    let search = Search {
        problem,
        program: &program,
        channels: args.run.channels(),
        seed: args.seed,
        interrupts: &interrupts,
    };
    let progress = Progress::new();
    progress.count("boards", args.runs.get() as u64);
    progress.expect_delay();
    let failure = search
        .first_failure(args.runs.get(), args.run.jobs(), |passed| progress.set(passed as u64))?;
    progress.stage("shrinking the board");
    failure.map(|failure| search.shrink(failure)).transpose()
}

/// Writes the pair under the first name that is free, or that holds this very board already.
fn save(case: &Case, dir: &Path) -> Result<Pair> {
    fs::create_dir_all(dir).with_context(|| format!("cannot make the folder {}", dir.display()))?;
    let is_usable = |pair: &Pair| match fs::read(&pair.input) {
        Ok(saved) => saved == case.input,
        Err(_) => !pair.input.exists() && !pair.reference.exists(),
    };
    let mut pairs = (1..u32::MAX).map(|number| Pair::new(dir, &format!("fuzz-{number:03}")));
    let pair = pairs.find(is_usable).context("no name is free")?;
    Output::prepare(Some(&pair.input))?.save_bytes(&case.input)?;
    Output::prepare(Some(&pair.reference))?.save_bytes(&case.expected)?;
    Ok(pair)
}

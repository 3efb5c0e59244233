//! `snake fuzz`: find a tiny case on which a program goes wrong.

use std::ffi::OsString;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use snake::judge::{Case, count};

use super::exit::ExitKind;
use super::options::{RunArgs, test_command};
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::pairs::Pair;
use crate::testing::{Failure, Judge, Source, first_failure, report, simplify};
use crate::view::escape::printable;
use crate::view::progress::Progress;
use crate::view::style::{GOOD, paint};
use crate::view::{self, wrapped};

const EXAMPLES: &str = "\
PROGRAM gets `-i IN -o OUT` appended, unless its arguments hold {in} or {out}.

Examples:
  snake fuzz -- ./snake
  snake fuzz --runs 5000 --save my-tests -- ./snake
  snake fuzz --puzzle od -- python3 solution.py";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program to test, and its arguments
    #[arg(required = true, last = true)]
    program: Vec<OsString>,

    /// How many cases to try
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroUsize,

    /// Which cases to try; the same on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Go outside the course's contract: short and dead snakes, open edges, stray cells
    #[arg(long, conflicts_with = "puzzle")]
    wild: bool,

    /// Save a failing case in DIR, as a pair for `snake test`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<ExitKind> {
    let problem = &*args.run.problem(args.wild)?;
    let program = args.run.program(&args.program)?;
    let (noun, extension) =
        if problem.edition().is_some() { ("board", "snk") } else { ("input", "txt") };
    let interrupts = Interrupts::hold()?;
    let judge = Judge::new(problem, &program, &interrupts);
    let Some(Failure { number, channel, case, outcome, .. }) = search(args, &judge)? else {
        let heading = paint(GOOD, "no difference");
        let cases = count(args.runs.get(), noun);
        view::report(&wrapped(&format!("{heading} on {cases} with seed {}", args.seed)))?;
        return Ok(ExitKind::Success);
    };
    let origin = format!("{noun} {}", number + 1);
    view::report(&report::shrunk(problem, &origin, &case, &outcome))?;

    let rest = args.run.repeat(Source::Case, channel, &args.program);
    let wild = if args.wild { " --wild" } else { "" };
    let again = format!("snake fuzz --seed {} --runs {}{wild} {rest}", args.seed, number + 1);
    if let Some(dir) = &args.save {
        view::report(&format!("\nTo find it again:\n  {again}\n"))?;
        let pair = save(&case, dir, extension)?;
        let file = printable(&pair.input.to_string_lossy());
        let saved = wrapped(&format!("Saved as {file} with its reference. To test it:"));
        view::report(&format!("{saved}  {}\n", test_command(Some(dir), &pair.name, &rest)))?;
    } else {
        let advice = "To find it again (with --save DIR before the `--`, to keep it as a test):";
        view::report(&format!("\n{}  {again}\n", wrapped(advice)))?;
    }
    args.run.suggest_flags(&judge)?;
    Ok(ExitKind::Failure)
}

fn search(args: &Args, judge: &Judge<'_>) -> Result<Option<Failure>> {
    let channels = args.run.channels();
    let runs = args.runs.get();
    let progress = Progress::new();
    progress.count("cases", runs as u64);
    progress.expect_delay();
    let passed = |passed| progress.set(passed as u64);
    let failure = first_failure(judge, channels, args.seed, runs, args.run.jobs(), passed)?;
    progress.stage("shrinking the case");
    failure.map(|failure| simplify(judge, failure)).transpose()
}

/// Writes the pair under the first name that is free, or that holds this very case already.
fn save(case: &Case, dir: &Path, extension: &str) -> Result<Pair> {
    fs::create_dir_all(dir).with_context(|| format!("cannot make the folder {}", dir.display()))?;
    let is_free_or_holds = |file: &Path, bytes: &[u8]| match fs::read(file) {
        Ok(saved) => saved == bytes,
        Err(_) => file.symlink_metadata().is_err(),
    };
    let is_usable = |pair: &Pair| {
        is_free_or_holds(&pair.input, &case.input)
            && is_free_or_holds(&pair.reference, &case.expected)
    };
    let mut pairs =
        (1..u32::MAX).map(|number| Pair::new(dir, &format!("fuzz-{number:03}"), extension));
    let pair = pairs.find(is_usable).context("no name is free")?;
    Output::prepare(Some(&pair.input))?.save_bytes(&case.input)?;
    Output::prepare(Some(&pair.reference))?.save_bytes(&case.expected)?;
    Ok(pair)
}

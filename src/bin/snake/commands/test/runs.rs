//! Choosing the runs that the arguments ask for, and writing the references that they lack.

use anyhow::{Error, Result};
use snake::Board;
use snake::judge::{Case, Problem};

use super::args::Args;
use crate::os::output::Output;
use crate::pairs::{self, Pair};
use crate::testing::{Run, Source, Stored};
use crate::view::fault::explain_error;
use crate::view::message;

/// The rest are only counted.
const MAX_UNPAIRED_NAMED: usize = 3;

/// Inputs that lack a reference go to `unreferenced` instead of being run.
pub fn select(
    args: &Args,
    problem: &dyn Problem,
    unreferenced: &mut Vec<String>,
) -> Result<Vec<Run>> {
    let cases = cases(args, problem)?;
    if cases.is_empty() {
        message::warning("the folder has no NAME-in.snk or NAME-in.txt");
        return Ok(Vec::new());
    }
    let channels = args.run.channels();
    let channels = if args.program.is_empty() { &channels[..1] } else { channels };
    let mut runs = Vec::new();
    for (name, case) in cases.into_iter().filter(|(name, _)| name.contains(&args.filter)) {
        if let Stored::Files(pair) = &case {
            if args.blesses(pair) {
                bless(pair, problem)?;
            } else if !pair.reference.exists() {
                unreferenced.push(pair.input.display().to_string());
                continue;
            }
        }
        let run = |&channel| Run {
            name: name.clone(),
            case: case.clone(),
            source: Source::Case,
            channel,
        };
        runs.extend(channels.iter().map(run));
    }
    if channels.len() > 1 && !(runs.is_empty() && args.filter.is_empty()) {
        let input = Board::default_for(args.run.rules.edition).as_bytes().to_vec();
        let expected = problem.answer(&input).map_err(Error::from_boxed)?;
        let case = Stored::Memory(Case { input, expected });
        let mut extras = vec![("default-board", Source::Default)];
        if !args.run.is_sp22() {
            extras.push(("missing-input-exits-255", Source::Missing));
        }
        extras.retain(|(name, _)| name.contains(&args.filter));
        for (name, source) in extras {
            runs.push(Run { name: name.into(), case: case.clone(), source, channel: channels[0] });
        }
    }
    if runs.is_empty() && unreferenced.is_empty() {
        message::warning(format!("no case has `{}` in its name", args.filter));
    }
    Ok(runs)
}

fn cases(args: &Args, problem: &dyn Problem) -> Result<Vec<(String, Stored)>> {
    let Some(dir) = &args.dir else {
        let suite = problem.suite().into_iter();
        return Ok(suite.map(|(name, case)| (name.to_owned(), Stored::Memory(case))).collect());
    };
    let listing = Pair::list(dir)?;
    for file in listing.unpaired.iter().take(MAX_UNPAIRED_NAMED) {
        let file = file.display();
        message::warning(format!("{file} is not run: a test is NAME-in.snk and NAME-ref.snk"));
    }
    if let Some(more @ 1..) = listing.unpaired.len().checked_sub(MAX_UNPAIRED_NAMED) {
        message::warning(format!("and likewise {more} more"));
    }
    Ok(listing.pairs.into_iter().map(|pair| (pair.name.clone(), Stored::Files(pair))).collect())
}

fn bless(pair: &Pair, problem: &dyn Problem) -> Result<()> {
    let saved = pairs::read(&pair.input)?;
    let file = pair.input.display().to_string();
    let explain = |error: snake::judge::ProblemError| match error.downcast() {
        Ok(error) => explain_error(*error, &file),
        Err(error) => Error::from_boxed(error).context(file.clone()),
    };
    // A fault is placed in the file as it was saved, whose lines may differ from the clean ones.
    problem.answer(&saved).map_err(explain)?;
    let input = problem.clean(saved).map_err(explain)?;
    Output::prepare(Some(&pair.reference))?
        .save_bytes(&problem.answer(&input).map_err(explain)?)?;
    message::note(format!("wrote {}", pair.reference.display()));
    if let Some(reason) = problem.outside_contract(&input) {
        message::warning(format!("{}: {reason}", pair.name));
    }
    Ok(())
}

//! Judging a project that has been built.
//!
//! The `examiner` runs a function's cases, and `case` and `call` compare what happened with what
//! should have. `blame` decides whose bug each failure is, and `verdict` makes the grade.

mod blame;
mod call;
mod case;
mod conventions;
mod examiner;
mod shrink;
mod slowness;
#[cfg(test)]
mod tests;
mod verdict;

use std::num::NonZeroUsize;

use anyhow::Result;
use snake::judge::Case;

use super::build::Project;
use super::course::Function;
use super::driver::Driver;
use super::result::Grade;
use crate::process::pool::in_parallel;
use examiner::{Examinations, Examiner};

/// Judges every function, and then `main` on the grader's own `boards`.
pub fn judge(
    project: &Project,
    driver: &dyn Driver,
    boards: &[Case],
    jobs: NonZeroUsize,
) -> Result<Grade> {
    let examiner = conventions::discover(project, driver)?;
    let examine = |&function: &Function| {
        let mut trials = examiner.try_function(function)?;
        slowness::find_hang(&examiner, &mut trials)?;
        Ok((function, trials))
    };
    let functions = Vec::from_iter(project.interface.functions());
    let mut examinations = Examinations::from_iter(in_parallel(&functions, jobs, examine)?);
    try_callers_boards(&examiner, &mut examinations)?;

    let blames = blame::assign(&examiner, &examinations)?;
    let mut grade = verdict::grade(&examiner, &examinations, blames);
    grade.boards = in_parallel(boards, jobs, |board| verdict::on_board(&examiner, board))?;
    Ok(grade)
}

/// The largest boards take most of the time, so an optional function gets one only if it is the
/// first board on which a caller fails.
fn try_callers_boards(examiner: &Examiner<'_>, examinations: &mut Examinations) -> Result<()> {
    let first_failing_board = |caller| {
        examinations.get(&caller)?.iter().find(|trial| trial.has_failed())?.case.sample.clone()
    };
    let samples = [Function::Update, Function::Initialize].map(first_failing_board);
    for (&function, trials) in examinations {
        let largest = trials.last().map_or(0, |trial| trial.case.size());
        if !function.is_required() && largest > 0 && !trials.iter().any(|it| it.has_failed()) {
            let untried = samples.iter().flatten().filter(|it| it.state.text.len() > largest);
            let cases = untried.flat_map(|sample| examiner.cases.on(function, sample));
            trials.extend(examiner.try_cases(cases.collect())?);
            slowness::find_hang(examiner, trials)?;
        }
    }
    Ok(())
}

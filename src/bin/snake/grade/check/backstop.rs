//! The last check of a project whose functions all work: its real program, on the largest boards.
//!
//! The checked build is many times slower than the real program, and needs more memory. So this also
//! covers each board that a function's own cases could not afford.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::case::Trial;
use super::examiner::{Examinations, Examiner};
use super::slowness::MAX_BUDGET;
use crate::grade::course::{
    Command, CourseEdition, Function, FunctionCase, Sample, Source, Stretch,
};
use crate::grade::driver::{Ending, Program};
use crate::grade::finding::{Finding, FindingKind};
use crate::process::pool::in_parallel;

const SNAKE_COUNT: usize = 10_100;

pub enum Backstop {
    /// The program does not work yet, or cannot be run here.
    NotRun,
    Passed,
    /// It was stopped on the board with this description.
    Stopped(String),
    /// It went wrong on this case for `main`.
    Failed(FunctionCase, Box<Finding>),
}

/// One run of the program.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    command: Command,
    stretch: Stretch,
    length: usize,
}

pub fn run(
    examiner: &Examiner<'_>,
    program: &Program<'_>,
    examinations: &Examinations,
    jobs: NonZeroUsize,
) -> Result<Backstop> {
    let tester = Tester { examiner, program };
    for runs in [largest_runs(examiner), unfinished_runs(examinations)] {
        let mut stopped = None;
        for (&run, result) in runs.iter().zip(in_parallel(&runs, jobs, |&run| tester.test(run))?) {
            match result {
                Backstop::Failed(..) => return tester.shrink(run, result),
                Backstop::Stopped(_) => stopped = stopped.or(Some(result)),
                Backstop::Passed | Backstop::NotRun => {}
            }
        }
        if let Some(stopped) = stopped {
            return Ok(stopped);
        }
    }
    Ok(Backstop::Passed)
}

/// Each function's trials on the board of a `failure` of the program, with as many steps as we can
/// afford.
pub fn search(examiner: &Examiner<'_>, failure: &FunctionCase) -> Result<Vec<Trial>> {
    use Function::{Free, Initialize, Load, Print, Update};
    let Some(sample) = &failure.sample else { return Ok(Vec::new()) };
    let mut cases = vec![failure.clone()];
    for function in [Load, Initialize, Update, Print, Free] {
        cases.extend(examiner.cases.on(function, sample));
    }
    for case in &mut cases {
        case.min_budget = MAX_BUDGET;
    }
    let mut trials = examiner.try_each(cases)?;
    trials.retain(Trial::has_failed_gravely);
    Ok(trials)
}

fn largest_runs(examiner: &Examiner<'_>) -> Vec<Run> {
    let interface = examiner.project.interface;
    let largest = |command, stretch| Run { command, stretch, length: Sample::COURSES_LENGTH };
    let mut runs = if interface.edition == CourseEdition::Sp22 {
        // Its boards are rectangles.
        vec![largest(Command::USUAL, Stretch::Wide), largest(Command::USUAL, Stretch::Tall)]
    } else {
        vec![largest(Command::USUAL, Stretch::WideAndTall)]
    };
    if interface.has_stdin {
        runs.push(largest(
            Command { source: Source::Stdin, ..Command::USUAL },
            Stretch::WideAndTall,
        ));
    }
    runs.push(Run { command: Command::USUAL, stretch: Stretch::Crowded, length: SNAKE_COUNT });
    runs
}

/// A run for each board, no larger than the course's, that some function did not finish.
fn unfinished_runs(examinations: &Examinations) -> Vec<Run> {
    let mut runs = Vec::new();
    for trial in examinations.values().flatten().filter(|trial| trial.is_unfinished()) {
        let Some((stretch, length)) = trial.case.scale() else { continue };
        // A line is the widest row of some board.
        let stretch = if stretch == Stretch::Line { Stretch::Wide } else { stretch };
        let run = Run { command: Command::USUAL, stretch, length };
        if length <= Sample::COURSES_LENGTH && !runs.contains(&run) {
            runs.push(run);
        }
    }
    runs
}

struct Tester<'a> {
    examiner: &'a Examiner<'a>,
    program: &'a Program<'a>,
}

impl Tester<'_> {
    fn test(&self, Run { command, stretch, length }: Run) -> Result<Backstop> {
        let edition = self.examiner.project.interface.edition;
        let Some(sample) = Sample::scaled(stretch, length, edition) else {
            return Ok(Backstop::NotRun);
        };
        let (kind, does) = match self.program.run(command, &sample.state.text)? {
            Ending::Stopped => return Ok(Backstop::Stopped(sample.about)),
            Ending::Crashed(signal) => (FindingKind::Crash, format!("crashes ({signal})")),
            Ending::Exited { code: 0, output: None } => {
                (FindingKind::WrongResult, "does not create the output file".to_owned())
            }
            Ending::Exited { code: 0, output } => {
                if output.as_deref() == sample.after_a_tick().as_deref() {
                    return Ok(Backstop::Passed);
                }
                (FindingKind::WrongResult, "writes a wrong board".to_owned())
            }
            Ending::Exited { code, .. } => (FindingKind::Exit, format!("exits with code {code}")),
        };
        let mut finding = Finding::new(kind, format!("the program {does}"));
        let case = self.examiner.cases.main_on(command, &sample);
        finding.input = case.calls().last().map(|call| call.about.clone());
        finding.step = case.steps.len() - 1;
        let note = "this is your program as the course builds it; the judge could not tell which \
                    function is at fault, so the bug need not be in main";
        finding.notes.push(note.to_owned());
        Ok(Backstop::Failed(case, finding.into()))
    }

    /// The `failure` of `run` again, on the plainest and shortest board that is found to show it.
    fn shrink(&self, mut run: Run, mut failure: Backstop) -> Result<Backstop> {
        if run.stretch == Stretch::WideAndTall {
            for stretch in [Stretch::Tall, Stretch::Wide] {
                if let result @ Backstop::Failed(..) = self.test(Run { stretch, ..run })? {
                    run.stretch = stretch;
                    failure = result;
                    break;
                }
            }
        }
        let mut good = Sample::MIN_LENGTH - 1;
        while run.length - good > 1 {
            let length = good.midpoint(run.length);
            match self.test(Run { length, ..run })? {
                result @ Backstop::Failed(..) => {
                    run.length = length;
                    failure = result;
                }
                Backstop::Passed => good = length,
                Backstop::Stopped(_) | Backstop::NotRun => break,
            }
        }
        if let Backstop::Failed(_, finding) = &mut failure
            && good >= Sample::MIN_LENGTH
        {
            let unit = match run.stretch {
                Stretch::Tall => "rows",
                Stretch::Crowded => "snakes",
                Stretch::Wide | Stretch::WideAndTall | Stretch::Line => "columns",
            };
            finding.notes.insert(0, format!("it is right on such a board with {good} {unit}"));
        }
        Ok(failure)
    }
}

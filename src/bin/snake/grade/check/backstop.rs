//! The last check of a project whose functions all work: its real program, on the largest boards.
//!
//! The checked build is many times slower than the real program, and needs more memory. So this also
//! covers each board that a function's own cases could not afford.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::blame::Blames;
use super::call::has_rows;
use super::case::Trial;
use super::examiner::{Examinations, Examiner};
use super::slowness::MAX_BUDGET;
use crate::grade::bug::{Bug, ProgramFault, Symptom};
use crate::grade::course::{
    Command, CourseEdition, Function, FunctionCase, Output, Sample, Source, Stretch,
};
use crate::grade::driver::{Ending, Program};
use crate::process::pool::in_parallel;

const SNAKE_COUNT: usize = 10_100;
/// How often the search for a shorter board is halved before the functions are tried on it.
const FIRST_HALVINGS: usize = 5;
/// Further halvings only make the example neater, so they may depend on the machine's speed.
const TIME_FOR_MORE_HALVINGS: Duration = Duration::from_secs(2);

pub enum Backstop {
    /// The program does not work yet.
    NotRun,
    Passed,
    /// It was stopped on the board with this description.
    Stopped(String),
    Failed(Box<Failure>),
}

pub struct Failure {
    /// The case for `main` that is like the run.
    pub case: FunctionCase,
    fault: ProgramFault,
    run: Run,
    /// The greatest length below the run's at which the program was seen to be right.
    right_length: Option<usize>,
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
        for result in in_parallel(&runs, jobs, |&run| tester.test(run))? {
            match result {
                Backstop::Failed(mut failure) => {
                    tester.find_plainest_shape(&mut failure)?;
                    for _ in 0..FIRST_HALVINGS {
                        tester.halve(&mut failure)?;
                    }
                    return Ok(Backstop::Failed(failure));
                }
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

/// Blocks `main` by the functions that are wrong on a large board. If there are none, the `failure`
/// is the whole program's, and costs the points of `main`.
pub fn blame(
    examiner: &Examiner<'_>,
    program: &Program<'_>,
    failure: &mut Failure,
    blames: &mut Blames,
) -> Result<()> {
    let is_grave_at_size =
        |(case, bug): &(FunctionCase, Bug)| case.is_about_size() && !bug.is_mild();
    let mut culprits = Vec::new();
    for (&function, blame) in blames.iter() {
        if !blame.has_own_design && blame.own.iter().any(is_grave_at_size) {
            culprits.push(function);
        }
    }
    let of_main = blames.entry(Function::Main).or_default();
    if culprits.is_empty() {
        narrow_down(examiner, program, failure)?;
        let Failure { case, fault, run, right_length } = &*failure;
        let right_at = right_length.map(|length| (run.stretch, length));
        let bug = Bug::new(Symptom::Program { fault: fault.clone(), right_at });
        of_main.own.insert(0, (case.clone(), Bug { step: case.steps.len() - 1, ..bug }));
    } else if !culprits.contains(&Function::Main) {
        of_main.causes.extend(culprits);
    }
    Ok(())
}

/// Shortens the board of a `failure`.
fn narrow_down(
    examiner: &Examiner<'_>,
    program: &Program<'_>,
    failure: &mut Failure,
) -> Result<()> {
    let tester = Tester { examiner, program };
    let start = Instant::now();
    while start.elapsed() < TIME_FOR_MORE_HALVINGS && tester.halve(failure)? {}
    Ok(())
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
    // The boards of Spring 2022 are rectangles.
    let stretches: &[Stretch] = match interface.edition {
        CourseEdition::Sp22 => &[Stretch::Wide, Stretch::Tall],
        _ => &[Stretch::WideAndTall],
    };
    let source = if interface.has_stdin { Source::Stdin } else { Source::File };
    let mut runs = Vec::new();
    for &stretch in stretches {
        for command in [Command::USUAL, Command { source, output: Output::Stdout }] {
            runs.push(Run { command, stretch, length: Sample::COURSES_LENGTH });
        }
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
    fn test(&self, run: Run) -> Result<Backstop> {
        let Run { command, stretch, length } = run;
        let edition = self.examiner.project.interface.edition;
        let Some(sample) = Sample::scaled(stretch, length, edition) else {
            return Ok(Backstop::NotRun);
        };
        let fault = match self.program.run(command, &sample.state.text)? {
            Ending::Stopped => return Ok(Backstop::Stopped(sample.about)),
            Ending::Crashed(signal) => ProgramFault::Crash(signal),
            Ending::Exited { code: 0, output: None } => ProgramFault::NoOutputFile,
            Ending::Exited { code: 0, output: Some(output) } => {
                let board = sample.after_a_tick().unwrap_or_default();
                let is_noisy = command.output == Output::Stdout && has_rows(&output, &board);
                if output == *board || is_noisy {
                    return Ok(Backstop::Passed);
                }
                ProgramFault::WrongBoard
            }
            Ending::Exited { code, .. } => ProgramFault::ExitCode(code),
        };
        let case = self.examiner.cases.main_on(command, &sample);
        Ok(Backstop::Failed(Failure { case, fault, run, right_length: None }.into()))
    }

    /// Replaces a board that is both wide and tall, if one of those is enough.
    fn find_plainest_shape(&self, failure: &mut Failure) -> Result<()> {
        for stretch in [Stretch::Tall, Stretch::Wide] {
            if failure.run.stretch == Stretch::WideAndTall
                && let Backstop::Failed(plainer) = self.test(Run { stretch, ..failure.run })?
            {
                *failure = *plainer;
            }
        }
        Ok(())
    }

    /// Tries the length halfway between the right one and the wrong one. Returns whether that told
    /// anything.
    fn halve(&self, failure: &mut Failure) -> Result<bool> {
        let right_length = failure.right_length;
        let too_short = right_length.unwrap_or(failure.run.stretch.min_length() - 1);
        let length = too_short.midpoint(failure.run.length);
        if length == too_short {
            return Ok(false);
        }
        match self.test(Run { length, ..failure.run })? {
            Backstop::Failed(shorter) => *failure = Failure { right_length, ..*shorter },
            Backstop::Passed => failure.right_length = Some(length),
            Backstop::Stopped(_) | Backstop::NotRun => return Ok(false),
        }
        Ok(true)
    }
}

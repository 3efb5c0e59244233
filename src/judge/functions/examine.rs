//! Running a function's cases.

use std::sync::Arc;

use super::case::{Case, Input, Step};
use super::cases::command;
use super::check::Outcome;
use super::code::Definition;
use super::conventions::Conventions;
use super::finding::{Finding, Kind, Place};
use super::function::{Function, Unit};
use super::project::Project;
use super::record::Run;
use super::sample::Sample;
use crate::judge::ProblemError;

/// Runs the student's code.
pub trait Driver: Sync {
    /// Runs cases of one [`Unit`], each in a fresh process. It stops after a hang on a small
    /// one, because each hang takes long.
    fn run(&self, cases: &[Case]) -> Result<Vec<Run>, ProblemError>;

    /// The line that an address came from, if that is one of the project's.
    fn locate(&self, unit: Unit, address: u64) -> Option<Place>;

    /// A line of the project.
    fn place(&self, file: &str, line: usize) -> Option<Place>;
}

/// The judge of one project.
pub struct Examiner<'a> {
    pub(super) project: &'a Project,
    pub(super) driver: &'a dyn Driver,
    pub(super) conventions: Conventions,
}

/// How a function did on each of its cases, the smallest first. Nobody is blamed yet.
pub struct Examination {
    pub(super) function: Function,
    pub(super) results: Vec<(Case, Outcome)>,
}

impl<'a> Examiner<'a> {
    /// Finds out how the project lays out its boards.
    pub fn new(project: &'a Project, driver: &'a dyn Driver) -> Result<Self, ProblemError> {
        let conventions = Conventions::usual(project.interface);
        let mut examiner = Self { project, driver, conventions };
        if project.error(Unit::Game).is_none() {
            examiner.conventions = examiner.find_conventions()?;
        }
        if !examiner.conventions.must_clear_snakes && examiner.can_run(Function::Initialize) {
            examiner.conventions.must_clear_snakes = examiner.needs_cleared_snakes()?;
        }
        Ok(examiner)
    }

    /// Tries `function` on all its cases, or on none if it cannot be run.
    pub fn examine(&self, function: Function) -> Result<Examination, ProblemError> {
        let cases = if self.can_run(function) { self.cases(function) } else { Vec::new() };
        let mut results = self.try_cases(cases)?;
        self.tell_hangs_from_slowness(&mut results)?;
        Ok(Examination { function, results })
    }

    /// The largest boards take most of the time, so the optional functions get one only if a
    /// caller first fails on it.
    pub(super) fn examine_deeper(
        &self,
        examinations: &mut [Examination],
    ) -> Result<(), ProblemError> {
        let first_failure = |Examination { function, results }: &Examination| {
            let (case, _) =
                results.iter().find(|(_, outcome)| matches!(outcome, Outcome::Failed(_)))?;
            case.sample
                .clone()
                .filter(|_| matches!(function, Function::Update | Function::Initialize))
        };
        let samples = Vec::from_iter(examinations.iter().filter_map(first_failure));
        for Examination { function, results } in examinations {
            let has_passed =
                results.iter().all(|(_, outcome)| !matches!(outcome, Outcome::Failed(_)));
            let largest = results.last().map_or(0, |(case, _)| case.size());
            if !function.is_required() && largest > 0 && has_passed {
                let untried = samples.iter().filter(|sample| sample.state.text.len() > largest);
                let more = self.try_cases(
                    untried.flat_map(|sample| self.cases_on(*function, sample)).collect(),
                )?;
                results.extend(more);
                self.tell_hangs_from_slowness(results)?;
            }
        }
        Ok(())
    }

    /// How `main` fails on a grader's own board, if it does.
    pub fn try_board(
        &self,
        input: &[u8],
        expected: &[u8],
    ) -> Result<Option<Finding>, ProblemError> {
        if !self.can_run(Function::Main) {
            return Ok(Some(Finding::new(
                Kind::Compile,
                "main is not written, or does not compile",
            )));
        }
        let feed = Step::Feed { text: input.into(), is_piped: false };
        let call = Step::Call(command(Input::File, true, Some(expected.into())));
        let state = Arc::new(super::State { text: input.into(), snakes: Vec::new() });
        let sample = Sample {
            state,
            edition: self.project.interface.term.rules(),
            about: String::new(),
            scale: None,
        };
        let case = Case { function: Function::Main, steps: vec![feed, call], sample: Some(sample) };
        let failure = self.try_cases(vec![case])?.pop().and_then(|(_, outcome)| match outcome {
            Outcome::Failed(failure) | Outcome::Unfinished(failure) => Some(failure),
            Outcome::Passed { .. } | Outcome::Void(_) => None,
        });
        // A leak costs points under its own task, and here only the board counts.
        let mut findings = failure.into_iter().flat_map(|failure| failure.findings);
        let finding = findings.find(|finding| !finding.kind.leaves_results_right());
        Ok(finding.map(|finding| self.explain(finding)))
    }

    pub(super) fn try_cases(&self, cases: Vec<Case>) -> Result<Vec<(Case, Outcome)>, ProblemError> {
        let runs = if cases.is_empty() { Vec::new() } else { self.driver.run(&cases)? };
        let check = |(case, run): (Case, Run)| {
            let outcome = self.check(&case, &run);
            (case, outcome)
        };
        Ok(cases.into_iter().zip(runs).map(check).collect())
    }

    pub(super) fn name(&self, function: Function) -> String {
        self.project.interface.name(function)
    }

    /// The function of the course's that has this name.
    pub(super) fn named(&self, name: &str) -> Option<Function> {
        self.project.interface.functions().find(|&function| self.name(function) == name)
    }

    pub(super) fn definition(&self, function: Function) -> Option<&Definition> {
        self.project.code.definition(&self.name(function))
    }

    /// The student's function that a line is in.
    pub(super) fn around(&self, place: &Place) -> Option<&Definition> {
        self.project.code.around(&place.file, place.line)
    }

    /// The line on which `function` starts.
    pub(super) fn start_of(&self, function: Function) -> Option<Place> {
        let definition = self.definition(function)?;
        self.driver.place(&definition.file, *definition.lines.start())
    }

    pub(super) fn is_callable(&self, function: Function) -> bool {
        self.project.interface.callable(function, &self.project.code).is_some()
    }

    fn can_run(&self, function: Function) -> bool {
        let can_stand_in = match function {
            Function::Test(helper) => self.is_callable(Function::Helper(helper)),
            _ => true,
        };
        self.project.error(function.unit()).is_none()
            && self.project.is_written(function)
            && self.is_callable(function)
            && can_stand_in
    }
}

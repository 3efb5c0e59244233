//! From blame to a grade.

use std::sync::Arc;

use super::blame::{Blame, Blamer};
use super::case::Case;
use super::check::Outcome;
use super::examine::{Examination, Examiner};
use super::finding::{Finding, Kind, WrongBoard};
use super::function::{Function, Helper, Unit};
use super::grade::{Grade, Status, Verdict};
use super::project::BuildError;
use super::sample::Sample;
use crate::board::Board;
use crate::game::Game;
use crate::judge::ProblemError;
use crate::judge::compare::{Comparison, Rule};

/// A function's later findings are mostly the first one again.
const MOST_FINDINGS: usize = 5;

impl Examiner<'_> {
    /// The grade, given the examination of each of the edition's functions.
    pub fn conclude(&self, mut examinations: Vec<Examination>) -> Result<Grade, ProblemError> {
        self.examine_deeper(&mut examinations)?;
        let mut blames = Blamer::blame_all(self, &examinations)?;
        let mut grade = Grade { edition: Some(self.project.interface.term), ..Grade::default() };
        for examination in &examinations {
            let blame = blames.remove(&examination.function).unwrap_or_default();
            grade.functions.push(self.verdict(examination, blame));
        }
        // An error in the game's source is one in the tests too, which include it.
        let is_first = |error: &&BuildError| {
            self.project.error(error.unit).is_some_and(|first| first.file == error.file)
        };
        for error in self.project.errors.iter().filter(is_first) {
            if self.holder(error).is_none() {
                grade.errors.extend(error.findings.iter().cloned());
            }
        }
        Ok(grade)
    }

    fn verdict(&self, Examination { function, results }: &Examination, blame: Blame) -> Verdict {
        let function = *function;
        let first_failing = results.iter().find_map(|(case, outcome)| match outcome {
            Outcome::Failed(failure) => Some((case, failure.findings.first()?)),
            _ => None,
        });
        let shown = blame.own.first().map(|(case, finding)| (case, finding)).or(first_failing);
        let mut verdict = Verdict {
            function,
            name: self.name(function),
            task: self.project.interface.step(function),
            status: Status::Passed,
            findings: Vec::new(),
            notes: Vec::new(),
            case: shown.map(|(case, finding)| Case {
                steps: case.steps[..=finding.step].to_vec(),
                ..case.clone()
            }),
        };
        let blocked_by =
            |causes: &[Function]| Status::Blocked(causes.iter().map(|&f| self.name(f)).collect());
        let is_stub = self.definition(function).is_some() && !self.project.is_written(function);
        verdict.status = if let Some(error) = self.project.error(function.unit()) {
            match self.holder(error) {
                Some(holder) if holder == function => {
                    verdict.findings.clone_from(&error.findings);
                    Status::Failed
                }
                _ if is_stub => Status::NotWritten,
                Some(holder) => blocked_by(&[holder]),
                None => Status::Blocked(vec![error.file.clone()]),
            }
        } else if !self.project.is_written(function) {
            Status::NotWritten
        } else if !self.is_callable(function) {
            verdict.notes.push(format!(
                "{} does not take and return what the starter's does, so it is tried only through its callers",
                verdict.name
            ));
            Status::NotWritten
        } else if !blame.own.is_empty() {
            verdict.findings = self.findings(function, blame);
            Status::Failed
        } else if !blame.causes.is_empty() {
            blocked_by(&Vec::from_iter(blame.causes))
        } else {
            match (function, self.conventions.misleads_print) {
                (Function::Print, Some(maker)) => blocked_by(&[maker]),
                (Function::Test(helper), _) if results.is_empty() => {
                    blocked_by(&[Function::Helper(helper)])
                }
                _ => Status::Passed,
            }
        };
        if verdict.status == Status::Passed {
            verdict.notes = self.notes(function, results);
        }
        verdict
    }

    /// The function in which a file's first compile error lies.
    fn holder(&self, error: &BuildError) -> Option<Function> {
        let around = error.findings.first()?.place.as_ref().and_then(|place| self.around(place));
        let holder = around.and_then(|found| self.named(&found.name));
        if error.unit == Unit::Main { Some(Function::Main) } else { holder }
    }

    /// One finding of each kind for each line.
    fn findings(&self, function: Function, blame: Blame) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for (case, mut finding) in blame.own {
            let is_repeat = |earlier: &Finding| {
                let is_another_mistake =
                    finding.kind == Kind::WeakTest && earlier.message != finding.message;
                (earlier.kind, &earlier.place) == (finding.kind, &finding.place)
                    && !is_another_mistake
            };
            if findings.len() == MOST_FINDINGS || findings.iter().any(is_repeat) {
                continue;
            }
            let replaced = Helper::ALL.into_iter().filter(|&helper| case.stands_in_for(helper));
            let replaced =
                Vec::from_iter(replaced.map(|helper| self.name(Function::Helper(helper))));
            if function.unit() != Unit::Tests && !replaced.is_empty() {
                finding.notes.push(format!(
                    "this happens even with right answers from {}",
                    replaced.join(", ")
                ));
            }
            findings.push(self.explain(finding));
        }
        if let Some(first) = findings.first_mut().filter(|first| !first.kind.leaves_results_right())
        {
            let in_it = self.project.warnings.iter().filter(|(place, _)| {
                self.around(place).is_some_and(|found| found.name == self.name(function))
            });
            first.related.extend(in_it.take(2).cloned());
        }
        findings
    }

    /// Compares the boards of a finding, and names the rule if they are a tick apart.
    pub(super) fn explain(&self, mut finding: Finding) -> Finding {
        let load = |text: &[u8]| Board::from_text(text, self.project.interface.term.rules());
        let Some(WrongBoard { expected, actual, is_a_tick }) = finding.boards.take() else {
            return finding;
        };
        let compare = || load(&expected).and_then(|board| Comparison::new(board, &*actual)).ok();
        let before = finding.board.as_ref().filter(|_| is_a_tick);
        let explained = before.and_then(|text| {
            let mut comparison = compare()?;
            comparison.explain(&load(text).and_then(Game::new).ok()?).ok()?;
            // After the first tick, the board alone tells neither the snakes' order nor the seed.
            comparison
                .findings
                .iter()
                .all(|found| found.rule != Rule::Reference)
                .then_some(comparison)
        });
        finding.comparison = explained.or_else(compare).map(Arc::new);
        finding
    }

    fn notes(&self, function: Function, results: &[(Case, Outcome)]) -> Vec<String> {
        let name = self.name(function);
        let is_unfinished =
            |(_, outcome): &&(Case, Outcome)| matches!(outcome, Outcome::Unfinished(_));
        let slow = results.iter().find(is_unfinished).and_then(|(case, _)| case.sample.as_ref());
        let slow = slow.map(|Sample { about, .. }| {
            format!("{name} needs too much time or memory to be checked on {about}; that costs no points")
        });
        let is_noisy = results
            .iter()
            .any(|(_, outcome)| matches!(outcome, Outcome::Passed { is_noisy: true, .. }));
        let noisy = "the program prints other text on standard output besides the board, which \
                     the course's tests would count; print that to stderr";
        slow.into_iter().chain(is_noisy.then(|| noisy.to_owned())).collect()
    }
}

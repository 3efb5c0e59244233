//! Comparing what a case's calls did with what they should have done.

mod game;
mod memory;
mod result;
mod stop;

use std::sync::Arc;

use super::case::{Arguments, Call, Case, Step};
use super::examine::Examiner;
use super::finding::{Finding, Kind, Place};
use super::function::Function;
use super::record::{Address, Called, Return, Run, Why};

/// AddressSanitizer prints this before the driver can stop it.
const SANITIZERS_RULE: &[u8] =
    b"=================================================================\n";

/// What one case comes to.
#[derive(Debug)]
pub(super) enum Outcome {
    /// `steps` is the most that a call took. A noisy `main` printed more than the board.
    Passed {
        steps: usize,
        is_noisy: bool,
    },
    Failed(Failure),
    /// It ran out of steps, stack or heap on a large board, which proves nothing.
    Unfinished(Failure),
    /// This function went wrong in setting the scene.
    Void(Function),
}

#[derive(Debug, Default)]
pub(super) struct Failure {
    pub(super) findings: Vec<Finding>,
    /// What ran during the calls that failed, with a helper's character.
    pub(super) called: Vec<(Function, u8)>,
    /// For a helper, the characters that it was not seen to get right.
    pub(super) wrong_glyphs: Vec<u8>,
    /// Whether it used up its steps. Running out of time, in the C library, says less.
    pub(super) is_out_of_steps: bool,
}

impl Failure {
    fn add(&mut self, step: usize, findings: Vec<Finding>, called: &Called) {
        let named = |&(number, glyph): &(usize, u8)| Some((Function::all().nth(number)?, glyph));
        self.called.extend(called.iter().filter_map(named));
        self.findings.extend(findings.into_iter().map(|finding| Finding { step, ..finding }));
    }
}

/// One call, with all that is needed to put its faults in words.
struct Checker<'a> {
    examiner: &'a Examiner<'a>,
    case: &'a Case,
    call: &'a Call,
    /// The called function's name.
    name: String,
    /// The board that it was given.
    before: Option<&'a Arc<[u8]>>,
}

impl Examiner<'_> {
    pub(super) fn check(&self, case: &Case, run: &Run) -> Outcome {
        let (mut failure, mut steps, mut is_noisy) = (Failure::default(), 0, false);
        let (mut returns, mut before) = (run.returns.iter(), None);
        // The function that spoiled the scene, and whether the judged one returned a wrong result.
        let (mut spoiler, mut has_gone_wrong) = (None, false);
        for (index, step) in case.steps.iter().enumerate() {
            let call = match step {
                Step::Give(state, _) => {
                    before = Some(&state.text);
                    continue;
                }
                Step::Feed { text, .. } if case.function != Function::ReadLine => {
                    before = Some(text);
                    continue;
                }
                Step::Feed { .. } | Step::StandIn(..) => continue,
                Step::Call(call) => call,
            };
            let checker =
                Checker { examiner: self, case, call, name: self.name(call.function), before };
            let returned = returns.next();
            let (findings, called) = checker.findings(returned, run);
            let is_grave = findings.iter().any(|finding| !finding.kind.leaves_results_right());
            if call.function != case.function {
                // A later call that leaves the right game makes up for an earlier one that did not.
                spoiler = is_grave.then(|| spoiler.unwrap_or(call.function));
            } else if !findings.is_empty() {
                failure.add(index, findings, &called);
            }
            let Some(returned) = returned else {
                break;
            };
            steps = steps.max(returned.steps);
            is_noisy |= checker.is_noisy(returned);
            // A helper's answers do not depend on one another, and any other's later calls do.
            has_gone_wrong = is_grave && call.function == case.function;
            if has_gone_wrong && !matches!(call.function, Function::Helper(_)) {
                break;
            }
            before = call.game.as_ref().map(|state| &state.text).or(before);
        }
        let why = run.stop.as_ref().map(|stop| &stop.why);
        failure.is_out_of_steps = matches!(why, Some(Why::Overran { is_by_time: false, .. }));
        failure.wrong_glyphs = wrong_glyphs(case, run);
        let is_complete = run.returns.len() == case.calls().count();
        match spoiler {
            Some(function) if !is_complete || !failure.findings.is_empty() => {
                Outcome::Void(function)
            }
            _ if failure.findings.is_empty() => Outcome::Passed { steps, is_noisy },
            _ if !is_complete && !has_gone_wrong && proves_nothing(case, why) => {
                Outcome::Unfinished(failure)
            }
            _ => Outcome::Failed(failure),
        }
    }
}

/// Whether a right function could have been stopped for this reason.
fn proves_nothing(case: &Case, why: Option<&Why>) -> bool {
    match why {
        Some(Why::Overran { .. } | Why::StackFull | Why::Memory { .. }) => case.is_large(),
        Some(_) => false,
        // It was killed from outside, as for the memory that it used.
        None => !case.is_small(),
    }
}

fn wrong_glyphs(case: &Case, run: &Run) -> Vec<u8> {
    let is_wrong =
        |&(at, call): &(usize, &Call)| run.returns.get(at).map(|found| found.value) != call.value;
    let glyph = |(_, call): (usize, &Call)| match call.arguments {
        Arguments::Glyph(_, glyph) => Some(glyph),
        _ => None,
    };
    case.calls().enumerate().filter(is_wrong).filter_map(glyph).collect()
}

impl Checker<'_> {
    /// All that is wrong with the call, and what ran during it.
    fn findings(&self, returned: Option<&Return>, run: &Run) -> (Vec<Finding>, Called) {
        let (mut findings, called) = match (returned, &run.stop) {
            // A test may catch a wrong helper by an assertion.
            (None, _)
                if matches!(self.call.function, Function::Test(_))
                    && self.call.value == Some(0) =>
            {
                return Default::default();
            }
            (Some(returned), _) => {
                let findings = match self.result(returned, run) {
                    Some(finding) => vec![finding],
                    None => self.leaks(returned).chain(self.waste(returned)).collect(),
                };
                (findings, returned.called.clone())
            }
            (None, Some(stop)) => (vec![self.stop(stop)], stop.called.clone()),
            (None, None) => (
                vec![self.fault(Kind::Crash, "ends the process without returning")],
                self.may_call(),
            ),
        };
        for finding in &mut findings {
            finding.place =
                finding.place.take().or_else(|| self.examiner.start_of(self.call.function));
            finding.input = Some(self.call.about.clone()).filter(|about| !about.is_empty());
            finding.board = self.before.cloned();
            let stdout = if self.prints_the_board() { &[][..] } else { &run.stdout };
            let stderr = run.stderr.strip_suffix(SANITIZERS_RULE).unwrap_or(&run.stderr);
            finding.prints = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
        }
        (findings, called)
    }

    /// Stands in for the driver's record of what ran, where that was lost.
    fn may_call(&self) -> Called {
        let callees = self.examiner.project.code.with_callees(&self.name);
        let callees = callees.into_iter().filter_map(|found| self.examiner.named(&found.name));
        callees.flat_map(|function| (0..128).map(move |glyph| (function.number(), glyph))).collect()
    }

    /// A finding that goes on from the function's name.
    fn fault(&self, kind: Kind, does: impl std::fmt::Display) -> Finding {
        Finding::new(kind, format!("{} {does}", self.name))
    }

    fn locate(&self, address: Address) -> Option<Place> {
        self.examiner.driver.locate(self.case.function.unit(), address)
    }
}

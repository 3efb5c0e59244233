//! What a whole case comes to, given the findings on each of its calls.

use super::call::{self, CallContext, ProjectContext};
use crate::grade::course::{Arguments, Call, Function, FunctionCase, Step};
use crate::grade::driver::record::{Callee, Recording, Why};
use crate::grade::finding::Finding;

/// A case that has been run.
#[derive(Debug)]
pub struct Trial {
    pub case: FunctionCase,
    pub result: CaseResult,
}

#[derive(Debug)]
pub enum CaseResult {
    /// `steps` is the most that a call took. A noisy `main` printed more than the board.
    Passed {
        steps: usize,
        is_noisy: bool,
    },
    Failed(Evidence),
    /// It ran out of steps, stack or heap on a large board, as a right function could.
    Unfinished(Evidence),
    /// The case says nothing, because this other function failed while building its input.
    SetupFailed(Function),
}

#[derive(Debug, Default)]
pub struct Evidence {
    pub findings: Vec<Finding>,
    /// The functions that ran during the calls that failed.
    pub called: Vec<Callee>,
    /// For a helper, the characters that it was not seen to get right.
    pub wrong_glyphs: Vec<u8>,
    /// Whether it used up its steps. Running out of time, in the C library, proves less.
    pub is_out_of_steps: bool,
}

impl Trial {
    pub fn of(shared: ProjectContext<'_>, case: FunctionCase, recording: &Recording) -> Self {
        Self { result: check(shared, &case, recording), case }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.result, CaseResult::Passed { .. })
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.result, CaseResult::Failed(_))
    }

    /// What went wrong, whether or not that proves a bug.
    pub fn into_evidence(self) -> Option<Evidence> {
        match self.result {
            CaseResult::Failed(evidence) | CaseResult::Unfinished(evidence) => Some(evidence),
            CaseResult::Passed { .. } | CaseResult::SetupFailed(_) => None,
        }
    }
}

fn check(shared: ProjectContext<'_>, case: &FunctionCase, recording: &Recording) -> CaseResult {
    let (mut evidence, mut steps, mut is_noisy) = (Evidence::default(), 0, false);
    let (mut returns, mut board) = (recording.returns.iter(), None);
    let (mut failed_setup, mut returned_wrong_result) = (None, false);
    for (index, step) in case.steps.iter().enumerate() {
        let call = match step {
            Step::Call(call) => call,
            other => {
                board = other.board().or(board);
                continue;
            }
        };
        let context = CallContext { shared, case, call, recording, board };
        let returned = returns.next();
        let findings = call::findings(&context, returned);
        let is_grave = findings.iter().any(|finding| !finding.kind.leaves_results_right());
        if call.function != case.function {
            // A later call that leaves the right game makes up for an earlier one that did not.
            failed_setup = is_grave.then(|| failed_setup.unwrap_or(call.function));
        } else if !findings.is_empty() {
            evidence.called.extend(call::callees(&context, returned));
            evidence.findings.extend(findings.into_iter().map(|it| Finding { step: index, ..it }));
        }
        let Some(returned) = returned else { break };
        steps = steps.max(returned.steps);
        is_noisy |= context.is_noisy(returned);
        returned_wrong_result = is_grave && call.function == case.function;
        // A wrong result spoils the calls after it. Only a helper's answers are independent.
        if returned_wrong_result && !matches!(call.function, Function::Helper(_)) {
            break;
        }
        board = call.game.as_ref().map(|state| &state.text).or(board);
    }
    let why = recording.stop.as_ref().map(|stop| &stop.why);
    evidence.is_out_of_steps = matches!(why, Some(Why::Overran { is_by_time: false, .. }));
    evidence.wrong_glyphs = wrong_glyphs(case, recording);
    let is_complete = recording.returns.len() == case.calls().count();
    match failed_setup {
        Some(function) if !is_complete || !evidence.findings.is_empty() => {
            CaseResult::SetupFailed(function)
        }
        _ if evidence.findings.is_empty() => CaseResult::Passed { steps, is_noisy },
        _ if !is_complete && !returned_wrong_result && could_stop_a_right_function(case, why) => {
            CaseResult::Unfinished(evidence)
        }
        _ => CaseResult::Failed(evidence),
    }
}

fn could_stop_a_right_function(case: &FunctionCase, why: Option<&Why>) -> bool {
    match why {
        Some(Why::Overran { .. } | Why::StackFull | Why::Memory { .. }) => case.is_about_size(),
        Some(_) => false,
        // The process was killed from outside, perhaps for the memory that it used.
        None => !case.is_small(),
    }
}

fn wrong_glyphs(case: &FunctionCase, recording: &Recording) -> Vec<u8> {
    let wrong_glyph = |(at, call): (usize, &Call)| {
        let Arguments::Glyph { glyph, .. } = call.arguments else { return None };
        (recording.returns.get(at).map(|returned| returned.value) != call.value).then_some(glyph)
    };
    case.calls().enumerate().filter_map(wrong_glyph).collect()
}

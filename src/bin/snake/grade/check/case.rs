//! What a whole case comes to, given the findings on each of its calls.

use super::call::{self, CallContext, ProjectContext};
use crate::grade::course::{Arguments, Call, CaseStep, Function, FunctionCase};
use crate::grade::driver::record::{Callee, Limit, Recording, Why};
use crate::grade::finding::Finding;
use crate::process::confinement::Excess;

/// A case that has been run.
#[derive(Debug)]
pub struct Trial {
    pub case: FunctionCase,
    pub result: CaseResult,
    /// The leaks and waste that the case showed in other functions. Some show only so: a spare row
    /// of `load_board`'s is no leak until `free_game` has run.
    pub strays: Vec<(Function, Evidence)>,
    /// The start of what it printed, other than a board.
    pub prints: String,
}

#[derive(Debug)]
pub enum CaseResult {
    /// `steps` is the most that a call of the function took. A noisy `main` printed more than the
    /// board.
    Passed {
        steps: usize,
        is_noisy: bool,
    },
    Failed(Evidence),
    /// It was stopped on a large board, as a right but slow function could be.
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
    /// The limit that a call ran into, and the steps that it had taken by then.
    overrun: Option<(Limit, usize)>,
}

impl Trial {
    pub fn of(shared: ProjectContext<'_>, case: FunctionCase, recording: &Recording) -> Self {
        let mut strays = Vec::new();
        let result = check(shared, &case, recording, &mut strays);
        let prints =
            case.calls().last().map(|last| call::prints(last, recording)).unwrap_or_default();
        Self { case, result, strays, prints }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.result, CaseResult::Passed { .. })
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.result, CaseResult::Failed(_))
    }

    /// If it is unfinished for steps or time: which, and the steps that it had taken.
    pub fn overrun(&self) -> Option<(Limit, usize)> {
        if let CaseResult::Unfinished(evidence) = &self.result { evidence.overrun } else { None }
    }

    /// What went wrong, whether or not that proves a bug.
    pub fn into_evidence(self) -> Option<Evidence> {
        match self.result {
            CaseResult::Failed(evidence) | CaseResult::Unfinished(evidence) => Some(evidence),
            CaseResult::Passed { .. } | CaseResult::SetupFailed(_) => None,
        }
    }
}

fn check(
    shared: ProjectContext<'_>,
    case: &FunctionCase,
    recording: &Recording,
    strays: &mut Vec<(Function, Evidence)>,
) -> CaseResult {
    let (mut evidence, mut steps, mut is_noisy) = (Evidence::default(), 0, false);
    let (mut returns, mut board) = (recording.returns.iter(), None);
    let (mut failed_setup, mut returned_wrong_result, mut is_all_right) = (None, false, true);
    for (index, step) in case.steps.iter().enumerate() {
        let call = match step {
            CaseStep::Call(call) => call,
            other => {
                board = other.board().or(board);
                continue;
            }
        };
        let context = CallContext { shared, case, call, recording, board };
        let (returned, is_judged) = (returns.next(), call.function == case.function);
        let findings = call::findings(&context, returned);
        let is_grave = findings.iter().any(|(_, finding)| !finding.kind.leaves_results_right());
        is_all_right &= !is_grave;
        for (culprit, finding) in findings {
            let finding = Finding { step: index, ..finding };
            let called = call::callees(&context, returned);
            if culprit == case.function {
                evidence.findings.push(finding);
                evidence.called.extend(called);
            } else if is_all_right {
                strays.push((
                    culprit,
                    Evidence { findings: vec![finding], called, ..Evidence::default() },
                ));
            }
        }
        if !is_judged {
            // A later call that leaves the right game makes up for an earlier one that did not.
            failed_setup = is_grave.then(|| failed_setup.unwrap_or(call.function));
        }
        let Some(returned) = returned else { break };
        steps = if is_judged { steps.max(returned.steps) } else { steps };
        is_noisy |= context.is_noisy(returned);
        returned_wrong_result = is_grave && is_judged;
        // A wrong result spoils the calls after it. Only a helper's answers are independent.
        if returned_wrong_result && !matches!(call.function, Function::Helper(_)) {
            break;
        }
        board = call.game.as_ref().map(|state| &state.text).or(board);
    }
    evidence.overrun = recording.stop.as_ref().and_then(|stop| match stop.why {
        Why::Overran { limit, .. } => Some((limit, stop.steps)),
        _ => None,
    });
    evidence.wrong_glyphs = wrong_glyphs(case, recording);
    let is_complete = recording.returns.len() == case.calls().count();
    match failed_setup {
        Some(function) if !is_complete || !evidence.findings.is_empty() => {
            CaseResult::SetupFailed(function)
        }
        _ if evidence.findings.is_empty() => CaseResult::Passed { steps, is_noisy },
        _ if !is_complete && !returned_wrong_result && may_be_slowness(case, recording) => {
            CaseResult::Unfinished(evidence)
        }
        _ => CaseResult::Failed(evidence),
    }
}

/// Whether it was one of our own limits that stopped the case, on a board so large that a right
/// function could reach it.
fn may_be_slowness(case: &FunctionCase, recording: &Recording) -> bool {
    match recording.stop.as_ref().map(|stop| &stop.why) {
        Some(Why::Overran { limit, .. }) => *limit != Limit::Stalled && case.is_about_size(),
        Some(Why::Memory { size }) => *size <= call::MAX_SANE_REQUEST && case.is_about_size(),
        Some(Why::StackFull { had_full_stack }) => !had_full_stack && !case.is_small(),
        Some(_) => false,
        // Debugging prints can fill the disk's share, and large rows that of memory.
        None => matches!(recording.excess, Some(Excess::Memory | Excess::Disk)) && !case.is_small(),
    }
}

fn wrong_glyphs(case: &FunctionCase, recording: &Recording) -> Vec<u8> {
    let wrong_glyph = |(at, call): (usize, &Call)| {
        let Arguments::Glyph { glyph, .. } = call.arguments else { return None };
        (recording.returns.get(at).map(|returned| returned.value) != call.value).then_some(glyph)
    };
    case.calls().enumerate().filter_map(wrong_glyph).collect()
}

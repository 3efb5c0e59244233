//! What a whole case comes to, given the bugs on each of its calls.

use std::mem::discriminant;

use super::call::{self, CallContext, ProjectContext};
use crate::grade::bug::{Bug, Symptom};
use crate::grade::course::{Arguments, Call, CaseStep, Function, FunctionCase};
use crate::grade::driver::record::{Callee, Limit, PointerTarget, Recording, Why};
use crate::process::confinement::Excess;

/// A case that has been run.
#[derive(Debug)]
pub struct Trial {
    pub case: FunctionCase,
    pub result: CaseResult,
    /// The bugs that the case showed in other functions. Some show only so: a spare row
    /// of `load_board`'s is no leak until `free_game` has run.
    pub strays: Vec<(Function, Evidence)>,
    /// The start of what it printed, other than a board.
    pub prints: String,
    /// Whether it left something that a later call in the same process could notice.
    pub has_left_state: bool,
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
    /// The case says nothing, because building its input took too much time or memory.
    SetupUnfinished,
    /// The case says nothing, and others have checked what it was for.
    Replaced,
}

#[derive(Debug, Default)]
pub struct Evidence {
    pub bugs: Vec<Bug>,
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
        let mut result = check(shared, &case, recording, &mut strays);
        if let CaseResult::Failed(_) = result
            && let Some((culprit, evidence)) = left_dangling(shared, &case, recording)
        {
            strays.push((culprit, evidence));
            result = CaseResult::SetupFailed(culprit);
        }
        let prints =
            case.calls().last().map(|last| call::prints(last, recording)).unwrap_or_default();
        Self { case, result, strays, prints, has_left_state: recording.has_left_state }
    }

    /// A trial whose result is known from elsewhere.
    pub fn known(case: FunctionCase, result: CaseResult) -> Self {
        Self { case, result, strays: Vec::new(), prints: String::new(), has_left_state: false }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.result, CaseResult::Passed { .. })
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.result, CaseResult::Failed(_))
    }

    /// Whether it failed in a way that does not leave the results right.
    pub fn has_failed_gravely(&self) -> bool {
        let CaseResult::Failed(evidence) = &self.result else { return false };
        evidence.bugs.iter().any(|bug| !bug.is_mild())
    }

    pub fn is_unfinished(&self) -> bool {
        matches!(self.result, CaseResult::Unfinished(_) | CaseResult::SetupUnfinished)
    }

    /// Whether the function never got its input.
    pub fn has_failed_setup(&self) -> bool {
        matches!(self.result, CaseResult::SetupFailed(_) | CaseResult::SetupUnfinished)
    }

    /// If it is unfinished for steps or time: which, and the steps that it had taken.
    pub fn overrun(&self) -> Option<(Limit, usize)> {
        if let CaseResult::Unfinished(evidence) = &self.result { evidence.overrun } else { None }
    }

    /// What went wrong, whether or not that proves a bug.
    pub fn into_evidence(self) -> Option<Evidence> {
        match self.result {
            CaseResult::Failed(evidence) | CaseResult::Unfinished(evidence) => Some(evidence),
            _ => None,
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
    let mut returns = recording.returns.iter();
    let (mut failed_setup, mut returned_wrong_result, mut is_all_right) = (None, false, true);
    for (index, step) in case.steps.iter().enumerate() {
        let CaseStep::Call(call) = step else { continue };
        let context = CallContext { shared, case, call, recording };
        let (returned, is_judged) = (returns.next(), call.function == case.function);
        let bugs = call::bugs(&context, returned);
        let is_grave = bugs.iter().any(|(_, bug)| !bug.is_mild());
        is_all_right &= !is_grave;
        for (culprit, bug) in bugs {
            let bug = Bug { step: index, ..bug };
            let called = call::callees(&context, returned);
            if culprit == case.function {
                evidence.bugs.push(bug);
                evidence.called.extend(called);
            } else if is_all_right {
                strays.push((culprit, Evidence { bugs: vec![bug], called, ..Evidence::default() }));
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
    }
    evidence.overrun = recording.stop.as_ref().and_then(|stop| match stop.why {
        Why::Overran { limit, .. } => Some((limit, stop.steps)),
        _ => None,
    });
    evidence.wrong_glyphs = wrong_glyphs(case, recording);
    let is_complete = recording.returns.len() == case.calls().count();
    let is_slow = !is_complete && !returned_wrong_result && may_be_slowness(case, recording);
    let has_passed = is_complete && evidence.bugs.is_empty();
    match failed_setup {
        Some(_) if is_slow => CaseResult::SetupUnfinished,
        // The others get a game of the driver's after the setup. `free_game` gets the wrong one.
        Some(function) if !has_passed || case.function == Function::Free => {
            CaseResult::SetupFailed(function)
        }
        _ if evidence.bugs.is_empty() => CaseResult::Passed { steps, is_noisy },
        _ if is_slow => CaseResult::Unfinished(evidence),
        _ => CaseResult::Failed(evidence),
    }
}

/// A game with no snakes may have any pointer in `snakes`, until `free_game` frees that pointer.
/// The bug is then in the function that left it.
fn left_dangling(
    shared: ProjectContext<'_>,
    case: &FunctionCase,
    recording: &Recording,
) -> Option<(Function, Evidence)> {
    let Why::Free { target } = recording.stop.as_ref()?.why else { return None };
    let returned = recording.returns.last()?;
    let game = returned.game.as_ref()?;
    let mut calls = case.calls().skip(recording.returns.len() - 1);
    let (call, freeing) = (calls.next()?, calls.next()?);
    let is_snakes = match (game.snake_array, target) {
        (PointerTarget::Heap(left), PointerTarget::Heap(freed)) => left.freed_at == freed.freed_at,
        (left, freed) => discriminant(&left) == discriminant(&freed),
    };
    let is_dangling = is_snakes && !call::is_usable(game.snake_array, false);
    if freeing.function != Function::Free || game.snake_count != 0 || !is_dangling {
        return None;
    }
    let context = CallContext { shared, case, call, recording };
    let step = case.steps.len().checked_sub(2)?;
    let bug = Bug { step, ..context.bug(Symptom::DanglingSnakes(game.snake_array)) };
    let (bugs, called) = (vec![bug], returned.called.clone());
    Some((call.function, Evidence { bugs, called, ..Evidence::default() }))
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

//! From blame to a grade.

use std::collections::BTreeSet;

use anyhow::Result;
use snake::judge::{Case, count};

use super::backstop::Backstop;
use super::blame::Blame;
use super::case::{CaseResult, Trial};
use super::examiner::Examiner;
use super::{Judgement, Replays};
use crate::grade::bug::{Bug, BugKind};
use crate::grade::compile::{BuildError, Project};
use crate::grade::course::{CaseStep, Function, FunctionCase, Unit};
use crate::grade::explain::{self, Replay};
use crate::grade::finding::Finding;
use crate::grade::result::{Blocker, FunctionGrade, Grade, Status};

/// A function's later bugs are mostly the first one again.
const MAX_FINDINGS: usize = 5;

pub fn grade(judgement: &Judgement<'_>, replays: &Replays) -> Grade {
    let Judgement { examiner: Examiner { project, .. }, examinations, blames, .. } = judgement;
    let mut grade = Grade { edition: Some(project.interface.edition), ..Grade::default() };
    // The course's own functions are no part of the grade, and one is shown only if it harms another.
    for (given, blame) in blames.range(Function::Food..) {
        if blames.values().any(|other| blockers(other).contains(given)) {
            grade.errors.extend(findings(project, blame, &[], None).into_iter().take(1));
        }
    }
    for (&function, _) in examinations.range(..Function::Food) {
        grade.functions.push(function_grade(judgement, function, replays.get(&function)));
    }
    for error in &project.errors {
        let (faulty, findings) = explained(project, error);
        // The tests include the game's source, and so repeat its errors.
        let is_first = project.error(error.unit).is_some_and(|first| first.file == error.file);
        let is_shown = faulty.is_some_and(|function| examinations.contains_key(&function));
        // A function that was left out cannot show its error, which matters only if it stops the game.
        let is_due = error.unit == Unit::Game || faulty.is_none();
        if is_first && !is_shown && is_due {
            grade.errors.extend(findings);
        }
    }
    grade
}

/// How `main` fails on a grader's own board, if it does.
pub fn on_board(examiner: &Examiner<'_>, board: &Case) -> Result<Option<Finding>> {
    if !examiner.project.can_run(Function::Main) {
        let message = "main is not written, or does not compile";
        return Ok(Some(Finding::new(BugKind::Compile, message)));
    }
    let case = examiner.cases.graders_board(board);
    let trial = examiner.try_cases(vec![case.clone()])?.pop();
    let bugs = trial.and_then(Trial::into_evidence).unwrap_or_default().bugs;
    // A leak costs points under its own task, and here only the board counts.
    let bug = bugs.iter().find(|bug| !bug.is_mild());
    Ok(bug.map(|bug| explain::of_call(examiner.project, &case, bug, None, &[])))
}

/// One finding of each kind for each line. `replay` is that of the first bug.
fn findings(
    project: &Project<'_>,
    blame: &Blame,
    trials: &[Trial],
    mut replay: Option<&Replay>,
) -> Vec<Finding> {
    let passed = trials.iter().filter(|trial| trial.has_passed() && trial.case.is_small());
    let passed = Vec::from_iter(passed.filter_map(|trial| trial.case.sample.as_ref()));
    let mut shown: Vec<&Bug> = Vec::new();
    let mut findings = Vec::new();
    for (case, bug) in &blame.own {
        // Each of a weak test's bugs is about a different wrong helper.
        let is_repeat =
            bug.kind() != BugKind::WeakTest && shown.iter().any(|earlier| earlier.is_like(bug));
        if !is_repeat && shown.len() < MAX_FINDINGS {
            shown.push(bug);
            findings.push(explain::of_call(project, case, bug, replay.take(), &passed));
        }
    }
    findings
}

/// The functions whose bugs cost a function points.
fn blockers(blame: &Blame) -> BTreeSet<Function> {
    let lenders = blame.borrowed.iter().map(|&(function, _)| function);
    blame.causes.iter().copied().chain(lenders).collect()
}

/// The description of a board on which `function` was checked neither alone nor in the program.
fn unchecked_board(
    project: &Project<'_>,
    function: Function,
    trials: &[Trial],
    backstop: &Backstop,
) -> Option<String> {
    match backstop {
        Backstop::Passed if project.reaches(Function::Main, function) => None,
        Backstop::Stopped(board) if function == Function::Main => Some(board.clone()),
        _ => {
            let unfinished = trials.iter().find(|trial| trial.is_unfinished())?;
            Some(unfinished.case.sample.as_ref()?.about.clone())
        }
    }
}

/// The kinds of a function's bugs, if they all leave its results right.
fn mild_bugs(blame: &Blame) -> Vec<BugKind> {
    let own = blame.own.iter().map(|(_, bug)| bug.kind());
    let kinds = BTreeSet::from_iter(own.chain(blame.borrowed.iter().map(|&(_, kind)| kind)));
    let are_all_mild =
        blame.causes.is_empty() && kinds.iter().all(|kind| kind.leaves_results_right());
    if are_all_mild { Vec::from_iter(kinds) } else { Vec::new() }
}

fn blocked_by(project: &Project<'_>, causes: impl IntoIterator<Item = Function>) -> Status {
    let blocker = |cause: Function| match project.start_of(cause) {
        Some(place) if cause == Function::Food => Blocker { function: None, name: place.shown },
        _ => Blocker { function: Some(cause), name: project.name(cause) },
    };
    Status::Blocked(causes.into_iter().map(blocker).collect())
}

fn function_grade(
    judgement: &Judgement<'_>,
    function: Function,
    replay: Option<&Replay>,
) -> FunctionGrade {
    let Judgement { examiner, examinations, blames, backstop } = judgement;
    let project = examiner.project;
    let name = project.name(function);
    let trials = examinations.get(&function).map_or(&[][..], Vec::as_slice);
    let blameless = Blame::default();
    let blame = blames.get(&function).unwrap_or(&blameless);
    let mut findings = Vec::new();
    let mut notes = Vec::new();
    let is_stub = project.definition(function).is_some() && !project.is_written(function);
    let status = if let Some(error) = project.error(function.unit()) {
        match explained(project, error) {
            (Some(faulty), errors) if faulty == function => {
                findings = errors;
                Status::Failed
            }
            _ if is_stub => Status::NotWritten,
            (Some(faulty), _) => blocked_by(project, [faulty]),
            (None, _) => {
                Status::Blocked(vec![Blocker { function: None, name: error.file.clone() }])
            }
        }
    } else if !project.is_written(function) {
        Status::NotWritten
    } else if !project.is_callable(function) {
        notes.push(format!(
            "{name} does not take and return what the starter's does, so it is tried only through \
             its callers"
        ));
        if function.is_optional() { Status::OwnDesign } else { Status::NotWritten }
    } else if blame.has_own_design {
        findings = self::findings(project, blame, trials, replay);
        notes.extend(findings.first().map(|first| own_design_note(&name, first)));
        Status::OwnDesign
    } else if !blame.own.is_empty() {
        findings = self::findings(project, blame, trials, replay);
        Status::Failed
    } else if !blockers(blame).is_empty() {
        blocked_by(project, blockers(blame))
    } else {
        match (function, examiner.cases.conventions.misleads_print) {
            (Function::Print, Some(maker)) => blocked_by(project, [maker]),
            (Function::Test(helper), _) if trials.is_empty() => {
                blocked_by(project, [Function::Helper(helper)])
            }
            _ => {
                let noisy = judgement.noisy_case(function);
                notes.extend(noisy.map(|case| explain::noise::note(project, case, replay)));
                unchecked_board(project, function, trials, backstop)
                    .map_or(Status::Passed, Status::Unchecked)
            }
        }
    };
    let is_right_so_far = matches!(status, Status::Passed | Status::Unchecked(_));
    FunctionGrade {
        function,
        name,
        step: project.interface.step(function),
        weight: function.weight().into(),
        share: f64::from(is_right_so_far),
        status,
        mild_bugs: mild_bugs(blame),
        findings,
        notes,
        prints: if is_right_so_far { first_prints(trials) } else { None },
        case: case_to_debug(trials, blame),
    }
}

fn own_design_note(name: &str, first: &Finding) -> String {
    format!(
        "{name} does not do what the starter's comment asks: {}. The course does not grade it, so \
         only the functions that call it count.",
        first.message
    )
}

/// The case of the function's first bug, or else the first that it is blocked on, or else its first.
fn case_to_debug(trials: &[Trial], blame: &Blame) -> Option<FunctionCase> {
    let blocked = trials.iter().find_map(|Trial { case, result, .. }| match result {
        CaseResult::Failed(evidence) => Some((case, evidence.bugs.first()?.step)),
        _ => None,
    });
    let passed = trials.iter().find(|trial| trial.has_passed()).and_then(|Trial { case, .. }| {
        let is_judged =
            |step: &CaseStep| matches!(step, CaseStep::Call(call) if call.function == case.function);
        Some((case, case.steps.iter().position(is_judged)?))
    });
    let (case, step) =
        blame.own.first().map(|(case, bug)| (case, bug.step)).or(blocked).or(passed)?;
    Some(case.up_to(step))
}

/// The findings for a file's errors, and the function in which the first lies.
fn explained(project: &Project<'_>, error: &BuildError) -> (Option<Function>, Vec<Finding>) {
    let findings = explain::of_errors(project, &error.bugs);
    if error.unit == Unit::Main {
        return (Some(Function::Main), findings);
    }
    let around = findings.first().and_then(|first| project.around(first.place.as_ref()?));
    (around.and_then(|around| project.interface.named(&around.name)), findings)
}

fn first_prints(trials: &[Trial]) -> Option<(String, String)> {
    let Trial { case, prints, .. } = trials.iter().find(|trial| !trial.prints.trim().is_empty())?;
    let calls = Vec::from_iter(case.calls().filter(|call| call.function == case.function));
    let input = match calls[..] {
        [first, ..] if first.about.is_empty() => format!("with {}", count(calls.len(), "call")),
        [only] => format!("on {}", only.about),
        _ => format!("with {} calls, the first on {}", calls.len(), calls.first()?.about),
    };
    Some((input, prints.clone()))
}

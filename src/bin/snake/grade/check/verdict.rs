//! From blame to a grade.

use std::collections::BTreeSet;

use anyhow::Result;
use snake::judge::{Case, count};

use super::backstop::Backstop;
use super::blame::{Blame, Blames};
use super::case::{CaseResult, Trial};
use super::examiner::{Examinations, Examiner};
use super::shown::{distinct_findings, with_comparison};
use crate::grade::compile::{BuildError, Project};
use crate::grade::course::{CaseStep, Function, FunctionCase, Unit};
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::help::Help;
use crate::grade::result::{Blocker, FunctionGrade, Grade, Status};

pub fn grade(
    examiner: &Examiner<'_>,
    examinations: &Examinations,
    mut blames: Blames,
    backstop: &Backstop,
) -> Grade {
    let project = examiner.project;
    let mut grade = Grade { edition: Some(project.interface.edition), ..Grade::default() };
    // The course's own functions are no part of the grade, and one is shown only if it harms another.
    for given in Function::all().filter(|function| function.is_given()) {
        let is_cause = |blame: &Blame| blockers(blame).contains(&given);
        if blames.values().any(is_cause) {
            let own = blames.get_mut(&given).map(|blame| std::mem::take(&mut blame.own));
            let findings = distinct_findings(project, given, own.unwrap_or_default());
            let help = if given == Function::Food {
                Help::RestoreGivenFile
            } else {
                Help::RestoreGivenFunction
            };
            grade.errors.extend(findings.into_iter().take(1).map(|finding| finding.help(help)));
        }
    }
    for (&function, trials) in examinations.range(..Function::Food) {
        let blame = blames.remove(&function).unwrap_or_default();
        let unchecked = unchecked_board(project, function, trials, backstop);
        grade.functions.push(function_grade(examiner, function, trials, blame, unchecked));
    }
    for error in &project.errors {
        // The tests include the game's source, and so repeat its errors.
        let is_first = project.error(error.unit).is_some_and(|first| first.file == error.file);
        let is_shown =
            function_with(project, error).is_some_and(|it| examinations.contains_key(&it));
        // A function that was left out cannot show its error, which matters only if it stops the game.
        let is_due = error.unit == Unit::Game || function_with(project, error).is_none();
        if is_first && !is_shown && is_due {
            grade.errors.extend(error.findings.iter().cloned());
        }
    }
    grade
}

/// How `main` fails on a grader's own board, if it does.
pub fn on_board(examiner: &Examiner<'_>, board: &Case) -> Result<Option<Finding>> {
    if !examiner.project.can_run(Function::Main) {
        let message = "main is not written, or does not compile";
        return Ok(Some(Finding::new(FindingKind::Compile, message)));
    }
    let trial = examiner.try_cases(vec![examiner.cases.graders_board(board)])?.pop();
    let findings = trial.and_then(Trial::into_evidence).unwrap_or_default().findings;
    // A leak costs points under its own task, and here only the board counts.
    let finding = findings.into_iter().find(|finding| !finding.kind.leaves_results_right());
    Ok(finding.map(|finding| with_comparison(finding, examiner.project.interface.edition)))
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
fn mild_bugs(blame: &Blame) -> Vec<FindingKind> {
    let own = blame.own.iter().map(|(_, finding)| finding.kind);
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
    examiner: &Examiner<'_>,
    function: Function,
    trials: &[Trial],
    mut blame: Blame,
    unchecked_board: Option<String>,
) -> FunctionGrade {
    let project = examiner.project;
    let name = project.name(function);
    if blame.has_own_design && blame.own.iter().any(|(_, bug)| bug.kind.leaves_results_right()) {
        // A leak is a bug under any contract.
        blame.own.retain(|(_, bug)| bug.kind.leaves_results_right());
        blame.has_own_design = false;
    }
    let case = case_to_debug(trials, &blame);
    let mild_bugs = mild_bugs(&blame);
    let mut findings = Vec::new();
    let mut notes = Vec::new();
    let is_stub = project.definition(function).is_some() && !project.is_written(function);
    let status = if let Some(error) = project.error(function.unit()) {
        match function_with(project, error) {
            Some(faulty) if faulty == function => {
                findings.clone_from(&error.findings);
                Status::Failed
            }
            _ if is_stub => Status::NotWritten,
            Some(faulty) => blocked_by(project, [faulty]),
            None => Status::Blocked(vec![Blocker { function: None, name: error.file.clone() }]),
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
        findings = distinct_findings(project, function, blame.own);
        notes.extend(findings.first().map(|first| own_design_note(&name, first)));
        Status::OwnDesign
    } else if !blame.own.is_empty() {
        findings = distinct_findings(project, function, blame.own);
        Status::Failed
    } else if !blockers(&blame).is_empty() {
        blocked_by(project, blockers(&blame))
    } else {
        match (function, examiner.cases.conventions.misleads_print) {
            (Function::Print, Some(maker)) => blocked_by(project, [maker]),
            (Function::Test(helper), _) if trials.is_empty() => {
                blocked_by(project, [Function::Helper(helper)])
            }
            _ => {
                notes.extend(noise_note(trials));
                unchecked_board.map_or(Status::Passed, Status::Unchecked)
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
        mild_bugs,
        findings,
        notes,
        prints: if is_right_so_far { first_prints(trials) } else { None },
        case,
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
        CaseResult::Failed(evidence) => Some((case, evidence.findings.first()?.step)),
        _ => None,
    });
    let passed = trials.iter().find(|it| it.has_passed()).and_then(|Trial { case, .. }| {
        let is_judged =
            |it: &CaseStep| matches!(it, CaseStep::Call(call) if call.function == case.function);
        Some((case, case.steps.iter().position(is_judged)?))
    });
    let (case, step) =
        blame.own.first().map(|(case, it)| (case, it.step)).or(blocked).or(passed)?;
    Some(FunctionCase { steps: case.steps[..=step].to_vec(), ..case.clone() })
}

/// The function in which a file's first compile error lies.
fn function_with(project: &Project<'_>, error: &BuildError) -> Option<Function> {
    if error.unit == Unit::Main {
        return Some(Function::Main);
    }
    project.interface.named(&project.around(error.findings.first()?.place.as_ref()?)?.name)
}

fn noise_note(trials: &[Trial]) -> Option<String> {
    let is_noisy = |it: &Trial| matches!(it.result, CaseResult::Passed { is_noisy: true, .. });
    let note = "the program prints other text on standard output besides the board, which the \
                course's tests would count; print that to stderr";
    trials.iter().any(is_noisy).then(|| note.to_owned())
}

fn first_prints(trials: &[Trial]) -> Option<(String, String)> {
    let Trial { case, prints, .. } = trials.iter().find(|it| !it.prints.trim().is_empty())?;
    let calls = Vec::from_iter(case.calls().filter(|call| call.function == case.function));
    let input = match calls[..] {
        [first, ..] if first.about.is_empty() => format!("with {}", count(calls.len(), "call")),
        [only] => format!("on {}", only.about),
        _ => format!("with {} calls, the first on {}", calls.len(), calls.first()?.about),
    };
    Some((input, prints.clone()))
}

//! From blame to a grade.

use std::sync::Arc;

use anyhow::Result;
use snake::Game;
use snake::judge::compare::{Comparison, Rule};
use snake::judge::{Case, count};

use super::blame::{Blame, Blames};
use super::case::{CaseResult, Trial};
use super::examiner::{Examinations, Examiner};
use crate::grade::compile::{BuildError, Project};
use crate::grade::course::{CaseStep, CourseEdition, Function, FunctionCase, Helper, Unit};
use crate::grade::finding::{Finding, FindingKind, WrongBoard};
use crate::grade::help::Help;
use crate::grade::result::{Blocker, FunctionGrade, Grade, Status};
use crate::grade::source::{Definition, Place};

/// A function's later findings are mostly the first one again.
const MAX_FINDINGS: usize = 5;
const MAX_WARNINGS: usize = 2;

pub fn grade(examiner: &Examiner<'_>, examinations: &Examinations, mut blames: Blames) -> Grade {
    let project = examiner.project;
    let mut grade = Grade { edition: Some(project.interface.edition), ..Grade::default() };
    // The course's own function is no part of the grade, and is shown only if it breaks another.
    let of_food = blames.remove(&Function::Food).unwrap_or_default();
    if blames.values().any(|blame| blame.causes.contains(&Function::Food)) {
        let first = distinct_findings(project, Function::Food, of_food).into_iter().take(1);
        grade.errors.extend(first.map(|finding| finding.help(Help::RestoreGivenFile)));
    }
    for (&function, trials) in examinations.range(..Function::Food) {
        let blame = blames.remove(&function).unwrap_or_default();
        grade.functions.push(function_grade(examiner, function, trials, blame));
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

fn function_grade(
    examiner: &Examiner<'_>,
    function: Function,
    trials: &[Trial],
    blame: Blame,
) -> FunctionGrade {
    let project = examiner.project;
    let (name, case) = (project.name(function), case_to_debug(trials, &blame));
    let (mut findings, mut notes) = (Vec::new(), Vec::new());
    let blocked_by = |causes: Vec<Function>| {
        let blocker = |cause| match project.start_of(cause).filter(|_| cause == Function::Food) {
            Some(place) => Blocker { function: None, name: place.shown },
            None => Blocker { function: Some(cause), name: project.name(cause) },
        };
        Status::Blocked(causes.into_iter().map(blocker).collect())
    };
    let is_nearly_right = !blame.own.is_empty()
        && blame.own.iter().all(|(_, finding)| finding.kind.leaves_results_right())
        && blame.causes.is_empty();
    let is_stub = project.definition(function).is_some() && !project.is_written(function);
    let status = if let Some(error) = project.error(function.unit()) {
        match function_with(project, error) {
            Some(faulty) if faulty == function => {
                findings.clone_from(&error.findings);
                Status::Failed
            }
            _ if is_stub => Status::NotWritten,
            Some(faulty) => blocked_by(vec![faulty]),
            None => Status::Blocked(vec![Blocker { function: None, name: error.file.clone() }]),
        }
    } else if !project.is_written(function) {
        Status::NotWritten
    } else if !project.is_callable(function) {
        notes.push(format!(
            "{name} does not take and return what the starter's does, so it is tried only through \
             its callers"
        ));
        Status::NotWritten
    } else if !blame.own.is_empty() {
        findings = distinct_findings(project, function, blame);
        Status::Failed
    } else if !blame.causes.is_empty() {
        blocked_by(Vec::from_iter(blame.causes))
    } else {
        match (function, examiner.cases.conventions.misleads_print) {
            (Function::Print, Some(maker)) => blocked_by(vec![maker]),
            (Function::Test(it), _) if trials.is_empty() => blocked_by(vec![Function::Helper(it)]),
            _ => {
                notes.extend(noise_note(trials));
                Status::Passed
            }
        }
    };
    let step = project.interface.step(function);
    let passed = if status == Status::Passed { trials } else { &[] };
    let (size_note, prints) = (size_note(&name, passed), first_prints(passed));
    FunctionGrade {
        function,
        name,
        step,
        weight: function.weight().into(),
        share: f64::from(status == Status::Passed),
        status,
        is_nearly_right,
        findings,
        notes,
        size_note,
        prints,
        case,
    }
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

/// One finding of each kind for each line.
fn distinct_findings(project: &Project<'_>, function: Function, blame: Blame) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for (case, mut finding) in blame.own {
        // Each of a weak test's findings is about a different wrong helper.
        let is_repeat = finding.kind != FindingKind::WeakTest
            && findings.iter().any(|earlier| earlier.is_like(&finding));
        if findings.len() == MAX_FINDINGS || is_repeat {
            continue;
        }
        let replaced = Helper::ALL.into_iter().filter(|&helper| case.stands_in_for(helper));
        let replaced = Vec::from_iter(replaced.map(|it| project.name(Function::Helper(it))));
        if function.unit() != Unit::Tests && !replaced.is_empty() {
            let names = replaced.join(", ");
            finding.notes.push(format!("this happens even with right answers from {names}"));
        }
        findings.push(with_comparison(finding, project.interface.edition));
    }
    if let Some(first) = findings.first_mut().filter(|first| !first.kind.leaves_results_right()) {
        // The helpers that the student added count as a part of the function.
        let is_own = |it: &Definition| !project.is_anothers(function, &it.file, &it.name);
        let own = project.code.with_callees_where(&project.name(function), is_own);
        let is_in_it =
            |at: &Place| project.around(at).is_some_and(|it| own.iter().any(|own| own.is(it)));
        let in_it = project.warnings.iter().filter(|(at, _)| is_in_it(at));
        first.warnings.extend(in_it.take(MAX_WARNINGS).cloned());
    }
    findings
}

/// Compares a finding's wrong board with the right one, and names the rule that it breaks.
fn with_comparison(mut finding: Finding, edition: CourseEdition) -> Finding {
    let Some(WrongBoard { expected, actual, is_printed, is_a_tick }) = finding.wrong_board.take()
    else {
        return finding;
    };
    let load = |text: &[u8]| snake::Loader::new().edition(edition.boards().edition).read(text);
    let compare = || load(&expected).and_then(|board| Comparison::new(board, &*actual)).ok();
    let explained = finding.board.as_ref().filter(|_| is_a_tick).and_then(|before| {
        let mut comparison = compare()?;
        comparison.explain(&load(before).and_then(Game::new).ok()?).ok()?;
        // After the first tick, the board alone tells neither the snakes' order nor the seed, so
        // the explanation may doubt our own expected board.
        comparison.findings.iter().all(|found| found.rule != Rule::Reference).then_some(comparison)
    });
    // The comparison's own words are about a tick and its output.
    let unexplained = || {
        let mut comparison = compare()?;
        comparison.findings.retain(|it| is_printed && (is_a_tick || it.rule == Rule::Layout));
        Some(comparison)
    };
    finding.comparison = explained.or_else(unexplained).map(Arc::new);
    finding
}

fn size_note(name: &str, trials: &[Trial]) -> Option<String> {
    let unfinished = trials.iter().find(|it| matches!(it.result, CaseResult::Unfinished(_)))?;
    let board = &unfinished.case.sample.as_ref()?.about;
    Some(format!(
        "{name} needs too much time or memory to be checked on {board}; that costs no points"
    ))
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

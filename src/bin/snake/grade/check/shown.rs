//! Choosing the findings that are shown, and adding what is too slow to work out for all.

use std::sync::Arc;

use snake::Game;
use snake::judge::compare::{Comparison, Rule};

use crate::grade::compile::Project;
use crate::grade::course::{CourseEdition, Function, FunctionCase, Helper, Unit};
use crate::grade::finding::{Finding, FindingKind, WrongBoard};
use crate::grade::source::Place;

/// A function's later findings are mostly the first one again.
const MAX_FINDINGS: usize = 5;
const MAX_WARNINGS: usize = 2;

/// One finding of each kind for each line.
pub fn distinct_findings(
    project: &Project<'_>,
    function: Function,
    own: Vec<(FunctionCase, Finding)>,
) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for (case, mut finding) in own {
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
        let own = project.parts_of(function);
        let is_in_it =
            |at: &Place| project.around(at).is_some_and(|it| own.iter().any(|own| own.is(it)));
        let in_it = project.warnings.iter().filter(|(at, _)| is_in_it(at));
        first.warnings.extend(in_it.take(MAX_WARNINGS).cloned());
    }
    findings
}

/// Compares a finding's wrong board with the right one, and names the rule that it breaks.
pub fn with_comparison(mut finding: Finding, edition: CourseEdition) -> Finding {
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

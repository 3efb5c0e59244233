//! Deciding whose bug a failure is, so that one cause makes one failure.
//!
//! Each function is first tried alone, and the driver notes which others ran during each call. A
//! failure is a function's own only if none of those is known to be wrong in a way that could
//! have caused it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::case::{CaseResult, Evidence, Trial};
use super::examiner::{Examinations, Examiner};
use super::own_design;
use super::shrink::shrink;
use crate::grade::bug::{Bug, BugKind};
use crate::grade::course::{Call, CaseStep, Function, FunctionCase, Helper};
use crate::grade::driver::record::Callee;

/// What a function's failures come to.
#[derive(Default)]
pub struct Blame {
    /// Its own bugs, each with the case that shows it, the gravest and smallest first.
    pub own: Vec<(FunctionCase, Bug)>,
    /// The other functions that make it fail.
    pub causes: BTreeSet<Function>,
    /// The mild bugs that it shows, and that lie in a function which has no points to lose.
    pub borrowed: BTreeSet<(Function, BugKind)>,
    /// Whether it is an optional function that breaks the starter's contract, and harms no caller.
    pub has_own_design: bool,
    /// Its bugs that lie in a helper of the student's, and that an earlier caller is blamed for.
    shared: Vec<(FunctionCase, Bug)>,
    /// For a helper, the characters that it may get wrong.
    wrong_glyphs: Vec<u8>,
}

impl Blame {
    /// A leak is a bug under any contract.
    pub fn keep_leaks_of_own_design(&mut self) {
        if self.has_own_design && self.own.iter().any(|(_, bug)| bug.is_mild()) {
            self.own.retain(|(_, bug)| bug.is_mild());
            self.has_own_design = false;
        }
    }
}

pub type Blames = BTreeMap<Function, Blame>;

pub fn assign(examiner: &Examiner<'_>, examinations: &Examinations) -> Result<Blames> {
    let mut blamer = Blamer { examiner, examinations, blames: Blames::new() };
    examinations.keys().try_for_each(|&function| blamer.settle(function))?;
    Ok(blamer.blames)
}

struct Blamer<'a> {
    examiner: &'a Examiner<'a>,
    examinations: &'a Examinations,
    blames: Blames,
}

impl Blamer<'_> {
    /// Works out the blame of `function`, after that of the functions which it called.
    fn settle(&mut self, function: Function) -> Result<()> {
        let (Some(trials), None) = (self.examinations.get(&function), self.blames.get(&function))
        else {
            return Ok(());
        };
        // Insert an empty result first, so that mutual recursion ends.
        self.blames.insert(function, Blame::default());
        let mut blame = self.blame_of(function, trials)?;
        blame.has_own_design = match &self.examiner.cases.conventions.own_designs {
            Some(known) => known.contains(&function) && !blame.own.is_empty(),
            None => {
                own_design::is_shown(self.examiner.project, self.examinations, function, &blame.own)
            }
        };
        let is_helper = |cause: &Function| matches!(cause, Function::Helper(_));
        if blame.own.is_empty() && blame.causes.iter().any(is_helper) && !is_helper(&function) {
            let retried = self.retry_with_right_helpers(function, trials)?;
            blame.own = self.blame_of(function, &retried)?.own;
        }
        if let Some(smallest) = self.shrink_first(&blame, trials)? {
            blame.own.insert(0, smallest);
        }
        self.blames.insert(function, blame);
        Ok(())
    }

    fn blame_of(&mut self, function: Function, trials: &[Trial]) -> Result<Blame> {
        let mut blame = Blame::default();
        for Trial { case, result, .. } in trials {
            match result {
                CaseResult::Failed(evidence) => {
                    blame.wrong_glyphs.extend(&evidence.wrong_glyphs);
                    evidence.called.iter().try_for_each(|callee| self.settle(callee.function))?;
                    for bug in &evidence.bugs {
                        if let Some(callee) = self.callee_with_mild_bug(case, evidence, bug) {
                            if !self.is_paid_for(evidence, callee) {
                                blame.borrowed.insert((callee, bug.kind()));
                            }
                            continue;
                        }
                        let causes = self.causes(case, evidence, bug);
                        if causes.is_empty() {
                            blame.own.push((case.clone(), bug.clone()));
                        }
                        if self.blamed_for_same_line(function, bug).is_some() {
                            blame.shared.push((case.clone(), bug.clone()));
                        }
                        blame.causes.extend(causes);
                    }
                }
                // A function that was only half tried has not passed.
                CaseResult::SetupFailed(setup) => {
                    self.settle(*setup)?;
                    // If the function that built the input is only blocked, name what blocks it.
                    match self.blames.get(setup) {
                        Some(Blame { own, causes, .. }) if own.is_empty() && !causes.is_empty() => {
                            blame.causes.extend(causes);
                        }
                        _ => blame.causes.extend([setup]),
                    }
                }
                _ => {}
            }
        }
        blame.causes.remove(&function);
        blame.own.sort_by_key(|(case, bug)| {
            (bug.is_mild(), case.is_about_a_missing_file(), case.size())
        });
        Ok(blame)
    }

    /// Runs the failed cases again with our answers in place of each wrong helper's, so that a
    /// wrong helper does not hide a second bug.
    fn retry_with_right_helpers(
        &mut self,
        function: Function,
        earlier: &[Trial],
    ) -> Result<Vec<Trial>> {
        let Examiner { project, cases, .. } = self.examiner;
        let mut stand_ins = Vec::new();
        for helper in Helper::ALL {
            let function = Function::Helper(helper);
            self.settle(function)?;
            let is_wrong =
                self.blames.get(&function).is_some_and(|blame| !blame.wrong_glyphs.is_empty());
            if is_wrong || project.is_callable(function) && !project.is_written(function) {
                stand_ins.push(CaseStep::StandIn(helper, cases.table(helper)));
            }
        }
        let all = cases.of(function).into_iter().enumerate();
        let failed = all.filter(|&(at, _)| !earlier.get(at).is_some_and(Trial::has_passed));
        self.examiner.try_cases(failed.map(|(_, case)| case.after(&stand_ins)).collect())
    }

    /// The called function whose mild bug `finding` only shows again. Such a bug blocks nothing.
    fn callee_with_mild_bug(
        &self,
        case: &FunctionCase,
        evidence: &Evidence,
        bug: &Bug,
    ) -> Option<Function> {
        if !matches!(bug.kind(), BugKind::LEAK | BugKind::MissingReturn) {
            return None;
        }
        let has_it = |callee: &Function| {
            let bugs = self.blames.get(callee).map_or(&[][..], |blame| &blame.own);
            *callee != case.function && bugs.iter().any(|(_, other)| other.is_like(bug))
        };
        evidence.called.iter().map(|callee| callee.function).find(has_it)
    }

    /// Whether the mild bug of `culprit` costs points already: its own, or a nearer caller's.
    fn is_paid_for(&self, evidence: &Evidence, culprit: Function) -> bool {
        let pays = |callee: &Callee| {
            let borrowed = self.blames.get(&callee.function).map(|blame| &blame.borrowed);
            callee.function.is_required()
                && borrowed.is_some_and(|all| all.iter().any(|&(other, _)| other == culprit))
        };
        culprit.is_required() || evidence.called.iter().any(pays)
    }

    /// The other functions that could account for `finding`.
    fn causes(&self, case: &FunctionCase, evidence: &Evidence, bug: &Bug) -> BTreeSet<Function> {
        let culprits = evidence.called.iter().filter(|callee| self.could_cause(**callee, case));
        let shared = self.blamed_for_same_line(case.function, bug);
        let mut causes = BTreeSet::from_iter(shared);
        for Callee { function, .. } in culprits {
            match self.blames.get(function) {
                Some(blame) if blame.own.is_empty() && !blame.shared.is_empty() => {
                    causes.extend(blame.causes.iter().filter(|&&cause| cause != case.function));
                }
                _ => causes.extend([function]),
            }
        }
        causes
    }

    fn could_cause(&self, callee: Callee, case: &FunctionCase) -> bool {
        let Callee { function, glyph } = callee;
        let has_stand_in =
            matches!(function, Function::Helper(helper) if case.stands_in_for(helper));
        if function == case.function || has_stand_in {
            return false;
        }
        let explains = |blame: &Blame| {
            blame.own.iter().chain(&blame.shared).any(|(failed_on, bug)| {
                match (function, bug.kind()) {
                    _ if blame.has_own_design => false,
                    (_, kind) if kind.leaves_results_right() => false,
                    (Function::Helper(_), _) => blame.wrong_glyphs.contains(&glyph),
                    (Function::Load, _)
                        if failed_on.is_about_a_missing_file()
                            != case.is_about_a_missing_file() =>
                    {
                        false
                    }
                    // The program calls each of the graded functions once, apart from `read_line`.
                    _ if bug.needs_earlier_calls => {
                        case.function != Function::Main
                            || !function.is_required()
                            || function == Function::ReadLine
                    }
                    (Function::ReadLine, _) => {
                        has_line_as_long(case, failed_on.steps.get(bug.step))
                    }
                    // A bug that needs a large board does not explain a failure on a small one.
                    _ => case.is_about_size() || !failed_on.is_about_size(),
                }
            })
        };
        !self.examiner.project.is_written(function)
            || self.blames.get(&function).is_some_and(explains)
    }

    /// A bug in a helper that the student added shows in all of its callers. Only the first of
    /// them is blamed for it.
    fn blamed_for_same_line(&self, function: Function, bug: &Bug) -> Option<Function> {
        let project = self.examiner.project;
        let around = bug.place.as_ref().and_then(|place| project.around(place));
        let may_be_in_helper = bug.address.is_some()
            || around.is_some_and(|around| project.interface.named(&around.name).is_none());
        // The line of a leak is the one that allocated, which two different leaks may share. And a
        // missing `return` blocks nothing.
        if !may_be_in_helper || matches!(bug.kind(), BugKind::LEAK | BugKind::MissingReturn) {
            return None;
        }
        let has_it = |blame: &Blame| {
            !blame.has_own_design && blame.own.iter().any(|(_, other)| other.is_like(bug))
        };
        let mut others = self.blames.iter().filter(|&(&other, _)| other != function);
        others.find(|(_, blame)| has_it(blame)).map(|(&other, _)| other)
    }

    /// The first bug again, on a smaller input if one shows it.
    fn shrink_first(&self, blame: &Blame, trials: &[Trial]) -> Result<Option<(FunctionCase, Bug)>> {
        let Some((case, first)) = blame.own.first() else { return Ok(None) };
        // Every step toward a smaller hang would have to be waited for.
        if first.kind() == BugKind::Hang || self.examiner.cases.own_board.is_some() {
            return Ok(None);
        }
        let same_bug = |Trial { case, result, .. }: &Trial| {
            let CaseResult::Failed(evidence) = result else { return None };
            let is_same = |other: &&Bug| {
                other.is_like(first)
                    && other.shows_like(first)
                    && self.callee_with_mild_bug(case, evidence, other).is_none()
                    && self.causes(case, evidence, other).is_empty()
            };
            evidence.bugs.iter().find(is_same).cloned()
        };
        let smallest = shrink(self.examiner, case, trials, |trial| same_bug(trial).is_some())?;
        Ok(smallest.and_then(|trial| same_bug(&trial).map(|bug| (trial.case, bug))))
    }
}

/// Whether the board of `case` has a row as long as the line that the step `read` failed on.
/// Lines are tried from the shortest up, so shorter ones are known to be read well.
fn has_line_as_long(case: &FunctionCase, read: Option<&CaseStep>) -> bool {
    match (read, &case.sample) {
        (Some(CaseStep::Call(Call { text: Some(line), .. })), Some(sample)) => {
            sample.state.width() + 1 >= line.len()
        }
        _ => true,
    }
}

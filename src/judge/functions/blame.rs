//! Deciding whose fault a failure is, so that one cause makes one failure.
//!
//! Each function is first tried alone, and the driver notes which others ran during each call. A
//! failure is a function's own only if none of those is known to be wrong in a way that could
//! have caused it.

use std::collections::{BTreeMap, BTreeSet};

use super::case::{Call, Case, Step};
use super::check::{Failure, Outcome};
use super::examine::{Examination, Examiner};
use super::finding::{Finding, Kind};
use super::function::{Function, Helper};
use crate::judge::ProblemError;

/// What a function's failures come to.
#[derive(Default)]
pub(super) struct Blame {
    /// Its own faults, each with the case that shows it, the gravest and smallest first.
    pub(super) own: Vec<(Case, Finding)>,
    /// The functions through which it fails otherwise.
    pub(super) causes: BTreeSet<Function>,
    /// For a helper, the characters that it may get wrong.
    wrong_glyphs: Vec<u8>,
}

pub(super) struct Blamer<'a> {
    examiner: &'a Examiner<'a>,
    examinations: &'a [Examination],
    blames: BTreeMap<Function, Blame>,
}

impl<'a> Blamer<'a> {
    pub(super) fn blame_all(
        examiner: &'a Examiner<'a>,
        examinations: &'a [Examination],
    ) -> Result<BTreeMap<Function, Blame>, ProblemError> {
        let mut blamer = Self { examiner, examinations, blames: BTreeMap::new() };
        for examination in examinations {
            blamer.settle(examination.function)?;
        }
        Ok(blamer.blames)
    }

    /// Settles the functions that `function` called, and then `function`.
    fn settle(&mut self, function: Function) -> Result<(), ProblemError> {
        let examination = self.examinations.iter().find(|found| found.function == function);
        let (Some(Examination { results, .. }), None) = (examination, self.blames.get(&function))
        else {
            return Ok(());
        };
        // Functions that call each other find this one innocent for now.
        self.blames.insert(function, Blame::default());
        let mut blame = self.sort_out(function, results)?;
        let is_helper = |cause: &Function| matches!(cause, Function::Helper(_));
        if blame.own.is_empty() && blame.causes.iter().any(is_helper) && !is_helper(&function) {
            blame.own = self.with_right_helpers(function, results)?;
        }
        self.shrink_first(&mut blame, results)?;
        self.blames.insert(function, blame);
        Ok(())
    }

    fn sort_out(
        &mut self,
        function: Function,
        results: &[(Case, Outcome)],
    ) -> Result<Blame, ProblemError> {
        let mut blame = Blame::default();
        let was_judged = results.iter().any(|(_, outcome)| !matches!(outcome, Outcome::Void(_)));
        for (case, outcome) in results {
            match outcome {
                Outcome::Failed(failure) => {
                    blame.wrong_glyphs.extend(&failure.wrong_glyphs);
                    for &(callee, _) in &failure.called {
                        self.settle(callee)?;
                    }
                    for finding in &failure.findings {
                        let causes = self.causes(case, failure, finding);
                        if causes.is_empty() {
                            blame.own.push((case.clone(), finding.clone()));
                        }
                        blame.causes.extend(causes);
                    }
                }
                Outcome::Void(scene_setter) if !was_judged => {
                    self.settle(*scene_setter)?;
                    let behind = self.blames.get(scene_setter).filter(|found| found.own.is_empty());
                    let behind =
                        behind.map(|found| &found.causes).filter(|causes| !causes.is_empty());
                    blame.causes.extend(behind.cloned().unwrap_or([*scene_setter].into()));
                }
                _ => {}
            }
        }
        blame.causes.remove(&function);
        blame.own.sort_by_key(|(case, finding)| (finding.kind.leaves_results_right(), case.size()));
        Ok(blame)
    }

    /// A wrong helper need not hide a second bug: this finds what still fails with our answers in
    /// the helper's place.
    fn with_right_helpers(
        &mut self,
        function: Function,
        before: &[(Case, Outcome)],
    ) -> Result<Vec<(Case, Finding)>, ProblemError> {
        for helper in Helper::ALL {
            self.settle(Function::Helper(helper))?;
        }
        let is_wrong = |&helper: &Helper| {
            let (function, examiner) = (Function::Helper(helper), self.examiner);
            let has_failed =
                self.blames.get(&function).is_some_and(|blame| !blame.wrong_glyphs.is_empty());
            has_failed || examiner.is_callable(function) && !examiner.project.is_written(function)
        };
        let wrong = Vec::from_iter(Helper::ALL.into_iter().filter(is_wrong));
        let stand_ins =
            Vec::from_iter(wrong.iter().map(|&h| Step::StandIn(h, self.examiner.table(h))));
        // What passed with the student's own helpers is not held against the function.
        let has_passed = |at: usize| matches!(before.get(at), Some((_, Outcome::Passed { .. })));
        let cases = self
            .examiner
            .cases(function)
            .into_iter()
            .enumerate()
            .filter(|&(at, _)| !has_passed(at));
        let results =
            self.examiner.try_cases(cases.map(|(_, case)| case.after(&stand_ins)).collect())?;
        Ok(self.sort_out(function, &results)?.own)
    }

    /// The other functions that could account for `finding`.
    fn causes(&self, case: &Case, failure: &Failure, finding: &Finding) -> BTreeSet<Function> {
        let is_cause = |&&(callee, glyph): &&(Function, u8)| {
            let faults = self.blames.get(&callee).map_or(&[][..], |blame| &blame.own);
            let may_matter = |(failed_on, fault): &(Case, Finding)| match (callee, fault.kind) {
                (Function::Helper(_), _) => self.blames[&callee].wrong_glyphs.contains(&glyph),
                (_, Kind::Leak) => finding.kind == Kind::Leak && finding.place == fault.place,
                (_, Kind::Waste) => false,
                (Function::ReadLine, _) => has_line_as_long(case, failed_on.steps.get(fault.step)),
                _ => case.is_large() || !failed_on.is_large(),
            };
            let has_stand_in =
                matches!(callee, Function::Helper(helper) if case.stands_in_for(helper));
            callee != case.function
                && !has_stand_in
                && (!self.examiner.project.is_written(callee) || faults.iter().any(may_matter))
        };
        let callees = failure.called.iter().filter(is_cause).map(|&(callee, _)| callee);
        callees.chain(self.first_to_show(case.function, finding)).collect()
    }

    /// A bug in a helper of the student's own shows in all who call it, and counts against one.
    fn first_to_show(&self, function: Function, finding: &Finding) -> Option<Function> {
        let holder = self.examiner.around(finding.place.as_ref()?)?;
        let is_the_same = |(_, other): &(Case, Finding)| {
            other.kind == finding.kind && other.place == finding.place
        };
        let is_shared = self.examiner.named(&holder.name).is_none() && finding.kind != Kind::Leak;
        let mut others = self.blames.iter().filter(|&(&other, _)| is_shared && other != function);
        others.find(|(_, blame)| blame.own.iter().any(is_the_same)).map(|(&other, _)| other)
    }

    /// Puts first the smallest input that shows the first fault.
    fn shrink_first(
        &self,
        blame: &mut Blame,
        results: &[(Case, Outcome)],
    ) -> Result<(), ProblemError> {
        // Every step toward a smaller hang would have to be waited for.
        let Some((case, first)) = blame.own.first().filter(|(_, first)| first.kind != Kind::Hang)
        else {
            return Ok(());
        };
        let alike = |case: &Case, outcome: &Outcome| {
            let Outcome::Failed(failure) = outcome else { return None };
            let is_same = |other: &&Finding| {
                (other.kind, &other.place, other.help) == (first.kind, &first.place, first.help)
                    && self.causes(case, failure, other).is_empty()
            };
            failure.findings.iter().find(is_same).cloned()
        };
        let smaller =
            self.examiner.shrink(case, results, &|case, outcome| alike(case, outcome).is_some())?;
        if let Some((case, Some(finding))) =
            smaller.map(|(case, outcome)| (case.clone(), alike(&case, &outcome)))
        {
            blame.own.insert(0, (case, finding));
        }
        Ok(())
    }
}

/// Whether the board of `case` has a row as long as the line that `read` failed on. Lines are
/// tried from the shortest up, so shorter ones are known to be read well.
fn has_line_as_long(case: &Case, read: Option<&Step>) -> bool {
    match (read, &case.sample) {
        (Some(Step::Call(Call { text: Some(line), .. })), Some(sample)) => {
            sample.state.width() + 1 >= line.len()
        }
        _ => true,
    }
}

//! Running cases, and checking each.

use std::collections::BTreeMap;

use anyhow::Result;

use super::call::ProjectContext;
use super::case::Trial;
use crate::grade::compile::Project;
use crate::grade::course::{CaseStep, Cases, Function, FunctionCase, Sample};
use crate::grade::driver::Driver;
use crate::grade::driver::record::Recording;

/// How each function did on its cases, the smallest first. Nobody is blamed yet.
pub type Examinations = BTreeMap<Function, Vec<Trial>>;

pub struct Examiner<'a> {
    pub project: &'a Project<'a>,
    pub driver: &'a dyn Driver,
    pub cases: Cases,
}

impl Examiner<'_> {
    /// There may be fewer trials than cases: see [`Driver::run`].
    pub fn try_cases(&self, cases: Vec<FunctionCase>) -> Result<Vec<Trial>> {
        let recordings = if cases.is_empty() { Vec::new() } else { self.driver.run(&cases)? };
        let runs = cases.into_iter().zip(&recordings);
        Ok(runs.map(|(case, recording)| self.check(case, recording)).collect())
    }

    /// Tries the function of the case `like` on another board, with the same stand-ins and
    /// budget.
    pub fn try_like(&self, like: &FunctionCase, samples: &[Sample]) -> Result<Vec<Trial>> {
        let stand_ins = like.steps.iter().filter(|step| matches!(step, CaseStep::StandIn(..)));
        let stand_ins = Vec::from_iter(stand_ins.cloned());
        let cases = samples.iter().flat_map(|sample| self.cases.like(like, sample));
        let alike = |case| FunctionCase { min_budget: like.min_budget, ..case }.after(&stand_ins);
        self.try_cases(cases.map(alike).collect())
    }

    /// Tries each of the `cases`, even after a hang.
    pub fn try_each(&self, cases: Vec<FunctionCase>) -> Result<Vec<Trial>> {
        let recordings = self.run_past_hangs(&cases)?;
        let runs = cases.into_iter().zip(&recordings);
        Ok(runs.map(|(case, recording)| self.check(case, recording)).collect())
    }

    /// The driver stops at a hang, so this starts it again for the cases after that one.
    pub fn run_past_hangs(&self, cases: &[FunctionCase]) -> Result<Vec<Recording>> {
        let mut recordings = Vec::new();
        while recordings.len() < cases.len() {
            recordings.extend(self.driver.run(&cases[recordings.len()..])?);
        }
        Ok(recordings)
    }

    pub fn check(&self, case: FunctionCase, recording: &Recording) -> Trial {
        let Self { project, driver, .. } = *self;
        Trial::of(
            ProjectContext { project, driver, conventions: &self.cases.conventions },
            case,
            recording,
        )
    }
}

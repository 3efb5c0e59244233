//! All that is known of one bug.

use super::run::misuse::Misuse;
use super::run::{Action, Run};
use crate::grade::bug::{Bug, CompilerMessage, Relation, Symptom};
use crate::grade::compile::Project;
use crate::grade::course::{Call, Function, FunctionCase, Sample};
use crate::grade::source::Place;

pub struct Scene<'a> {
    pub project: &'a Project<'a>,
    pub bug: &'a Bug,
    /// `None` for a bug that showed before anything ran.
    pub case: Option<&'a FunctionCase>,
    /// `None` if the call was not traced.
    pub run: Option<&'a Run<'a>>,
    pub misuse: Option<Misuse<'a>>,
    /// The boards on which the function was right.
    pub passed: &'a [&'a Sample],
}

impl<'a> Scene<'a> {
    pub fn new(
        project: &'a Project<'a>,
        bug: &'a Bug,
        case: Option<&'a FunctionCase>,
        run: Option<&'a Run<'a>>,
    ) -> Self {
        let misuse = run.and_then(|run| Misuse::of(run, bug));
        Self { project, bug, case, run, misuse, passed: &[] }
    }

    pub fn symptom(&self) -> &'a Symptom {
        &self.bug.symptom
    }

    pub fn function(&self) -> Option<Function> {
        Some(self.case?.function)
    }

    /// The name of the function that has the bug.
    pub fn name(&self) -> String {
        self.function().map(|function| self.project.name(function)).unwrap_or_default()
    }

    pub fn call(&self) -> Option<&'a Call> {
        self.case?.judged_call(self.bug.step)
    }

    pub fn actions(&self) -> &'a [Action<'a>] {
        self.run.map_or(&[], Run::actions)
    }

    /// The action at which the call stopped.
    pub fn stopped(&self) -> Option<&'a Action<'a>> {
        self.run?.stopped(self.bug)
    }

    /// The line that allocated the block which the bug is about.
    pub fn allocated_at(&self) -> Option<&'a Place> {
        let mut related = self.bug.related.iter();
        related.find(|(relation, _)| *relation == Relation::Allocated).map(|(_, place)| place)
    }

    /// The compiler's warnings on the lines of `action`.
    pub fn warnings_on(&self, action: &Action<'_>) -> impl Iterator<Item = &'a CompilerMessage> {
        let is_there = |warning: &&CompilerMessage| {
            warning.place.as_ref().is_some_and(|place| action.is_at(place))
        };
        self.project.warnings.iter().filter(is_there)
    }
}

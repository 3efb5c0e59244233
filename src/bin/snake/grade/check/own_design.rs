//! Telling an optional function with a contract of the student's own from one with a bug.

use super::examiner::Examinations;
use crate::grade::bug::Bug;
use crate::grade::compile::Project;
use crate::grade::course::{Function, FunctionCase, Unit};

/// Whether the `failures` of `function` show only that. They do if it is wrong on a small input, and
/// each graded function that uses it is right on all of those, or never needs what it gets wrong.
pub fn is_shown(
    project: &Project<'_>,
    examinations: &Examinations,
    function: Function,
    failures: &[(FunctionCase, Bug)],
) -> bool {
    let is_wrong = |(case, bug): &(FunctionCase, Bug)| !case.is_about_size() && !bug.is_mild();
    if !function.is_optional() || !failures.iter().any(is_wrong) {
        return false;
    }
    let is_caller = |&caller: &Function| {
        caller.is_required() && caller.unit() == Unit::Game && project.reaches(caller, function)
    };
    let is_right = |caller: &Function| {
        let trials = examinations.get(caller).map_or(&[][..], Vec::as_slice);
        let mut small = trials.iter().filter(|trial| !trial.case.is_about_size());
        !trials.is_empty()
            && small.all(|trial| !trial.has_failed_gravely() && !trial.has_failed_setup())
    };
    let callers = Vec::from_iter(project.interface.functions().filter(is_caller));
    let is_never_needed = failures.iter().all(|(case, bug)| case.moves_onto_obstacle(bug.step));
    !callers.is_empty() && (is_never_needed || callers.iter().all(is_right))
}

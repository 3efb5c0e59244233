//! What `--only` and `--debug` name: a function, a task or a step of one.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::course::{Function, Interface, Unit};
use super::result::{FunctionGrade, Grade, Status};

/// Refuses a `name` that no edition has. This needs no build, so a typo is reported at once.
pub fn check_spelling(name: &str) -> Result<()> {
    let known = known_names();
    if known.contains(name) {
        return Ok(());
    }
    let lowercase = name.to_lowercase();
    let likeness = |other: &str| strsim::jaro_winkler(&lowercase, other);
    let same_kind = known.iter().filter(|other| is_number(other) == is_number(name));
    let nearest = same_kind.max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    if let Some(nearest) = nearest {
        bail!("there is no {} {name}; the nearest is {nearest}", noun(name));
    }
    Ok(())
}

/// All that selects a function in some edition.
pub fn known_names() -> BTreeSet<String> {
    let mut known = BTreeSet::new();
    for interface in Interface::each_naming() {
        for function in interface.functions() {
            known.extend(names_for(interface, function));
        }
    }
    known
}

/// The words that select `function`: its name, its step and its task.
fn names_for(interface: Interface, function: Function) -> [String; 3] {
    [interface.name(function), interface.step(function), function.task().number().to_string()]
}

pub fn named(interface: Interface, name: &str) -> impl Iterator<Item = Function> {
    interface
        .functions()
        .filter(move |&function| names_for(interface, function).iter().any(|known| known == name))
}

/// Whether a report on `name` needs the student's tests, in any edition.
pub fn needs_tests(name: &str) -> bool {
    let mut functions = Interface::each_naming().flat_map(|interface| named(interface, name));
    functions.any(|function| function.unit() == Unit::Tests)
}

/// The functions that have to be run for a report on `name`.
///
/// A helper or a test needs only the helpers. Any other function needs the whole game, because one
/// function's cases can show another's bug: some leaks of `load_board` show only in `free_game`.
pub fn needed(interface: Interface, name: &str) -> Vec<Function> {
    let named = Vec::from_iter(named(interface, name));
    if named.is_empty() {
        // Run everything, so that the error in `select` can list all the edition's functions.
        return interface.with_given().collect();
    }
    let needs_game =
        named.iter().any(|function| !matches!(function, Function::Helper(_) | Function::Test(_)));
    let is_needed = |function: &Function| match function {
        Function::Helper(_) => true,
        Function::Test(_) => named.contains(function),
        _ => needs_game,
    };
    interface.with_given().filter(is_needed).collect()
}

/// The functions that `name` stands for. There is at least one.
pub fn select<'a>(grade: &'a Grade, name: &str) -> Result<Vec<&'a FunctionGrade>> {
    let mut selected = Vec::new();
    for graded in &grade.functions {
        let task = graded.function.task().number().to_string();
        if graded.name == name || graded.step == name || task == name {
            selected.push(graded);
        }
    }
    let names = Vec::from_iter(grade.functions.iter().map(|graded| &*graded.name)).join(", ");
    ensure!(!selected.is_empty(), "there is no {} {name}; this edition has {names}", noun(name));
    Ok(selected)
}

/// Whether at least one function passed, and the rest are optional ones that are not written.
pub fn have_passed(selected: &[&FunctionGrade]) -> bool {
    let has_passed =
        |graded: &FunctionGrade| matches!(graded.status, Status::Passed | Status::OwnDesign);
    let is_skipped =
        |graded: &FunctionGrade| graded.status == Status::NotWritten && !graded.is_required();
    selected.iter().any(|graded| has_passed(graded))
        && selected.iter().all(|graded| has_passed(graded) || is_skipped(graded))
}

/// Whether `name` is the number of a task or a step, and not the name of a function.
fn is_number(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit())
}

fn noun(name: &str) -> &'static str {
    if is_number(name) { "task" } else { "function named" }
}

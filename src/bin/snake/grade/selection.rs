//! What `--only` and `--debug` name: a function, or for `--only` also a task or a step of one.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::course::{Function, Interface, Unit};
use super::result::{FunctionGrade, Grade, Status};

/// Refuses a `name` that no edition has. This takes no build, so a typing error costs no time.
pub fn check_spelling(name: &str) -> Result<()> {
    let names = Interface::each_naming().flat_map(|interface| {
        interface.functions().flat_map(move |function| {
            [
                interface.name(function),
                interface.step(function),
                function.task().number().to_string(),
            ]
        })
    });
    let names = BTreeSet::from_iter(names);
    let likeness = |other: &&String| strsim::jaro_winkler(&name.to_lowercase(), other);
    let alike = names.iter().filter(|it| noun(it) == noun(name));
    match alike.max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
        Some(nearest) if !names.contains(name) => {
            bail!("there is no {} {name}; the nearest is {nearest}", noun(name))
        }
        _ => Ok(()),
    }
}

pub fn named(interface: Interface, name: &str) -> impl Iterator<Item = Function> {
    interface.functions().filter(move |&it| {
        [interface.name(it), interface.step(it), it.task().number().to_string()]
            .contains(&name.into())
    })
}

/// Whether a report on `name` needs the student's tests, in any edition.
pub fn needs_tests(name: &str) -> bool {
    Interface::each_naming().flat_map(|it| named(it, name)).any(|it| it.unit() == Unit::Tests)
}

/// The functions that have to be tried for a report on `name`. The helpers and their tests stand
/// apart. The others' cases bear on each other: only `free_game`'s show some leaks of `load_board`.
pub fn needed(interface: Interface, name: &str) -> Vec<Function> {
    let named = Vec::from_iter(named(interface, name));
    let stands_apart = |it: &Function| matches!(it, Function::Helper(_) | Function::Test(_));
    let is_needed = |function: &Function| match function {
        // The error then lists what the edition has.
        _ if named.is_empty() => true,
        Function::Helper(_) => true,
        Function::Test(_) => named.contains(function),
        _ => !named.iter().all(stands_apart),
    };
    interface.with_given().filter(is_needed).collect()
}

/// The functions that `name` stands for. There is at least one.
pub fn select<'a>(grade: &'a Grade, name: &str) -> Result<Vec<&'a FunctionGrade>> {
    let is_named = |it: &&FunctionGrade| {
        it.name == name || it.step == name || it.function.task().number().to_string() == name
    };
    let selected = Vec::from_iter(grade.functions.iter().filter(is_named));
    let names = Vec::from_iter(grade.functions.iter().map(|it| &*it.name)).join(", ");
    ensure!(!selected.is_empty(), "there is no {} {name}; this edition has {names}", noun(name));
    Ok(selected)
}

/// Within a task, an optional function may be left unwritten.
pub fn have_passed(selected: &[&FunctionGrade]) -> bool {
    let is_skipped = |it: &FunctionGrade| it.status == Status::NotWritten && !it.is_required();
    let mut counted = selected.iter().filter(|it| !is_skipped(it)).peekable();
    counted.peek().is_some() && counted.all(|it| it.status == Status::Passed)
}

fn noun(name: &str) -> &'static str {
    if name.starts_with(|first: char| first.is_ascii_digit()) { "task" } else { "function named" }
}

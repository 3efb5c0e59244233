//! What `--only` and `--debug` name: a function, or for `--only` also a task or a step of one.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};

use super::course::Interface;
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
    if names.contains(name) { Ok(()) } else { Err(unknown(name, names.iter())) }
}

/// The functions that `name` stands for. There is at least one.
pub fn select<'a>(grade: &'a Grade, name: &str) -> Result<Vec<&'a FunctionGrade>> {
    let is_named = |it: &&FunctionGrade| {
        it.name == name || it.step == name || it.function.task().number().to_string() == name
    };
    let selected = Vec::from_iter(grade.functions.iter().filter(is_named));
    let names = grade.functions.iter().flat_map(|it| [&it.name, &it.step]);
    if selected.is_empty() { Err(unknown(name, names)) } else { Ok(selected) }
}

/// Within a task, an optional function may be left unwritten.
pub fn have_passed(selected: &[&FunctionGrade]) -> bool {
    let is_skipped =
        |it: &FunctionGrade| it.status == Status::NotWritten && !it.function.is_required();
    let mut counted = selected.iter().filter(|it| !is_skipped(it)).peekable();
    counted.peek().is_some() && counted.all(|it| it.status == Status::Passed)
}

fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> anyhow::Error {
    let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let alike = known.filter(|it| is_number(it) == is_number(name));
    let likeness = |other: &&String| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = alike.max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    let nearest = nearest.map(|it| format!("; the nearest is {it}")).unwrap_or_default();
    anyhow!(
        "there is no {} {name}{nearest}",
        if is_number(name) { "task" } else { "function named" }
    )
}

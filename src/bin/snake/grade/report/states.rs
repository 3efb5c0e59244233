//! The table of each function's state.

use std::path::Path;

use crate::grade::course::Function;
use crate::grade::result::{FunctionGrade, Grade, Status};
use crate::view::escape::printable;
use crate::view::style::{BAD, DOUBTFUL, FAINT, GOOD, paint};
use crate::view::wrap;

/// A line for each function, except that the helpers, and the tests, mostly share one.
pub fn table(whole: &Grade, functions: &[&FunctionGrade], width: usize) -> String {
    let is_same_family = |one: &&_, next: &&_| family(one).is_some() && family(one) == family(next);
    let rows = Vec::from_iter(
        functions.chunk_by(is_same_family).flat_map(|members| rows_of_family(whole, members)),
    );
    let column = rows.iter().map(|(_, name)| name.len()).max().unwrap_or(0) + 2;
    let line = |(grade, name): (&FunctionGrade, String)| {
        let (style, mut state) = match &grade.status {
            Status::Passed => (GOOD, "passed".to_owned()),
            Status::Failed => (BAD, "failed".to_owned()),
            Status::NotWritten => (FAINT, "not written".to_owned()),
            Status::Unchecked(_) => {
                (DOUBTFUL, "right so far; not checked on huge boards".to_owned())
            }
            Status::OwnDesign => (FAINT, "your own design".to_owned()),
            blocked => (DOUBTFUL, format!("blocked by {}", blocked.blocker_names().join(", "))),
        };
        if is_called_optional(whole, grade) {
            state += " (optional)";
        } else if grade.share == 0.5 {
            state += " (half points)";
        } else if grade.is_nearly_right() && grade.share > 0.0 {
            state += &format!(" ({:.0}% of its points)", 100.0 * grade.share);
        }
        let lines = wrap(&printable(&state), width.saturating_sub(5 + column).max(12));
        let lines = Vec::from_iter(lines.into_iter().map(|line| paint(style, line)));
        let indent = format!("\n{:1$}", "", 5 + column);
        format!("{:5}{name:column$}{}\n", grade.step, lines.join(&indent))
    };
    rows.into_iter().map(line).collect()
}

/// How many of `functions` are in each state, on the user's `board` if there is one.
pub fn tally(functions: &[&FunctionGrade], board: Option<&Path>, width: usize) -> String {
    let states = [
        ("passed", "passed"),
        ("unchecked", "right so far"),
        ("own-design", "of your own design"),
        ("failed", "failed"),
        ("blocked", "blocked"),
        ("not-written", "not written"),
    ];
    let mut counts = Vec::new();
    for (name, words) in states {
        let count = functions.iter().filter(|graded| graded.status.name() == name).count();
        if count > 0 {
            counts.push(format!("{count} {words}"));
        }
    }
    let on = board.map(|path| printable(&format!(" on {}", path.display()))).unwrap_or_default();
    wrap(&format!("Functions{on}: {}", counts.join(", ")), width).join("\n") + "\n"
}

/// An optional function that blocks a required one has to be mended like any other. After
/// "blocked by", the word would seem to be about the blocker.
fn is_called_optional(whole: &Grade, graded: &FunctionGrade) -> bool {
    !matches!(graded.status, Status::Passed | Status::Blocked(_)) && !whole.costs_points(graded)
}

fn family(grade: &FunctionGrade) -> Option<&'static str> {
    match grade.function {
        Function::Helper(_) => Some("helpers"),
        Function::Test(_) => Some("tests"),
        _ => None,
    }
}

/// One row for the functions in the commonest state, and one for each of the others. Up to three
/// that failed are always named.
fn rows_of_family<'a>(
    whole: &Grade,
    members: &[&'a FunctionGrade],
) -> Vec<(&'a FunctionGrade, String)> {
    let is_optional = |one: &FunctionGrade| is_called_optional(whole, one);
    let is_alike = |one: &FunctionGrade, other: &FunctionGrade| {
        (&one.status, one.share, is_optional(one))
            == (&other.status, other.share, is_optional(other))
    };
    let alike = |one: &FunctionGrade| members.iter().filter(|other| is_alike(other, one)).count();
    let can_share =
        |one: &&FunctionGrade| alike(one) > if one.status == Status::Failed { 3 } else { 1 };
    let commonest = members.iter().copied().filter(can_share).max_by_key(|one| alike(one));
    let apart =
        members.iter().copied().filter(|one| commonest.is_none_or(|common| !is_alike(common, one)));
    let shared = commonest.and_then(|one| {
        let which = if alike(one) == members.len() { "all" } else { "the other" };
        Some((one, format!("{which} {} {}", alike(one), family(one)?)))
    });
    apart.map(|one| (one, one.name.clone())).chain(shared).collect()
}

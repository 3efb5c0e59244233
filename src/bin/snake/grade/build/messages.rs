//! Reading what the compiler and the linker say.

use crate::grade::finding::{Finding, FindingKind};
use crate::grade::help::Help;
use crate::grade::source::{Code, Place, Sources};
use crate::grade::workspace::project_path;

/// Later errors mostly follow from the first.
const MAX_ERRORS: usize = 3;

/// Each line such as `project/game.c:3:7: error: text`, as its place and its text.
fn messages<'a>(
    log: &'a str,
    severity: &'a str,
    sources: &'a Sources,
) -> impl Iterator<Item = (Option<Place>, &'a str)> {
    log.lines().filter(|line| !line.starts_with(' ')).filter_map(move |line| {
        let (origin, text) = line.split_once(severity)?;
        let mut parts = origin.split(':');
        let mut place =
            || sources.place(&project_path(parts.next()?)?, parts.next()?.parse().ok()?);
        Some((place(), text))
    })
}

/// The first errors in `log`, and at least one.
pub(super) fn errors(log: &str, sources: &Sources) -> Vec<Finding> {
    let finding = |(place, text): (_, &str)| {
        let finding =
            Finding::new(FindingKind::Compile, format!("this does not compile: {text}")).at(place);
        let is_missing = text.contains("No such file") || text.contains("file not found");
        if is_missing { finding.help(Help::GivenFilesMissing) } else { finding }
    };
    let mut errors =
        Vec::from_iter(messages(log, "error: ", sources).take(MAX_ERRORS).map(finding));
    if errors.is_empty() {
        errors.push(Finding::new(
            FindingKind::Compile,
            "the compiler fails without saying why, or takes too long",
        ));
    }
    errors
}

/// The warnings that tend to explain a failure, in our words.
pub(super) fn warnings(log: &str, sources: &Sources) -> Vec<(Place, &'static str)> {
    let label = |(place, text): (Option<Place>, &str)| {
        let label = match text.rsplit_once("[-W")?.1.trim_end_matches(']') {
            "uninitialized" | "maybe-uninitialized" | "sometimes-uninitialized" => {
                "the compiler warns that a variable is used before it is set"
            }
            "return-type" => "the compiler warns that this can be reached with nothing to return",
            "return-local-addr" | "return-stack-address" => {
                "the compiler warns that this returns a local variable's address"
            }
            _ => return None,
        };
        Some((place?, label))
    };
    messages(log, "warning: ", sources).filter_map(label).collect()
}

/// Why linking failed. A missing function is placed at the first function that calls it.
pub(super) fn link_errors(log: &str, sources: &Sources, code: &Code) -> Vec<Finding> {
    let missing = log.lines().find_map(|line| {
        let (_, rest) = line
            .split_once("undefined reference to ")
            .or_else(|| line.split_once("undefined symbol: "))?;
        Some(rest.trim_matches(['`', '\'', '"', ' ']))
    });
    let Some(name) = missing else {
        let cause = log
            .lines()
            .find_map(|line| line.split_once("multiple definition of ")?.1.split(';').next());
        let cause = cause.map_or_else(
            || log.lines().next().unwrap_or_default().to_owned(),
            |name| format!("{name} is defined twice"),
        );
        return vec![Finding::new(FindingKind::Compile, format!("this does not link: {cause}"))];
    };
    let place = code.first_use(name).and_then(|(file, line)| sources.place(file, line));
    let finding = Finding::new(
        FindingKind::Compile,
        format!("this does not link: `{name}` is used, and defined nowhere"),
    );
    vec![finding.at(place).help(Help::Spelling)]
}

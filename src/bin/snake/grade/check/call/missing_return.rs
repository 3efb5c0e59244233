//! A function that was seen to end without the value that it should return.

use super::context::CallContext;
use crate::grade::driver::record::Return;
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::help::Help;
use crate::memory_error::MemoryErrorKind::Undefined;

/// `has_gone_wrong` tells whether the call also crashed, or left a wrong result.
pub fn check(
    cx: &CallContext<'_>,
    returned: Option<&Return>,
    has_gone_wrong: bool,
) -> Option<Finding> {
    let line = match returned {
        Some(returned) => returned.missing_return?,
        None => cx.recording.stop.as_ref()?.missing_return?,
    };
    let project = cx.shared.project;
    let called = project.name(cx.call.function);
    let mut functions = project.code.with_callees(&called);
    functions.retain(|function| function.bare_exits.iter().any(|exit| exit.line == line));
    let [function] = functions[..] else { return None };
    let name = &function.name;
    let message = if *name == called {
        format!("{name} ends here, and returns no value")
    } else if project.code.is_value_always_used(name) {
        format!("{called} uses the value of {name}, which ends here and returns none")
    } else {
        return None;
    };
    let kind = if has_gone_wrong { Undefined.into() } else { FindingKind::MissingReturn };
    let place = project.sources.place(&function.file, line);
    Some(Finding::new(kind, message).at(place).help(Help::MissingReturn))
}

//! A function that was seen to end without the value that it should return.

use super::context::CallContext;
use crate::grade::bug::{Bug, Symptom};
use crate::grade::driver::record::Return;

/// `has_gone_wrong` tells whether the call also crashed, or left a wrong result.
pub fn check(cx: &CallContext<'_>, returned: Option<&Return>, has_gone_wrong: bool) -> Option<Bug> {
    let line = match returned {
        Some(returned) => returned.missing_return?,
        None => cx.recording.stop.as_ref()?.missing_return?,
    };
    let project = cx.shared.project;
    let called = project.name(cx.call.function);
    let mut functions = project.code.with_callees(&called);
    functions.retain(|function| function.bare_exits.iter().any(|exit| exit.line == line));
    let [function] = functions[..] else { return None };
    let name = function.name.clone();
    if name != called && !project.code.is_value_always_used(&name) {
        return None;
    }
    let place = project.sources.place(&function.file, line);
    Some(Bug::new(Symptom::MissingReturn { name, has_gone_wrong }).at(place))
}

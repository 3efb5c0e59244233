//! Comparing what one call did with what it should have done.

mod context;
mod game;
mod memory;
mod result;
mod stop;

pub use context::{CallContext, ProjectContext};

use crate::grade::course::{Function, Returns};
use crate::grade::driver::record::{Callee, Return};
use crate::grade::finding::{Finding, FindingKind};

/// AddressSanitizer prints this line before the driver can stop it.
const SANITIZER_BANNER: &[u8] =
    b"=================================================================\n";

/// All that is wrong with a call. `returned` is `None` if it did not return.
pub fn findings(cx: &CallContext<'_>, returned: Option<&Return>) -> Vec<Finding> {
    let (call, recording) = (cx.call, cx.recording);
    let mut findings = match (returned, &recording.stop) {
        // A test may catch a wrong helper by a failed assertion.
        (None, _) if matches!(call.function, Function::Test(_)) && call.value == Some(0) => vec![],
        (None, Some(stop)) => vec![stop::finding(cx, stop)],
        (None, None) => vec![cx.finding(FindingKind::Crash, "ends the process without returning")],
        (Some(returned), _) => match result::check(cx, returned) {
            Some(finding) => vec![finding],
            None => memory::leaks(cx, returned).chain(memory::waste(cx, returned)).collect(),
        },
    };
    for finding in &mut findings {
        finding.place = finding.place.take().or_else(|| cx.shared.project.start_of(call.function));
        finding.input = Some(call.about.clone()).filter(|about| !about.is_empty());
        finding.board = cx.board.filter(|_| call.function.returns() != Returns::Line).cloned();
        let stdout = if cx.prints_the_board() { &[][..] } else { &recording.stdout };
        let stderr = recording.stderr.strip_suffix(SANITIZER_BANNER).unwrap_or(&recording.stderr);
        finding.prints = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    }
    findings
}

/// The functions that ran during a call. If the driver's record is lost, all that may have.
pub fn callees(cx: &CallContext<'_>, returned: Option<&Return>) -> Vec<Callee> {
    let stop = cx.recording.stop.as_ref();
    if let Some(called) = returned.map(|it| &it.called).or(stop.map(|it| &it.called)) {
        return called.clone();
    }
    let project = cx.shared.project;
    let reachable = project.code.with_callees(&project.name(cx.call.function));
    let functions = reachable.into_iter().filter_map(|it| project.interface.named(&it.name));
    functions.flat_map(|function| (0..128).map(move |glyph| Callee { function, glyph })).collect()
}

//! Comparing what one call did with what it should have done.

mod context;
mod game;
mod memory;
mod missing_return;
mod result;
mod stop;

pub use context::{CallContext, ProjectContext, has_rows};
pub use memory::is_usable;
pub use stop::MAX_SANE_REQUEST;

use crate::grade::bug::Bug;
use crate::grade::course::{Call, Function};
use crate::grade::driver::record::{Callee, Recording, Return};

/// All that is wrong with a call, each with the function that is at fault. `returned` is `None` if
/// the call did not return.
pub fn bugs(cx: &CallContext<'_>, returned: Option<&Return>) -> Vec<(Function, Bug)> {
    let function = cx.call.function;
    let mut bugs = Vec::new();
    match returned {
        None => bugs.extend(stop::check(cx).map(|bug| (function, bug))),
        Some(returned) => match result::check(cx, returned) {
            Some(bug) => bugs.push((function, bug)),
            None => bugs.extend(memory::leaks(cx, returned).chain(memory::waste(cx, returned))),
        },
    }
    let has_gone_wrong = bugs.iter().any(|(_, bug)| !bug.is_mild());
    if let Some(bug) = missing_return::check(cx, returned, has_gone_wrong) {
        // Whatever else went wrong may only follow from the value that is missing.
        bugs.retain(|(_, other)| other.is_mild());
        bugs.insert(0, (function, bug));
    }
    for (_, bug) in &mut bugs {
        bug.prints = prints(cx.call, cx.recording);
    }
    bugs
}

/// What a case that ends with `call` printed, other than a board.
pub fn prints(call: &Call, recording: &Recording) -> String {
    let stdout = if call.prints_the_board() { &[][..] } else { &recording.stdout };
    // AddressSanitizer prints a line of `=` before the driver can stop it.
    let stderr =
        String::from_utf8_lossy(&recording.stderr).replacen(&("=".repeat(65) + "\n"), "", 1);
    String::from_utf8_lossy(stdout).into_owned() + &stderr
}

/// The functions that ran during a call. If the driver's record is lost, all that may have.
pub fn callees(cx: &CallContext<'_>, returned: Option<&Return>) -> Vec<Callee> {
    let project = cx.shared.project;
    if let Some(returned) = returned {
        return returned.called.clone();
    } else if let Some(stop) = &cx.recording.stop {
        // A function whose locals do not fit on the stack crashes before it can say that it ran.
        let innermost = stop.frames.first().and_then(|&address| cx.locate(address));
        let function = innermost.and_then(|at| project.interface.named(&project.around(&at)?.name));
        let mut called = stop.called.clone();
        if let Some(function) = function
            && called.iter().all(|callee| callee.function != function)
        {
            called.push(Callee { function, glyph: 0 });
        }
        return called;
    }
    let reachable = project.code.with_callees(&project.name(cx.call.function));
    let functions =
        reachable.into_iter().filter_map(|callee| project.interface.named(&callee.name));
    functions.flat_map(|function| (0..128).map(move |glyph| Callee { function, glyph })).collect()
}

//! Putting a call that did not return into a beginner's words, at the line that is at fault.

use snake::judge::count;

use super::context::CallContext;
use super::memory;
use crate::grade::course::{Arguments, Function};
use crate::grade::driver::record::{Access, PointerTarget, Stop, UNSET_WORDS, Variable, Why};
use crate::grade::finding::Finding;
use crate::grade::finding::FindingKind::{Crash, Exit, Hang, Null};
use crate::grade::help::Help;
use crate::grade::source::Place;
use crate::memory_error::MemoryErrorKind::{
    BadFree, DoubleFree, Overflow, Undefined, Unset, UseAfterFree,
};
use crate::process::confinement::Excess;

/// No machine that a student uses is sure to give a larger block, and no board needs one.
pub const MAX_SANE_REQUEST: u64 = 1 << 32;

/// What is wrong with a call that did not return, unless it need not have.
pub fn check(cx: &CallContext<'_>) -> Option<Finding> {
    let (call, recording) = (cx.call, cx.recording);
    let has_exited = matches!(recording.stop, Some(Stop { why: Why::Exited, .. }));
    // A test may catch a wrong helper by a failed assertion, and `load_board` may itself end the
    // program as `main` should for a missing file.
    if matches!(call.function, Function::Test(_)) && call.value == Some(0)
        || call.arguments == Arguments::MissingFile && has_exited && recording.exit_code == 255
    {
        return None;
    }
    if let Some(disturbance) = &recording.disturbance {
        let finding = cx.finding(Crash, "keeps the judge from using its own files");
        return Some(Finding { notes: vec![format!("the judge {disturbance}")], ..finding });
    }
    Some(match (&recording.stop, recording.excess) {
        (Some(stop), _) => finding(cx, stop),
        (None, Some(Excess::Time)) => cx.finding(Hang, "was stopped because it did not end"),
        (None, Some(excess)) => cx.finding(Crash, format!("was stopped because it {excess}")),
        (None, None) => cx.finding(Crash, "ends the process without returning"),
    })
}

fn finding(cx: &CallContext<'_>, stop: &Stop) -> Finding {
    let frames = Vec::from_iter(stop.frames.iter().filter_map(|&address| cx.locate(address)));
    let finding = cause(cx, &stop.why);
    // Follow the calls inward from the judged function, for as long as the code is its own.
    let own = frames.iter().rev().take_while(|place| !is_anothers(cx, place));
    let (Some(place), Some(innermost)) = (own.last(), frames.first()) else {
        let address = match &stop.why {
            Why::Overran { points, .. } => points.iter().min(),
            // These are noticed in the shim, or only afterwards.
            Why::Exited | Why::Overwritten(_) => None,
            _ => stop.frames.first(),
        };
        return Finding { address: address.copied().filter(|_| frames.is_empty()), ..finding };
    };
    match &stop.why {
        Why::Overwritten(_) => finding,
        Why::Overran { points, .. } => {
            let function = |place: &Place| cx.shared.project.around(place).map(|it| &it.name);
            let in_loop = points.iter().filter_map(|&address| cx.locate(address));
            let own = in_loop.filter(|point| function(point) == function(place));
            match own.min_by_key(|point| point.line) {
                None if place != innermost => {
                    cx.finding(Hang, "never gets back from this call").at(Some(place.clone()))
                }
                start => finding.at(start.or_else(|| Some(place.clone()))),
            }
        }
        _ => {
            // A line in one of the course's own functions would only distract.
            let function = cx.shared.project.around(innermost).map_or("", |it| &it.name);
            let is_shown = innermost != place && !Function::is_given_in_game(function);
            let innermost = is_shown.then(|| innermost.clone());
            finding.at(Some(place.clone())).and(innermost, "the program stopped here")
        }
    }
}

fn is_anothers(cx: &CallContext<'_>, place: &Place) -> bool {
    let project = cx.shared.project;
    let name = project.around(place).map_or("", |found| &found.name);
    project.is_anothers(cx.call.function, &place.file, name)
}

fn cause(cx: &CallContext<'_>, why: &Why) -> Finding {
    match why {
        Why::Access(access) => bad_access(cx, access),
        Why::Overwritten(block) => cx
            .finding(Overflow, format!("writes past the end of {}", block_of(block.size)))
            .at(cx.locate(block.allocated_at)),
        Why::Free { target } => bad_free(cx, *target),
        Why::Undefined { check, message } => undefined(cx, check, message),
        Why::Overran { .. } => cx
            .finding(Hang, "never returns: it goes round this loop for ever")
            .help(Help::EndlessLoop),
        Why::Memory { size } => cx
            .finding(Crash, format!("asks for {size} bytes, which malloc cannot give"))
            .help(Help::HugeRequest),
        Why::Slept { seconds } => cx.finding(Hang, format!("sleeps for {seconds} seconds or more")),
        Why::ClosedTwice { closed_at } => cx
            .finding(DoubleFree, "closes a file that is closed already")
            .and(cx.locate(*closed_at), "it was closed here"),
        Why::Exited => {
            // Only the lowest byte of the code is left, so 255 was most likely -1.
            let code = cx.recording.exit_code as i8;
            cx.finding(Exit, format!("calls exit({code}) instead of returning"))
        }
        Why::NullPointer => cx.finding(Null, "uses a NULL pointer"),
        Why::UnsetPointer => {
            cx.finding(Unset, "uses a pointer that was never set").help(Help::UnsetPointer)
        }
        Why::WildPointer => cx.finding(Crash, "crashes on an address that leads nowhere"),
        Why::ReadOnly => cx
            .finding(Crash, "crashes on memory that it may not change")
            .help(Help::LiteralIsReadOnly),
        Why::StackFull { .. } => cx.finding(Crash, "runs out of stack").help(Help::EndlessStack),
        Why::Aborted if memchr::memmem::find(&cx.recording.stderr, b"ssertion").is_some() => {
            cx.finding(Crash, "fails an assert")
        }
        Why::Aborted => cx.finding(Crash, "aborts"),
        Why::Crashed => cx.finding(Crash, "crashes"),
    }
}

fn bad_access(cx: &CallContext<'_>, access: &Access) -> Finding {
    let Access { is_write, check, target, variable, .. } = access;
    let verb = if *is_write { "writes" } else { "reads" };
    let is_stale = check.contains("use-after");
    match (*target, variable) {
        _ if check.ends_with("param-overlap") => {
            cx.finding(Undefined, "copies between two places that overlap")
        }
        (PointerTarget::Heap(block), _)
            if block.is_freed && (0..block.size as i64).contains(&block.offset) =>
        {
            memory::freed(cx, UseAfterFree, &format!("{verb} a block that"), block)
        }
        (PointerTarget::Heap(block), _) => {
            let side = if block.offset < 0 { "before the start" } else { "past the end" };
            let whose = if block.is_given { " of the game that it was given" } else { "" };
            cx.finding(Overflow, format!("{verb} {side} of {}{whose}", block_of(block.size)))
                .allocated_at(cx.locate(block.allocated_at))
        }
        (_, Some(Variable { name, .. })) if is_stale => cx
            .finding(UseAfterFree, format!("{verb} `{name}` after the end of its braces"))
            .help(Help::LocalEnds),
        (_, Some(Variable { name, size, is_before })) => {
            let side = if *is_before { "before the start" } else { "past the end" };
            let is_constant = name.starts_with(['*', '<', '.']) || name.is_empty();
            let what = if is_constant { "a constant".into() } else { format!("`{name}`") };
            let does = format!("{verb} {side} of {what}, which has {}", count(*size, "byte"));
            // On a small board it is more likely the index that is wrong.
            let is_too_small = *is_write && !is_before && cx.case.is_about_size();
            Finding { help: is_too_small.then_some(Help::FixedSize), ..cx.finding(Overflow, does) }
        }
        (PointerTarget::Null, _) => cause(cx, &Why::NullPointer),
        (PointerTarget::Unset, _) => cause(cx, &Why::UnsetPointer),
        _ if is_stale => {
            let does = format!("{verb} memory that is no longer in use, such as a closed file");
            cx.finding(UseAfterFree, does)
        }
        _ => cx.finding(Overflow, format!("{verb} outside the memory that it has")),
    }
}

fn bad_free(cx: &CallContext<'_>, target: PointerTarget) -> Finding {
    let frees =
        |kind, what| cx.finding(kind, format!("frees or reallocates {what}")).help(Help::BadFree);
    match target {
        PointerTarget::Heap(block) if block.offset == 0 => {
            memory::freed(cx, DoubleFree, "frees or reallocates a block that", block)
        }
        PointerTarget::Heap(block) => {
            frees(BadFree, "a pointer that is not the start of its block")
                .allocated_at(cx.locate(block.allocated_at))
        }
        PointerTarget::Unset => {
            frees(Unset, "a pointer that was never set").help(Help::UnsetPointer)
        }
        PointerTarget::Local => frees(BadFree, "a local variable"),
        PointerTarget::Global => frees(BadFree, "a global or static variable"),
        PointerTarget::Constant => frees(BadFree, "a string literal or a constant"),
        PointerTarget::Null | PointerTarget::Elsewhere => {
            frees(BadFree, "memory that is not on the heap")
        }
    }
}

/// `check` is UBSan's name for what it found.
fn undefined(cx: &CallContext<'_>, check: &str, message: &str) -> Finding {
    let is_unset = UNSET_WORDS.iter().any(|word| message.contains(&format!("address {word:#x}")));
    let (kind, does) = match check {
        _ if is_unset => return cause(cx, &Why::UnsetPointer),
        _ if check.starts_with("null-pointer") => return cause(cx, &Why::NullPointer),
        "invalid-bool-load" => {
            return cx.finding(Unset, "reads a bool that was never set").help(Help::UnsetField);
        }
        "out-of-bounds-index" => (Overflow, "goes outside an array"),
        "integer-divide-by-zero" => (Undefined, "divides by zero"),
        _ => (Undefined, "does something that C leaves undefined"),
    };
    Finding { notes: vec![message.to_lowercase()], ..cx.finding(kind, does) }
}

/// "a 16-byte block", "an 8-byte block".
fn block_of(size: usize) -> String {
    let digits = size.to_string();
    let is_eleven_or_eighteen = digits.len() % 3 == 2 && ["11", "18"].contains(&&digits[..2]);
    let article = if digits.starts_with('8') || is_eleven_or_eighteen { "an" } else { "a" };
    format!("{article} {size}-byte block")
}

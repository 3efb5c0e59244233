//! A call that did not return, and the line that is at fault.

use super::context::CallContext;
use crate::grade::bug::{Bug, Relation, Symptom};
use crate::grade::course::{Arguments, Function};
use crate::grade::driver::record::{Access, PointerTarget, Stop, UNSET_WORDS, Why};
use crate::grade::source::Place;

/// No machine that a student uses is sure to give a larger block, and no board needs one.
pub const MAX_SANE_REQUEST: u64 = 1 << 32;
/// Only a recursion makes this many calls inside each other.
const MIN_RECURSION_DEPTH: usize = 40;

/// What is wrong with a call that did not return, unless it need not have.
pub fn check(cx: &CallContext<'_>) -> Option<Bug> {
    let (call, recording) = (cx.call, cx.recording);
    let has_exited = matches!(recording.stop, Some(Stop { why: Why::Exited, .. }));
    // A test may catch a wrong helper by a failed assertion, and `load_board` may itself end the
    // program as `main` should for a missing file.
    if matches!(call.function, Function::Test(_)) && call.value == Some(0)
        || call.arguments == Arguments::MissingFile && has_exited && recording.exit_code == 255
    {
        return None;
    }
    Some(match (&recording.disturbance, &recording.stop, recording.excess) {
        (Some(disturbance), ..) => Bug::new(Symptom::Disturbs(disturbance.clone())),
        (_, Some(stop), _) => placed(cx, stop),
        (.., Some(excess)) => Bug::new(Symptom::Exceeds(excess)),
        _ => Bug::new(Symptom::Vanishes),
    })
}

fn placed(cx: &CallContext<'_>, stop: &Stop) -> Bug {
    let project = cx.shared.project;
    let function_at = |place: &Place| project.around(place).map_or("", |found| &found.name);
    let mut bug = cx.bug(symptom(cx, stop));
    // It is chance in which line the stack runs out. The outermost frame that is kept recurses.
    let is_recursion = matches!(bug.symptom, Symptom::Recursion);
    let skipped = if is_recursion { stop.frames.len() - 1 } else { 0 };
    let frames =
        Vec::from_iter(stop.frames.iter().skip(skipped).filter_map(|&address| cx.locate(address)));
    match stop.why {
        Why::ClosedTwice { closed_at } => bug = bug.and(Relation::Closed, cx.locate(closed_at)),
        // This is noticed only afterwards.
        Why::Overwritten(block) => return bug.at(cx.locate(block.allocated_at)),
        _ => {}
    }
    // Follow the calls inward from the judged function, for as long as the code is its own.
    let is_own =
        |place: &&Place| !project.is_anothers(cx.call.function, &place.file, function_at(place));
    let (Some(place), Some(innermost)) =
        (frames.iter().rev().take_while(is_own).last(), frames.first())
    else {
        let address = match &stop.why {
            Why::Overran { points, .. } => points.iter().min(),
            // This is noticed in the shim.
            Why::Exited => None,
            _ => stop.frames.first(),
        };
        return Bug { address: address.copied().filter(|_| frames.is_empty()), ..bug };
    };
    if let Why::Overran { points, .. } = &stop.why {
        let in_loop = points.iter().filter_map(|&address| cx.locate(address));
        let own = in_loop.filter(|point| function_at(point) == function_at(place));
        return match own.min_by_key(|point| point.line) {
            None if place != innermost => Bug::new(Symptom::EndlessCall).at(Some(place.clone())),
            start => bug.at(start.or_else(|| Some(place.clone()))),
        };
    }
    // A line in one of the course's own functions would only distract.
    let is_shown = innermost != place && !Function::is_given_in_game(function_at(innermost));
    bug.at(Some(place.clone())).and(Relation::Stopped, is_shown.then(|| innermost.clone()))
}

/// Either sanitizer may be the first to notice a bad pointer, and the symptom is the same.
fn symptom(cx: &CallContext<'_>, stop: &Stop) -> Symptom {
    let names_unset_address = |message: &str| {
        UNSET_WORDS.iter().any(|word| message.contains(&format!("address {word:#x}")))
    };
    Symptom::Stopped(match &stop.why {
        Why::Access(Access { target: PointerTarget::Null, variable: None, .. }) => Why::NullPointer,
        Why::Access(Access { target: PointerTarget::Unset, variable: None, .. }) => {
            Why::UnsetPointer
        }
        Why::Undefined { message, .. } if names_unset_address(message) => Why::UnsetPointer,
        Why::Undefined { check, .. } if check.starts_with("null-pointer") => Why::NullPointer,
        // Only the lowest byte of the code is left, so 255 was most likely -1.
        Why::Exited => return Symptom::Exits(cx.recording.exit_code as i8),
        Why::Aborted if memchr::memmem::find(&cx.recording.stderr, b"ssertion").is_some() => {
            return Symptom::FailsAssert;
        }
        Why::StackFull { .. } if stop.frames.len() >= MIN_RECURSION_DEPTH => {
            return Symptom::Recursion;
        }
        other => other.clone(),
    })
}

//! Checking the memory that a call hands over, loses or keeps.

use snake::judge::count;

use super::context::CallContext;
use crate::grade::course::{CourseEdition, Function};
use crate::grade::driver::record::{Block, Leak, PointerTarget, Return};
use crate::grade::finding::{Finding, FindingKind, Subject};
use crate::grade::help::Help;
use crate::grade::source::Place;
use crate::memory_error::MemoryErrorKind::{self, Unset, UseAfterFree};

/// The course's example of waste is a block of 100 bytes for a row of 3.
const WASTEFUL_ROW_BYTES: usize = 100;
const SHORT_ROW: usize = 3;
/// What a small board may keep besides its rows, such as room for more of them.
const SPARE_BYTES: usize = 64 << 10;

/// A finding unless `target` is live heap. Its message goes on from the words `does`.
pub fn bad_pointer(
    cx: &CallContext<'_>,
    does: &str,
    target: PointerTarget,
    must_be_new: bool,
) -> Option<Finding> {
    let is = |what: &str| cx.wrong(format!("{does} is {what}"));
    Some(match target {
        PointerTarget::Null => is("NULL"),
        PointerTarget::Unset => {
            cx.finding(Unset, format!("{does} was never set")).help(Help::UnsetField)
        }
        PointerTarget::Local => is("a local variable").help(Help::LocalEnds),
        PointerTarget::Global => is("a global or static variable").help(Help::GlobalIsShared),
        PointerTarget::Constant => {
            is("a string literal or a constant").help(Help::LiteralIsReadOnly)
        }
        PointerTarget::Elsewhere => is("not on the heap"),
        PointerTarget::Heap(block) if block.is_freed => freed(cx, UseAfterFree, does, block),
        PointerTarget::Heap(block) if must_be_new && !block.is_new => {
            is("the same memory as in an earlier call").allocated_at(cx.locate(block.allocated_at))
        }
        PointerTarget::Heap(_) => return None,
    })
}

/// A finding on a `block` that has been freed. Its message goes on from the words `does`.
pub fn freed(cx: &CallContext<'_>, kind: MemoryErrorKind, does: &str, block: Block) -> Finding {
    let (fate, label, help) = match (block.was_moved, kind) {
        (true, _) => ("realloc has moved", "realloc moved it here", Help::ReallocMoves),
        (_, UseAfterFree) => ("has been freed", "it was freed here", Help::UseAfterFree),
        _ => ("has been freed", "it was freed here", Help::BadFree),
    };
    let finding = cx.finding(kind, format!("{does} {fate}")).help(help);
    finding.and(cx.locate(block.freed_at), label).allocated_at(cx.locate(block.allocated_at))
}

/// `byte` names the string's byte at an index.
pub fn unterminated(
    cx: &CallContext<'_>,
    does: &str,
    target: PointerTarget,
    byte: impl Fn(usize) -> Subject,
) -> Finding {
    let block = if let PointerTarget::Heap(block) = target { Some(block) } else { None };
    let size = block.map_or(0, |block| block.size);
    cx.finding(Unset, format!("{does} has no '\\0' within its {size}-byte block"))
        .at(block.and_then(|block| cx.locate(block.allocated_at)))
        .about(byte(size.saturating_sub(1)))
        .help(Help::Terminator)
}

/// Each leak, with the function that is at fault.
pub fn leaks(cx: &CallContext<'_>, returned: &Return) -> impl Iterator<Item = (Function, Finding)> {
    let function = cx.call.function;
    let has_freed_game = returned.called.iter().any(|callee| callee.function == Function::Free);
    let block = move |leak: &Leak| {
        // While `free_game` is unwritten, nobody can tell whether it will free a spare row.
        let is_freeing = function == Function::Free && cx.shared.project.is_written(function);
        let maker = leak.spare_of.filter(|_| is_freeing).and_then(|it| Function::all().nth(it));
        let (culprit, place) = (maker.unwrap_or(function), cx.locate(leak.allocated_at));
        let size = format!("{} in {}", count(leak.bytes, "byte"), count(leak.blocks, "block"));
        let line = place.as_ref().map(|place| format!(", allocated on line {}", place.line));
        let line = line.unwrap_or_default();
        let (does, help) = match (maker, function) {
            (Some(_), _) => (
                format!("puts {size} past the last row of `board`, where nothing frees it"),
                Help::SpareRow,
            ),
            (_, Function::Free) => (format!("does not free {size}{line}"), Help::FreePairs),
            (_, Function::Main) if has_freed_game => {
                (format!("ends without freeing {size}{line}"), Help::FreeBeforeLosing)
            }
            (_, Function::Main) => (format!("ends without freeing {size}{line}"), Help::FreeInMain),
            _ => (format!("leaks {size}{line}"), Help::FreeBeforeLosing),
        };
        let finding = cx.finding_of(culprit, FindingKind::LEAK, does).help(help);
        (culprit, cx.place(Finding { lost_blocks: leak.blocks, ..finding }, leak.allocated_at))
    };
    let stream = move |&opened_at| {
        let finding = cx.finding(FindingKind::LEAK, "never closes a file that it opens");
        (function, cx.place(finding, opened_at).help(Help::ClosePairs))
    };
    let findings = returned.leaks.iter().map(block).chain(returned.open_streams.iter().map(stream));
    // The course looks only at what a test returns.
    findings.filter(move |_| !matches!(function, Function::Test(_)))
}

/// A finding if `load_board` keeps far more than a small board needs, with the function that
/// asked for that much.
pub fn waste(cx: &CallContext<'_>, returned: &Return) -> Option<(Function, Finding)> {
    let is_limited = cx.call.function == Function::Load
        && cx.shared.project.interface.edition != CourseEdition::Sp22;
    let expected = cx.call.game.as_ref().filter(|_| is_limited && cx.case.is_small())?;
    let row = expected.rows().nth(expected.height() / 2)?.len();
    let needed = expected.text.len() + expected.height() * (1 + size_of::<usize>());
    let (block, how_much) = match (returned.game.as_ref()?.middle_row, returned.largest) {
        // A row that does not start its block shares that block with the other rows.
        (PointerTarget::Heap(block @ Block { offset: 0, is_from_libc: false, .. }), _)
            if block.size >= WASTEFUL_ROW_BYTES && row <= SHORT_ROW =>
        {
            (block, format!("{} bytes for a row of {row}", block.size))
        }
        (_, PointerTarget::Heap(block)) if returned.kept > SPARE_BYTES + 16 * needed => {
            (block, format!("{} bytes for a board that needs about {needed}", returned.kept))
        }
        _ => return None,
    };
    // Only the line tells which function asked for the block.
    let place = cx.locate(block.allocated_at)?;
    let (culprit, does) = match is_read_lines(cx, &place) {
        true => (Function::ReadLine, format!("hands load_board {how_much}, and they are kept")),
        false => (Function::Load, format!("keeps {how_much}")),
    };
    let finding = cx.finding_of(culprit, FindingKind::Waste, does);
    Some((culprit, finding.at(Some(place)).help(Help::KeepLittle)))
}

/// Whether a line runs only as a part of `read_line`.
fn is_read_lines(cx: &CallContext<'_>, place: &Place) -> bool {
    let project = cx.shared.project;
    let (read_line, load) = (project.name(Function::ReadLine), project.definition(Function::Load));
    project.interface.has_read_line
        && project.around(place).is_some_and(|around| {
            let is_its_helper =
                project.code.with_callees(&read_line).iter().any(|it| it.is(around))
                    && load.is_some_and(|load| !load.uses.contains_key(&around.name));
            around.name == read_line || is_its_helper
        })
}

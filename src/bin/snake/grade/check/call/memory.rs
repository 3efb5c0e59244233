//! Checking the memory that a call hands over, loses or keeps.

use super::context::CallContext;
use crate::grade::bug::{Bug, Subject, Symptom};
use crate::grade::course::{CourseEdition, Function};
use crate::grade::driver::record::{Block, Leak, PointerTarget, Return};
use crate::grade::source::Place;

/// The course's example of waste is a block of 100 bytes for a row of 3.
const WASTEFUL_ROW_BYTES: usize = 100;
const SHORT_ROW: usize = 3;
/// What a small board may keep besides its rows, such as room for more of them.
const SPARE_BYTES: usize = 64 << 10;

/// Whether `target` is live heap.
pub fn is_usable(target: PointerTarget, must_be_new: bool) -> bool {
    matches!(target, PointerTarget::Heap(block) if !block.is_freed && (block.is_new || !must_be_new))
}

/// A bug unless `subject` points at live heap.
pub fn bad_pointer(
    cx: &CallContext<'_>,
    subject: Subject,
    target: PointerTarget,
    must_be_new: bool,
) -> Option<Bug> {
    (!is_usable(target, must_be_new)).then(|| cx.bug(Symptom::BadPointer { subject, target }))
}

/// A bug that lies in how large a block is, and so at the line that allocated it.
pub fn of_size(
    cx: &CallContext<'_>,
    target: PointerTarget,
    symptom: impl Fn(Block) -> Symptom,
) -> Bug {
    let block = if let PointerTarget::Heap(block) = target { block } else { Block::default() };
    cx.bug(symptom(block)).at(cx.locate(block.allocated_at))
}

/// Each leak, with the function that is at fault.
pub fn leaks(cx: &CallContext<'_>, returned: &Return) -> impl Iterator<Item = (Function, Bug)> {
    let function = cx.call.function;
    let block = move |leak: &Leak| {
        // While `free_game` is unwritten, nobody can tell whether it will free a spare row.
        let is_freeing = function == Function::Free && cx.shared.project.is_written(function);
        let spare_of = if is_freeing { leak.spare_of } else { None };
        let maker = spare_of.and_then(|number| Function::all().nth(number));
        let symptom = Symptom::Leak(Leak { spare_of, ..*leak });
        (maker.unwrap_or(function), cx.bug_at(symptom, leak.allocated_at))
    };
    let stream = move |&opened_at| (function, cx.bug_at(Symptom::OpenFile, opened_at));
    let bugs = returned.leaks.iter().map(block).chain(returned.open_streams.iter().map(stream));
    // The course looks only at what a test returns.
    bugs.filter(move |_| !matches!(function, Function::Test(_)))
}

/// A bug if `load_board` keeps far more than a small board needs, with the function that asked for
/// that much.
pub fn waste(cx: &CallContext<'_>, returned: &Return) -> Option<(Function, Bug)> {
    let is_limited = cx.call.function == Function::Load
        && cx.shared.project.interface.edition != CourseEdition::Sp22;
    let expected = cx.call.game.as_ref().filter(|_| is_limited && cx.case.is_small())?;
    let row = expected.rows().nth(expected.height() / 2)?.len();
    let needed = expected.text.len() + expected.height() * (1 + size_of::<usize>());
    let (block, symptom) = match (returned.game.as_ref()?.middle_row, returned.largest) {
        // A row that does not start its block shares that block with the other rows.
        (PointerTarget::Heap(block @ Block { offset: 0, is_from_libc: false, .. }), _)
            if block.size >= WASTEFUL_ROW_BYTES && row <= SHORT_ROW =>
        {
            (block, Symptom::WastefulRow { bytes: block.size, row })
        }
        (_, PointerTarget::Heap(block)) if returned.kept > SPARE_BYTES + 16 * needed => {
            (block, Symptom::WastefulBoard { bytes: returned.kept, needed })
        }
        _ => return None,
    };
    // Only the line tells which function asked for the block.
    let place = cx.locate(block.allocated_at)?;
    let culprit = if is_read_lines(cx, &place) { Function::ReadLine } else { Function::Load };
    Some((culprit, Bug::new(symptom).at(Some(place))))
}

/// Whether a line runs only as a part of `read_line`.
fn is_read_lines(cx: &CallContext<'_>, place: &Place) -> bool {
    let project = cx.shared.project;
    let (read_line, load) = (project.name(Function::ReadLine), project.definition(Function::Load));
    project.interface.has_read_line
        && project.around(place).is_some_and(|around| {
            let is_its_helper =
                project.code.with_callees(&read_line).iter().any(|part| part.is(around))
                    && load.is_some_and(|load| !load.uses.contains_key(&around.name));
            around.name == read_line || is_its_helper
        })
}

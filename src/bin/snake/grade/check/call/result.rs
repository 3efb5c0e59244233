//! Checking what a call returned, printed or read.

use super::context::CallContext;
use super::{game, memory};
use crate::grade::bug::{Bug, Miss, Subject, Symptom};
use crate::grade::course::{Arguments, CaseStep, Function, Helper, Parameter, Returns, old_output};
use crate::grade::driver::record::{PointerTarget, Return};

/// More of a wrong text is never quoted.
const MAX_KEPT: usize = 32;

/// The first way in which a call that returned is wrong.
pub fn check(cx: &CallContext<'_>, returned: &Return) -> Option<Bug> {
    let found = returned.value;
    let due = cx.call.value.unwrap_or(found);
    let symptom = match (cx.call.function, cx.call.function.returns()) {
        (Function::Helper(_) | Function::Test(_), _) if found == due => return None,
        (Function::Helper(_), _) => Symptom::WrongValue { found, due },
        (Function::Test(_), _) if due == 1 => Symptom::RejectsRightHelper,
        (Function::Test(helper), _) => Symptom::MissesWrongHelper(miss(cx, helper, returned)),
        _ if cx.call.arguments == Arguments::MissingFile => match returned.pointer {
            Some(PointerTarget::Null) => return None,
            _ => Symptom::NotNull,
        },
        (_, Returns::Line) => return line(cx, returned),
        (_, Returns::ExitCode) => return program(cx, returned),
        (_, Returns::Character) if found != due => Symptom::WrongValue { found, due },
        (_, Returns::SameGame) if found != due => Symptom::NotTheSameGame,
        _ => {
            return printed(cx, returned)
                .or_else(|| game::check(cx, returned))
                .or_else(|| food(cx, returned));
        }
    };
    Some(Bug::new(symptom))
}

fn miss(cx: &CallContext<'_>, helper: Helper, returned: &Return) -> Miss {
    let calls = returned.called.iter().filter(|call| call.function == Function::Helper(helper));
    let tried = Vec::from_iter(calls.map(|call| call.glyph));
    let wrong_answers = cx.case.steps.iter().rev().find_map(|step| match step {
        CaseStep::StandIn(_, answers) => Some(answers),
        _ => None,
    });
    if tried.is_empty() {
        Miss::NeverCalls
    } else if wrong_answers.into_iter().flatten().any(|(glyph, _)| tried.contains(glyph)) {
        Miss::IgnoresAnswer
    } else {
        Miss::TriesTooFew
    }
}

fn food(cx: &CallContext<'_>, returned: &Return) -> Option<Bug> {
    let (calls, meals) = (returned.food_count as usize, cx.call.value? as usize);
    let is_wrong = cx.takes(Parameter::AddFood) && calls != meals;
    is_wrong.then(|| Bug::new(Symptom::FoodCount { calls, meals }))
}

fn line(cx: &CallContext<'_>, returned: &Return) -> Option<Bug> {
    let (due, pointer) = match (&cx.call.text, returned.pointer?) {
        (None, PointerTarget::Null) => return None,
        (None, _) => return Some(Bug::new(Symptom::NotNull)),
        (Some(due), pointer) => (due, pointer),
    };
    if let Some(bug) = memory::bad_pointer(cx, Subject::Returned, pointer, true) {
        return Some(bug);
    }
    let Some(found) = returned.text.as_ref().map(|text| &text.0) else {
        return Some(memory::of_size(cx, pointer, |block| Symptom::Unterminated {
            last: Subject::LineByte(block.size.saturating_sub(1)),
            block,
        }));
    };
    if **due == **found {
        return None;
    }
    let same = same_length(due, found);
    let (found, due) = (start_of(&found[same..]), start_of(&due[same..]));
    Some(Bug::new(Symptom::WrongLine { same, found, due }))
}

fn printed(cx: &CallContext<'_>, returned: &Return) -> Option<Bug> {
    let text = returned.text.as_ref().map_or(&[][..], |text| &text.0);
    if cx.takes(Parameter::OutputName) {
        saved(cx, returned)
    } else if !cx.takes(Parameter::Writer) {
        None
    } else if returned.closed_writer {
        Some(Bug::new(Symptom::ClosesStream))
    } else {
        wrong_text(cx, text)
    }
}

fn program(cx: &CallContext<'_>, returned: &Return) -> Option<Bug> {
    let code = cx.recording.exit_code;
    if Some(code) != cx.call.value {
        Some(Bug::new(Symptom::ExitCode(code)))
    } else if cx.call.text.is_none() || cx.is_noisy(returned) {
        None
    } else {
        saved(cx, returned)
    }
}

/// How the file that a call should have written is wrong.
fn saved(cx: &CallContext<'_>, returned: &Return) -> Option<Bug> {
    let old = old_output();
    Some(Bug::new(match returned.text.as_ref().map(|text| &text.0) {
        None => Symptom::NoOutputFile,
        Some(text) if *text == old => Symptom::LeavesOldOutput,
        Some(text) if text.starts_with(&old) => Symptom::AppendsToOldOutput,
        Some(text) => return wrong_text(cx, text),
    }))
}

fn wrong_text(cx: &CallContext<'_>, actual: &[u8]) -> Option<Bug> {
    let expected = cx.call.text.as_deref().filter(|expected| *expected != actual)?;
    if actual.is_empty() {
        let has_used_stdout = !cx.recording.stdout.is_empty();
        return Some(Bug::new(Symptom::PrintsNothing { has_used_stdout }));
    }
    let offset = same_length(expected, actual);
    let row = memchr::memchr_iter(b'\n', &actual[..offset]).count();
    let column = offset - memchr::memrchr(b'\n', &actual[..offset]).map_or(0, |end| end + 1);
    let (found, due) = (start_of(&actual[offset..]), expected.get(offset).copied());
    let wrong_board = cx.is_whole(actual).then(|| actual.into());
    Some(Bug { wrong_board, ..Bug::new(Symptom::WrongText { offset, row, column, found, due }) })
}

/// How many bytes both start with.
fn same_length(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

fn start_of(text: &[u8]) -> Vec<u8> {
    text[..text.len().min(MAX_KEPT)].to_vec()
}

//! Checking what a call returned, printed or read.

use snake::judge::{count, quoted};

use super::context::CallContext;
use super::{game, memory};
use crate::grade::course::glyphs::literal;
use crate::grade::course::{Arguments, CaseStep, Function, Helper, Parameter, Returns, old_output};
use crate::grade::driver::record::{PointerTarget, Return, UNSET_BYTE};
use crate::grade::finding::{Finding, FindingKind, Subject, WrongBoard};
use crate::grade::help::Help;

/// The first way in which a call that returned is wrong.
pub fn check(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let is_right = cx.call.value.is_none_or(|value| value == returned.value);
    let wrong_value = match (cx.call.function, cx.call.function.returns()) {
        (Function::Helper(_), _) => (!is_right).then(|| wrong_answer(cx, returned.value)),
        (Function::Test(helper), _) => (!is_right).then(|| wrong_test(cx, helper, returned)),
        _ if cx.call.arguments == Arguments::MissingFile => {
            let is_null = matches!(returned.pointer, Some(PointerTarget::Null));
            (!is_null).then(|| cx.wrong("does not return NULL for a file that does not exist"))
        }
        (_, Returns::Line) => line(cx, returned),
        (_, Returns::ExitCode) => program(cx, returned),
        (_, Returns::Character) if !is_right => {
            let [found, due] = [returned.value, cx.call.value?].map(|value| literal(value as u8));
            let is_cell_given = cx.takes(Parameter::Cell);
            let cell = if is_cell_given { "that cell" } else { "the cell ahead of the snake" };
            Some(cx.wrong(format!("returns {found}, but {cell} holds {due}")))
        }
        (_, Returns::SameGame) if !is_right => {
            Some(cx.wrong("does not return the game that it was given"))
        }
        _ => {
            return printed(cx, returned)
                .or_else(|| game::check(cx, returned))
                .or_else(|| food(cx, returned));
        }
    };
    wrong_value.map(|it| Finding { subject: it.subject.or(Some(Subject::Returned)), ..it })
}

fn wrong_answer(cx: &CallContext<'_>, found: i64) -> Finding {
    let call = cx.call;
    let show = |value: i64| match (call.function.returns(), call.arguments) {
        (Returns::Moved, Arguments::Glyph { from, .. }) => {
            value.saturating_add(from as i64).to_string()
        }
        (Returns::Truth, _) => (value != 0).to_string(),
        _ => literal(value as u8),
    };
    let (found, due) = (show(found), show(call.value.unwrap_or_default()));
    let message = format!("{} returns {found}, and should return {due}", call.about);
    Finding { message_has_input: true, ..Finding::new(FindingKind::WrongResult, message) }
}

fn wrong_test(cx: &CallContext<'_>, helper: Helper, returned: &Return) -> Finding {
    let calls = returned.called.iter().filter(|it| it.function == Function::Helper(helper));
    let tried = Vec::from_iter(calls.map(|it| it.glyph));
    let wrong_answers = cx.case.steps.iter().rev().find_map(|step| match step {
        CaseStep::StandIn(_, answers) => Some(answers),
        _ => None,
    });
    let got_one = wrong_answers.into_iter().flatten().any(|(glyph, _)| tried.contains(glyph));
    let (kind, does, help) = match cx.call.value {
        Some(1) => (FindingKind::WrongTest, "returns false for", Help::WrongTest),
        _ if tried.is_empty() => (FindingKind::WeakTest, "does not catch", Help::TestCallsNothing),
        _ if got_one => (FindingKind::WeakTest, "does not catch", Help::TestIgnoresAnswer),
        _ => (FindingKind::WeakTest, "does not catch", Help::TestTriesTooFew),
    };
    let finding = cx.finding(kind, format!("{does} {}", cx.call.about)).help(help);
    Finding { message_has_input: true, ..finding }
}

fn food(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let meals = cx.call.value.filter(|_| cx.takes(Parameter::AddFood))?;
    let (times, eaten) =
        (count(returned.food_count as usize, "time"), count(meals as usize, "fruit"));
    (returned.food_count != meals).then(|| {
        cx.wrong(format!(
            "calls the add_food that it was given {times}, in a tick that eats {eaten}"
        ))
    })
}

fn line(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let (due, pointer) = match (&cx.call.text, returned.pointer?) {
        (None, PointerTarget::Null) => return None,
        (None, _) => return Some(cx.wrong("does not return NULL at the end of the stream")),
        (_, PointerTarget::Null) => {
            return Some(cx.wrong("returns NULL before the end of the stream"));
        }
        (Some(due), pointer) => (due, pointer),
    };
    if let Some(finding) = memory::bad_pointer(cx, "returns a line that", pointer, true) {
        return Some(finding);
    }
    let Some(found) = returned.text.as_ref().map(|text| &text.0) else {
        return Some(memory::unterminated(cx, "returns a line that", pointer, Subject::LineByte));
    };
    let same = due.iter().zip(found).take_while(|(due, found)| due == found).count();
    let finding = match (&due[same..], &found[same..]) {
        ([], []) => return None,
        (b"\n", []) if same == 1 => cx.wrong("drops the newline from the line that it returns"),
        (_, []) => {
            let does = format!("returns only the first {} of the line", count(same, "character"));
            // A short line that is cut is cut by a slip, and not by a limit.
            Finding { help: (same > 8).then_some(Help::LineOfAnyLength), ..cx.wrong(does) }
        }
        ([], [UNSET_BYTE, ..]) => {
            cx.wrong("returns a line with no '\\0' after its newline").help(Help::UnsetCell)
        }
        ([], extra) => cx.wrong(format!("returns {} after the line's newline", quoted(extra))),
        (due, found) => {
            let (found, due) = (quoted(found), quoted(due));
            cx.wrong(format!("returns a line with {found} at index {same}, where {due} belongs"))
        }
    };
    Some(finding.about(Subject::LineByte(same)))
}

fn printed(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let text = returned.text.as_ref().map_or(&[][..], |text| &text.0);
    if cx.takes(Parameter::OutputName) {
        saved(cx, returned)
    } else if !cx.takes(Parameter::Writer) {
        None
    } else if returned.closed_writer {
        Some(cx.wrong("closes the stream that it was given").help(Help::OpenerCloses))
    } else if text.is_empty() {
        let help = (!cx.recording.stdout.is_empty()).then_some(Help::PrintfIsStdout);
        let finding = cx.wrong("writes nothing to the stream that it was given");
        Some(Finding { help, ..finding.about(Subject::Output) })
    } else {
        wrong_text(cx, text)
    }
}

fn program(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let code = cx.recording.exit_code;
    let does = match cx.call.text {
        None if Some(code) == cx.call.value => return None,
        None => format!("exits with code {code} for a missing file, and should return -1"),
        Some(_) if code != 0 => format!("exits with code {code}, and should return 0"),
        Some(_) if cx.is_noisy(returned) => return None,
        Some(_) => return saved(cx, returned).map(|finding| finding.about(Subject::Output)),
    };
    Some(cx.wrong(does))
}

/// How the file that a call should have written is wrong.
fn saved(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let Some(text) = &returned.text else {
        return Some(cx.wrong("does not create the output file"));
    };
    let old = old_output();
    if text.0.is_empty() {
        Some(cx.wrong("writes no board"))
    } else if text.0 == old {
        Some(cx.wrong("leaves the output file as it was"))
    } else if text.0.starts_with(&old) {
        Some(cx.wrong("writes after the output file's old text, instead of replacing it"))
    } else {
        wrong_text(cx, &text.0)
    }
}

fn wrong_text(cx: &CallContext<'_>, actual: &[u8]) -> Option<Finding> {
    let expected = cx.call.text.clone().filter(|expected| **expected != *actual)?;
    let same = expected.iter().zip(actual).take_while(|(due, found)| due == found).count();
    let row = memchr::memchr_iter(b'\n', &actual[..same]).count();
    let column = same - memchr::memrchr(b'\n', &actual[..same]).map_or(0, |end| end + 1);
    let at = format!("row {row}, column {column}");
    let (does, subject) = match (actual.get(same), expected.get(same)) {
        (Some(&found), Some(&due)) => {
            let does =
                format!("prints {} at {at}, and it should be {}", literal(found), literal(due));
            (does, Subject::PrintedByte(same))
        }
        (Some(_), None) => {
            let does = format!("prints {} after the last row", quoted(&actual[same..]));
            (does, Subject::PrintedByte(same))
        }
        (None, _) => (format!("stops printing at {at}, before the board's end"), Subject::Output),
    };
    let is_a_tick = cx.call.function == Function::Main;
    let wrong_board = WrongBoard { expected, actual: actual.into(), is_printed: true, is_a_tick };
    let wrong_board = cx.is_whole(actual).then_some(wrong_board);
    Some(Finding { wrong_board, ..cx.wrong(does).about(subject) })
}

//! Checking what a call returned, printed or read.

use super::Checker;
use crate::judge::count;
use crate::judge::functions::case::{Arguments, Input};
use crate::judge::functions::finding::{Finding, Kind, WrongBoard};
use crate::judge::functions::function::{Function, Helper};
use crate::judge::functions::glyphs::literal;
use crate::judge::functions::record::{Return, Run, Target};
use crate::judge::prose::quoted;

impl Checker<'_> {
    /// The first way in which a call that returned is wrong.
    pub(super) fn result(&self, returned: &Return, run: &Run) -> Option<Finding> {
        let is_right = self.call.value.is_none_or(|value| value == returned.value);
        let wrong = |does: String| self.fault(Kind::WrongResult, does);
        match self.call.function {
            Function::Helper(helper) => {
                (!is_right).then(|| self.wrong_answer(helper, returned.value))
            }
            Function::Test(_) => (!is_right).then(|| self.wrong_test()),
            Function::ReadLine => self.line(returned),
            Function::Main => self.program(returned),
            Function::Free => None,
            Function::Print => self.printed(returned, run).or_else(|| self.game(returned)),
            Function::NextSquare if !is_right => {
                let [found, due] =
                    [returned.value, self.call.value?].map(|value| literal(value as u8));
                Some(wrong(format!("returns {found}, but the cell ahead of the snake holds {due}")))
            }
            Function::Initialize if !is_right => {
                Some(wrong("does not return the game that it was given".into()))
            }
            Function::Update => self.game(returned).or_else(|| {
                let [calls, meals] =
                    [returned.food_count, self.call.value?].map(|number| number as usize);
                let (times, eaten) = (count(calls, "time"), count(meals, "fruit"));
                (calls != meals).then(|| {
                    wrong(format!(
                        "calls the add_food that it was given {times}, in a tick that eats {eaten}"
                    ))
                })
            }),
            _ => self.game(returned),
        }
    }

    fn wrong_answer(&self, helper: Helper, found: i64) -> Finding {
        let from =
            if let Arguments::Glyph(from, _) = self.call.arguments { from as i64 } else { 0 };
        let [found, due] = [found, self.call.value.unwrap_or_default()].map(|value| match helper {
            Helper::IsTail | Helper::IsHead | Helper::IsSnake => (value != 0).to_string(),
            Helper::BodyToTail | Helper::HeadToBody => literal(value as u8),
            Helper::NextRow | Helper::NextColumn => from.saturating_add(value).to_string(),
        });
        Finding::new(
            Kind::WrongResult,
            format!("{} returns {found}, and should return {due}", self.call.about),
        )
    }

    fn wrong_test(&self) -> Finding {
        if self.call.value == Some(1) {
            let help = "check each answer that it expects against the helper's comment";
            self.fault(Kind::WrongTest, format!("returns false for {}", self.call.about)).help(help)
        } else {
            let help = "try the helper on every kind of character, and return false as soon as an answer is wrong";
            self.fault(Kind::WeakTest, format!("does not catch {}", self.call.about)).help(help)
        }
    }

    fn line(&self, returned: &Return) -> Option<Finding> {
        let wrong = |does: String| Some(self.fault(Kind::WrongResult, does));
        let (due, pointer) = match (&self.call.text, returned.pointer?) {
            (None, Target::Null) => return None,
            (None, _) => return wrong("does not return NULL at the end of the stream".into()),
            (Some(_), Target::Null) => {
                return wrong("returns NULL before the end of the stream".into());
            }
            (Some(due), pointer) => (due, pointer),
        };
        if let Some(finding) = self.bad_pointer("returns a line that", pointer, true) {
            return Some(finding);
        }
        let Some(found) = returned.text.as_ref().map(|text| &text.0) else {
            return Some(self.unterminated("returns a line that", pointer));
        };
        let same = due.iter().zip(found).take_while(|(due, found)| due == found).count();
        match (&due[same..], &found[same..]) {
            ([], []) => None,
            (b"\n", []) if same == 1 => {
                wrong("drops the newline from the line that it returns".into())
            }
            (_, []) => {
                let does =
                    format!("returns only the first {} of the line", count(same, "character"));
                wrong(does).map(|finding| {
                    finding.help("a line can be of any length, and its newline is a part of it")
                })
            }
            ([], extra) => wrong(format!("returns {} after the line's newline", quoted(extra))),
            (due, found) => wrong(format!(
                "returns a line with {} at index {same}, where {} belongs",
                quoted(found),
                quoted(due)
            )),
        }
    }

    fn printed(&self, returned: &Return, run: &Run) -> Option<Finding> {
        let text = returned.text.as_ref().map_or(&[][..], |text| &text.0);
        if returned.value != 0 {
            let help = "whoever opens a stream closes it, and save_board does";
            Some(self.fault(Kind::WrongResult, "closes the stream that it was given").help(help))
        } else if text.is_empty() {
            let finding =
                self.fault(Kind::WrongResult, "writes nothing to the stream that it was given");
            let help = "printf writes to standard output, which is not always that stream";
            Some(if run.stdout.is_empty() { finding } else { finding.help(help) })
        } else {
            self.wrong_text("prints the wrong text", text)
        }
    }

    fn program(&self, returned: &Return) -> Option<Finding> {
        let wrong = |does: String| Some(self.fault(Kind::WrongResult, does));
        let code = returned.value;
        match (&returned.text, &self.call.text) {
            (_, None) if Some(code) == self.call.value => None,
            (_, None) => {
                wrong(format!("exits with code {code} for a missing file, and should return -1"))
            }
            _ if code != 0 => wrong(format!("exits with code {code}, and should return 0")),
            (None, _) => wrong("does not create the output file".into()),
            (Some(text), _) if text.0.is_empty() => wrong("writes no board".into()),
            _ if self.is_noisy(returned) => None,
            (Some(text), _) => self.wrong_text("writes the wrong board", &text.0),
        }
    }

    fn wrong_text(&self, does: &str, actual: &[u8]) -> Option<Finding> {
        let expected = self.call.text.clone().filter(|expected| **expected != *actual)?;
        let is_a_tick = self.call.function == Function::Main;
        let boards = Some(WrongBoard { expected, actual: actual.into(), is_a_tick });
        Some(Finding { boards, ..self.fault(Kind::WrongResult, does) })
    }

    /// Whether the call's standard output is where its board goes.
    pub(super) fn prints_the_board(&self) -> bool {
        matches!(self.call.arguments, Arguments::Command(input, false) if input != Input::Missing)
    }

    /// Whether standard output has the right rows in order, among debugging prints.
    pub(super) fn is_noisy(&self, returned: &Return) -> bool {
        let (true, Some(expected), Some(text)) =
            (self.prints_the_board(), &self.call.text, &returned.text)
        else {
            return false;
        };
        let mut lines = text.0.split_inclusive(|&byte| byte == b'\n');
        let mut rows = expected.split_inclusive(|&byte| byte == b'\n');
        **expected != *text.0 && rows.all(|row| lines.any(|line| line.ends_with(row)))
    }
}

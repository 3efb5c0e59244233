//! The cases for the helpers on glyphs, and for the student's tests of those helpers.

use snake::{Cell, Direction};

use super::case::{Arguments, Call, CaseStep};
use super::cases::Cases;
use super::edition::CourseEdition;
use super::function::{Function, Helper, Parameter};

/// Characters, each with a helper's answer for it. A truth is 0 or 1, and a move is -1, 0 or 1.
pub type Answers = Vec<(u8, i64)>;

impl Cases {
    /// A helper's right answers. The glyphs that its contract lists come first, because they make
    /// the best examples.
    pub fn table(&self, helper: Helper) -> Answers {
        let mut answers = Answers::new();
        for glyph in (b' '..=b'~').chain([b'\n']) {
            if let Some(answer) = self.right_answer(helper, glyph) {
                answers.push((glyph, answer));
            }
        }
        answers.sort_by_key(|&(glyph, answer)| (answer == 0, Cell::from_glyph(glyph).is_none()));
        answers
    }

    /// `None` if the contract does not say what `helper` returns for `glyph`.
    fn right_answer(&self, helper: Helper, glyph: u8) -> Option<i64> {
        let cell = Cell::from_glyph(glyph);
        // Spring 2022 has no glyphs for a live head.
        if self.interface.edition == CourseEdition::Sp22 && matches!(cell, Some(Cell::Head(_))) {
            return None;
        }
        let down = if self.conventions.is_y_mirrored { -1 } else { 1 };
        let answer = match (helper, cell, cell.and_then(Cell::direction)) {
            (Helper::IsTail, ..) => matches!(cell, Some(Cell::Tail(_))).into(),
            (Helper::IsHead, ..) => matches!(cell, Some(Cell::Head(_) | Cell::DeadHead)).into(),
            (Helper::IsSnake, ..) => cell.is_some_and(Cell::is_snake).into(),
            (Helper::BodyToTail, Some(Cell::Body(way)), _) => Cell::Tail(way).glyph().into(),
            (Helper::HeadToBody, Some(Cell::Head(way)), _) => Cell::Body(way).glyph().into(),
            (Helper::BodyToTail | Helper::HeadToBody, ..) => return None,
            (Helper::NextRow, _, Some(Direction::Down)) => down,
            (Helper::NextRow, _, Some(Direction::Up)) => -down,
            (Helper::NextColumn, _, Some(Direction::Right)) => 1,
            (Helper::NextColumn, _, Some(Direction::Left)) => -1,
            (Helper::NextRow | Helper::NextColumn, ..) => 0,
        };
        Some(answer)
    }

    fn takes_coordinate(&self, helper: Helper) -> bool {
        self.interface.takes(Function::Helper(helper), Parameter::Coordinate)
    }

    /// The call of `helper` for one glyph. `from` is the row or the column, if it takes one.
    pub fn ask(&self, helper: Helper, from: usize, (glyph, answer): (u8, i64)) -> CaseStep {
        let function = Function::Helper(helper);
        let name = self.interface.name(function);
        let about = if self.takes_coordinate(helper) {
            format!("{name}({from}, {})", literal(glyph))
        } else {
            format!("{name}({})", literal(glyph))
        };
        let arguments = Arguments::Glyph { from, glyph };
        CaseStep::Call(Call { arguments, value: Some(answer), ..Call::new(function, about) })
    }

    pub(super) fn ask_everything(&self, helper: Helper) -> Vec<CaseStep> {
        let starts: &[usize] = if self.takes_coordinate(helper) { &[5, 1, 300_000] } else { &[0] };
        let mut steps = Vec::new();
        for &from in starts {
            for answer in self.table(helper) {
                steps.push(self.ask(helper, from, answer));
            }
        }
        steps
    }

    /// A test must return true for a right helper, and false for each wrong one.
    pub(super) fn try_test(&self, helper: Helper) -> Vec<Vec<CaseStep>> {
        let name = self.interface.name(Function::Helper(helper));
        let mut step_lists =
            vec![self.call_test(helper, Answers::new(), format!("a right {name}"))];
        for WrongHelper { answers, does } in wrong_helpers(helper, &self.table(helper)) {
            step_lists.push(self.call_test(helper, answers, format!("a wrong {name} that {does}")));
        }
        step_lists
    }

    /// Calls the test of `helper`. All helpers give the right answers, apart from `wrong_answers`.
    fn call_test(&self, helper: Helper, wrong_answers: Answers, about: String) -> Vec<CaseStep> {
        let should_pass = wrong_answers.is_empty();
        let mut steps = Vec::new();
        for other in Helper::ALL {
            steps.push(CaseStep::StandIn(other, self.table(other)));
        }
        steps.push(CaseStep::StandIn(helper, wrong_answers));
        let call = Call::new(Function::Test(helper), about);
        steps.push(CaseStep::Call(Call { value: Some(should_pass.into()), ..call }));
        steps
    }
}

/// A wrong version of a helper, which the student's test must catch.
struct WrongHelper {
    /// The answers that it gets wrong. There is at least one.
    answers: Answers,
    /// Its mistake, in words.
    does: String,
}

/// One wrong helper for each glyph that the contract lists, and one for all other characters.
fn wrong_helpers(helper: Helper, right: &Answers) -> Vec<WrongHelper> {
    let (listed, others): (Answers, Answers) = right.iter().partition(|&&(_, answer)| answer != 0);
    let mut wrong = Vec::new();
    for (index, &(glyph, _)) in listed.iter().enumerate() {
        let (_, next_answer) = listed[(index + 1) % listed.len()];
        let (answer, does) = match helper {
            Helper::IsTail | Helper::IsHead | Helper::IsSnake => (0, "is false"),
            Helper::NextRow | Helper::NextColumn => (0, "does not move"),
            Helper::BodyToTail | Helper::HeadToBody => (next_answer, "gives the wrong character"),
        };
        let does = format!("{does} for {}", literal(glyph));
        wrong.push(WrongHelper { answers: vec![(glyph, answer)], does });
    }
    if !others.is_empty() {
        let does = match helper {
            Helper::NextRow | Helper::NextColumn => "moves for every character",
            _ => "is true for every character",
        };
        let answers = others.iter().map(|&(glyph, _)| (glyph, 1)).collect();
        wrong.push(WrongHelper { answers, does: does.to_owned() });
    }
    wrong
}

/// A character as it is written in C.
pub fn literal(character: u8) -> String {
    if character == 0 { "'\\0'".to_owned() } else { format!("'{}'", character.escape_ascii()) }
}

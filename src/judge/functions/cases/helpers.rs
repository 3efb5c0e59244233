//! The cases for the helpers, and for the student's tests of them.

use crate::judge::functions::case::{Arguments, Call, Case, Step};
use crate::judge::functions::examine::Examiner;
use crate::judge::functions::function::{Function, Helper};
use crate::judge::functions::glyphs::{self, Table, literal};

impl Examiner<'_> {
    pub(in crate::judge::functions) fn table(&self, helper: Helper) -> Table {
        glyphs::table(helper, self.project.interface.term.rules(), self.conventions.is_y_mirrored)
    }

    /// The call of `helper` for one row of its table.
    pub(in crate::judge::functions) fn ask(
        &self,
        helper: Helper,
        from: usize,
        (glyph, answer): (u8, i64),
    ) -> Step {
        let function = Function::Helper(helper);
        let first = if self.project.interface.takes_coordinate(helper) {
            format!("{from}, ")
        } else {
            String::new()
        };
        let about = format!("{}({first}{})", self.name(function), literal(glyph));
        let arguments = Arguments::Glyph(from, glyph);
        Step::Call(Call { arguments, value: Some(answer), ..Call::new(function, about) })
    }

    pub(super) fn helper_case(&self, helper: Helper) -> Case {
        let starts: &[usize] =
            if self.project.interface.takes_coordinate(helper) { &[5, 1, 300_000] } else { &[0] };
        let asks = |&from: &usize| {
            self.table(helper).into_iter().map(move |row| self.ask(helper, from, row))
        };
        Case::new(Function::Helper(helper), starts.iter().flat_map(asks).collect())
    }

    pub(super) fn test_cases(&self, helper: Helper) -> Vec<Case> {
        let function = Function::Test(helper);
        let with = |wrong: Table, value, about: String| {
            let right = Helper::ALL.map(|other| Step::StandIn(other, self.table(other)));
            let call = Step::Call(Call { value: Some(value), ..Call::new(function, about) });
            Case::new(
                function,
                right.into_iter().chain([Step::StandIn(helper, wrong), call]).collect(),
            )
        };
        let name = self.name(Function::Helper(helper));
        let mistakes = glyphs::mistakes(helper, &self.table(helper)).into_iter();
        let wrong =
            mistakes.map(|(wrong, does)| with(wrong, 0, format!("a wrong {name} that {does}")));
        [with(Table::new(), 1, format!("a right {name}"))].into_iter().chain(wrong).collect()
    }
}

//! Writing cases as a script for the driver. The driver's `script.c` gives the grammar.
//!
//! The only right answers in a script are those that stand in for a helper.

use std::fmt::Display;
use std::io::Write;

use super::record::UNSET_WORDS;
use crate::grade::course::{
    Arguments, Call, CaseStep, Command, Function, FunctionCase, GameState, Interface, Output,
    Parameter, Returns, RowEnd, Source, old_output,
};

/// What `malloc` leaves in a field. A head that has yet to be found has this row and column.
const UNSET: usize = UNSET_WORDS[0] as usize;

#[derive(Default)]
struct ScriptWriter(Vec<u8>);

/// Cases may share a process only if what the code uses of the C library `is_stateless`.
pub(super) fn script(cases: &[FunctionCase], interface: Interface, is_stateless: bool) -> Vec<u8> {
    let mut script = ScriptWriter::default();
    script.flag(is_stateless);
    for case in cases {
        let mut steps = ScriptWriter::default();
        for (index, step) in case.steps.iter().enumerate() {
            if index + 1 == case.steps.len() {
                steps.word("breakpoint");
            }
            steps.step(step, interface);
        }
        steps.word("end");
        script.word("case").word(case.budget()).flag(case.is_small()).text(&steps.0);
    }
    script.word("end");
    script.0
}

impl ScriptWriter {
    /// Writes a word or a number.
    fn word(&mut self, word: impl Display) -> &mut Self {
        let _ = write!(self.0, "{word} ");
        self
    }

    fn flag(&mut self, is_set: bool) -> &mut Self {
        self.word(u8::from(is_set))
    }

    fn text(&mut self, bytes: &[u8]) -> &mut Self {
        self.word(bytes.len());
        self.0.extend(bytes);
        self.0.push(b' ');
        self
    }

    fn step(&mut self, step: &CaseStep, interface: Interface) {
        match step {
            CaseStep::Give(state, row_end) => self.game(state, *row_end),
            CaseStep::Feed { text, is_piped } => {
                self.word("input").flag(*is_piped).text(text);
            }
            CaseStep::StandIn(helper, answers) => {
                self.word("stand_in").word(Function::Helper(*helper).number()).word(answers.len());
                for (glyph, answer) in answers {
                    self.word(glyph).word(answer);
                }
            }
            CaseStep::StopAtZero => {
                self.word("stop_at_zero");
            }
            CaseStep::Trace { budget } => {
                self.word("trace").word(budget);
            }
            CaseStep::Call(call) => match call.arguments {
                Arguments::Command(command) => self.main(command),
                _ => self.call(call, interface),
            },
        }
    }

    fn game(&mut self, state: &GameState, row_end: RowEnd) {
        self.word("game").text(row_end.bytes()).word(state.height()).text(&state.text);
        self.word(state.snakes.len());
        for snake in &state.snakes {
            self.word(snake.tail.row).word(snake.tail.column);
            match snake.head {
                Some(head) => self.word(head.row).word(head.column),
                None => self.word(UNSET).word(UNSET),
            };
            self.flag(snake.is_alive);
        }
    }

    fn main(&mut self, command: Command) {
        let source = match command.source {
            Source::Default | Source::MissingFile => "no_file",
            Source::File => "file",
            Source::Stdin => "stdin",
        };
        let old = if command.output == Output::OldFile { old_output() } else { Vec::new() };
        self.word("main").word(Function::Main.number());
        self.word(source).text(command.input_name().as_bytes());
        self.text(command.output_name().unwrap_or_default().as_bytes()).text(&old);
        self.word(command.words().len());
        for word in command.words() {
            self.text(word.as_bytes());
        }
    }

    fn call(&mut self, call: &Call, interface: Interface) {
        let (number, column, glyph) = match call.arguments {
            Arguments::Snake(number) => (number, 0, 0),
            Arguments::Glyph { from, glyph } => (from, 0, glyph),
            Arguments::Cell { at, glyph } => (at.row, at.column, glyph),
            _ => (0, 0, 0),
        };
        let takes = match interface.parameters(call.function) {
            _ if call.arguments == Arguments::MissingFile => "missing_file",
            [Parameter::FileName] => "file_name",
            [Parameter::Reader] => "reader",
            [_, Parameter::Writer] => "writer",
            [_, Parameter::OutputName] => "output_name",
            [Parameter::GameToFree] => "game_to_free",
            // Only `update_game` takes this. The other functions ignore it.
            _ => "add_food",
        };
        let returns = match call.function.returns() {
            Returns::NewGame => "new_game",
            Returns::SameGame => "same_game",
            Returns::Line => "line",
            _ => "number",
        };
        self.word("call").word(call.function.number()).word(number).word(column).word(glyph);
        self.word(call.max_recorded()).word(takes).word(returns);
    }
}

//! Writing cases for the driver, whose `script.c` reads them. Of the right answers, only those
//! that stand in for a helper are in it.

use std::io::Write;

use super::record::UNSET_WORDS;
use crate::grade::course::{
    Arguments, BoardSource, Call, CaseStep, Detour, Function, FunctionCase, GameState, Interface,
    Parameter, Replay, Returns, RowEnd,
};

/// What `malloc` leaves in a field, for the head that has yet to be found.
const UNSET: usize = UNSET_WORDS[0] as usize;

#[derive(Default)]
struct ScriptWriter(Vec<u8>);

pub(super) fn script(cases: &[FunctionCase], interface: Interface) -> Vec<u8> {
    let mut script = ScriptWriter::default();
    for case in cases {
        let mut steps = ScriptWriter::default();
        for (index, step) in case.steps.iter().enumerate() {
            if index + 1 == case.steps.len() {
                steps.word('b');
            }
            steps.step(step, interface);
        }
        steps.word('.');
        script.word('k').word(case.budget()).word(u8::from(case.is_small())).bytes(&steps.0);
    }
    script.word('.');
    script.0
}

impl ScriptWriter {
    fn word(&mut self, word: impl std::fmt::Display) -> &mut Self {
        let _ = write!(self.0, "{word} ");
        self
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.word(bytes.len()).0.extend(bytes);
        self.0.push(b' ');
        self
    }

    fn step(&mut self, step: &CaseStep, interface: Interface) {
        match step {
            CaseStep::Give(state, ending) => self.game(state, *ending),
            CaseStep::Feed { text, is_piped } => {
                self.word('i').word(u8::from(*is_piped)).bytes(text);
            }
            CaseStep::StandIn(helper, answers) => {
                let number = Function::Helper(*helper).number();
                for (glyph, answer) in answers {
                    self.word('a').word(number).word(glyph).word(answer);
                }
            }
            CaseStep::Replay(Replay { budget, detour }) => {
                let Detour { decision, choice } = detour.unwrap_or_default();
                self.word('r').word(budget).word(decision).word(choice);
            }
            CaseStep::Call(call) => self.call(call, interface),
        }
    }

    fn game(&mut self, state: &GameState, ending: RowEnd) {
        self.word('g').bytes(ending.bytes()).word(state.height()).bytes(&state.text);
        self.word(state.snakes.len());
        for snake in &state.snakes {
            let (row, column) = snake.head.map_or((UNSET, UNSET), |head| (head.row, head.column));
            self.word(snake.tail.row).word(snake.tail.column).word(row).word(column);
            self.word(u8::from(snake.is_alive));
        }
    }

    fn call(&mut self, call: &Call, interface: Interface) {
        // The driver always passes the game, a number and a character. This is what else it takes.
        let takes = match (interface.parameters(call.function), call.arguments) {
            (_, Arguments::Command { .. }) => 'm',
            (_, Arguments::MissingFile) => 'x',
            ([Parameter::FileName], _) => 'n',
            ([Parameter::Reader], _) => 'r',
            ([_, Parameter::Writer], _) => 'w',
            ([Parameter::GameToFree], _) => 'f',
            _ => '-',
        };
        let returns = match call.function.returns() {
            Returns::NewGame => 'g',
            Returns::SameGame => 's',
            Returns::Line => 'l',
            _ => '-',
        };
        let (number, character) = match call.arguments {
            Arguments::None | Arguments::MissingFile => (0, 0),
            Arguments::Snake(number) => (number, 0),
            Arguments::Glyph { from, glyph } => (from, glyph),
            Arguments::Command { source, has_output } => {
                let source = match source {
                    BoardSource::Default => 0,
                    BoardSource::File => 1,
                    BoardSource::Stdin => 2,
                    BoardSource::MissingFile => 3,
                };
                (source, has_output.into())
            }
        };
        self.word('c')
            .word(takes)
            .word(returns)
            .word(call.function.number())
            .word(number)
            .word(character);
    }
}

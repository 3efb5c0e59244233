//! Writing cases for the driver, whose `script.c` reads them. Of the right answers, only those
//! that stand in for a helper are in it.

use std::io::Write;

use snake::judge::functions::{Arguments, Call, Case, Ending, Function, Input, State, Step};

/// What `malloc` leaves in a field, for the head that has yet to be found.
const UNSET: usize = 0xBEBE_BEBE;

#[derive(Default)]
struct Script(Vec<u8>);

/// With `loads_by_name`, `load_board` gets a file's name and not a stream.
pub(super) fn script(cases: &[Case], loads_by_name: bool) -> Vec<u8> {
    let mut script = Script::default();
    for case in cases {
        let mut steps = Script::default();
        for (index, step) in case.steps.iter().enumerate() {
            if index + 1 == case.steps.len() {
                steps.word('b');
            }
            steps.step(step, loads_by_name);
        }
        steps.word('.');
        script.word('k').word(case.budget()).word(u8::from(case.is_small())).bytes(&steps.0);
    }
    script.word('.');
    script.0
}

impl Script {
    fn word(&mut self, word: impl std::fmt::Display) -> &mut Self {
        let _ = write!(self.0, "{word} ");
        self
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.word(bytes.len()).0.extend(bytes);
        self.0.push(b' ');
        self
    }

    fn step(&mut self, step: &Step, loads_by_name: bool) {
        match step {
            Step::Give(state, ending) => self.game(state, *ending),
            Step::Feed { text, is_piped } => {
                self.word('i').word(u8::from(*is_piped)).bytes(text);
            }
            Step::StandIn(helper, answers) => {
                let number = Function::Helper(*helper).number();
                for (glyph, answer) in answers {
                    self.word('a').word(number).word(glyph).word(answer);
                }
            }
            Step::Call(call) => self.call(call, loads_by_name),
        }
    }

    fn game(&mut self, state: &State, ending: Ending) {
        self.word('g').bytes(ending.bytes()).word(state.height()).bytes(&state.text);
        self.word(state.snakes.len());
        for snake in &state.snakes {
            let (row, column) = snake.head.map_or((UNSET, UNSET), |head| (head.row, head.column));
            self.word(snake.tail.row).word(snake.tail.column).word(row).word(column);
            self.word(u8::from(snake.is_alive));
        }
    }

    fn call(&mut self, call: &Call, loads_by_name: bool) {
        let kind = match call.function {
            Function::CreateDefault => 'c',
            Function::Load if loads_by_name => 'n',
            Function::Load => 's',
            Function::Free => 'f',
            Function::Print => 'p',
            Function::ReadLine => 'l',
            Function::Initialize => 'i',
            Function::Main => 'm',
            _ => 'o',
        };
        let (number, character) = match call.arguments {
            Arguments::None => (0, 0),
            Arguments::Snake(number) => (number, 0),
            Arguments::Glyph(from, glyph) => (from, glyph),
            Arguments::Command(input, has_output) => {
                let source = match input {
                    Input::Default => 0,
                    Input::File => 1,
                    Input::Stdin => 2,
                    Input::Missing => 3,
                };
                (source, has_output.into())
            }
        };
        self.word('c').word(kind).word(call.function.number()).word(number).word(character);
    }
}

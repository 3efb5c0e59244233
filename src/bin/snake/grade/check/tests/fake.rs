//! A driver that runs no C. Each call gives the result that its case expects, unless a planted bug
//! is set off. Each function has one line of source, and its number is also that line's address.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::grade::compile::Project;
use crate::grade::course::Function::{self, *};
use crate::grade::course::files::GAME_SOURCES;
use crate::grade::course::{
    Arguments, Call, CaseStep, FunctionCase, GameState, Helper, RowEnd, Unit,
};
use crate::grade::driver::Driver;
use crate::grade::driver::record::{
    Address, Block, Bytes, Callee, GameDump, Leak, Limit, PointerTarget, Recording, Return, Stop,
    Why,
};
use crate::grade::result::Grade;
use crate::grade::source::{Code, Signatures, Sources, Tree, read_interface};

pub const IS_SNAKE: Function = Helper(Helper::IsSnake);

const SOURCE: [(Function, &str, &[Function]); 9] = [
    (CreateDefault, "T *create_default_NAME(void)", &[]),
    (Free, "void free_NAME(T *game)", &[]),
    (Print, "void print_board(T *game, FILE *fp)", &[]),
    (IS_SNAKE, "bool is_snake(char c)", &[]),
    (Update, "void update_NAME(T *game, int (*add)(T *))", &[IS_SNAKE]),
    (ReadLine, "char *read_line(FILE *fp)", &[]),
    (Load, "T *load_board(FILE *fp)", &[ReadLine]),
    (Initialize, "T *initialize_snakes(T *game)", &[]),
    (Main, "int main(void)", &[Load, ReadLine, Initialize, Update, IS_SNAKE, Print, Free]),
];

#[derive(Clone, Copy)]
pub enum Effect {
    Crash,
    Leak,
    Hang,
    /// The function is as the starter left it, which crashes its callers.
    Stub,
}

/// A function, what goes wrong in it, and on which text: a board, a line or one character.
pub type Bug = (Function, Effect, fn(&[u8]) -> bool);

pub struct Fake {
    /// `game` in the current edition, and `state` in the one before.
    pub noun: &'static str,
    pub bugs: &'static [Bug],
    /// Whether rows have a newline: as created, as loaded, and as `print_board` needs them.
    pub newlines: [bool; 3],
    /// The steps that `print_board` takes on a board of this many bytes.
    pub steps: fn(usize) -> usize,
}

pub const CORRECT: Fake = Fake { noun: "game", bugs: &[], newlines: [true; 3], steps: |size| size };

fn address(function: Function) -> Address {
    SOURCE.iter().position(|row| row.0 == function).map_or(0, |index| index as Address + 1)
}

impl Fake {
    pub fn grade(&self) -> Grade {
        let line = |(function, head, _): (Function, &str, _)| {
            let is_stub = self
                .bugs
                .iter()
                .any(|bug| matches!(bug, (other, Effect::Stub, _) if *other == function));
            format!("{head} {{ {} }}\n", if is_stub { "" } else { "print_board();" })
        };
        let text = String::from_iter(SOURCE.map(line)).replace("NAME", self.noun);
        let code = Code::read(&text, "game.c", |file| Some(file.to_owned()));
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("game.c"), &text).unwrap();
        let tree = Tree::open(folder.path()).unwrap();
        let sources = &Sources::find(&tree, GAME_SOURCES).unwrap();
        sources.load("game.c").unwrap();
        let interface = read_interface(sources, &code, &Signatures::default());
        let (misfits, errors, course_errors, warnings) = Default::default();
        let project =
            Project { sources, interface, code, misfits, errors, course_errors, warnings };
        let functions = Vec::from_iter(interface.with_given());
        crate::grade::check::judge(&project, self, None, &functions, NonZeroUsize::MIN)
            .unwrap()
            .grade(&Default::default())
    }

    fn record(&self, case: &FunctionCase) -> Recording {
        let (mut recording, mut board) = (Recording::default(), &[][..]);
        let mut has_newline = self.newlines[0];
        for step in &case.steps {
            board = step.board().map_or(board, |text| text);
            match step {
                CaseStep::Give(_, row_end) => has_newline = *row_end == RowEnd::NEWLINE,
                CaseStep::Call(call) => {
                    has_newline =
                        if call.function == Load { self.newlines[1] } else { has_newline };
                    match self.call(case, call, board, has_newline) {
                        Ok(returned) => {
                            recording.exit_code = returned.value;
                            recording.returns.push(returned);
                        }
                        Err(stop) => return Recording { stop: Some(*stop), ..recording },
                    }
                }
                _ => {}
            }
        }
        recording
    }

    fn call(
        &self,
        case: &FunctionCase,
        call: &Call,
        board: &[u8],
        has_newline: bool,
    ) -> Result<Return, Box<Stop>> {
        let callees = SOURCE.iter().filter(|row| row.0 == call.function).flat_map(|row| row.2);
        // With no board, `main` makes the default game and stops there.
        let is_boardless = call.function == Main && board.is_empty();
        let callees = if is_boardless { vec![&CreateDefault] } else { callees.collect() };
        let (mut called, mut leaks, mut steps) = (vec![], vec![], 0);
        if call.function == Print {
            steps = (self.steps)(board.len());
        }
        for &function in [call.function].iter().chain(callees) {
            let inputs = match (function, call.arguments, &call.text) {
                (_, Arguments::Glyph { glyph, .. }, _) => vec![vec![glyph]],
                (Helper(helper), ..) if case.stands_in_for(helper) => vec![],
                (Helper(_), ..) => board.iter().take(100).map(|&glyph| vec![glyph]).collect(),
                (ReadLine, _, Some(line)) if call.function == ReadLine => vec![line.to_vec()],
                (ReadLine, ..) if call.function == ReadLine => vec![],
                (ReadLine, ..) => {
                    board.split_inclusive(|&byte| byte == b'\n').take(9).map(Vec::from).collect()
                }
                _ => vec![board.to_vec()],
            };
            for input in inputs {
                called.push(Callee { function, glyph: input.first().copied().unwrap_or(0) });
                let bug = self.bugs.iter().find(|bug| bug.0 == function && bug.2(&input));
                match bug.map(|bug| bug.1) {
                    Some(Effect::Crash | Effect::Stub) => {
                        let frames = vec![address(function), address(call.function)];
                        return Err(stop(Why::Aborted, steps, called, frames).into());
                    }
                    Some(Effect::Leak) => {
                        leaks.push(Leak {
                            allocated_at: address(function),
                            blocks: 1,
                            bytes: 16,
                            ..Leak::default()
                        });
                    }
                    Some(Effect::Hang) => steps = usize::MAX,
                    None => {}
                }
            }
        }
        if steps > case.budget() {
            let why = Why::Overran { limit: Limit::Steps, points: vec![] };
            let frames = vec![address(call.function)];
            return Err(stop(why, case.budget() + 1, called, frames).into());
        }
        let is_misprinted = call.function == Print && has_newline != self.newlines[2];
        let text = call
            .text
            .as_ref()
            .map(|text| Bytes(if is_misprinted { vec![b'?'] } else { text.to_vec() }));
        let pointer =
            Some(if call.game.is_some() || text.is_some() { HEAP } else { PointerTarget::Null });
        let game = call.game.as_ref().map(|game| dump(game, has_newline));
        let value = call.value.unwrap_or(0);
        let food_count = value;
        Ok(Return {
            value,
            food_count,
            steps,
            called,
            pointer,
            text,
            game,
            leaks,
            ..Return::default()
        })
    }
}

fn stop(why: Why, steps: usize, called: Vec<Callee>, frames: Vec<Address>) -> Stop {
    Stop { why, steps, called, frames, missing_return: None }
}

const HEAP: PointerTarget = PointerTarget::Heap(Block {
    start: 0,
    size: 8,
    offset: 0,
    is_new: true,
    is_given: false,
    is_from_libc: false,
    is_freed: false,
    was_moved: false,
    allocated_at: 0,
    freed_at: 0,
});

fn dump(state: &GameState, has_newline: bool) -> GameDump {
    let end: &[u8] = if has_newline { b"\n\t" } else { b"\t" };
    let snakes = state.snakes.iter().map(|snake| {
        let (tail, head) = (snake.tail, snake.head.unwrap_or_default());
        [tail.row, tail.column, head.row, head.column, snake.is_alive.into()]
            .map(|field| field as u32)
    });
    GameDump {
        height: state.height() as u32,
        board: HEAP,
        rows: Bytes(Vec::from_iter(state.rows().flat_map(|row| [row, end])).concat()),
        rows_that_fit: u32::MAX,
        snake_count: state.snakes.len() as u32,
        snake_array: if state.snakes.is_empty() { PointerTarget::Null } else { HEAP },
        snakes: snakes.collect(),
        ..GameDump::default()
    }
}

impl Driver for Fake {
    fn run(&self, cases: &[FunctionCase]) -> Result<Vec<Recording>> {
        Ok(cases.iter().map(|case| self.record(case)).collect())
    }

    fn locate(&self, _: Unit, address: Address) -> Option<(String, usize)> {
        (address > 0).then_some(("game.c".into(), address as usize))
    }
}

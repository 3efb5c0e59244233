//! One experiment on a function: what is set up, what is called, and what should come of it.

use std::sync::Arc;

use snake::Position;

use super::command::{Command, Output, Source};
use super::function::{Function, Helper};
use super::glyphs::Answers;
use super::sample::{MAX_SMALL_BYTES, Sample, Stretch};
use super::state::{GameState, RowEnd};

/// Steps that run in one process, in order.
#[derive(Clone, Debug)]
pub struct FunctionCase {
    /// The function that is judged. Calls of other functions only build its input.
    pub function: Function,
    pub steps: Vec<CaseStep>,
    /// The board that the case was made from.
    pub sample: Option<Sample>,
    /// The least [`budget`](Self::budget). It is raised for a function that is known to be slow.
    pub min_budget: usize,
}

/// One thing for the driver to do.
#[derive(Clone, Debug)]
pub enum CaseStep {
    /// Lay out this game in memory.
    Give(Arc<GameState>, RowEnd),
    /// Make this text the input. A piped input cannot seek.
    Feed {
        text: Arc<[u8]>,
        is_piped: bool,
    },
    /// Have a helper give these answers instead of its own.
    StandIn(Helper, Answers),
    /// Have those answers stop at row or column 0, where they would otherwise wrap round.
    StopAtZero,
    /// Trace the next call, with this in place of the case's budget. This needs the traced library.
    Trace {
        budget: usize,
    },
    Call(Call),
}

impl CaseStep {
    /// The board that this step sets up for the calls after it.
    pub fn board(&self) -> Option<&Arc<[u8]>> {
        match self {
            Self::Give(state, _) => Some(&state.text),
            Self::Feed { text, .. } => Some(text),
            Self::StandIn(..) | Self::StopAtZero | Self::Trace { .. } | Self::Call(_) => None,
        }
    }
}

/// A call, with its right results.
#[derive(Clone, Debug)]
pub struct Call {
    pub function: Function,
    pub arguments: Arguments,
    /// What it should return. For `update_game`, how often it should add food.
    pub value: Option<i64>,
    /// What it should print or read.
    pub text: Option<Arc<[u8]>>,
    /// The game as it should be afterwards.
    pub game: Option<Arc<GameState>>,
    /// Its input, in words.
    pub about: String,
}

impl Call {
    pub fn new(function: Function, about: impl Into<String>) -> Self {
        let about = about.into();
        Self { function, arguments: Arguments::None, value: None, text: None, game: None, about }
    }

    /// Whether it runs `main` in such a way that the board goes to standard output.
    pub fn prints_the_board(&self) -> bool {
        matches!(self.arguments, Arguments::Command(Command { source, output: Output::Stdout })
            if source != Source::MissingFile)
    }

    /// How much the driver records of a board or a line. Wrong code can leave megabytes of each.
    pub fn max_recorded(&self) -> usize {
        const MAX: usize = 2 << 20;
        let board = self.game.as_ref().map(|game| &game.text);
        let right_length = self.text.as_ref().or(board).map_or(0, |text| text.len());
        match self.function {
            // Its board may lie among debugging prints.
            Function::Main => MAX,
            Function::ReadLine => MAX.min(right_length + 1000),
            _ => MAX.min(2 * right_length + 16_000),
        }
    }
}

/// What a call gets besides the game or the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    None,
    Snake(usize),
    /// The name of a file that does not exist, in place of the input's.
    MissingFile,
    /// `from` is the row or the column, for a helper that takes one.
    Glyph {
        from: usize,
        glyph: u8,
    },
    /// A cell of the board. `glyph` is for a function that writes it.
    Cell {
        at: Position,
        glyph: u8,
    },
    Command(Command),
}

impl FunctionCase {
    /// A case that has no sample board.
    pub fn new(function: Function, steps: Vec<CaseStep>) -> Self {
        Self { function, steps, sample: None, min_budget: 0 }
    }

    /// The size of its board in bytes.
    pub fn size(&self) -> usize {
        self.sample.as_ref().map_or(0, |sample| sample.state.text.len())
    }

    /// How its board was stretched and to what length, if it was.
    pub fn scale(&self) -> Option<(Stretch, usize)> {
        self.sample.as_ref()?.scale
    }

    /// Whether its board is so small that even a slow function soon finishes.
    pub fn is_small(&self) -> bool {
        self.size() <= MAX_SMALL_BYTES
    }

    /// Whether it looks for a limit on a board's size. A slow function may not finish such a case.
    pub fn is_about_size(&self) -> bool {
        self.scale().is_some() || !self.is_small()
    }

    pub fn is_about_a_missing_file(&self) -> bool {
        self.calls().any(|call| {
            matches!(
                call.arguments,
                Arguments::MissingFile
                    | Arguments::Command(Command { source: Source::MissingFile, .. })
            )
        })
    }

    /// How many branches a call may take. On a small board this is thousands of times what a call
    /// needs, so that only an endless loop runs out.
    pub fn budget(&self) -> usize {
        let usual = match self.function {
            Function::Helper(_) | Function::Test(_) => 5_000_000,
            _ if self.is_about_size() => 20_000_000 + 60 * self.size(),
            _ => 20_000_000 + 200_000 * self.size().min(500),
        };
        usual.max(self.min_budget)
    }

    /// The same case, with other steps first.
    pub fn after(mut self, steps: &[CaseStep]) -> Self {
        self.steps.splice(..0, steps.iter().cloned());
        self
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.steps.iter().filter_map(|step| match step {
            CaseStep::Call(call) => Some(call),
            _ => None,
        })
    }

    /// The call of the judged function that the bug seen at `step` is about. A bug can show in a
    /// later call of another function, as a spare row does in `free_game`.
    pub fn judged_call(&self, step: usize) -> Option<&Call> {
        let CaseStep::Call(shown) = self.steps.get(step)? else { return None };
        if shown.function == self.function {
            return Some(shown);
        }
        self.calls().find(|call| call.function == self.function).or(Some(shown))
    }

    /// The game or the text that the call at `step` starts from.
    pub fn board_before(&self, step: usize) -> Option<&Arc<[u8]>> {
        self.steps.iter().take(step).rev().find_map(|step| match step {
            CaseStep::Call(call) => call.game.as_ref().map(|state| &state.text),
            other => other.board(),
        })
    }

    /// The same case, without the steps after this one.
    pub fn up_to(&self, step: usize) -> Self {
        Self { steps: self.steps.iter().take(step + 1).cloned().collect(), ..self.clone() }
    }

    /// The command line of a case for `main`.
    pub fn command(&self) -> Option<Command> {
        self.calls().find_map(|call| match call.arguments {
            Arguments::Command(command) => Some(command),
            _ => None,
        })
    }

    /// Whether it was made from the same board as `sample`.
    pub fn is_on(&self, sample: &Sample) -> bool {
        self.sample.as_ref().is_some_and(|own| own.state.text == sample.state.text)
    }

    pub fn stands_in_for(&self, helper: Helper) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step, CaseStep::StandIn(other, _) if *other == helper))
    }
}

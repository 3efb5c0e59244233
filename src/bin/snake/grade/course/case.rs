//! One experiment on a function: what is set up, what is called, and what should come of it.

use std::sync::Arc;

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
    /// Trace the next call, or make it take a detour. This needs the traced library.
    Replay(Replay),
    Call(Call),
}

/// How to make a failed call again. With no detour, the call is traced.
#[derive(Clone, Copy, Debug)]
pub struct Replay {
    /// Replaces the case's budget.
    pub budget: usize,
    pub detour: Option<Detour>,
}

/// Forces one condition or switch of the student's code to go another way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detour {
    /// How many conditions and switches the call evaluates before this one.
    pub decision: u64,
    /// For a condition, 1, which reverses it. For a switch, the label to go to, counted from 1.
    pub choice: usize,
}

impl CaseStep {
    /// The board that this step sets up for the calls after it.
    pub fn board(&self) -> Option<&Arc<[u8]>> {
        match self {
            Self::Give(state, _) => Some(&state.text),
            Self::Feed { text, .. } => Some(text),
            Self::StandIn(..) | Self::Replay(_) | Self::Call(_) => None,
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
        matches!(self.arguments, Arguments::Command { source, has_output: false }
            if source != BoardSource::MissingFile)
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
    /// `main`'s command line. `has_output` is for `-o`.
    Command {
        source: BoardSource,
        has_output: bool,
    },
}

/// Where `main` gets its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardSource {
    Default,
    File,
    Stdin,
    MissingFile,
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
                    | Arguments::Command { source: BoardSource::MissingFile, .. }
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

    pub fn stands_in_for(&self, helper: Helper) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step, CaseStep::StandIn(other, _) if *other == helper))
    }
}

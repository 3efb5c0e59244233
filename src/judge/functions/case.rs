//! One experiment on a function: what is set up, what is called, and what should come of it.

use std::sync::Arc;

use super::function::{Function, Helper};
use super::sample::{LARGE, Sample};
use super::state::{Ending, State};

/// Steps that run in one process, in order.
#[derive(Clone, Debug)]
pub struct Case {
    /// The function that is judged. A call of any other only sets the scene.
    pub function: Function,
    /// What to do.
    pub steps: Vec<Step>,
    /// The board that it was made from.
    pub(super) sample: Option<Sample>,
}

/// One thing for the driver to do.
#[derive(Clone, Debug)]
pub enum Step {
    /// Lay out this game, with rows that end so.
    Give(Arc<State>, Ending),
    /// Make this text the input, in a pipe if `is_piped`.
    Feed {
        /// The text.
        text: Arc<[u8]>,
        /// Whether the stream should be unable to seek.
        is_piped: bool,
    },
    /// Have a helper give these answers instead of its own.
    StandIn(Helper, Vec<(u8, i64)>),
    /// Call a function.
    Call(Call),
}

/// A call, and its right results.
#[derive(Clone, Debug)]
pub struct Call {
    /// What is called.
    pub function: Function,
    /// What it gets besides the game or the input.
    pub arguments: Arguments,
    /// What it returns. For `update_game`, how often it adds food.
    pub(super) value: Option<i64>,
    /// What it prints or reads.
    pub(super) text: Option<Arc<[u8]>>,
    /// The game afterwards.
    pub(super) game: Option<Arc<State>>,
    /// The input, in words.
    pub(super) about: String,
}

impl Call {
    pub(super) fn new(function: Function, about: impl Into<String>) -> Self {
        let about = about.into();
        Self { function, arguments: Arguments::None, value: None, text: None, game: None, about }
    }
}

/// What tells one call of a function from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    /// Nothing.
    None,
    /// A snake's number.
    Snake(usize),
    /// A row or a column, where the helper takes one, and a character.
    Glyph(usize, u8),
    /// Where `main` reads, and whether it is given `-o`.
    Command(Input, bool),
}

/// Where `main` gets its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// No flag.
    Default,
    /// `-i`
    File,
    /// `--stdin`
    Stdin,
    /// `-i`, with a file that does not exist.
    Missing,
}

impl Case {
    /// A case that is made from no board.
    pub(super) fn new(function: Function, steps: Vec<Step>) -> Self {
        Self { function, steps, sample: None }
    }

    /// The bytes of its board.
    pub(super) fn size(&self) -> usize {
        self.sample.as_ref().map_or(0, |sample| sample.state.text.len())
    }

    /// Whether its board was drawn to a size.
    pub(super) fn is_scaled(&self) -> bool {
        self.sample.as_ref().is_some_and(|sample| sample.scale.is_some())
    }

    /// Whether even a slow function is soon done with its board.
    pub fn is_small(&self) -> bool {
        self.size() <= LARGE
    }

    /// Whether running out of steps here may be no more than slowness.
    pub(super) fn is_large(&self) -> bool {
        self.is_scaled() || !self.is_small()
    }

    /// How many branches a call may take. On a small board this is thousands of times what it
    /// needs, so that only a loop without end runs out.
    pub fn budget(&self) -> usize {
        match self.function {
            Function::Helper(_) | Function::Test(_) => 5_000_000,
            _ if self.is_large() => 20_000_000 + 60 * self.size(),
            _ => 20_000_000 + 200_000 * self.size().min(500),
        }
    }

    /// The same case, with other steps first.
    pub(super) fn after(mut self, steps: &[Step]) -> Self {
        self.steps.splice(..0, steps.iter().cloned());
        self
    }

    pub(super) fn calls(&self) -> impl Iterator<Item = &Call> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Call(call) = step { Some(call) } else { None })
    }

    pub(super) fn stands_in_for(&self, helper: Helper) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::StandIn(other, _) if *other == helper))
    }
}

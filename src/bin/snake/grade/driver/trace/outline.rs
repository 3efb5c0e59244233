//! The statements of the functions that have probes, and what each probe watches.

use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Outline {
    pub statements: Vec<Statement>,
    pub probes: Vec<Probe>,
}

/// A simple statement, a condition, or one of the three parts of a `for`.
#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub function: String,
    pub file: Arc<str>,
    pub line: usize,
    pub last_line: usize,
    /// The index of the innermost condition or switch that decides whether it runs.
    pub guard: Option<usize>,
    /// The functions that it calls.
    pub calls: Vec<String>,
    /// Whether it is only a call, whose result is not used.
    pub drops_result: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// The start of a function, where the parameters get their values.
    Entry,
    Plain,
    /// `break`, `continue` or `goto`.
    Jump,
    Return,
    Condition {
        is_of_loop: bool,
    },
    Switch,
    /// A label of a switch. `choice` is its number, from 1, or `None` for `default`.
    Case {
        choice: Option<usize>,
    },
}

#[derive(Debug)]
pub struct Probe {
    pub statement: usize,
    pub role: ProbeRole,
    /// The expression that it watches.
    pub text: String,
}

/// What has happened, or is about to, when a probe runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeRole {
    /// The statement starts.
    Start,
    /// A variable, a field or an item is about to be read.
    Read,
    /// The address of a variable, a field or an item is taken, to write it or reach a part of it.
    Address,
    /// A variable, a field or an item has been written.
    Write,
    /// A variable is declared with no value.
    Declare,
    /// A call has given this value.
    Result,
    /// The function returns this value.
    Return,
    /// A condition or a switch has this value.
    Decision,
    /// A `sizeof` gives this size. Its type is that of the operand.
    Size,
}

impl Statement {
    pub fn calls_any(&self, names: &[&str]) -> bool {
        self.calls.iter().any(|name| names.contains(&name.as_str()))
    }
}

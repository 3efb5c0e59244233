//! The statements of the functions that have probes, and what each probe watches.

use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Outline {
    pub statements: Vec<Statement>,
    pub probes: Vec<Probe>,
    /// The functions that should have probes, but whose C does not take them.
    pub untraced: Vec<String>,
    /// How many loops there are.
    pub(super) loop_count: usize,
}

/// A simple statement, a condition, or one of the three parts of a `for`.
#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub function: String,
    pub file: Arc<str>,
    pub line: usize,
    pub last_line: usize,
    /// Its C after preprocessing, without a final `;`.
    pub tokens: Vec<String>,
    /// The functions that it calls.
    pub calls: Vec<String>,
    /// The numbers of the loops that it is in, the outermost first.
    pub loops: Vec<usize>,
    /// Whether each turn of the innermost of those starts with it.
    pub starts_turn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// The start of a function, where the parameters get their values.
    Entry,
    Declaration,
    /// An expression with a `;` after it.
    Expression {
        is_a_call: bool,
    },
    /// The first or the last part of a `for`.
    LoopStep,
    /// The top of a loop that tests nothing there, such as `do` or `while (1)`.
    LoopTop,
    /// `break`, `continue` or `goto`.
    Jump,
    Return,
    /// `is_cut_off` if a lone `;` stands between it and a block, as in `if (a); { ... }`.
    Condition {
        is_cut_off: bool,
    },
    Switch,
    /// A label of a switch.
    Case,
}

#[derive(Debug)]
pub struct Probe {
    pub statement: usize,
    pub role: ProbeRole,
    /// The expression that it watches, and where that lies in its function.
    pub text: String,
    pub span: Range<usize>,
    pub form: Form,
    /// Whether the expression is a pointer that is followed at once, as `row` is in `row[2]`.
    pub is_followed: bool,
}

/// The outermost part of an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Variable,
    Item { array: String },
    Field { name: String },
    Call { name: String },
    Other,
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

impl Outline {
    /// The probes of the statement with this index.
    pub fn probes_of(&self, statement: usize) -> &[Probe] {
        let start = self.probes.partition_point(|probe| probe.statement < statement);
        let end = self.probes.partition_point(|probe| probe.statement <= statement);
        &self.probes[start..end]
    }
}

impl Probe {
    /// If it watches an item, the array.
    pub fn array(&self) -> Option<&str> {
        if let Form::Item { array } = &self.form { Some(array) } else { None }
    }
}

impl Statement {
    pub fn calls_any(&self, names: &[&str]) -> bool {
        self.calls.iter().any(|name| names.contains(&name.as_str()))
    }

    pub fn has(&self, token: &str) -> bool {
        self.tokens.iter().any(|own| own == token)
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.kind, StatementKind::Condition { .. })
    }

    /// Whether this line of `file` is one of its own.
    pub fn covers(&self, file: &str, line: usize) -> bool {
        let is_on_line = *self.file == *file && (self.line..=self.last_line).contains(&line);
        is_on_line && self.kind != StatementKind::Entry
    }
}

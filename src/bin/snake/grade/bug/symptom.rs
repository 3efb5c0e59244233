//! Each way in which a project can be seen to be wrong.

use super::build::BuildFault;
use super::kind::BugKind;
use crate::grade::course::{GamePart, RowEnd, Stretch};
use crate::grade::driver::record::{Access, Block, Leak, PointerTarget, Why};
use crate::memory_error::MemoryErrorKind::{
    BadFree, DoubleFree, Overflow, Undefined, Unset, UseAfterFree,
};
use crate::process::confinement::Excess;

#[derive(Clone, Debug)]
pub enum Symptom {
    Build(Box<BuildFault>),

    // The call did not return.
    Stopped(Why),
    /// It hangs inside a function that it calls.
    EndlessCall,
    Recursion,
    FailsAssert,
    Exits(i8),
    Exceeds(Excess),
    /// What the driver could then not do.
    Disturbs(String),
    Vanishes,

    // It returned the wrong thing.
    WrongValue {
        found: i64,
        due: i64,
    },
    RejectsRightHelper,
    MissesWrongHelper(Miss),
    NotNull,
    NotTheSameGame,
    /// The first `same` characters are right. `found` and `due` are the rest of each line.
    WrongLine {
        same: usize,
        found: Vec<u8>,
        due: Vec<u8>,
    },
    /// The function `name`, which may be a helper, ended with no value.
    MissingReturn {
        name: String,
        has_gone_wrong: bool,
    },

    // It left the wrong thing in memory.
    BadPointer {
        subject: Subject,
        target: PointerTarget,
    },
    /// `snakes` leads nowhere, and `free_game` went on to free it.
    DanglingSnakes(PointerTarget),
    SharedRow(usize),
    /// `last` is the last byte of the string's block.
    Unterminated {
        last: Subject,
        block: Block,
    },
    /// `subject` needs room for `count` items.
    TooSmall {
        subject: Subject,
        count: usize,
        block: Block,
    },
    NeverSets(GamePart),
    /// A number, `live` or a cell.
    WrongPart {
        part: GamePart,
        found: usize,
        due: usize,
    },
    /// `same` columns are right. `is_cut` if the row is longer than was recorded.
    RowLength {
        row: usize,
        same: usize,
        found: usize,
        due: usize,
        is_cut: bool,
    },
    WrongRowEnd {
        row: usize,
        column: usize,
        end: RowEnd,
    },
    SnakesNotNull,
    FoodCount {
        calls: usize,
        meals: usize,
    },

    // It wrote the wrong thing.
    ClosesStream,
    PrintsNothing {
        has_used_stdout: bool,
    },
    NoOutputFile,
    LeavesOldOutput,
    AppendsToOldOutput,
    /// The output differs first at this `offset`. `found` is the start of what follows there.
    WrongText {
        offset: usize,
        row: usize,
        column: usize,
        found: Vec<u8>,
        due: Option<u8>,
    },
    ExitCode(i64),

    // Its results are right.
    Leak(Leak),
    OpenFile,
    WastefulRow {
        bytes: usize,
        row: usize,
    },
    WastefulBoard {
        bytes: usize,
        needed: usize,
    },

    /// The real program went wrong. It was seen to be right on such a board of this length.
    Program {
        fault: ProgramFault,
        right_at: Option<(Stretch, usize)>,
    },
}

/// Why a test did not notice a wrong helper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    NeverCalls,
    IgnoresAnswer,
    TriesTooFew,
}

#[derive(Clone, Debug)]
pub enum ProgramFault {
    /// The name of the signal.
    Crash(String),
    ExitCode(i32),
    NoOutputFile,
    WrongBoard,
}

/// Something that a call left, which can be traced back to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Returned,
    /// The game that it was given.
    Game,
    Part(GamePart),
    /// A byte of the line that it returned.
    LineByte(usize),
    PrintedByte(usize),
}

impl From<BuildFault> for Symptom {
    fn from(fault: BuildFault) -> Self {
        Self::Build(fault.into())
    }
}

impl Symptom {
    pub fn kind(&self) -> BugKind {
        use PointerTarget::Heap;
        match self {
            Self::Build(fault) => fault.kind(),
            Self::Stopped(why) => kind_of_stop(why),
            Self::EndlessCall | Self::Exceeds(Excess::Time) => BugKind::Hang,
            Self::Recursion
            | Self::FailsAssert
            | Self::Exceeds(_)
            | Self::Disturbs(_)
            | Self::Vanishes
            | Self::Program { fault: ProgramFault::Crash(_), .. } => BugKind::Crash,
            Self::Exits(_) | Self::Program { fault: ProgramFault::ExitCode(_), .. } => {
                BugKind::Exit
            }
            Self::RejectsRightHelper => BugKind::WrongTest,
            Self::MissesWrongHelper(_) => BugKind::WeakTest,
            Self::MissingReturn { has_gone_wrong: true, .. } => Undefined.into(),
            Self::MissingReturn { .. } => BugKind::MissingReturn,
            Self::BadPointer { target, .. } | Self::DanglingSnakes(target) => match target {
                PointerTarget::Unset => Unset.into(),
                Heap(block) if block.is_freed => UseAfterFree.into(),
                _ => BugKind::WrongResult,
            },
            Self::Unterminated { .. } | Self::NeverSets(_) => Unset.into(),
            Self::TooSmall { .. } => Overflow.into(),
            Self::Leak(_) | Self::OpenFile => BugKind::LEAK,
            Self::WastefulRow { .. } | Self::WastefulBoard { .. } => BugKind::Waste,
            _ => BugKind::WrongResult,
        }
    }

    /// The first thing that is wrong, if the call returned.
    pub fn subject(&self) -> Option<Subject> {
        let cell = |row, column| Subject::Part(GamePart::Cell { row, column });
        Some(match *self {
            Self::WrongValue { .. }
            | Self::RejectsRightHelper
            | Self::NotNull
            | Self::NotTheSameGame
            | Self::ExitCode(_) => Subject::Returned,
            Self::WrongLine { same, .. } => Subject::LineByte(same),
            Self::BadPointer { subject, .. }
            | Self::Unterminated { last: subject, .. }
            | Self::TooSmall { subject, .. } => subject,
            Self::DanglingSnakes(_) | Self::SnakesNotNull => Subject::Part(GamePart::Snakes),
            Self::SharedRow(row) => Subject::Part(GamePart::Row(row)),
            Self::NeverSets(part) | Self::WrongPart { part, .. } => Subject::Part(part),
            Self::RowLength { row, same, .. } => cell(row, same),
            Self::WrongRowEnd { row, column, .. } => cell(row, column),
            Self::WrongText { offset, .. } => Subject::PrintedByte(offset),
            _ => return None,
        })
    }

    /// What the pointer that it is about points at.
    pub fn target(&self) -> Option<PointerTarget> {
        match *self {
            Self::Stopped(Why::Access(Access { target, .. }) | Why::Free { target })
            | Self::BadPointer { target, .. }
            | Self::DanglingSnakes(target) => Some(target),
            Self::Stopped(Why::Overwritten(block))
            | Self::Unterminated { block, .. }
            | Self::TooSmall { block, .. } => Some(PointerTarget::Heap(block)),
            _ => None,
        }
    }

    /// The block of the heap that it is about.
    pub fn block(&self) -> Option<Block> {
        if let Some(PointerTarget::Heap(block)) = self.target() { Some(block) } else { None }
    }

    pub fn build_fault(&self) -> Option<&BuildFault> {
        if let Self::Build(fault) = self { Some(fault) } else { None }
    }
}

fn kind_of_stop(why: &Why) -> BugKind {
    match why {
        Why::Access(access) if access.is_overlap() => Undefined.into(),
        Why::Access(access) if access.is_after_the_end() => UseAfterFree.into(),
        Why::Access(_) | Why::Overwritten(_) => Overflow.into(),
        Why::Free { target: PointerTarget::Heap(Block { offset: 0, .. }) }
        | Why::ClosedTwice { .. } => DoubleFree.into(),
        Why::Free { target: PointerTarget::Unset } | Why::UnsetPointer => Unset.into(),
        Why::Free { .. } => BadFree.into(),
        Why::Undefined { check, .. } => match &**check {
            "invalid-bool-load" => Unset.into(),
            "out-of-bounds-index" => Overflow.into(),
            _ => Undefined.into(),
        },
        Why::Overran { .. } | Why::Slept { .. } => BugKind::Hang,
        Why::Exited => BugKind::Exit,
        Why::NullPointer => BugKind::Null,
        Why::Memory { .. }
        | Why::WildPointer
        | Why::ReadOnly
        | Why::StackFull { .. }
        | Why::Aborted
        | Why::Crashed => BugKind::Crash,
    }
}

//! What the driver records, one JSON value a line. A record states facts and no verdict.

use serde::Deserialize;

use super::trace::Trace;
use crate::grade::course::{Function, RowEnd, ended_by};
use crate::process::confinement::Excess;

/// The byte with which the driver's `heap.c` fills a new block.
pub const UNSET_BYTE: u8 = 0xBE;
/// What four bytes hold before they are set: in a new block, and in a variable under gcc and clang.
pub const UNSET_WORDS: [u32; 3] = [0xBEBE_BEBE, 0xFEFE_FEFE, 0xAAAA_AAAA];

/// An address in the student's library, or 0 for none.
pub type Address = u64;

/// Any bytes. In JSON they are a string, with the character U+00NN for the byte 0xNN.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Bytes(pub Vec<u8>);

impl From<String> for Bytes {
    fn from(text: String) -> Self {
        if text.is_ascii() {
            return Self(text.into_bytes());
        }
        Self(text.chars().map(|character| character as u8).collect())
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum RecordLine {
    /// The driver is ready, and the student's code may run.
    Started,
    Returned(Box<Return>),
    Stopped(Stop),
    /// The game between two statements of a traced call.
    Snapshot(Box<GameDump>),
    Traced(Trace),
    /// The end of a case.
    Ended {
        exit_code: i64,
        stdout: Option<Bytes>,
        stderr: Option<Bytes>,
        #[serde(default)]
        has_left_state: bool,
    },
    /// The file of records has no room for another case.
    Paused,
    /// The end of the script.
    Finished,
}

/// What happened in one case.
#[derive(Debug, Default)]
pub struct Recording {
    /// One for each call that returned.
    pub returns: Vec<Return>,
    /// Why the next call did not return.
    pub stop: Option<Stop>,
    /// In a replay, the trace of the last call.
    pub trace: Option<Trace>,
    /// The game after each change in that call, if it is small.
    pub snapshots: Vec<GameDump>,
    /// The start of what the case wrote to each stream.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// How its process exited, or -1 if a signal ended it.
    pub exit_code: i64,
    /// The resource that it used too much of, if the whole driver had to be stopped for that.
    pub excess: Option<Excess>,
    /// What the driver could not do, if the case took away the files that it needs.
    pub disturbance: Option<String>,
    /// Whether it left something that a later call in the same process could notice.
    pub has_left_state: bool,
}

/// What one run of the driver recorded.
pub(super) struct Batch {
    /// One for each case that started, and at least one. If a case ended the whole driver, its
    /// recording holds what was recorded until then.
    pub recordings: Vec<Recording>,
    /// Whether the driver has to be started again for the other cases.
    pub is_paused: bool,
}

impl Batch {
    /// `None` if the driver never started.
    pub fn read(
        records: &[u8],
        excess: Option<Excess>,
        disturbance: Option<String>,
    ) -> Option<Self> {
        // Skip the lines that do not parse, because a process that is killed leaves half a line.
        let lines = records.split(|&byte| byte == b'\n');
        let mut records = lines.filter_map(|line| serde_json::from_slice(line).ok());
        if !matches!(records.next(), Some(RecordLine::Started)) {
            return None;
        }
        let mut recordings = Vec::new();
        let mut current = Recording::default();
        for record in records {
            match record {
                RecordLine::Started => {}
                RecordLine::Returned(returned) => current.returns.push(*returned),
                RecordLine::Stopped(stop) => current.stop = Some(stop),
                RecordLine::Snapshot(game) => current.snapshots.push(*game),
                RecordLine::Traced(trace) => current.trace = Some(trace),
                RecordLine::Ended { exit_code, stdout, stderr, has_left_state } => {
                    current.exit_code = exit_code;
                    current.stdout = stdout.unwrap_or_default().0;
                    current.stderr = stderr.unwrap_or_default().0;
                    current.has_left_state = has_left_state;
                    recordings.push(std::mem::take(&mut current));
                }
                RecordLine::Paused if !recordings.is_empty() => {
                    return Some(Self { recordings, is_paused: true });
                }
                // The driver skips cases only after one that was stopped. Otherwise the next case
                // must fail, or a student's code could pass by writing this line itself.
                RecordLine::Finished
                    if recordings.last().is_some_and(|last| last.stop.is_some()) =>
                {
                    return Some(Self { recordings, is_paused: false });
                }
                RecordLine::Paused | RecordLine::Finished => break,
            }
        }
        recordings.push(Recording { excess, disturbance, ..current });
        Some(Self { recordings, is_paused: false })
    }
}

/// A function of the project that ran during a call.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "(usize, u8)")]
pub struct Callee {
    pub function: Function,
    /// For a helper, the character that it was given.
    pub glyph: u8,
}

impl TryFrom<(usize, u8)> for Callee {
    type Error = &'static str;

    fn try_from((number, glyph): (usize, u8)) -> Result<Self, Self::Error> {
        let function = Function::all().nth(number).ok_or("no such function")?;
        Ok(Self { function, glyph })
    }
}

/// A call that returned.
#[derive(Debug, Default, Deserialize)]
pub struct Return {
    pub value: i64,
    pub food_count: i64,
    pub steps: usize,
    pub called: Vec<Callee>,
    /// The line at which a function last ended without the value that it should return.
    pub missing_return: Option<usize>,
    /// What the returned line or the case's game points at.
    pub pointer: Option<PointerTarget>,
    pub text: Option<Bytes>,
    /// Whether it closed the stream that it was given to print to.
    #[serde(default)]
    pub closed_writer: bool,
    pub game: Option<GameDump>,
    pub leaks: Vec<Leak>,
    /// Where each stream that is still open was opened.
    pub open_streams: Vec<Address>,
    /// How many bytes the call allocated and did not free.
    pub kept: usize,
    /// The largest of the blocks that it kept.
    pub largest: PointerTarget,
}

/// What a pointer points at.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PointerTarget {
    #[default]
    Null,
    Unset,
    Heap(Block),
    Local,
    Global,
    /// A string literal, or a global that is `const`.
    Constant,
    Elsewhere,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Block {
    pub start: u64,
    pub size: usize,
    /// The bytes from the block's start to the pointer.
    pub offset: i64,
    /// Whether it was allocated during this call.
    pub is_new: bool,
    /// Whether the driver allocated it, as a part of the game that it gave.
    pub is_given: bool,
    /// Whether the C library allocated it, and so chose its size.
    pub is_from_libc: bool,
    pub is_freed: bool,
    /// Whether it was `realloc` that freed it.
    pub was_moved: bool,
    pub allocated_at: Address,
    pub freed_at: Address,
}

#[derive(Debug, Default, Deserialize)]
pub struct GameDump {
    pub height: u32,
    /// `x_size`, which only Spring 2022 has.
    pub width: Option<u32>,
    pub board: PointerTarget,
    /// The rows, with a tab after each.
    pub rows: Bytes,
    /// `height`, or fewer if the block of `board` has no room for that many rows.
    pub rows_that_fit: u32,
    pub bad_row: Option<BadRow>,
    pub middle_row: PointerTarget,
    pub snake_count: u32,
    pub snake_array: PointerTarget,
    /// The fields of each snake that fits in the array: the tail's row and column, the head's,
    /// and `live`.
    pub snakes: Vec<[u32; 5]>,
}

impl GameDump {
    /// Each row's cells, and how it ends.
    pub fn rows(&self) -> impl Iterator<Item = (&[u8], RowEnd)> {
        ended_by(b'\t', &self.rows.0).map(|row| match (self.width, row.strip_suffix(b"\n")) {
            (Some(width), _) => {
                let (cells, rest) = row.split_at(row.len().min(width as usize));
                (cells, RowEnd::of(rest))
            }
            (None, Some(cells)) => (cells, RowEnd::NEWLINE),
            (None, None) => (row, RowEnd::BARE),
        })
    }
}

/// A row that cannot be read, or is the same memory as another.
#[derive(Debug, Deserialize)]
pub struct BadRow {
    pub index: usize,
    pub is_shared: bool,
    pub target: PointerTarget,
}

/// The lost blocks that one line allocated.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Leak {
    pub allocated_at: Address,
    /// Where the first of them lies.
    pub start: u64,
    /// In a traced call, a block that was freed while it still led to that one, or 0.
    pub held_by: u64,
    pub blocks: usize,
    pub bytes: usize,
    /// If only slots of `board` past its last row led to the blocks, the number of the function
    /// that allocated them.
    pub spare_of: Option<usize>,
}

/// A call that did not return.
#[derive(Debug, Deserialize)]
pub struct Stop {
    pub why: Why,
    pub steps: usize,
    pub called: Vec<Callee>,
    pub missing_return: Option<usize>,
    /// The call stack, the innermost call first.
    pub frames: Vec<Address>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Access(Access),
    /// Without AddressSanitizer, the bytes after this block were found changed.
    Overwritten(Block),
    /// `free` or `realloc` was given something other than a live block.
    Free {
        target: PointerTarget,
    },
    /// UBSan's name for the check, and its message.
    Undefined {
        check: String,
        message: String,
    },
    /// The call did not end. `points` are addresses in the outermost loop that was still going.
    Overran {
        limit: Limit,
        points: Vec<Address>,
    },
    /// The heap had no room for a block of this size.
    Memory {
        size: u64,
    },
    ClosedTwice {
        closed_at: Address,
    },
    Slept {
        seconds: u64,
    },
    /// The call ended the process. [`Recording::exit_code`] has the code.
    Exited,
    NullPointer,
    UnsetPointer,
    WildPointer,
    ReadOnly,
    StackFull {
        /// False if the machine allowed less stack than the case should have had.
        had_full_stack: bool,
    },
    Aborted,
    Crashed,
}

/// The limit at which an endless call was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    Steps,
    /// It spent its time where no steps are counted, such as in `printf`.
    Time,
    /// It stopped taking steps at all, as in an empty loop.
    Stalled,
}

/// A read or a write that AddressSanitizer refused.
#[derive(Clone, Debug, Deserialize)]
pub struct Access {
    pub is_write: bool,
    pub size: usize,
    /// The sanitizer's name for the error.
    pub check: String,
    pub target: PointerTarget,
    pub variable: Option<Variable>,
}

impl Access {
    pub fn is_overlap(&self) -> bool {
        self.check.ends_with("param-overlap")
    }

    /// Whether the memory was once the student's, and has been freed or has gone out of scope.
    pub fn is_after_the_end(&self) -> bool {
        match self.target {
            PointerTarget::Heap(block) => {
                block.is_freed && (0..block.size as i64).contains(&block.offset)
            }
            _ => self.check.contains("use-after"),
        }
    }
}

/// A local or global variable.
#[derive(Clone, Debug, Deserialize)]
pub struct Variable {
    pub name: String,
    pub size: usize,
    pub is_before: bool,
}

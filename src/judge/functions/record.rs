//! What the driver writes down, one JSON object a line. It states facts and no verdict.

use serde::Deserialize;

/// An address in the student's executable, or 0 for none.
pub(super) type Address = u64;

/// Any bytes, each sent as the character with its number.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub(super) struct Bytes(pub(super) Vec<u8>);

impl From<String> for Bytes {
    fn from(text: String) -> Self {
        Self(if text.is_ascii() {
            text.into_bytes()
        } else {
            text.chars().map(|c| c as u8).collect()
        })
    }
}

/// One line of the driver's.
#[derive(Debug, Deserialize)]
pub struct Record(Line);

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Returned(Box<Return>),
    Stopped(Stop),
    Ended { stdout: Option<Bytes>, stderr: Option<Bytes> },
    Finished,
}

/// What came of one case.
#[derive(Debug, Default)]
pub struct Run {
    /// One for each call that returned.
    pub(super) returns: Vec<Return>,
    /// Why the next did not.
    pub(super) stop: Option<Stop>,
    /// The start of what it wrote to each stream.
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
}

impl Run {
    /// The runs that `records` tell of. A driver that did not finish was ended by the case that it
    /// was on, so that one is a run too.
    pub fn from_records(records: impl Iterator<Item = Record>) -> Vec<Self> {
        let (mut runs, mut run) = (Vec::new(), Self::default());
        for Record(line) in records {
            match line {
                Line::Returned(returned) => run.returns.push(*returned),
                Line::Stopped(stop) => run.stop = Some(stop),
                Line::Ended { stdout, stderr } => {
                    [run.stdout, run.stderr] =
                        [stdout, stderr].map(|text| text.unwrap_or_default().0);
                    runs.push(std::mem::take(&mut run));
                }
                // Only a stop ends a script early. Otherwise a missing run must fail, or code
                // could pass by writing this line itself.
                Line::Finished if runs.last().is_some_and(|last| last.stop.is_some()) => {
                    return runs;
                }
                Line::Finished => break,
            }
        }
        runs.push(run);
        runs
    }
}

/// The functions of the project that ran during a call: each one's number, and a helper's glyph.
pub(super) type Called = Vec<(usize, u8)>;

#[derive(Debug, Deserialize)]
pub(super) struct Return {
    pub(super) value: i64,
    pub(super) food_count: i64,
    pub(super) steps: usize,
    pub(super) called: Called,
    /// What a function that returns a pointer returned.
    pub(super) pointer: Option<Target>,
    pub(super) text: Option<Bytes>,
    pub(super) game: Option<GameDump>,
    pub(super) leaks: Vec<Leak>,
    /// Where each stream that is still open was opened.
    pub(super) open_streams: Vec<Address>,
    /// How many bytes the call allocated and kept, and the largest block of them.
    pub(super) kept: usize,
    pub(super) largest: Target,
}

/// What a pointer points at.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Target {
    Null,
    Unset,
    Heap(Block),
    Elsewhere,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Block {
    pub(super) size: usize,
    /// From the block's start to the pointer.
    pub(super) offset: i64,
    /// Whether it was allocated during this call.
    pub(super) is_new: bool,
    pub(super) allocated_at: Address,
    pub(super) freed_at: Address,
}

#[derive(Debug, Deserialize)]
pub(super) struct GameDump {
    pub(super) height: u32,
    /// Only Spring 2022 has one.
    pub(super) width: Option<u32>,
    pub(super) board: Target,
    /// Each with a tab after it.
    pub(super) rows: Bytes,
    pub(super) rows_that_fit: u32,
    pub(super) bad_row: Option<BadRow>,
    pub(super) middle_row: Target,
    pub(super) snake_count: u32,
    pub(super) snake_array: Target,
    /// The tail's row and column, the head's, and `live`, of as many as fit in the array.
    pub(super) snakes: Vec<[u32; 5]>,
}

/// A row that cannot be read, or is the same memory as another.
#[derive(Debug, Deserialize)]
pub(super) struct BadRow {
    pub(super) index: usize,
    pub(super) is_shared: bool,
    pub(super) target: Target,
}

#[derive(Debug, Deserialize)]
pub(super) struct Leak {
    pub(super) allocated_at: Address,
    pub(super) blocks: usize,
    pub(super) bytes: usize,
}

#[derive(Debug, Deserialize)]
pub(super) struct Stop {
    pub(super) why: Why,
    pub(super) called: Called,
    /// The innermost first.
    pub(super) frames: Vec<Address>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Why {
    /// AddressSanitizer refused an access. `check` is its name for that.
    Access {
        is_write: bool,
        size: usize,
        check: String,
        target: Target,
        variable: Option<Variable>,
    },
    /// Without AddressSanitizer, the bytes after this block were found changed.
    Overwritten(Block),
    /// `free` or `realloc` was given something other than a live block.
    Free {
        target: Target,
    },
    /// UBSan's name for the check, and its message.
    Undefined {
        check: String,
        message: String,
    },
    /// It ran out of steps or of time. `points` are in the outermost loop that was still going.
    Overran {
        is_by_time: bool,
        points: Vec<Address>,
    },
    /// It asked for this much, and the heap had no more.
    Memory {
        size: u64,
    },
    ClosedTwice {
        closed_at: Address,
    },
    Exited {
        code: i32,
    },
    NullPointer,
    UnsetPointer,
    WildPointer,
    ReadOnly,
    StackFull,
    Aborted,
    Crashed,
}

/// A local or global variable.
#[derive(Debug, Deserialize)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) size: usize,
    pub(super) is_before: bool,
}

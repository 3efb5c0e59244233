//! What the driver records of a traced call.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Deserialize;

use crate::grade::course::GamePart;
use crate::grade::driver::record::{Bytes, UNSET_WORDS};

#[derive(Debug, Deserialize)]
pub struct Trace {
    /// False if the call was so long that only its latest events were kept.
    pub is_whole: bool,
    pub events: Vec<TraceEvent>,
    /// The first probe of each statement that ran, even if its events are lost.
    pub started: BTreeSet<usize>,
    /// Where the game lies at the end, if there is one.
    game: Option<GameAddresses>,
}

#[derive(Debug, Deserialize)]
pub struct TraceEvent {
    pub kind: EventKind,
    /// Its probe's index in the outline.
    pub probe: usize,
    /// The address of the function's frame, which is lower in a deeper call.
    pub frame: u64,
    pub address: u64,
    /// In bytes.
    pub size: u64,
    pub value_type: ValueType,
    pub value: i64,
    /// For an item of an array, its index.
    pub index: i64,
    /// How many bytes lie from `address` to the end of its block, or -1 outside the heap. For an
    /// item of an array, they are counted from the array's start.
    room: i64,
    /// For a string, its first characters: at most [`Self::MAX_QUOTED`].
    #[serde(default)]
    pub text: Option<Bytes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Probe,
    Allocate,
    Free,
    /// The C library wrote these bytes.
    Copy,
    /// `realloc` moved these bytes from the address in `value`.
    Move,
    /// `fgets` was told that it may fill these bytes.
    FgetsBuffer,
    /// `fseek` or `rewind` was given a pipe.
    FailedSeek,
    /// This many bytes were printed, from the offset in `value` on.
    PrintToStream,
    PrintToStdout,
    /// The game has changed. `value` is the index of its snapshot, which may be missing.
    Snapshot,
}

/// The kind of value that a probe saw. The driver's `probe.h` lists the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueType {
    Bool,
    Char,
    Signed,
    Unsigned,
    Pointer,
    Array,
    /// A struct, or a value that was not looked at.
    Other,
}

impl TraceEvent {
    pub const MAX_QUOTED: usize = 24;

    pub fn bytes(&self) -> Range<u64> {
        bytes_at(self.address, self.size)
    }

    /// For a move, the bytes that it came from. For a print, where they lie in the output.
    pub fn source(&self) -> Range<u64> {
        bytes_at(self.value as u64, self.size)
    }

    pub fn room(&self) -> Option<u64> {
        self.room.try_into().ok()
    }

    pub fn is_in_heap(&self) -> bool {
        self.room().is_some()
    }

    /// Whether the value is the pattern that fresh memory is filled with.
    pub fn is_unset(&self) -> bool {
        match (self.value_type, self.size) {
            (ValueType::Array | ValueType::Other, _) => false,
            (ValueType::Bool, _) => self.value > 1,
            (ValueType::Char, _) => UNSET_WORDS.iter().any(|&word| word as u8 == self.value as u8),
            (_, 4) => UNSET_WORDS.contains(&(self.value as u32)),
            _ => UNSET_WORDS.contains(&((self.value >> 32) as u32)),
        }
    }

    /// For an item of an array, where that array starts.
    pub fn array(&self) -> u64 {
        let offset = (self.index as u64).wrapping_mul(self.size);
        self.address.wrapping_sub(offset)
    }
}

fn bytes_at(address: u64, size: u64) -> Range<u64> {
    address..address.saturating_add(size)
}

/// Where a game and its arrays lie.
#[derive(Debug, Deserialize)]
struct GameAddresses {
    address: u64,
    board: u64,
    rows: Vec<u64>,
    snakes: u64,
    /// An offset and a size for each `field_t` of the driver's `state.c`.
    layout: [(u64, u64); 12],
}

impl Trace {
    /// The bytes that hold a part of the game.
    pub fn bytes_of(&self, part: GamePart) -> Option<Range<u64>> {
        let game = self.game.as_ref()?;
        let [_, height, width, board, snake_count, snakes, (_, snake_size), snake_fields @ ..] =
            game.layout;
        let (_, pointer_size) = board;
        let (start, (offset, size)) = match part {
            GamePart::Height => (game.address, height),
            GamePart::Width => (game.address, width),
            GamePart::Board => (game.address, board),
            GamePart::SnakeCount => (game.address, snake_count),
            GamePart::Snakes => (game.address, snakes),
            GamePart::Row(row) => {
                (game.board, (pointer_size.checked_mul(row as u64)?, pointer_size))
            }
            GamePart::Cell { row, column } => (*game.rows.get(row)?, (column as u64, 1)),
            GamePart::SnakeField { number, field } => {
                let snake = game.snakes.checked_add(snake_size.checked_mul(number as u64)?)?;
                (snake, *snake_fields.get(field)?)
            }
        };
        Some(bytes_at(start.checked_add(offset)?, size))
    }

    /// The part of the game that points at `address`.
    pub fn pointer_to(&self, address: u64) -> Option<GamePart> {
        let game = self.game.as_ref()?;
        if address == 0 {
            None
        } else if address == game.board {
            Some(GamePart::Board)
        } else if address == game.snakes {
            Some(GamePart::Snakes)
        } else {
            game.rows.iter().position(|&row| row == address).map(GamePart::Row)
        }
    }
}

//! Boards: the text of a file, checked and indexed, and kept byte for byte.
//!
//! Inside the crate a cell is named by its *offset* into that text. Its row and column are worked
//! out only when they are asked for.
//!
//! The files in this folder say what a board is. `load/` and `rows/` make it quick to use.

mod bitset;
mod cell;
#[cfg(feature = "judge")]
mod damaged;
mod error;
mod fault;
mod foreign;
#[cfg(feature = "judge")]
mod irregularity;
mod load;
mod loader;
mod rows;
mod state;

pub(crate) use bitset::Bitset;
pub use cell::{Cell, Edition};
pub use error::Error;
pub(crate) use fault::RawFault;
pub use fault::{Fault, FaultKind, Slip};
pub(crate) use load::{classify::set_bits, memory::prefetch, scan::TailStretch, storage::Storage};
pub use loader::Loader;
pub(crate) use rows::{Cursor, Interior, Rectangle, Rows};
pub use state::Board;
#[cfg(feature = "judge")]
pub(crate) use {irregularity::Irregularities, irregularity::Irregularity, loader::Tolerance};

//! The row index: where in the text each row's cells lie.

mod builder;
mod cursor;
mod index;

pub(super) use builder::RowsBuilder;
pub(crate) use cursor::{Cursor, Interior};
pub(crate) use index::{Rectangle, Rows};

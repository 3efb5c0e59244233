//! Text as people save it, and quotations from it. Shared by every reader of files.

mod encoding;
mod excerpt;
mod puzzle_kind;
mod words;

pub(crate) use encoding::{UTF8_BOM, decode_utf16, is_no_break_space};
pub use excerpt::Excerpt;
#[cfg(feature = "judge")]
pub(crate) use excerpt::line_around;
pub(crate) use puzzle_kind::PuzzleKind;
pub use words::count;
pub(crate) use words::quote;
#[cfg(feature = "judge")]
pub use words::quoted;

//! Text as people save it, and quotations from it. Shared by every reader of files.

mod encoding;
mod excerpt;

pub(crate) use encoding::{UTF8_BOM, decode_utf16, is_no_break_space, without_utf16};
pub use excerpt::Excerpt;
pub(crate) use excerpt::line_around;

//! Recognising a board or the other puzzle's input. Saying so helps more than its first fault.

use super::error::FaultKind;
use super::source::RawFault;
use crate::text::PuzzleKind;

/// The fault that says what `text` is, if it is not an input of the kind `own` at all.
pub(super) fn recognise<'a>(text: &'a str, own: &FaultKind) -> Option<RawFault<'a>> {
    let text = text.trim();
    let is_glyph =
        |character: char| character.is_whitespace() || "#*wasd^<v>WASDx".contains(character);
    let kind = match PuzzleKind::of(text.as_bytes()) {
        Some(PuzzleKind::Leetcode) => FaultKind::LeetcodeInput,
        Some(PuzzleKind::Od) => FaultKind::OdInput,
        None if text.is_empty() => FaultKind::Empty,
        None if text.chars().all(is_glyph) && text.contains(['#', '^', '<', 'v', '>']) => {
            FaultKind::Board
        }
        None => return None,
    };
    (kind != *own).then(|| kind.at(text))
}

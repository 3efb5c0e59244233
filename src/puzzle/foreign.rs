//! Recognising a board or the other puzzle's input. Saying so helps more than its first fault.

use super::error::FaultKind;
use crate::text::PuzzleKind;

/// The fault that says what the trimmed `text` is, if it is of a known kind.
pub(super) fn recognise(text: &str) -> Option<FaultKind> {
    let is_glyph =
        |character: char| character.is_whitespace() || "#*wasd^<v>WASDx".contains(character);
    Some(match PuzzleKind::of(text.as_bytes()) {
        Some(PuzzleKind::Leetcode) => FaultKind::LeetcodeInput,
        Some(PuzzleKind::Od) => FaultKind::OdInput,
        None if text.is_empty() => FaultKind::Empty,
        None if text.chars().all(is_glyph) && text.contains(['#', '^', '<', 'v', '>']) => {
            FaultKind::Board
        }
        None => return None,
    })
}

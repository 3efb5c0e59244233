//! Recognising text that was meant for something else, which explains more than its first flaw.

use super::error::FaultKind;
use super::source::Flaw;

/// The flaw that says what `text` is, if it is not an input of the kind `own` at all.
pub(super) fn recognise<'a>(text: &'a str, own: &FaultKind) -> Option<Flaw<'a>> {
    let text = text.trim_start();
    let is_made_of = |alphabet: &str| {
        text.chars()
            .all(|character| character.is_whitespace() || alphabet.contains(character))
    };
    let kind = if text.is_empty() {
        FaultKind::Empty
    } else if text.contains("\"SnakeGame\"") {
        FaultKind::LeetcodeInput
    } else if is_made_of("#*wasd^<v>WASDx") && text.contains(['#', '^', '<', 'v', '>']) {
        FaultKind::Board
    } else if is_made_of("UDLRGudlrg0123456789FHEfhe") && text.contains(['H', 'h']) {
        FaultKind::OdInput
    } else {
        return None;
    };
    (kind != *own).then(|| kind.at(text))
}

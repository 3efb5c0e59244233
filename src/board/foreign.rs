//! Finding the characters that are not glyphs, and guessing how they got there.

use memchr::memchr;

use super::cell::Cell;
use super::fault::{FaultKind, RawFault, Slip};
use super::load::padding::lines;
use super::state::Board;
use crate::text::PuzzleKind;

/// How much of a line is enough to tell what kind of text it is.
const SAMPLE: usize = 1024;

impl Board {
    /// What is wrong with the file as a whole, if anything.
    pub(super) fn unreadable(&self) -> Option<RawFault> {
        let text = &self.text[..];
        if self.has_foreign
            && let Some(offset) = memchr(0, text)
        {
            return Some(RawFault::new(FaultKind::Binary, offset));
        }
        if self.height() == 0 {
            return Some(RawFault::new(FaultKind::Empty, self.start));
        }
        None
    }

    /// Each character that is not a glyph, in order. A line of prose gives only one fault, and so
    /// does a whole puzzle's input.
    pub(crate) fn foreign_characters(&self) -> impl Iterator<Item = RawFault> {
        let text = if self.has_foreign { &self.text[..] } else { &[] };
        let start = self.start.min(text.len());
        let puzzle = PuzzleKind::of(&text[start..]).map(|kind| match kind {
            PuzzleKind::Od => Slip::OdInput,
            PuzzleKind::Leetcode => Slip::LeetcodeInput,
        });
        let faults = lines(text, start).flat_map(move |line| {
            // `lines` takes a CR at the very end for a line end, but no LF follows it.
            let end = if line.end + 1 == text.len() && text.ends_with(b"\r") {
                text.len()
            } else {
                line.end
            };
            let mut foreign = (line.start..end).filter(|&at| !self.is_glyph(text[at])).peekable();
            let prose = match foreign.peek() {
                Some(_) => puzzle.or_else(|| prose(&text[line])),
                None => None,
            };
            let faults = foreign.map(move |at| RawFault::new(self.fault_at(at, prose), at));
            faults.take(if prose.is_some() { 1 } else { usize::MAX })
        });
        faults.take(if puzzle.is_some() { 1 } else { usize::MAX })
    }

    fn is_glyph(&self, byte: u8) -> bool {
        Cell::from_glyph(byte).is_some_and(|cell| self.edition.allows(cell))
    }

    fn fault_at(&self, offset: usize, prose: Option<Slip>) -> FaultKind {
        let found = self.original(offset);
        let slip = match found {
            '\r' => return FaultKind::LoneCarriageReturn,
            _ if prose.is_some() => prose,
            '\t' => Some(Slip::Tab),
            'W' | 'A' | 'S' | 'D' => Some(Slip::HeadLetter),
            _ => lookalike(found).map(Slip::Lookalike),
        };
        FaultKind::Character { found, slip }
    }
}

fn lookalike(character: char) -> Option<Cell> {
    Cell::from_glyph(match character {
        'V' | '∨' | '↓' => b'v',
        'X' | '×' => b'x',
        'ˆ' | '∧' | '↑' => b'^',
        '‹' | '←' => b'<',
        '›' | '→' => b'>',
        '∗' | '•' => b'*',
        '.' | '·' | '\u{3000}' => b' ',
        _ => return None,
    })
}

/// Whether `byte` is a letter that is not a glyph, in upper or in lower case.
fn is_foreign_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() && Cell::from_glyph(byte.to_ascii_lowercase()).is_none()
}

/// Recognises a line that was never meant as a row.
fn prose(line: &[u8]) -> Option<Slip> {
    let line = line.trim_ascii();
    let sample = &line[..line.len().min(SAMPLE)];
    if line.starts_with(b"```") || line.starts_with(b"~~~") {
        return Some(Slip::Fence);
    }
    let is_word = |letters: &[u8]| {
        letters.iter().all(u8::is_ascii_alphabetic) && letters.iter().any(is_foreign_letter)
    };
    let between_walls = line.starts_with(b"#") && line.ends_with(b"#");
    (!between_walls && sample.windows(3).any(is_word)).then_some(Slip::Title)
}

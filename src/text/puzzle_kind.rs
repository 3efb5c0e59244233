//! Recognising a puzzle's input, so that every reader can say which command it is for.

/// Which puzzle a text is an input of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleKind {
    Od,
    Leetcode,
}

impl PuzzleKind {
    /// Looks only at the start of `text`, so the text need not be complete.
    pub(crate) fn of(text: &[u8]) -> Option<Self> {
        const SAMPLE: usize = 64 << 10;
        let sample = &text[..text.len().min(SAMPLE)];
        if memchr::memmem::find(sample, b"\"SnakeGame\"").is_some() {
            return Some(Self::Leetcode);
        }
        let mut words = sample.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let made_of = |letters: &[u8], word: &[u8]| {
            word.iter().all(|byte| letters.contains(&byte.to_ascii_uppercase()))
        };
        let rows = words.find(|word| !made_of(b"UDLRG", word))?;
        let columns = words.next()?;
        let grid = words.next()?;
        let is_number = |word| made_of(b"0123456789", word);
        (is_number(rows) && is_number(columns) && made_of(b"FHE", grid)).then_some(Self::Od)
    }
}

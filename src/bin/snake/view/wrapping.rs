//! Fitting text to the terminal's width.

use std::io::{self, IsTerminal};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The number of columns to lay text out in: `COLUMNS`, or the terminal's, or 80.
pub fn width() -> usize {
    const NARROWEST: usize = 30;
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || {
        let on_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
        if !on_terminal {
            return None;
        }
        let (columns, _) = crossterm::terminal::size().ok()?;
        (columns > 0).then_some(usize::from(columns))
    };
    stated.or_else(measured).unwrap_or(80).clamp(NARROWEST, 1000)
}

/// Breaks `text` at spaces into lines of at most `width` columns, as far as its words allow.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width).break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    // A position such as "(2, 4)", or the character ' ', reads badly across two lines.
    let mut glued = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let is_digit = |character: char| character.is_ascii_digit();
        let follows_number = glued.strip_suffix(',').is_some_and(|rest| rest.ends_with(is_digit));
        let precedes_number = characters.peek().is_some_and(char::is_ascii_digit);
        let in_position = character == ' ' && follows_number && precedes_number;
        glued.push(if in_position { '\u{A0}' } else { character });
    }
    let glued = glued.replace("' '", "'\u{A0}'").replace("` `", "`\u{A0}`");
    textwrap::wrap(&glued, options).iter().map(|line| line.replace('\u{A0}', " ")).collect()
}

/// `text` in at most `room` columns, with `…` for what is left out.
pub fn cut(text: &str, mut room: usize) -> String {
    if text.width() <= room {
        return text.to_owned();
    }
    let fits = |character: &char| {
        room = room.saturating_sub(character.width().unwrap_or(0));
        room > 0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `text` as lines that fit the terminal, each with its line end.
pub fn wrapped(text: &str) -> String {
    wrap(text, width()).into_iter().map(|line| line + "\n").collect()
}

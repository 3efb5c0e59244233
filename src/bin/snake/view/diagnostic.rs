//! Messages laid out as a compiler's are: the cause, the place, an excerpt and a likely fix.

use std::fmt::{self, Display};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use snake::Excerpt;
use unicode_width::UnicodeWidthChar;

use super::escape::{printable, visible};
use super::wrapping::wrap;

/// A message for a person. As an error, it is printed in full when it reaches `main`.
#[derive(Debug)]
pub struct Diagnostic {
    level: Level<'static>,
    title: String,
    /// A file's name, and the place in it.
    place: Option<(String, Excerpt)>,
    notes: Vec<String>,
    help: Option<String>,
    command: Option<&'static str>,
}

impl Diagnostic {
    pub fn new(level: Level<'static>, title: impl Display) -> Self {
        Self {
            level,
            title: title.to_string(),
            place: None,
            notes: Vec::new(),
            help: None,
            command: None,
        }
    }

    pub fn error(title: impl Display) -> Self {
        Self::new(Level::ERROR, title)
    }

    /// Points at a place in `file`.
    pub fn at(self, file: &str, excerpt: &Excerpt) -> Self {
        Self { place: Some((file.to_owned(), excerpt.clone())), ..self }
    }

    pub fn note(mut self, note: impl Display) -> Self {
        self.notes.push(note.to_string());
        self
    }

    pub fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// Ends with a command to paste, which is never wrapped.
    pub fn command(self, command: &'static str) -> Self {
        Self { command: Some(command), ..self }
    }

    /// Styled lines of at most `width` columns, unless a path is longer.
    pub fn render(&self, width: usize) -> String {
        let level = self.level.clone();
        let Some((file, excerpt)) = &self.place else {
            // A message with no excerpt stays on one line, for the sake of `grep` and of logs.
            let group = Group::with_title(level.primary_title(printable(&self.title)));
            return self.finish(group, width.saturating_sub(1));
        };
        let gutter = (excerpt.line + 1).ilog10() as usize + 1;
        let title = wrap(&printable(&self.title), width - "warning: ".len()).join("\n");
        let (snippet, caret) = snippet(excerpt, width.saturating_sub(gutter + " | ".len()));
        let file = printable(file);
        let group = Group::with_title(level.secondary_title(title)).element(snippet.path(&file));
        // The renderer counts columns from where the excerpt was cut, not from the line's start.
        let place = |column: usize| format!("{file}:{}:{column}\n", excerpt.line);
        let rendered = self.finish(group, width.saturating_sub(gutter));
        rendered.replacen(&place(caret + 1), &place(excerpt.column), 1)
    }

    fn finish(&self, group: Group<'_>, width: usize) -> String {
        let room = width.saturating_sub(" = help: ".len());
        let footer = |level: Level<'static>, text: &String| {
            level.message(wrap(&printable(text), room).join("\n"))
        };
        let notes = self.notes.iter().map(|note| footer(Level::NOTE, note));
        let help = self.help.iter().map(|help| footer(Level::HELP, help));
        // The excerpt is cut to size already, so the renderer is told not to cut it again.
        let renderer = Renderer::styled().term_width(usize::from(u16::MAX));
        let command = self.command.map(|command| format!("\n{command}\n")).unwrap_or_default();
        renderer.render(&[group.elements(notes.chain(help))]) + "\n" + &command
    }
}

/// The excerpt's lines, cut to the same `room` columns around the caret, and how many characters
/// are left before the caret.
fn snippet<'a>(excerpt: &Excerpt, room: usize) -> (Snippet<'a, Annotation<'a>>, usize) {
    const CUT: char = '…';
    let is_wide = |character| visible(character).width() > Some(1);
    let room = if excerpt.text.chars().any(is_wide) { room / 2 } else { room };
    let room = room.clamp(8, 160);
    let caret = excerpt.column - excerpt.first_column;
    let length = excerpt.text.chars().count().max(caret + 1);
    let skipped = caret.saturating_sub(room / 2).min(length.saturating_sub(room));
    let cut = |line: &String| {
        let mut kept: Vec<char> = printable(line).chars().skip(skipped).take(room + 1).collect();
        // A mark that is itself the fault must take up room, for the caret to point at.
        if let Some(marked) = kept.get_mut(caret - skipped) {
            *marked = visible(*marked);
        }
        if kept.len() > room {
            kept.truncate(room - 1);
            kept.push(CUT);
        }
        let is_start_cut = skipped + excerpt.first_column > 1;
        if is_start_cut && let Some(first) = kept.first_mut() {
            *first = CUT;
        }
        kept.into_iter().collect::<String>()
    };

    let mut source = excerpt.above.as_ref().map(|above| cut(above) + "\n").unwrap_or_default();
    let line = cut(&excerpt.text);
    let marked = line.char_indices().nth(caret - skipped);
    let (start, length) = marked.map_or((line.len(), 0), |(at, found)| (at, found.len_utf8()));
    let span = source.len() + start..source.len() + start + length;
    source += &line;
    source.extend(excerpt.below.iter().map(|below| format!("\n{}", cut(below))));
    let snippet = Snippet::source(source)
        .line_start(excerpt.line - usize::from(excerpt.above.is_some()))
        .fold(false)
        .annotation(AnnotationKind::Primary.span(span));
    (snippet, caret - skipped)
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, place)) = &self.place {
            write!(f, "{file}:{}:{}: ", place.line, place.column)?;
        }
        f.write_str(&self.title)
    }
}

impl std::error::Error for Diagnostic {}

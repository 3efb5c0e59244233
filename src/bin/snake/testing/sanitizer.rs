//! Reading what a sanitizer or valgrind wrote on a program's standard error.

use std::fmt;

use crate::memory_error::MemoryErrorKind::{self, *};

/// How many lines of a report are searched for its first stack trace.
const MAX_LINES: usize = 40;
const MAX_FRAMES: usize = 3;

/// The words that open a report of each kind. The first match wins.
const OPENINGS: [(&str, MemoryErrorKind); 18] = [
    ("LeakSanitizer: detected", Leak),
    ("Sanitizer: attempting double-free", DoubleFree),
    ("Sanitizer: attempting free", BadFree),
    ("Sanitizer: heap-use-after-free", UseAfterFree),
    ("Sanitizer: stack-use-after", UseAfterScope),
    ("Sanitizer: stack-overflow", StackOverflow),
    ("Sanitizer: use-of-uninitialized", Unset),
    ("Sanitizer: SEGV", BadAccess),
    ("-buffer-overflow on", Overflow),
    ("-buffer-underflow on", Overflow),
    ("ERROR: AddressSanitizer:", Other),
    (" lost in loss record", Leak),
    ("Invalid read of", BadAccess),
    ("Invalid write of", BadAccess),
    ("Invalid free()", BadFree),
    ("uninitialised value", Unset),
    ("uninitialised byte", Unset),
    ("points to unaddressable byte", BadAccess),
];

/// The first error that a checker reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryError {
    pub kind: MemoryErrorKind,
    /// UBSan's own words.
    detail: Option<String>,
    /// The program's own calls, the innermost first.
    pub frames: Vec<StackFrame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    pub function: Option<String>,
    /// The file and the line, which only a build with `-g` has.
    pub place: Option<(String, u32)>,
}

impl MemoryError {
    pub fn find(mut lines: impl Iterator<Item = String>) -> Option<Self> {
        let mut error = lines.find_map(|line| Self::opened_by(&line))?;
        let mut rest = lines.take(MAX_LINES).peekable();
        // Skip to the stack. UBSan's starts on the very next line, if it prints one at all.
        if error.kind != Undefined {
            while rest.next_if(|line| frame_text(line).is_none()).is_some() {}
        }
        let mut stack = Vec::new();
        while let Some(line) = rest.next_if(|line| frame_text(line).is_some()) {
            stack.extend(frame_text(&line).and_then(StackFrame::parse));
        }
        if !stack.is_empty() {
            stack.truncate(MAX_FRAMES);
            error.frames = stack;
        }
        // Valgrind describes the address after the stack, and that narrows down the kind.
        let address = rest.next().filter(|line| line.contains("==  Address ")).unwrap_or_default();
        let is_freed = address.ends_with(" free'd") && address.contains("inside a block");
        error.kind = match error.kind {
            BadFree if is_freed => DoubleFree,
            BadAccess if is_freed => UseAfterFree,
            BadAccess if address.contains(" a block of size") => Overflow,
            kind => kind,
        };
        Some(error)
    }

    fn opened_by(line: &str) -> Option<Self> {
        if let Some((place, detail)) = line.split_once(": runtime error: ")
            && let Some(place) = parse_place(place)
        {
            let frames = vec![StackFrame { function: None, place: Some(place) }];
            return Some(Self { kind: Undefined, detail: Some(detail.to_owned()), frames });
        }
        // Both tools start their lines with the process id, as in `==123==`.
        let (_, rest) = line.split_once("==")?;
        let (id, text) = rest.split_once("==")?;
        if id.parse::<u32>().is_err() {
            return None;
        }
        let is_leak_summary = text.contains("definitely lost: ") && !text.contains("lost: 0 bytes");
        let kind = match OPENINGS.iter().find(|(words, _)| text.contains(words)) {
            Some(&(_, kind)) => kind,
            None if is_leak_summary => Leak,
            None => return None,
        };
        Some(Self { kind, detail: None, frames: Vec::new() })
    }
}

/// What follows the address in `#1 0x55 in f a.c:5` or `==9==    by 0x10: f (a.c:5)`.
fn frame_text(line: &str) -> Option<&str> {
    let (before, after) = line.split_once(" 0x")?;
    let is_frame = before.trim_start().starts_with('#')
        || before.ends_with("  at")
        || before.ends_with("  by");
    if !is_frame {
        return None;
    }
    let (_address, text) = after.split_once(' ')?;
    let text = text.trim_start();
    Some(text.strip_prefix("in ").unwrap_or(text))
}

/// The file and the line of `a.c:5` or `a.c:5:3`.
fn parse_place(text: &str) -> Option<(String, u32)> {
    let mut parts = text.split(':');
    let file = parts.next()?.rsplit('/').next()?;
    Some((file.to_owned(), parts.next()?.parse().ok()?))
}

impl StackFrame {
    /// `None` for a frame of the C library or of the checker.
    fn parse(text: &str) -> Option<Self> {
        const FOREIGN_PLACES: [&str; 14] = [
            "libsanitizer",
            "compiler-rt",
            "sysdeps/",
            "csu/",
            "libio/",
            "stdio-common/",
            ".so)",
            ".so.",
            "(vg_replace",
            "(iof",
            "(iog",
            "(fileops.c",
            "(genops.c",
            "printf",
        ];
        const INTERCEPTED: &str = "malloc calloc realloc free strdup strcpy strcat strlen strchr \
                                   memcpy memset fgets fputs fwrite fopen getline fprintf";
        let (function, rest) = text.split_once(' ')?;
        let is_foreign = function.starts_with(['_', '(', '?'])
            || INTERCEPTED.split(' ').any(|name| name == function)
            || FOREIGN_PLACES.iter().any(|place| rest.contains(place));
        if is_foreign {
            return None;
        }
        let place = parse_place(rest.trim_matches(['(', ')']));
        Some(Self { function: Some(function.to_owned()), place })
    }
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.description())?;
        let first = if self.kind == Leak { ", allocated in" } else { " in" };
        for (index, StackFrame { function, place }) in self.frames.iter().enumerate() {
            if let Some(function) = function {
                write!(f, "{} {function}", if index == 0 { first } else { ", called from" })?;
            }
            if let Some((file, line)) = place {
                write!(f, " at {file}:{line}")?;
            }
        }
        if let Some(detail) = &self.detail {
            write!(f, ": {detail}")?;
        }
        Ok(())
    }
}

//! Reading what a sanitizer or valgrind wrote on a program's standard error.

use std::fmt;

/// How many lines of a report are looked through for its first stack.
const MAX_LINES: usize = 40;
const MAX_FRAMES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// Its name in JSON.
    pub code: &'static str,
    description: &'static str,
}

const fn kind(code: &'static str, description: &'static str) -> Kind {
    Kind { code, description }
}

const LEAK: Kind = kind("leak", "a block that is never freed");
const UNDEFINED: Kind = kind("undefined", "undefined behaviour");
const BAD_ACCESS: Kind = kind("bad-access", "a read or write through a bad pointer");
const OVERFLOW: Kind = kind("overflow", "a read or write outside a block or an array");
const AFTER_FREE: Kind = kind("use-after-free", "a use of memory that is already freed");
const DOUBLE_FREE: Kind = kind("double-free", "a second free of the same block");
const BAD_FREE: Kind = kind("bad-free", "a free of something that malloc did not return");
const UNSET: Kind = kind("unset", "a use of a value that was never set");

/// The words that open a report of each kind. The first that fit count.
const OPENINGS: [(&str, Kind); 18] = [
    ("LeakSanitizer: detected", LEAK),
    ("Sanitizer: attempting double-free", DOUBLE_FREE),
    ("Sanitizer: attempting free", BAD_FREE),
    ("Sanitizer: heap-use-after-free", AFTER_FREE),
    (
        "Sanitizer: stack-use-after",
        kind("use-after-free", "a use of a local variable that is gone"),
    ),
    ("Sanitizer: stack-overflow", kind("stack-overflow", "a stack overflow")),
    ("Sanitizer: use-of-uninitialized", UNSET),
    ("Sanitizer: SEGV", BAD_ACCESS),
    ("-buffer-overflow on", OVERFLOW),
    ("-buffer-underflow on", OVERFLOW),
    ("ERROR: AddressSanitizer:", kind("other", "a misuse of memory")),
    (" lost in loss record", LEAK),
    ("Invalid read of", BAD_ACCESS),
    ("Invalid write of", BAD_ACCESS),
    ("Invalid free()", BAD_FREE),
    ("uninitialised value", UNSET),
    ("uninitialised byte", UNSET),
    ("points to unaddressable byte", BAD_ACCESS),
];

/// The first error that a checker reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryError {
    pub kind: Kind,
    /// UBSan's own words.
    detail: Option<String>,
    /// The program's own calls, the innermost first.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub function: Option<String>,
    /// The file and the line, which only a build with `-g` has.
    pub place: Option<(String, u32)>,
}

impl MemoryError {
    pub fn find(mut lines: impl Iterator<Item = String>) -> Option<Self> {
        let mut error = lines.find_map(|line| Self::opened_by(&line))?;
        let mut rest = lines.take(MAX_LINES).peekable();
        // UBSan gives a stack only on request, and then on the very next line.
        if error.kind != UNDEFINED {
            while rest.next_if(|line| frame_text(line).is_none()).is_some() {}
        }
        let mut stack = Vec::new();
        while let Some(line) = rest.next_if(|line| frame_text(line).is_some()) {
            stack.extend(frame_text(&line).and_then(Frame::parse));
        }
        if !stack.is_empty() {
            stack.truncate(MAX_FRAMES);
            error.frames = stack;
        }
        // Valgrind says only after the stack what the address was.
        let address = rest.next().filter(|line| line.contains("==  Address ")).unwrap_or_default();
        let is_freed = address.ends_with(" free'd") && address.contains("inside a block");
        error.kind = match error.kind {
            BAD_FREE if is_freed => DOUBLE_FREE,
            BAD_ACCESS if is_freed => AFTER_FREE,
            BAD_ACCESS if address.contains(" a block of size") => OVERFLOW,
            kind => kind,
        };
        Some(error)
    }

    fn opened_by(line: &str) -> Option<Self> {
        if let Some((place, detail)) = line.split_once(": runtime error: ")
            && let Some(place) = parse_place(place)
        {
            let frames = vec![Frame { function: None, place: Some(place) }];
            return Some(Self { kind: UNDEFINED, detail: Some(detail.to_owned()), frames });
        }
        // Both tools start their lines with the process id, as in `==123==`.
        let (_, text) = line.split_once("==")?;
        let (_, text) = text.split_once("==").filter(|(id, _)| id.parse::<u32>().is_ok())?;
        let is_summary = text.contains("definitely lost: ") && !text.contains("lost: 0 bytes");
        let opening = OPENINGS.iter().find(|(words, _)| text.contains(words));
        let kind = opening.map(|&(_, kind)| kind).or(is_summary.then_some(LEAK))?;
        Some(Self { kind, detail: None, frames: Vec::new() })
    }
}

/// What follows the address in `#1 0x55 in f a.c:5` or `==9==    by 0x10: f (a.c:5)`.
fn frame_text(line: &str) -> Option<&str> {
    let (before, after) = line.split_once(" 0x")?;
    let is_frame = before.trim_start().starts_with('#')
        || before.ends_with("  at")
        || before.ends_with("  by");
    let text = after.split_once(' ')?.1.trim_start();
    is_frame.then(|| text.strip_prefix("in ").unwrap_or(text))
}

/// The file and the line of `a.c:5` or `a.c:5:3`.
fn parse_place(text: &str) -> Option<(String, u32)> {
    let mut parts = text.split(':');
    let file = parts.next()?.rsplit('/').next()?;
    Some((file.to_owned(), parts.next()?.parse().ok()?))
}

impl Frame {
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
        let place = parse_place(rest.trim_matches(['(', ')']));
        (!is_foreign).then(|| Self { function: Some(function.to_owned()), place })
    }
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.description)?;
        let first = if self.kind == LEAK { ", allocated in" } else { " in" };
        for (index, Frame { function, place }) in self.frames.iter().enumerate() {
            if let Some(function) = function {
                write!(f, "{} {function}", if index == 0 { first } else { ", called from" })?;
            }
            if let Some((file, line)) = place {
                write!(f, " at {file}:{line}")?;
            }
        }
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
    }
}

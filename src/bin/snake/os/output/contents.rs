//! Telling an earlier output, which may be replaced, from someone's work.

use std::path::Path;

use memchr::memmem;
use snake::Cell;

use crate::os::bounded;

/// How much of a file is looked at.
const HEAD_BYTES: u64 = 4096;

/// The extensions of people's work, by what such a file is.
const WORK: [(&str, &[&str]); 4] = [
    ("a source file", &["c", "h", "cc", "cpp", "hpp", "java", "py", "rs", "sh"]),
    ("an archive", &["zip", "tar", "gz", "tgz", "7z", "rar"]),
    ("a rubric or other settings", &["toml", "yml", "yaml"]),
    ("a document", &["md", "pdf", "html", "docx", "xlsx"]),
];

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Board,
    Picture,
    Csv,
    /// A roster with scores. Only a comparison with the roster can tell one, and that comes later.
    Gradebook,
    Junit,
    Json,
    Feedback,
    Autograder,
}

/// What is where a [`Product`] is to go.
#[derive(Debug, PartialEq, Eq)]
pub enum Existing {
    /// Nothing, an empty file, a stream, or an earlier product.
    Replaceable,
    /// Someone's work, such as "a source file".
    Work(&'static str),
    /// Other text, which is someone's work only if it lies with their other files.
    Unknown,
}

impl Product {
    /// Whether `head` is the start of such a product.
    pub fn starts(self, head: &[u8]) -> bool {
        let has = |text: &str| memmem::find(head, text.as_bytes()).is_some();
        match self {
            // Bytes that are not ASCII may be a byte order mark or no-break spaces.
            Self::Board => head
                .iter()
                .all(|&byte| Cell::from_glyph(byte).is_some() || !byte.is_ascii_graphic()),
            Self::Picture => head.starts_with(b"GIF8") || has("<svg"),
            Self::Csv => has("max_score") && has("task_1"),
            Self::Gradebook => true,
            Self::Junit => head.starts_with(b"<?xml") && has("<testsuites"),
            Self::Json => head.starts_with(b"{") && has("\"score\""),
            Self::Feedback => [" points\n\nTask ", " points, not counting", "\nnot graded\n\n"]
                .into_iter()
                .any(has),
            Self::Autograder => head.starts_with(b"PK") && has("setup.sh") && has("run_autograder"),
        }
    }

    /// Whether `path` has the usual extension for it.
    pub fn suits(self, path: &Path) -> bool {
        match self {
            Self::Csv | Self::Gradebook => has_extension(path, &["csv"]),
            Self::Junit => has_extension(path, &["xml"]),
            Self::Json => has_extension(path, &["json"]),
            Self::Feedback => has_extension(path, &["txt"]),
            Self::Board | Self::Picture | Self::Autograder => false,
        }
    }
}

impl Existing {
    /// `path` is no link.
    pub fn at(path: &Path, product: Product) -> Self {
        let head = head_of(path);
        if head.is_empty() || product.starts(&head) {
            return Self::Replaceable;
        }
        if let Some((what, _)) = WORK.iter().find(|(_, all)| has_extension(path, all)) {
            Self::Work(what)
        } else if is_source(&head) || path.ends_with("Makefile") {
            Self::Work("a source file")
        } else if head.starts_with(b"\x7FELF") {
            Self::Work("a program")
        } else if product == Product::Board {
            // A faulty program may have left any bytes here.
            Self::Replaceable
        } else if is_walled_board(&head) || has_extension(path, &["snk"]) {
            Self::Work("a board")
        } else if head.contains(&0) && product != Product::Picture {
            Self::Work("neither a report nor text")
        } else {
            Self::Unknown
        }
    }
}

/// Whether the file at `path` is a report of ours, of any kind.
pub fn is_report(path: &Path) -> bool {
    let head = head_of(path);
    let reports = [Product::Csv, Product::Junit, Product::Json, Product::Feedback];
    reports.iter().any(|report| report.starts(&head))
}

/// The start of a regular file, or nothing.
pub fn head_of(path: &Path) -> Vec<u8> {
    bounded::read_file(path, HEAD_BYTES).unwrap_or_default()
}

fn is_source(head: &[u8]) -> bool {
    let mut lines = head.split(|&byte| byte == b'\n');
    head.starts_with(b"#!/") || lines.any(|line| line.starts_with(b"#include"))
}

fn is_walled_board(head: &[u8]) -> bool {
    head.contains(&Cell::Wall.glyph()) && Product::Board.starts(head)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

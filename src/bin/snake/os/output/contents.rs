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
    Unknown,
}

impl Product {
    /// Whether `head` is the start of such a product.
    pub fn starts(self, head: &[u8]) -> bool {
        let has = |text: &str| memmem::find(head, text.as_bytes()).is_some();
        match self {
            Self::Board => is_board(head),
            Self::Picture => head.starts_with(b"GIF8") || has("<svg"),
            Self::Csv => head.starts_with(b"\"folder\","),
            Self::Junit => head.starts_with(b"<?xml") && has("<testsuites"),
            Self::Json => head.starts_with(b"{") && has("\"score\""),
            Self::Feedback => has(" points") && has("\n\nTask "),
            Self::Autograder => head.starts_with(b"PK") && has("setup.sh") && has("run_autograder"),
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Board => &["snk", "txt"],
            Self::Picture => &["svg", "gif"],
            Self::Csv => &["csv"],
            Self::Junit => &["xml"],
            Self::Json => &["json"],
            Self::Feedback => &["txt"],
            Self::Autograder => &[],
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
        let extension = path.extension().unwrap_or_default();
        let is_one_of = |all: &[&str]| all.iter().any(|one| extension.eq_ignore_ascii_case(one));
        if let Some((what, _)) = WORK.iter().find(|(_, extensions)| is_one_of(extensions)) {
            return Self::Work(what);
        }
        if is_source(&head) {
            return Self::Work("a source file");
        }
        // A faulty program may have left any bytes where a board goes.
        if product != Product::Board {
            if is_board(&head) || is_one_of(&["snk"]) {
                return Self::Work("a board");
            } else if head.contains(&0) && product != Product::Picture {
                return Self::Work("neither a report nor text");
            }
        }
        if is_one_of(product.extensions()) { Self::Replaceable } else { Self::Unknown }
    }
}

/// The start of a regular file, or nothing.
pub fn head_of(path: &Path) -> Vec<u8> {
    bounded::read_file(path, HEAD_BYTES).unwrap_or_default()
}

fn is_source(head: &[u8]) -> bool {
    let mut lines = head.split(|&byte| byte == b'\n');
    head.starts_with(b"#!/") || lines.any(|line| line.starts_with(b"#include"))
}

/// Bytes that are not ASCII may be a byte order mark or no-break spaces.
fn is_board(head: &[u8]) -> bool {
    let fits = |&byte: &u8| Cell::from_glyph(byte).is_some() || !byte.is_ascii_graphic();
    head.contains(&Cell::Wall.glyph()) && head.iter().all(fits)
}

//! The errors and warnings of a board, as data.

use crate::board::Fault;
use crate::text::Excerpt;

/// What is wrong with one board. The counts include what is not listed.
#[derive(Debug, Default)]
pub struct Report {
    /// The first errors, in the order of the file.
    pub errors: Vec<Fault>,
    /// The first warnings of each kind, in the order of the file.
    pub warnings: Vec<LintWarning>,
    pub error_count: usize,
    pub warning_count: usize,
}

/// Something that this crate accepts and a C solution may not.
#[derive(Debug)]
pub struct LintWarning {
    pub kind: WarningKind,
    pub message: String,
    pub place: Excerpt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningKind {
    /// The file is not plain ASCII.
    Encoding,
    /// A line ends in CRLF, or in nothing.
    LineEnds,
    /// Blank lines, indentation or trailing spaces.
    Padding,
    WallGap,
    /// A snake has two cells.
    ShortSnake,
    DeadSnake,
    /// In the Spring 2022 edition, a head faces its own body.
    HeadFacesBody,
    /// In that edition, a head faces a tail.
    HeadFacesTail,
    /// In that edition, rows differ in length.
    RaggedRows,
    /// No tail leads to a body or a head.
    StrayCell,
    /// The course's fruit loop would not end in the next tick.
    Fruit,
}

impl WarningKind {
    pub(super) const COUNT: usize = Self::Fruit as usize + 1;

    pub(super) fn is_about_text(self) -> bool {
        matches!(self, Self::Encoding | Self::LineEnds | Self::Padding)
    }
}

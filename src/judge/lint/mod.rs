//! Listing everything that is wrong with a board, or outside the course's contract.

mod enclosure;
mod report;

use std::convert::Infallible;
use std::io::Read;
use std::ops::Range;

use enclosure::find_gaps;
pub use report::{LintWarning, Report, WarningKind};

use crate::board::{
    Board, Cell, Edition, Error, FaultKind, Irregularities, Irregularity, Loader, RawFault, Slip,
    Tolerance,
};
use crate::game::{Event, Game, Walker, Warning};
use crate::geometry::Direction;
use crate::text::{count, line_around};

/// Errors and warnings beyond these limits are counted, but not listed.
const MAX_ERRORS: usize = 20;
const MAX_WARNINGS_OF_A_KIND: usize = 5;

/// Reads a board and reports on it. An invalid board is a report, not an error.
pub fn lint(loader: &Loader, reader: impl Read) -> Result<Report, Error> {
    let board = match loader.read_tolerating(reader, Tolerance::ForeignCharacters) {
        Err(Error::Invalid(fault)) => {
            return Ok(Report { errors: vec![*fault], error_count: 1, ..Report::default() });
        }
        other => other?,
    };
    let mut report = lint_as_drawn(&board)?;
    if report.error_count == 0
        && let Some(warning) = lint_next_tick(board)?
    {
        report.warnings.push(warning);
        report.warning_count += 1;
    }
    Ok(report)
}

/// Lints `board` as it stands, without the warning that needs a tick.
pub(super) fn lint_as_drawn(board: &Board) -> Result<Report, Error> {
    let mut linter = Linter {
        board,
        report: Report::default(),
        prose: Vec::new(),
        listed: [0; WarningKind::COUNT],
    };
    if linter.characters() {
        linter.snakes()?;
        find_gaps(board, |offset| {
            linter.warn(WarningKind::WallGap, offset, || "a gap in the wall".into())
        })?;
        linter.rectangle();
        linter.layout();
    }
    let mut report = linter.report;
    report.errors.sort_by_key(|fault| (fault.place.line, fault.place.column));
    report.warnings.sort_by_key(|warning| (warning.place.line, warning.place.column));
    Ok(report)
}

fn lint_next_tick(board: Board) -> Result<Option<LintWarning>, Error> {
    let before = board.try_clone()?;
    let mut game = Game::new(board)?;
    let mut last_meal = None;
    game.tick_with(|event| {
        if let Event::Ate { to, .. } = event {
            last_meal = before.index().offset(to);
        }
    });
    let cause = game.warnings().iter().find_map(|warning| match warning {
        Warning::NoRoomForFruit => Some("no cell is empty"),
        Warning::GeneratorGivenUp => {
            Some("the generator reaches no empty cell on a board of this size")
        }
        _ => None,
    });
    let (Some(cause), Some(offset)) = (cause, last_meal) else {
        return Ok(None);
    };
    Ok(Some(LintWarning {
        kind: WarningKind::Fruit,
        message: format!("this fruit is eaten and cannot be replaced: {cause}"),
        place: before.excerpt(offset, true),
    }))
}

struct Linter<'a> {
    board: &'a Board,
    report: Report,
    /// The lines that are titles or code fences, in order. Their letters are not taken for snakes.
    prose: Vec<Range<usize>>,
    /// How many warnings of each kind are in the report.
    listed: [usize; WarningKind::COUNT],
}

impl Linter<'_> {
    fn is_prose(&self, offset: usize) -> bool {
        let line = self.prose.get(self.prose.partition_point(|line| line.end <= offset));
        line.is_some_and(|line| line.contains(&offset))
    }

    fn error(&mut self, fault: RawFault) {
        self.report.error_count += 1;
        if self.report.errors.len() < MAX_ERRORS {
            self.report.errors.push(self.board.locate(fault));
        }
    }

    fn warn(&mut self, kind: WarningKind, offset: usize, message: impl FnOnce() -> String) {
        if self.is_prose(offset) && !kind.is_about_text() {
            return;
        }
        self.report.warning_count += 1;
        if self.listed[kind as usize] < MAX_WARNINGS_OF_A_KIND {
            self.listed[kind as usize] += 1;
            let place = self.board.excerpt(offset, !kind.is_about_text());
            self.report.warnings.push(LintWarning { kind, message: message(), place });
        }
    }

    /// Returns whether the text is enough like a board for its cells to be worth checking.
    fn characters(&mut self) -> bool {
        for fault in self.board.foreign_characters() {
            self.error(fault);
            match fault.kind {
                FaultKind::LoneCarriageReturn
                | FaultKind::Character {
                    slip: Some(Slip::OdInput | Slip::LeetcodeInput), ..
                } => return false,
                FaultKind::Character { slip: Some(Slip::Title | Slip::Fence), .. } => {
                    self.prose.push(line_around(self.board.as_bytes(), fault.offset));
                }
                _ => {}
            }
        }
        true
    }

    fn snakes(&mut self) -> Result<(), Error> {
        let board = self.board;
        let mut walker = Walker::new(board)?;
        let mut number = 0;
        let Ok(()) = board.try_for_each_tail::<Infallible>(&board.counts().stretches, |_, tail| {
            if !self.is_prose(tail) {
                self.snake(&mut walker, number, tail);
                number += 1;
            }
            Ok(())
        });
        self.strays(&walker);
        Ok(())
    }

    fn snake(&mut self, walker: &mut Walker<'_>, number: usize, tail: usize) {
        let text = self.board.as_bytes();
        let is_sp22 = self.board.edition() == Edition::Sp22;
        let head = match walker.walk(tail) {
            Ok(ends) => ends.head,
            Err(fault) => return self.error(fault),
        };
        let ahead = walker.next(head).and_then(|ahead| Cell::from_glyph(text[ahead]));
        if text[head] == Cell::DeadHead.glyph() {
            self.warn(WarningKind::DeadSnake, head, || format!("snake {number} is dead"));
        } else if is_sp22 && matches!(ahead, Some(Cell::Body(_))) {
            self.warn(WarningKind::HeadFacesBody, head, || {
                format!("snake {number} faces its own body")
            });
        } else if is_sp22 && matches!(ahead, Some(Cell::Tail(_))) {
            self.warn(WarningKind::HeadFacesTail, head, || format!("snake {number} faces a tail"));
        }
        if !is_sp22 && walker.next(tail) == Some(head) && Cell::from_glyph(text[head]).is_some() {
            self.warn(WarningKind::ShortSnake, tail, || {
                format!("snake {number} is only two cells long")
            });
        }
    }

    /// Warns once for each clump of stray cells, at its top left.
    fn strays(&mut self, walker: &Walker<'_>) {
        let board = self.board;
        let text = board.as_bytes();
        let mut cursor = board.cursor();
        let is_stray = |offset: usize| {
            let cell = Cell::from_glyph(text[offset]);
            matches!(cell, Some(Cell::Body(_) | Cell::Head(_) | Cell::DeadHead))
                && !walker.has_visited(offset)
        };
        for offset in board.index().iter().flatten().filter(|&offset| is_stray(offset)) {
            let earlier =
                [Direction::Up, Direction::Left].map(|way| cursor.step(text, offset, way));
            if !earlier.into_iter().flatten().any(is_stray) {
                let glyph = char::from(text[offset]);
                self.warn(WarningKind::StrayCell, offset, || {
                    format!("a stray `{glyph}`: no tail leads to it")
                });
            }
        }
    }

    /// Spring 2022's programs keep one width for the whole board.
    fn rectangle(&mut self) {
        let board = self.board;
        let width = board.row(0).map_or(0, <[u8]>::len);
        if board.edition() == Edition::Sp22
            && let Some(row) = board.index().iter().find(|row| row.len() != width)
        {
            let message =
                || format!("this row has {}, and the first {width}", count(row.len(), "cell"));
            self.warn(WarningKind::RaggedRows, row.start, message);
        }
    }

    fn layout(&mut self) {
        for (irregularity, seen) in Irregularities::of(self.board).0 {
            let lines = count(seen.count, "line");
            let kind = match irregularity {
                Irregularity::Utf16 | Irregularity::ByteOrderMark | Irregularity::NoBreakSpaces => {
                    WarningKind::Encoding
                }
                Irregularity::Crlf | Irregularity::NoFinalNewline => WarningKind::LineEnds,
                _ => WarningKind::Padding,
            };
            let spaces = count(seen.count, "space");
            let message = match irregularity {
                Irregularity::Utf16 => "the file is UTF-16".to_owned(),
                Irregularity::ByteOrderMark => {
                    "the file starts with a byte order mark (BOM)".to_owned()
                }
                Irregularity::NoBreakSpaces => "the file has no-break spaces".to_owned(),
                Irregularity::Crlf => format!("CRLF line ends on {lines}"),
                Irregularity::NoFinalNewline => "the final newline is missing".to_owned(),
                Irregularity::BlankLines => format!("padding: {}", count(seen.count, "blank line")),
                Irregularity::Indentation => format!("padding: rows are indented by {spaces}"),
                Irregularity::TrailingSpaces => format!("padding: trailing spaces on {lines}"),
            };
            self.warn(kind, seen.offset, || message);
        }
    }
}

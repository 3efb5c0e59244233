//! Looking up rows.
//!
//! Rows are grouped in bands. A band of equal, evenly spaced rows takes one entry however tall it
//! is, so a rectangular board takes one in all. Other short rows take four bytes each.

use std::ops::Range;

use crate::board::cell::Cell;
use crate::board::error::Error;
use crate::geometry::{Direction, Position};

/// Consecutive rows that are described together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Band {
    pub(super) first_row: usize,
    /// At least 1.
    pub(super) height: usize,
    /// The offset of the first row's first cell.
    pub(super) start: usize,
    pub(super) spacing: Spacing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    Even { stride: usize, width: usize },
    Ragged { first_span: usize },
}

/// One row of a ragged band, placed from the start of the band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) start: u16,
    pub(super) width: u16,
}

/// Equal, evenly spaced rows: a rectangle in which one row down is `stride` bytes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rectangle {
    pub(crate) start: usize,
    /// The offset after the last cell.
    pub(crate) end: usize,
    pub(crate) stride: usize,
}

impl Rectangle {
    /// What a step in each direction adds to an offset, wrapping round.
    #[inline(always)]
    pub(crate) fn steps(&self) -> [usize; 4] {
        [self.stride.wrapping_neg(), 1usize.wrapping_neg(), self.stride, 1]
    }

    #[inline(always)]
    pub(crate) fn contains(&self, offset: usize) -> bool {
        offset.wrapping_sub(self.start) < self.end - self.start
    }
}

/// A row that was looked up lately. Look-ups near it need no search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bookmark {
    pub(super) band: usize,
    /// The row, counted within the band.
    index: usize,
}

/// The rows of one board.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub(super) bands: Vec<Band>,
    pub(super) spans: Vec<Span>,
    pub(super) count: usize,
    pub(super) widest: usize,
}

impl Rows {
    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>, Error> {
            let mut copy = Vec::new();
            copy.try_reserve_exact(items.len()).map_err(|_| Error::OutOfMemory)?;
            copy.extend_from_slice(items);
            Ok(copy)
        }
        Ok(Self { bands: copy(&self.bands)?, spans: copy(&self.spans)?, ..*self })
    }

    /// Takes `indent` cells off the left of every row.
    pub(crate) fn remove_indent(&mut self, indent: usize) {
        if indent == 0 {
            return;
        }
        for band in &mut self.bands {
            band.start += indent;
            if let Spacing::Even { width, .. } = &mut band.spacing {
                *width -= indent;
            }
        }
        // The indentation is narrower than every row, so it fits in a span's `u16`.
        for span in &mut self.spans {
            span.width -= indent as u16;
        }
        self.widest -= indent;
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn widest(&self) -> usize {
        self.widest
    }

    /// The offsets of the cells of `row`.
    #[inline]
    pub(crate) fn get(&self, row: usize) -> Option<Range<usize>> {
        if row >= self.count {
            return None;
        }
        let band = &self.bands[self.bands.partition_point(|band| band.first_row <= row) - 1];
        Some(self.cells(band, row - band.first_row))
    }

    /// The offsets of each row's cells, from the top.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        let bands = self.bands.iter();
        bands.flat_map(move |band| (0..band.height).map(move |index| self.cells(band, index)))
    }

    #[inline]
    pub(crate) fn offset(&self, position: Position) -> Option<usize> {
        self.get(position.row)?.nth(position.column)
    }

    /// The position of the cell at `offset`.
    pub(crate) fn position(&self, offset: usize) -> Position {
        let mut bookmark = Bookmark::default();
        let column = self.find(&mut bookmark, offset);
        Position::new(self.bands[bookmark.band].first_row + bookmark.index, column)
    }

    pub(crate) fn rectangles(&self) -> impl Iterator<Item = Rectangle> {
        self.bands.iter().filter_map(Band::rectangle)
    }

    /// The rectangle that holds every row, if one does.
    pub(crate) fn only_rectangle(&self) -> Option<Rectangle> {
        self.bands.first().filter(|band| band.height == self.count)?.rectangle()
    }

    /// Moves `bookmark` to the row of the cell at `offset`, and returns that cell's column.
    #[inline]
    pub(super) fn find(&self, bookmark: &mut Bookmark, offset: usize) -> usize {
        let marked = self.at(*bookmark);
        if marked.contains(&offset) {
            return offset - marked.start;
        }
        if !self.band_offsets(bookmark.band).contains(&offset) {
            bookmark.band = self.bands.partition_point(|band| band.start <= offset) - 1;
        }
        let band = &self.bands[bookmark.band];
        let inside = offset - band.start;
        bookmark.index = match band.spacing {
            Spacing::Even { stride, .. } => inside / stride,
            Spacing::Ragged { first_span } => {
                let spans = &self.spans[first_span..][..band.height];
                spans.partition_point(|span| usize::from(span.start) <= inside) - 1
            }
        };
        offset - self.at(*bookmark).start
    }

    /// The offsets from the start of a band to the start of the next.
    #[inline]
    pub(super) fn band_offsets(&self, band: usize) -> Range<usize> {
        self.bands[band].start..self.bands.get(band + 1).map_or(usize::MAX, |next| next.start)
    }

    /// The offsets of the bookmarked row's cells.
    #[inline]
    pub(super) fn at(&self, bookmark: Bookmark) -> Range<usize> {
        self.cells(&self.bands[bookmark.band], bookmark.index)
    }

    #[inline]
    pub(super) fn above(&self, Bookmark { band, index }: Bookmark) -> Option<Bookmark> {
        if let Some(index) = index.checked_sub(1) {
            return Some(Bookmark { band, index });
        }
        let band = band.checked_sub(1)?;
        Some(Bookmark { band, index: self.bands[band].height - 1 })
    }

    #[inline]
    pub(super) fn below(&self, Bookmark { band, index }: Bookmark) -> Option<Bookmark> {
        if index + 1 < self.bands[band].height {
            return Some(Bookmark { band, index: index + 1 });
        }
        let band = band + 1;
        (band < self.bands.len()).then_some(Bookmark { band, index: 0 })
    }

    /// Follows `column` of a ragged band up or down, for as long as it holds bodies that point that
    /// way. Moves `bookmark` to the last such row, and returns how many rows it moved.
    pub(super) fn follow_column(
        &self,
        text: &[u8],
        bookmark: &mut Bookmark,
        column: usize,
        toward: Direction,
    ) -> usize {
        let band = &self.bands[bookmark.band];
        let Spacing::Ragged { first_span } = band.spacing else {
            return 0;
        };
        let spans = &self.spans[first_span..][..band.height];
        let text = &text[band.start + column..];
        let glyph = Cell::Body(toward).glyph();
        let goes_on =
            |span: &&Span| column < span.width.into() && text[usize::from(span.start)] == glyph;
        let from = bookmark.index;
        if toward == Direction::Down {
            bookmark.index += spans[from + 1..].iter().take_while(goes_on).count();
        } else {
            bookmark.index -= spans[..from].iter().rev().take_while(goes_on).count();
        }
        bookmark.index.abs_diff(from)
    }

    /// The rectangle that the bookmarked row belongs to, if any.
    #[inline]
    pub(super) fn rectangle(&self, bookmark: Bookmark) -> Option<Rectangle> {
        self.bands[bookmark.band].rectangle()
    }

    #[inline]
    fn cells(&self, band: &Band, index: usize) -> Range<usize> {
        let (start, width) = match band.spacing {
            Spacing::Even { stride, width } => (index * stride, width),
            Spacing::Ragged { first_span } => {
                let span = self.spans[first_span + index];
                (span.start.into(), span.width.into())
            }
        };
        band.start + start..band.start + start + width
    }
}

impl Band {
    #[inline]
    fn rectangle(&self) -> Option<Rectangle> {
        let Spacing::Even { stride, width } = self.spacing else {
            return None;
        };
        Some(Rectangle {
            start: self.start,
            end: self.start + stride * (self.height - 1) + width,
            stride,
        })
    }
}

//! Grouping rows into bands as they arrive.

use std::ops::Range;

use super::index::{Band, Rows, Spacing, Span};
use crate::board::error::Error;

/// A run of equal rows gets a band of its own with this many rows...
const MIN_EVEN_ROWS: usize = 16;
/// ...or with this many bytes.
const MIN_EVEN_BYTES: usize = 1024;
/// Keeps the search inside a ragged band short.
const MAX_RAGGED_ROWS: usize = 1024;
/// With this many rows in one block of 64 bytes, it is quicker to add them all at once.
const MANY_ROWS: usize = 4;

/// Equal, evenly spaced rows that are still being collected.
#[derive(Clone, Copy, Debug, Default)]
struct EqualRows {
    start: usize,
    /// Where one more row would start.
    next: usize,
    stride: usize,
    width: usize,
    height: usize,
}

/// Builds [`Rows`] from the top down.
#[derive(Debug, Default)]
pub(crate) struct RowsBuilder {
    rows: Rows,
    /// The latest rows, which are not in `rows` yet.
    run: EqualRows,
    out_of_memory: bool,
}

impl RowsBuilder {
    /// Adds the row whose cells lie at these offsets.
    #[inline(always)]
    pub(crate) fn push(&mut self, row: Range<usize>) {
        let start = row.start;
        let width = row.end - row.start;
        let run = &mut self.run;
        if run.height == 1 {
            // The second row of a run sets its stride.
            run.stride = start - run.start;
            run.next = start;
        }
        if run.height > 0 && start == run.next && width == run.width {
            run.next += run.stride;
            run.height += 1;
        } else {
            self.close_run();
            let stride = width + 1;
            let height = 1;
            self.run = EqualRows { start, next: start + stride, stride, width, height };
        }
    }

    /// Adds `count` rows like `first`, each `stride` bytes after the one before.
    #[inline(always)]
    pub(crate) fn push_many(&mut self, first: Range<usize>, stride: usize, count: usize) {
        for index in 0..count {
            self.push(first.start + index * stride..first.end + index * stride);
            if self.run.height > 1 && self.run.stride == stride {
                let rest = count - index - 1;
                self.run.height += rest;
                self.run.next += rest * stride;
                break;
            }
        }
    }

    /// Adds `count` rows of mixed lengths, which all lie within 128 bytes of `start`.
    #[inline(always)]
    pub(crate) fn push_uneven(
        &mut self,
        start: usize,
        count: usize,
        mut next_row: impl FnMut() -> Range<usize>,
    ) {
        // Looking for runs among many short rows is slow, and worth it only just after a long run.
        if count >= MANY_ROWS && self.run.height < MIN_EVEN_ROWS {
            if self.run.height > 0 {
                self.close_run();
            }
            self.add_ragged_rows(start, count, next_row);
        } else {
            for _ in 0..count {
                self.push(next_row());
            }
        }
    }

    pub(crate) fn finish(mut self) -> Result<Rows, Error> {
        self.close_run();
        if self.out_of_memory {
            return Err(Error::OutOfMemory);
        }
        Ok(self.rows)
    }

    fn close_run(&mut self) {
        let EqualRows { start, stride, width, height, .. } = std::mem::take(&mut self.run);
        if height >= MIN_EVEN_ROWS || height * stride >= MIN_EVEN_BYTES {
            self.add_band(start, height, Spacing::Even { stride, width });
            self.rows.widest = self.rows.widest.max(width);
        } else if height > 0 {
            let mut next = start;
            self.add_ragged_rows(start, height, || {
                let row = next..next + width;
                next += stride;
                row
            });
        }
    }

    fn add_band(&mut self, start: usize, height: usize, spacing: Spacing) {
        self.out_of_memory = self.out_of_memory || self.rows.bands.try_reserve(1).is_err();
        if !self.out_of_memory {
            self.rows.bands.push(Band { first_row: self.rows.count, height, start, spacing });
            self.rows.count += height;
        }
    }

    /// Adds `count` rows that all lie within [`MIN_EVEN_BYTES`] of `start`.
    #[inline(always)]
    fn add_ragged_rows(
        &mut self,
        start: usize,
        count: usize,
        mut next_row: impl FnMut() -> Range<usize>,
    ) {
        let has_room = |band: &Band| {
            matches!(band.spacing, Spacing::Ragged { .. })
                && band.height < MAX_RAGGED_ROWS
                && start - band.start + MIN_EVEN_BYTES <= usize::from(u16::MAX)
        };
        if !self.rows.bands.last().is_some_and(has_room) {
            self.add_band(start, 0, Spacing::Ragged { first_span: self.rows.spans.len() });
        }
        self.out_of_memory = self.out_of_memory || self.rows.spans.try_reserve(count).is_err();
        if self.out_of_memory {
            return;
        }
        let Some(band) = self.rows.bands.last_mut() else {
            return;
        };
        let origin = band.start;
        let mut widest = self.rows.widest;
        self.rows.spans.extend((0..count).map(|_| {
            let Range { start, end } = next_row();
            widest = widest.max(end - start);
            Span { start: (start - origin) as u16, width: (end - start) as u16 }
        }));
        band.height += count;
        self.rows.count += count;
        self.rows.widest = widest;
    }
}

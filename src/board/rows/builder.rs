//! Grouping rows into bands as they arrive.

use std::ops::Range;

use super::{Band, Rows, Shape, Span};
use crate::board::error::Error;

/// A run earns a band of its own with this many rows...
const MIN_EVEN_ROWS: usize = 16;
/// ...or with this many bytes.
const MIN_EVEN_BYTES: usize = 1024;
/// Keeps the search inside a ragged band short.
const MAX_RAGGED_ROWS: usize = 256;

/// Equal, evenly spaced rows that are still being collected.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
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
    run: Run,
    out_of_memory: bool,
}

impl RowsBuilder {
    /// Adds the row whose cells lie at these offsets.
    #[inline(always)]
    pub(crate) fn push(&mut self, row: Range<usize>) {
        let (start, width) = (row.start, row.end - row.start);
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
            let (stride, height) = (width + 1, 1);
            self.run = Run { start, next: start + stride, stride, width, height };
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

    pub(crate) fn finish(mut self) -> Result<Rows, Error> {
        self.close_run();
        if self.out_of_memory {
            return Err(Error::OutOfMemory);
        }
        Ok(self.rows)
    }

    fn close_run(&mut self) {
        let Run { start, stride, width, height, .. } = self.run;
        self.out_of_memory = self.out_of_memory
            || self.rows.bands.try_reserve(MIN_EVEN_ROWS).is_err()
            || self.rows.spans.try_reserve(MIN_EVEN_ROWS).is_err();
        if self.out_of_memory {
            return;
        }
        self.rows.widest = self.rows.widest.max(width);
        if height >= MIN_EVEN_ROWS || height * stride >= MIN_EVEN_BYTES {
            self.add_band(start, height, Shape::Even { stride, width });
        } else {
            for index in 0..height {
                // The run is shorter than `MIN_EVEN_BYTES`, so the width fits.
                self.add_ragged_row(start + index * stride, width as u16);
            }
        }
    }

    fn add_band(&mut self, start: usize, height: usize, shape: Shape) {
        let first_row = self.rows.count;
        self.rows.bands.push(Band { first_row, height, start, shape });
        self.rows.count += height;
    }

    #[inline]
    fn add_ragged_row(&mut self, start: usize, width: u16) {
        if let Some(band) = self.rows.bands.last_mut()
            && matches!(band.shape, Shape::Ragged { .. })
            && band.height < MAX_RAGGED_ROWS
            && let Ok(start) = u16::try_from(start - band.start)
        {
            band.height += 1;
            self.rows.count += 1;
            self.rows.spans.push(Span { start, width });
        } else {
            let first_span = self.rows.spans.len();
            self.add_band(start, 1, Shape::Ragged { first_span });
            self.rows.spans.push(Span { start: 0, width });
        }
    }
}

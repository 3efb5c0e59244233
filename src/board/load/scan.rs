//! The one pass over a board's bytes: validating, measuring lines and counting snake parts.

use std::ops::Range;

use super::classify::{BLOCK, Classifier, Masks, Visitor, set_bits};
use crate::board::cell::Edition;
use crate::board::rows::RowsBuilder;

/// Tails this close together are searched for in one stretch.
const TAIL_GAP: usize = 4096;
/// A stretch ends after this many bytes, so that the work can be shared out.
const MAX_STRETCH: usize = 1 << 20;

/// What tracing wants to know in advance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    /// The number of tails, and so of snakes.
    pub(crate) tails: usize,
    /// At least the number of body cells.
    pub(crate) bodies: usize,
    /// Whether a snake may be dead.
    pub(crate) has_dead: bool,
    /// Stretches of text, in order, that between them hold every tail.
    pub(crate) stretches: Vec<Stretch>,
}

/// A piece of text, and how many tails it holds.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(super) offsets: Range<usize>,
    pub(crate) tails: usize,
}

impl Counts {
    /// Keeps only what stays true when snakes move about in `length` bytes of text.
    pub(crate) fn forget_places(&mut self, length: usize) {
        self.bodies = length;
        self.has_dead = true;
        self.stretches = vec![Stretch { offsets: 0..length, tails: self.tails }];
    }
}

/// The state of a scan, which may be fed any number of bytes at a time.
pub(super) struct Scan {
    classifier: Classifier,
    /// The offset of the next byte.
    offset: usize,
    line_start: usize,
    /// 1 if the previous byte was a CR, or else 0.
    after_return: u64,
    /// 1 if the previous byte was a space or an LF, or there was none; or else 0.
    after_gap: u64,
    /// Whether a byte was neither a glyph nor part of a line end.
    pub(super) found_foreign: bool,
    /// Whether a line was empty or ended in a space. If none was, `lines` are the board's rows.
    pub(super) maybe_padded: bool,
    pub(super) lines: RowsBuilder,
    pub(super) counts: Counts,
}

impl Scan {
    /// A scan of about `size` bytes, the first of which is at `offset`.
    pub(super) fn new(edition: Edition, offset: usize, size: usize) -> Self {
        Self {
            classifier: Classifier::new(edition, size),
            offset,
            line_start: offset,
            after_return: 0,
            after_gap: 1,
            found_foreign: false,
            maybe_padded: false,
            lines: RowsBuilder::default(),
            counts: Counts::default(),
        }
    }

    pub(super) fn feed(&mut self, bytes: &[u8]) {
        let classifier = self.classifier;
        classifier.run(bytes, self);
    }

    /// Accounts for a last line that has no line end.
    pub(super) fn finish(&mut self) {
        self.found_foreign |= self.after_return == 1;
        if self.line_start < self.offset {
            self.maybe_padded |= self.after_gap == 1;
            self.lines.push(self.line_start..self.offset);
        }
    }

    /// Measures the lines that end in this block. `crlfs` are those of `line_feeds` that follow a
    /// CR.
    #[inline(always)]
    fn note_lines(&mut self, line_feeds: u64, crlfs: u64) {
        // On a narrow rectangle a block ends many lines. If moving every line feed along by one
        // line gives all but the first, they are evenly spaced and can be taken together.
        let later = line_feeds & (line_feeds - 1);
        let stride = later.trailing_zeros() - line_feeds.trailing_zeros();
        let is_even =
            later != 0 && line_feeds << stride == later && (crlfs == 0 || crlfs == line_feeds);
        let singly = if is_even { line_feeds ^ later } else { line_feeds };
        for bit in set_bits(singly) {
            let line_feed = self.offset + bit;
            let end = line_feed - (crlfs >> bit & 1) as usize;
            self.lines.push(self.line_start..end);
            self.line_start = line_feed + 1;
        }
        if is_even {
            let (stride, count) = (stride as usize, later.count_ones() as usize);
            let end = self.line_start + stride - 1 - usize::from(crlfs != 0);
            self.lines.push_many(self.line_start..end, stride, count);
            self.line_start += stride * count;
        }
    }

    #[inline(always)]
    fn note_tails(&mut self, tails: u64, length: usize) {
        let tails = tails.count_ones() as usize;
        self.counts.tails += tails;
        let offsets = self.offset..self.offset + length;
        match self.counts.stretches.last_mut() {
            Some(last)
                if offsets.start - last.offsets.end < TAIL_GAP
                    && last.offsets.len() < MAX_STRETCH =>
            {
                last.offsets.end = offsets.end;
                last.tails += tails;
            }
            _ => self.counts.stretches.push(Stretch { offsets, tails }),
        }
    }
}

impl Visitor for Scan {
    #[inline(always)]
    fn visit(&mut self, masks: Masks, length: usize) {
        // Shifting a mask left by one asks the same question about the byte before.
        let gap = masks.space | masks.line_feed;
        let after_gap = gap << 1 | self.after_gap;
        let after_return = masks.carriage_return << 1 | self.after_return;
        self.after_gap = gap >> (length - 1);
        self.after_return = masks.carriage_return >> (length - 1);

        let lone_return = after_return & !masks.line_feed & u64::MAX >> (BLOCK - length);
        self.found_foreign |= masks.foreign | lone_return != 0;
        self.maybe_padded |= after_gap & (masks.line_feed | masks.carriage_return) != 0;

        self.counts.bodies += masks.body.count_ones() as usize;
        self.counts.has_dead |= masks.dead_head != 0;
        if masks.tail != 0 {
            self.note_tails(masks.tail, length);
        }
        if masks.line_feed != 0 {
            self.note_lines(masks.line_feed, after_return & masks.line_feed);
        }
        self.offset += length;
    }
}

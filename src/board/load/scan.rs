//! The one pass over a board's bytes: validating, finding rows and counting snake parts.
//!
//! The pass only notes which stretches of text have tails. [`try_for_each_tail`] lists them later.

use std::ops::Range;

use memchr::memchr_iter;

use super::classify::{BLOCK, Classifier, Masks, Visitor, set_bits};
use super::lines::{Chunk, RowFinder};
use crate::board::cell::Edition;

/// Tails this close together are searched for in one stretch.
const TAIL_GAP: usize = 4096;
/// A stretch ends after this many bytes, so that two threads can share the stretches.
const MAX_STRETCH: usize = 1 << 20;

/// What the scan counts, for tracing to use later.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    /// The number of tails, and so of snakes.
    pub(crate) tails: usize,
    /// An upper bound on the number of body cells.
    pub(crate) bodies: usize,
    /// Whether a snake may be dead.
    pub(crate) has_dead: bool,
    /// Stretches of text, in order, that between them hold every tail.
    pub(crate) stretches: Vec<TailStretch>,
}

/// A piece of text, and how many tails it holds.
#[derive(Clone, Debug)]
pub(crate) struct TailStretch {
    offsets: Range<usize>,
    pub(crate) tails: usize,
}

impl Counts {
    /// Loosens the counts, so that they hold wherever the snakes move in `length` bytes of text.
    pub(crate) fn forget_places(&mut self, length: usize) {
        self.bodies = length;
        self.has_dead = true;
        self.stretches = vec![TailStretch { offsets: 0..length, tails: self.tails }];
    }
}

/// The state of a scan, which may be fed any number of bytes at a time.
pub(crate) struct Scan {
    classifier: Classifier,
    /// The offset of the next byte.
    offset: usize,
    /// Whether the previous byte was a CR.
    after_return: bool,
    /// Whether a byte was neither a glyph nor part of a line end.
    pub(crate) found_foreign: bool,
    pub(crate) rows: RowFinder,
    pub(crate) counts: Counts,
}

impl Scan {
    /// A scan of about `size` bytes, the first of which is at `offset`.
    pub(crate) fn new(edition: Edition, offset: usize, size: usize) -> Self {
        Self {
            classifier: Classifier::new(edition, size),
            offset,
            after_return: false,
            found_foreign: false,
            rows: RowFinder::new(offset),
            counts: Counts::default(),
        }
    }

    /// Scans the next bytes. A large board often repeats one line, and copies of the first whole
    /// line here are counted without being classified again.
    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        let mut line_starts = memchr_iter(b'\n', bytes).map(|line_feed| line_feed + 1);
        let (Some(start), Some(end)) = (line_starts.next(), line_starts.next()) else {
            return self.classify(bytes);
        };
        self.classify(&bytes[..start]);
        let Counts { tails, bodies, .. } = self.counts;
        self.classify(&bytes[start..end]);

        let stride = end - start;
        let mut rest = &bytes[end..];
        let copies = common_length(&bytes[start..], rest) / stride;
        if copies > 0 && self.counts.tails == tails {
            let (copied, after) = rest.split_at(copies * stride);
            self.counts.bodies += copies * (self.counts.bodies - bodies);
            self.rows.note_copies(Chunk { bytes: copied, start: self.offset }, stride);
            self.offset += copied.len();
            rest = after;
        }
        self.classify(rest);
    }

    fn classify(&mut self, bytes: &[u8]) {
        let classifier = self.classifier;
        let chunk = Chunk { bytes, start: self.offset };
        classifier.run(bytes, &mut ChunkScan { scan: self, chunk });
        self.rows.end_chunk(chunk);
    }

    /// Accounts for a CR at the very end.
    pub(crate) fn finish(&mut self) {
        self.found_foreign |= self.after_return;
    }

    #[inline(always)]
    fn note_rare_bytes(&mut self, masks: Masks, length: usize) {
        // Shifting the CR mask left by one marks each byte that follows a CR.
        let after_return = masks.carriage_return << 1 | u64::from(self.after_return);
        self.after_return = masks.carriage_return >> (length - 1) != 0;
        let lone_return = after_return & !masks.line_feed & u64::MAX >> (BLOCK - length);
        self.found_foreign |= masks.foreign | lone_return != 0;
        self.counts.has_dead |= masks.dead_head != 0;
        if masks.tail != 0 {
            self.note_tails(masks.tail, length);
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
            _ => self.counts.stretches.push(TailStretch { offsets, tails }),
        }
    }
}

/// How many bytes at the start of two slices are equal, rounded down to whole pieces.
fn common_length(one: &[u8], other: &[u8]) -> usize {
    const PIECE: usize = 256;
    let pairs = one.as_chunks::<PIECE>().0.iter().zip(other.as_chunks().0);
    pairs.take_while(|(one, other)| one == other).count() * PIECE
}

/// A scan, with the chunk that it is reading.
struct ChunkScan<'a> {
    scan: &'a mut Scan,
    chunk: Chunk<'a>,
}

impl Visitor for ChunkScan<'_> {
    #[inline(always)]
    fn visit(&mut self, masks: Masks, length: usize) {
        let scan = &mut *self.scan;
        scan.counts.bodies += masks.body.count_ones() as usize;
        if masks.rare != 0 || scan.after_return {
            scan.note_rare_bytes(masks, length);
        }
        if masks.line_feed != 0 {
            scan.rows.note_block(self.chunk, scan.offset, masks);
        }
        scan.offset += length;
    }
}

/// Calls `visit` with the number and the offset of each tail in `stretches` of `text`, in reading
/// order, until it fails.
#[inline(always)]
pub(crate) fn try_for_each_tail<E>(
    text: &[u8],
    edition: Edition,
    stretches: &[TailStretch],
    mut visit: impl FnMut(usize, usize) -> Result<(), E>,
) -> Result<(), E> {
    /// How much text is searched before its tails are visited.
    const PAGE: usize = 64 * BLOCK;
    let classifier = Classifier::new(edition, text.len());
    let mut masks = TailMasks(Vec::with_capacity(PAGE / BLOCK));
    let mut number = 0;
    for TailStretch { offsets, .. } in stretches {
        for (index, page) in text[offsets.clone()].chunks(PAGE).enumerate() {
            masks.0.clear();
            classifier.run(page, &mut masks);
            for (block, &mask) in masks.0.iter().enumerate() {
                let start = offsets.start + index * PAGE + block * BLOCK;
                for bit in set_bits(mask) {
                    visit(number, start + bit)?;
                    number += 1;
                }
            }
        }
    }
    Ok(())
}

/// The tail masks of one page of text.
struct TailMasks(Vec<u64>);

impl Visitor for TailMasks {
    #[inline(always)]
    fn visit(&mut self, masks: Masks, _length: usize) {
        self.0.push(masks.tail);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::load::padding::find_rows;

    #[test]
    fn copies_of_a_line_count_as_if_each_were_classified() {
        for line in ["#v#\n", " #>^# \r\n", "#sv#\n", "\n", "v\n"] {
            let text = format!(" ##\n{0} #x#\n{0} #", line.repeat(700));
            for piece in [300, 1001, usize::MAX] {
                let mut scan = Scan::new(Edition::Current, 0, usize::MAX);
                text.as_bytes().chunks(piece).for_each(|chunk| scan.feed(chunk));
                assert_eq!(scan.counts.bodies, text.matches(['v', '>', '^']).count());
                assert_eq!(scan.counts.tails, text.matches('s').count());
                assert!(scan.counts.has_dead && !scan.found_foreign);
                let (rows, _) = scan.rows.finish(text.as_bytes()).unwrap().unwrap();
                assert!(rows.iter().eq(find_rows(text.as_bytes(), 0).unwrap().0.iter()));
            }
        }
    }
}

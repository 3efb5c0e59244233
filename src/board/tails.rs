//! Listing a board's tails in reading order.

use super::Board;
use super::classify::{BLOCK, Classifier, Masks, Visitor, set_bits};

/// How much text is searched before its tails are handed out.
const PAGE: usize = 64 * BLOCK;

/// The tail masks of one page of text.
struct TailMasks(Vec<u64>);

impl Visitor for TailMasks {
    #[inline(always)]
    fn visit(&mut self, masks: Masks, _length: usize) {
        self.0.push(masks.tail);
    }
}

impl Board {
    /// Calls `visit` with the offset of each tail in reading order, until it fails.
    #[inline]
    pub(crate) fn try_for_each_tail<E>(
        &self,
        mut visit: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let classifier = Classifier::new(self.edition);
        let mut masks = TailMasks(Vec::with_capacity(PAGE / BLOCK));
        for stretch in &self.census.tail_stretches {
            for (index, page) in self.text[stretch.clone()].chunks(PAGE).enumerate() {
                masks.0.clear();
                classifier.run(page, &mut masks);
                for (block, &mask) in masks.0.iter().enumerate() {
                    let start = stretch.start + index * PAGE + block * BLOCK;
                    for bit in set_bits(mask) {
                        visit(start + bit)?;
                    }
                }
            }
        }
        Ok(())
    }
}

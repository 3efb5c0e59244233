//! Listing a board's tails in reading order.

use super::classify::{BLOCK, Classifier, Masks, Visitor, set_bits};
use crate::board::{Board, Stretch};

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
    /// Calls `visit` with the number and the offset of each tail in `stretches`, in reading order,
    /// until it fails.
    #[inline(always)]
    pub(crate) fn try_for_each_tail<E>(
        &self,
        stretches: &[Stretch],
        mut visit: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let classifier = Classifier::new(self.edition, self.text.len());
        let mut masks = TailMasks(Vec::with_capacity(PAGE / BLOCK));
        let mut number = 0;
        for Stretch { offsets, .. } in stretches {
            for (index, page) in self.text[offsets.clone()].chunks(PAGE).enumerate() {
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
}

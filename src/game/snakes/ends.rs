//! Where each snake's two ends are.

use std::ops::DerefMut;

use crate::board::{Error, Storage};
use crate::motion::Ends;

/// The two offsets of each snake. On a crowded board this table is larger than the board itself,
/// so the high 32 bits of each offset are stored only if the text needs them.
pub(crate) struct EndsTable<Bytes = Storage> {
    low: Bytes,
    /// Empty unless the text goes beyond 4 GiB.
    high: Bytes,
}

/// One half of a snake's tail offset, and the same half of its head's.
type Halves = [u8; 8];

const LOW: u64 = 0xFFFF_FFFF;

impl EndsTable {
    /// A table for `count` snakes on `length` bytes of text.
    pub(crate) fn new(count: usize, length: usize) -> Result<Self, Error> {
        let bytes = count.saturating_mul(size_of::<Halves>());
        let is_wide = u32::try_from(length).is_err();
        Ok(Self {
            low: Storage::zeroed(bytes)?,
            high: Storage::zeroed(if is_wide { bytes } else { 0 })?,
        })
    }

    /// The same table as plain slices, which a hot loop can keep in registers.
    #[inline]
    pub(crate) fn borrow(&mut self) -> EndsTable<&mut [u8]> {
        EndsTable { low: &mut self.low, high: &mut self.high }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Ends<usize>> {
        (0..self.low.len() / size_of::<Halves>()).map(|number| self.get(number))
    }
}

impl EndsTable<&mut [u8]> {
    /// The first `count` snakes, and the rest numbered from 0.
    pub(crate) fn split_at(self, count: usize) -> (Self, Self) {
        let middle = count * size_of::<Halves>();
        let (first_low, rest_low) = self.low.split_at_mut(middle);
        let (first_high, rest_high) = self.high.split_at_mut(middle.min(self.high.len()));
        (Self { low: first_low, high: first_high }, Self { low: rest_low, high: rest_high })
    }
}

impl<Bytes: DerefMut<Target = [u8]>> EndsTable<Bytes> {
    #[inline(always)]
    pub(crate) fn get(&self, number: usize) -> Ends<usize> {
        let low = u64::from_ne_bytes(self.low.as_chunks().0[number]);
        let mut tail = low & LOW;
        let mut head = low >> 32;
        if let Some(&high) = self.high.as_chunks().0.get(number) {
            let high = u64::from_ne_bytes(high);
            tail |= high << 32;
            head |= high & !LOW;
        }
        Ends { tail: tail as usize, head: head as usize }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, number: usize, Ends { tail, head }: Ends<usize>) {
        let tail = tail as u64;
        let head = head as u64;
        self.low.as_chunks_mut().0[number] = (head << 32 | tail & LOW).to_ne_bytes();
        if let Some(high) = self.high.as_chunks_mut().0.get_mut(number) {
            *high = (head & !LOW | tail >> 32).to_ne_bytes();
        }
    }
}

#[cfg(test)]
#[cfg(target_pointer_width = "64")]
mod tests {
    use super::*;

    #[test]
    fn offsets_past_four_gibibytes_are_kept_whole() {
        let ends = Ends { tail: 0xFEDC_BA98_7654, head: 0x8123_4567_89AB };
        let mut table = EndsTable::new(2, usize::MAX).unwrap();
        table.set(1, ends);
        assert_eq!(table.get(1), ends);
    }
}

//! The course's random numbers, and the cells that they pick.

use crate::board::{Edition, Rows};

/// A 32-bit Galois linear-feedback shift register. Its state is never 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Generator(u32);

impl Generator {
    const TAPS: u32 = 0x8000_0057;

    pub(crate) fn new(seed: u32) -> Self {
        Self(seed.max(1))
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> u32 {
        let shifted_out = self.0 & 1;
        self.0 = self.0 >> 1 ^ (Self::TAPS * shifted_out);
        self.0
    }

    /// Makes one attempt: the offset of a cell, or `None` in a row that has no cells.
    #[inline]
    pub(crate) fn attempt(&mut self, rows: &Rows, edition: Edition) -> Option<usize> {
        let (first, second) = (self.draw() as usize, self.draw() as usize);
        let (for_row, for_column) = match edition {
            Edition::Current => (first, second),
            Edition::Sp22 => (second, first),
        };
        let cells = rows.get(for_row % rows.count())?;
        Some(cells.start + for_column.checked_rem(cells.len())?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_draws_are_the_courses() {
        for seed in [0, 1] {
            let mut generator = Generator::new(seed);
            let draws = [(); 4].map(|()| generator.draw());
            assert_eq!(draws, [2147483735, 3221225596, 1610612798, 805306399]);
        }
    }
}

//! The course's random numbers, and the cells that they pick.

use crate::board::{Edition, Rectangle, Rows};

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

    /// Makes one attempt in a rectangle, as [`attempt`](Self::attempt) would.
    #[inline(always)]
    pub(super) fn attempt_in(&mut self, rectangle: &RectangularBoard, edition: Edition) -> usize {
        let (row, column) = self.draw_row_and_column(edition);
        rectangle.start
            + rectangle.height.remainder(row) * rectangle.stride
            + rectangle.width.remainder(column)
    }

    /// Makes one attempt: the offset of a cell, or `None` in a row that has no cells.
    #[inline(never)]
    pub(super) fn attempt(&mut self, rows: &Rows, edition: Edition) -> Option<usize> {
        let (row, column) = self.draw_row_and_column(edition);
        let cells = rows.get(row as usize % rows.count())?;
        Some(cells.start + (column as usize).checked_rem(cells.len())?)
    }

    #[inline]
    fn draw_row_and_column(&mut self, edition: Edition) -> (u32, u32) {
        let first = self.draw();
        let second = self.draw();
        match edition {
            Edition::Current => (first, second),
            Edition::Sp22 => (second, first),
        }
    }
}

/// A board that is one rectangle, in which an attempt needs neither a search nor a division.
#[derive(Clone, Copy)]
pub(super) struct RectangularBoard {
    start: usize,
    stride: usize,
    height: Divisor,
    width: Divisor,
}

impl RectangularBoard {
    pub(super) fn of(rows: &Rows) -> Option<Self> {
        let Rectangle { start, stride, .. } = rows.only_rectangle()?;
        let height = Divisor::new(rows.count())?;
        let width = Divisor::new(rows.widest())?;
        Some(Self { start, stride, height, width })
    }
}

/// Gives remainders by two multiplications, which are quicker than one division.
#[derive(Clone, Copy)]
struct Divisor {
    value: u64,
    /// `1 / value`, rounded up, as 64 bits after the point.
    inverse: u64,
}

impl Divisor {
    /// `None` for 0, and beyond 32 bits, where the rounding would show.
    fn new(value: usize) -> Option<Self> {
        let value = u64::from(u32::try_from(value).ok()?);
        Some(Self { value, inverse: u64::MAX.checked_div(value)?.wrapping_add(1) })
    }

    #[inline]
    fn remainder(self, number: u32) -> usize {
        let fraction = self.inverse.wrapping_mul(number.into());
        ((u128::from(fraction) * u128::from(self.value)) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplying_gives_the_same_remainders_as_dividing() {
        let mut generator = Generator::new(7);
        let mut numbers = vec![1, 2, 3, 1 << 31, u32::MAX - 1, u32::MAX];
        numbers.extend((0..300).map(|index| (generator.draw() >> (index % 32)).max(1)));
        for &value in &numbers {
            let divisor = Divisor::new(value as usize).unwrap();
            for &number in numbers.iter().chain(&[0, value - 1]) {
                assert_eq!(divisor.remainder(number), (number % value) as usize);
            }
        }
    }

    #[test]
    fn attempts_on_a_rectangle_are_those_made_by_the_index() {
        let board: crate::Board = " #   #  \r\n".repeat(37).parse().unwrap();
        let rectangle = RectangularBoard::of(board.index()).unwrap();
        for edition in [Edition::Current, Edition::Sp22] {
            let (mut quick, mut plain) = (Generator::new(1), Generator::new(1));
            for _ in 0..99 {
                assert_eq!(
                    Some(quick.attempt_in(&rectangle, edition)),
                    plain.attempt(board.index(), edition)
                );
            }
        }
    }

    #[test]
    fn the_first_draws_are_the_courses() {
        for seed in [0, 1] {
            let mut generator = Generator::new(seed);
            let draws = [(); 4].map(|()| generator.draw());
            assert_eq!(draws, [2147483735, 3221225596, 1610612798, 805306399]);
        }
    }
}

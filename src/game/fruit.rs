//! Choosing the cell for a new fruit.

use memchr::{memchr, memchr_iter};

use super::event::{Warning, Warnings};
use super::generator::{Generator, RectangularBoard};
use crate::board::{Cell, Edition, Rows, prefetch};
use crate::geometry::Position;

const EMPTY: u8 = Cell::Empty.glyph();

/// After this many misses in a row the generator is given up.
const MAX_MISSES: usize = 1 << 24;
/// After this many, it is worth a pass over the board to see whether any cell is empty.
const SUSPICIOUS_MISSES: usize = 1 << 10;
/// How many attempts are drawn ahead of need.
const AHEAD: usize = 64;

/// Where a new fruit goes when one is eaten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FruitPolicy {
    /// To an empty cell picked by the course's generator.
    #[default]
    Course,
    /// To (1, 1), if that cell is empty.
    Corner,
    /// Nowhere.
    None,
}

/// Places the fruit of one game.
pub(super) struct FruitPlacer {
    pub(super) policy: FruitPolicy,
    /// [`MAX_MISSES`], except where the judge only wants to know that fruit comes soon.
    pub(super) max_misses: usize,
    edition: Edition,
    generator: Generator,
    rectangle: Option<RectangularBoard>,
    /// The attempts drawn ahead of need. `None` is an attempt that hit a row with no cells.
    ring: [Option<usize>; AHEAD],
    /// The index in `ring` of the next attempt to use, or `None` until the ring is filled.
    oldest: Option<usize>,
    /// Counted only when the board may be full. A move or a meal does not change it.
    empty_cells: Option<usize>,
    /// Where the search in reading order goes on from, once the generator is given up.
    search_from: Option<Position>,
}

impl FruitPlacer {
    pub(super) fn new(edition: Edition) -> Self {
        Self {
            policy: FruitPolicy::default(),
            max_misses: MAX_MISSES,
            edition,
            generator: Generator::new(1),
            rectangle: None,
            ring: [None; AHEAD],
            oldest: None,
            empty_cells: None,
            search_from: None,
        }
    }

    pub(super) fn seed(&mut self, seed: u32) {
        self.generator = Generator::new(seed);
        self.oldest = None;
    }

    /// Puts one fruit on the board, if the policy finds it a cell, and returns that cell.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        text: &mut [u8],
        rows: &Rows,
        warnings: &mut Warnings,
    ) -> Option<usize> {
        let offset = match self.policy {
            FruitPolicy::Course => self.pick(text, rows, warnings)?,
            FruitPolicy::Corner => {
                rows.offset(Position::new(1, 1)).filter(|&at| text[at] == EMPTY)?
            }
            FruitPolicy::None => return None,
        };
        text[offset] = Cell::Fruit.glyph();
        if let Some(count) = &mut self.empty_cells {
            *count -= 1;
        }
        Some(offset)
    }

    #[inline(always)]
    fn pick(&mut self, text: &[u8], rows: &Rows, warnings: &mut Warnings) -> Option<usize> {
        if self.search_from.is_none() && self.empty_cells != Some(0) {
            // By the rules, a full board makes no draws. Making some here is harmless, because a
            // full board stays full and never needs the generator again.
            for misses in 0..self.max_misses {
                let attempt = self.attempt(text, rows);
                if attempt.is_some_and(|offset| text[offset] == EMPTY) {
                    return attempt;
                }
                let may_be_full = attempt.is_none() || misses == SUSPICIOUS_MISSES;
                if may_be_full && self.count_empty_cells(text, rows) == 0 {
                    break;
                }
                if attempt.is_none() {
                    warnings.raise(Warning::EmptyRowDrawn);
                }
            }
        }
        self.pick_in_reading_order(text, rows, warnings)
    }

    /// Takes the oldest attempt of the ring, and draws a new one in its place.
    #[inline(always)]
    fn attempt(&mut self, text: &[u8], rows: &Rows) -> Option<usize> {
        let oldest = match self.oldest {
            Some(oldest) => oldest % AHEAD,
            None => self.fill_ring(text, rows),
        };
        self.oldest = Some(oldest + 1);
        let newest = self.draw(text, rows);
        std::mem::replace(&mut self.ring[oldest], newest)
    }

    #[cold]
    fn fill_ring(&mut self, text: &[u8], rows: &Rows) -> usize {
        self.rectangle = RectangularBoard::of(rows);
        self.ring = std::array::from_fn(|_| self.draw(text, rows));
        0
    }

    /// Draws one attempt and prefetches its cell. Draws do not depend on what the cells hold, so
    /// this can be done long before the cell is read.
    #[inline(always)]
    fn draw(&mut self, text: &[u8], rows: &Rows) -> Option<usize> {
        let offset = match &self.rectangle {
            Some(rectangle) => self.generator.attempt_in(rectangle, self.edition),
            None => self.generator.attempt(rows, self.edition)?,
        };
        prefetch(&text[offset]);
        Some(offset)
    }

    #[cold]
    fn count_empty_cells(&mut self, text: &[u8], rows: &Rows) -> usize {
        let in_row = |cells| memchr_iter(EMPTY, &text[cells]).count();
        *self.empty_cells.get_or_insert_with(|| rows.iter().map(in_row).sum())
    }

    #[cold]
    fn pick_in_reading_order(
        &mut self,
        text: &[u8],
        rows: &Rows,
        warnings: &mut Warnings,
    ) -> Option<usize> {
        if self.count_empty_cells(text, rows) == 0 {
            warnings.raise(Warning::NoRoomForFruit);
            return None;
        }
        warnings.raise(Warning::GeneratorGivenUp);
        let from = self.search_from.unwrap_or_default();
        let rest = (from.row + 1..rows.count()).chain(0..=from.row);
        let mut starts = std::iter::once(from).chain(rest.map(|row| Position::new(row, 0)));
        let found = starts.find_map(|Position { row, column }| {
            let skipped = memchr(EMPTY, &text[rows.get(row)?][column..])?;
            Some(Position::new(row, column + skipped))
        })?;
        self.search_from = Some(Position::new(found.row, found.column + 1));
        rows.offset(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    /// On this board the generator misses this often before it draws an empty cell.
    const MISSES: usize = 1;
    const BOARD: &str = "#########\n#d>D*   #\n#       #\n#       #\n#########\n";

    #[test]
    fn empty_cells_are_counted_only_in_doubt_and_a_full_board_is_soon_given_up() {
        let after = |text: &str| {
            let mut game = Game::new(text.parse().unwrap()).unwrap();
            game.tick();
            game.fruit
        };
        assert_eq!(after(BOARD).empty_cells, None);

        let mut generator = Generator::new(1);
        let mut draws = std::iter::repeat_with(|| generator.draw()).take(5000);
        let mut full = after("dD*dD*");
        let next = full.generator.draw();
        assert_eq!(full.empty_cells, Some(0));
        assert_eq!(draws.position(|draw| draw == next), Some(2 * (1025 + AHEAD)));
    }

    #[test]
    fn the_generator_is_given_up_after_exactly_the_limit() {
        let gives_up = |limit| {
            let mut game = Game::new(BOARD.parse().unwrap()).unwrap().with_max_misses(limit);
            game.tick();
            game.warnings() == [Warning::GeneratorGivenUp]
        };
        assert_eq!(MAX_MISSES, 16_777_216);
        assert!(gives_up(MISSES) && !gives_up(MISSES + 1));
    }
}

//! The rules of a tick.

use super::Game;
use super::event::{Event, Warning};
use crate::board::{Cell, Compass, Edition};
use crate::geometry::Direction;
use crate::motion::{Ground, Part};

impl Game {
    /// Moves each live snake once, in number order.
    pub fn tick(&mut self) {
        self.run_tick::<false>(|_| {});
    }

    /// Like [`tick`](Self::tick), and tells `listen` each event as it happens.
    pub fn tick_with(&mut self, listen: impl FnMut(Event)) {
        self.run_tick::<true>(listen);
    }

    /// Without `EVENTS`, the work of turning offsets into positions is compiled out.
    fn run_tick<const EVENTS: bool>(&mut self, mut listen: impl FnMut(Event)) {
        let edition = self.board.edition();
        let (text, compass) = self.board.edit();
        let rows = compass.rows();
        let mut grid = Grid {
            text,
            compass,
            edition,
        };
        let place = |offset| rows.position(offset);

        self.roster.advance(|snake, ends| {
            let before = *ends;
            let toward = grid.direction(ends.head);
            let ahead = grid.ahead(ends.head, toward);
            match ahead {
                Some((to, Cell::Empty)) => {
                    ends.slide(&mut grid, toward, to);
                    if EVENTS {
                        let (from, to) = (place(before.head), place(to));
                        let (vacated, tail) = (place(before.tail), place(ends.tail));
                        listen(Event::Moved {
                            snake,
                            from,
                            to,
                            vacated,
                            tail,
                        });
                    }
                    true
                }
                Some((to, Cell::Fruit)) => {
                    ends.grow(&mut grid, toward, to);
                    let fruit = self.orchard.plant(grid.text, rows, &mut self.warnings);
                    if EVENTS {
                        let (from, to) = (place(before.head), place(to));
                        listen(Event::Ate { snake, from, to });
                        if let Some(fruit) = fruit {
                            listen(Event::FruitPlaced { at: place(fruit) });
                        }
                    }
                    true
                }
                Some(_) | None => {
                    grid.set(ends.head, Cell::DeadHead);
                    if ahead.is_none() {
                        let at = place(ends.head);
                        self.warnings.raise(Warning::OffBoard { snake, at });
                    }
                    if EVENTS {
                        let at = place(ends.head);
                        let against = ahead.map(|(offset, cell)| (place(offset), cell));
                        listen(Event::Died { snake, at, against });
                    }
                    false
                }
            }
        });
    }
}

/// A board's text, as the ground that its snakes move on.
struct Grid<'a> {
    text: &'a mut [u8],
    compass: Compass<'a>,
    edition: Edition,
}

impl Grid<'_> {
    #[inline(always)]
    fn set(&mut self, at: usize, cell: Cell) {
        self.text[at] = cell.glyph();
    }

    #[inline(always)]
    fn direction(&self, at: usize) -> Direction {
        let direction = Cell::from_glyph(self.text[at]).and_then(Cell::direction);
        direction.expect("tracing showed that each cell of a live snake points somewhere")
    }

    #[inline(always)]
    fn ahead(&mut self, at: usize, toward: Direction) -> Option<(usize, Cell)> {
        let next = self.compass.step(self.text, at, toward)?;
        Some((next, Cell::from_glyph(self.text[next])?))
    }
}

impl Ground for Grid<'_> {
    type Place = usize;

    #[inline(always)]
    fn next(&mut self, at: usize) -> usize {
        let next = self.compass.step(self.text, at, self.direction(at));
        next.expect("tracing showed that each tail leads to a cell")
    }

    #[inline(always)]
    fn draw(&mut self, at: usize, part: Part, toward: Direction) {
        let cell = match part {
            Part::Body => Cell::Body(toward),
            Part::Head => self.edition.head(toward),
        };
        self.set(at, cell);
    }

    #[inline(always)]
    fn draw_tail(&mut self, at: usize) {
        self.set(at, Cell::Tail(self.direction(at)));
    }

    #[inline(always)]
    fn erase(&mut self, at: usize) {
        self.set(at, Cell::Empty);
    }
}

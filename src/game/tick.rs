//! The rules of a tick.

use super::Game;
use super::event::{Event, Warning, Warnings};
use super::fruit::Orchard;
use crate::board::{Cell, Compass, Edition};
use crate::geometry::Direction;
use crate::motion::{Ends, Ground, Part};

const EMPTY: u8 = Cell::Empty.glyph();
const FRUIT: u8 = Cell::Fruit.glyph();

impl Game {
    /// Moves each live snake once, in number order.
    pub fn tick(&mut self) {
        self.run_tick::<false>(|_| {});
    }

    /// Like [`tick`](Self::tick), and tells `listen` each event as it happens.
    pub fn tick_with(&mut self, listen: impl FnMut(Event)) {
        self.run_tick::<true>(listen);
    }

    fn run_tick<const EVENTS: bool>(&mut self, listen: impl FnMut(Event)) {
        let edition = self.board.edition();
        let (text, compass) = self.board.edit();
        let mut tick = Tick::<_, EVENTS> {
            grid: Grid {
                text,
                compass,
                edition,
            },
            orchard: &mut self.orchard,
            warnings: &mut self.warnings,
            listen,
        };
        self.roster.advance(|snake, ends| tick.advance(snake, ends));
    }
}

/// A tick under way. Without `EVENTS`, the work of describing it is compiled out.
struct Tick<'a, Listener, const EVENTS: bool> {
    grid: Grid<'a>,
    orchard: &'a mut Orchard,
    warnings: &'a mut Warnings,
    listen: Listener,
}

impl<Listener: FnMut(Event), const EVENTS: bool> Tick<'_, Listener, EVENTS> {
    /// Moves one live snake, and tells whether it is still alive.
    #[inline(always)]
    fn advance(&mut self, snake: usize, ends: &mut Ends<usize>) -> bool {
        let Ends { tail, head } = *ends;
        let toward = self.grid.direction(head);
        let rows = self.grid.compass.rows();
        let place = |offset| rows.position(offset);
        match self.grid.ahead(head, toward) {
            Some((to, EMPTY)) => {
                ends.slide(&mut self.grid, toward, to);
                self.tell(|| Event::Moved {
                    snake,
                    from: place(head),
                    to: place(to),
                    vacated: place(tail),
                    tail: place(ends.tail),
                });
                true
            }
            Some((to, FRUIT)) => {
                ends.grow(&mut self.grid, toward, to);
                self.tell(|| Event::Ate {
                    snake,
                    from: place(head),
                    to: place(to),
                });
                if let Some(fruit) = self.orchard.plant(self.grid.text, rows, self.warnings) {
                    self.tell(|| Event::FruitPlaced { at: place(fruit) });
                }
                true
            }
            obstacle => {
                self.grid.set(head, Cell::DeadHead);
                if obstacle.is_none() {
                    self.warnings.raise(Warning::OffBoard {
                        snake,
                        at: place(head),
                    });
                }
                self.tell(|| Event::Died {
                    snake,
                    at: place(head),
                    against: obstacle
                        .and_then(|(at, glyph)| Some((place(at), Cell::from_glyph(glyph)?))),
                });
                false
            }
        }
    }

    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        if EVENTS {
            (self.listen)(event());
        }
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
        let direction = Cell::direction_of(self.text[at]);
        direction.expect("tracing showed that each cell of a live snake points somewhere")
    }

    #[inline(always)]
    fn ahead(&mut self, at: usize, toward: Direction) -> Option<(usize, u8)> {
        let next = self.compass.hop(self.text, at, toward)?;
        Some((next, self.text[next]))
    }
}

impl Ground for Grid<'_> {
    type Place = usize;

    #[inline(always)]
    fn next(&mut self, at: usize) -> usize {
        let next = self.compass.hop(self.text, at, self.direction(at));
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

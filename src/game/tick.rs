//! The rules of a tick. They are all in [`Tick::advance`].

use super::Game;
use super::event::{Event, Warning, Warnings};
use super::fruit::FruitPlacer;
use super::grid::Grid;
use crate::board::{Cell, Cursor, Interior};
use crate::motion::Ends;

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
        let (text, way) = self.board.edit();
        let mut interior = way.interior();
        let mut tick = Tick::<_, EVENTS> {
            grid: Grid { text, way, edition },
            fruit: &mut self.fruit,
            warnings: &mut self.warnings,
            listen,
        };
        self.snakes.advance(|snake, ends| {
            let grid = Grid { text: tick.grid.text, way: &interior, edition };
            if !EVENTS && slide_in_interior(grid, ends) {
                return true;
            }
            let is_alive = tick.advance(snake, ends);
            interior = tick.grid.way.interior();
            is_alive
        });
    }
}

/// Makes the commonest move, into an empty cell of the interior, with no branch on direction.
/// Returns `false`, and changes nothing, for any other.
#[inline(always)]
fn slide_in_interior(mut grid: Grid<'_, &Interior>, ends: &mut Ends<usize>) -> bool {
    if grid.way.contains(ends.head) && grid.way.contains(ends.tail) {
        let toward = grid.direction(ends.head);
        if let Some((to, EMPTY)) = grid.ahead(ends.head, toward) {
            ends.slide(&mut grid, toward, to);
            return true;
        }
    }
    false
}

/// A tick under way. Without `EVENTS`, the work of describing it is compiled out.
struct Tick<'a, Listener, const EVENTS: bool> {
    grid: Grid<'a, Cursor<'a>>,
    fruit: &'a mut FruitPlacer,
    warnings: &'a mut Warnings,
    listen: Listener,
}

impl<Listener: FnMut(Event), const EVENTS: bool> Tick<'_, Listener, EVENTS> {
    /// Moves one live snake, and tells whether it is still alive.
    #[inline(always)]
    fn advance(&mut self, snake: usize, ends: &mut Ends<usize>) -> bool {
        let Ends { tail, head } = *ends;
        let toward = self.grid.direction(head);
        let rows = self.grid.way.rows();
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
                self.tell(|| Event::Ate { snake, from: place(head), to: place(to) });
                if let Some(fruit) = self.fruit.place(self.grid.text, rows, self.warnings) {
                    self.tell(|| Event::FruitPlaced { at: place(fruit) });
                }
                true
            }
            obstacle => {
                self.grid.set(head, Cell::DeadHead);
                if obstacle.is_none() {
                    self.warnings.raise(Warning::OffBoard { snake, at: place(head) });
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

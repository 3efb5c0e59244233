//! The rules of a tick. They are all in [`Tick::advance`].

use super::event::{Event, Warning, Warnings};
use super::fruit::FruitPlacer;
use super::grid::{Grid, Stepping};
use super::state::Game;
use crate::board::{Cell, Interior, Rows};
use crate::geometry::Direction;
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
        let heads = &Direction::ALL.map(|toward| self.board.edition().head(toward).glyph());
        let (text, mut cursor) = self.board.edit();
        let mut interior = Interior::default();
        let mut tick = Tick::<_, EVENTS> {
            rows: cursor.rows(),
            fruit: &mut self.fruit,
            warnings: &mut self.warnings,
            listen,
        };
        self.snakes.advance(|snake, ends| {
            // The rules are the same everywhere, but a step in the interior is one addition.
            if interior.contains(ends.head) && interior.contains(ends.tail) {
                return tick.advance(Grid { text, way: &interior, heads }, snake, ends);
            }
            if let Some(entered) = cursor.enter_band(ends.head) {
                interior = entered;
            }
            tick.advance(Grid { text, way: &mut cursor, heads }, snake, ends)
        });
    }
}

/// A tick under way. Without `EVENTS`, the work of describing it is compiled out.
struct Tick<'a, Listener, const EVENTS: bool> {
    rows: &'a Rows,
    fruit: &'a mut FruitPlacer,
    warnings: &'a mut Warnings,
    listen: Listener,
}

impl<Listener: FnMut(Event), const EVENTS: bool> Tick<'_, Listener, EVENTS> {
    /// Moves one live snake, and tells whether it is still alive.
    #[inline(always)]
    fn advance(
        &mut self,
        mut grid: Grid<'_, impl Stepping>,
        snake: usize,
        ends: &mut Ends<usize>,
    ) -> bool {
        let Ends { tail, head } = *ends;
        let toward = grid.direction(head);
        let rows = self.rows;
        let place = |offset| rows.position(offset);
        match grid.ahead(head, toward) {
            Some((to, EMPTY)) => {
                ends.slide(&mut grid, toward, to);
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
                ends.grow(&mut grid, toward, to);
                self.tell(|| Event::Ate { snake, from: place(head), to: place(to) });
                if let Some(fruit) = self.fruit.place(grid.text, rows, self.warnings) {
                    self.tell(|| Event::FruitPlaced { at: place(fruit) });
                }
                true
            }
            ahead => {
                grid.set(head, Cell::DeadHead);
                let obstacle = ahead.and_then(|(at, glyph)| Some((at, Cell::from_glyph(glyph)?)));
                if obstacle.is_none() {
                    self.warnings.raise(Warning::OffBoard { snake, at: place(head) });
                }
                self.tell(|| Event::Died {
                    snake,
                    at: place(head),
                    against: obstacle.map(|(at, cell)| (place(at), cell)),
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

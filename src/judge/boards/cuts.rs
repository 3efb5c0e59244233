//! The ways to simplify a board.

use std::ops::Range;

use super::fair::Boards;
use crate::board::Cell;
use crate::geometry::{Direction, Position};
use crate::judge::problem::Cut;
use crate::judge::sketch::Sketch;

impl Boards {
    pub(super) fn cuts_of(self, sketch: &Sketch) -> Vec<Cut<'static>> {
        let mut snakes: Vec<Vec<Position>> = Vec::new();
        if let Some(game) = sketch.to_game(self.edition) {
            snakes.extend(game.snakes().map(|snake| game.cells(snake.number).collect()));
        }
        let tails = snakes.clone();
        let extras = fruits_and_inner_walls(sketch);
        // In order: remove snakes, remove fruit and inner walls, remove rows, remove columns, and
        // shorten snakes by one cell.
        vec![
            self.cut(sketch, snakes.len(), move |sketch, range| {
                clear(sketch, &snakes[range].concat());
            }),
            self.cut(sketch, extras.len(), move |sketch, range| clear(sketch, &extras[range])),
            self.cut(sketch, sketch.rows.len().saturating_sub(2), |sketch, range| {
                sketch.rows.drain(range.start + 1..range.end + 1);
            }),
            self.cut(sketch, sketch.width().saturating_sub(2), |sketch, range| {
                for row in &mut sketch.rows {
                    let inside = row.len().saturating_sub(1);
                    row.drain((range.start + 1).min(inside)..(range.end + 1).min(inside));
                }
            }),
            self.cut(sketch, tails.len(), move |sketch, range| {
                for cells in &tails[range] {
                    if let Some(onward) = sketch.get(cells[1]).and_then(Cell::direction) {
                        sketch.set(cells[0], Cell::Empty);
                        sketch.set(cells[1], Cell::Tail(onward));
                    }
                }
            }),
        ]
    }

    fn cut(
        self,
        sketch: &Sketch,
        parts: usize,
        remove: impl Fn(&mut Sketch, Range<usize>) + 'static,
    ) -> Cut<'static> {
        let whole = sketch.clone();
        let without = move |range| {
            let mut sketch = whole.clone();
            remove(&mut sketch, range);
            self.case(&sketch)
        };
        Cut { parts, without: Box::new(without) }
    }
}

fn fruits_and_inner_walls(sketch: &Sketch) -> Vec<Position> {
    let is_inside = |at: &Position| {
        let neighbours = Direction::ALL.map(|toward| at.step(toward));
        neighbours.into_iter().all(|next| next.and_then(|next| sketch.get(next)).is_some())
    };
    sketch.find(Cell::Fruit).chain(sketch.find(Cell::Wall).filter(is_inside)).collect()
}

fn clear(sketch: &mut Sketch, cells: &[Position]) {
    for &at in cells {
        sketch.set(at, Cell::Empty);
    }
}

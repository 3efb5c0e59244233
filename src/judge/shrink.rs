//! Making a failing board as small and as plain as it can be.

use std::ops::Range;

use super::sketch::Sketch;
use super::trial::{Scope, TINY, Trial};
use crate::board::Cell;
use crate::game::Game;
use crate::geometry::{Direction, Position};

/// How many fresh tiny boards are tried when cutting leaves a large or an unclear one.
const FRESH_STARTS: u64 = 200;
/// On a board of more cells than this, one stretch is much like another.
const LARGE: usize = 1000;

/// Finds the simplest trial within `scope` that fails as `trial` does.
///
/// `retry` runs the program. If it fails in the same way, `retry` gives the number of common
/// mistakes that would explain that failure, as `suspects` does for `trial`. Fewer is clearer.
///
/// # Errors
///
/// The first error of `retry`.
pub fn shrink<E>(
    trial: Trial,
    suspects: usize,
    scope: Scope,
    mut retry: impl FnMut(&Trial) -> Result<Option<usize>, E>,
) -> Result<Trial, E> {
    let mut shrinker = Shrinker { best: trial, suspects, scope, retry: &mut retry };
    shrinker.simplify()?;
    // Taking a row away moves every fruit, so a fault in fruit seldom survives being cut down.
    for number in 0..FRESH_STARTS {
        let is_large = shrinker.best.area() > TINY;
        if !is_large && shrinker.suspects <= 1 {
            break;
        }
        let most_suspects = if is_large { usize::MAX } else { shrinker.suspects - 1 };
        if shrinker.adopt(Trial::tiny(number, scope), most_suspects)? {
            shrinker.simplify()?;
        }
    }
    Ok(shrinker.best)
}

struct Shrinker<'a, E> {
    best: Trial,
    suspects: usize,
    scope: Scope,
    retry: &'a mut dyn FnMut(&Trial) -> Result<Option<usize>, E>,
}

/// A way to simplify a board by taking away some of its `count` like things.
struct Cut {
    count: fn(&Sketch, Scope) -> usize,
    apply: fn(&mut Sketch, Scope, Range<usize>),
}

const CUTS: [Cut; 5] = [
    Cut {
        count: |sketch, scope| snakes(sketch, scope).len(),
        apply: |sketch, scope, range| clear(sketch, &snakes(sketch, scope)[range].concat()),
    },
    Cut {
        count: |sketch, _| clutter(sketch).len(),
        apply: |sketch, _, range| clear(sketch, &clutter(sketch)[range]),
    },
    Cut {
        count: |sketch, _| sketch.rows.len().saturating_sub(2),
        apply: |sketch, _, range| drop(sketch.rows.drain(range.start + 1..range.end + 1)),
    },
    Cut {
        count: |sketch, _| sketch.width().saturating_sub(2),
        apply: |sketch, _, range| {
            for row in &mut sketch.rows {
                let inside = row.len().saturating_sub(1);
                row.drain((range.start + 1).min(inside)..(range.end + 1).min(inside));
            }
        },
    },
    Cut {
        count: |sketch, scope| snakes(sketch, scope).len(),
        apply: |sketch, scope, range| {
            for cells in &snakes(sketch, scope)[range] {
                if let Some(onward) = sketch.get(cells[1]).and_then(Cell::direction) {
                    sketch.set(cells[0], Cell::Empty);
                    sketch.set(cells[1], Cell::Tail(onward));
                }
            }
        },
    },
];

impl<E> Shrinker<'_, E> {
    /// Every success makes the board strictly simpler, so this ends.
    fn simplify(&mut self) -> Result<(), E> {
        loop {
            let before = complexity(&self.best.sketch);
            for cut in &CUTS {
                self.cut(cut)?;
            }
            if complexity(&self.best.sketch) == before {
                return Ok(());
            }
        }
    }

    /// Tries taking away all, then halves, then quarters, and so on.
    fn cut(&mut self, cut: &Cut) -> Result<(), E> {
        const MAX_FAILURES: usize = 12;
        let mut count = (cut.count)(&self.best.sketch, self.scope);
        let mut size = count;
        while size > 0 {
            let patience = if self.best.area() > LARGE { 2 } else { MAX_FAILURES };
            let (mut start, mut failures) = (0, 0);
            while start < count && failures < patience {
                let mut sketch = self.best.sketch.clone();
                (cut.apply)(&mut sketch, self.scope, start..count.min(start + size));
                if self.try_out(sketch)? {
                    count = (cut.count)(&self.best.sketch, self.scope);
                } else {
                    start += size;
                    failures += 1;
                }
            }
            size /= 2;
        }
        Ok(())
    }

    fn try_out(&mut self, sketch: Sketch) -> Result<bool, E> {
        let is_simpler = complexity(&sketch) < complexity(&self.best.sketch);
        match is_simpler.then(|| Trial::vet(sketch, self.scope)).flatten() {
            Some(trial) => self.adopt(trial, self.suspects.max(1)),
            None => Ok(false),
        }
    }

    /// Makes `trial` the best, if it fails in the same way and is clear enough.
    fn adopt(&mut self, trial: Trial, most_suspects: usize) -> Result<bool, E> {
        let Some(suspects) = (self.retry)(&trial)?.filter(|&found| found <= most_suspects) else {
            return Ok(false);
        };
        (self.best, self.suspects) = (trial, suspects);
        Ok(true)
    }
}

/// The number of cells, then the number that are not empty.
fn complexity(sketch: &Sketch) -> (usize, usize) {
    let area = sketch.area();
    (area, area - sketch.find(Cell::Empty).count())
}

/// The cells of each snake.
fn snakes(sketch: &Sketch, scope: Scope) -> Vec<Vec<Position>> {
    let game = sketch.to_game(scope.edition);
    let cells = |game: Game| (0..game.snakes().len()).map(|n| game.cells(n).collect()).collect();
    game.map(cells).unwrap_or_default()
}

/// The fruits, and the walls that are not at the edge.
fn clutter(sketch: &Sketch) -> Vec<Position> {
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

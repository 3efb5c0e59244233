//! Boards made to catch a program out, each with its right answer.

use super::canvas::Canvas;
use super::dice::Dice;
use super::generate::SHORTEST;
use super::lint::lint_as_drawn;
use super::mistake::{MAX_MISSES, Mistake};
use super::sketch::Sketch;
use crate::board::{Board, Cell, Edition};
use crate::game::{Game, Warning};
use crate::geometry::Direction;

/// The most cells of a board that a person takes in at a glance.
pub(super) const TINY: usize = 40;

/// Which boards a program may be judged on.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The rules.
    pub edition: Edition,
    /// Whether to go outside the course's contract: short and dead snakes, open edges, strays.
    pub wild: bool,
}

/// A board within a [`Scope`], on which the course's fruit loop ends.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The board.
    pub input: Vec<u8>,
    /// The board after one tick.
    pub expected: Vec<u8>,
    pub(super) sketch: Sketch,
}

impl Trial {
    /// The trial with this `number` among those of a `seed`.
    pub fn new(seed: u64, number: u64, scope: Scope) -> Self {
        /// How many of the first trials are made to show one common mistake each.
        const AIMED: u64 = 3 * Mistake::COUNT;
        let mut dice = Dice::new(seed, number);
        if number < AIMED {
            Self::aimed_at(Mistake::nth(number), &mut dice, scope)
        } else {
            Self::draw(&mut dice, scope, |dice| outline(dice, number))
        }
    }

    /// Like [`new`](Self::new), with at most [`TINY`] cells.
    pub(super) fn tiny(number: u64, scope: Scope) -> Self {
        /// One round of the common mistakes, and a second in case of bad luck.
        const AIMED: u64 = 2 * Mistake::COUNT;
        if number < AIMED {
            Self::new(u64::MAX, number, scope)
        } else {
            Self::draw(&mut Dice::new(u64::MAX, number), scope, tiny_outline)
        }
    }

    /// A tiny trial that shows `mistake`, and tells it from as many others as a short search can.
    fn aimed_at(mistake: Mistake, dice: &mut Dice, scope: Scope) -> Self {
        const TRIES: usize = 6000;
        let (mut best, mut fewest) = (Self::draw(dice, scope, tiny_outline), usize::MAX);
        for _ in 0..TRIES {
            let canvas = Canvas::new(Sketch::walled(&tiny_outline(dice)), scope.edition, dice);
            let sketch = populate(canvas, scope, 100);
            let game = sketch.to_game(scope.edition);
            if let Some(count) = game.and_then(|game| mistake.lookalikes(&game))
                && count < fewest
                && let Some(trial) = Self::vet(sketch, scope)
            {
                (best, fewest) = (trial, count);
            }
            if fewest == 1 {
                break;
            }
        }
        best
    }

    fn draw(dice: &mut Dice, scope: Scope, outline: impl Fn(&mut Dice) -> Vec<usize>) -> Self {
        // Most boards pass, and one with no snakes always does.
        for crowding in (1..=100).rev() {
            let sketch = Sketch::walled(&outline(dice));
            let sketch = populate(Canvas::new(sketch, scope.edition, dice), scope, crowding);
            if let Some(trial) = Self::vet(sketch, scope) {
                return trial;
            }
        }
        let sketch = Sketch::walled(&outline(dice));
        Self { input: sketch.to_text(), expected: sketch.to_text(), sketch }
    }

    /// Works out the answer for `sketch`, if it is fair to ask a program for it.
    pub(super) fn vet(sketch: Sketch, scope: Scope) -> Option<Self> {
        let input = sketch.to_text();
        let board = Board::from_text(&input, scope.edition).ok()?;
        let has_no_padding = Sketch::of(&board) == sketch;
        let is_roomy = sketch.rows.len() >= 3 && sketch.rows.iter().all(|row| row.len() >= 3);
        if !has_no_padding
            || !is_roomy
            || !scope.wild && lint_as_drawn(&board).ok()?.warning_count > 0
        {
            return None;
        }
        let mut game = Game::new(board).ok()?.with_max_misses(MAX_MISSES);
        // A wrong fruit says more than a hang, and takes no time-out to see.
        if !Mistake::all_finish(&game) {
            return None;
        }
        game.tick();
        let fruit_loop_ends = game.warnings().iter().all(|w| matches!(w, Warning::OffBoard { .. }));
        let expected = game.board().as_bytes().to_vec();
        fruit_loop_ends.then_some(Self { input, expected, sketch })
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.sketch.area()
    }
}

/// The lengths of a trial's rows. Most trials are tiny, because those run fastest and explain
/// best. Now and then one is roomy, or stretched past a likely size of buffer.
fn outline(dice: &mut Dice, number: u64) -> Vec<usize> {
    const STRETCHES: [usize; 4] = [140, 1_100, 4_200, 17_000];
    match number % 1000 {
        400 => vec![100_000; 3],
        401 => vec![4; 100_000],
        turn if turn % 100 >= 98 => {
            let long = STRETCHES[turn as usize / 100 % STRETCHES.len()] + dice.below(50);
            let short = dice.within(3..=5);
            if turn % 2 == 0 { vec![long; short] } else { vec![short; long] }
        }
        turn if turn % 50 == 47 => {
            let (height, width) = (dice.within(10..=40), dice.within(10..=70));
            ragged_or_not(dice, height, width)
        }
        turn if turn > 100 && turn % 3 == 0 => {
            let (height, width) = (dice.within(4..=10), dice.within(5..=14));
            ragged_or_not(dice, height, width)
        }
        _ => tiny_outline(dice),
    }
}

fn tiny_outline(dice: &mut Dice) -> Vec<usize> {
    let height = dice.pick([3, 4, 4, 5, 5, 5, 6, 6, 7, 8]).unwrap_or(5);
    let widest = TINY / height;
    let width = dice.within(widest - 1..=widest);
    ragged_or_not(dice, height, width)
}

fn ragged_or_not(dice: &mut Dice, height: usize, width: usize) -> Vec<usize> {
    let most_lost = if dice.one_in(4) { width / 3 } else { 0 };
    (0..height).map(|_| width - dice.within(0..=most_lost)).collect()
}

/// Fills a board so that its snakes meet each other, walls and fruit. `crowding` is in per cent.
fn populate(mut canvas: Canvas<'_>, scope: Scope, crowding: usize) -> Sketch {
    if scope.wild && canvas.dice.one_in(2) {
        for _ in 0..canvas.sketch.area().min(100) / 3 {
            let at = canvas.any_position();
            canvas.sketch.set(at, Cell::Empty);
        }
    }
    let room = canvas.sketch.find(Cell::Empty).count().min(1500);
    if canvas.dice.one_in(3) {
        let walls = canvas.dice.within(1..=1 + room / 12);
        canvas.scatter(Cell::Wall, walls);
    }
    let wanted = (canvas.dice.within(room / 8..=room / 4) * crowding).div_ceil(100).max(1);
    let shortest = if scope.wild { 2 } else { SHORTEST };
    for _ in 0..wanted * 30 {
        let longest = if canvas.dice.one_in(4) { 3 + room.isqrt() } else { 4 };
        let length = canvas.dice.within(shortest..=longest);
        if canvas.add_snake(length) && canvas.heads.len() == wanted {
            break;
        }
    }

    let hunger = canvas.dice.below(3);
    let appeal = |dice: &mut Dice, ahead: Option<Cell>| match ahead {
        Some(Cell::Empty) => dice.below(5 + 3 * hunger),
        Some(Cell::Tail(_) | Cell::Head(_) | Cell::DeadHead) => dice.below(8),
        _ => dice.below(4),
    };
    for head in std::mem::take(&mut canvas.heads) {
        if scope.wild && canvas.dice.one_in(6) {
            continue;
        }
        let ahead = canvas.aim(head, appeal).and_then(|toward| head.step(toward));
        if let Some(ahead) = ahead.filter(|&at| canvas.sketch.get(at) == Some(Cell::Empty))
            && canvas.dice.below(3) < hunger
        {
            canvas.sketch.set(ahead, Cell::Fruit);
        }
    }
    let fruits = canvas.dice.below(2 + room / 20);
    canvas.scatter(Cell::Fruit, fruits);
    if scope.wild && canvas.dice.one_in(4) {
        let stray = canvas.dice.pick(Direction::ALL).map_or(Cell::DeadHead, Cell::Body);
        canvas.scatter(stray, 1);
    }
    canvas.sketch
}

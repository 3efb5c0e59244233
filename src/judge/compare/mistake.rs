//! Common mistakes, played out, to see whether one of them gives exactly a program's output.

use std::cmp::Reverse;

use super::finding::Rule;
use crate::board::{Board, Cell, Edition};
use crate::game::{Game, Generator, Snake};
use crate::geometry::Position;
use crate::judge::sketch::Sketch;

/// A larger board is not worth copying once for each mistake.
const MAX_BYTES: usize = 4 << 20;
/// A fruit loop that has missed this often is taken to be endless.
pub(crate) const MAX_MISSES: usize = 2000;

/// Declares each mistake with the rule that it breaks and its description.
macro_rules! mistakes {
    ($($name:ident, $rule:ident, $text:literal;)*) => {
        /// One common way to get a tick wrong, or `None` for the right way.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Variant { None, $($name,)* }

        impl Mistake {
            pub(crate) const ALL: &[Self] =
                &[$(Self { variant: Variant::$name, rule: Rule::$rule, description: $text },)*];
        }
    };
}

mistakes! {
    DeadHeadIsFree, DeadHead, "lets snakes pass through `x`";
    TailIsFree, SolidTail, "takes a tail's cell for free";
    ReverseOrder, Order, "moves the snakes in reverse order";
    ColumnOrder, Order, "orders the snakes by column, with rows and columns swapped";
    HeadOrder, Order, "orders the snakes by their heads";
    ScanStopsAtWall, EverySnake, "stops scanning a row for tails at an inner wall";
    OneFruit, FruitCount, "places only one fruit per tick";
    FruitAfterAll, FruitTiming, "places fruit only after all snakes have moved";
    NewlineCounted, FruitPlace, "counts the newline in a row's length";
    FirstRowsLength, FruitPlace, "takes the first row's length for every row's";
    DrawsSwapped, FruitPlace, "has the row and column draws swapped";
    CornerFruit, FruitPlace, "puts new fruit in the corner (1, 1)";
    GeneratorRestarts, FruitPlace, "starts the generator afresh for each fruit";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub rule: Rule,
    /// Completes the words "a program that".
    pub description: &'static str,
    variant: Variant,
}

impl Mistake {
    /// Each mistake that turns `before` into exactly `actual`.
    pub(super) fn that_give(before: &Game, actual: &Board) -> Vec<Self> {
        if before.board().as_bytes().len() > MAX_BYTES {
            return Vec::new();
        }
        let actual = Some(Sketch::of(actual));
        Self::ALL.iter().copied().filter(|mistake| mistake.variant.tick(before) == actual).collect()
    }

    /// If this mistake gives a wrong output, how many of the mistakes give that same output.
    pub(crate) fn same_outputs(self, before: &Game) -> Option<usize> {
        let wrong = self.variant.tick(before);
        (wrong != Variant::None.tick(before))
            .then(|| Self::ALL.iter().filter(|other| other.variant.tick(before) == wrong).count())
    }

    /// Whether a program with any of the mistakes still finds a cell for each fruit.
    pub(crate) fn all_finish(before: &Game) -> bool {
        let faces_fruit = |snake: Snake| {
            let ahead = snake.direction.and_then(|toward| snake.head.step(toward));
            ahead.and_then(|at| before.board().cell(at)) == Some(Cell::Fruit)
        };
        !before.live_snakes().any(faces_fruit)
            || Self::ALL.iter().all(|mistake| mistake.variant.tick(before).is_some())
    }
}

impl Variant {
    /// The board after a tick played this way, unless its fruit loop never ends.
    fn tick(self, before: &Game) -> Option<Sketch> {
        let edition = before.board().edition();
        let mut board = Sketch::of(before.board());
        let mut generator = Generator::new(1);
        let mut meals = 0;
        for snake in self.order(before) {
            if self.step(&mut board, snake, edition) == Some(Cell::Fruit) {
                meals += 1;
                if self != Self::FruitAfterAll && (self != Self::OneFruit || meals == 1) {
                    self.place_fruit(&mut board, &mut generator, edition)?;
                }
            }
        }
        for _ in (0..meals).filter(|_| self == Self::FruitAfterAll) {
            self.place_fruit(&mut board, &mut generator, edition)?;
        }
        Some(board)
    }

    fn order(self, game: &Game) -> Vec<Snake> {
        let mut snakes: Vec<_> = game.live_snakes().collect();
        match self {
            Self::ReverseOrder => snakes.sort_by_key(|snake| Reverse(snake.number)),
            Self::ColumnOrder => snakes.sort_by_key(|snake| (snake.tail.column, snake.tail.row)),
            Self::HeadOrder => snakes.sort_by_key(|snake| snake.head),
            Self::ScanStopsAtWall => {
                let inner_wall = |row: &[u8]| memchr::memchr(Cell::Wall.glyph(), row.get(1..)?);
                let walls: Vec<_> = game.board().rows().map(inner_wall).collect();
                snakes.retain(|snake| {
                    walls[snake.tail.row].is_none_or(|wall| snake.tail.column <= wall)
                });
            }
            _ => {}
        }
        snakes
    }

    /// Moves one snake, and returns what it moved onto.
    fn step(self, board: &mut Sketch, snake: Snake, edition: Edition) -> Option<Cell> {
        let toward = snake.direction?;
        let ahead = snake.head.step(toward).and_then(|at| Some((at, board.get(at)?)));
        let Some((to, cell)) = ahead.filter(|&(_, cell)| match cell {
            Cell::Empty | Cell::Fruit => true,
            Cell::DeadHead => self == Self::DeadHeadIsFree,
            Cell::Tail(_) => self == Self::TailIsFree,
            _ => false,
        }) else {
            board.set(snake.head, Cell::DeadHead);
            return None;
        };
        board.set(snake.head, Cell::Body(toward));
        if cell != Cell::Fruit
            && let Some(Cell::Tail(onward)) = board.get(snake.tail)
            && let Some(next) = snake.tail.step(onward)
            && let Some(direction) = board.get(next).and_then(Cell::direction)
        {
            board.set(snake.tail, Cell::Empty);
            board.set(next, Cell::Tail(direction));
        }
        board.set(to, edition.head(toward));
        Some(cell)
    }

    fn place_fruit(
        self,
        board: &mut Sketch,
        generator: &mut Generator,
        edition: Edition,
    ) -> Option<()> {
        if self == Self::GeneratorRestarts {
            *generator = Generator::new(1);
        }
        let attempt = |_| {
            let mut draws = [generator.draw() as usize, generator.draw() as usize];
            if (edition == Edition::Sp22) != (self == Self::DrawsSwapped) {
                draws.reverse();
            }
            let row = draws[0] % board.rows.len();
            let length = match self {
                Self::NewlineCounted => board.rows[row].len() + 1,
                Self::FirstRowsLength => board.rows[0].len(),
                _ => board.rows[row].len(),
            };
            let at = Position::new(row, draws[1].checked_rem(length)?);
            (board.get(at)? == Cell::Empty).then_some(at)
        };
        let at = match self {
            Self::CornerFruit => Position::new(1, 1),
            _ => (0..MAX_MISSES).find_map(attempt)?,
        };
        board.set(at, Cell::Fruit);
        Some(())
    }
}

//! Simulating common mistakes, to see whether one of them gives exactly a program's output.

use std::cmp::Reverse;

use super::finding::Rule;
use crate::board::{Board, Cell, Edition};
use crate::game::{Game, Generator, Snake};
use crate::geometry::{Direction, Position};

/// A larger board is not worth copying once for each mistake.
const MAX_BYTES: usize = 4 << 20;
const MAX_SNAKES: usize = 50_000;
/// A fruit loop that has missed this often is taken to be endless.
pub(crate) const MAX_MISSES: usize = 2000;

/// Declares each mistake with the rule that it breaks and its description.
macro_rules! mistakes {
    ($($name:ident, $rule:ident, $text:literal;)*) => {
        /// One common way to get a tick wrong.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mistake {
            /// The right way, to compare the others with.
            None,
            /// `is_snake` lacks this cell's glyph.
            Ignores(Cell),
            /// `get_next_row` or `get_next_col` lacks the head that faces this way.
            Stuck(Direction),
            $($name,)*
        }

        impl Mistake {
            /// Every mistake except `Ignores` and `Stuck`. Most boards show those two, so no cases
            /// are generated specially for them.
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn rule(self) -> Rule {
                match self {
                    Self::None | Self::Stuck(_) => Rule::Move,
                    Self::Ignores(Cell::Tail(_)) => Rule::SolidTail,
                    Self::Ignores(_) => Rule::Collision,
                    $(Self::$name => Rule::$rule,)*
                }
            }

            /// Completes the words "a program that".
            pub fn description(self) -> String {
                match self {
                    Self::None => "is right".to_owned(),
                    Self::Ignores(cell) => format!("lets snakes pass through `{cell}`"),
                    Self::Stuck(toward) => {
                        let head = Cell::Head(toward);
                        format!("takes the cell ahead of `{head}` to be that head's own")
                    }
                    $(Self::$name => $text.to_owned(),)*
                }
            }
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

impl Mistake {
    pub(crate) fn known() -> impl Iterator<Item = Self> {
        let obstacles = [Cell::Tail, Cell::Body, Cell::Head].map(|part| Direction::ALL.map(part));
        let ignored = obstacles.into_iter().flatten().map(Self::Ignores);
        Self::ALL.iter().copied().chain(ignored).chain(Direction::ALL.map(Self::Stuck))
    }

    /// Its index in [`Self::known`].
    pub(crate) fn index(self) -> usize {
        Self::known().take_while(|&other| other != self).count()
    }

    /// Whether this mistake gives a wrong board.
    pub fn shows_in(self, before: &Game) -> bool {
        self.tick(before) != Self::None.tick(before)
    }

    /// Each mistake that turns `before` into exactly `actual`.
    pub(super) fn that_give(before: &Game, actual: &Board) -> Vec<Self> {
        let board = before.board();
        if board.as_bytes().len() > MAX_BYTES || before.snakes().len() > MAX_SNAKES {
            return Vec::new();
        }
        let is_actual =
            |text: Vec<u8>| board.index().iter().map(|row| &text[row]).eq(actual.rows());
        Self::known().filter(|mistake| mistake.tick(before).is_some_and(is_actual)).collect()
    }

    /// If this mistake gives a wrong output, how many of the mistakes give that same output.
    pub(crate) fn same_outputs(self, before: &Game) -> Option<usize> {
        let wrong = self.tick(before);
        if wrong == Self::None.tick(before) {
            return None;
        }
        Some(Self::ALL.iter().filter(|other| other.tick(before) == wrong).count())
    }

    /// Whether the fruit loop ends on this board, whichever mistake a program has.
    pub(crate) fn all_finish(before: &Game) -> bool {
        let faces_fruit = |snake: Snake| {
            let ahead = snake.direction.and_then(|toward| snake.head.step(toward));
            ahead.and_then(|at| before.board().cell(at)) == Some(Cell::Fruit)
        };
        !before.live_snakes().any(faces_fruit)
            || Self::ALL.iter().all(|mistake| mistake.tick(before).is_some())
    }

    /// The board's text after a tick played this way, unless its fruit loop never ends.
    fn tick(self, before: &Game) -> Option<Vec<u8>> {
        let mut board =
            BoardCopy { original: before.board(), text: before.board().as_bytes().to_vec() };
        let mut generator = Generator::new(1);
        let mut meals = 0;
        for snake in self.order(before) {
            if self.step(&mut board, snake) == Some(Cell::Fruit) {
                meals += 1;
                if self != Self::FruitAfterAll && (self != Self::OneFruit || meals == 1) {
                    self.place_fruit(&mut board, &mut generator)?;
                }
            }
        }
        if self == Self::FruitAfterAll {
            for _ in 0..meals {
                self.place_fruit(&mut board, &mut generator)?;
            }
        }
        Some(board.text)
    }

    /// Whether a program with this mistake lets a snake move onto the obstacle `cell`.
    pub(super) fn passes_through(self, cell: Cell) -> bool {
        match self {
            Self::DeadHeadIsFree => cell == Cell::DeadHead,
            Self::TailIsFree => matches!(cell, Cell::Tail(_)),
            _ => self == Self::Ignores(cell),
        }
    }

    fn order(self, game: &Game) -> Vec<Snake> {
        let mut snakes: Vec<_> = game.live_snakes().collect();
        match self {
            Self::ReverseOrder => snakes.sort_by_key(|snake| Reverse(snake.number)),
            Self::ColumnOrder => snakes.sort_by_key(|snake| (snake.tail.column, snake.tail.row)),
            Self::HeadOrder => snakes.sort_by_key(|snake| snake.head),
            Self::ScanStopsAtWall => {
                snakes.retain(|snake| {
                    let row = game.board().row(snake.tail.row).unwrap_or_default();
                    row.get(1..snake.tail.column)
                        .is_none_or(|left| memchr::memchr(Cell::Wall.glyph(), left).is_none())
                });
            }
            _ => {}
        }
        snakes
    }

    /// Moves one snake as a C solution does, by the glyphs that are now at its two ends. Returns
    /// the cell that the head moved onto.
    fn step(self, board: &mut BoardCopy<'_>, snake: Snake) -> Option<Cell> {
        let toward = board.get(snake.head)?.direction()?;
        let ahead = snake.head.step(toward).and_then(|at| Some((at, board.get(at)?)));
        let is_free = |cell| matches!(cell, Cell::Empty | Cell::Fruit) || self.passes_through(cell);
        let (to, cell) = match ahead {
            Some((to, cell)) if is_free(cell) && self != Self::Stuck(toward) => (to, cell),
            _ => {
                board.set(snake.head, Cell::DeadHead);
                return None;
            }
        };
        board.set(snake.head, Cell::Body(toward));
        board.set(to, board.original.edition().head(toward));
        if cell != Cell::Fruit {
            let next =
                board.get(snake.tail)?.direction().and_then(|onward| snake.tail.step(onward));
            board.set(snake.tail, Cell::Empty);
            let next = next?;
            if let Cell::Body(onward) = board.get(next)? {
                board.set(next, Cell::Tail(onward));
            }
        }
        Some(cell)
    }

    fn place_fruit(self, board: &mut BoardCopy<'_>, generator: &mut Generator) -> Option<()> {
        let original = board.original;
        if self == Self::GeneratorRestarts {
            *generator = Generator::new(1);
        }
        let attempt = |_| {
            let mut draws = [generator.draw() as usize, generator.draw() as usize];
            if (original.edition() == Edition::Sp22) != (self == Self::DrawsSwapped) {
                draws.reverse();
            }
            let row = draws[0] % original.height();
            let length = match self {
                Self::NewlineCounted => original.row(row)?.len() + 1,
                Self::FirstRowsLength => original.row(0)?.len(),
                _ => original.row(row)?.len(),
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

/// A copy of a board's text to play on. It need not stay a valid board.
struct BoardCopy<'a> {
    original: &'a Board,
    text: Vec<u8>,
}

impl BoardCopy<'_> {
    fn get(&self, at: Position) -> Option<Cell> {
        Cell::from_glyph(self.text[self.original.index().offset(at)?])
    }

    fn set(&mut self, at: Position, cell: Cell) {
        if let Some(offset) = self.original.index().offset(at) {
            self.text[offset] = cell.glyph();
        }
    }
}

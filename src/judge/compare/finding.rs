//! What the judge concludes, and the rules that it cites.

use crate::geometry::Position;

/// One true statement about how an output is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFinding {
    pub rule: Rule,
    pub message: String,
    /// The cell to look at, if there is one.
    pub at: Option<Position>,
}

impl BoardFinding {
    pub(super) fn new(rule: Rule, message: impl Into<String>) -> Self {
        Self { rule, message: message.into(), at: None }
    }

    pub(super) fn at(self, position: Position) -> Self {
        Self { at: Some(position), ..self }
    }
}

/// Declares each rule with its name in JSON and its statement for people.
macro_rules! rules {
    ($($rule:ident, $name:literal, $statement:literal;)*) => {
        /// A rule that a program can break.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule {
            $(#[doc = $statement] $rule,)*
        }

        impl Rule {
            /// The rule's name in reports.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }

            /// The rule in a sentence.
            pub const fn statement(self) -> &'static str {
                match self {
                    $(Self::$rule => $statement,)*
                }
            }
        }
    };
}

rules! {
    Layout, "layout",
    "Each row is written as it was read, with one newline after it.";
    OnlyTheBoard, "only-the-board",
    "The output is the board and nothing else; anything for debugging goes to standard error.";
    Shape, "shape",
    "A tick keeps every row, each at its own length, however long or many they are.";
    EverySnake, "every-snake",
    "Every tail on the board starts a snake, wherever it lies, and every live snake takes \
     one step.";
    Order, "order",
    "Snakes move one at a time, in the reading order of their tails, and each sees the board as \
     the earlier ones left it.";
    Move, "move",
    "Into an empty cell the head moves, its old cell becomes body, and the tail moves up one cell.";
    Eat, "eat",
    "Onto a fruit the head moves and the tail stays, so the snake grows by one cell.";
    Collision, "collision",
    "A snake that faces a wall or any snake cell dies: its head becomes `x` and nothing \
     else changes.";
    DeadHead, "dead-head",
    "A dead head `x` is a snake cell like any other, and kills a snake that runs into it.";
    SolidTail, "solid-tail",
    "A tail is solid until its snake has moved, so it kills even its own snake.";
    FruitCount, "fruit-count",
    "Each fruit that is eaten is replaced by one new fruit.";
    FruitTiming, "fruit-timing",
    "A new fruit is placed right after its snake eats, before the next snake moves.";
    FruitPlace, "fruit-place",
    "A new fruit's row is one draw modulo the number of rows, and its column is another modulo \
     that row's length, without the newline. Draws repeat until the cell is empty, \
     and go on from there for the next fruit.";
    Untouched, "untouched",
    "A tick changes only the ends of live snakes and the cells of new fruit.";
    OneTick, "one-tick",
    "A run makes exactly one tick of the board that it was given.";
    Reference, "reference",
    "The input and the expected board must be one tick apart, so no rule can be blamed.";
}

impl Rule {
    pub(super) fn is_about_shape(self) -> bool {
        matches!(self, Self::OnlyTheBoard | Self::Shape)
    }

    pub(super) fn is_about_snakes(self) -> bool {
        use Rule::{Collision, DeadHead, Eat, EverySnake, Move, Order, SolidTail, Untouched};
        matches!(
            self,
            EverySnake | Order | Move | Eat | Collision | DeadHead | SolidTail | Untouched
        )
    }

    pub(super) fn is_about_fruit(self) -> bool {
        matches!(self, Self::FruitCount | Self::FruitTiming | Self::FruitPlace)
    }
}

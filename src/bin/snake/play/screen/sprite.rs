//! How each cell looks, with colour and without.

use anstyle::{Ansi256Color, Style};
use snake::{Cell, Direction};

use crate::play::owners::{Owner, PLAYER};
use crate::view::palette;

const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);
const RED: Ansi256Color = Ansi256Color(160);
/// Greys that stand out on a dark terminal and on a light one.
const WALL: Ansi256Color = Ansi256Color(241);
const FAINT: Ansi256Color = Ansi256Color(245);

/// The style of what should not catch the eye.
pub const HINT: Style = FAINT.on_default();

/// The picture of one cell.
pub struct Sprite {
    pub text: &'static str,
    pub style: Style,
}

impl Sprite {
    /// Characters are twice as tall as they are wide, so two make a square.
    pub const WIDTH: usize = 2;
    pub const BLANK: Self = Self { text: "  ", style: Style::new() };
    pub const DOT: Self = Self { text: "· ", style: HINT };

    /// Without colour, shapes alone tell the cells apart.
    pub fn of(cell: Cell, owner: Owner, has_color: bool) -> Self {
        if has_color {
            colored(cell, owner)
        } else {
            Self { text: shape(cell, owner), style: Style::new() }
        }
    }

    pub fn fruit_arrow(toward: Direction) -> Self {
        let text = pointing(toward, ["↑↑", "←←", "↓↓", "→→"]);
        Self { text, style: palette::FRUIT.1.on_default().bold() }
    }
}

fn shape(cell: Cell, owner: Owner) -> &'static str {
    match (cell, owner) {
        (Cell::Empty, _) => "  ",
        (Cell::Wall, _) => "##",
        (Cell::Fruit, _) => "()",
        (Cell::DeadHead, _) => "XX",
        (Cell::Head(toward), _) => pointing(toward, ["/\\", "<:", "\\/", ":>"]),
        (Cell::Tail(_) | Cell::Body(_), Owner::Player) => "██",
        (Cell::Tail(_) | Cell::Body(_), Owner::Rival(_)) => "▒▒",
        (Cell::Tail(_) | Cell::Body(_), Owner::Nobody) => "░░",
    }
}

fn colored(cell: Cell, owner: Owner) -> Sprite {
    let color = match owner {
        Owner::Player => palette::snake(PLAYER).1,
        Owner::Rival(color) => palette::snake(color.into()).1,
        Owner::Nobody => FAINT,
    };
    let (text, style) = match cell {
        Cell::Empty => return Sprite::BLANK,
        Cell::Wall => ("##", WALL.on(WALL)),
        Cell::Fruit => ("()", WHITE.on(palette::FRUIT.1).bold()),
        Cell::DeadHead => ("XX", WHITE.on(RED).bold()),
        Cell::Head(_) => (shape(cell, owner), BLACK.on(color).bold()),
        // The arrows show which way the snake runs where two parts of it lie side by side.
        Cell::Tail(toward) | Cell::Body(toward) => {
            (pointing(toward, ["^^", "<<", "vv", ">>"]), shade(color).on(color))
        }
    };
    Sprite { text, style }
}

/// One of four pictures, given in the order of [`Direction::ALL`].
fn pointing(toward: Direction, pictures: [&'static str; 4]) -> &'static str {
    pictures[toward as usize]
}

/// `color` one level darker. Colours 16 to 231 have six levels each of red, green and blue.
fn shade(color: Ansi256Color) -> Ansi256Color {
    let Ansi256Color(index @ 16..=231) = color else {
        return WALL;
    };
    let is_lit = |weight: &u8| !((index - 16) / weight).is_multiple_of(6);
    Ansi256Color(index - [36, 6, 1].into_iter().filter(is_lit).sum::<u8>())
}

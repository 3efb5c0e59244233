//! How each cell looks, with colour and without.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use snake::{Cell, Direction};

use super::PLAYER;
use super::field::Team;
use crate::view::palette;

const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);
const RED: Ansi256Color = Ansi256Color(160);
/// Greys that stand out on a dark terminal and on a light one.
const WALL: Ansi256Color = Ansi256Color(241);
const FAINT: Ansi256Color = Ansi256Color(245);

/// The picture of one cell.
pub struct Sprite {
    pub text: &'static str,
    pub style: Style,
}

impl Sprite {
    /// Characters are twice as tall as they are wide, so two make a square.
    pub const WIDTH: usize = 2;
    pub const BLANK: Self = Self::plain("  ");

    const fn plain(text: &'static str) -> Self {
        let style = Style::new();
        Self { text, style }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Color,
    /// Shapes alone, with no styles at all.
    Plain,
}

impl Theme {
    /// The theme that `--color` and `NO_COLOR` ask for.
    pub fn for_stdout() -> Self {
        match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Self::Plain,
            _ => Self::Color,
        }
    }

    pub fn cell(self, cell: Cell, team: Team) -> Sprite {
        match self {
            Self::Color => colored(cell, team),
            Self::Plain => Sprite::plain(shape(cell, team)),
        }
    }

    pub fn dot(self) -> Sprite {
        let style = self.hint();
        Sprite { text: "· ", style }
    }

    pub fn signpost(self, toward: Direction) -> Sprite {
        Sprite {
            text: pointing(toward, ["↑↑", "←←", "↓↓", "→→"]),
            style: self.allow(palette::FRUIT.1.on_default().bold()),
        }
    }

    pub fn prompt(self) -> Style {
        self.allow(Style::new().bold())
    }

    pub fn hint(self) -> Style {
        self.allow(FAINT.on_default())
    }

    fn allow(self, style: Style) -> Style {
        match self {
            Self::Color => style,
            Self::Plain => Style::new(),
        }
    }
}

fn shape(cell: Cell, team: Team) -> &'static str {
    match (cell, team) {
        (Cell::Empty, _) => "  ",
        (Cell::Wall, _) => "##",
        (Cell::Fruit, _) => "()",
        (Cell::DeadHead, _) => "XX",
        (Cell::Head(toward), _) => pointing(toward, ["/\\", "<:", "\\/", ":>"]),
        (Cell::Tail(_) | Cell::Body(_), Team::Player) => "██",
        (Cell::Tail(_) | Cell::Body(_), Team::Rival(_)) => "▒▒",
        (Cell::Tail(_) | Cell::Body(_), Team::Nobody) => "░░",
    }
}

fn colored(cell: Cell, team: Team) -> Sprite {
    let skin = match team {
        Team::Player => palette::snake(PLAYER).1,
        Team::Rival(color) => palette::snake(color.into()).1,
        Team::Nobody => FAINT,
    };
    let (text, style) = match cell {
        Cell::Empty => return Sprite::BLANK,
        Cell::Wall => ("##", WALL.on(WALL)),
        Cell::Fruit => ("()", WHITE.on(palette::FRUIT.1).bold()),
        Cell::DeadHead => ("XX", WHITE.on(RED).bold()),
        Cell::Head(_) => (shape(cell, team), BLACK.on(skin).bold()),
        // The scales show which way the snake runs where it lies against itself.
        Cell::Tail(toward) | Cell::Body(toward) => {
            (pointing(toward, ["^^", "<<", "vv", ">>"]), shade(skin).on(skin))
        }
    };
    Sprite { text, style }
}

/// One of four pictures, given in the order of [`Direction::ALL`].
fn pointing(toward: Direction, [up, left, down, right]: [&'static str; 4]) -> &'static str {
    match toward {
        Direction::Up => up,
        Direction::Left => left,
        Direction::Down => down,
        Direction::Right => right,
    }
}

/// A little darker than `color`. Colours 16 to 231 are a cube with six levels of red, green and
/// blue.
fn shade(color: Ansi256Color) -> Ansi256Color {
    let Ansi256Color(index @ 16..=231) = color else {
        return WALL;
    };
    let is_lit = |weight: &u8| !((index - 16) / weight).is_multiple_of(6);
    Ansi256Color(index - [36, 6, 1].into_iter().filter(is_lit).sum::<u8>())
}

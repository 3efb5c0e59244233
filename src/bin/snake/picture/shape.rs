//! The few kinds of shape that tiles are made of.
//!
//! Coordinates are from the centre of a cell, with x to the right and y downward.

use anstyle::RgbColor;
use snake::Direction;

/// The side of a cell, in the units of these coordinates.
pub const SIDE: u16 = 24;

/// One step of a path, ending at its last two numbers.
#[derive(Clone, Copy, Debug)]
pub enum PathStep {
    Move(f32, f32),
    Line(f32, f32),
    /// A cubic Bézier curve, with its two control points first.
    Curve(f32, f32, f32, f32, f32, f32),
}

#[derive(Clone, Copy, Debug)]
pub enum Figure {
    /// A filled circle: x, y and radius.
    Circle(f32, f32, f32),
    /// The inside of a path.
    Filled(&'static [PathStep]),
    /// A line of this width along a path, with its ends cut square and its corners rounded.
    Stroke(f32, &'static [PathStep]),
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub figure: Figure,
    pub color: RgbColor,
    /// How far the figure is moved down, before it is turned.
    pub offset: f32,
    /// How far it is turned clockwise about the centre of the cell.
    pub degrees: i16,
}

impl Figure {
    pub fn colored(self, color: RgbColor) -> Shape {
        Shape { figure: self, color, offset: 0.0, degrees: 0 }
    }
}

impl Shape {
    /// Turns a shape that was drawn pointing right.
    pub fn pointing(mut self, toward: Direction) -> Self {
        self.degrees += match toward {
            Direction::Right => 0,
            Direction::Down => 90,
            Direction::Left => 180,
            Direction::Up => 270,
        };
        self
    }
}

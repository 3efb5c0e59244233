//! What each tile looks like.
//!
//! A figure that has a direction is drawn pointing right. Where a snake crosses into the next cell
//! it overlaps by half a unit, so that a scaled SVG shows no seam.

use snake::Direction::{self, Down, Left, Right, Up};

use super::color::{BONE, FLOOR, FRUIT, LEAF, WALL, WHITE, shade};
use super::shape::Figure::{self, Circle, Filled, Stroke};
use super::shape::PathStep::{self, Curve, Line, Move};
use super::shape::Shape;
use super::tile::{Look, PictureTile, Segment};
use crate::view::palette;

const DOT: Figure = Circle(0.0, 0.0, 1.4);
const BLOCK: Figure = Filled(&[
    Move(-8.0, -11.0),
    Line(8.0, -11.0),
    Curve(10.0, -11.0, 11.0, -10.0, 11.0, -8.0),
    Line(11.0, 8.0),
    Curve(11.0, 10.0, 10.0, 11.0, 8.0, 11.0),
    Line(-8.0, 11.0),
    Curve(-10.0, 11.0, -11.0, 10.0, -11.0, 8.0),
    Line(-11.0, -8.0),
    Curve(-11.0, -10.0, -10.0, -11.0, -8.0, -11.0),
]);

const APPLE: Figure = Filled(&[
    Move(0.0, -4.5),
    Curve(5.0, -8.0, 9.0, -4.0, 8.5, 1.5),
    Curve(8.0, 7.0, 4.0, 11.0, 0.0, 9.0),
    Curve(-4.0, 11.0, -8.0, 7.0, -8.5, 1.5),
    Curve(-9.0, -4.0, -5.0, -8.0, 0.0, -4.5),
]);
const APPLE_LEAF: Figure = Filled(&[
    Move(0.0, -5.5),
    Curve(-0.5, -9.0, 2.0, -11.0, 5.5, -10.5),
    Curve(5.5, -7.5, 3.0, -6.0, 0.0, -5.5),
]);
const APPLE_HIGHLIGHT: Figure = Circle(-4.0, -1.0, 1.4);

const STRAY: Figure = Circle(0.0, 0.0, 9.0);
const ARROW: Figure = Stroke(2.5, &[Move(-2.5, -5.0), Line(2.5, 0.0), Line(-2.5, 5.0)]);

// The middle line of a snake, which is drawn thick while it lives and thin once it is dead.
const STRAIGHT: &[PathStep] = &[Move(-12.5, 0.0), Line(12.5, 0.0)];
/// A quarter of a circle, from the right edge to the next edge clockwise.
const BEND: &[PathStep] =
    &[Move(12.5, 0.0), Line(12.0, 0.0), Curve(5.4, 0.0, 0.0, 5.4, 0.0, 12.0), Line(0.0, 12.5)];
/// How far the middle of a bend is from the centre of its cell.
const BEND_OFFSET: f32 = 5.0;
const NECK: &[PathStep] = &[Move(0.0, 0.0), Line(12.5, 0.0)];

const BODY_WIDTH: f32 = 16.0;
const TAIL: Figure = Filled(&[
    Move(12.5, -8.0),
    Curve(4.0, -8.0, -3.0, -4.5, -9.0, -1.5),
    Curve(-10.7, -0.7, -10.7, 0.7, -9.0, 1.5),
    Curve(-3.0, 4.5, 4.0, 8.0, 12.5, 8.0),
]);
/// One for each colour, so that nobody has to tell snakes apart by colour alone.
#[rustfmt::skip]
const MARKINGS: [Figure; palette::SNAKES.len()] = [
    Circle(0.0, 0.0, 3.4),
    Stroke(4.0, &[Move(0.0, -8.0), Line(0.0, 8.0)]),
    Stroke(3.0, &[Move(-5.0, 0.0), Line(5.0, 0.0)]),
    Filled(&[Move(-6.0, 0.0), Line(0.0, -4.5), Line(6.0, 0.0), Line(0.0, 4.5)]),
    Stroke(1.8, &[Move(-2.2, -5.5), Line(-2.2, 5.5), Move(2.2, -5.5), Line(2.2, 5.5)]),
    Stroke(4.0, &[Move(0.0, -6.0), Line(0.0, -1.5), Move(0.0, 1.5), Line(0.0, 6.0)]),
];

const SKELETON_WIDTH: f32 = 3.0;
#[rustfmt::skip]
const RIBS: Figure = Stroke(2.2, &[
    Move(-5.5, -6.0), Line(-5.5, 6.0),
    Move(5.5, -6.0), Line(5.5, 6.0),
]);
#[rustfmt::skip]
const TAIL_BONES: Figure = Stroke(2.2, &[
    Move(-9.0, 0.0), Line(12.5, 0.0),
    Move(-4.0, -3.0), Line(-4.0, 3.0),
    Move(6.0, -5.0), Line(6.0, 5.0),
]);

const HEAD: Figure = Filled(&[
    Move(-3.5, -10.5),
    Curve(2.5, -10.5, 8.5, -6.5, 8.5, 0.0),
    Curve(8.5, 6.5, 2.5, 10.5, -3.5, 10.5),
    Curve(-9.0, 10.5, -12.0, 6.0, -12.0, 0.0),
    Curve(-12.0, -6.0, -9.0, -10.5, -3.5, -10.5),
]);
const EYES: [Figure; 2] = [Circle(-1.0, -4.7, 3.5), Circle(-1.0, 4.7, 3.5)];
const PUPILS: [Figure; 2] = [Circle(0.2, -4.5, 1.9), Circle(0.2, 4.5, 1.9)];
#[rustfmt::skip]
const TONGUE: Figure = Stroke(1.6, &[
    Move(7.0, 0.0), Line(9.8, 0.0),
    Move(11.4, -2.2), Line(9.8, 0.0), Line(11.4, 2.2),
]);
#[rustfmt::skip]
const CROSSED_EYES: Figure = Stroke(1.9, &[
    Move(-4.5, -7.5), Line(1.5, -1.5), Move(1.5, -7.5), Line(-4.5, -1.5),
    Move(-4.5, 7.5), Line(1.5, 1.5), Move(1.5, 7.5), Line(-4.5, 1.5),
]);
#[rustfmt::skip]
const CROSS: Figure = Stroke(2.5, &[
    Move(-4.0, -4.0), Line(4.0, 4.0),
    Move(4.0, -4.0), Line(-4.0, 4.0),
]);

/// The shapes of `tile`, to be drawn in this order on the floor.
pub fn shapes(tile: PictureTile) -> Vec<Shape> {
    match tile {
        PictureTile::Empty => vec![DOT.colored(shade(WALL))],
        PictureTile::Wall => vec![BLOCK.colored(WALL)],
        PictureTile::Fruit => {
            vec![APPLE.colored(FRUIT), APPLE_LEAF.colored(LEAF), APPLE_HIGHLIGHT.colored(WHITE)]
        }
        PictureTile::Stray(Some(toward)) => {
            vec![STRAY.colored(BONE), ARROW.colored(FLOOR).pointing(toward)]
        }
        PictureTile::Stray(None) => vec![STRAY.colored(BONE), CROSS.colored(FLOOR)],
        PictureTile::Snake(segment, Look::Live(look)) => live_snake(segment, look),
        PictureTile::Snake(segment, Look::Dead) => skeleton(segment),
    }
}

fn live_snake(segment: Segment, look: usize) -> Vec<Shape> {
    let (color, _) = palette::snake(look);
    let thick_line = |line| Stroke(BODY_WIDTH, line).colored(color);
    match segment {
        Segment::Tail { toward } => vec![TAIL.colored(color).pointing(toward)],
        Segment::Body { toward, back } => {
            body(toward, back, thick_line, MARKINGS[look].colored(shade(color)))
        }
        Segment::Head { toward, back } => {
            let face = [
                [TONGUE.colored(FRUIT), HEAD.colored(color)],
                EYES.map(|eye| eye.colored(WHITE)),
                PUPILS.map(|pupil| pupil.colored(FLOOR)),
            ];
            head(toward, back, thick_line(NECK), face.as_flattened())
        }
    }
}

fn skeleton(segment: Segment) -> Vec<Shape> {
    let thin_line = |line| Stroke(SKELETON_WIDTH, line).colored(BONE);
    match segment {
        Segment::Tail { toward } => vec![TAIL_BONES.colored(BONE).pointing(toward)],
        Segment::Body { toward, back } => body(toward, back, thin_line, RIBS.colored(BONE)),
        Segment::Head { toward, back } => {
            let face = [HEAD.colored(BONE), CROSSED_EYES.colored(FLOOR)];
            head(toward, back, thin_line(NECK), &face)
        }
    }
}

/// A `line` that joins two edges of the cell, with a `marking` half way along it.
fn body(
    toward: Direction,
    back: Direction,
    line: impl Fn(&'static [PathStep]) -> Shape,
    marking: Shape,
) -> Vec<Shape> {
    let first_edge = match (toward, back) {
        (Right, Down) | (Down, Right) => Right,
        (Down, Left) | (Left, Down) => Down,
        (Left, Up) | (Up, Left) => Left,
        (Up, Right) | (Right, Up) => Up,
        _ => return vec![line(STRAIGHT).pointing(toward), marking.pointing(toward)],
    };
    let marking = Shape { offset: BEND_OFFSET, degrees: -45, ..marking };
    vec![line(BEND).pointing(first_edge), marking.pointing(first_edge)]
}

fn head(toward: Direction, back: Direction, neck: Shape, face: &[Shape]) -> Vec<Shape> {
    let face = face.iter().map(|shape| shape.pointing(toward));
    [neck.pointing(back)].into_iter().chain(face).collect()
}

//! What each tile looks like.
//!
//! A figure that has a direction is drawn pointing right. Where a snake crosses into the next cell
//! it overlaps by half a unit, so that a scaled SVG shows no seam.

use anstyle::RgbColor;
use snake::Direction::{self, Down, Left, Right, Up};

use super::color::{DEAD, FLOOR, FRUIT, LEAF, WALL, WHITE, shade};
use super::shape::Figure::{self, Disc, Patch, Stroke};
use super::shape::Shape;
use super::shape::Step::{Curve, Line, Move};
use super::tile::{Part, Skin, Tile};

const DOT: Figure = Disc(0.0, 0.0, 1.2);
const BLOCK: Figure = Patch(&[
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

const APPLE: Figure = Patch(&[
    Move(0.0, -4.5),
    Curve(5.0, -8.0, 9.0, -4.0, 8.5, 1.5),
    Curve(8.0, 7.0, 4.0, 11.0, 0.0, 9.0),
    Curve(-4.0, 11.0, -8.0, 7.0, -8.5, 1.5),
    Curve(-9.0, -4.0, -5.0, -8.0, 0.0, -4.5),
]);
const APPLE_LEAF: Figure = Patch(&[
    Move(0.0, -5.5),
    Curve(-0.5, -9.0, 2.0, -11.0, 5.5, -10.5),
    Curve(5.5, -7.5, 3.0, -6.0, 0.0, -5.5),
]);
const GLEAM: Figure = Disc(-4.0, -1.0, 1.4);

const PEBBLE: Figure = Disc(0.0, 0.0, 9.0);
const ARROW: Figure = Stroke(2.5, &[Move(-2.5, -5.0), Line(2.5, 0.0), Line(-2.5, 5.0)]);

const GIRTH: f32 = 16.0;
const TAIL: Figure = Patch(&[
    Move(12.5, -8.0),
    Curve(4.0, -8.0, -3.0, -4.5, -9.0, -1.5),
    Curve(-10.7, -0.7, -10.7, 0.7, -9.0, 1.5),
    Curve(-3.0, 4.5, 4.0, 8.0, 12.5, 8.0),
]);
const TAIL_SPOT: Figure = Disc(2.0, 0.0, 2.2);
const STRAIGHT: Figure = Stroke(GIRTH, &[Move(-12.5, 0.0), Line(12.5, 0.0)]);
const STRAIGHT_SPOT: Figure = Disc(0.0, 0.0, 3.2);
/// A quarter of a ring, from the right edge to the next edge clockwise.
const BEND: Figure = Stroke(
    GIRTH,
    &[
        Move(12.5, 0.0),
        Line(12.0, 0.0),
        Curve(5.4, 0.0, 0.0, 5.4, 0.0, 12.0),
        Line(0.0, 12.5),
    ],
);
const BEND_SPOT: Figure = Disc(3.5, 3.5, 3.2);
const NECK: Figure = Stroke(GIRTH, &[Move(0.0, 0.0), Line(12.5, 0.0)]);

const SKULL: Figure = Patch(&[
    Move(-3.5, -10.5),
    Curve(2.5, -10.5, 8.5, -6.5, 8.5, 0.0),
    Curve(8.5, 6.5, 2.5, 10.5, -3.5, 10.5),
    Curve(-9.0, 10.5, -12.0, 6.0, -12.0, 0.0),
    Curve(-12.0, -6.0, -9.0, -10.5, -3.5, -10.5),
]);
const EYES: [Figure; 2] = [Disc(-1.0, -4.7, 3.5), Disc(-1.0, 4.7, 3.5)];
const PUPILS: [Figure; 2] = [Disc(0.2, -4.5, 1.9), Disc(0.2, 4.5, 1.9)];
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
pub fn shapes(tile: Tile) -> Vec<Shape> {
    match tile {
        Tile::Empty => vec![DOT.colored(shade(WALL))],
        Tile::Wall => vec![BLOCK.colored(WALL)],
        Tile::Fruit => vec![
            APPLE.colored(FRUIT),
            APPLE_LEAF.colored(LEAF),
            GLEAM.colored(WHITE),
        ],
        Tile::Stray(Some(toward)) => {
            vec![PEBBLE.colored(DEAD), ARROW.colored(FLOOR).pointing(toward)]
        }
        Tile::Stray(None) => vec![PEBBLE.colored(DEAD), CROSS.colored(FLOOR)],
        Tile::Snake(part, skin) => snake(part, skin),
    }
}

fn snake(part: Part, skin: Skin) -> Vec<Shape> {
    let color = match skin {
        Skin::Live(color) => color,
        Skin::Dead => DEAD,
    };
    let spotted = |figure: Figure, spot: Figure, toward| {
        let shapes = [figure.colored(color), spot.colored(shade(color))];
        shapes.map(|shape| shape.pointing(toward)).to_vec()
    };
    match part {
        Part::Tail { toward } => spotted(TAIL, TAIL_SPOT, toward),
        Part::Body { toward, back } => match (toward, back) {
            (Right, Down) | (Down, Right) => spotted(BEND, BEND_SPOT, Right),
            (Down, Left) | (Left, Down) => spotted(BEND, BEND_SPOT, Down),
            (Left, Up) | (Up, Left) => spotted(BEND, BEND_SPOT, Left),
            (Up, Right) | (Right, Up) => spotted(BEND, BEND_SPOT, Up),
            _ => spotted(STRAIGHT, STRAIGHT_SPOT, toward),
        },
        Part::Head { toward, back } => {
            let mut shapes = vec![NECK.colored(color).pointing(back)];
            shapes.extend(face(skin, color, toward));
            shapes
        }
    }
}

fn face(skin: Skin, color: RgbColor, toward: Direction) -> impl Iterator<Item = Shape> {
    let shapes = match skin {
        Skin::Live(_) => [
            [TONGUE.colored(FRUIT), SKULL.colored(color)],
            EYES.map(|eye| eye.colored(WHITE)),
            PUPILS.map(|pupil| pupil.colored(FLOOR)),
        ]
        .concat(),
        Skin::Dead => vec![SKULL.colored(color), CROSSED_EYES.colored(WHITE)],
    };
    shapes.into_iter().map(move |shape| shape.pointing(toward))
}

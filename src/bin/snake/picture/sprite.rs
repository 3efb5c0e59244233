//! Tiles as squares of pixels, each painted the first time that it is needed.

use std::collections::HashMap;

use anstyle::RgbColor;
use tiny_skia::{
    Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, PremultipliedColorU8, Stroke,
    Transform,
};

use super::shape::{Figure, PathStep, SIDE, Shape};
use super::tile::PictureTile;
use super::{color, drawings};

/// The pixel value through which the previous frame shows.
pub const TRANSPARENT: u8 = 0;

pub struct Sprites {
    /// Pixel `n + 1` has colour `n`.
    colors: Vec<RgbColor>,
    floor: Pixmap,
    painted: HashMap<PictureTile, Vec<u8>>,
}

impl Sprites {
    /// Sprites of `side` pixels each way, or `None` if that is 0.
    pub fn new(side: u16) -> Option<Self> {
        let mut floor = Pixmap::new(side.into(), side.into())?;
        floor.fill(opaque(color::FLOOR));
        Some(Self { colors: color::table(), floor, painted: HashMap::new() })
    }

    /// The red, green and blue of each pixel value in turn.
    pub fn palette(&self) -> Vec<u8> {
        let colors = [&color::FLOOR].into_iter().chain(&self.colors);
        colors.flat_map(|&RgbColor(r, g, b)| [r, g, b]).collect()
    }

    /// The pixels of `tile`, row by row.
    pub fn get(&mut self, tile: PictureTile) -> &[u8] {
        self.painted.entry(tile).or_insert_with(|| {
            let mut pixmap = self.floor.clone();
            for shape in drawings::shapes(tile) {
                draw(&mut pixmap, shape);
            }
            // Most pixels are like the one before, and need no search of their own.
            let runs = pixmap.pixels().chunk_by(PartialEq::eq);
            runs.flat_map(|run| std::iter::repeat_n(nearest(&self.colors, run[0]), run.len()))
                .collect()
        })
    }
}

fn draw(pixmap: &mut Pixmap, shape: Shape) {
    let side = pixmap.width() as f32;
    let scale = side / f32::from(SIDE);
    let transform = Transform::from_translate(0.0, shape.offset)
        .post_rotate(shape.degrees.into())
        .post_scale(scale, scale)
        .post_translate(side / 2.0, side / 2.0);
    let mut paint = Paint::default();
    paint.set_color(opaque(shape.color));
    let Some(path) = path(shape.figure) else {
        return;
    };
    if let Figure::Stroke(width, _) = shape.figure {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(&path, &paint, &stroke, transform, None);
    } else {
        pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None);
    }
}

/// `None` for a figure with nothing in it.
fn path(figure: Figure) -> Option<Path> {
    let steps = match figure {
        Figure::Circle(x, y, radius) => return PathBuilder::from_circle(x, y, radius),
        Figure::Filled(steps) | Figure::Stroke(_, steps) => steps,
    };
    let mut path = PathBuilder::new();
    for &step in steps {
        match step {
            PathStep::Move(x, y) => path.move_to(x, y),
            PathStep::Line(x, y) => path.line_to(x, y),
            PathStep::Curve(x1, y1, x2, y2, x, y) => path.cubic_to(x1, y1, x2, y2, x, y),
        }
    }
    path.finish()
}

fn opaque(RgbColor(red, green, blue): RgbColor) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

/// The pixel value whose colour is most like `wanted`.
fn nearest(colors: &[RgbColor], wanted: PremultipliedColorU8) -> u8 {
    let apart = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
    let distance = |&RgbColor(red, green, blue): &RgbColor| {
        apart(red, wanted.red()) + apart(green, wanted.green()) + apart(blue, wanted.blue())
    };
    let numbered = (1..=u8::MAX).zip(colors);
    let best = numbered.min_by_key(|(_, color)| distance(color));
    best.map_or(TRANSPARENT, |(value, _)| value)
}

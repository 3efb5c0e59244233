//! Writing a scene as an SVG: each kind of tile is defined once, and used by name.

use std::collections::HashSet;
use std::io::{self, Write};

use super::color::{FLOOR, hex};
use super::drawings;
use super::layout::Layout;
use super::scene::PictureScene;
use super::shape::{Figure, PathStep, SIDE, Shape};

const CELL: usize = SIDE as usize;

pub fn write_svg(out: &mut impl Write, scene: &PictureScene, layout: Layout) -> io::Result<()> {
    let Layout { width, height, .. } = layout;
    let rows = scene.size().height;
    let columns = scene.size().width;
    let right = columns * CELL;
    let bottom = rows * CELL;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img""#)?;
    write!(out, r#" width="{width}" height="{height}""#)?;
    writeln!(out, r#" viewBox="0 0 {right} {bottom}">"#)?;
    writeln!(out, "<title>A snake board, {rows} by {columns}</title>")?;
    write_definitions(out, scene)?;
    write_floor(out, scene)?;
    for (at, tile) in scene.tiles() {
        let x = at.column * CELL + CELL / 2;
        let y = at.row * CELL + CELL / 2;
        writeln!(out, r##"<use href="#{tile}" x="{x}" y="{y}"/>"##)?;
    }
    writeln!(out, "</svg>")
}

fn write_definitions(out: &mut impl Write, scene: &PictureScene) -> io::Result<()> {
    writeln!(out, "<defs>")?;
    let mut defined = HashSet::new();
    for (_, tile) in scene.tiles() {
        if !defined.insert(tile) {
            continue;
        }
        writeln!(out, r#"<g id="{tile}">"#)?;
        for shape in drawings::shapes(tile) {
            write_shape(out, shape)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</defs>")
}

/// One outline round all the rows, because separate squares show seams when they are scaled.
fn write_floor(out: &mut impl Write, scene: &PictureScene) -> io::Result<()> {
    let mut lengths = vec![0; scene.size().height];
    for (at, _) in scene.tiles() {
        lengths[at.row] = at.column + 1;
    }
    write!(out, r##"<path fill="#{}" d="M0 0"##, hex(FLOOR))?;
    for alike in lengths.chunk_by(PartialEq::eq) {
        write!(out, "H{}v{}", alike[0] * CELL, alike.len() * CELL)?;
    }
    writeln!(out, r#"H0z"/>"#)
}

fn write_shape(out: &mut impl Write, shape: Shape) -> io::Result<()> {
    let color = hex(shape.color);
    match shape.figure {
        Figure::Circle(x, y, radius) => {
            write!(out, r#"  <circle cx="{x}" cy="{y}" r="{radius}""#)?;
            write!(out, r##" fill="#{color}""##)?;
        }
        Figure::Filled(steps) => {
            write!(out, r##"  <path d="{}z" fill="#{color}""##, path(steps))?;
        }
        Figure::Stroke(width, steps) => {
            write!(out, r#"  <path d="{}" fill="none""#, path(steps))?;
            write!(out, r##" stroke="#{color}" stroke-width="{width}""##)?;
            write!(out, r#" stroke-linejoin="round""#)?;
        }
    }
    match (shape.degrees, shape.offset) {
        (0, 0.0) => {}
        (degrees, 0.0) => write!(out, r#" transform="rotate({degrees})""#)?,
        (degrees, y) => write!(out, r#" transform="rotate({degrees}) translate(0 {y})""#)?,
    }
    writeln!(out, "/>")
}

fn path(steps: &[PathStep]) -> String {
    let command = |step: &PathStep| match step {
        PathStep::Move(x, y) => format!("M{x} {y}"),
        PathStep::Line(x, y) => format!("L{x} {y}"),
        PathStep::Curve(x1, y1, x2, y2, x, y) => format!("C{x1} {y1} {x2} {y2} {x} {y}"),
    };
    steps.iter().map(command).collect()
}

//! Large boards that each stress a different part of the work.

/// A kind of board.
pub struct Shape {
    pub name: &'static str,
    /// Draws one of about this many bytes.
    pub draw: fn(usize) -> String,
}

const fn shape(name: &'static str, draw: fn(usize) -> String) -> Shape {
    Shape { name, draw }
}

pub const SHAPES: [Shape; 12] = [
    shape("sparse", sparse),
    shape("wide", wide),
    shape("coil", coil),
    shape("tall", tall),
    shape("tall, padded", |size| padded(tall(size / 5 * 4))),
    shape("ladder, padded", |size| padded(ladder(size / 6 * 5))),
    shape("crlf", |size| sparse(size).replace('\n', "\r\n")),
    shape("ragged", ragged),
    shape("thin ragged", thin_ragged),
    shape("zigzag", zigzag),
    shape("crowd", |size| tiled("dD  ", size)),
    shape("feast", |size| tiled("dD*     ", size)),
];

/// Boards of the sizes that the course uses, each with that size.
pub const SMALL_SHAPES: [(Shape, usize); 4] = [
    (shape("20 by 18", |_| snake::Board::default().to_string()), 0),
    (shape("wide, 300 kB", wide), 300_000),
    (shape("tall, 400 kB", tall), 400_000),
    (shape("wide then tall, 700 kB", wide_then_tall), 700_000),
];

fn padded(board: String) -> String {
    board.replace('\n', " \n")
}

fn walled(rows: impl IntoIterator<Item = String>, width: usize) -> String {
    let wall = "#".repeat(width + 2) + "\n";
    let framed = |row: String| format!("#{row}{}#\n", " ".repeat(width - row.len()));
    wall.clone() + &String::from_iter(rows.into_iter().map(framed)) + &wall
}

/// The side of a square board. It is odd so that the fruit generator reaches most cells.
fn side(size: usize) -> usize {
    size.isqrt() | 1
}

/// Mostly empty, with a short snake in every 64th row.
pub fn sparse(size: usize) -> String {
    let side = side(size);
    let row = |row: usize| match row % 64 {
        0 => " ".repeat(row * 37 % (side - 8)) + "d>>D",
        _ => String::new(),
    };
    walled((0..side).map(row), side)
}

/// One snake along the middle of three rows.
fn wide(size: usize) -> String {
    walled([format!("d{}D", ">".repeat(size / 3 - 3))], size / 3)
}

/// One snake down rows of three cells.
fn tall(size: usize) -> String {
    format!("###\n#s#\n{}#S#\n# #\n###\n", "#v#\n".repeat(size / 4))
}

/// The same beside rungs, so that no row is a copy of the one above.
fn ladder(size: usize) -> String {
    format!("####\n#s #\n{}#S #\n#  #\n####\n", "#v##\n#v #\n".repeat(size / 10))
}

fn wide_then_tall(size: usize) -> String {
    wide(size / 7 * 3) + &tall(size / 7 * 4)
}

/// One snake that winds down and up the columns of a square.
fn coil(size: usize) -> String {
    let side = side(size);
    let row = |pair: &str, last: &str| pair.repeat(side / 2) + last;
    let top = row("v>", "v").replacen('v', "s", 1);
    let middle = std::iter::repeat_n(row("v^", "v"), side - 3);
    walled([top].into_iter().chain(middle).chain([row(">^", "S"), String::new()]), side)
}

fn tiled(tile: &str, size: usize) -> String {
    let side = side(size);
    walled(std::iter::repeat_n(tile.repeat(side / tile.len()), side), side + 1)
}

/// One snake down rows whose length changes on every line, between 3 and 200.
fn ragged(size: usize) -> String {
    let rows = (0..size / 102).map(|row| format!("#v{}\n", "#".repeat(1 + row * 37 % 198)));
    format!("###\n#s#\n{}#S#\n# #\n###\n", String::from_iter(rows))
}

/// The same with rows of 3 and 4, which is the most rows that the index can be made to hold.
fn thin_ragged(size: usize) -> String {
    format!("###\n#s#\n{}#S##\n# #\n###\n", "#v##\n#v#\n".repeat(size / 9))
}

/// One snake that turns at every cell, in two rows.
fn zigzag(size: usize) -> String {
    let pairs = size / 8;
    walled([format!("s{}", ">v".repeat(pairs)), format!("{}D", ">^".repeat(pairs))], 2 * pairs + 2)
}

/// A short snake with room to go straight on for `length` ticks.
pub fn corridor(length: usize) -> String {
    walled(["d>D".to_owned()], length + 3)
}

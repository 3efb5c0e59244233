//! The colours of a picture, besides those that it shares with the terminal.

use anstyle::RgbColor;

use crate::view::palette;

pub const FLOOR: RgbColor = RgbColor(0x16, 0x1B, 0x24);
pub const WALL: RgbColor = RgbColor(0x3A, 0x44, 0x57);
pub const FRUIT: RgbColor = palette::FRUIT.0;
pub const LEAF: RgbColor = RgbColor(0x8F, 0xC9, 0x5A);
pub const BONE: RgbColor = RgbColor(0x8A, 0x8D, 0x93);
pub const WHITE: RgbColor = RgbColor(0xFF, 0xFF, 0xFF);

/// The number of steps in which one colour turns into another.
const STEPS: u16 = 6;

/// The colour `step` sixths of the way between `from` and `to`.
fn blend(from: RgbColor, to: RgbColor, step: u16) -> RgbColor {
    let channel = |from: u8, to: u8| {
        ((u16::from(from) * (STEPS - step) + u16::from(to) * step) / STEPS) as u8
    };
    RgbColor(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}

/// `color` in shadow.
pub fn shade(color: RgbColor) -> RgbColor {
    blend(color, FLOOR, STEPS / 2)
}

/// Every colour that a tile is drawn in, and the blends that smooth its edges. A GIF must list its
/// colours before its first frame, and has room for 256.
pub fn table() -> Vec<RgbColor> {
    let scenery = [WALL, FRUIT, LEAF, BONE];
    let snakes = palette::SNAKES.map(|(color, _)| color);
    let fade = |from, to| (0..STEPS).map(move |step| blend(from, to, step));
    let mut table = vec![FLOOR];
    table.extend(fade(WHITE, FLOOR));
    for color in scenery.into_iter().chain(snakes) {
        table.extend(fade(color, FLOOR));
        table.extend(fade(color, WHITE).skip(1));
    }
    table
}

/// A colour as six hexadecimal digits.
pub fn hex(RgbColor(red, green, blue): RgbColor) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}

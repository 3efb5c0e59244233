//! A colour for each snake, the same in the terminal and in pictures.

use anstyle::{Ansi256Color, RgbColor};

/// Six of Okabe and Ito's colours, which colour-blind readers can tell apart, each with its
/// nearest among a terminal's 256. Their vermilion is kept for fruit.
pub const SNAKES: [(RgbColor, Ansi256Color); 6] = [
    (RgbColor(0x00, 0x9E, 0x73), Ansi256Color(36)),
    (RgbColor(0xE6, 0x9F, 0x00), Ansi256Color(178)),
    (RgbColor(0x56, 0xB4, 0xE9), Ansi256Color(74)),
    (RgbColor(0xCC, 0x79, 0xA7), Ansi256Color(175)),
    (RgbColor(0xF0, 0xE4, 0x42), Ansi256Color(221)),
    (RgbColor(0x00, 0x72, 0xB2), Ansi256Color(25)),
];

pub const FRUIT: (RgbColor, Ansi256Color) = (RgbColor(0xD5, 0x5E, 0x00), Ansi256Color(166));

/// The colour of snake `number`, exact and for a terminal. The colours repeat.
pub fn snake(number: usize) -> (RgbColor, Ansi256Color) {
    SNAKES[number % SNAKES.len()]
}

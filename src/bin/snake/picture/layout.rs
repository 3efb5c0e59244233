//! How large a picture is.

use crate::view::window::Size;

/// The longest side of a picture. It bounds the memory that we and a viewer need.
pub const MAX_PIXELS: u16 = 4096;
/// In fewer pixels, a head no longer shows its direction.
pub const MIN_CELL: u16 = 8;
const USUAL_CELL: u16 = 24;

/// The measures of a picture in pixels. Neither side is more than [`MAX_PIXELS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub cell: u16,
    pub width: u16,
    pub height: u16,
}

impl Layout {
    /// Lays out `grid` in cells of `cell` pixels, or else as near their usual size as there is
    /// room for. Returns `None` if that makes too large a picture.
    pub fn fit(grid: Size, cell: Option<u16>) -> Option<Self> {
        let columns = u16::try_from(grid.width).ok()?;
        let rows = u16::try_from(grid.height).ok()?;
        let largest = MAX_PIXELS.checked_div(rows.max(columns))?;
        let cell = cell.unwrap_or(largest.clamp(MIN_CELL, USUAL_CELL));
        (cell <= largest).then(|| Self { cell, width: columns * cell, height: rows * cell })
    }
}

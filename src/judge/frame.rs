//! A puzzle's game at one moment, ready to be drawn.

use std::ops::Range;

use crate::geometry::Position;
use crate::puzzle::Tile;

#[derive(Clone, Debug)]
pub struct Frame {
    pub caption: String,
    pub head: Position,
    pub tail: Position,
    pub has_crashed: bool,
    /// The part of the grid that is in view.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub is_whole_grid: bool,
    /// The tiles in view, in reading order.
    pub tiles: Vec<Tile>,
}

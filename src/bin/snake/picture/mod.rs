//! A game as an SVG or an animated GIF.
//!
//! A [`PictureScene`] reduces the cells in view to tiles, and `drawings` lists the shapes that each
//! tile is made of. The SVG writes those shapes out, and the GIF paints them.

mod animation;
mod color;
mod drawings;
mod layout;
mod scene;
mod shape;
mod sprite;
mod svg;
mod tile;

pub use animation::Animation;
pub use layout::{Layout, MAX_PIXELS, MIN_CELL};
pub use scene::PictureScene;
pub use svg::write_svg;

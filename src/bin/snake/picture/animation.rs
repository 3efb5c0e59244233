//! Streaming scenes into a GIF. Each frame after the first holds only the tiles that changed.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use snake::Position;

use super::layout::Layout;
use super::scene::PictureScene;
use super::sprite::{Sprites, TRANSPARENT};
use super::tile::PictureTile;

/// A GIF counts time in hundredths of a second.
const MILLIS_PER_UNIT: u128 = 10;
/// Browsers slow a shorter delay down to a tenth of a second.
const MIN_DELAY: u16 = 2;
/// How much longer the last frame stays, so that the end can be seen before the loop starts again.
const FINAL_PAUSE: u16 = 100;

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    sprites: Sprites,
    cell: usize,
    /// The latest frame. It is not written yet, because the last frame needs a longer delay.
    frame: Frame<'static>,
}

impl<W: Write> Animation<W> {
    /// Begins with all of `scene`. Each frame is shown for as near `delay` as a GIF can.
    pub fn start(out: W, scene: &PictureScene, layout: Layout, delay: Duration) -> Result<Self> {
        let sprites = Sprites::new(layout.cell).context("a cell has no pixels")?;
        let mut encoder = Encoder::new(out, layout.width, layout.height, &sprites.palette())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let units = (delay.as_millis() + MILLIS_PER_UNIT / 2) / MILLIS_PER_UNIT;
        let mut animation = Self {
            encoder,
            sprites,
            cell: layout.cell.into(),
            frame: Frame {
                delay: u16::try_from(units).unwrap_or(u16::MAX).max(MIN_DELAY),
                dispose: DisposalMethod::Keep,
                transparent: Some(TRANSPARENT),
                ..Frame::default()
            },
        };
        let size = scene.size();
        let last = Position::new(size.height - 1, size.width - 1);
        animation.set_frame(Position::default(), last, scene.tiles());
        Ok(animation)
    }

    /// Adds a frame for the latest tick of `scene`.
    pub fn advance(&mut self, scene: &PictureScene) -> Result<()> {
        self.encoder.write_frame(&self.frame)?;
        // A tick that changes nothing in view still needs a frame. It gets one transparent cell.
        let (first, last) = corners(scene.changes().map(|(at, _)| at)).unwrap_or_default();
        self.set_frame(first, last, scene.changes());
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.frame.delay = self.frame.delay.saturating_add(FINAL_PAUSE);
        self.encoder.write_frame(&self.frame)?;
        self.encoder.into_inner()?;
        Ok(())
    }

    /// Makes the frame cover the cells from `first` to `last`, transparent but for `tiles`.
    fn set_frame(
        &mut self,
        first: Position,
        last: Position,
        tiles: impl Iterator<Item = (Position, PictureTile)>,
    ) {
        let cell = self.cell;
        let frame = &mut self.frame;
        let width = (last.column - first.column + 1) * cell;
        let height = (last.row - first.row + 1) * cell;
        // The casts lose nothing, because the whole picture is at most `MAX_PIXELS` a side.
        frame.left = (first.column * cell) as u16;
        frame.top = (first.row * cell) as u16;
        frame.width = width as u16;
        frame.height = height as u16;

        let pixels = frame.buffer.to_mut();
        pixels.clear();
        pixels.resize(width * height, TRANSPARENT);
        for (at, tile) in tiles {
            let x = (at.column - first.column) * cell;
            let y = (at.row - first.row) * cell;
            let lines = pixels[y * width..].chunks_exact_mut(width);
            for (line, sprite_line) in lines.zip(self.sprites.get(tile).chunks_exact(cell)) {
                line[x..x + cell].copy_from_slice(sprite_line);
            }
        }
    }
}

/// The top left and bottom right of the smallest rectangle that holds `positions`.
fn corners(mut positions: impl Iterator<Item = Position>) -> Option<(Position, Position)> {
    let mut first = positions.next()?;
    let mut last = first;
    for at in positions {
        first = Position::new(first.row.min(at.row), first.column.min(at.column));
        last = Position::new(last.row.max(at.row), last.column.max(at.column));
    }
    Some((first, last))
}

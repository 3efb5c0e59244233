//! The tiles in view, kept in step with a game.

use snake::{Direction, Event, Game, Position, Snake};

use super::tile::{Look, PictureTile, Segment};
use crate::view::window::{Size, Window};

/// A window on a game. The positions that it gives out count from the window's own corner.
pub struct PictureScene {
    window: Window,
    /// By [`Window::index`]. There is no tile past the end of a short row.
    tiles: Vec<Option<PictureTile>>,
    /// The indices of the tiles that were set since the latest tick began.
    changed: Vec<usize>,
}

impl PictureScene {
    /// This walks every snake, since any of them may pass through `window`.
    pub fn new(game: &Game, window: Window) -> Self {
        let row_at = |row| window.columns.clone().map(move |column| Position::new(row, column));
        let positions = window.rows.clone().flat_map(row_at);
        let tiles = positions.map(|at| game.board().cell(at).map(PictureTile::of_cell)).collect();
        let mut scene = Self { tiles, window, changed: Vec::new() };
        for snake in game.snakes() {
            scene.set_snake(game, snake);
        }
        scene
    }

    pub fn size(&self) -> Size {
        self.window.size()
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Position, PictureTile)> {
        (0..self.tiles.len()).filter_map(|index| self.tile_at(index))
    }

    /// The tiles that the latest tick changed. Some may come twice.
    pub fn changes(&self) -> impl Iterator<Item = (Position, PictureTile)> {
        self.changed.iter().filter_map(|&index| self.tile_at(index))
    }

    /// Runs a tick of `game` and follows its events, so that the cost does not depend on the size
    /// of the window or the length of a live snake.
    pub fn tick(&mut self, game: &mut Game) {
        self.changed.clear();
        let mut died = Vec::new();
        game.tick_with(|event| match event {
            Event::Moved { snake, from, to, vacated, tail } => {
                self.move_head(snake, from, to);
                self.move_tail(vacated, tail);
            }
            Event::Ate { snake, from, to } => self.move_head(snake, from, to),
            Event::Died { snake, .. } => died.push(snake),
            Event::FruitPlaced { at } => self.set(at, PictureTile::Fruit),
            _ => {}
        });
        for snake in died.into_iter().filter_map(|number| game.snake(number)) {
            self.set_snake(game, snake);
        }
    }

    /// Sets each tile of `snake` by walking from its tail. Glyphs alone would not do: a stray cell
    /// may point into the snake, and the Spring 2022 edition writes a head like a body.
    fn set_snake(&mut self, game: &Game, snake: Snake) {
        let look = if snake.is_alive() { Look::live(snake.number) } else { Look::Dead };
        let mut previous = None;
        for at in game.cells(snake.number) {
            let behind = previous.replace(at);
            if self.window.index(at).is_none() {
                continue;
            }
            let back = behind.map(|behind| direction(at, behind));
            let toward = game.board().cell(at).and_then(|cell| cell.direction());
            // A dead head points nowhere, so it faces away from its neck.
            let Some(toward) = toward.or(back.map(Direction::opposite)) else {
                continue;
            };
            let segment = match back {
                None => Segment::Tail { toward },
                Some(back) if at == snake.head => Segment::Head { toward, back },
                Some(back) => Segment::Body { toward, back },
            };
            self.set(at, PictureTile::Snake(segment, look));
        }
    }

    fn move_head(&mut self, snake: usize, from: Position, to: Position) {
        let toward = direction(from, to);
        if let Some(PictureTile::Snake(Segment::Head { back, .. }, look)) = self.get(from) {
            self.set(from, PictureTile::Snake(Segment::Body { toward, back }, look));
        }
        let back = toward.opposite();
        self.set(to, PictureTile::Snake(Segment::Head { toward, back }, Look::live(snake)));
    }

    fn move_tail(&mut self, from: Position, to: Position) {
        self.set(from, PictureTile::Empty);
        if let Some(PictureTile::Snake(Segment::Body { toward, .. }, look)) = self.get(to) {
            self.set(to, PictureTile::Snake(Segment::Tail { toward }, look));
        }
    }

    fn get(&self, at: Position) -> Option<PictureTile> {
        self.tiles[self.window.index(at)?]
    }

    fn set(&mut self, at: Position, tile: PictureTile) {
        if let Some(index) = self.window.index(at) {
            self.tiles[index] = Some(tile);
            self.changed.push(index);
        }
    }

    fn tile_at(&self, index: usize) -> Option<(Position, PictureTile)> {
        let width = self.size().width;
        let at = Position::new(index / width, index % width);
        Some((at, self.tiles[index]?))
    }
}

/// The way from a cell to its neighbour.
fn direction(from: Position, to: Position) -> Direction {
    let toward = Direction::ALL.into_iter().find(|&toward| from.step(toward) == Some(to));
    toward.expect("the cells of a snake are neighbours")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    const BOARD: &str = "\
#########
# dD * s
#  *>  v  #
#d>v * S  #
#  S  A<a #
#*  >^  * #
#### ######
";

    fn tiles(scene: &PictureScene) -> BTreeMap<Position, PictureTile> {
        scene.tiles().collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(61),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_changes_of_each_tick_lead_to_the_scene_drawn_afresh(
            (top, left) in (0..5usize, 0..8usize),
            turns in prop::collection::vec((0..4usize, select(&Direction::ALL)), 1..12),
        ) {
            let window = Window { rows: top..7, columns: left..10 };
            let mut game = Game::new(BOARD.parse()?)?;
            let mut scene = PictureScene::new(&game, window.clone());
            let mut shown = tiles(&scene);
            for (snake, toward) in turns {
                game.steer(snake, toward);
                scene.tick(&mut game);
                shown.extend(scene.changes());
                prop_assert_eq!(&shown, &tiles(&PictureScene::new(&game, window.clone())));
            }
        }
    }
}

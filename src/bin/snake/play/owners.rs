//! Which snake each cell belongs to, and where one fruit is. The glyphs alone do not say.
//!
//! Both are worked out once and then updated from events, so that no tick has to walk a snake.

use anyhow::{Context, Result};
use memmap2::MmapMut;
use snake::{Board, Cell, Event, Game, Position};

use crate::view::palette::SNAKES;

/// The number of the snake that the keys steer.
pub const PLAYER: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Nobody,
    Player,
    /// Holds the index of its colour in the palette, which is never the player's.
    Rival(u8),
}

/// What is known of one cell. The lowest bit is set for a head. The other bits are 0 for no snake,
/// or else one more than the index of the snake's colour.
#[derive(Clone, Copy)]
pub struct Tag(u8);

pub struct Owners {
    /// A [`Tag`] for each byte of the board. Only the pages that snakes visit take memory.
    tags: MmapMut,
    /// One fruit that is on the board.
    pub fruit: Option<Position>,
}

impl Owners {
    pub fn new(game: &Game) -> Result<Self> {
        let board = game.board();
        let tags = MmapMut::map_anon(board.as_bytes().len());
        let mut owners = Self {
            tags: tags.context("there is not enough memory to play this board")?,
            fruit: board.rows().enumerate().find_map(|(row, glyphs)| {
                let column = memchr::memchr(Cell::Fruit.glyph(), glyphs)?;
                Some(Position::new(row, column))
            }),
        };
        for snake in game.snakes() {
            for at in game.cells(snake.number) {
                owners.set(board, at, Tag::of(snake.number, at == snake.head));
            }
        }
        Ok(owners)
    }

    /// Applies one event. `board` may be from any tick, since only the lengths of its rows matter.
    pub fn update(&mut self, board: &Board, event: Event) {
        match event {
            Event::Moved { snake, from, to, .. } | Event::Ate { snake, from, to } => {
                self.set(board, from, Tag::of(snake, false));
                self.set(board, to, Tag::of(snake, true));
                if self.fruit == Some(to) {
                    self.fruit = None;
                }
            }
            Event::FruitPlaced { at } => self.fruit = self.fruit.or(Some(at)),
            _ => {}
        }
    }

    /// The tag of the cell at `at`. A cell that a snake has left keeps its last tag.
    pub fn tag(&self, board: &Board, at: Position) -> Tag {
        Tag(offset(board, at).map_or(0, |offset| self.tags[offset]))
    }

    fn set(&mut self, board: &Board, at: Position, tag: Tag) {
        if let Some(offset) = offset(board, at) {
            self.tags[offset] = tag.0;
        }
    }
}

/// The index of the cell at `at` in the board's bytes. This works for rows of different lengths.
fn offset(board: &Board, at: Position) -> Option<usize> {
    let rest = board.row(at.row)?.get(at.column..)?;
    if rest.is_empty() {
        return None;
    }
    Some(rest.as_ptr().addr() - board.as_bytes().as_ptr().addr())
}

impl Tag {
    fn of(snake: usize, is_head: bool) -> Self {
        let color = if snake == PLAYER { 0 } else { (snake - 1) % (SNAKES.len() - 1) + 1 };
        Self((color as u8 + 1) << 1 | u8::from(is_head))
    }

    pub fn is_head(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn owner(self) -> Owner {
        match self.0 >> 1 {
            0 => Owner::Nobody,
            1 => Owner::Player,
            rival => Owner::Rival(rival - 1),
        }
    }
}

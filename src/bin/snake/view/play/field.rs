//! What a board's glyphs do not tell at a glance: whose each cell is, and where a fruit lies.
//!
//! It is worked out once and then kept up from events, so that no tick has to walk a snake.

use anyhow::{Context, Result};
use memmap2::MmapMut;
use snake::{Board, Cell, Event, Game, Position};

use super::PLAYER;
use crate::view::palette::SNAKES;

/// Whose a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Nobody,
    Player,
    /// With its place in the palette, which is never the player's.
    Rival(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    pub team: Team,
    pub is_head: bool,
}

pub struct Field {
    /// A packed [`Tag`] for each byte of the board. Only the pages that snakes visit take memory.
    tags: MmapMut,
    fruit: Option<Position>,
}

impl Field {
    pub fn new(game: &Game) -> Result<Self> {
        let board = game.board();
        let tags = MmapMut::map_anon(board.as_bytes().len());
        let mut field = Self {
            tags: tags.context("there is not enough memory to play this board")?,
            fruit: board.rows().enumerate().find_map(|(row, glyphs)| {
                let column = memchr::memchr(Cell::Fruit.glyph(), glyphs)?;
                Some(Position::new(row, column))
            }),
        };
        for snake in game.snakes() {
            for at in game.cells(snake.number) {
                field.set(board, at, Tag::of(snake.number, at == snake.head));
            }
        }
        Ok(field)
    }

    /// Takes in one event. `layout` is the board at any tick, since only its shape matters.
    pub fn follow(&mut self, layout: &Board, event: Event) {
        match event {
            Event::Moved { snake, from, to, .. } | Event::Ate { snake, from, to } => {
                self.set(layout, from, Tag::of(snake, false));
                self.set(layout, to, Tag::of(snake, true));
                self.fruit = self.fruit.filter(|&fruit| fruit != to);
            }
            Event::FruitPlaced { at } => self.fruit = self.fruit.or(Some(at)),
            _ => {}
        }
    }

    /// The tag of the cell at `at`. One that a snake has left keeps its last tag.
    pub fn tag(&self, board: &Board, at: Position) -> Tag {
        Tag::unpack(offset(board, at).map_or(0, |offset| self.tags[offset]))
    }

    /// One fruit that is on the board.
    pub fn fruit(&self) -> Option<Position> {
        self.fruit
    }

    fn set(&mut self, board: &Board, at: Position, tag: Tag) {
        if let Some(offset) = offset(board, at) {
            self.tags[offset] = tag.pack();
        }
    }
}

/// Where the cell at `at` is in the board's bytes, which suits rows of any lengths.
fn offset(board: &Board, at: Position) -> Option<usize> {
    let rest = board.row(at.row)?.get(at.column..)?;
    (!rest.is_empty()).then(|| rest.as_ptr().addr() - board.as_bytes().as_ptr().addr())
}

impl Tag {
    fn of(snake: usize, is_head: bool) -> Self {
        let team = match snake {
            PLAYER => Team::Player,
            _ => Team::Rival(((snake - 1) % (SNAKES.len() - 1) + 1) as u8),
        };
        Self { team, is_head }
    }

    fn pack(self) -> u8 {
        let team = match self.team {
            Team::Nobody => 0,
            Team::Player => 1,
            Team::Rival(color) => 1 + color,
        };
        team << 1 | u8::from(self.is_head)
    }

    fn unpack(byte: u8) -> Self {
        let team = match byte >> 1 {
            0 => Team::Nobody,
            1 => Team::Player,
            rival => Team::Rival(rival - 1),
        };
        let is_head = byte & 1 == 1;
        Self { team, is_head }
    }
}

//! The rules written the plain way, with a list of cells for each snake, to test the engine
//! against.

use std::collections::{HashMap, VecDeque};

pub type At = (usize, usize);

/// Why a board is no game, with the number of the snake at fault.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    Broken(usize),
    Loop(usize),
    Merge(usize),
}

pub struct Model {
    pub rows: Vec<Vec<u8>>,
    /// From tail to head.
    pub snakes: Vec<VecDeque<At>>,
    pub state: u32,
    sp22: bool,
}

fn way(glyph: u8) -> Option<usize> {
    [b"wasd", b"^<v>", b"WASD"].iter().find_map(|set| set.iter().position(|&g| g == glyph))
}

impl Model {
    /// `rows` have no padding.
    pub fn new(rows: Vec<Vec<u8>>, sp22: bool) -> Result<Self, Flaw> {
        let mut model = Self { rows, snakes: Vec::new(), state: 1, sp22 };
        let mut owners = HashMap::new();
        for row in 0..model.rows.len() {
            for column in 0..model.rows[row].len() {
                if b"wasd".contains(&model.rows[row][column]) {
                    let snake = model.trace((row, column), &mut owners)?;
                    model.snakes.push(snake);
                }
            }
        }
        Ok(model)
    }

    pub fn from_text(text: &str, sp22: bool) -> Self {
        Self::new(text.lines().map(Vec::from).collect(), sp22).unwrap()
    }

    fn trace(&self, tail: At, owners: &mut HashMap<At, usize>) -> Result<VecDeque<At>, Flaw> {
        let number = self.snakes.len();
        let mut cells = VecDeque::from([tail]);
        let mut at = tail;
        while !b"WASDx".contains(&self.rows[at.0][at.1]) {
            let next = self.ahead(at).filter(|(_, glyph)| b"^<v>WASDx".contains(glyph));
            let Some((next, _)) = next else {
                return if self.sp22 && at != tail { Ok(cells) } else { Err(Flaw::Broken(number)) };
            };
            match owners.insert(next, number) {
                None => cells.push_back(next),
                Some(owner) if owner != number => return Err(Flaw::Merge(number)),
                Some(_) if self.sp22 => return Ok(cells),
                Some(_) => return Err(Flaw::Loop(number)),
            }
            at = next;
        }
        Ok(cells)
    }

    fn ahead(&self, (row, column): At) -> Option<(At, u8)> {
        let at = match way(self.rows[row][column])? {
            0 => (row.checked_sub(1)?, column),
            1 => (row, column.checked_sub(1)?),
            2 => (row + 1, column),
            _ => (row, column + 1),
        };
        Some((at, *self.rows.get(at.0)?.get(at.1)?))
    }

    pub fn steer(&mut self, number: usize, way: usize) {
        if let Some(&(row, column)) = self.snakes.get(number).and_then(VecDeque::back)
            && self.rows[row][column] != b'x'
        {
            self.rows[row][column] = if self.sp22 { b"^<v>"[way] } else { b"WASD"[way] };
        }
    }

    /// Returns `false`, with the tick unfinished, if a fruit takes too long to place.
    pub fn tick(&mut self) -> bool {
        for number in 0..self.snakes.len() {
            let head = *self.snakes[number].back().unwrap();
            let glyph = self.rows[head.0][head.1];
            let Some((to, found)) = self.ahead(head).filter(|(_, found)| b" *".contains(found))
            else {
                self.rows[head.0][head.1] = b'x';
                continue;
            };
            self.rows[head.0][head.1] = b"^<v>"[way(glyph).unwrap()];
            self.rows[to.0][to.1] = glyph;
            self.snakes[number].push_back(to);
            if found == b' ' {
                let (old, new) = (self.snakes[number].pop_front().unwrap(), self.snakes[number][0]);
                self.rows[old.0][old.1] = b' ';
                self.rows[new.0][new.1] = b"wasd"[way(self.rows[new.0][new.1]).unwrap()];
            } else if !self.place_fruit() {
                return false;
            }
        }
        true
    }

    fn draw(&mut self) -> usize {
        self.state = (self.state >> 1) ^ if self.state & 1 == 1 { 0x8000_0057 } else { 0 };
        self.state as usize
    }

    fn place_fruit(&mut self) -> bool {
        if !self.rows.iter().any(|row| row.contains(&b' ')) {
            return true;
        }
        for _ in 0..5000 {
            let (first, second) = (self.draw(), self.draw());
            let (for_row, for_column) = if self.sp22 { (second, first) } else { (first, second) };
            let row = for_row % self.rows.len();
            if let Some(column) = for_column.checked_rem(self.rows[row].len())
                && self.rows[row][column] == b' '
            {
                self.rows[row][column] = b'*';
                return true;
            }
        }
        false
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.rows.join(&b'\n')).unwrap() + "\n"
    }
}

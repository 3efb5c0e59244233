//! Stand-ins for solutions to the two puzzles, in which `BUG` plants a fault likewise.

type At = (i64, i64);

struct Snake<'a> {
    body: Vec<At>,
    /// Every cell that the head has been in.
    trail: Vec<At>,
    facing: u8,
    size: At,
    bug: &'a str,
}

impl<'a> Snake<'a> {
    fn new(start: At, (height, width): At, bug: &'a str) -> Self {
        let size = if bug == "swapped-sides" { (width, height) } else { (height, width) };
        let facing = if bug == "starts-right" { b'R' } else { b'L' };
        Self { body: vec![start], trail: vec![start], facing, size, bug }
    }

    fn turn(&mut self, letter: u8) {
        let letter = match (self.bug, letter) {
            ("upside-down", b'U') => b'D',
            ("upside-down", b'D') => b'U',
            _ => letter,
        };
        let is_back = [b"UD", b"DU", b"LR", b"RL"].contains(&&[letter, self.facing]);
        if !(self.bug == "no-reversal" && is_back && self.body.len() > 1) {
            self.facing = letter;
        }
    }

    /// Moves, and tells whether the snake is still alive.
    fn go(&mut self, mut eat: impl FnMut(At) -> bool) -> bool {
        let (row, column) = self.body[self.body.len() - 1];
        let mut to = match self.facing {
            b'U' => (row - 1, column),
            b'D' => (row + 1, column),
            b'L' => (row, column - 1),
            _ => (row, column + 1),
        };
        if self.bug == "wraps" {
            let wrap = |at, side| if at < 0 { side - 1 } else { at };
            to = (wrap(to.0, self.size.0), wrap(to.1, self.size.1));
        }
        let obstacles = match self.bug {
            "solid-tail" => &self.body[..],
            "no-body" => &[],
            "never-frees" => &self.trail[..],
            _ => &self.body[1..],
        };
        let is_on_grid = (0..self.size.0).contains(&to.0) && (0..self.size.1).contains(&to.1);
        if !is_on_grid || obstacles.contains(&to) {
            return false;
        }
        self.body.push(to);
        self.trail.push(to);
        if !eat(to) {
            self.body.remove(0);
        }
        true
    }
}

pub fn od(input: &str, bug: &str) -> String {
    let lines: Vec<Vec<&str>> = input.lines().map(|line| line.split(' ').collect()).collect();
    let find = |tile: &str| -> Vec<At> {
        let cells = (0..).zip(&lines[2..]).flat_map(|(row, cells)| {
            (0..).zip(cells).map(move |(column, cell)| ((row, column), cell))
        });
        cells.filter(|(_, cell)| **cell == tile).map(|(at, _)| at).collect()
    };
    let (mut food, size) =
        (find("F"), (lines[1][0].parse().unwrap(), lines[1][1].parse().unwrap()));
    let mut snake = Snake::new(find("H")[0], size, bug);
    for &command in lines[0].iter().take(if bug == "fixed-buffer" { 1000 } else { usize::MAX }) {
        if command != "G" {
            snake.turn(command.as_bytes()[0]);
        }
        let eat = |at| {
            let index = food.iter().position(|&food| food == at);
            index.map(|index| bug == "food-stays" || food.swap_remove(index) == at).is_some()
        };
        if (command == "G" || bug == "turns-move") && !snake.go(eat) && bug != "goes-on" {
            break;
        }
    }
    (snake.body.len() - usize::from(bug == "miscounts")).to_string()
}

pub fn leetcode(input: &str, bug: &str) -> String {
    let arguments = input.lines().nth(1).unwrap();
    let numbers: Vec<i64> = arguments.split(['[', ']', ',']).flat_map(str::parse).collect();
    let place =
        |pair: &[i64]| if bug == "swapped-food" { (pair[1], pair[0]) } else { (pair[0], pair[1]) };
    let mut food: Vec<At> = numbers[2..].chunks(2).map(place).collect();
    let mut snake = Snake::new((0, 0), (numbers[1], numbers[0]), bug);
    let (mut answer, mut is_alive) = ("[null".to_owned(), true);
    for (number, letter) in arguments.bytes().filter(u8::is_ascii_uppercase).enumerate() {
        snake.turn(letter);
        let out = if bug == "all-food" { food.len() } else { 1 };
        let eat = |at| {
            food.iter()
                .take(out)
                .position(|&food| food == at)
                .map(|index| food.remove(index))
                .is_some()
        };
        is_alive = is_alive && (bug == "fixed-buffer" && number >= 1000 || snake.go(eat));
        let score = snake.body.len() - usize::from(bug != "miscounts");
        answer += &if is_alive { format!(", {score}") } else { ", -1".to_owned() };
    }
    answer + "]"
}

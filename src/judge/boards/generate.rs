//! Random boards that are likely to show a program's mistakes.

use super::builder::BoardBuilder;
use super::fair::Boards;
use super::recipe::SHORTEST;
use crate::board::{Cell, Edition};
use crate::geometry::Direction;
use crate::judge::compare::Mistake;
use crate::judge::problem::Case;
use crate::judge::random::Random;
use crate::judge::sketch::Sketch;

/// The most cells that a person takes in at a glance.
pub(super) const TINY: usize = 40;
/// A seed's first cases come in rounds, with one case for each common mistake.
pub(super) const ROUND: u64 = Mistake::ALL.len() as u64;

impl Boards {
    pub(super) fn generate(self, seed: u64, number: u64) -> Case {
        let mut random = Random::new(seed, number);
        if number < 3 * ROUND {
            self.showing(Mistake::ALL[(number % ROUND) as usize], &mut random)
        } else {
            self.draw(&mut random, |random| outline(random, number))
        }
    }

    /// A tiny case that shows `mistake`, with an output that as few other mistakes as possible
    /// share.
    fn showing(self, mistake: Mistake, random: &mut Random) -> Case {
        /// Once a board shows the mistake, only this many more are tried for a clearer one.
        const MORE_TRIES: usize = 300;
        // Some mistakes cannot show within Spring 2022's contract at all.
        let mut tries = if self.is_within_sp22() { MORE_TRIES } else { 6000 };
        let mut best = self.draw(random, tiny_outline);
        let mut fewest = usize::MAX;
        while tries > 0 && fewest > 1 {
            tries -= 1;
            let sketch = self.populate(&tiny_outline(random), random, 100);
            let game = sketch.to_game(self.edition);
            if let Some(count) = game.and_then(|game| mistake.same_outputs(&game))
                && count < fewest
                && let Some(case) = self.case(&sketch)
            {
                best = case;
                fewest = count;
                tries = tries.min(MORE_TRIES);
            }
        }
        best
    }

    pub(super) fn draw(
        self,
        random: &mut Random,
        outline: impl Fn(&mut Random) -> Vec<usize>,
    ) -> Case {
        // Try less and less crowded boards until one is fair. A board with no snakes always is.
        for crowding in (1..=100).rev() {
            let sketch = self.populate(&outline(random), random, crowding);
            if let Some(case) = self.case(&sketch) {
                return case;
            }
        }
        let input = self.walled(&outline(random), random).text;
        Case { expected: input.clone(), input }
    }

    fn walled<'a>(self, lengths: &[usize], random: &'a mut Random) -> BoardBuilder<'a> {
        let length_of = |row| lengths[if self.is_within_sp22() { 0 } else { row }];
        BoardBuilder::walled(Vec::new(), lengths.len(), length_of, self.edition, random)
    }

    /// Whether boards must be rectangles, on which no head faces a tail.
    fn is_within_sp22(self) -> bool {
        self.edition == Edition::Sp22 && !self.wild
    }

    /// A board whose snakes meet each other, walls and fruit. `crowding` is in per cent.
    fn populate(self, lengths: &[usize], random: &mut Random, crowding: usize) -> Sketch {
        let mut builder = self.walled(lengths, random);
        if self.wild && builder.random.one_in(2) {
            for _ in 0..lengths.iter().sum::<usize>().min(100) / 3 {
                let at = builder.any_position();
                builder.set(at, Cell::Empty);
            }
        }
        let room = builder.count_empty().min(1500);
        if builder.random.one_in(3) {
            let walls = builder.random.within(1..=1 + room / 12);
            builder.scatter(Cell::Wall, walls);
        }
        let wanted = (builder.random.within(room / 8..=room / 4) * crowding).div_ceil(100).max(1);
        let shortest = if self.wild { 2 } else { SHORTEST };
        for _ in 0..wanted * 30 {
            let longest = if builder.random.one_in(4) { 3 + room.isqrt() } else { 4 };
            let length = builder.random.within(shortest..=longest);
            if builder.add_snake(length) && builder.heads.len() == wanted {
                break;
            }
        }

        let fruit_bias = builder.random.below(3);
        let rate = |random: &mut Random, ahead: Option<Cell>| match ahead {
            Some(Cell::Tail(_)) if self.is_within_sp22() => 0,
            Some(Cell::Empty) => 1 + random.below(5 + 3 * fruit_bias),
            Some(Cell::Tail(_) | Cell::Head(_) | Cell::DeadHead) => 1 + random.below(8),
            _ => 1 + random.below(4),
        };
        for head in std::mem::take(&mut builder.heads) {
            if self.wild && builder.random.one_in(6) {
                continue;
            }
            let ahead = builder.aim(head, rate).and_then(|toward| head.step(toward));
            if let Some(ahead) = ahead
                && builder.get(ahead) == Some(Cell::Empty)
                && builder.random.below(3) < fruit_bias
            {
                builder.set(ahead, Cell::Fruit);
            }
        }
        let fruits = builder.random.below(2 + room / 20);
        builder.scatter(Cell::Fruit, fruits);
        if self.wild && builder.random.one_in(4) {
            let stray = builder.random.pick(Direction::ALL).map_or(Cell::DeadHead, Cell::Body);
            builder.scatter(stray, 1);
        }
        Sketch::from_text(&builder.text)
    }
}

/// The lengths of a board's rows. Most boards are tiny, because those run fastest and are easiest
/// to read. A few are large, or long enough to overflow a buffer of a likely size.
fn outline(random: &mut Random, number: u64) -> Vec<usize> {
    const STRETCHES: [usize; 4] = [140, 1_100, 4_200, 17_000];
    match number % 1000 {
        400 => vec![100_000; 3],
        401 => vec![4; 100_000],
        turn if turn % 100 >= 98 => {
            let long = STRETCHES[turn as usize / 100 % STRETCHES.len()] + random.below(50);
            let short = random.within(3..=5);
            if turn % 2 == 0 { vec![long; short] } else { vec![short; long] }
        }
        turn if turn % 50 == 47 => {
            let height = random.within(10..=40);
            let width = random.within(10..=70);
            ragged_or_not(random, height, width)
        }
        turn if turn > 100 && turn % 3 == 0 => {
            let height = random.within(4..=10);
            let width = random.within(5..=14);
            ragged_or_not(random, height, width)
        }
        _ => tiny_outline(random),
    }
}

pub(super) fn tiny_outline(random: &mut Random) -> Vec<usize> {
    let height = random.pick([3, 4, 4, 5, 5, 5, 6, 6, 7, 8]).unwrap_or(5);
    let widest = TINY / height;
    let width = random.within(widest - 1..=widest);
    ragged_or_not(random, height, width)
}

fn ragged_or_not(random: &mut Random, height: usize, width: usize) -> Vec<usize> {
    let max_lost = if random.one_in(4) { width / 3 } else { 0 };
    (0..height).map(|_| width - random.within(0..=max_lost)).collect()
}

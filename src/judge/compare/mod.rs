//! Comparing the board that a program wrote with the one that it should have.

mod cells;
mod explain;
mod finding;
mod mistake;
mod shape;

use std::io::Read;

use cells::{count_differences, differences, glyph, row_pairs};
use explain::TickBoards;
pub use finding::{BoardFinding, Rule};
pub(super) use mistake::MAX_MISSES;
pub use mistake::Mistake;

use crate::board::{Board, Error, Irregularities, Irregularity, Loader, Tolerance};
use crate::game::Game;
use crate::geometry::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// The files are the same.
    Identical,
    /// Only line ends, padding or encoding differ.
    SameCells,
    /// A cell differs, or is on one side only.
    Different,
}

/// Two boards, and how they differ.
#[derive(Debug)]
pub struct Comparison {
    pub expected: Board,
    /// Any text at all, split into rows. It may have no rows, and bytes that are not glyphs.
    pub actual: Board,
    pub likeness: Likeness,
    /// How many cells differ or are on one side only.
    pub differing_cells: usize,
    /// How the actual board is wrong, the most useful finding first.
    pub findings: Vec<BoardFinding>,
    /// The common mistakes that would give exactly the actual board.
    pub mistakes: Vec<Mistake>,
    /// Whether the program's runs on other boards have confirmed those mistakes.
    pub is_confirmed: bool,
}

impl Comparison {
    /// Compares `expected` with whatever `actual` holds. Endless input is cut off.
    pub fn new(expected: Board, actual: impl Read) -> Result<Self, Error> {
        let limit = Self::max_output_size(expected.as_bytes().len());
        let mut limited = actual.take(limit);
        let loader = Loader::new().edition(expected.edition()).max_size(u64::MAX);
        let mut actual = loader.read_tolerating(&mut limited, Tolerance::Anything)?;
        let is_cut_off = limited.limit() == 0;

        let mut differing_cells = 0;
        if !actual.rows().eq(expected.rows()) {
            actual.find_rows_like(&expected)?;
            differing_cells = row_pairs(&expected, &actual).map(count_differences).sum();
        }
        let has_same_cells = differing_cells == 0 && expected.height() == actual.height();
        let (likeness, findings) = if is_cut_off {
            (Likeness::Different, vec![shape::endless(limit)])
        } else if !has_same_cells {
            let findings = match shape::wrong_shape(&expected, &actual) {
                Some(finding) => {
                    [finding].into_iter().chain(shape::wrong_padding(&expected, &actual)).collect()
                }
                None => shape::wrong_layout(&expected, &actual),
            };
            (Likeness::Different, findings)
        } else if expected.as_bytes() == actual.as_bytes()
            && Irregularities::of(&expected) == Irregularities::of(&actual)
        {
            (Likeness::Identical, Vec::new())
        } else {
            let mut findings = shape::wrong_layout(&expected, &actual);
            findings.push(shape::first_stray_byte(expected.as_bytes(), actual.as_bytes()));
            (Likeness::SameCells, findings)
        };
        Ok(Self {
            expected,
            actual,
            likeness,
            differing_cells,
            findings,
            mistakes: Vec::new(),
            is_confirmed: false,
        })
    }

    /// The size beyond which an output cannot be a board of `expected_size` bytes, however padded.
    pub fn max_output_size(expected_size: usize) -> u64 {
        (expected_size as u64).saturating_mul(8).saturating_add(16 << 20)
    }

    /// Adds what the difference means in the game's terms, given the board before the tick.
    pub fn explain(&mut self, input: &Game) -> Result<(), Error> {
        if self.likeness != Likeness::Different {
            return Ok(());
        }
        let has_wrong_shape = self.rule().is_some_and(Rule::is_about_shape);
        let only_cells_differ = self.findings.is_empty();
        let tick = TickBoards { before: input, expected: &self.expected, actual: &self.actual };

        if let Some(finding) = tick.check_expected()? {
            self.findings.insert(0, finding);
            return Ok(());
        }
        let mut mistakes =
            if only_cells_differ { Mistake::that_give(input, &self.actual) } else { Vec::new() };
        // With the rows out of place, a cell's position says nothing about the snakes.
        if has_wrong_shape {
            return Ok(());
        }
        let Some(finding) = tick.first_wrong_event(&mistakes)? else {
            return Ok(());
        };
        let first = finding.rule;

        // Padding makes rows longer, which moves the fruit. The padding is then the real cause.
        let padded_rows = |board| Irregularities::of(board).count(Irregularity::TrailingSpaces);
        let is_a_symptom =
            first.is_about_fruit() && padded_rows(&self.actual) > padded_rows(&self.expected);
        self.findings.insert(if is_a_symptom { self.findings.len() } else { 0 }, finding);
        if mistakes.is_empty()
            && first.is_about_snakes()
            && let Some(wrong_count) = tick.check_tick_count()?
        {
            // A program may have run the tick, and missed the only snake or stopped at a dead one.
            // So the finding about the snake stays first.
            let may_have_ticked = first == Rule::EverySnake
                && (input.snakes().len() == 1 || input.snakes().any(|snake| !snake.is_alive()));
            self.findings.insert(if may_have_ticked { 1 } else { 0 }, wrong_count);
        }
        // Put first the mistakes that break the same rule as the first wrong event.
        mistakes.sort_by_key(|one| {
            (one.rule() != first, one.rule().is_about_fruit() != first.is_about_fruit())
        });
        self.mistakes = mistakes;
        Ok(())
    }

    /// The rule that was most likely broken.
    pub fn rule(&self) -> Option<Rule> {
        let of_finding = self.findings.first().map(|finding| finding.rule);
        match (self.mistakes.first().map(|mistake| mistake.rule()), of_finding) {
            // Two bugs give the same board: passing through a head that has just arrived, and
            // moving all snakes at once. Only runs on other boards tell them apart.
            (Some(Rule::Collision), Some(Rule::Order)) if !self.is_confirmed => of_finding,
            // A mistake accounts for the whole board, and a finding only for a part.
            (of_mistake, _) => of_mistake.or(of_finding),
        }
    }

    /// Whether the difference in `later` may well have the same cause.
    pub fn is_like(&self, later: &Self) -> bool {
        // One wrong move can overwrite the evidence of another. So unless a known mistake fits, the
        // rule that a crowded board suggests is only a guess.
        let is_unsure = self.mistakes.is_empty()
            && [self, later].iter().all(|one| one.rule().is_some_and(Rule::is_about_snakes));
        is_unsure
            || later.rule() == self.rule()
            || self.mistakes.iter().any(|mistake| later.rule() == Some(mistake.rule()))
    }

    /// The cells that differ or are on one side only, in reading order.
    pub fn differences(&self) -> impl Iterator<Item = Position> {
        differences(&self.expected, &self.actual)
    }

    /// The two sides' bytes at `position`: expected, then actual.
    pub fn glyphs(&self, position: Position) -> (Option<u8>, Option<u8>) {
        (glyph(&self.expected, position), glyph(&self.actual, position))
    }
}

//! What the puzzles about one snake have in common, which is nearly all of a [`Problem`].

use std::io::Read;

use super::cuts::cuts;
use super::generate::generate;
use super::model::{Play, PuzzleMistake, PuzzleRules, PuzzleSetup, SHARED_MISTAKES};
use crate::judge::mismatch::{Frame, Mismatch, MistakeId, WrongAnswer};
use crate::judge::problem::{Case, CaseSize, Cut, Problem, ProblemError};
use crate::judge::random::Random;
use crate::puzzle::Error;
use crate::text::decode_utf16;

/// The most steps that a person follows at a glance.
const FEW_STEPS: usize = 10;

pub(super) trait SnakePuzzle: Sync {
    /// What the statement calls a step.
    const STEP: &str;
    /// The mistakes that are common only in this puzzle.
    const MISTAKES: &[PuzzleMistake];

    fn rules(&self) -> PuzzleRules;

    /// The built-in cases.
    fn setups(&self) -> Vec<(&'static str, PuzzleSetup)>;

    fn read(&self, input: &[u8]) -> Result<PuzzleSetup, Error>;

    /// The plain form of an input.
    fn write(&self, setup: &PuzzleSetup) -> String;

    /// The right answer.
    fn solve(&self, input: &[u8]) -> Result<String, Error>;

    /// What a program prints after a game that it played by these `rules`.
    fn print(&self, setup: &PuzzleSetup, rules: PuzzleRules, play: &Play) -> String;

    /// The promise of the statement that `setup` breaks, if any.
    fn broken_promise(&self, setup: &PuzzleSetup) -> Option<&'static str>;

    /// How two answers differ, and the first wrong step from 1 if they show it.
    fn difference(
        &self,
        setup: &PuzzleSetup,
        expected: &str,
        actual: &str,
    ) -> (String, Option<usize>);

    /// The last frames up to this step, or up to the end.
    fn trace(&self, input: &[u8], last_step: Option<usize>) -> Result<Vec<Frame>, Error>;

    /// Removes the steps and food of a generated game that the statement does not allow.
    fn trim(&self, _setup: &mut PuzzleSetup) {}

    /// Works out the answer for `setup`, if it is fair to ask a program for it.
    fn case(&self, mut setup: PuzzleSetup) -> Option<Case> {
        if !setup.contains(setup.start) {
            return None;
        }
        self.trim(&mut setup);
        if self.broken_promise(&setup).is_some() {
            return None;
        }
        let input = self.write(&setup);
        Some(Case { expected: self.answer_line(input.as_bytes()).ok()?, input: input.into() })
    }

    fn answer_line(&self, input: &[u8]) -> Result<Vec<u8>, Error> {
        Ok((self.solve(input)? + "\n").into())
    }

    fn draw(&self, random: &mut Random, side: usize, moves: usize, max_steps: usize) -> Case {
        // Only a grid with no room for food gives an unfair case, so this loop soon ends.
        loop {
            let mut setup = generate(self.rules(), random, side, moves);
            setup.steps.truncate(max_steps);
            if let Some(case) = self.case(setup) {
                return case;
            }
        }
    }

    fn mistakes() -> impl Iterator<Item = &'static PuzzleMistake> {
        SHARED_MISTAKES.iter().chain(Self::MISTAKES)
    }

    /// What a program with this mistake prints.
    fn wrong_answer(&self, setup: &PuzzleSetup, (_, change): &PuzzleMistake) -> String {
        let mut rules = self.rules();
        change(&mut rules);
        self.print(setup, rules, &rules.play(setup))
    }
}

impl<P: SnakePuzzle> Problem for P {
    fn suite(&self) -> Vec<(&'static str, Case)> {
        let case = |setup| self.case(setup).expect("the suite keeps to the statement");
        self.setups().into_iter().map(|(name, setup)| (name, case(setup))).collect()
    }

    fn random_case(&self, seed: u64, number: u64) -> Case {
        let (side, moves) = if number % 100 == 99 {
            (30, 3000)
        } else if number < 50 || number.is_multiple_of(2) {
            (4, 8)
        } else {
            (8, 60)
        };
        self.draw(&mut Random::new(seed, number), side, moves, usize::MAX)
    }

    fn tiny_case(&self, number: u64) -> Case {
        self.draw(&mut Random::new(u64::MAX, number), 3, 7, FEW_STEPS)
    }

    fn size(&self, case: &Case) -> CaseSize {
        let measure =
            |setup: PuzzleSetup| (setup.steps.len(), setup.height * setup.width + setup.food.len());
        let (count, detail) = self.read(&case.input).map(measure).unwrap_or_default();
        CaseSize { count, unit: P::STEP, detail, is_tiny: count <= FEW_STEPS }
    }

    fn cuts(&self, case: &Case) -> Vec<Cut<'_>> {
        let Ok(whole) = self.read(&case.input) else {
            return Vec::new();
        };
        let cuts = cuts(&whole).map(|(parts, remove)| {
            let whole = whole.clone();
            let without = move |range| {
                let mut setup = whole.clone();
                remove(&mut setup, self.rules(), range);
                self.case(setup)
            };
            Cut { parts, without: Box::new(without) }
        });
        cuts.into()
    }

    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ProblemError> {
        Ok(self.answer_line(input)?)
    }

    fn compare(&self, case: &Case, output: &[u8]) -> Result<Option<Mismatch>, ProblemError> {
        let expected = without_spaces(&case.expected)?;
        let actual = without_spaces(output)?;
        if expected == actual {
            return Ok(None);
        }
        let right = self.solve(&case.input)?;
        if expected != right {
            return Err(
                "the reference is not the answer to the input; --bless --force mends it".into()
            );
        }
        let setup = self.read(&case.input)?;
        let (message, step) = self.difference(&setup, &expected, &actual);
        let mistakes = P::mistakes()
            .enumerate()
            .filter(|(_, mistake)| self.wrong_answer(&setup, mistake) == actual)
            .map(|(index, &(description, _))| (MistakeId(index), description))
            .collect();
        let trace = self.trace(&case.input, step)?;
        let answer = WrongAnswer { expected, actual, message, step, mistakes, trace };
        Ok(Some(Mismatch::Answer(answer.into())))
    }

    fn shows(&self, case: &Case, MistakeId(index): MistakeId) -> bool {
        let right = String::from_utf8_lossy(&case.expected);
        match (P::mistakes().nth(index), self.read(&case.input)) {
            (Some(mistake), Ok(setup)) => self.wrong_answer(&setup, mistake) != right.trim_end(),
            _ => false,
        }
    }

    fn clean(&self, file: Vec<u8>) -> Result<Vec<u8>, ProblemError> {
        Ok(self.write(&self.read(&file)?).into())
    }

    fn outside_contract(&self, input: &[u8]) -> Option<String> {
        let promise = self.broken_promise(&self.read(input).ok()?)?;
        Some(format!("the statement promises that {promise}"))
    }
}

/// An answer with no white space, except for one space where two words or numbers would join.
fn without_spaces(answer: &[u8]) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    let (mut decoded, _) = decode_utf16(answer)?;
    decoded.read_to_end(&mut bytes)?;
    let mut plain = String::new();
    for word in String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').split_whitespace() {
        if plain.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
            plain.push(' ');
        }
        plain.push_str(word);
    }
    Ok(plain)
}

//! Making a failing case as small and as plain as it can be.

use super::problem::{Case, Problem};

/// In a case larger than this, the parts are so alike that a cut is tried in fewer places.
const LARGE: usize = 1000;
/// How many fresh tiny cases are tried when cutting leaves a large or an unclear one.
const FRESH_STARTS: u64 = 200;

/// Finds the simplest case of `problem` that fails as `case` does.
///
/// `mistakes` is how many common mistakes would explain the failure on `case`; fewer make a clearer
/// hint. `retry` runs the program on another case, and gives that count for it if the program fails
/// in the same way.
pub fn shrink<E>(
    problem: &dyn Problem,
    case: Case,
    mistakes: usize,
    mut retry: impl FnMut(&Case) -> Result<Option<usize>, E>,
) -> Result<Case, E> {
    let mut shrinker = Shrinker { problem, best: case, mistakes, retry: &mut retry };
    shrinker.simplify()?;
    // Some failures vanish after almost any cut: removing a row, for one, moves every new fruit. So
    // try fresh tiny cases too.
    for number in 0..FRESH_STARTS {
        let is_large = !problem.size(&shrinker.best).is_tiny;
        if !is_large && shrinker.mistakes <= 1 {
            break;
        }
        let max_mistakes = if is_large { usize::MAX } else { shrinker.mistakes - 1 };
        if shrinker.adopt(problem.tiny_case(number), max_mistakes)? {
            shrinker.simplify()?;
        }
    }
    Ok(shrinker.best)
}

struct Shrinker<'a, E> {
    problem: &'a dyn Problem,
    best: Case,
    mistakes: usize,
    retry: &'a mut dyn FnMut(&Case) -> Result<Option<usize>, E>,
}

impl<E> Shrinker<'_, E> {
    /// Every success makes the case strictly smaller, so this ends.
    fn simplify(&mut self) -> Result<(), E> {
        loop {
            let before = self.problem.size(&self.best);
            for index in 0..self.problem.cuts(&self.best).len() {
                self.cut(index)?;
            }
            if self.problem.size(&self.best) == before {
                return Ok(());
            }
        }
    }

    /// Tries leaving out all of one kind of part, then halves, then quarters, and so on.
    fn cut(&mut self, index: usize) -> Result<(), E> {
        let problem = self.problem;
        let mut cut = problem.cuts(&self.best).swap_remove(index);
        let mut length = cut.parts;
        while length > 0 {
            let max_failures = if problem.size(&self.best).count > LARGE { 2 } else { 12 };
            let mut start = 0;
            let mut failures = 0;
            while start < cut.parts && failures < max_failures {
                if let Some(case) = (cut.without)(start..cut.parts.min(start + length))
                    && problem.size(&case) < problem.size(&self.best)
                    && self.adopt(case, self.mistakes.max(1))?
                {
                    cut = problem.cuts(&self.best).swap_remove(index);
                } else {
                    start += length;
                    failures += 1;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    /// Adopts `case` if it fails in the same way, with at most `max_mistakes` explanations.
    fn adopt(&mut self, case: Case, max_mistakes: usize) -> Result<bool, E> {
        if let Some(mistakes) = (self.retry)(&case)?
            && mistakes <= max_mistakes
        {
            self.best = case;
            self.mistakes = mistakes;
            return Ok(true);
        }
        Ok(false)
    }
}

//! The sizes of board and line at which a buffer may be exactly full. A bug may show only there.

use std::collections::BTreeSet;

use super::cases::Cases;
use super::function::Function;
use super::sample::{Sample, Stretch};

/// The sizes that buffers often have. They are tried even if no number in the code has that value.
const ROUND_SIZES: [usize; 14] =
    [16, 20, 32, 50, 64, 100, 128, 256, 512, 1000, 1024, 2048, 4096, 8192];
/// `read_line` is tried on every length up to this one.
const EVERY_LINE_LENGTH: usize = 260;
/// Each longer line gets a case of its own, in which a slow function is not taken to hang.
const MAX_SHORT_LINE: usize = 8200;
/// How many of a function's own numbers are taken for sizes.
const MAX_NUMBERS: usize = 6;
const MAX_ROWS_OR_SNAKES: usize = 20_000;
const MAX_COLUMNS: usize = 262_200;

impl Cases {
    /// The lengths of the lines that `read_line` reads in one case, the shortest first.
    pub(super) fn short_line_lengths(&self) -> BTreeSet<usize> {
        let mut lengths = BTreeSet::from_iter(1..=EVERY_LINE_LENGTH);
        lengths.extend(around_round_sizes(usize::MAX));
        lengths.extend(self.around_own_numbers(Function::ReadLine, 4, MAX_SHORT_LINE));
        lengths
    }

    /// The boards that fill a buffer of `function` just so, if it has one.
    pub(super) fn just_full(&self, function: Function) -> Vec<Sample> {
        use Stretch::{Crowded, Line, Tall, Wide};
        // Each shape, with the largest round size that it is tried at.
        let shapes: &[(Stretch, usize)] = match function {
            Function::Print | Function::Main => &[(Wide, 0), (Tall, 0)],
            Function::Update => &[(Crowded, 0)],
            Function::ReadLine => &[(Line, 0)],
            Function::Load => &[(Wide, 4096), (Tall, 128)],
            Function::Initialize => &[(Wide, 0), (Crowded, 64)],
            _ => &[],
        };
        let mut samples = Vec::new();
        for &(stretch, max_round_size) in shapes {
            let is_of_columns = matches!(stretch, Wide | Line);
            let max = if is_of_columns { MAX_COLUMNS } else { MAX_ROWS_OR_SNAKES };
            let min = if stretch == Line { MAX_SHORT_LINE + 1 } else { stretch.min_length() };
            let mut lengths = self.around_own_numbers(function, 2, max);
            lengths.extend(around_round_sizes(max_round_size));
            for &length in lengths.range(min..) {
                samples.extend(Sample::scaled(stretch, length, self.interface.edition));
            }
        }
        samples
    }

    /// The lengths up to `max` that about fill a buffer whose size is a number in `function`, up to
    /// `max_times` over. Each time, a byte may be kept for a newline or a NUL.
    fn around_own_numbers(
        &self,
        function: Function,
        max_times: usize,
        max: usize,
    ) -> BTreeSet<usize> {
        let mut lengths = BTreeSet::new();
        let Some(numbers) = self.conventions.numbers.get(&function) else { return lengths };
        for &size in numbers.range(5..=max).rev().take(MAX_NUMBERS) {
            for times in 1..=max_times {
                let full = times * size;
                if times == 1 || full <= MAX_SHORT_LINE {
                    lengths.extend(full - times - 1..=full + 1);
                }
            }
        }
        lengths.retain(|&length| length <= max);
        lengths
    }
}

fn around_round_sizes(max: usize) -> impl Iterator<Item = usize> {
    ROUND_SIZES.into_iter().filter(move |&size| size <= max).flat_map(|size| size - 2..=size + 1)
}

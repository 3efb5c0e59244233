//! Times the real `snake puzzle` command on big inputs, and checks each answer.
//!
//! Each line compares two inputs within one run, so its ratio means the same on any machine.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use snake::{Direction, Position};

const MILLION: usize = 1_000_000;
const RUNS: usize = 5;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised, where the times would mean nothing.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!("| puzzle | comparison | times | ratio | ideal |");
    println!("|---|---|---|---|---|");

    let long = od(3000, 10 * MILLION, Diet::Everything).time()?;
    let tenth = od(948, MILLION, Diet::Everything).time()?;
    let short = od(3000, 10 * MILLION, Diet::LastCell).time()?;
    let sizes = "10M commands on 3000 by 3000, against a tenth of each";
    report("od", sizes, long, tenth, 10);
    report("od", "a snake of 9M cells, against one of 2", long, short, 1);

    let base = leetcode(1000, MILLION, 1).time()?;
    let many = leetcode(1000, 10 * MILLION, 1).time()?;
    let long = leetcode(1000, MILLION, 100_000).time()?;
    let vast = leetcode(1000 * MILLION, MILLION, 1).time()?;
    report("leetcode", "10M moves, against 1M", many, base, 10);
    report("leetcode", "a snake of 100,001 cells, against one of 2", long, base, 1);
    report("leetcode", "sides of 1,000,000,000, against 1,000", vast, base, 1);
    Ok(())
}

fn report(puzzle: &str, comparison: &str, time: Duration, baseline: Duration, ideal: u32) {
    let ratio = time.div_duration_f64(baseline);
    let times = format!("{} ms, {} ms", time.as_millis(), baseline.as_millis());
    println!("| {puzzle} | {comparison} | {times} | {ratio:.1} | {ideal} |");
}

/// An input, with an answer that follows from how it was made.
struct Case {
    puzzle: &'static str,
    input: String,
    answer: String,
}

impl Case {
    /// The median wall time of the command.
    fn time(self) -> Result<Duration> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("input.txt");
        fs::write(&path, self.input)?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_snake"));
        command.args(["puzzle", self.puzzle]).arg(path);

        let mut times = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            let output = command.output()?;
            times.push(start.elapsed());
            let is_right = output.status.success() && output.stdout == self.answer.as_bytes();
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(is_right, "wrong answer from {command:?}\n{complaint}");
        }
        times.sort();
        Ok(times[RUNS / 2])
    }
}

/// Each move's letter and the cell it reaches, on an endless circuit from (0, 0) through every cell
/// of a square with an even `side`: to and fro down the rows, then back up column 0.
fn circuit(side: usize) -> impl Iterator<Item = (char, Position)> {
    let mut at = Position::new(0, 0);
    std::iter::from_fn(move || {
        let (letter, toward) = match (at.row, at.column) {
            (1.., 0) => ('U', Direction::Up),
            (row, column) if row % 2 == 0 && column < side - 1 => ('R', Direction::Right),
            (row, column) if row % 2 == 1 && (column > 1 || row == side - 1) => {
                ('L', Direction::Left)
            }
            _ => ('D', Direction::Down),
        };
        at = at.step(toward)?;
        Some((letter, at))
    })
}

/// Where an OD grid has food.
#[derive(Clone, Copy)]
enum Diet {
    Everything,
    /// Only at the end of the circuit, so that a snake which stops early still shows.
    LastCell,
}

/// An OD input with enough `commands` to go all round the circuit.
fn od(side: usize, commands: usize, diet: Diet) -> Case {
    let mut facing = 'L';
    let letters = circuit(side).flat_map(|(letter, _)| {
        let turn = (std::mem::replace(&mut facing, letter) != letter).then_some(letter);
        turn.into_iter().chain(['G'])
    });
    let mut input: String = letters.take(commands).flat_map(|letter| [letter, ' ']).collect();
    input += &format!("\n{side} {side}\n");
    for row in 0..side {
        input.extend((0..side).map(|column| match (row, column, diet) {
            (0, 0, _) => "H ",
            (1, 0, _) | (_, _, Diet::Everything) => "F ",
            _ => "E ",
        }));
        input.push('\n');
    }
    let length = match diet {
        Diet::Everything => side * side,
        Diet::LastCell => 2,
    };
    Case { puzzle: "od", input, answer: format!("{length}\n") }
}

/// A LeetCode input that keeps to the top left 1000 by 1000 cells and eats on its first `meals`
/// moves.
fn leetcode(side: usize, moves: usize, meals: usize) -> Case {
    let food = circuit(1000).take(meals).map(|(_, at)| format!("[{},{}]", at.row, at.column));
    let food = food.collect::<Vec<_>>().join(",");
    let calls = r#","move""#.repeat(moves);
    let mut input = format!("[\"SnakeGame\"{calls}]\n[[{side},{side},[{food}]]");
    let mut answer = "[null".to_owned();
    for (number, (letter, _)) in (1..=moves).zip(circuit(1000)) {
        input.extend([',', '[', '"', letter, '"', ']']);
        answer += &format!(",{}", number.min(meals));
    }
    Case { puzzle: "leetcode", input: input + "]\n", answer: answer + "]\n" }
}

//! Times `snake update` against `cat` and checks each output. It prints the tables of
//! docs/performance.md.
//!
//! `SNAKE_BIN=PATH` measures that binary, such as a static one, in place of the one just built.
//! `cargo bench --bench boards -- PROGRAM` adds a column for a program that takes `-i IN -o OUT`.

#[path = "../../tests/stand_in/compile.rs"]
mod compile;
mod heap;
mod measure;
mod shapes;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Result, ensure};

use measure::{race, watch};
use shapes::{SHAPES, SMALL_SHAPES, Shape};

const SIZE: usize = 100_000_000;
const RUNS: usize = 9;
const SMALL_RUNS: usize = 501;
const TICKS: usize = 1_000_000;
const PATIENCE: Duration = Duration::from_secs(20);

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised, where the times would mean nothing.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let rival = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let folder = tempfile::tempdir()?;
    let snake = std::env::var("SNAKE_BIN").unwrap_or(env!("CARGO_BIN_EXE_snake").to_owned());
    let bench =
        Bench { snake, input: folder.path().join("in.snk"), output: folder.path().join("out.snk") };

    let extra = rival.as_ref().map_or_else(String::new, |name| format!(" {name} |"));
    println!("| shape | cat | snake | ratio | peak heap | against a tenth the size |{extra}");
    println!("|{}", "---|".repeat(6 + rival.iter().len()));
    for shape in &SHAPES {
        println!("{}", bench.large(shape, rival.as_deref())?);
    }
    let blanks = " |".repeat(2 + rival.iter().len());
    println!("{}{blanks}", bench.piped()?);
    for (shape, size) in &SMALL_SHAPES {
        println!("{}{blanks}", bench.small(shape, *size)?);
    }

    println!("\n| `-n {TICKS}` | time | ticks a second |\n|---|---|---|");
    let (default, bots) = (snake::Board::default().to_string(), ["--bots", "--fruit", "none"]);
    println!("{}", bench.ticks("20 by 18, `--bots --fruit none`", &default, &bots)?);
    println!("{}", bench.ticks("a corridor of 3 MB, straight on", &shapes::corridor(TICKS), &[])?);
    Ok(())
}

fn row(name: &str, cat: Duration, snake: Duration) -> String {
    let ratio = snake.div_duration_f64(cat);
    let [cat, snake] = [cat, snake].map(|time| time.as_secs_f64() * 1000.0);
    let (digits, ratio_digits) = if cat < 10.0 { (2, 2) } else { (0, 1) };
    format!("| {name} | {cat:.digits$} ms | {snake:.digits$} ms | {ratio:.ratio_digits$}x |")
}

struct Bench {
    snake: String,
    input: PathBuf,
    output: PathBuf,
}

impl Bench {
    fn large(&self, shape: &Shape, rival: Option<&str>) -> Result<String> {
        let snake = || Ok(self.snake().spawn()?);
        fs::write(&self.input, (shape.draw)(SIZE / 10))?;
        let [tenth] = race([&snake], &self.output, RUNS)?;

        let expected = self.prepare(&(shape.draw)(SIZE))?;
        let [cat, time] = race([&|| self.cat(), &snake], &self.output, RUNS)?;
        self.check(&expected)?;
        fs::remove_file(&self.output)?;
        let heap = watch(&mut self.snake(), PATIENCE)?.heap;
        let heap =
            heap.map_or_else(String::new, |bytes| format!("{} MB", bytes.div_ceil(1_000_000)));
        let growth = time.div_duration_f64(tenth);
        let mut text = format!("{} {heap} | {growth:.1}x |", row(shape.name, cat, time));

        if let Some(rival) = rival {
            fs::remove_file(&self.output)?;
            text += &match watch(&mut self.course_form(rival), PATIENCE)?.time {
                None => format!(" none in {PATIENCE:?} |"),
                Some(_) if self.check(&expected).is_err() => " wrong |".to_owned(),
                Some(time) => format!(" {:.1}x |", time.div_duration_f64(cat)),
            };
        }
        Ok(text)
    }

    fn small(&self, shape: &Shape, size: usize) -> Result<String> {
        let expected = self.prepare(&(shape.draw)(size))?;
        let [cat, snake] =
            race([&|| self.cat(), &|| Ok(self.snake().spawn()?)], &self.output, SMALL_RUNS)?;
        self.check(&expected)?;
        Ok(row(shape.name, cat, snake))
    }

    fn ticks(&self, name: &str, board: &str, flags: &[&str]) -> Result<String> {
        fs::write(&self.input, board)?;
        let run = || Ok(self.snake().args(["-n", &TICKS.to_string()]).args(flags).spawn()?);
        let [time] = race([&run], &self.output, RUNS)?;
        // A game ends early when its snakes are dead, which would look like speed.
        let after = fs::read_to_string(&self.output)?;
        ensure!(after != board && !after.contains('x'), "the snake did not last");
        let millions = TICKS as f64 / time.as_secs_f64() / 1e6;
        Ok(format!("| {name} | {} ms | {millions:.1} million |", time.as_millis()))
    }

    fn piped(&self) -> Result<String> {
        let expected = self.prepare(&shapes::sparse(SIZE))?;
        let through = |middle: &[&str]| {
            let mut shell = Command::new("sh");
            shell.args(["-c", r#"cat "$IN" | "$@" | cat > "$OUT""#, "sh"]).args(middle);
            Ok(shell.env("IN", &self.input).env("OUT", &self.output).spawn()?)
        };
        let [cat, snake] = race(
            [&|| through(&["cat"]), &|| through(&[&self.snake, "update"])],
            &self.output,
            RUNS,
        )?;
        self.check(&expected)?;
        Ok(row("sparse, piped", cat, snake))
    }

    /// Writes the input, and returns what the tests' plain program makes of it.
    fn prepare(&self, board: &str) -> Result<Vec<u8>> {
        fs::write(&self.input, board)?;
        // Otherwise the system would be writing it to disk during the timing.
        File::open(&self.input)?.sync_all()?;
        let plain = Command::new(compile::stand_in()).arg("-i").arg(&self.input).output()?;
        ensure!(plain.status.success() && plain.stdout != board.as_bytes(), "no reference");
        Ok(plain.stdout)
    }

    fn check(&self, expected: &[u8]) -> Result<()> {
        ensure!(fs::read(&self.output)? == expected, "the output is wrong");
        Ok(())
    }

    fn cat(&self) -> Result<Child> {
        Ok(Command::new("cat").arg(&self.input).stdout(File::create(&self.output)?).spawn()?)
    }

    fn snake(&self) -> Command {
        let mut command = Command::new(&self.snake);
        command.arg("update").arg(&self.input).arg("-o").arg(&self.output);
        command
    }

    fn course_form(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.arg("-i").arg(&self.input).arg("-o").arg(&self.output);
        command
    }
}

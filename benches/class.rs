//! Times the real `snake grade` on classes of several sizes, and checks each score.
//!
//! `cargo bench --bench class -- 20 100` chooses the sizes. Time is linear if the time for each
//! submission stays the same, and memory is flat if the heap does.

#[path = "../tests/c_project/mod.rs"]
mod c_project;
#[path = "boards/heap.rs"]
mod heap;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use heap::anonymous_bytes;

const SIZES: [usize; 2] = [100, 1000];
/// Each run of this many submissions is the same mix.
const MIX: usize = 20;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised, where the times would mean nothing.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let chosen = Vec::from_iter(std::env::args().filter_map(|argument| argument.parse().ok()));
    println!("| submissions | time | each | in sanitizer builds | our peak heap |");
    println!("|---|---|---|---|---|");
    for &size in if chosen.is_empty() { &SIZES[..] } else { &chosen } {
        let (unit, (time, heap)) = (sanitizer_build_time()?, grade_class(size)?);
        let (seconds, megabytes) = (time.as_secs_f64(), heap / 1_000_000);
        let each = seconds / size as f64;
        let ratio = each / unit.as_secs_f64();
        println!("| {size} | {seconds:.0} s | {each:.2} s | {ratio:.1} | {megabytes} MB |");
    }
    Ok(())
}

/// The median of nine.
fn sanitizer_build_time() -> Result<Duration> {
    let (folder, mut times) = (tempfile::tempdir()?, Vec::new());
    c_project::write("current", &[], folder.path());
    for _ in 0..9 {
        let start = Instant::now();
        ensure!(c_project::sanitizer_build(folder.path()).status()?.success(), "the build failed");
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2])
}

/// Makes the files that students edit differ from everyone else's, so that none comes from the cache.
fn sign(number: usize, folder: &Path) -> Result<()> {
    for name in ["game.c", "state.c", "snake.c", "custom_tests.c"] {
        let paths = [folder.join(name), folder.join("src").join(name)];
        for path in paths.into_iter().filter(|path| path.exists()) {
            fs::write(&path, fs::read_to_string(&path)? + &format!("struct student_{number};\n"))?;
        }
    }
    Ok(())
}

/// Writes submission `number`, and tells whether it deserves full points. `None` is for a mistake
/// in an optional function, which costs points only if a required one suffers from it.
fn write_submission(number: usize, folder: &Path) -> Result<Option<bool>> {
    // A stride with no factor in common with a list's length takes each of its entries in turn.
    let pick = |list: &'static [c_project::Entry]| &list[number * 37 % list.len()];
    let write = |entry: &c_project::Entry| c_project::write(&entry.edition, &[entry], folder);
    match number % MIX {
        0..=2 => c_project::write(c_project::EDITIONS[number % MIX], &[], folder),
        3..=5 => write(pick(c_project::harmless())),
        6..=14 => {
            write(pick(c_project::mistakes()));
            return Ok(None);
        }
        15 | 16 => {
            let later = c_project::unwritten().iter().skip(number % 16);
            c_project::write("current", &Vec::from_iter(later), folder);
        }
        17 => write(c_project::entry("line-waits-for-newline")),
        18 => write(c_project::entry("load-misses-a-semicolon")),
        _ => fs::create_dir(folder)?,
    }
    Ok(Some(number % MIX <= 5))
}

/// The wall time, and the most anonymous memory that `snake` itself was seen to hold.
fn grade_class(size: usize) -> Result<(Duration, u64)> {
    let class = tempfile::tempdir()?;
    let names = Vec::from_iter((0..size).map(|number| format!("student-{number}")));
    let write = |(number, name)| write_submission(number, &class.path().join(name));
    let deserved = names.iter().enumerate().map(write).collect::<Result<Vec<_>>>()?;

    names
        .iter()
        .enumerate()
        .try_for_each(|(number, name)| sign(number, &class.path().join(name)))?;

    let mut command = Command::new(env!("CARGO_BIN_EXE_snake"));
    command.args(["grade", "--csv=scores.csv", "--feedback=feedback", "--json"]).args(&names);
    command.current_dir(class.path()).env("XDG_CACHE_HOME", class.path().join("cache"));
    command.stdout(Stdio::null());
    let (start, mut child, mut heap) = (Instant::now(), command.spawn()?, 0);
    while child.try_wait()?.is_none() {
        heap = heap.max(anonymous_bytes(child.id()).unwrap_or(0));
        sleep(Duration::from_millis(10));
    }
    let time = start.elapsed();

    ensure!(matches!(child.wait()?.code(), Some(0 | 1)), "grading broke down");
    let rows = csv::Reader::from_path(class.path().join("scores.csv"))?.into_records();
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    ensure!(rows.len() == size, "a row is missing");
    for (row, deserves_all) in rows.iter().zip(deserved) {
        let has_all = row[4] == row[5];
        ensure!(deserves_all.is_none_or(|all| all == has_all), "{} got {}", &row[0], &row[4]);
    }
    Ok((time, heap))
}

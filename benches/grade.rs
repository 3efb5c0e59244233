//! Times the real `snake grade` on one project, against one sanitizer build of that project.
//!
//! An argument names another `snake`, such as an earlier release, which gets a column of its own.

#[path = "../tests/c_project/mod.rs"]
mod c_project;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use c_project::{Entry, entry};

const RUNS: usize = 7;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised, where the times would mean nothing.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let project = |name: &str, entries: &[&Entry]| {
        c_project::write("current", entries, &folder.path().join(name));
        folder.path().join(name)
    };
    let finished = project("finished", &[]);
    let begun = project("begun", &Vec::from_iter(&c_project::unwritten()[3..]));
    let wrong_tick =
        project("wrong-tick", &[entry("update-leaves-live-set"), entry("unwritten-main")]);
    let overflow = project("overflow", &[entry("snakes-at-most-a-thousand")]);
    let hanging = project("hanging", &[]);
    hang_everywhere(&hanging)?;

    let mut snakes = vec![env!("CARGO_BIN_EXE_snake").to_owned()];
    snakes.extend(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    let mut build = c_project::sanitizer_build(&finished);
    let others = String::from_iter(snakes[1..].iter().map(|snake| format!(" {snake} |")));
    println!("| run | one sanitizer build | `snake grade` | ratio |{others}");
    println!("|---|---|---|{}", "---|".repeat(snakes.len()));
    for (name, project, is_cached, flags, code) in [
        ("a finished project, nothing cached", &finished, false, "", 0),
        ("again, after an edit to `game.c`", &finished, true, "", 0),
        ("`--only is_tail`, after an edit", &finished, true, "--only is_tail", 0),
        ("with only tasks 1 to 3 written, after an edit", &begun, true, "", 1),
        ("with a wrong tick and no `main`, after an edit", &wrong_tick, true, "", 1),
        ("with room for only 1,000 snakes, after an edit", &overflow, true, "", 1),
        ("with an endless loop in every function, after an edit", &hanging, true, "", 1),
    ] {
        let mut builds = Vec::new();
        let mut grades = vec![Vec::new(); snakes.len()];
        for _ in 0..RUNS {
            edit(project)?;
            builds.push(seconds(&mut build, 0)?);
            for (index, snake) in snakes.iter().enumerate() {
                let cache = folder.path().join(format!("cache-{index}"));
                if !is_cached && cache.exists() {
                    fs::remove_dir_all(&cache)?;
                }
                let mut grade = Command::new(snake);
                grade.arg("grade").arg(project).args(flags.split_whitespace());
                grade.env("XDG_CACHE_HOME", &cache).stdout(Stdio::null());
                grades[index].push(seconds(&mut grade, code)?);
            }
        }
        let built = median(builds);
        let graded = Vec::from_iter(grades.into_iter().map(median));
        let others = String::from_iter(graded[1..].iter().map(|time| format!(" {time:.2} s |")));
        let ratio = graded[0] / built;
        println!("| {name} | {built:.2} s | {:.2} s | {ratio:.1} |{others}", graded[0]);
    }
    Ok(())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Adds a declaration to `game.c`, so that it has to be compiled again.
fn edit(project: &Path) -> Result<()> {
    let path = project.join("src/game.c");
    Ok(fs::write(&path, fs::read_to_string(&path)? + "struct edited;\n")?)
}

fn seconds(command: &mut Command, code: i32) -> Result<f64> {
    let start = Instant::now();
    ensure!(command.status()?.code() == Some(code), "{command:?} did not exit with {code}");
    Ok(start.elapsed().as_secs_f64())
}

/// Puts an endless loop at the start of each function that students write.
fn hang_everywhere(project: &Path) -> Result<()> {
    for name in ["game.c", "snake.c", "custom_tests.c"] {
        let path = project.join("src").join(name);
        let with_loop = |line: &str| {
            let starts_function = line.ends_with(") {") && !line.starts_with(' ');
            format!("{line}{}\n", if starts_function { " while (1) {}" } else { "" })
        };
        fs::write(&path, String::from_iter(fs::read_to_string(&path)?.lines().map(with_loop)))?;
    }
    Ok(())
}

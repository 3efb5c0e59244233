//! Times the real `snake grade` on one project, against one sanitizer build of that project.

#[path = "../tests/c_project/mod.rs"]
mod c_project;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

const RUNS: usize = 5;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised, where the times would mean nothing.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let [finished, overflow, hanging] =
        ["finished", "overflow", "hanging"].map(|name| folder.path().join(name));
    c_project::write("current", &[], &finished);
    c_project::write("current", &[c_project::entry("snakes-at-most-a-thousand")], &overflow);
    c_project::write("current", &[], &hanging);
    hang_everywhere(&hanging)?;

    let mut build = c_project::sanitizer_build(&finished);
    println!("| run | one sanitizer build | `snake grade` | ratio |\n|---|---|---|---|");
    let cache = folder.path().join("cache");
    for (name, project, is_cached, flags, code) in [
        ("a finished project, nothing cached", &finished, false, "", 0),
        ("again, after an edit to `game.c`", &finished, true, "", 0),
        ("`--only is_tail`, after an edit", &finished, true, "--only is_tail", 0),
        ("with room for only 1,000 snakes, after an edit", &overflow, true, "", 1),
        ("with an endless loop in every function, after an edit", &hanging, true, "", 1),
    ] {
        let mut grade = Command::new(env!("CARGO_BIN_EXE_snake"));
        grade.arg("grade").arg(project).args(flags.split_whitespace());
        grade.env("XDG_CACHE_HOME", &cache).stdout(Stdio::null());
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..RUNS {
            if !is_cached && cache.exists() {
                fs::remove_dir_all(&cache)?;
            }
            edit(project)?;
            times[0].push(seconds(&mut build, 0)?);
            times[1].push(seconds(&mut grade, code)?);
        }
        let [built, graded] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[RUNS / 2]
        });
        println!("| {name} | {built:.2} s | {graded:.2} s | {:.1} |", graded / built);
    }
    Ok(())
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

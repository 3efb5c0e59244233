//! What is different on Windows.

use std::os::windows::process::CommandExt;

use crate::support::{Run, SNAKE, Sandbox, assert_says, project_path, stand_in};

#[test]
fn an_exception_is_a_crash() {
    let run = Sandbox::new().judge(&["test", "--filter", "inner-wall-kills"], "aborts-on-death");
    assert_says(run.exits(1), &["crashed", "an abort or a buffer overrun (0xC0000409)"]);
}

#[test]
fn a_printed_command_runs_in_cmd() {
    let sandbox = Sandbox::new();
    let program = r".\it's mine & ours.exe";
    std::fs::copy(stand_in(), sandbox.path(program)).unwrap();
    let mut fuzz = sandbox.command(SNAKE);
    let first = Run::of(fuzz.args(["fuzz", "--", program]).env("BUG", "aborts-on-death"), b"");
    let arguments = first.exits(1).lines().find_map(|line| line.strip_prefix("  snake ")).unwrap();

    let mut cmd = sandbox.command("cmd");
    let snake = std::path::absolute(SNAKE).unwrap();
    cmd.raw_arg(format!(r#"/s /c ""{}" {arguments}""#, snake.display()))
        .env("BUG", "aborts-on-death");
    assert_says(Run::of(&mut cmd, b"").exits(1), &["0xC0000409"]);
}

#[test]
fn grade_points_to_wsl() {
    let project = project_path("tests/c_project/current");
    Sandbox::new().snake(&["grade", project.to_str().unwrap()]).refuses(&["WSL"]);
}

//! What is different on Windows.

use std::os::windows::process::CommandExt;

use crate::support::{Run, SNAKE, Sandbox, assert_says, project_path, stand_in};

#[test]
fn an_exception_is_a_crash_and_minus_one_is_an_exit_code() {
    let sandbox = Sandbox::new();
    let one_case = ["test", "--filter", "inner-wall-kills"];
    let run = sandbox.judge(&one_case, "aborts-on-death");
    assert_says(run.exits(1), &["crashed", "an abort or a buffer overrun (0xC0000409)"]);
    for (code, ending) in [(0xC000_0005_u32.cast_signed(), "an access violation"), (-1, "code -1")]
    {
        sandbox.write("exit.cmd", format!("@exit {code}\r\n"));
        let run = sandbox.snake(&[&one_case[..], &["--", "cmd", "/c", "exit.cmd"]].concat());
        assert_says(run.exits(1), &[ending]);
    }
}

#[test]
fn a_printed_command_runs_in_cmd() {
    let sandbox = Sandbox::new();
    let program = r".\it's mine & ours.exe";
    std::fs::copy(stand_in(), sandbox.path(program)).unwrap();
    let mut fuzz = sandbox.command(SNAKE);
    let first = Run::of(fuzz.args(["fuzz", "--", program]).env("BUG", "one-fruit"), b"");
    let arguments = first.exits(1).lines().find_map(|line| line.strip_prefix("  snake ")).unwrap();

    let mut cmd = sandbox.command("cmd");
    let snake = std::path::absolute(SNAKE).unwrap();
    cmd.raw_arg(format!(r#"/s /c ""{}" {arguments}""#, snake.display())).env("BUG", "one-fruit");
    assert_says(Run::of(&mut cmd, b"").exits(1), &["wrong output"]);
}

#[test]
fn grade_points_to_wsl() {
    let project = project_path("tests/c_project/current");
    Sandbox::new().snake(&["grade", project.to_str().unwrap()]).refuses(&["WSL"]);
}

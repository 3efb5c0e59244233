//! The `snake` command: parse the arguments, run a command, and turn its result into an exit code.

mod commands;
mod os;
mod picture;
mod play;
mod report;
mod runner;
mod view;

use std::process::ExitCode;

use commands::{MissingCourseInput, Outcome};

fn main() -> ExitCode {
    os::platform::report_oversized_files_as_errors();
    match commands::run(std::env::args_os().collect()) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::from(1),
        Ok(Outcome::Trouble) => ExitCode::from(2),
        Err(error) if view::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            view::message::error(&error);
            ExitCode::from(if error.is::<MissingCourseInput>() { 255 } else { 2 })
        }
    }
}

//! The `snake` command: parse the arguments, run a command, and turn its result into an exit code.

mod commands;
mod formats;
mod grade;
mod memory_error;
mod os;
mod pairs;
mod picture;
mod play;
mod process;
mod testing;
mod view;

use std::process::ExitCode;

use commands::MissingCourseInput;

fn main() -> ExitCode {
    os::platform::report_oversized_files_as_errors();
    match commands::run(std::env::args_os().collect()) {
        Ok(kind) => ExitCode::from(kind as u8),
        Err(error) if view::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            view::message::error(&error);
            ExitCode::from(if error.is::<MissingCourseInput>() { 255 } else { 2 })
        }
    }
}

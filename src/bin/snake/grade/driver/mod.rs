//! The driver: the C in `c/` that calls the student's functions, and the Rust that talks to it.
//!
//! `glue` joins it to a project. `script` writes its input, and `record` reads its output.

mod executables;
pub mod glue;
mod lines;
pub mod record;
mod script;

pub use executables::{Driver, Executables, executable};

macro_rules! with_text {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("c/", $name)))),*]
    };
}

/// Each of the driver's files, with its text.
pub const FILES: [(&str, &str); 10] = with_text! {
    "call.c" "driver.c" "heap.c" "leaks.c" "libc.c"
    "prelude.h" "record.c" "script.c" "state.c" "stop.c"
};

//! The driver: the C in `c/` that calls the student's functions, and the Rust that talks to it.
//!
//! `glue` joins the driver to a project. `script` writes its input, and `record` reads its output.
//! `trace` follows a failed call statement by statement. `program` runs the real program instead.

mod debugger;
pub mod glue;
mod imports;
mod libraries;
mod lines;
mod program;
pub mod record;
mod script;
pub mod trace;

pub use libraries::{Driver, EXIT_TROUBLE, Libraries, Library};
pub use program::{Ending, Program};

/// The C for a real program that makes temporary files.
pub const OWN_TMP: &str = include_str!("c/own_tmp.c");

macro_rules! with_text {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("c/", $name)))),*]
    };
}

/// Each of the driver's files, with its text.
pub const FILES: [(&str, &str); 20] = with_text! {
    "blocks.c" "call.c" "cases.c" "changes.c" "crash.c" "driver.c" "hang.c" "heap.c" "leaks.c"
    "libc.c" "library.c" "probe.h" "program.c" "record.c" "script.c" "shim.c" "shim.h" "state.c"
    "trace.c" "wrapped.h"
};

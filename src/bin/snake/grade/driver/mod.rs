//! The driver: the C in `c/` that calls the student's functions, and the Rust that talks to it.
//!
//! `glue` joins it to a project. `script` writes its input, and `record` reads its output.
//! `trace` is for the second look at a call that has failed.

mod debugger;
pub mod glue;
mod libraries;
mod lines;
pub mod record;
mod script;
pub mod trace;

pub use libraries::{Driver, Libraries, Library};

macro_rules! with_text {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("c/", $name)))),*]
    };
}

/// Each of the driver's files, with its text.
pub const FILES: [(&str, &str); 16] = with_text! {
    "call.c" "cases.c" "crash.c" "driver.c" "hang.c" "heap.c" "leaks.c" "libc.c"
    "library.c" "record.c" "script.c" "shim.c" "shim.h" "state.c" "trace.c" "wrapped.h"
};

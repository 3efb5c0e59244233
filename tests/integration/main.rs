//! Tests of the `snake` command and of the library's public interface, in one binary.

mod blame;
mod boards;
mod bots;
#[path = "../c_project/mod.rs"]
mod c_project;
mod check;
#[cfg(unix)]
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod conventions;
mod diff;
#[cfg(unix)]
mod docs;
mod engine;
mod faults;
mod fuzz;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod gradescope;
#[cfg(target_os = "linux")]
mod memory;
mod model;
mod new;
#[cfg(unix)]
mod output;
mod pairs;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod pty;
mod puzzles;
mod render;
mod saved_forms;
mod show;
mod solutions;
#[cfg(unix)]
mod submission;
mod support;
mod test;
mod update;
#[cfg(windows)]
mod windows;

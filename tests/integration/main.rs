//! Tests of the `snake` command and of the library's public interface, in one binary.

#[path = "../c_project/mod.rs"]
mod c_project;
mod commands;
mod engine;
#[cfg(unix)]
mod grade;
mod support;
mod testing;

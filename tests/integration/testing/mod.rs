//! `snake test` and `snake fuzz`.

mod blame;
mod fuzz;
#[cfg(target_os = "linux")]
mod memory;
mod pairs;
mod solutions;
mod test;

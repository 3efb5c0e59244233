//! What `check`, `show`, `diff`, `test` and `fuzz` print.

pub mod comparison;
pub mod json;
pub mod lint;
pub mod overview;
mod panel;
mod reports;
pub mod results;
pub mod verdict;

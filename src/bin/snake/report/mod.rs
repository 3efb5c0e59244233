//! What `check`, `show`, `diff`, `test` and `fuzz` print, for people and for other programs.

mod answer;
pub mod class;
pub mod comparison;
pub mod formats;
pub mod grade;
pub mod json;
pub mod lint;
pub mod outcome;
pub mod overview;
mod panel;
pub mod results;

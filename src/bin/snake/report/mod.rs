//! What `grade` prints.

pub mod class;
pub mod grade;

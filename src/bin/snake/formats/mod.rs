//! One writer for each format that other programs read.

pub mod csv;
pub mod gradescope;
pub mod json;
pub mod junit;

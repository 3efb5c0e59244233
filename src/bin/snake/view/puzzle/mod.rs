//! What `snake puzzle` prints besides the answer.

pub mod fault;
pub mod trace;

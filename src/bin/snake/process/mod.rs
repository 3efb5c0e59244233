//! Starting other programs, keeping them within limits, and running several jobs at once.

pub mod child;
pub mod confinement;
pub mod executable;
pub mod pool;
pub mod reexec;

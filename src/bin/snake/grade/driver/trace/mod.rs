//! Tracing a call: `probes` adds C to the student's functions, and makes an `outline` of them. The
//! driver's `trace.c` then records an `event` for each probe that runs.

mod event;
mod expressions;
mod outline;
mod probes;
mod snippets;

pub use event::{EventKind, Trace, TraceEvent, ValueType};
pub use outline::{Form, Outline, Probe, ProbeRole, Statement, StatementKind};
pub use probes::with_probes;
pub(super) use snippets::DECLARATIONS;

//! The cases for `read_line`.

use std::sync::Arc;

use crate::judge::count;
use crate::judge::functions::case::{Call, Case, Step};
use crate::judge::functions::examine::Examiner;
use crate::judge::functions::function::Function;
use crate::judge::functions::sample::edge_sizes;

/// Every length up to this one is tried.
const SHORT: usize = 260;

impl Examiner<'_> {
    /// Lines from the shortest up, since a buffer may be one byte short at one length alone.
    pub(super) fn lines_case(&self) -> Case {
        let lengths = (1..=SHORT).chain(edge_sizes(usize::MAX).filter(|&length| length > SHORT));
        let glyph = |at, length| if at == 0 || at + 1 == length { b'#' } else { b' ' };
        let line = |length| (0..length).map(move |at| glyph(at, length)).chain([b'\n']);
        Case::new(Function::ReadLine, self.read_lines(&lengths.flat_map(line).collect()))
    }

    /// Reads each line of `text`, and then its end.
    pub(super) fn read_lines(&self, text: &Arc<[u8]>) -> Vec<Step> {
        let read = |line: &[u8]| {
            let about = format!("a line of {} and its newline", count(line.len() - 1, "character"));
            Call { text: Some(line.into()), ..Call::new(Function::ReadLine, about) }
        };
        let at_end = Call::new(Function::ReadLine, "a stream that is at its end");
        let calls = text.split_inclusive(|&byte| byte == b'\n').map(read).chain([at_end]);
        let feed =
            Step::Feed { text: Arc::clone(text), is_piped: self.project.interface.has_stdin };
        [feed].into_iter().chain(calls.map(Step::Call)).collect()
    }
}

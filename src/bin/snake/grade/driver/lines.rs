//! From addresses in a library to lines of the project.

use std::ops::Range;
use std::path::Path;

use crate::grade::workspace::{BUILD, project_path};

/// Ranges of addresses in order, each with its file and line.
#[derive(Default)]
pub(super) struct Lines(Vec<(Range<u64>, String, usize)>);

impl Lines {
    /// Without debugging information there are none, and a finding points at its function.
    pub(super) fn of(library: &Path) -> Self {
        let Ok(loader) = addr2line::Loader::new(library) else {
            return Self::default();
        };
        let ranges = loader.find_location_range(0, u64::MAX).into_iter().flatten();
        let mut lines = Vec::from_iter(ranges.filter_map(|(start, length, location)| {
            let file = location.file?;
            let inside = file.split_once(&format!("/{BUILD}/")).map_or(file, |(_, inside)| inside);
            let path = project_path(inside)?;
            Some((
                start..start.saturating_add(length),
                path,
                location.line.filter(|&line| line > 0)? as usize,
            ))
        }));
        lines.sort_by_key(|(range, ..)| range.start);
        Self(lines)
    }

    /// The file and the line.
    pub(super) fn at(&self, address: u64) -> Option<(&str, usize)> {
        let index = self.0.partition_point(|(range, ..)| range.start <= address).checked_sub(1)?;
        let (range, path, line) = &self.0[index];
        range.contains(&address).then_some((path, *line))
    }
}

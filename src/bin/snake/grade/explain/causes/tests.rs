//! Making each entry's example, and grading it.

use std::fs;
use std::num::NonZeroUsize;
use std::process::Command;

use tempfile::TempDir;

use super::{Cause, Example, TABLE};
use crate::grade::explain::tests::{JOBS, beginners_game, project, sources, toolchain};
use crate::grade::pipeline::{Focus, Pipeline};
use crate::os::signals::Interrupts;
use crate::process::pool::in_parallel;

fn make(example: &Example) -> TempDir {
    let edits = match *example {
        Example::Edits(edits) => edits,
        Example::Command(edition, command) => {
            let folder = project(edition);
            let status = Command::new("sh").args(["-c", command]).current_dir(&folder).status();
            assert!(status.unwrap().success(), "{command}");
            return folder;
        }
    };
    let folder = project("current");
    let paths =
        ["game.c", "snake.c", "custom_tests.c"].map(|name| folder.path().join("src").join(name));
    fs::write(&paths[0], beginners_game()).unwrap();
    for (old, new) in edits {
        let mut texts = paths.iter().map(|path| (path, fs::read_to_string(path).unwrap()));
        let (path, text) = texts.find(|(_, text)| text.contains(old)).expect(old);
        fs::write(path, text.replacen(old, new, 1)).unwrap();
    }
    folder
}

#[test]
#[ignore = "takes minutes"]
fn each_example_gets_its_own_cause() {
    let interrupts = &Interrupts::hold().unwrap();
    let toolchain = &toolchain(interrupts);
    let (jobs, focus) = (NonZeroUsize::MIN, Focus::default());
    let pipeline =
        Pipeline { toolchain, jobs, boards: &[], sums: None, deadline: None, focus, interrupts };
    let complaints = in_parallel(TABLE, JOBS, |Cause { name, example, .. }| {
        let folder = make(example);
        let grade = pipeline.grade(&sources(folder.path()))?;
        let of_functions = grade.functions.iter().filter_map(|graded| graded.findings.first());
        let mut findings = grade
            .errors
            .iter()
            .chain(of_functions)
            .chain(&grade.course_errors)
            .chain(&grade.warnings);
        let first = findings.next();
        let found = first.and_then(|first| first.cause).map(|cause| cause.name);
        let message = first.map(|first| &first.message);
        Ok((found != Some(*name)).then(|| format!("{name} got {found:?}: {message:?}")))
    });
    let complaints = Vec::from_iter(complaints.unwrap().into_iter().flatten());
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

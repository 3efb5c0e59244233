//! Whole boards with known answers: ours under `boards/`, and the course's where they are at hand.

use std::fs;
use std::path::{Path, PathBuf};

use snake::Edition;
use snake::judge::Problem;
use snake::judge::boards::Boards;

use crate::support::model::Model;
use crate::support::{Sandbox, outside_data, project_path};

/// Each input in `folder`, with its text and its reference's.
fn pairs(folder: &Path) -> Vec<(PathBuf, String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let pair = |input: PathBuf| {
        let reference = input.to_str()?.strip_suffix("-in.snk")?.to_owned() + "-ref.snk";
        let texts = [&input, Path::new(&reference)].map(|path| fs::read_to_string(path).unwrap());
        let [before, after] = texts;
        Some((input, before, after))
    };
    let pairs: Vec<_> = paths.filter_map(pair).collect();
    assert!(!pairs.is_empty());
    pairs
}

fn assert_every_form_matches(folder: &Path) {
    for (path, before, after) in pairs(folder) {
        let (sandbox, path) = (Sandbox::new(), path.to_str().unwrap());
        sandbox.snake(&["update", path, "-o", "a"]).exits(0);
        sandbox.snake(&["-i", path, "-o", "b"]).exits(0);
        assert!(sandbox.read("a") == after && sandbox.read("b") == after, "{path}");
        for form in ["update", "--stdin"] {
            assert!(sandbox.snake_with_input(&[form], &before).exits(0) == after, "{path}");
        }
    }
}

fn assert_sp22_matches(folder: &Path) {
    for (path, _, after) in pairs(folder) {
        let run = Sandbox::new().snake(&["update", "--edition", "sp22", path.to_str().unwrap()]);
        assert_eq!(run.exits(0), after, "{path:?}");
    }
}

#[test]
fn our_pairs_match() {
    assert_every_form_matches(&project_path("boards"));
    assert_sp22_matches(&project_path("boards/sp22"));
}

#[test]
#[ignore = "needs SNAKE_TEST_DATA"]
fn the_courses_pairs_match() {
    assert_every_form_matches(&outside_data("course/current"));
    assert_sp22_matches(&outside_data("course/sp22"));
}

#[test]
fn the_suite_has_every_pair_obeys_the_model_and_keeps_to_the_contract() {
    for (edition, name, folder) in
        [(Edition::Current, "current", "boards"), (Edition::Sp22, "sp22", "boards/sp22")]
    {
        let suite = Boards { edition, wild: false }.suite();
        for (path, before, _) in pairs(&project_path(folder)) {
            assert!(suite.iter().any(|(_, case)| case.input == before.as_bytes()), "{path:?}");
        }
        for (case_name, case) in suite {
            let mut model =
                Model::from_text(str::from_utf8(&case.input).unwrap(), edition == Edition::Sp22);
            assert!(model.tick() && model.text().as_bytes() == case.expected, "{case_name}");
            Sandbox::new()
                .snake_with_input(&["check", "--strict", "--edition", name], &*case.input)
                .exits(0);
        }
    }
}

//! The names of the course's files.

/// The game's source and header. The first name is that from 2025 on, and the second is older.
pub const GAME_SOURCES: [&str; 2] = ["game.c", "state.c"];
pub const GAME_HEADERS: [&str; 2] = ["game.h", "state.h"];
pub const MAIN: &str = "snake.c";
pub const CUSTOM_TESTS: &str = "custom_tests.c";

/// The course gives these, and links them with the student's files.
pub const FRUIT: &str = "snake_utils.c";
pub const ASSERTS: &str = "asserts.c";
pub const GIVEN_HEADERS: [&str; 4] = ["game.h", "state.h", "snake_utils.h", "asserts.h"];
/// The course gives these too. Each has a `main` of its own.
pub const UNIT_TESTS: &str = "unit_tests.c";
pub const INTERACTIVE: &str = "interactive_snake.c";

pub const MAKEFILE: &str = "Makefile";
/// Lists the MD5 sum of each given file.
pub const HASH_SCRIPT: &str = "tools/check_hashes.py";

/// One of the three files that students edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Game,
    Main,
    Tests,
}

/// Whether students edit the file with this `name`.
pub fn is_edited(name: &str) -> bool {
    GAME_SOURCES.contains(&name) || [MAIN, CUSTOM_TESTS].contains(&name)
}

/// The paths in a project at which the game's source may be, the likeliest first.
pub fn game_paths() -> impl Iterator<Item = String> {
    GAME_SOURCES.into_iter().flat_map(|name| [format!("src/{name}"), name.to_owned()])
}

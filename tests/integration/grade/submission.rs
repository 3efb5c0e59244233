//! Submissions that are quick to grade, because little of them is written.

use std::fs;

use crate::support::{Sandbox, project_path};

pub const PRINT_ROWS: &str =
    "for (unsigned i = 0; i < game->num_rows; i++) fputs(game->board[i], fp);";

/// Waits for a minute in a way that the driver cannot skip, as it does `sleep`.
pub const STALL: &str = "poll(NULL, 0, 60000);";

/// A `game.c` that has only `print_board`, which is worth 8 points, with this `body`.
pub fn game_c(body: &str) -> String {
    let headers =
        "stdio stdlib string signal unistd fcntl poll sys/mman sys/stat sys/socket arpa/inet";
    let includes = String::from_iter(headers.split(' ').map(|it| format!("#include <{it}.h>\n")));
    format!(
        "#define _DEFAULT_SOURCE\n{includes}#include \"game.h\"\nvoid print_board(game_t *game, FILE *fp) {{\n{body}\n}}\n"
    )
}

pub fn game_h() -> String {
    fs::read_to_string(project_path("tests/c_project/current/src/game.h")).unwrap()
}

impl Sandbox {
    /// Writes [`game_c`] and its header.
    pub fn submit(&self, folder: &str, body: &str) -> &Self {
        self.write(&format!("{folder}/game.c"), game_c(body));
        self.write(&format!("{folder}/game.h"), game_h())
    }

    /// The rows of a CSV file, without its header.
    pub fn rows(&self, name: &str) -> Vec<Vec<String>> {
        let rows = csv::Reader::from_path(self.path(name)).unwrap().into_records();
        rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
    }
}

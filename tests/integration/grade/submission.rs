//! Submissions that are quick to grade, because little of them is written.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{Sandbox, project_path};

pub const PRINT_ROWS: &str =
    "for (unsigned i = 0; i < game->num_rows; i++) fputs(game->board[i], fp);";

/// The end of the remark on a submission that has only the game.
pub const LACKS: &str = "no snake.c; no custom_tests.c";

/// Waits for a minute in a way that the driver cannot skip, as it does `sleep`.
pub const STALL: &str = "poll(NULL, 0, 60000);";

/// A `game.c` that has only `print_board`, which is worth 8 points, with this `body`.
pub fn game_c(body: &str) -> String {
    let headers =
        "stdio stdlib string signal unistd fcntl poll sys/mman sys/stat sys/socket arpa/inet";
    let includes =
        String::from_iter(headers.split(' ').map(|name| format!("#include <{name}.h>\n")));
    format!(
        "#define _DEFAULT_SOURCE\n{includes}#include \"game.h\"\nvoid print_board(game_t *game, FILE *fp) {{\n{body}\n}}\n"
    )
}

pub fn game_h() -> String {
    fs::read_to_string(project_path("tests/c_project/current/src/game.h")).unwrap()
}

/// A zip of `files`. One whose text is `link to PATH` is a link.
pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (path, bytes) in files {
        if let Some(target) = bytes.as_ref().strip_prefix(b"link to ") {
            zip.add_symlink(*path, String::from_utf8_lossy(target), options).unwrap();
        } else {
            zip.start_file(*path, options).unwrap();
            zip.write_all(bytes.as_ref()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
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

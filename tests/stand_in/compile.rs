//! Compiling the stand-in, for the tests and the benchmark.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

/// The program in `main.rs`, compiled on first use. `STAND_IN` names one that is built already,
/// for tests that run where there is no compiler.
pub fn stand_in() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        if let Ok(path) = std::env::var("STAND_IN") {
            return path;
        }
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let name = format!("stand-in{}", std::env::consts::EXE_SUFFIX);
        let built = folder.path().join(&name);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-O", "-o"]).arg(&built);
        assert!(
            rustc
                .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand_in/main.rs"))
                .status()
                .unwrap()
                .success()
        );
        // Another test process may be running the old one.
        let path = folder.path().with_file_name(name);
        fs::rename(built, &path).unwrap();
        path.into_os_string().into_string().unwrap()
    });
    &PATH
}

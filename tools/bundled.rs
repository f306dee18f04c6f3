//! The games, mods and libraries inside the binary.

use gridwright::internal::{Files, Project};
use include_dir::{Dir, include_dir};

static CONTENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static MODS: Dir = include_dir!("$CARGO_MANIFEST_DIR/mods");
// The rest of `tests` is the engine's own, and has no place in the binary.
static BOMBERMAN_TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/bomberman");
static BRIDGE_TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/bridge");
static DRAGON_TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/dragon");
static PACMAN_TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/pacman");
static STEALTH_TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/stealth");

/// Returns the bundled games, mods and library as a project.
pub fn project() -> Project {
    let folders = [
        ("content", &CONTENT),
        ("scripts", &SCRIPTS),
        ("mods", &MODS),
        ("tests/bomberman", &BOMBERMAN_TESTS),
        ("tests/bridge", &BRIDGE_TESTS),
        ("tests/dragon", &DRAGON_TESTS),
        ("tests/pacman", &PACMAN_TESTS),
        ("tests/stealth", &STEALTH_TESTS),
    ];
    let mut files = Files::new();
    for (name, folder) in folders {
        for (path, bytes) in files_in(folder) {
            files.insert(format!("{name}/{path}"), bytes);
        }
    }
    Project::from_files(files)
}

/// Returns everything in and below an embedded folder, by its path from there.
pub fn files_in(folder: &Dir) -> Files {
    let mut files = Files::new();
    for file in folder.files() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        files.insert(path, file.contents().into());
    }
    for inner in folder.dirs() {
        files.extend(files_in(inner));
    }
    files
}

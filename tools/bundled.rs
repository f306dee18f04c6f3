//! The games, mods and libraries inside the binary.

use gridwright::internal::{Files, Project};
use include_dir::{Dir, include_dir};

static FOLDERS: [(&str, Dir); 4] = [
    ("content", include_dir!("$CARGO_MANIFEST_DIR/content")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("tests", include_dir!("$CARGO_MANIFEST_DIR/tests")),
    ("mods", include_dir!("$CARGO_MANIFEST_DIR/mods")),
];

pub fn project() -> Project {
    Project::from_files(
        FOLDERS
            .iter()
            .flat_map(|(name, folder)| files(name, folder)),
    )
}

/// Everything in a folder, by its path under `name`.
pub fn files(name: &str, folder: &Dir) -> Files {
    let own = folder.files().map(|file| {
        (
            format!("{name}/{}", file.path().display()).replace('\\', "/"),
            file.contents().into(),
        )
    });
    own.chain(folder.dirs().flat_map(|inner| files(name, inner)))
        .collect()
}

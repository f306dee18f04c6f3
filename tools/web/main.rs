//! The web runtime. Its one argument is a [`Task`] as JSON, and its files are Emscripten's.

use gridwright::Fault;
use gridwright::internal::{
    DataFolder, OnDifference, Opening, PackedGame, Places, Plan, Presence, Project, Replay,
    open_window,
};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

#[derive(Deserialize)]
enum Task {
    /// Opens the window on a packed game.
    Play {
        archive: PathBuf,
        data: PathBuf,
        /// More mods to switch on, from the data folder.
        mods: Vec<String>,
        /// A replay to watch in place of the game.
        replay: Option<PathBuf>,
    },
    /// Plays a replay to its end, which checks its hashes.
    Verify(PathBuf),
}

fn main() -> ExitCode {
    let argument = std::env::args().nth(1).unwrap_or_default();
    let result = match serde_json::from_str(&argument) {
        Ok(Task::Play {
            archive,
            data,
            mods,
            replay,
        }) => play(&archive, data, mods, replay.as_deref()),
        Ok(Task::Verify(replay)) => verify(&replay),
        Err(cause) => Err(Fault::new(format!(
            "the runtime's task cannot be read: {cause}"
        ))),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("{fault}");
            ExitCode::FAILURE
        }
    }
}

fn play(
    archive: &Path,
    data: PathBuf,
    mods: Vec<String>,
    replay: Option<&Path>,
) -> Result<(), Fault> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    let bytes = std::fs::read(archive).map_err(|cause| Fault::in_file(archive.display(), cause))?;
    let packed = PackedGame::read("the game", &bytes)?;
    let opening = match (replay, packed.selection) {
        (Some(path), _) => watch(path)?,
        (None, Some(mut selection)) => {
            selection.mods.extend(mods);
            Opening::Play(Box::new(Plan {
                selection,
                ..Plan::default()
            }))
        }
        (None, None) => Opening::Launcher,
    };
    let places = Places {
        project: packed.project.or(Project::new(&data)),
        root: data.clone(),
        data: DataFolder(data),
    };
    let presence = Presence {
        has_workbench: packed.has_workbench,
        ..Presence::default()
    };
    open_window(places, presence, opening, &IS_INTERRUPTED)
}

fn watch(path: &Path) -> Result<Opening, Fault> {
    let replay = Replay::read(path)?;
    Ok(Opening::Play(Box::new(Plan {
        selection: replay.selection()?,
        session: Some(replay.open_with(OnDifference::GoOn)?),
        ..Plan::default()
    })))
}

fn verify(path: &Path) -> Result<(), Fault> {
    let mut session = Replay::read(path)?.open()?;
    while !session.is_at_end() {
        session.advance()?;
        session.take_effects();
    }
    println!("{:016x}", session.hash()?);
    Ok(())
}

//! Finding the runtimes, which are the engine built with no game in it.

use super::system::System;
use crate::Fault;
use crate::format::ENGINE_VERSION;
use std::fs;
use std::path::{Path, PathBuf};

/// Every player has this text in its file, which tells its version on any system.
pub fn player_mark() -> &'static str {
    concat!("Gridwright ", env!("CARGO_PKG_VERSION"), " player")
}

fn this_program() -> PathBuf {
    std::env::current_exe().unwrap_or_default()
}

/// A runtime's folder is beside the program, or one folder up, as it is under `target`.
fn folders_of(runtime: &str) -> Vec<PathBuf> {
    if let Some(chosen) = std::env::var_os("GRIDWRIGHT_RUNTIMES") {
        return vec![Path::new(&chosen).join(runtime)];
    }
    let program = this_program();
    let near = program.ancestors().skip(1).take(2);
    near.map(|folder| folder.join("runtimes").join(runtime))
        .collect()
}

fn missing(runtime: &str, how_to_build: &str) -> Fault {
    Fault::new(format!(
        "there is no {runtime} runtime for Gridwright {ENGINE_VERSION}; use a release archive, \
         which has it, or {how_to_build}"
    ))
}

const RUN_THE_SCRIPT: &str =
    "run tools/runtimes in the repository and set GRIDWRIGHT_RUNTIMES to its target/runtimes";

/// Returns the folder of the web runtime. Fails with the way to get it.
pub(super) fn find_web_runtime() -> Result<PathBuf, Fault> {
    let is_ours = |folder: &PathBuf| {
        fs::read_to_string(folder.join("version")).is_ok_and(|text| text.trim() == ENGINE_VERSION)
    };
    let found = folders_of("web").into_iter().find(is_ours);
    found.ok_or_else(|| missing("web", RUN_THE_SCRIPT))
}

/// Returns the program that plays a packed game on a system. Fails with the way to get it.
pub(super) fn read_player(system: System) -> Result<Vec<u8>, Fault> {
    let name = match system {
        System::Windows => "gridwright-player.exe",
        System::Linux | System::MacOs => "gridwright-player",
    };
    let folders = folders_of(&system.target_name());
    let mut paths: Vec<_> = folders.iter().map(|folder| folder.join(name)).collect();
    if system == System::THIS {
        // Cargo builds and installs the two programs side by side.
        paths.insert(0, this_program().with_file_name(name));
    }
    for path in paths {
        if let Ok(bytes) = fs::read(path)
            && memchr::memmem::find(&bytes, player_mark().as_bytes()).is_some()
        {
            return Ok(bytes);
        }
    }
    let how_to_build = if system == System::THIS {
        format!("put {name} beside this program; `cargo build --release` makes both")
    } else if system == System::Windows {
        RUN_THE_SCRIPT.into()
    } else {
        let folder = system.target_name();
        format!("build {name} on {system} and put it into runtimes/{folder} beside this program")
    };
    Err(missing(&system.to_string(), &how_to_build))
}

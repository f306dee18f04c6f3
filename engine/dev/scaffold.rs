//! Writing a new game or mod, or a bundled one, into a project's folder.

use crate::Fault;
use crate::content::Source;
use crate::fault::unknown;
use crate::packs::{Files, Pack, Project, Role};
use crate::runtime::write_atomically;
use crate::script::compile;
use std::path::Path;

/// Writes a game from a template, and returns the paths of its files under `root`.
///
/// In the template's paths and text, `NAME`, `GAME` and `TITLE` are filled in. Fails, and writes
/// nothing, if the name is not a plain one or is taken.
pub fn new_game(
    project: &Project,
    root: &Path,
    name: &str,
    template: &Files,
) -> Result<Vec<String>, Fault> {
    check_name(project, name)?;
    let pack = Pack::new(name, Role::Game, fill_in(template, name, name));
    write_pack(root, &pack)
}

/// Writes a mod for a game as [`new_game`] writes a game. It also fails if there is no such game.
pub fn new_mod(
    project: &Project,
    root: &Path,
    name: &str,
    game: &str,
    template: &Files,
) -> Result<Vec<String>, Fault> {
    check_name(project, name)?;
    project.game(game)?;
    let pack = Pack::new(name, Role::Mod, fill_in(template, name, game));
    write_pack(root, &pack)
}

/// Copies a game, a mod or `lib` out of `bundled`, and returns the paths of its files under `root`.
///
/// Fails, and writes nothing, if there is no such thing or one of its files exists.
pub fn export(bundled: &Project, root: &Path, name: &str) -> Result<Vec<String>, Fault> {
    let games = bundled.games();
    let mods = bundled.mods();
    let pack = if games.contains(name) {
        bundled.game(name)?
    } else if mods.contains(name) {
        bundled.find_mod(name)?
    } else if name == "lib" {
        bundled.library()?
    } else {
        let names = games.iter().chain(&mods).map(String::as_str);
        return Err(Fault::new(unknown("bundled game or mod", name, names)));
    };
    write_pack(root, &pack)
}

/// Fails unless a new game or mod may have a name.
pub(super) fn check_name(project: &Project, name: &str) -> Result<(), Fault> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
    // The compiler knows the keywords, and that a name cannot be empty or begin with a digit.
    let declaration = Source {
        path: String::new(),
        pack: String::new(),
        text: format!("local {name} = 1"),
    };
    if !name.bytes().all(is_plain) || compile(&declaration, false).is_err() {
        return Err(Fault::new(format!(
            "{name:?} cannot be a name in Lua; write one like short_fuses, of a to z, digits and _"
        )));
    }
    if name == "lib" || project.games().contains(name) || project.mods().contains(name) {
        return Err(Fault::new(format!(
            "the name {name} is taken by a game, a mod or the library; choose another"
        )));
    }
    Ok(())
}

/// The name must have passed `check_name`.
fn fill_in(template: &Files, name: &str, game: &str) -> Files {
    let (initial, rest) = name.split_at(1);
    let title = initial.to_uppercase() + &rest.replace('_', " ");
    let fill = |text: &str| {
        text.replace("TITLE", &title)
            .replace("GAME", game)
            .replace("NAME", name)
    };
    let mut files = Files::new();
    for (path, bytes) in template {
        let text = fill(&String::from_utf8_lossy(bytes));
        files.insert(fill(path), text.into_bytes().into());
    }
    files
}

fn write_pack(root: &Path, pack: &Pack) -> Result<Vec<String>, Fault> {
    let paths: Vec<String> = pack.files.keys().map(|file| pack.path(file)).collect();
    if let Some(path) = paths.iter().find(|path| root.join(path).exists()) {
        let message = "this file exists, so nothing was written";
        return Err(Fault::in_file(path, message));
    }
    for (path, bytes) in paths.iter().zip(pack.files.values()) {
        write_atomically(&root.join(path), bytes)?;
    }
    Ok(paths)
}

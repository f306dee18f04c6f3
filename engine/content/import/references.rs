//! Finding the files that a map refers to by relative paths.

use crate::content::{ContentFile, Node, is_same_file_name};
use crate::fault::{Fault, unknown};
use std::collections::BTreeMap;

/// The files of a game and its mods, by their names. A mod's replace the game's.
pub struct References<'a> {
    files: BTreeMap<&'a str, &'a ContentFile>,
    game: &'a str,
}

impl<'a> References<'a> {
    pub fn new(files: &'a [ContentFile]) -> Self {
        let of_game = files.iter().find(|file| !file.is_patch);
        Self {
            files: files.iter().map(|file| (&*file.name, file)).collect(),
            game: of_game.map_or("", |file| &file.pack),
        }
    }

    /// Returns the name in the content folder that a path in a file leads to, unless it leads out.
    ///
    /// The path is followed through the project's folders, as the editor wrote it. So a mod's map
    /// can use the tilesets of the game and of other mods.
    pub fn name(&self, from: &ContentFile, path: &str) -> Option<String> {
        if path.starts_with(['/', '\\']) || path.contains(':') {
            return None;
        }
        let mut parts: Vec<&str> = from.path.split('/').collect();
        parts.pop();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => {
                    parts.pop()?;
                }
                _ => parts.push(part),
            }
        }
        match &parts[..] {
            ["content", game, name @ ..] if *game == self.game => Some(name.join("/")),
            ["mods", _, "content", name @ ..] => Some(name.join("/")),
            _ => None,
        }
    }

    /// Returns the file that a value in another file names, which has one of some extensions.
    ///
    /// Fails at that value if the file is of another format, missing, or outside the content.
    pub fn find(
        &self,
        from: &ContentFile,
        reference: &Node,
        extensions: &[&str],
    ) -> Result<&'a ContentFile, Fault> {
        let path = reference.text()?;
        let (_, extension) = path.rsplit_once('.').unwrap_or_default();
        if !extensions.contains(&extension.to_lowercase().as_str()) {
            return Err(reference.place.fault(format!(
                "{reference} is in a format that is not read here; save it as one of .{}",
                extensions.join(", .")
            )));
        }
        let Some(name) = self.name(from, path) else {
            let folder = from.path.strip_suffix(&from.name).unwrap_or_default();
            let cause = format!("{reference} is outside the content folder");
            return Err(reference.place.fault(cause).note(format!(
                "only files in {folder} go into a game, a mod or a replay; move it there, then \
                 open this file in its editor, point it to the new place and save"
            )));
        };
        let reads_alike = |file: &&&ContentFile| is_same_file_name(file.name.chars(), name.chars());
        let exact = self.files.get(name.as_str());
        match exact.or_else(|| self.files.values().find(reads_alike)) {
            Some(file) => Ok(file),
            None => {
                let known = self.files.keys().copied();
                let cause = unknown(
                    "file",
                    &name,
                    known.filter(|name| name.ends_with(extension)),
                );
                Err(reference.place.fault(cause))
            }
        }
    }
}

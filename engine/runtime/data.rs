//! The user's data folder: profiles, settings, quick saves and replays of failures.

use super::{
    Replay,
    stored::{self, check_version, write_atomically},
};
use crate::{
    Fault,
    content::Source,
    script::{Profile, ProfileEdit},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
};

const PROFILE_FORMAT: u32 = 1;
const SETTINGS_FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Heading {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredProfile {
    format: u32,
    values: Profile,
}

/// What the player has chosen for one game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub mods: Vec<String>,
    /// Mods' settings by `mods.NAME.KEY`, in RON.
    pub values: BTreeMap<String, String>,
    /// By player, from 1, and action: the keys and buttons in place of the game's.
    pub keys: BTreeMap<usize, BTreeMap<String, Vec<String>>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format: u32,
    /// Out of 10.
    pub volume: u8,
    pub is_muted: bool,
    pub is_full_screen: bool,
    pub games: BTreeMap<String, Choices>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: SETTINGS_FORMAT,
            volume: 6,
            is_muted: false,
            is_full_screen: false,
            games: BTreeMap::new(),
        }
    }
}

#[derive(Clone)]
pub struct DataFolder(pub PathBuf);

/// A file's text, if it is there.
fn read_text(path: &Path) -> Result<Option<String>, Fault> {
    path.exists()
        .then(|| {
            Ok(
                Source::decode(&path.display().to_string(), "", &stored::read(path)?)?
                    .text
                    .clone(),
            )
        })
        .transpose()
}

fn damaged(
    path: &Path,
    text: &str,
    (line, column): (usize, usize),
    cause: impl std::fmt::Display,
) -> Fault {
    let fault = Fault::at(
        &path.display().to_string(),
        text,
        line.max(1),
        Some(column.max(1)),
        format!("this file is damaged: {cause}"),
    );
    fault.note("it is left as it is, and nothing is stored until it is mended or moved")
}

impl DataFolder {
    /// The system's place for a user's data.
    pub fn usual() -> Self {
        let folders = directories::ProjectDirs::from("", "", "gridwright");
        Self(folders.map_or_else(
            || std::env::temp_dir().join("gridwright"),
            |folders| folders.data_dir().into(),
        ))
    }

    pub fn quick_save(&self, game: &str) -> PathBuf {
        self.0.join("saves").join(format!("{game}.gwsave"))
    }

    /// Keeps the other copies of the game out between reading a file and writing it.
    fn lock(&self) -> Result<File, Fault> {
        let lock = || {
            std::fs::create_dir_all(&self.0)?;
            let file = File::options()
                .create(true)
                .append(true)
                .open(self.0.join("lock"))?;
            file.lock().map(|()| file)
        };
        lock().map_err(|cause| {
            Fault::in_file(
                self.0.display(),
                format!("cannot use the data folder: {cause}"),
            )
        })
    }

    fn profile_path(&self, game: &str) -> PathBuf {
        self.0.join("profiles").join(format!("{game}.json"))
    }

    pub fn profile(&self, game: &str) -> Result<Profile, Fault> {
        let path = self.profile_path(game);
        let Some(text) = read_text(&path)? else {
            return Ok(Profile::new());
        };
        let wrong = |error: serde_json::Error| {
            damaged(&path, &text, (error.line(), error.column()), &error)
        };
        check_version(
            &path.display().to_string(),
            "profile",
            serde_json::from_str::<Heading>(&text)
                .map_err(wrong)?
                .format,
            PROFILE_FORMAT,
        )?;
        Ok(serde_json::from_str::<StoredProfile>(&text)
            .map_err(wrong)?
            .values)
    }

    /// Makes the edits to the profile as it is on disk now.
    pub fn edit_profile(&self, game: &str, edits: &[ProfileEdit]) -> Result<(), Fault> {
        let (_lock, before) = (self.lock()?, self.profile(game)?);
        let mut stored = StoredProfile {
            format: PROFILE_FORMAT,
            values: before.clone(),
        };
        for edit in edits {
            edit.apply(&mut stored.values);
        }
        let write = || {
            write_atomically(
                &self.profile_path(game),
                &serde_json::to_vec_pretty(&stored).unwrap_or_default(),
            )
        };
        if stored.values == before {
            Ok(())
        } else {
            write()
        }
    }

    pub fn settings(&self) -> Result<Settings, Fault> {
        let path = self.0.join("settings.ron");
        let Some(text) = read_text(&path)? else {
            return Ok(Settings::default());
        };
        let wrong = |error: ron::de::SpannedError| {
            damaged(
                &path,
                &text,
                (error.span.start.line, error.span.start.col),
                error.code,
            )
        };
        check_version(
            &path.display().to_string(),
            "settings file",
            ron::from_str::<Heading>(&text).map_err(wrong)?.format,
            SETTINGS_FORMAT,
        )?;
        ron::from_str(&text).map_err(wrong)
    }

    /// Makes a change to the settings as they are on disk now.
    pub fn edit_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<(), Fault> {
        let (_lock, mut settings) = (self.lock()?, self.settings()?);
        change(&mut settings);
        let text = ron::ser::to_string_pretty(&settings, Default::default()).unwrap_or_default();
        write_atomically(&self.0.join("settings.ron"), text.as_bytes())
    }

    /// Writes a replay that leads to a fault, and adds to the fault where it is.
    pub fn keep_failure(&self, fault: Fault, game: &str, replay: &Replay) -> Fault {
        let name = format!(
            "{game}-{:08x}.gwreplay",
            xxhash_rust::xxh3::xxh3_64(fault.to_string().as_bytes()) as u32
        );
        let path = self.0.join("failures").join(name);
        match replay.write(&path) {
            Ok(()) => fault.note(format!("a replay of it is in {}", path.display())),
            Err(cause) => fault.note(format!(
                "no replay was written to {}: {}",
                path.display(),
                cause.message()
            )),
        }
    }
}

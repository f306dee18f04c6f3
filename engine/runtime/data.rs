//! The user's data folder: profiles, settings, quick saves, slots and replays of failures.

use super::disk::{self, write_atomically};
use super::replay::Replay;
use super::settings::Settings;
use crate::content::Source;
use crate::fault::Fault;
use crate::format::text_files;
use crate::script::{Profile, ProfileEdit};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

const SAVES: &str = "saves";
const SLOTS: &str = "slots";
const PROFILES: &str = "profiles";
const FAILURES: &str = "failures";
const RECOVERY: &str = "recovery";
const GIFS: &str = "gifs";

/// The oldest replays of failures are removed when there are more than this, or larger together.
const FAILURE_REPLAYS: usize = 50;
const FAILURE_REPLAY_BYTES: u64 = 256 << 20;

/// The folder of what belongs to the player. Several running copies of the engine may share it.
#[derive(Clone)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    /// Returns the system's place for a user's data.
    pub fn usual() -> Self {
        Self::of_program("gridwright")
    }

    /// Returns the place for the data of a packed game, which shares nothing with other games.
    pub fn of_packed_game(game: &str) -> Self {
        Self::of_program(&format!("gridwright-{game}"))
    }

    fn of_program(name: &str) -> Self {
        match directories::ProjectDirs::from("", "", name) {
            Some(folders) => Self(folders.data_dir().into()),
            None => Self(std::env::temp_dir().join(name)),
        }
    }

    /// Returns the path of a game's quick save.
    pub fn quick_save(&self, game: &str) -> PathBuf {
        self.0.join(SAVES).join(format!("{game}.gwsave"))
    }

    pub(super) fn slot_folder(&self, game: &str) -> PathBuf {
        self.0.join(SLOTS).join(game)
    }

    fn profile_path(&self, game: &str) -> PathBuf {
        self.0.join(PROFILES).join(format!("{game}.json"))
    }

    fn settings_path(&self) -> PathBuf {
        self.0.join("settings.ron")
    }

    pub(super) fn recovery_folder(&self) -> PathBuf {
        self.0.join(RECOVERY)
    }

    /// Keeps the other copies of the engine out until the result is dropped.
    pub(super) fn lock(&self) -> Result<File, Fault> {
        let unusable = |cause| self.unusable(cause);
        let file = disk::open_lock_file(&self.0.join("lock")).map_err(unusable)?;
        disk::lock(&file).map_err(unusable)?;
        Ok(file)
    }

    pub(super) fn unusable(&self, cause: io::Error) -> Fault {
        Fault::in_file(
            self.0.display(),
            format!("cannot use the data folder: {cause}"),
        )
    }

    /// Removes the temporary files that killed writes have left.
    pub(super) fn remove_abandoned_drafts(&self) {
        disk::remove_abandoned_drafts(&self.0);
        for folder in [SAVES, PROFILES, FAILURES, RECOVERY] {
            disk::remove_abandoned_drafts(&self.0.join(folder));
        }
    }

    /// Reads a game's profile, which is empty at first. Fails if the file is damaged or too new.
    pub fn profile(&self, game: &str) -> Result<Profile, Fault> {
        read_or_default(&self.profile_path(game), text_files::read_profile)
    }

    /// Makes edits to a profile as it is on disk now. Fails if it cannot be read or written, and
    /// then leaves it as it is.
    pub fn edit_profile(&self, game: &str, edits: &[ProfileEdit]) -> Result<(), Fault> {
        let _lock = self.lock()?;
        let before = self.profile(game)?;
        let mut profile = before.clone();
        for edit in edits {
            edit.apply(&mut profile);
        }
        if profile == before {
            return Ok(());
        }
        let text = text_files::write_profile(profile);
        write_atomically(&self.profile_path(game), text.as_bytes())
    }

    /// Reads the settings. Fails if the file is damaged or too new.
    pub fn settings(&self) -> Result<Settings, Fault> {
        read_or_default(&self.settings_path(), text_files::read_settings).map(Settings::from)
    }

    /// Makes a change to the settings as they are on disk now. Fails if they cannot be read or
    /// written, and then leaves them as they are.
    pub fn edit_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<(), Fault> {
        let _lock = self.lock()?;
        let mut settings = self.settings()?;
        change(&mut settings);
        let text = text_files::write_settings(&settings.into());
        write_atomically(&self.settings_path(), text.as_bytes())
    }

    /// Returns the path of a fault's replay. The same fault gets the same one, and so is kept once.
    pub fn failure_replay(&self, fault: &Fault, game: &str) -> PathBuf {
        let id = xxh3_64(fault.to_string().as_bytes()) as u32;
        self.0
            .join(FAILURES)
            .join(format!("{game}-{id:08x}.gwreplay"))
    }

    /// Returns the path of another file that shows a failure, such as a picture.
    pub fn failure_file(&self, name: &str) -> PathBuf {
        self.0.join(FAILURES).join(name)
    }

    /// Returns a path for a GIF of a game, with the first number that is free.
    pub fn new_gif(&self, game: &str) -> PathBuf {
        let path_of = |number: u64| self.0.join(GIFS).join(format!("{game}-{number}.gif"));
        let mut number = 1;
        while path_of(number).exists() {
            number += 1;
        }
        path_of(number)
    }

    /// Writes a replay that leads to a fault, and adds to the fault where it is, or why not.
    pub fn keep_failure(&self, fault: Fault, game: &str, replay: &Replay) -> Fault {
        let path = self.failure_replay(&fault, game);
        if let Err(cause) = replay.write(&path) {
            let cause = cause.message();
            return fault.note(format!(
                "no replay was written to {}: {cause}",
                path.display()
            ));
        }
        remove_old_replays(&self.0.join(FAILURES), &path);
        fault.note(format!("a replay of it is in {}", path.display()))
    }
}

/// Parses a text file, if it is there.
fn read_or_default<T: Default>(
    path: &Path,
    parse: fn(&str, &str) -> Result<T, Fault>,
) -> Result<T, Fault> {
    if !path.exists() {
        return Ok(T::default());
    }
    let file = path.display().to_string();
    let source = Source::decode(&file, "", &disk::read(path)?)?;
    parse(&file, &source.text)
}

fn remove_old_replays(folder: &Path, newest: &Path) {
    let size = |path: &Path| fs::metadata(path).map_or(0, |metadata| metadata.len());
    let mut count = 1;
    let mut bytes = size(newest);
    for path in disk::files_ending_in(folder, ".gwreplay") {
        if path == newest {
            continue;
        }
        count += 1;
        bytes += size(&path);
        if count > FAILURE_REPLAYS || bytes > FAILURE_REPLAY_BYTES {
            // Another copy of the engine may have removed it first.
            fs::remove_file(&path).ok();
        }
    }
}

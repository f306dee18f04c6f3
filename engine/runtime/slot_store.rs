//! Reading and writing the slots that a game saves itself in.

use super::data::DataFolder;
use super::disk;
use super::save::Save;
use super::session::SaveSlotStore;
use crate::fault::Fault;
use crate::format::Snapshot;
use crate::packs::Sources;
use crate::script::SaveSlotNames;
use std::fs;
use std::path::{Path, PathBuf};

/// Windows has names such as `con` that no file may have.
const PREFIX: &str = "slot-";
const SUFFIX: &str = ".gwsave";

impl SaveSlotStore {
    pub fn names(&self, game: &str) -> SaveSlotNames {
        match self {
            Self::Memory(slots) => slots.keys().cloned().collect(),
            Self::Disk(root) => DataFolder(root.clone()).slots(game),
        }
    }

    /// Returns a slot's match. Fails if it is gone, or is not a readable save of this game.
    pub fn read(&self, slot: &str, sources: &Sources) -> Result<Snapshot, Fault> {
        match self {
            Self::Memory(slots) => {
                let found = slots.get(slot).cloned();
                found.ok_or_else(|| Fault::new("the slot is no longer there"))
            }
            Self::Disk(root) => {
                let path = DataFolder(root.clone()).slot_path(sources.game(), slot);
                // A game is updated between sittings, so other rules are nothing to warn of.
                let (snapshot, _) = Save::open(&path, sources, Ok)?;
                Ok(snapshot)
            }
        }
    }

    /// Fills a slot, or with `None` removes it. Returns a warning if a file that this release
    /// cannot read was in the way. On an error the slot is as it was.
    pub fn set(
        &mut self,
        slot: &str,
        snapshot: Option<Snapshot>,
        sources: &Sources,
    ) -> Result<Option<Fault>, Fault> {
        let data = match self {
            Self::Disk(root) => DataFolder(root.clone()),
            Self::Memory(slots) => {
                match snapshot {
                    Some(snapshot) => slots.insert(slot.into(), snapshot),
                    None => slots.remove(slot),
                };
                return Ok(None);
            }
        };
        let _lock = data.lock()?;
        let path = data.slot_path(sources.game(), slot);
        let warning = set_aside_if_unreadable(&path)?;
        match snapshot {
            Some(snapshot) => Save::new(snapshot, sources).write(&path)?,
            None => disk::remove(&path)?,
        }
        Ok(warning)
    }
}

/// A game cannot ask its player to move a file, and must still be able to save. So a damaged or
/// newer file gets another name.
fn set_aside_if_unreadable(path: &Path) -> Result<Option<Fault>, Fault> {
    let Err(fault) = Save::check_replaceable(path) else {
        return Ok(None);
    };
    let mut number = 1;
    let aside = loop {
        let aside = path.with_extension(format!("gwsave.unreadable-{number}"));
        if !aside.exists() {
            break aside;
        }
        number += 1;
    };
    if fs::rename(path, &aside).is_err() {
        return Err(fault);
    }
    let warning = Fault::in_file(path.display(), fault.message()).warning();
    Ok(Some(
        warning.note(format!("it is kept as {}", aside.display())),
    ))
}

impl DataFolder {
    /// Returns the names of the slots that a game has written, readable or not.
    pub fn slots(&self, game: &str) -> SaveSlotNames {
        let files = disk::files_ending_in(&self.slot_folder(game), SUFFIX);
        let slot_of = |path: &PathBuf| slot_name(path.file_name()?.to_str()?);
        files.iter().filter_map(slot_of).collect()
    }

    /// Returns the path of a slot, which is a save like any other.
    pub fn slot_path(&self, game: &str, slot: &str) -> PathBuf {
        self.slot_folder(game).join(file_name(slot))
    }
}

/// Capitals are escaped too, since some systems take them for small letters.
fn file_name(slot: &str) -> String {
    let mut name = String::from(PREFIX);
    for byte in slot.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => name.push(byte.into()),
            _ => name += &format!("%{byte:02x}"),
        }
    }
    name + SUFFIX
}

/// Returns `None` for a file that [`file_name`] would not have named so.
fn slot_name(file: &str) -> Option<String> {
    let escaped = file.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
    let mut parts = escaped.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    let slot = String::from_utf8(bytes).ok()?;
    (!slot.is_empty() && file_name(&slot) == file).then_some(slot)
}

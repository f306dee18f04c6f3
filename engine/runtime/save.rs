//! Save files.

use super::disk;
use super::session::Session;
use crate::fault::Fault;
use crate::format::{ENGINE_VERSION, FileKind, RecordReader, RecordWriter, Snapshot, current};
use crate::packs::Sources;
use std::collections::BTreeMap;
use std::path::Path;

/// The most changed files that a message lists.
const LISTED_CHANGES: usize = 20;

/// Adds a note to a fault for each of the first few changes to the sources.
pub(super) fn note_changes(mut fault: Fault, changes: &[String]) -> Fault {
    for change in changes.iter().take(LISTED_CHANGES) {
        fault = fault.note(change);
    }
    fault
}

/// A match, with what is needed to tell whether its rules have changed since.
pub struct Save {
    pub(super) game: String,
    /// The hash of each file that it was played under.
    pub(super) fingerprints: BTreeMap<String, u64>,
    pub(super) snapshot: Snapshot,
}

impl Save {
    /// Takes a session's match as it is now. Fails if it holds what cannot be stored, and even
    /// then leaves it where it is.
    pub fn of(session: &mut Session) -> Result<Self, Fault> {
        let snapshot = session.snapshot_in_place()?;
        Ok(Self::new(snapshot, &session.rules().sources))
    }

    pub(super) fn new(snapshot: Snapshot, sources: &Sources) -> Self {
        Self {
            game: sources.game().into(),
            fingerprints: sources.fingerprints(),
            snapshot,
        }
    }

    /// Fails if a file is there that is not a readable save, since that is never overwritten.
    pub fn check_replaceable(path: &Path) -> Result<(), Fault> {
        disk::check_replaceable(FileKind::Save, path)
    }

    /// Writes it. On any error, such as a save that is too large to be read, the old file stays.
    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        Self::check_replaceable(path)?;
        disk::write_atomically(path, &self.encode(&path.display().to_string())?)
    }

    /// Returns the bytes of its file, which errors call `file`. Fails if they are too many.
    pub(crate) fn encode(&self, file: &str) -> Result<Vec<u8>, Fault> {
        FileKind::Save.seal(file, &self.to_stored())
    }

    /// Returns the match in a file's bytes. Fails if they are not a readable save.
    pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<Snapshot, Fault> {
        Ok(Self::from_bytes(file, bytes)?.snapshot)
    }

    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let body = FileKind::Save.open(file, bytes)?;
        Self::from_stored(body.save()?).ok_or_else(|| FileKind::Save.damaged(file))
    }

    pub(super) fn to_stored(&self) -> current::Save<'_> {
        let mut records = RecordWriter::default();
        let snapshot = records.add(&self.snapshot);
        current::Save {
            engine: ENGINE_VERSION.into(),
            game: self.game.clone(),
            fingerprints: self.fingerprints.clone().into_iter().collect(),
            records: records.finish(),
            snapshot,
        }
    }

    pub(super) fn from_stored(stored: current::Save) -> Option<Self> {
        Some(Self {
            game: stored.game,
            fingerprints: stored.fingerprints.into_iter().collect(),
            snapshot: RecordReader::new(&stored.records)?.snapshot(stored.snapshot)?,
        })
    }

    /// Reads a save and hands its match to `open`. Returns that result, with a warning if the
    /// sources are not those that it was played under. Fails if the file is not a readable save of
    /// their game, or if `open` fails.
    pub fn open<T>(
        path: &Path,
        sources: &Sources,
        open: impl FnOnce(Snapshot) -> Result<T, Fault>,
    ) -> Result<(T, Option<Fault>), Fault> {
        let file = path.display().to_string();
        let save = Self::from_bytes(&file, &disk::read(path)?)?;
        save.hand_to(&file, sources, open)
    }

    /// Does what [`Self::open`] does, with a save that has been read from `file`.
    pub(super) fn hand_to<T>(
        &self,
        file: &str,
        sources: &Sources,
        open: impl FnOnce(Snapshot) -> Result<T, Fault>,
    ) -> Result<(T, Option<Fault>), Fault> {
        if self.game != sources.game() {
            let message = format!("this is a save of {}, not of {}", self.game, sources.game());
            return Err(Fault::in_file(file, message));
        }
        let changes = sources.changes_since(&self.fingerprints);
        let opened = open(self.snapshot.clone()).map_err(|fault| {
            let fault = match fault.file() {
                Some(_) => fault.note(format!("while opening {file}")),
                None => Fault::in_file(file, fault.message()),
            };
            note_changes(fault, &changes)
        })?;
        if changes.is_empty() {
            return Ok((opened, None));
        }
        let warning = Fault::in_file(file, "the rules have changed since this was saved").warning();
        Ok((opened, Some(note_changes(warning, &changes))))
    }
}

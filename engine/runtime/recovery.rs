//! Going on after a kill or a power cut.
//!
//! A running match keeps its last keyframe and the input since in a file of its own, and holds a
//! lock beside it. The system frees a lock when its process dies, so a file whose lock is free is
//! of a match that was cut short.

use super::background::Background;
use super::cause::Start;
use super::data::DataFolder;
use super::disk;
use super::revision::Revision;
use super::save::Save;
use super::session::Session;
use super::tape::{Tape, action_names};
use crate::fault::Fault;
use crate::format::{FileKind, Snapshot, current};
use crate::packs::Selection;
use crate::script::{Profile, Rules, VmOptions};
use crate::sim::Names;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// At most ten seconds of play may be lost. This leaves half of them for the write itself.
const WRITE_PERIOD: Duration = Duration::from_secs(5);
const LOCK_SUFFIX: &str = ".lock";
const EXTENSION: &str = "gwrecovery";

/// The sole right to one recovery file.
struct Claim {
    lock: File,
    lock_path: PathBuf,
}

impl Claim {
    /// Claims a name that no file has yet.
    fn fresh(data: &DataFolder) -> Result<Self, Fault> {
        // Otherwise a search could come upon the new lock file before it is locked.
        let _folder_lock = data.lock()?;
        Self::create_in(&data.recovery_folder()).map_err(|cause| data.unusable(cause))
    }

    fn create_in(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, lock_path) = tempfile::Builder::new()
            .prefix("match-")
            .suffix(LOCK_SUFFIX)
            .tempfile_in(folder)?
            .keep()?;
        disk::lock(&lock)?;
        Ok(Self { lock, lock_path })
    }

    /// Claims an existing name, unless a running copy holds it.
    fn take(lock_path: PathBuf) -> io::Result<Option<Self>> {
        let lock = disk::open_lock_file(&lock_path)?;
        match disk::try_lock(&lock) {
            Ok(()) => Ok(Some(Self { lock, lock_path })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }

    fn path(&self) -> PathBuf {
        self.lock_path.with_extension(EXTENSION)
    }

    fn remove_files(self) -> Result<(), Fault> {
        disk::remove(&self.path())?;
        disk::remove(&self.lock_path)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the file.
        self.lock.unlock().ok();
    }
}

/// A match's last keyframe and the input since. It is cheap to take, however large the match.
#[derive(Clone)]
struct Progress {
    revision: Arc<Revision>,
    keyframe: Snapshot,
    tape: Tape,
}

impl Progress {
    /// Takes the end of the history, since rewinding only to look gives none of it up.
    fn of(session: &Session) -> Option<Self> {
        let segment = &session.history.segments[session.history.last_keyframe()];
        Some(Self {
            revision: segment.revision.clone(),
            keyframe: segment.keyframe.clone()?,
            tape: segment.tape.clone(),
        })
    }

    fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.keyframe.now, &other.keyframe.now) && self.tape == other.tape
    }

    fn write(self, path: &Path) -> Result<(), Fault> {
        let sources = &self.revision.sources;
        let save = Save::new(self.keyframe, sources);
        let stored = current::Recovery {
            save: save.to_stored(),
            mods: sources.mods().map(str::to_owned).collect(),
            overrides: sources.overrides.clone().into_iter().collect(),
            actions: self.revision.actions.iter().map(str::to_owned).collect(),
            tape: self.tape.to_runs(),
        };
        let bytes = FileKind::Recovery.seal(&path.display().to_string(), &stored)?;
        disk::write_atomically(path, &bytes)
    }
}

/// Keeps enough of a match on disk to go on from at most ten seconds before a sudden end. Only
/// [`Self::finish`] removes that, so it outlasts a panic too.
pub struct Recovery {
    claim: Claim,
    next_write: Option<Instant>,
    /// What the file holds, or will once `writer` is done.
    written: Option<Progress>,
    writer: Option<Background<Result<(), Fault>>>,
    /// The last write failed, and that has been reported.
    is_failing: bool,
}

impl Recovery {
    /// Claims a file for one match. Fails if the data folder cannot be used.
    pub fn new(data: &DataFolder) -> Result<Self, Fault> {
        Claim::fresh(data).map(Self::with_claim)
    }

    fn with_claim(claim: Claim) -> Self {
        Self {
            claim,
            next_write: None,
            written: None,
            writer: None,
            is_failing: false,
        }
    }

    /// Call this each frame. Every few seconds it starts a write on another thread, if the match
    /// has changed. It returns a warning when writes begin to fail, and keeps trying.
    pub fn update(&mut self, session: &Session, now: Instant) -> Option<Fault> {
        if self
            .writer
            .as_ref()
            .is_some_and(|writer| !writer.is_finished())
        {
            return None;
        }
        let warning = self.wait();
        if self.next_write.is_none_or(|due| now >= due) {
            self.next_write = Some(now + WRITE_PERIOD);
            self.start_write(session);
        }
        warning
    }

    /// Removes what it has kept, until the next write is due. Fails if that cannot be removed.
    pub fn withdraw(&mut self) -> Result<(), Fault> {
        self.wait();
        self.written = None;
        disk::remove(&self.claim.path())
    }

    fn start_write(&mut self, session: &Session) {
        let Some(progress) = Progress::of(session) else {
            return;
        };
        if self
            .written
            .as_ref()
            .is_some_and(|written| written.is_same_as(&progress))
        {
            return;
        }
        self.written = Some(progress.clone());
        let path = self.claim.path();
        self.writer = Some(Background::start(move || progress.write(&path)));
    }

    /// Waits for the write that is under way, if any. Returns a warning as [`Self::update`] does.
    pub fn wait(&mut self) -> Option<Fault> {
        let result = self.writer.take()?.join();
        let result = result.unwrap_or_else(|| Err(Fault::new("writing a recovery file panicked")));
        let was_failing = self.is_failing;
        self.is_failing = result.is_err();
        let fault = result.err()?;
        self.written = None;
        if was_failing {
            return None;
        }
        Some(
            fault
                .note("until this is mended, a crash would lose the match")
                .warning(),
        )
    }

    /// Removes the file, because the match has ended cleanly. Fails if it cannot be removed.
    pub fn finish(mut self) -> Result<(), Fault> {
        self.wait();
        self.claim.remove_files()
    }

    /// Returns the matches that were cut short, the last to start first, with a fault in place of
    /// each that cannot be read. It also removes the temporary files that killed writes have left.
    pub fn find(data: &DataFolder) -> Vec<Result<InterruptedMatch, Fault>> {
        data.remove_abandoned_drafts();
        let read = |claim| {
            InterruptedMatch::read(claim)
                .map_err(|fault| fault.note("it is left as it is; move it, or remove it"))
        };
        match abandoned_claims(data) {
            Ok(claims) => claims.into_iter().map(read).collect(),
            Err(fault) => vec![Err(fault)],
        }
    }
}

/// Claims the recovery files that no running copy holds.
fn abandoned_claims(data: &DataFolder) -> Result<Vec<Claim>, Fault> {
    let folder = data.recovery_folder();
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let _folder_lock = data.lock()?;
    let mut claims = Vec::new();
    for lock_path in disk::files_ending_in(&folder, LOCK_SUFFIX) {
        match Claim::take(lock_path).map_err(|cause| data.unusable(cause))? {
            Some(claim) if claim.path().exists() => claims.push(claim),
            Some(unused) => unused.remove_files()?,
            None => {}
        }
    }
    Ok(claims)
}

/// A match that was cut short. No other copy of the engine finds it while this exists, and
/// dropping this leaves it for a later start.
pub struct InterruptedMatch {
    claim: Claim,
    selection: Selection,
    save: Save,
    actions: Names,
    tape: Tape,
}

impl InterruptedMatch {
    fn read(claim: Claim) -> Result<Self, Fault> {
        let file = claim.path().display().to_string();
        let damaged = || FileKind::Recovery.damaged(&file);
        let body = FileKind::Recovery.open(&file, &disk::read(&claim.path())?)?;
        let stored = body.recovery()?;
        Ok(Self {
            claim,
            selection: Selection {
                game: stored.save.game.clone(),
                mods: stored.mods,
                overrides: stored.overrides.into_iter().collect(),
            },
            save: Save::from_stored(stored.save).ok_or_else(damaged)?,
            actions: action_names(&stored.actions),
            tape: Tape::from_runs(stored.tape).ok_or_else(damaged)?,
        })
    }

    /// Returns its game, mods and values.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Returns the tick that it had reached.
    pub fn tick_count(&self) -> u64 {
        self.save.snapshot.tick.saturating_add(self.tape.len())
    }

    /// Plays it up to where it was cut short, and gives it today's profile. Returns its session,
    /// with a warning if the rules have changed. Fails as opening a save does. If one of its ticks
    /// fails, the session stands before that tick.
    pub fn open(
        &self,
        rules: Arc<Rules>,
        profile: Profile,
        options: VmOptions,
    ) -> Result<(Session, Option<Fault>), Fault> {
        let file = self.claim.path().display().to_string();
        self.save.hand_to(&file, &rules.sources, |snapshot| {
            // Under the same rules, the input gives the same match only with the old profile.
            // Under others, `migrate` handlers may run, and they must see today's.
            let start = if rules.sources.fingerprints() == self.save.fingerprints {
                Start::Saved(snapshot)
            } else {
                let profile = profile.clone();
                Start::SavedWithProfile { snapshot, profile }
            };
            let mut session = Session::new(rules.clone(), start, options)?;
            session.quietly(|session| self.catch_up(session))?;
            session.set_profile(profile)?;
            Ok(session)
        })
    }

    fn catch_up(&self, session: &mut Session) -> Result<(), Fault> {
        let tape = self
            .tape
            .clone()
            .translated(&self.actions, &session.revision.actions);
        // These ticks have passed once, so they get the longer time limit of replayed ones.
        session.committed_until = tape.len();
        for input in tape.inputs(0..tape.len()) {
            let result = session.tick(&input);
            session.take_effects();
            if session.failure().is_some() {
                session.committed_until = session.position();
                break;
            }
            result?;
        }
        Ok(())
    }

    /// Hands its file to the session that goes on with it, so that it is never without one.
    pub fn into_recovery(self) -> Recovery {
        Recovery::with_claim(self.claim)
    }

    /// Removes it for good. Fails if its file cannot be removed.
    pub fn discard(self) -> Result<(), Fault> {
        self.claim.remove_files()
    }
}

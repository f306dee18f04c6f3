//! A history to the body of a replay file, and back.

use super::cause::Cause;
use super::history::{History, Segment};
use super::revision::Revision;
use super::tape::{Tape, action_names};
use crate::format::{
    Bytes, FIRST_RELEASE, RecordReader, RecordWriter, current, with_byte_order_mark,
};
use crate::packs::{Files, Pack, Role, Sources};
use indexmap::IndexSet;
use std::collections::VecDeque;
use std::sync::Arc;

/// Returns a history as it is stored, with each distinct file and record once.
pub fn store<'a>(history: &'a History, engine: &str) -> current::Replay<'a> {
    let mut writer = ReplayWriter::default();
    let mut segments = Vec::new();
    for segment in &history.segments {
        segments.push(writer.segment(segment));
    }
    current::Replay {
        engine: engine.into(),
        files: writer.files.into_iter().map(Bytes).collect(),
        records: writer.records.finish(),
        revisions: writer.revisions,
        segments,
    }
}

#[derive(Default)]
struct ReplayWriter<'a> {
    files: IndexSet<&'a [u8]>,
    records: RecordWriter<'a>,
    revisions: Vec<current::Revision>,
    last_revision: Option<&'a Arc<Revision>>,
}

impl<'a> ReplayWriter<'a> {
    fn segment(&mut self, segment: &'a Segment) -> current::Segment {
        if !self
            .last_revision
            .is_some_and(|last| Arc::ptr_eq(last, &segment.revision))
        {
            self.add_revision(&segment.revision);
        }
        current::Segment {
            cause: self.cause(&segment.cause),
            revision: self.revisions.len() as u32 - 1,
            keyframe: segment
                .keyframe
                .as_ref()
                .map(|keyframe| self.records.add(keyframe)),
            hash_before: segment.hash_before,
            hash: segment.hash,
            tape: segment.tape.to_runs(),
        }
    }

    fn cause(&mut self, cause: &'a Cause) -> current::Cause {
        match cause {
            Cause::Time => current::Cause::Time,
            Cause::Start {
                seed,
                profile,
                input,
            } => current::Cause::Start {
                seed: *seed,
                profile: profile.clone(),
                input: input.clone().into(),
            },
            Cause::Load(snapshot) => current::Cause::Load(self.records.add(snapshot)),
            Cause::Reload => current::Cause::Reload,
            Cause::Console(code) => current::Cause::Console(code.clone()),
            Cause::Profile(profile) => current::Cause::Profile(profile.clone()),
            Cause::SaveSlot { slot, snapshot } => current::Cause::SaveSlot {
                slot: slot.clone(),
                snapshot: self.records.add(snapshot),
            },
            Cause::Closing => current::Cause::Closing,
        }
    }

    fn add_revision(&mut self, revision: &'a Arc<Revision>) {
        let mut packs = Vec::new();
        for pack in &revision.sources.packs {
            packs.push(self.pack(pack));
        }
        self.revisions.push(current::Revision {
            packs,
            overrides: revision.sources.overrides.clone().into_iter().collect(),
            actions: revision.actions.iter().map(str::to_owned).collect(),
        });
        self.last_revision = Some(revision);
    }

    fn pack(&mut self, pack: &'a Pack) -> current::Pack {
        let mut files = Vec::new();
        for (path, bytes) in &pack.files {
            let (place, _) = self.files.insert_full(bytes);
            files.push((path.clone(), place as u32));
        }
        current::Pack {
            name: pack.name.clone(),
            role: pack.role.into(),
            files,
        }
    }
}

/// Makes a history from a stored one, unless that does not hold together.
pub fn load(stored: current::Replay) -> Option<History> {
    let files: Vec<Arc<[u8]>> = stored.files.iter().map(|file| file.0.into()).collect();
    let records = RecordReader::new(&stored.records)?;
    let mut revisions = Vec::new();
    for revision in stored.revisions {
        let mut revision = load_revision(revision, &files)?;
        if stored.engine == FIRST_RELEASE {
            add_byte_order_marks(&mut revision.sources);
        }
        revisions.push(Arc::new(revision));
    }

    let mut segments = VecDeque::new();
    for segment in stored.segments {
        let keyframe = match segment.keyframe {
            Some(keyframe) => Some(records.snapshot(keyframe)?),
            None => None,
        };
        segments.push_back(Segment {
            position: segments.back().map_or(0, Segment::end),
            cause: load_cause(segment.cause, &records)?,
            revision: revisions.get(segment.revision as usize)?.clone(),
            keyframe,
            hash_before: segment.hash_before,
            hash: segment.hash,
            is_from_file: true,
            tape: Tape::from_runs(segment.tape)?,
        });
    }
    let can_begin = segments.front()?.keyframe.is_some();
    can_begin.then_some(History { segments })
}

fn add_byte_order_marks(sources: &mut Sources) {
    for (path, bytes) in sources.packs.iter_mut().flat_map(|pack| &mut pack.files) {
        if let Some(marked) = with_byte_order_mark(path, bytes) {
            *bytes = marked.into();
        }
    }
}

fn load_cause(stored: current::Cause, records: &RecordReader) -> Option<Cause> {
    Some(match stored {
        current::Cause::Time => Cause::Time,
        current::Cause::Start {
            seed,
            profile,
            input,
        } => Cause::Start {
            seed,
            profile,
            input: input.into(),
        },
        current::Cause::Load(snapshot) => Cause::Load(records.snapshot(snapshot)?),
        current::Cause::Reload => Cause::Reload,
        current::Cause::Console(code) => Cause::Console(code),
        current::Cause::Profile(profile) => Cause::Profile(profile),
        current::Cause::SaveSlot { slot, snapshot } => Cause::SaveSlot {
            slot,
            snapshot: records.snapshot(snapshot)?,
        },
        current::Cause::Closing => Cause::Closing,
    })
}

fn load_revision(stored: current::Revision, files: &[Arc<[u8]>]) -> Option<Revision> {
    let mut packs = Vec::new();
    for pack in stored.packs {
        packs.push(load_pack(pack, files)?);
    }
    let [library, game, mods @ ..] = &packs[..] else {
        return None;
    };
    let is_in_order = library.role == Role::Library
        && game.role == Role::Game
        && mods.iter().all(|pack| pack.role == Role::Mod);
    if !is_in_order {
        return None;
    }
    let overrides = stored.overrides.into_iter().collect();
    Some(Revision {
        sources: Sources { packs, overrides },
        actions: action_names(&stored.actions),
    })
}

fn load_pack(stored: current::Pack, all_files: &[Arc<[u8]>]) -> Option<Pack> {
    let mut files = Files::new();
    for (path, place) in stored.files {
        files.insert(path, all_files.get(place as usize)?.clone());
    }
    Some(Pack {
        name: stored.name,
        role: stored.role.into(),
        files,
        leftovers: Default::default(),
    })
}

//! Replay files: a history with its sources, so that it plays on any later day.

use super::{
    Session,
    history::{Cause, Edition, History, Segment, Tape},
    stored::{self, Format},
};
use crate::{
    Fault,
    packs::{Pack, Role, Selection, Sources},
    script::{Match, Rules, Snapshot, VmOptions},
    sim::Names,
};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path, sync::Arc};

const FORMAT: Format = Format {
    name: "replay",
    version: 1,
};

/// Each file is a place among the replay's.
type StoredPack = (String, u32, Vec<(String, u32)>);

#[derive(Serialize, Deserialize)]
struct StoredEdition {
    packs: Vec<StoredPack>,
    overrides: BTreeMap<String, String>,
    actions: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredSegment {
    cause: Cause,
    edition: u32,
    keyframe: Option<Snapshot>,
    hash: Option<u64>,
    tape: Tape,
}

#[derive(Serialize, Deserialize)]
pub struct Replay {
    #[serde(skip)]
    file: String,
    files: Vec<Box<[u8]>>,
    editions: Vec<StoredEdition>,
    segments: Vec<StoredSegment>,
}

impl Replay {
    /// The whole history, or up to and including the tick that has failed.
    pub fn of(session: &mut Session) -> Self {
        let mut history = session.history.clone();
        let now = if session.failure.is_none() && session.is_at_end() {
            session.snapshot().ok()
        } else {
            None
        };
        if session.failure.is_some() && session.position < history.end() {
            history.split_off(history.segment_at(session.position), session.position + 1);
        }
        history.0.extend(now.map(|now| {
            Segment::new(
                session.position,
                Cause::Time,
                session.edition.clone(),
                Some(now),
            )
        }));

        let (mut files, mut editions, mut segments) =
            (IndexSet::new(), Vec::<Arc<Edition>>::new(), Vec::new());
        for Segment {
            cause,
            edition,
            keyframe,
            hash,
            tape,
            ..
        } in history.0
        {
            if editions
                .last()
                .is_none_or(|last| !Arc::ptr_eq(last, &edition))
            {
                editions.push(edition);
            }
            let keyframe =
                keyframe.filter(|_| segments.is_empty() || !matches!(cause, Cause::Time));
            segments.push(StoredSegment {
                cause,
                edition: editions.len() as u32 - 1,
                keyframe,
                hash,
                tape,
            });
        }
        let editions = editions.iter().map(|edition| {
            let mut keep = |pack: &Pack| {
                pack.files
                    .iter()
                    .map(|(path, bytes)| (path.clone(), files.insert_full(bytes.clone()).0 as u32))
                    .collect()
            };
            let packs = edition
                .sources
                .packs
                .iter()
                .map(|pack| (pack.name.clone(), pack.role as u32, keep(pack)))
                .collect();
            StoredEdition {
                packs,
                overrides: edition.sources.overrides.clone(),
                actions: edition.actions.iter().map(str::to_owned).collect(),
            }
        });
        Self {
            file: String::new(),
            editions: editions.collect(),
            files: files.iter().map(|file| Box::from(&**file)).collect(),
            segments,
        }
    }

    pub fn check_replaceable(path: &Path) -> Result<(), Fault> {
        FORMAT.check_replaceable(path)
    }

    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        FORMAT.write(path, self)
    }

    pub fn read(path: &Path) -> Result<Self, Fault> {
        let file = path.display().to_string();
        let replay = Self {
            file: file.clone(),
            ..FORMAT.decode(&file, &stored::read(path)?)?
        };
        replay.history().ok_or_else(|| FORMAT.damaged(&file))?;
        Ok(replay)
    }

    fn edition(&self, stored: &StoredEdition) -> Option<Arc<Edition>> {
        let pack = |(index, (name, role, files)): (usize, &StoredPack)| {
            let files = files
                .iter()
                .map(|(path, at)| {
                    Some((path.clone(), self.files.get(*at as usize)?.clone().into()))
                })
                .collect::<Option<_>>()?;
            (*role as usize == index.min(2)).then(|| Pack {
                name: name.clone(),
                role: [Role::Library, Role::Game, Role::Mod][index.min(2)],
                files,
            })
        };
        let packs: Vec<_> = stored
            .packs
            .iter()
            .enumerate()
            .map(pack)
            .collect::<Option<_>>()?;
        let mut actions = Names::default();
        stored
            .actions
            .iter()
            .for_each(|name| _ = actions.intern(name));
        (packs.len() >= 2).then(|| {
            Arc::new(Edition {
                sources: Sources {
                    packs,
                    overrides: stored.overrides.clone(),
                },
                actions,
            })
        })
    }

    fn history(&self) -> Option<History> {
        let editions: Vec<_> = self
            .editions
            .iter()
            .map(|stored| self.edition(stored))
            .collect::<Option<_>>()?;
        let (mut history, mut position) = (History(Default::default()), 0);
        for StoredSegment {
            cause,
            edition,
            keyframe,
            hash,
            tape,
        } in &self.segments
        {
            let (edition, tape) = (
                editions.get(*edition as usize)?.clone(),
                tape.is_sound().then(|| tape.clone())?,
            );
            history.0.push_back(Segment {
                position,
                cause: cause.clone(),
                edition,
                keyframe: keyframe.clone(),
                hash: *hash,
                tape,
            });
            position = history.end();
        }
        history.0.front()?.keyframe.is_some().then_some(history)
    }

    fn whole_history(&self) -> Result<History, Fault> {
        self.history().ok_or_else(|| FORMAT.damaged(&self.file))
    }

    /// The game, mods and values that it ended with.
    pub fn selection(&self) -> Result<Selection, Fault> {
        let history = self.whole_history()?;
        Ok(history.0[history.0.len() - 1].edition.sources.selection())
    }

    /// A session at its start, under its own sources.
    pub fn open(&self) -> Result<Session, Fault> {
        let history = self.whole_history()?;
        let game = Match::new(
            Rules::new(history.0[0].edition.sources.clone())?,
            VmOptions::default(),
        )?;
        self.begin(game, history)
    }

    /// A session at its start, which plays the same input under other rules.
    pub fn open_under(&self, rules: Arc<Rules>) -> Result<Session, Fault> {
        let (recorded, edition) = (self.whole_history()?, Edition::of(&rules));
        let first = match &recorded.0[0] {
            Segment {
                cause: start @ Cause::Start { .. },
                ..
            } => start.clone(),
            other => Cause::Load(
                other
                    .keyframe
                    .clone()
                    .ok_or_else(|| FORMAT.damaged(&self.file))?,
            ),
        };
        let (game, mut history) = (
            Match::new(rules, VmOptions::default())?,
            History(Default::default()),
        );
        history.append_under(recorded.0, &edition);
        history.0[0].keyframe = Some(super::session::apply(&game, &first)?.0);
        self.begin(game, history)
    }

    fn begin(&self, game: Match, history: History) -> Result<Session, Fault> {
        let keyframe = history.0[0]
            .keyframe
            .as_ref()
            .ok_or_else(|| FORMAT.damaged(&self.file))?;
        game.restore(keyframe)
            .map_err(|fault| Fault::in_file(&self.file, fault.message()))?;
        game.take_effects();
        let mut session = Session::resume(game, history, VmOptions::default());
        session.keeps_everything = true;
        session.seek(0)?;
        Ok(session)
    }

    /// Plays it under its own sources and under others, side by side. Returns the session under
    /// the others at its end, or a fault that names the first tick that differs.
    pub fn compare(&self, rules: Arc<Rules>) -> Result<Session, Fault> {
        let mut recorded = self.open()?;
        let explain = |fault: Fault, recorded: &Session| {
            let changes = rules
                .sources
                .changes_since(&recorded.rules().sources.fingerprints());
            let reloaded = (self.editions.len() > 1)
                .then(|| "the rules or mods changed during the recording, and today's stand for all of them".into());
            changes
                .into_iter()
                .take(20)
                .chain(reloaded)
                .fold(fault, Fault::note)
        };
        let mut current = self
            .open_under(rules.clone())
            .map_err(|fault| explain(fault, &recorded))?;
        loop {
            let (then, now) = (recorded.snapshot()?, current.snapshot()?);
            if then.hash() != now.hash() {
                let fault = Fault::in_file(
                    &self.file,
                    format!(
                        "under today's files, the match first differs at tick {}",
                        then.tick
                    ),
                );
                return Err(explain(
                    now.listing()
                        .differences(&then.listing())
                        .into_iter()
                        .fold(fault, Fault::note),
                    &recorded,
                ));
            } else if current.is_at_end() {
                return Ok(current);
            }
            current
                .quietly(Session::advance)
                .map_err(|fault| explain(fault, &recorded))?;
            // The recording ends in a failure that today's files have mended.
            if recorded.quietly(Session::advance).is_err() && current.is_at_end() {
                return Ok(current);
            }
        }
    }
}

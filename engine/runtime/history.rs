//! A match's past, as segments. These types are part of the replay format.
//!
//! A position counts the ticks played, and goes on counting through restarts and loads.

use crate::{
    format::v1,
    packs::Sources,
    script::{Rules, Snapshot},
    sim::{Input, Names},
};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};

/// The sources that were in force for a while.
pub struct Edition {
    pub sources: Sources,
    /// What the bits of its input stand for.
    pub actions: Names,
}

impl Edition {
    pub fn of(rules: &Rules) -> Arc<Self> {
        Arc::new(Self {
            sources: rules.sources.clone(),
            actions: rules.content.game.actions.clone(),
        })
    }
}

/// Why a segment begins.
#[derive(Clone, Serialize, Deserialize)]
pub enum Cause {
    /// Only for a keyframe's sake.
    Time,
    /// With the profile as JSON.
    Start {
        seed: u64,
        profile: String,
        #[serde(with = "stored_input")]
        input: Input,
    },
    Load(Snapshot),
    Reload,
    Console(String),
}

mod stored_input {
    use super::{Deserialize, Input, Serialize, v1};

    pub fn serialize<S: serde::Serializer>(input: &Input, out: S) -> Result<S::Ok, S::Error> {
        v1::Input::from(input.clone()).serialize(out)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Input, D::Error> {
        v1::Input::deserialize(input).map(Input::from)
    }
}

/// Input, kept as runs of equal ticks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tape(Vec<(u32, Box<[u8]>)>);

impl Tape {
    pub fn len(&self) -> u64 {
        self.0.last().map_or(0, |run| run.0.into())
    }

    pub fn push(&mut self, input: &Input) {
        let (bytes, end) = (
            postcard::to_stdvec(&v1::Input::from(input.clone())).unwrap_or_default(),
            self.len() as u32 + 1,
        );
        match self.0.last_mut() {
            Some(run) if *run.1 == bytes => run.0 = end,
            _ => self.0.push((end, bytes.into())),
        }
    }

    pub fn get(&self, index: u64) -> Option<Input> {
        postcard::from_bytes::<v1::Input>(
            &self
                .0
                .get(self.0.partition_point(|run| u64::from(run.0) <= index))?
                .1,
        )
        .ok()
        .map(Input::from)
    }

    fn part(&self, indices: std::ops::Range<u64>, change: impl Fn(Input) -> Input) -> Self {
        let mut part = Self::default();
        indices
            .filter_map(|index| self.get(index))
            .for_each(|input| part.push(&change(input)));
        part
    }

    /// Whether a tape that was read from a file holds together.
    pub fn is_sound(&self) -> bool {
        let is_input = |bytes: &[u8]| {
            postcard::from_bytes::<v1::Input>(bytes)
                .is_ok_and(|input| input.0.len() <= crate::limits::PLAYERS)
        };
        self.0.is_sorted_by(|a, b| a.0 < b.0)
            && self.0.iter().all(|run| is_input(&run.1))
            && self.len() <= LONGEST_SEGMENT
    }
}

pub const LONGEST_SEGMENT: u64 = 100_000;

#[derive(Clone)]
pub struct Segment {
    pub position: u64,
    pub cause: Cause,
    pub edition: Arc<Edition>,
    /// The match at `position`, after the cause. It is missing until it has been played, and once
    /// it has been dropped to save memory.
    pub keyframe: Option<Snapshot>,
    pub hash: Option<u64>,
    pub tape: Tape,
}

impl Segment {
    pub fn new(
        position: u64,
        cause: Cause,
        edition: Arc<Edition>,
        keyframe: Option<Snapshot>,
    ) -> Self {
        Self {
            position,
            cause,
            edition,
            hash: keyframe.as_ref().map(Snapshot::hash),
            keyframe,
            tape: Tape::default(),
        }
    }

    pub fn end(&self) -> u64 {
        self.position + self.tape.len()
    }
}

/// It always has a segment, and the first has a keyframe.
#[derive(Clone)]
pub struct History(pub VecDeque<Segment>);

impl History {
    pub fn start(&self) -> u64 {
        self.0[0].position
    }

    pub fn end(&self) -> u64 {
        self.0[self.0.len() - 1].end()
    }

    /// The last segment that has begun at a position.
    pub fn segment_at(&self, position: u64) -> usize {
        self.0
            .partition_point(|segment| segment.position <= position)
            .max(1)
            - 1
    }

    /// Cuts a segment at a position, and returns all that came after.
    pub fn split_off(&mut self, index: usize, position: u64) -> VecDeque<Segment> {
        let mut rest = self.0.split_off(index + 1);
        let segment = &mut self.0[index];
        let (kept, length) = (position - segment.position, segment.tape.len());
        if kept < length {
            let tape = segment.tape.part(kept..length, |input| input);
            rest.push_front(Segment {
                tape,
                ..Segment::new(position, Cause::Time, segment.edition.clone(), None)
            });
            segment.tape = segment.tape.part(0..kept, |input| input);
        }
        rest
    }

    /// Adds segments as they would be under other sources: their input, with nothing yet played.
    pub fn append_under(&mut self, segments: VecDeque<Segment>, edition: &Arc<Edition>) {
        for old in segments {
            let translate =
                |input: Input| input.translated(old.edition.actions.iter(), &edition.actions);
            let is_alike = old.edition.actions.iter().eq(edition.actions.iter());
            let tape = if is_alike {
                old.tape
            } else {
                old.tape.part(0..old.tape.len(), translate)
            };
            let cause = if matches!(old.cause, Cause::Reload) {
                Cause::Time
            } else {
                old.cause
            };
            self.0.push_back(Segment {
                tape,
                ..Segment::new(old.position, cause, edition.clone(), None)
            });
        }
    }

    /// Drops most keyframes from before `recent`, and every segment from before `oldest`. Returns
    /// how many segments went.
    pub fn thin(&mut self, oldest: u64, recent: u64, spacing: u64) -> usize {
        let first = self
            .0
            .iter()
            .take_while(|segment| segment.position <= oldest)
            .enumerate();
        let dropped = first
            .filter(|(_, segment)| segment.keyframe.is_some())
            .last()
            .map_or(0, |(index, _)| index);
        self.0.drain(..dropped);
        let mut kept = self.start();
        for segment in self
            .0
            .iter_mut()
            .skip(1)
            .take_while(|segment| segment.position < recent)
        {
            if matches!(segment.cause, Cause::Time) && segment.position < kept + spacing {
                segment.keyframe = None;
            } else if segment.keyframe.is_some() {
                kept = segment.position;
            }
        }
        dropped
    }
}

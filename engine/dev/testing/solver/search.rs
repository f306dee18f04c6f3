//! The search itself.

use super::{
    keys::{self, PositionKey},
    progress::{ProgressPace, SolverProgress},
    puzzle::{ActionId, Puzzle},
};
use crate::{
    dev::testing::{
        context::TestContext,
        journal::Topic,
        moment::{Moment, OpenMoment},
        sim::{clock::step, controls::tap_bit},
    },
    script::{convert::Read, host::Lua},
};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

const FIRST_PLAYER: usize = 0;
/// What stays of a position once it has been explored: its key and its last step, each in a
/// collection that may have room for as many again.
const EXPLORED_BYTES: usize = 2 * (size_of::<PositionKey>() + size_of::<SearchStep>());

/// Positions are numbered as they are found. The start has no number.
type PositionNumber = u32;

/// How a position was reached.
#[derive(Clone, Copy)]
struct SearchStep {
    from: Option<PositionNumber>,
    action: ActionId,
}

/// A position whose actions are yet to be tried.
struct OpenPosition {
    number: Option<PositionNumber>,
    /// How many actions lead to it.
    depth: usize,
    moment: Moment,
}

pub enum SearchEnd {
    Solved(Vec<ActionId>),
    Unsolvable,
    OutOfPositions,
    OutOfMemory,
    /// The goal or the key has asked for events that were not being noted, so its answers so far
    /// may be wrong.
    NeedsMoreEvents,
}

pub struct Search<'a> {
    puzzle: &'a Puzzle<'a>,
    context: &'a TestContext,
    /// What the positions' journals hold.
    topics: Vec<Topic>,
    seen: FxHashSet<PositionKey>,
    /// For each position, by its number.
    steps: Vec<SearchStep>,
    /// Nearest to the start first.
    open: VecDeque<OpenPosition>,
    /// The step that is being played, or whose result is being judged.
    trying: Option<SearchStep>,
    pace: ProgressPace,
    pub progress: SolverProgress,
}

impl<'a> Search<'a> {
    pub fn new(lua: &Lua, puzzle: &'a Puzzle<'a>, context: &'a TestContext) -> Self {
        let mode = context.search.borrow();
        Self {
            puzzle,
            context,
            topics: mode.iter().flat_map(|it| it.topics.clone()).collect(),
            seen: FxHashSet::default(),
            steps: Vec::new(),
            open: VecDeque::new(),
            trying: None,
            pace: ProgressPace::new(),
            progress: SolverProgress {
                place: lua.calls().locations().next().unwrap_or_default(),
                positions: 0,
                depth: 0,
                bytes: 0,
            },
        }
    }

    /// Searches from a moment, and leaves the match at some position. Fails if a script does.
    pub fn run(&mut self, lua: &mut Lua, start: &Moment) -> Read<SearchEnd> {
        let mut start = start.clone();
        start.journal = start.journal.only(&self.topics);
        let mut start = start.open(lua.host())?;
        start.restore(lua, self.context)?;
        if let Some(end) = self.visit(lua, &start)? {
            return Ok(end);
        }
        while let Some(position) = self.open.pop_front() {
            self.progress.depth = position.depth + 1;
            let mut moment = position.moment.open(lua.host())?;
            for &action in &self.puzzle.actions {
                let from = position.number;
                self.trying = Some(SearchStep { from, action });
                moment.restore(lua, self.context)?;
                self.play(lua, action)?;
                if let Some(end) = self.visit(lua, &moment)? {
                    return Ok(end);
                }
                self.pace.offer(&self.progress);
            }
            self.progress.bytes -= position.moment.bytes;
        }
        Ok(SearchEnd::Unsolvable)
    }

    fn play(&self, lua: &mut Lua, action: ActionId) -> Read<()> {
        self.set_muted(true);
        lua.scope(|lua| tap_bit(lua, 1 << action, FIRST_PLAYER))?;
        for _ in 1..self.puzzle.ticks {
            lua.scope(step)?;
        }
        self.set_muted(false);
        Ok(())
    }

    fn set_muted(&self, is_muted: bool) {
        if let Some(mode) = &mut *self.context.search.borrow_mut() {
            mode.is_muted = is_muted;
        }
    }

    /// Judges the match, which has been played on from a moment, and keeps it if it is new.
    fn visit(&mut self, lua: &mut Lua, before: &OpenMoment) -> Read<Option<SearchEnd>> {
        let key = match self.puzzle.key {
            Some(function) => keys::of_call(lua, function)?,
            None => keys::of_board(&lua.host().world.borrow()),
        };
        // The goal comes last, so that it may play on to see how things turn out.
        let mut moment = None;
        if self.seen.insert(key) {
            moment = Some(before.take_next(lua, self.context)?);
        }
        // Even a known position is asked, since the goal may look at more than the key does.
        let is_goal = lua.scope(|lua| lua.call::<1>(self.puzzle.goal, &[])[0].is_truthy());
        if self.has_new_topics() {
            return Ok(Some(SearchEnd::NeedsMoreEvents));
        }
        if is_goal {
            return Ok(Some(SearchEnd::Solved(self.way())));
        }
        Ok(moment.and_then(|moment| self.keep(moment)))
    }

    fn has_new_topics(&self) -> bool {
        let mode = self.context.search.borrow();
        mode.as_ref()
            .is_some_and(|mode| mode.topics.len() > self.topics.len())
    }

    /// Adds an open position, or else returns the limit that it would pass.
    fn keep(&mut self, moment: Moment) -> Option<SearchEnd> {
        let bytes = self.progress.bytes + moment.bytes + EXPLORED_BYTES;
        if self.progress.positions == self.puzzle.most_positions {
            return Some(SearchEnd::OutOfPositions);
        }
        if bytes > self.puzzle.most_megabytes << 20 {
            return Some(SearchEnd::OutOfMemory);
        }
        self.progress.positions += 1;
        self.progress.bytes = bytes;
        let mut number = None;
        if let Some(step) = self.trying {
            number = Some(self.steps.len() as PositionNumber);
            self.steps.push(step);
        }
        self.open.push_back(OpenPosition {
            number,
            depth: self.progress.depth,
            moment,
        });
        None
    }

    /// Returns the actions from the start up to the one that is being tried.
    pub fn way(&self) -> Vec<ActionId> {
        let before = |step: &SearchStep| Some(self.steps[step.from? as usize]);
        let steps = std::iter::successors(self.trying, before);
        let mut actions: Vec<_> = steps.map(|step| step.action).collect();
        actions.reverse();
        actions
    }
}

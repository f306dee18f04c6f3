//! Recorded input.

use crate::format::current::{Run, TickInput};
use crate::sim::{Input, Names};
use std::ops::Range;

/// The most ticks on one tape, and so between two keyframes.
pub const LONGEST_TAPE: u64 = 100_000;

/// The input of a stretch of ticks, kept as runs of equal ticks.
#[derive(Clone, Default, PartialEq)]
pub struct Tape(Vec<Run>);

impl Tape {
    /// Makes a tape from a file's runs, unless they are damaged.
    pub fn from_runs(runs: Vec<Run>) -> Option<Self> {
        let tape = Self(runs);
        let is_valid = tape.len() <= LONGEST_TAPE
            && tape.0.is_sorted_by(|a, b| a.end < b.end)
            && tape.0.iter().all(|run| decode(run).is_some());
        is_valid.then_some(tape)
    }

    /// Returns the runs, as a file holds them.
    pub fn to_runs(&self) -> Vec<Run> {
        self.0.clone()
    }

    /// Returns how many ticks it has.
    pub fn len(&self) -> u64 {
        self.0.last().map_or(0, |run| run.end.into())
    }

    /// Adds a tick.
    pub fn push(&mut self, input: Input) {
        let input = TickInput::from(input).encode();
        let end = self.len() as u32 + 1;
        match self.0.last_mut() {
            Some(run) if run.input == input => run.end = end,
            _ => self.0.push(Run { end, input }),
        }
    }

    /// Returns the input of a tick, counted from 0, if the tape is that long.
    pub fn get(&self, index: u64) -> Option<Input> {
        let run = self.0.partition_point(|run| u64::from(run.end) <= index);
        decode(self.0.get(run)?)
    }

    /// Returns the input of each tick in a range.
    pub fn inputs(&self, ticks: Range<u64>) -> impl Iterator<Item = Input> {
        ticks.map_while(|index| self.get(index))
    }

    /// Keeps the first ticks, and returns the rest.
    pub fn split_off(&mut self, kept: u64) -> Self {
        let rest = self.inputs(kept..self.len()).collect();
        *self = self.inputs(0..kept).collect();
        rest
    }

    /// Returns the same input under another list of actions.
    pub fn translated(self, from: &Names, to: &Names) -> Self {
        if from.iter().eq(to.iter()) {
            return self;
        }
        let inputs = self.inputs(0..self.len());
        inputs
            .map(|input| input.translated(from.iter(), to))
            .collect()
    }
}

impl FromIterator<Input> for Tape {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut tape = Self::default();
        for input in inputs {
            tape.push(input);
        }
        tape
    }
}

fn decode(run: &Run) -> Option<Input> {
    TickInput::decode(&run.input).map(Input::from)
}

/// Numbers the actions that a file lists.
pub fn action_names(actions: &[String]) -> Names {
    let mut names = Names::default();
    for action in actions {
        names.intern(action);
    }
    names
}

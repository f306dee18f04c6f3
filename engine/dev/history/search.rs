//! Going through a history for the answer to a question.

use super::{
    changes::ChangeProbe,
    condition::{Condition, ConditionProbe},
    events::EventProbe,
    field::FieldPath,
    finding::{Finding, Probe},
};
use crate::{
    Fault,
    runtime::{Past, Retrace, Session},
    script::{MachineCode, VmOptions},
};
use std::ops::RangeInclusive;

/// What to look for.
#[derive(Clone)]
pub enum Question {
    /// The changes of a value.
    Field(FieldPath),
    /// The events of a name.
    Event(String),
    /// The moments at which a condition becomes true.
    Condition(Condition),
}

/// Which findings are wanted. Each but `All` gives those of one position.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    All,
    First,
    /// The last at or before the session's position.
    Latest,
    /// The last before the session's position.
    Previous,
    /// The first after the session's position.
    Next,
}

/// A question to a copy of a session's history. It can be run on another thread.
pub struct Search {
    pub(super) past: Past,
    pub(super) question: Question,
    pub(super) reach: Reach,
    /// The position that `reach` counts from.
    pub(super) position: u64,
    /// No earlier position is searched.
    pub(super) earliest: u64,
}

impl Search {
    /// Makes a search from the session's position. Nothing is played yet.
    pub fn new(session: &Session, question: Question, reach: Reach) -> Self {
        Self {
            past: Past::of(session),
            question,
            reach,
            position: session.position(),
            earliest: *session.span().start(),
        }
    }

    /// Hands out the findings in their order. Before each step it tells `go_on` what share of the
    /// history has been searched, and ends if that returns false.
    ///
    /// If the history ends in a tick that fails, that tick is searched as far as it gets, and its
    /// fault is returned. Fails if the history does not play again as it did, or if the question
    /// is mistaken.
    pub fn run(
        &self,
        on_finding: &mut dyn FnMut(Finding),
        go_on: &mut dyn FnMut(f32) -> bool,
    ) -> Result<Option<Fault>, Fault> {
        let mut options = VmOptions::default();
        let probe: Box<dyn Probe> = match &self.question {
            Question::Field(path) => {
                options.machine_code = MachineCode::Never;
                Box::new(ChangeProbe::new(path.clone()))
            }
            Question::Event(name) => Box::new(EventProbe::new(name)),
            Question::Condition(condition) => Box::new(ConditionProbe::new(condition.clone())),
        };
        let mut scan = Scan {
            search: self,
            retrace: Retrace::new(self.past.clone(), options)?,
            probe,
            go_on,
            positions_played: 0,
            is_stopped: false,
            failure: None,
        };
        let has_found = scan.answer(on_finding)?;
        if !has_found && !scan.is_stopped && scan.positions_played > 0 {
            scan.probe.explain_nothing(&scan.retrace)?;
        }
        Ok(scan.failure)
    }

    /// Returns the positions that may have the answer.
    fn range(&self) -> RangeInclusive<u64> {
        let end = *self.past.span().end();
        match (self.reach, self.position.checked_sub(1)) {
            (Reach::All | Reach::First, _) => self.earliest..=end,
            (Reach::Latest, _) => self.earliest..=self.position,
            (Reach::Previous, Some(before)) => self.earliest..=before,
            (Reach::Previous, None) => end + 1..=end,
            (Reach::Next, _) => self.position + 1..=end,
        }
    }
}

/// A search that is under way.
struct Scan<'a> {
    search: &'a Search,
    retrace: Retrace,
    probe: Box<dyn Probe>,
    go_on: &'a mut dyn FnMut(f32) -> bool,
    positions_played: u64,
    is_stopped: bool,
    failure: Option<Fault>,
}

impl Scan<'_> {
    /// Returns whether anything was found.
    fn answer(&mut self, on_finding: &mut dyn FnMut(Finding)) -> Result<bool, Fault> {
        let range = self.search.range();
        if range.is_empty() {
            return Ok(false);
        }
        let mut found = Vec::new();
        match self.search.reach {
            Reach::All => {
                let mut has_found = false;
                self.play(range, &mut |finding| {
                    has_found = true;
                    on_finding(finding);
                    true
                })?;
                return Ok(has_found);
            }
            Reach::First | Reach::Next => self.play(range, &mut |finding| {
                found.push(finding);
                false
            })?,
            Reach::Latest | Reach::Previous => found = self.find_last(range)?,
        }
        let found = self.find_missing_lines(found)?;
        let has_found = !found.is_empty();
        if !self.is_stopped {
            for finding in found {
                on_finding(finding);
            }
        }
        Ok(has_found)
    }

    /// Plays the stretches between keyframes, from the last to the first, until one has findings.
    fn find_last(&mut self, range: RangeInclusive<u64>) -> Result<Vec<Finding>, Fault> {
        let (first, mut last) = range.into_inner();
        loop {
            let start = self.search.past.landing_for(last).max(first);
            let found = self.last_within(start..=last)?;
            if !found.is_empty() || start == first || self.is_stopped {
                return Ok(found);
            }
            last = start - 1;
        }
    }

    /// Returns the findings of the last position in a stretch that has any.
    fn last_within(&mut self, stretch: RangeInclusive<u64>) -> Result<Vec<Finding>, Fault> {
        let mut found: Vec<Finding> = Vec::new();
        self.play(stretch, &mut |finding| {
            if (found.last()).is_some_and(|last| last.position != finding.position) {
                found.clear();
            }
            found.push(finding);
            true
        })?;
        Ok(found)
    }

    /// An entity goes on moving long after the line that told it to. So this plays from further
    /// and further back, until it has seen that line.
    fn find_missing_lines(&mut self, mut found: Vec<Finding>) -> Result<Vec<Finding>, Fault> {
        let earliest = self.search.earliest;
        let mut length = 1;
        while let Some(finding) = found.iter().find(|finding| finding.lacks_line) {
            let position = finding.position;
            let wanted = position.saturating_sub(length);
            let start = self.search.past.landing_for(wanted).max(earliest);
            found = self.last_within(start..=position)?;
            if start == earliest || self.is_stopped {
                break;
            }
            length = 2 * (position - start);
        }
        Ok(found)
    }

    /// Plays a stretch. Once `take` returns false, it ends with that finding's position.
    fn play(
        &mut self,
        stretch: RangeInclusive<u64>,
        take: &mut dyn FnMut(Finding) -> bool,
    ) -> Result<(), Fault> {
        let (start, mut end) = stretch.into_inner();
        self.retrace.go_before(start)?;
        self.probe.begin(&self.retrace)?;
        while let Some(position) = self.retrace.next_position().filter(|&next| next <= end) {
            if !self.report_progress() {
                return Ok(());
            }
            let mut found = Vec::new();
            let result = self.probe.step(&mut self.retrace, &mut found);
            for finding in found {
                if !take(Finding {
                    position,
                    ..finding
                }) {
                    end = position;
                }
            }
            if let Err(fault) = result {
                return self.note_failure(position, fault);
            }
        }
        self.probe.end(&self.retrace)
    }

    fn report_progress(&mut self) -> bool {
        let range = self.search.range();
        let length = (range.end() - range.start() + 1) as f32;
        let share = (self.positions_played as f32 / length).min(1.0);
        self.positions_played += 1;
        self.is_stopped |= !(self.go_on)(share);
        !self.is_stopped
    }

    /// A tick may fail where the search ends, since that is how a match ends in a failure.
    fn note_failure(&mut self, position: u64, fault: Fault) -> Result<(), Fault> {
        let has_tick_failed = !self.retrace.has_match() && fault.file().is_some();
        if !has_tick_failed || position != *self.search.range().end() {
            return Err(fault);
        }
        self.failure = Some(fault);
        Ok(())
    }
}

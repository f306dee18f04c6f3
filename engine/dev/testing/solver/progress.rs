//! Telling whoever waits for a long search how far it has got.

use crate::luau::Location;
use std::{
    fmt,
    sync::OnceLock,
    time::{Duration, Instant},
};

/// A search first reports at so many positions, and again each time that they have doubled.
const FIRST_MILESTONE: usize = 10_000;
/// A slow search reports sooner.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

static SHOW: OnceLock<fn(&SolverProgress)> = OnceLock::new();

/// Names the function that every search reports to, unless there is one already.
pub fn report_progress_to(show: fn(&SolverProgress)) {
    SHOW.get_or_init(|| show);
}

/// How far a call of `sim.solve` has got.
pub struct SolverProgress {
    /// Where it was called.
    pub(super) place: Location,
    pub(super) positions: usize,
    /// No list of fewer actions than this reaches the goal.
    pub(super) depth: usize,
    pub(super) bytes: usize,
}

impl fmt::Display for SolverProgress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            place,
            positions,
            depth,
            bytes,
        } = self;
        let megabytes = bytes >> 20;
        write!(
            out,
            "sim.solve at {place}: {positions} positions, {depth} actions deep, {megabytes} MB"
        )
    }
}

/// Decides when a search reports.
pub struct ProgressPace {
    milestone: usize,
    last_report: Instant,
}

impl ProgressPace {
    pub fn new() -> Self {
        Self {
            milestone: FIRST_MILESTONE,
            last_report: Instant::now(),
        }
    }

    /// Passes the progress on if a report is due.
    pub fn offer(&mut self, progress: &SolverProgress) {
        if progress.positions >= self.milestone {
            self.milestone *= 2;
        } else if self.last_report.elapsed() < LONGEST_SILENCE {
            return;
        }
        self.last_report = Instant::now();
        if let Some(show) = SHOW.get() {
            show(progress);
        }
    }
}

//! What searches have found in a walker's way. Many walkers often search in one tick, and a board's
//! walls seldom move: looking at them again took a sixth of a route's time.

use super::SelectorId;
use rustc_hash::FxHashMap;

/// More runs than this are not remembered.
const MOST_RUNS: usize = 1 << 14;

/// What is in one run of cells, as a bit for each cell.
#[derive(Clone, Copy, Default)]
pub(super) struct RunObstacles {
    pub blocked: u64,
    /// The cells that may hold any number of entities, and so have not been looked into.
    pub shared: u64,
}

/// The obstacles for one list of selectors, as long as the grid does not change.
#[derive(Default)]
pub(super) struct Obstacles {
    grid_version: u64,
    /// Sorted.
    blocked_by: Vec<SelectorId>,
    runs: FxHashMap<usize, RunObstacles>,
}

impl Obstacles {
    /// Forgets what does not hold for a search.
    pub fn prepare(&mut self, grid_version: u64, blocked_by: &[SelectorId]) {
        let holds = self.grid_version == grid_version && self.blocked_by == blocked_by;
        if !holds || self.runs.len() > MOST_RUNS {
            *self = Self {
                grid_version,
                blocked_by: blocked_by.into(),
                runs: FxHashMap::default(),
            };
        }
    }

    /// Returns a run's obstacles. Unless they are known, `find` works them out for the selectors.
    #[inline]
    pub fn of(
        &mut self,
        run: usize,
        find: impl FnOnce(&[SelectorId]) -> RunObstacles,
    ) -> RunObstacles {
        let known = self.runs.entry(run);
        *known.or_insert_with(|| find(&self.blocked_by))
    }
}

//! The cheapest route between two cells.
//!
//! Among routes of equal cost, it is the one whose first differing step comes first in the order of
//! the directions. That is the route which following a distance map gives.

use super::marks::passage;
use super::search::{Search, Spot};
use super::{Cell, Direction, Stopped, Walk, World};

/// A cell of the route that is being tried.
struct Stage {
    spot: Spot,
    /// What getting there has cost.
    spent: u64,
    /// How many of the directions have been tried from there.
    tried: usize,
}

/// A route whose cost is known, and whose steps are not yet.
struct Trip {
    from: Cell,
    to: Cell,
    cost: u64,
}

impl World {
    /// Returns the steps of a cheapest route between two cells of the board, if there is a route.
    ///
    /// Fails if `go_on` returns false, or the walk's cost does.
    pub fn path(
        &self,
        from: Cell,
        to: Cell,
        walk: &Walk,
        go_on: impl Fn() -> bool,
    ) -> Result<Option<Vec<Direction>>, Stopped> {
        if walk.is_plain() {
            return self.plain_route(from, to, walk, go_on);
        }
        let mut search = Search::new(self, walk, &go_on);
        let Some(cost) = search.run(&[to], Some(from))? else {
            return Ok(None);
        };
        let trip = Trip { from, to, cost };
        let ways = Direction::ways(walk.diagonal);
        let mut stages = vec![Stage {
            spot: search.spot(from),
            spent: 0,
            tried: 0,
        }];
        // The search has found one cheapest route. This goes depth first for the first of them all.
        while let Some(stage) = stages.last_mut()
            && stage.spot.cell != to
        {
            Stopped::unless(&go_on)?;
            let Some(&direction) = ways.get(stage.tried) else {
                search
                    .marks
                    .set_passage(stage.spot.index, passage::DEAD_END);
                stages.pop();
                continue;
            };
            stage.tried += 1;
            if let Some(next) = trip.step(&mut search, stage, direction)? {
                stages.push(next);
            }
        }
        stages.pop();
        let steps = stages.iter().map(|stage| ways[stage.tried - 1]);
        Ok(Some(steps.collect()))
    }
}

impl Trip {
    /// Returns where a step leads, if it may be on a cheapest route.
    #[inline(always)]
    fn step<F: Fn() -> bool>(
        &self,
        search: &mut Search<F>,
        stage: &Stage,
        direction: Direction,
    ) -> Result<Option<Stage>, Stopped> {
        let Some(spot) = search.neighbour(stage.spot.cell, direction) else {
            return Ok(None);
        };
        let may_enter = spot.cell == self.to || search.is_open(spot)?;
        if !may_enter || search.cuts_corner(stage.spot.cell, spot.cell)? {
            return Ok(None);
        }
        let spent = stage.spent + search.entry_cost(spot.cell)?;
        if spent + search.fewest_steps(spot.cell, self.to) > self.cost {
            return Ok(None);
        }
        let is_proven = search.marks.cost(spot.index) == Some(self.cost - spent);
        // The search has left open only the cells that a route comes to without any detour.
        let is_undecided = spent == search.fewest_steps(self.from, spot.cell)
            && search.marks.passage(spot.index) != passage::DEAD_END;
        let tried = 0;
        Ok((is_proven || is_undecided).then_some(Stage { spot, spent, tried }))
    }
}

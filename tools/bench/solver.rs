//! `sim.solve`.

use crate::matches::REPOSITORY;
use crate::measure::{median, seconds};
use gridwright::internal::{Project, Selection, Suite, SuiteFinder, Tally, VmOptions};
use std::path::Path;

/// The `limit` in `workloads/solver_test.lua`.
const POSITIONS: f64 = 100_000.0;

/// Measures a search of a Sokoban board of 10 × 10, under the rules of `examples/crates`. Each
/// position is a new one, and costs up to four tried moves.
pub fn sokoban() {
    let root = Path::new(REPOSITORY).join("examples/crates");
    let project = Project::new(&root);
    let finder = SuiteFinder {
        project: &project,
        root: &root,
        extra: Selection::default(),
    };
    let file = format!("{REPOSITORY}/tools/bench/workloads/solver_test.lua");
    let suites = finder.find(&[file]).unwrap();
    let search = || {
        let reports = Suite::run_all(&suites, &project, "", VmOptions::default());
        assert_eq!(Tally::of(&reports).passed, 1);
    };
    let rate = POSITIONS / median(5, || seconds(search));
    println!("Sokoban of 10 × 10: {rate:.0} positions a second");
}

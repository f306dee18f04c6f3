//! Runs a project's script tests as WebAssembly. Its one argument is the project's folder.
//!
//! It is a program of its own, so that players do not download the test runner.

use gridwright::Fault;
use gridwright::internal::{Project, Selection, Suite, SuiteFinder, Tally, Verdict, VmOptions};
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let root = std::env::args().nth(1).unwrap_or_default();
    match test(Path::new(&root)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("{fault}");
            ExitCode::FAILURE
        }
    }
}

fn test(root: &Path) -> Result<(), Fault> {
    let only_this_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread();
    // It fails only if an earlier run has done the same.
    only_this_thread.build_global().ok();
    let project = Project::new(root);
    let finder = SuiteFinder {
        project: &project,
        root,
        extra: Selection::default(),
    };
    let reports = Suite::run_all(&finder.find(&[])?, &project, "", VmOptions::default());
    let tally = Tally::of(&reports);
    println!("{} passed, {} failed", tally.passed, tally.failed);
    for test in reports.into_iter().flat_map(|report| report.tests) {
        if let Verdict::Failed(fault) = test.verdict {
            return Err(fault.note(format!("in the test {:?}", test.name)));
        }
    }
    Ok(())
}

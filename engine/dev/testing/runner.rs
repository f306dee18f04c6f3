//! Running the tests of one file, each in a fresh match.

use super::{
    board,
    context::{StartReader, TestContext},
    harness::{Harness, Test},
    sim,
};
use crate::{
    Fault,
    packs::Pack,
    script::{Match, load::overrides, run::dispatch, store::snapshot},
};
use std::{
    rc::Rc,
    time::{Duration, Instant},
};

pub enum Verdict {
    Passed,
    Pending,
    Failed(Fault),
}

pub struct TestResult {
    pub name: String,
    pub line: usize,
    pub verdict: Verdict,
    /// What it printed.
    pub output: Vec<String>,
    pub time: Duration,
}

impl Match {
    /// Runs the tests of a file whose names `is_wanted` accepts. The file is in the first of the
    /// folders, which belongs to the pack of that name. Fails if the file does not load.
    pub fn run_tests(
        &self,
        folders: Vec<Pack>,
        file: &str,
        is_wanted: impl Fn(&str) -> bool,
        read_start: StartReader,
    ) -> Result<Vec<TestResult>, Fault> {
        let context = Rc::new(TestContext::new(file, read_start));
        self.host().observer.replace(Some(context.clone()));
        let (harness, mut tests) =
            self.run_scripts(|lua| Harness::load_file(lua, folders, file))?;
        dispatch::subscribe(self.host());
        tests.retain(|test| is_wanted(&test.name));
        let runner = Runner {
            game: self,
            context: &context,
            harness,
        };
        Ok(tests.into_iter().map(|test| runner.run(test)).collect())
    }
}

struct Runner<'a> {
    game: &'a Match,
    context: &'a TestContext,
    harness: Harness,
}

impl Runner<'_> {
    fn run(&self, test: Test) -> TestResult {
        let context = self.context;
        context.began.set(Instant::now());
        context.is_skipped.set(!test.has_body);
        let result = if test.has_body {
            self.run_and_clean_up(&test)
        } else {
            Ok(())
        };
        context.collect_effects(self.game.host());
        self.game.host().viewer.take();
        context.slots.take();
        context.slot_tasks.take();
        let verdict = match result {
            _ if context.is_skipped.get() => Verdict::Pending,
            Ok(()) => Verdict::Passed,
            Err(fault) => Verdict::Failed(fault),
        };
        TestResult {
            name: test.name,
            line: test.line,
            verdict,
            output: context.output.take(),
            time: context.began.get().elapsed(),
        }
    }

    /// The handlers and overrides that a test adds last only as long as it does.
    fn run_and_clean_up(&self, test: &Test) -> Result<(), Fault> {
        let host = self.game.host();
        let handlers = host.handlers.borrow().clone();
        let override_count = host.modules.borrow().overrides.len();
        let result = self.run_body(test).map_err(|fault| self.with_board(fault));
        let torn_down = self.game.run_scripts(|lua| {
            self.harness.tear_down(lua, test);
            Ok(())
        });
        host.handlers.replace(handlers);
        let cleaned_up = self.game.run_engine(|lua| {
            overrides::undo_all_but(lua, override_count);
            // What this test has filled memory with must not count against the next.
            snapshot::clear(lua);
            Ok(())
        });
        result.and(torn_down).and(cleaned_up)
    }

    fn run_body(&self, test: &Test) -> Result<(), Fault> {
        self.game.run_scripts(|lua| {
            sim::start(lua, sim::Start::default())?;
            self.harness.run(lua, test);
            Ok(())
        })?;
        // Only a settled match can be checked for what cannot be stored.
        if self.game.world().events.queue.is_empty()
            && let Some(fault) = self.game.unstorable()
        {
            return Err(fault);
        }
        Ok(())
    }

    fn with_board(&self, fault: Fault) -> Fault {
        match board::picture(self.game.host()) {
            Some(board) if !fault.message().contains(board::HEADING) => fault.note(format!(
                "the board at tick {}:\n{board}",
                self.game.world().tick
            )),
            _ => fault,
        }
    }
}

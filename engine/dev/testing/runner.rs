//! Running the tests of one file, each in a fresh match.

use super::{
    board,
    context::{StartReader, TestContext},
    harness::{Harness, Test, TestGroup},
    pictures::SuitePictures,
    sim,
};
use crate::{
    Fault,
    luau::Ref,
    packs::Pack,
    script::{
        Match,
        host::{Drawing, Handlers, Phase},
        load::overrides,
        run::dispatch,
        store::snapshot,
    },
};
use std::{
    rc::Rc,
    time::{Duration, Instant},
};

#[derive(Clone)]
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
        pictures: SuitePictures,
    ) -> Result<Vec<TestResult>, Fault> {
        let context = Rc::new(TestContext {
            pictures,
            ..TestContext::new(file, read_start)
        });
        self.host().observer.replace(Some(context.clone()));
        let (harness, mut tests) =
            self.run_scripts(|lua| Harness::load_file(lua, folders, file))?;
        dispatch::subscribe(self.host());
        tests.retain(|test| is_wanted(&test.name));
        let groups = self.run_engine(|lua| harness.groups(lua))?;
        let mut runner = Runner {
            game: self,
            context: &context,
            harness: &harness,
            groups: &groups,
            open_groups: Vec::new(),
            results: Vec::new(),
        };
        for test in &tests {
            runner.run(test);
        }
        runner.leave_groups(0);
        Ok(runner.results)
    }
}

/// The rules as they were when a test or a group began. The handlers, overrides and spies that it
/// adds last only as long as it does.
struct RulesBefore {
    handlers: Handlers,
    override_count: usize,
}

/// A group whose `setup` has had its turn, and whose `teardown` is yet to come.
struct OpenGroup {
    /// Its place among the file's groups.
    place: usize,
    rules_before: RulesBefore,
    /// Unless its `setup` has passed, this is the verdict on each of its tests.
    verdict: Verdict,
}

struct Runner<'a> {
    game: &'a Match,
    context: &'a TestContext,
    harness: &'a Harness,
    groups: &'a [TestGroup],
    /// Outermost first.
    open_groups: Vec<OpenGroup>,
    results: Vec<TestResult>,
}

impl Runner<'_> {
    fn run(&mut self, test: &Test) {
        let mut began = Instant::now();
        let mut verdict = Verdict::Pending;
        if test.has_body {
            verdict = self.enter_groups(&test.groups);
        }
        if matches!(verdict, Verdict::Passed) {
            began = Instant::now();
            verdict = self.run_and_clean_up(test);
        }
        self.report(test.name.clone(), test.line, verdict, began);
    }

    fn report(&mut self, name: String, line: usize, verdict: Verdict, began: Instant) {
        self.context.collect_effects(self.game.host());
        self.results.push(TestResult {
            name,
            line,
            verdict,
            output: self.context.output.take(),
            time: began.elapsed(),
        });
    }

    /// Makes these the open groups, as far as their `setup` passes. Returns the last one's verdict.
    fn enter_groups(&mut self, places: &[usize]) -> Verdict {
        let pairs = self.open_groups.iter().zip(places);
        let is_shared = |(open, place): &(&OpenGroup, &usize)| open.place == **place;
        let shared = pairs.take_while(is_shared).count();
        self.leave_groups(shared);
        let mut verdict = match self.open_groups.last() {
            Some(open) => open.verdict.clone(),
            None => Verdict::Passed,
        };
        for &place in &places[shared..] {
            if !matches!(verdict, Verdict::Passed) {
                break;
            }
            let rules_before = self.note_rules();
            let setups = &self.groups[place].setups;
            verdict = self.judge(self.open_scope().and_then(|()| self.run_in_match(setups)));
            self.open_groups.push(OpenGroup {
                place,
                rules_before,
                verdict: verdict.clone(),
            });
        }
        verdict
    }

    /// Ends all but so many groups. A `teardown` that fails counts as a test of its own.
    fn leave_groups(&mut self, kept: usize) {
        for open in self.open_groups.split_off(kept).into_iter().rev() {
            let (group, began) = (&self.groups[open.place], Instant::now());
            let torn_down = self.run_in_match(&group.teardowns);
            let verdict = self.judge(torn_down.and(self.close_scope(open.rules_before)));
            if matches!(verdict, Verdict::Failed(_)) {
                let name = format!("{}teardown", group.name);
                self.report(name, group.line, verdict, began);
            } else if let Some(last) = self.results.last_mut() {
                last.output.extend(self.context.output.take());
            }
        }
    }

    /// Runs the hooks of `setup` or `teardown`, in a match of their own.
    fn run_in_match(&self, hooks: &[Ref]) -> Result<(), Fault> {
        if hooks.is_empty() {
            return Ok(());
        }
        let result = self.start_match().and_then(|()| self.run_hooks(hooks));
        result.and(self.end_match())
    }

    /// Runs each hook, even after one has failed, and returns the first failure.
    fn run_hooks(&self, hooks: &[Ref]) -> Result<(), Fault> {
        let mut result = Ok(());
        for hook in hooks {
            result = result.and(self.game.run_scripts(|lua| {
                let _phase = lua.host().enter(Phase::Driving);
                let [] = lua.call(hook, &[]);
                Ok(())
            }));
        }
        result
    }

    fn judge(&self, result: Result<(), Fault>) -> Verdict {
        let is_skipped = self.context.is_skipped.take();
        match result {
            _ if is_skipped => Verdict::Pending,
            Ok(()) => Verdict::Passed,
            Err(fault) => Verdict::Failed(fault),
        }
    }

    fn run_and_clean_up(&self, test: &Test) -> Verdict {
        let rules_before = self.note_rules();
        let ran = self.open_scope().and_then(|()| self.run_body(test));
        let verdict = self.judge(ran.map_err(|fault| self.with_board(fault)));
        let hooks = self
            .game
            .run_engine(|lua| self.harness.clean_ups(lua, test));
        let hooked = hooks.and_then(|hooks| self.run_hooks(&hooks));
        let ended = self.end_match().and(self.close_scope(rules_before));
        match (verdict, self.judge(hooked.and(ended))) {
            (Verdict::Failed(fault), _) | (_, Verdict::Failed(fault)) => Verdict::Failed(fault),
            (Verdict::Passed, Verdict::Passed) => Verdict::Passed,
            _ => Verdict::Pending,
        }
    }

    fn run_body(&self, test: &Test) -> Result<(), Fault> {
        self.start_match()?;
        self.game.run_scripts(|lua| self.harness.run(lua, test))?;
        // Only a settled match can be checked for what cannot be stored.
        if self.game.world().events.queue.is_empty()
            && let Some(fault) = self.game.unstorable()
        {
            return Err(fault);
        }
        Ok(())
    }

    /// Starts a match that nothing which an earlier test did or drew has any bearing on.
    fn start_match(&self) -> Result<(), Fault> {
        let host = self.game.host();
        self.context.began.set(Instant::now());
        host.drawing.borrow_mut().streams = Drawing::default().streams;
        // Entities glide from the first tick, as in the window. In release 0.1 a test saw no glide
        // until it had drawn a frame.
        host.world.borrow_mut().trails = self.harness.is_strict.then(Vec::new);
        self.game
            .run_scripts(|lua| sim::start(lua, sim::Start::default()))
    }

    fn end_match(&self) -> Result<(), Fault> {
        self.context.end_test(self.game.host());
        self.game.host().viewer.take();
        // What this test has filled memory with must not count against the next.
        self.game.run_engine(|lua| {
            snapshot::clear(lua);
            Ok(())
        })
    }

    fn note_rules(&self) -> RulesBefore {
        let host = self.game.host();
        RulesBefore {
            handlers: host.handlers.borrow().clone(),
            override_count: host.modules.borrow().overrides.len(),
        }
    }

    fn open_scope(&self) -> Result<(), Fault> {
        self.game.run_engine(|lua| self.harness.open_scope(lua))
    }

    fn close_scope(&self, before: RulesBefore) -> Result<(), Fault> {
        self.game.host().handlers.replace(before.handlers);
        self.game.run_engine(|lua| {
            // A spy can watch an override, but a spy cannot be overridden. So spies go first.
            self.harness.close_scope(lua)?;
            overrides::undo_all_but(lua, before.override_count);
            Ok(())
        })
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

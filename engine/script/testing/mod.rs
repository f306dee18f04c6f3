//! Running a file of script tests.

mod board;
mod sim;

pub use board::picture;

use super::{
    Effect, Match, Snapshot,
    args::Read,
    dispatch::push_subject,
    failure::{blame, guard},
    handlers,
    host::{Host, Phase},
    modules,
    raw::{Frame, Lua, Ref},
    sandbox, snapshot,
};
use crate::{
    Fault,
    packs::Pack,
    sim::{Data, Event, EventId, Input, Payload},
};
use std::{
    rc::Rc,
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

/// Reads the start of a recorded test from a file's bytes.
pub type StartReader = fn(&str, &[u8]) -> Result<Snapshot, Fault>;

struct Recorded {
    tick: u64,
    name: EventId,
    subjects: [Payload; 2],
    data: Data,
}

/// What a running test has done and seen.
pub struct Bench {
    events: Vec<Recorded>,
    sounds: Vec<String>,
    output: Vec<String>,
    input: Input,
    began: Instant,
    is_skipped: bool,
    file: Rc<str>,
    read_start: StartReader,
}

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

pub fn record(lua: Lua, event: &Event) {
    let subjects = event.subjects.each_ref().map(|subject| {
        push_subject(lua, subject);
        let kept = lua.payload(-1);
        lua.pop(1);
        kept
    });
    note(lua.host(), event.name, subjects, event.data.clone());
}

pub fn record_phase(host: &Host, event: EventId) {
    note(host, event, [None, None], Data::Script(None));
}

fn note(host: &Host, name: EventId, subjects: [Payload; 2], data: Data) {
    if let Some(bench) = host
        .bench
        .borrow_mut()
        .as_mut()
        .filter(|bench| bench.events.len() < crate::limits::EVENTS_IN_A_TICK)
    {
        bench.events.push(Recorded {
            tick: host.world.borrow().tick,
            name,
            subjects,
            data,
        });
    }
}

fn with_bench<T>(host: &Host, act: impl FnOnce(&mut Bench) -> T) -> Read<T> {
    host.bench
        .borrow_mut()
        .as_mut()
        .map(act)
        .ok_or_else(|| "this works only in a test".into())
}

fn collect_effects(host: &Host) -> Read<()> {
    with_bench(host, |bench| {
        for effect in host.effects.take() {
            match effect {
                Effect::Play { name, .. } => bench.sounds.push(name),
                Effect::Print(line) if bench.output.len() < 1000 => bench.output.push(line),
                Effect::Warning(fault) if bench.output.len() < 1000 => {
                    bench.output.push(fault.to_string())
                }
                _ => {}
            }
        }
    })
}

/// The harness's list of tests, and its functions that run one and clear up after it.
struct Harness {
    tests: Ref,
    run: Ref,
    tear_down: Ref,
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
        let host = self.vm.host();
        let (events, sounds, output) = Default::default();
        let bench = Bench {
            events,
            sounds,
            output,
            input: Input::default(),
            began: Instant::now(),
            is_skipped: false,
            file: file.into(),
            read_start,
        };
        host.bench.replace(Some(bench));
        let (harness, tests) = guard(&self.vm, |lua, host| declare(lua, host, folders, file))?;
        handlers::subscribe(host);
        let wanted = (1..).zip(tests).filter(|(_, (name, ..))| is_wanted(name));
        let results = wanted.map(|(number, (name, line, has_body))| {
            let began = Instant::now();
            let verdict = if has_body {
                self.run_test(&harness, number)
            } else {
                Verdict::Pending
            };
            let output = collect_effects(host)
                .and_then(|()| with_bench(host, |bench| std::mem::take(&mut bench.output)));
            TestResult {
                name,
                line,
                verdict,
                output: output.unwrap_or_default(),
                time: began.elapsed(),
            }
        });
        Ok(results.collect())
    }

    fn run_test(&self, harness: &Harness, number: usize) -> Verdict {
        let host = self.vm.host();
        let (handlers, overrides) = (
            host.handlers.borrow().clone(),
            host.modules.borrow().overrides.len(),
        );
        let call = |lua: Lua, function: Ref| {
            let _phase = host.enter(Phase::Testing);
            lua.push(function);
            lua.push(harness.tests);
            lua.get_item(-1, number);
            lua.replace(-2);
            lua.call(1, 0);
        };
        let result = guard(&self.vm, |lua, host| {
            with_bench(host, |bench| {
                (bench.began, bench.is_skipped) = (Instant::now(), false)
            })?;
            sim::restart(lua, host, sim::SEED, false, Default::default())?;
            call(lua, harness.run);
            // Only a settled match can be checked for what cannot be stored.
            let is_settled = host.world.borrow().events.queue.is_empty();
            is_settled
                .then(|| snapshot::checkpoint(lua, host))
                .transpose()
                .map(drop)
        });
        let result = result.map_err(|fault| match picture(host) {
            Some(board) if !fault.message().contains(board::HEADING) => fault.note(format!(
                "the board at tick {}:\n{board}",
                host.world.borrow().tick
            )),
            _ => fault,
        });
        let result = result.and(guard(&self.vm, |lua, _| {
            call(lua, harness.tear_down);
            Ok(())
        }));
        host.handlers.replace(handlers);
        self.vm
            .protect(|lua| modules::undo_overrides(lua, overrides));
        if result.is_err() {
            self.vm.protect(|lua| {
                snapshot::clear(lua, host, |_| None);
                lua.collect_garbage();
            });
        }
        match result {
            _ if with_bench(host, |bench| bench.is_skipped) == Ok(true) => Verdict::Pending,
            Ok(()) => Verdict::Passed,
            Err(fault) => Verdict::Failed(fault),
        }
    }
}

/// Each test's name and line, and whether it has a body.
type Declared = Vec<(String, usize, bool)>;

/// Pushes the globals of a pack's tests, and gives the harness.
fn push_test_globals(lua: Lua, host: &Host, pack: usize) -> Read<Harness> {
    static HARNESS: LazyLock<Arc<[u8]>> =
        LazyLock::new(|| sandbox::engine_chunk(include_str!("harness.lua")));
    lua.push(host.modules.borrow().common);
    let common = lua.top();
    lua.load(Frame::ENGINE, &HARNESS, common)?;
    lua.push_function(c"assert.board", 0, board::compare);
    lua.get_field(common, c"pcall");
    lua.get_field(common, c"pairs");
    lua.push_function(c"", 0, |lua: Lua, _: &Host| {
        lua.give(lua.frames().next().map_or(0, |frame| frame.line))
    });
    lua.push_function(c"", 0, |_: Lua, host: &Host| {
        with_bench(host, |bench| bench.is_skipped = true).and(Err("pending".into()))
    });
    lua.call(5, 4);
    let harness = Harness {
        tear_down: lua.take(),
        run: lua.take(),
        tests: lua.take(),
    };
    sandbox::push_globals(lua, common, pack, true, || {
        let globals = lua.top();
        lua.for_each(common + 1, || lua.set(globals));
        lua.define_table(c"sim", sim::install);
    });
    Ok(harness)
}

/// For the list of the API's names.
pub fn push_all_globals(lua: Lua, host: &Host) -> Read<()> {
    push_test_globals(lua, host, 1).map(drop)
}

fn declare(lua: Lua, host: &Host, folders: Vec<Pack>, file: &str) -> Read<(Harness, Declared)> {
    let pack = host
        .rules
        .packs
        .iter()
        .position(|pack| pack.name == folders[0].name)
        .unwrap_or(1);
    let source = folders[0]
        .source(file)
        .ok_or("there is no such file")?
        .map_err(|fault| blame(host, fault))?;
    let harness = push_test_globals(lua, host, pack)?;
    let globals = lua.take();
    {
        let modules = &mut *host.modules.borrow_mut();
        (modules.test_globals, modules.test_folders) = (globals, folders);
    }
    modules::push_chunk(lua, source, pack, globals)?;
    lua.call(0, 0);
    lua.push(harness.tests);
    let tests = lua.list(-1, "", |test| {
        [c"name", c"line", c"body"]
            .into_iter()
            .for_each(|field| _ = lua.get_field(test, field));
        let declared = (
            lua.stringify(test + 1),
            lua.number(test + 2).unwrap_or(0.0) as usize,
            lua.is_function(test + 3),
        );
        lua.pop(3);
        Ok(declared)
    })?;
    Ok((harness, tests))
}

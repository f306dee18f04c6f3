//! The Rust side of `harness.lua`, which has `describe`, `it` and `assert`.

use super::{board, context::TestContext, sim};
use crate::{
    luau::{Bytecode, ENGINE_CHUNK, Ref, Returns, Table, TableRef},
    packs::Pack,
    script::{
        convert::Read,
        host::{GAME, Lua, Phase, TestModules},
        load::{
            compile_engine_chunk,
            modules::{self, Requirer},
            sandbox,
        },
        run::failure::blame,
    },
};
use std::sync::LazyLock;

static HARNESS: LazyLock<Bytecode> =
    LazyLock::new(|| compile_engine_chunk(include_str!("harness.lua")));

/// A test that a file has declared.
pub struct Test {
    pub name: String,
    pub line: usize,
    pub has_body: bool,
    /// The harness's own table for it.
    entry: TableRef,
}

pub struct Harness {
    /// The globals that tests see.
    pub globals: TableRef,
    tests: Ref,
    run: Ref,
    tear_down: Ref,
}

impl Harness {
    pub fn new(lua: &mut Lua, pack: usize) -> Read<Self> {
        let common = lua.fetch_table(lua.host().modules.borrow().common_globals());
        let chunk = lua.load(ENGINE_CHUNK, &HARNESS, common)?;
        let helpers = [
            lua.new_function(c"assert.board", board::compare),
            lua.new_function(c"", calling_line),
            lua.new_function(c"", skip),
        ];
        let [additions, tests, run, tear_down] = lua.call(chunk, &helpers.map(Into::into));
        let additions = lua.table(additions, "the harness")?;

        let globals = sandbox::new_globals(
            lua,
            Requirer {
                pack,
                is_test: true,
            },
        )?;
        globals.add_table("sim", sim::install);
        let globals = globals.table;
        lua.for_each(additions, |lua, name, value| lua.set(globals, name, value));
        globals.freeze();
        Ok(Self {
            globals: lua.keep_table(globals),
            tests: lua.keep(tests),
            run: lua.keep(run),
            tear_down: lua.keep(tear_down),
        })
    }

    /// Runs a file, which declares its tests. It is in the first of the folders.
    pub(super) fn load_file(
        lua: &mut Lua,
        folders: Vec<Pack>,
        file: &str,
    ) -> Read<(Self, Vec<Test>)> {
        let host = lua.host();
        let pack = host
            .rules
            .packs
            .iter()
            .position(|pack| pack.name == folders[0].name)
            .unwrap_or(GAME);
        let source = folders[0].source(file).ok_or("there is no such file")?;
        let source = source.map_err(|fault| blame(host, fault))?;
        let harness = Self::new(lua, pack)?;
        let globals = lua.fetch_table(&harness.globals);
        host.modules.borrow_mut().tests = Some(TestModules {
            folders,
            globals: lua.keep_table(globals),
        });
        let [] = lua.call(modules::load_chunk(lua, source, pack, globals)?, &[]);
        let entries = lua.push(&harness.tests);
        let tests = lua.list(entries, "the tests", |lua, entry| {
            let entry = lua.table(entry, "a test")?;
            Ok(read_test(lua, entry))
        })?;
        Ok((harness, tests))
    }

    /// Runs a test's `before_each` hooks and its body.
    pub(super) fn run(&self, lua: &Lua, test: &Test) {
        let _phase = lua.host().enter(Phase::Driving);
        let [] = lua.call(&self.run, &[(&test.entry).into()]);
    }

    /// Runs a test's `after_each` hooks.
    pub(super) fn tear_down(&self, lua: &Lua, test: &Test) {
        let _phase = lua.host().enter(Phase::Driving);
        let [] = lua.call(&self.tear_down, &[(&test.entry).into()]);
    }
}

fn read_test(lua: &mut Lua, entry: Table) -> Test {
    Test {
        name: lua.stringify(lua.get(entry, "name")),
        line: lua.get(entry, "line").coerced_number() as usize,
        has_body: lua.get(entry, "body").is_function(),
        entry: lua.keep_table(entry),
    }
}

fn calling_line(lua: &mut Lua) -> Returns {
    lua.give(lua.calls().locations().next().unwrap_or_default().line)
}

/// Ends the test, which then counts as pending.
fn skip(lua: &mut Lua) -> Returns {
    TestContext::of(lua.host())?.is_skipped.set(true);
    Err("pending".into())
}

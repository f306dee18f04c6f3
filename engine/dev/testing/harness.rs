//! The Rust side of the folder `lua`, which has the part of busted that tests use.

use super::{board, context::TestContext, invariants, sim, solver};
use crate::{
    content::EngineVersion,
    luau::{Bytecode, ENGINE_CHUNK, NOTHING, Ref, Returns, Table, TableRef, Value},
    packs::Pack,
    script::{
        api::Namespace,
        convert::Read,
        host::{Effect, GAME, Lua, Phase, TestModules},
        load::{
            compile_engine_chunk,
            modules::{self, Requirer},
            sandbox,
        },
        run::failure::{blame, fault_here},
    },
};
use std::sync::LazyLock;

/// They run in this order. Each is given one table, which has what those before it have returned,
/// by their names, with `engine` from [`engine_functions`] and the `globals` to add to.
const PARTS: &[(&str, &str)] = &[
    ("values", include_str!("lua/values.lua")),
    ("phrases", include_str!("lua/phrases.lua")),
    ("checks", include_str!("lua/checks.lua")),
    ("errors", include_str!("lua/errors.lua")),
    ("game_checks", include_str!("lua/game_checks.lua")),
    ("matchers", include_str!("lua/matchers.lua")),
    ("spies", include_str!("lua/spies.lua")),
    ("spy_checks", include_str!("lua/spy_checks.lua")),
    ("assert", include_str!("lua/assert.lua")),
    ("structure", include_str!("lua/structure.lua")),
];

static BYTECODE: LazyLock<Vec<Bytecode>> = LazyLock::new(|| {
    let compile = |(_, code): &(&str, &str)| compile_engine_chunk(code);
    PARTS.iter().map(compile).collect()
});

/// A test that a file has declared.
pub struct Test {
    pub name: String,
    pub line: usize,
    pub has_body: bool,
    /// The places of its groups among [`Harness::groups`], outermost first.
    pub groups: Vec<usize>,
    /// The harness's own table for it.
    entry: TableRef,
}

/// A file of tests, or one `describe` in it.
pub struct TestGroup {
    /// With those of the groups around it, and a space after each.
    pub name: String,
    pub line: usize,
    pub setups: Vec<Ref>,
    pub teardowns: Vec<Ref>,
}

pub struct Harness {
    /// The globals that tests see.
    pub globals: TableRef,
    /// The tests belong to a game or mod that has the version line.
    pub is_strict: bool,
    /// The list that `invariant` adds to.
    pub(super) invariants: TableRef,
    /// What each of [`PARTS`] has returned.
    parts: TableRef,
}

impl Harness {
    pub fn new(lua: &mut Lua, pack: usize) -> Read<Self> {
        let is_strict = lua.host().rules.packs[pack].engine_version > EngineVersion::FIRST;
        let owner = Requirer {
            pack,
            is_test: true,
        };
        let globals = sandbox::new_globals(lua, owner)?;
        globals.add_table("sim", |table| {
            sim::install(table);
            table.add(c"sim.solve", solver::solve);
            invariants::install_enforce(table);
        });
        let invariants = invariants::install(globals);
        let globals = globals.table;

        let engine = engine_functions(lua);
        engine.set("is_strict", is_strict);
        engine.set("require", lua.get(globals, "require"));
        let (parts, additions) = (lua.new_table(0, PARTS.len()), lua.new_table(0, 0));
        lua.set(parts, "engine", engine.table);
        lua.set(parts, "globals", additions);
        let common = lua.fetch_table(lua.host().modules.borrow().common_globals());
        for (&(name, _), bytecode) in PARTS.iter().zip(&*BYTECODE) {
            let [part] = lua.call(lua.load(ENGINE_CHUNK, bytecode, common)?, &[parts.into()]);
            lua.set(parts, name, part);
        }

        lua.for_each(additions, |lua, name, value| lua.set(globals, name, value));
        globals.freeze();
        Ok(Self {
            globals: lua.keep_table(globals),
            is_strict,
            invariants,
            parts: lua.keep_table(parts),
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
        let entries = lua.get(harness.part(lua, "structure")?, "tests");
        let tests = lua.list(entries, "the tests", |lua, entry| {
            let entry = lua.table(entry, "a test")?;
            Ok(read_test(lua, entry))
        })?;
        Ok((harness, tests))
    }

    /// Returns the table that one of [`PARTS`] has returned.
    pub(super) fn part<'s>(&self, lua: &Lua<'s>, name: &str) -> Read<Table<'s>> {
        lua.table(lua.get(lua.fetch_table(&self.parts), name), name)
    }

    /// Returns the groups that the file has declared, beginning with the file itself.
    pub(super) fn groups(&self, lua: &mut Lua) -> Read<Vec<TestGroup>> {
        let entries = lua.get(self.part(lua, "structure")?, "groups");
        lua.list(entries, "the groups", |lua, entry| {
            let entry = lua.table(entry, "a group")?;
            Ok(TestGroup {
                name: lua.stringify(lua.get(entry, "name")),
                line: lua.get(entry, "line").coerced_number() as usize,
                setups: lua.list(lua.get(entry, "setups"), "the hooks", keep_hook)?,
                teardowns: lua.list(lua.get(entry, "teardowns"), "the hooks", keep_hook)?,
            })
        })
    }

    /// Begins a group or a test.
    pub(super) fn open_scope(&self, lua: &Lua) -> Read<()> {
        let [] = lua.call(lua.get(self.part(lua, "structure")?, "open_scope"), &[]);
        Ok(())
    }

    /// Ends a group or a test, and puts back what its spies have replaced.
    pub(super) fn close_scope(&self, lua: &Lua) -> Read<()> {
        let [] = lua.call(lua.get(self.part(lua, "structure")?, "close_scope"), &[]);
        Ok(())
    }

    /// Runs a test's `before_each` hooks and its body.
    pub(super) fn run(&self, lua: &Lua, test: &Test) -> Read<()> {
        let _phase = lua.host().enter(Phase::Driving);
        let run = lua.get(self.part(lua, "structure")?, "run");
        let [] = lua.call(run, &[(&test.entry).into()]);
        Ok(())
    }

    /// Returns the hooks of `finally` and `after_each` that follow a test, in order.
    pub(super) fn clean_ups(&self, lua: &mut Lua, test: &Test) -> Read<Vec<Ref>> {
        let list = lua.get(self.part(lua, "structure")?, "clean_ups");
        let [hooks] = lua.call(list, &[(&test.entry).into()]);
        lua.list(hooks, "the hooks", keep_hook)
    }
}

fn keep_hook(lua: &mut Lua, hook: Value) -> Read<Ref> {
    Ok(lua.keep(hook))
}

fn read_test(lua: &mut Lua, entry: Table) -> Test {
    let mut groups = Vec::new();
    let mut group = lua.get(entry, "group");
    while let Some(table) = group.as_table() {
        groups.insert(0, lua.get(table, "number").coerced_number() as usize - 1);
        group = lua.get(table, "parent");
    }
    Test {
        name: lua.stringify(lua.get(entry, "name")),
        line: lua.get(entry, "line").coerced_number() as usize,
        has_body: lua.get(entry, "body").is_function(),
        groups,
        entry: lua.keep_table(entry),
    }
}

/// What the parts know as `engine`.
fn engine_functions<'a, 's>(lua: &'a Lua<'s>) -> Namespace<'a, 's> {
    let engine = Namespace::new(lua);
    let compare_board = lua.new_function(c"assert.board", board::compare);
    engine.set("compare_board", compare_board);
    let compare_picture = lua.new_function(c"assert.picture", super::pictures::compare_picture);
    engine.set("compare_picture", compare_picture);
    engine.set("calling_line", lua.new_function(c"", calling_line));
    engine.set("calling_code", lua.new_function(c"", calling_code));
    engine.set("is_frozen", lua.new_function(c"", is_frozen));
    engine.set("fail", lua.new_function(c"", fail));
    engine.set("warn", lua.new_function(c"", warn));
    engine.set("skip", lua.new_function(c"", skip));
    engine
}

fn calling_line(lua: &mut Lua) -> Returns {
    lua.give(lua.calls().locations().next().unwrap_or_default().line)
}

/// Gives the calling script's text, from the start of the calling line.
fn calling_code(lua: &mut Lua) -> Returns {
    let place = lua.calls().locations().next().unwrap_or_default();
    let Some(source) = lua.host().modules.borrow().source(&place.file).cloned() else {
        return lua.give("");
    };
    let lines = source.text.split_inclusive('\n');
    lua.give(&lines.skip(place.line - 1).collect::<String>())
}

fn is_frozen(lua: &mut Lua) -> Returns {
    lua.give(lua.table(1, "the table")?.is_frozen())
}

/// Raises an error at the line of the test, however deep in the harness this is called.
fn fail(lua: &mut Lua) -> Returns {
    Err(String::from_utf8_lossy(lua.bytes(1, "the message")?).into_owned())
}

/// Warns of what would fail the test if its game or mod had the version line.
fn warn(lua: &mut Lua) -> Returns {
    let message = String::from_utf8_lossy(lua.bytes(1, "the message")?);
    let (field, version) = (EngineVersion::FIELD, EngineVersion::current());
    let note = format!("with the line {field}: \"{version}\" this is an error");
    let warning = fault_here(lua, &message).note(note).warning();
    let effects = &mut lua.host().effects.borrow_mut();
    effects.add_if_noticeable(Effect::Warning(warning));
    NOTHING
}

/// Ends the test, which then counts as pending.
fn skip(lua: &mut Lua) -> Returns {
    TestContext::of(lua.host())?.is_skipped.set(true);
    Err("pending".into())
}

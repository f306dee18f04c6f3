//! `invariant` and `sim.enforce`: what must be true after every tick.

use super::{harness::Harness, sim::clock::between_ticks};
use crate::{
    Fault,
    luau::{Bytecode, ENGINE_CHUNK, Location, NOTHING, Ref, Returns, TableRef},
    packs::Pack,
    script::{
        api::Namespace,
        convert::{Read, lexer},
        host::{Lua, Phase},
        load::{compile_engine_chunk, overrides},
        quote,
        run::{dispatch, explain::explain, failure::blame},
    },
};
use std::{rc::Rc, sync::LazyLock};

static JUDGE: LazyLock<Bytecode> =
    LazyLock::new(|| compile_engine_chunk(include_str!("invariants.lua")));

/// An invariant that has been loaded into a VM.
pub struct Invariant {
    pub name: String,
    /// Where it is declared.
    pub place: Location,
    body: Ref,
    judge: Ref,
}

impl Invariant {
    /// Returns whether a file of tests has the word, and so may declare any.
    pub fn may_be_in(text: &str) -> bool {
        lexer::tokens(text).iter().any(|it| it.is("invariant"))
    }

    /// Returns the words that begin the message of its being broken.
    pub fn heading(name: &str) -> String {
        format!("the invariant {} is broken", quote(name.as_bytes()))
    }

    /// Runs a file of tests, which is in the first of the folders, for the sake of its invariants.
    /// The handlers and overrides that the file adds are dropped, since they are its tests' own.
    pub fn load_all(lua: &mut Lua, folders: Vec<Pack>, file: &str) -> Read<Vec<Self>> {
        let host = lua.host();
        let _phase = host.enter(Phase::Loading);
        let handlers = host.handlers.borrow().clone();
        let override_count = host.modules.borrow().overrides.len();
        let running_tests = host.modules.borrow_mut().tests.take();
        let (harness, _) = Harness::load_file(lua, folders, file)?;
        if running_tests.is_some() {
            host.modules.borrow_mut().tests = running_tests;
        }
        overrides::undo_all_but(lua, override_count);
        host.handlers.replace(handlers);
        dispatch::subscribe(host);

        let common = lua.fetch_table(host.modules.borrow().common_globals());
        let [judge] = lua.call(lua.load(ENGINE_CHUNK, &JUDGE, common)?, &[]);
        let declared = lua.push(&harness.invariants);
        lua.list(declared, "the invariants", |lua, entry| {
            let entry = lua.table(entry, "an invariant")?;
            Ok(Self {
                name: lua.stringify(lua.get(entry, "name")),
                place: Location {
                    file: lua.stringify(lua.get(entry, "file")),
                    line: lua.get(entry, "line").coerced_number() as usize,
                },
                body: lua.keep(lua.get(entry, "body")),
                judge: lua.keep(judge),
            })
        })
    }

    /// Tries it on the match as it is, and returns the fault if it is broken.
    pub fn find_breach(&self, lua: &mut Lua) -> Option<Fault> {
        let host = lua.host();
        let _phase = host.enter(Phase::Observing);
        // Trying it is no part of the match, so it must not change the order of the match's keys.
        let reason = lua.preserving_identities(|lua| {
            lua.scope(|lua| {
                let [reason] = lua.call(&self.judge, &[(&self.body).into()]);
                Some(String::from_utf8_lossy(reason.as_bytes()?).into_owned())
            })
        })?;
        let cause = explain(host, [self.place.clone()], &reason);
        let message = format!("{}: {}", Self::heading(&self.name), cause.message());
        let file = cause.file().unwrap_or(&self.place.file);
        let line = cause.line().unwrap_or(self.place.line);
        Some(match host.modules.borrow().source(file) {
            Some(source) => source.fault(line, None, message),
            None => Fault::new(message),
        })
    }
}

/// Adds `invariant` to a test's globals, and returns the list that it fills.
pub fn install(globals: Namespace) -> TableRef {
    let declared = globals.lua.new_table(0, 0);
    globals.add_closure(c"invariant", [declared.into()], declare);
    globals.lua.keep_table(declared)
}

/// Adds `sim.enforce`.
pub fn install_enforce(sim: Namespace) {
    sim.add(c"sim.enforce", enforce);
}

/// Its upvalue is the list of invariants.
fn declare(lua: &mut Lua) -> Returns {
    let name = lua.string(1, "the name")?;
    let body = lua.function(2, "the second argument")?;
    let place = lua.calls().locations().next().unwrap_or_default();
    // `check` looks for invariants only there, and would never try any other.
    if lua.host().phase.get() != Phase::Loading || !place.file.ends_with("_test.lua") {
        return Err("call it at the top level of a file that ends in _test.lua".into());
    }
    let entry = lua.new_table(0, 4);
    lua.set(entry, "name", name);
    lua.set(entry, "body", body);
    lua.set(entry, "file", &place.file);
    lua.set(entry, "line", place.line);
    let declared = lua.table(lua.upvalue(1), "the invariants")?;
    lua.set_item(declared, declared.length() + 1, entry);
    NOTHING
}

fn enforce(lua: &mut Lua) -> Returns {
    let context = between_ticks(lua)?;
    let file = format!("tests/{}", lua.string(1, "the file's name")?);
    let name = lua.optional(2, |name| lua.string(name, "the invariant's name"))?;
    let invariants = load_wanted(lua, &file, name)?;
    context.tick_hooks.borrow_mut().push(Rc::new(move |lua, _| {
        match invariants.iter().find_map(|it| it.find_breach(lua)) {
            Some(fault) => Err(blame(lua.host(), fault)),
            None => Ok(()),
        }
    }));
    NOTHING
}

/// A mod's file comes before the game's of the same name, as it does for `require`.
fn load_wanted(lua: &mut Lua, file: &str, name: Option<&str>) -> Read<Vec<Invariant>> {
    let folders = match &lua.host().modules.borrow().tests {
        Some(tests) => tests.folders.clone(),
        None => return Err("no file of tests is loaded".into()),
    };
    let mut refusal = format!("there is no file {}", folders[0].path(file));
    for (index, folder) in folders.iter().enumerate() {
        if !folder.files.contains_key(file) {
            continue;
        }
        let mut invariants = Invariant::load_all(lua, folders[index..].to_vec(), file)?;
        invariants.retain(|invariant| name.is_none_or(|name| name == invariant.name));
        if !invariants.is_empty() {
            return Ok(invariants);
        }
        refusal = format!("{} has no invariant", folder.path(file));
        if let Some(name) = name {
            refusal += &format!(" {}", quote(name.as_bytes()));
        }
    }
    Err(refusal)
}

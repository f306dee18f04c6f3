//! Looking into a running match: for the inspector, `why` and `check`.

use super::{
    Match, Snapshot,
    failure::guard,
    lexer::tokens,
    order::{Rank, push_keys},
    raw::{Frame, Lua, Value},
    testing,
};
use crate::{Fault, content::Key, sim::builtin};
use rustc_hash::FxHashSet;
use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};
use xxhash_rust::xxh3::Xxh3;

/// A handler that is in force.
#[derive(Clone)]
pub struct HandlerInfo {
    pub event: String,
    /// Such as `on("collide", "keeper", "crate")`.
    pub call: String,
    pub pack: String,
    pub place: Frame,
    pub spent: Duration,
}

/// An event that was delivered.
pub struct LogEntry {
    pub tick: u64,
    pub event: String,
    pub subjects: String,
    pub cause: Option<HandlerInfo>,
    pub handlers: Vec<HandlerInfo>,
}

/// For each file, and each of its lines that has code, whether it ran.
pub type Coverage = BTreeMap<String, BTreeMap<usize, bool>>;

/// A hash of what each module's variables hold, by file, line and name.
pub type Variables = BTreeMap<(String, usize, String), u64>;

impl Match {
    fn describe(&self, number: u32) -> Option<HandlerInfo> {
        let host = self.vm.host();
        let handler = host.handlers.borrow().all.get(number as usize)?.clone();
        let event = host
            .world
            .borrow()
            .events
            .names
            .name(handler.event)
            .to_owned();
        let selectors = handler
            .selectors
            .iter()
            .map(|&id| format!(", {:?}", host.content().kinds.selectors.name(id)));
        let call = format!(
            "{}({event:?}{})",
            if handler.is_before { "before" } else { "on" },
            selectors.collect::<String>()
        );
        Some(HandlerInfo {
            event,
            call,
            pack: host.rules.packs[handler.pack].name.clone(),
            place: handler.place.clone(),
            spent: handler.spent.get(),
        })
    }

    /// Each event's, in the order in which they run.
    pub fn handlers(&self) -> Vec<HandlerInfo> {
        let numbers: Vec<_> = self
            .vm
            .host()
            .handlers
            .borrow()
            .active()
            .map(|handler| handler.number)
            .collect();
        numbers
            .into_iter()
            .filter_map(|number| self.describe(number))
            .collect()
    }

    /// Starts or stops timing the handlers.
    pub fn set_timing(&self, is_on: bool) {
        self.vm.host().trace.is_timing.set(is_on);
    }

    pub fn reset_times(&self) {
        self.vm
            .host()
            .handlers
            .borrow()
            .all
            .iter()
            .for_each(|handler| handler.spent.set(Duration::ZERO));
    }

    /// Starts or stops keeping the events that scripts emit or handle.
    pub fn set_logging(&self, is_on: bool) {
        let log = &mut *self.vm.host().trace.log.borrow_mut();
        *log = is_on.then(|| log.take().unwrap_or_default());
    }

    /// Newest first.
    pub fn log(&self, count: usize) -> Vec<LogEntry> {
        let log = self.vm.host().trace.log.borrow();
        let entries = log.iter().flatten().take(count).map(|entry| LogEntry {
            tick: entry.tick,
            event: self.world().events.names.name(entry.event).into(),
            subjects: entry.subjects.clone(),
            cause: entry.cause.and_then(|number| self.describe(number)),
            handlers: entry
                .handlers
                .iter()
                .filter_map(|&number| self.describe(number))
                .collect(),
        });
        entries.collect()
    }

    /// The engine's events, and those that an instrumented match has delivered.
    pub fn emitted(&self) -> BTreeSet<String> {
        let world = self.world();
        let own = self.vm.host().trace.emitted.borrow();
        own.iter()
            .map(|&event| world.events.names.name(event))
            .chain(builtin::NAMES)
            .map(str::to_owned)
            .collect()
    }

    /// Every function of a module by its full name, with its overrides and then its own place.
    pub fn functions(&self) -> BTreeMap<String, Vec<Frame>> {
        let (mut functions, modules) = (BTreeMap::new(), self.vm.host().modules.borrow());
        self.vm.protect(|lua| {
            for (module, &value) in &modules.loaded {
                lua.set_top(0);
                lua.push(value);
                for name in if lua.is_table(1) {
                    keys(lua, 1)
                } else {
                    Vec::new()
                } {
                    let full = format!("{module}.{name}");
                    let overrides: Vec<_> = modules
                        .overrides
                        .iter()
                        .filter(|other| other.name == full)
                        .collect();
                    lua.push(name);
                    lua.get(1);
                    overrides.first().inspect(|first| lua.push(first.previous));
                    if let Some(own) = lua.is_function(-1).then(|| lua.definition()).flatten() {
                        functions.insert(
                            full,
                            overrides
                                .iter()
                                .rev()
                                .map(|other| other.place.clone())
                                .chain([own])
                                .collect(),
                        );
                    }
                    lua.set_top(1);
                }
            }
        });
        functions
    }

    /// Finds the `draw` handler that changes the match, by trying them one more at a time. The match
    /// must be at `before`, and is left there.
    pub fn blame_draw(&self, before: &Snapshot) -> Option<Frame> {
        let host = self.vm.host();
        let (all, list) = (
            host.handlers.borrow().clone(),
            host.handlers.borrow().of(builtin::DRAW)?,
        );
        let guilty = (1..=list.len()).find(|&count| {
            host.handlers.replace(all.clone());
            host.handlers
                .borrow_mut()
                .list(builtin::DRAW)
                .truncate(count);
            self.draw(0.0).is_err()
                || !self
                    .snapshot()
                    .is_ok_and(|after| after.hash() == before.hash())
        });
        host.handlers.replace(all);
        self.take_effects();
        self.restore(before).ok()?;
        Some(list[guilty? - 1].place.clone())
    }

    /// Gives a fault about a path, such as `state.waves[2].on_done`, the first line that assigns to
    /// the last name in it. What cannot be stored is found after its line has run.
    pub fn place_by_name(&self, fault: &Fault) -> Fault {
        let path = fault
            .message()
            .split(" is ")
            .next()
            .and_then(|path| path.split(" has ").next())
            .unwrap_or_default();
        let modules = self.vm.host().modules.borrow();
        let assigns = |name: &str, line: &str| {
            tokens(line)
                .windows(3)
                .any(|run| run[0].is(name) && run[1].is("=") && !run[2].is("="))
        };
        let find = |name: &str| {
            modules.chunks.iter().rev().find_map(|chunk| {
                Some((
                    &chunk.source,
                    chunk
                        .source
                        .text
                        .lines()
                        .position(|line| assigns(name, line))?,
                ))
            })
        };
        let place = path
            .rsplit(['.', '[', ']'])
            .filter(|name| !name.is_empty())
            .find_map(find);
        place.map_or(fault.clone(), |(source, index)| {
            source
                .fault(index + 1, None, fault.message())
                .note("the line shown is the likeliest to have put it there")
        })
    }

    /// It is empty unless the match was built instrumented.
    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::new();
        self.vm.protect(|lua| {
            for chunk in &lua.host().modules.borrow().chunks {
                lua.push(chunk.function);
                coverage.insert(chunk.source.path.clone(), lua.coverage());
                lua.pop(1);
            }
        });
        coverage
    }

    /// The names are empty unless the match was built instrumented.
    pub fn variables(&self) -> Variables {
        let mut variables = Variables::new();
        self.vm.protect(|lua| {
            let (host, modules) = (lua.host(), lua.host().modules.borrow());
            let mut search = Search {
                lua,
                seen: FxHashSet::default(),
                skipped: FxHashSet::default(),
                variables: &mut variables,
            };
            for value in modules.loaded.values().copied().chain([host.state.get()]) {
                lua.push(value);
                search.skipped.insert(lua.address(-1));
                lua.pop(1);
            }
            for (name, &value) in &modules.loaded {
                lua.push(value);
                let stem = name
                    .split_once('.')
                    .map_or("", |(_, rest)| rest)
                    .replace('.', "/");
                let is_its = |chunk: &&super::modules::Chunk| {
                    name.starts_with(&format!("{}.", chunk.source.pack))
                        && chunk.source.path.ends_with(&format!("/{stem}.lua"))
                };
                let file = modules
                    .chunks
                    .iter()
                    .find(is_its)
                    .map(|chunk| &*chunk.source.path);
                for key in if lua.is_table(-1) {
                    keys(lua, -1)
                } else {
                    Vec::new()
                } {
                    lua.push(&*key);
                    lua.get(-2);
                    search.note(file.unwrap_or(name), &key);
                }
                lua.pop(1);
            }
            for handler in host.handlers.borrow().active() {
                lua.push(handler.function);
                search.function(0);
                lua.pop(1);
            }
        });
        variables
    }

    /// The names that a test can use, such as `world.spawn` and `Entity:step`.
    pub fn api(&self) -> BTreeSet<String> {
        let names = guard(&self.vm, |lua, host| {
            testing::push_all_globals(lua, host)?;
            let (globals, mut names) = (lua.top(), BTreeSet::new());
            for name in keys(lua, globals) {
                lua.push(&*name);
                lua.get(globals);
                if lua.is_table(-1) && lua.get_metatable(-1) && lua.is_frozen(-1) && name != "_G" {
                    names.extend(
                        keys(lua, globals + 1)
                            .iter()
                            .map(|member| format!("{name}.{member}")),
                    );
                }
                lua.set_top(globals);
                names.insert(name);
            }
            names.extend(super::api::entity::METHODS.map(|method| format!("Entity:{}", method.0)));
            lua.push_map(crate::sim::Map::default());
            lua.get_metatable(-1);
            lua.get_field(-1, c"__index");
            names.extend(keys(lua, -1).iter().map(|method| format!("Map:{method}")));
            Ok(names)
        });
        names.unwrap_or_default()
    }
}

/// A table's keys that are text.
fn keys(lua: Lua, table: i32) -> Vec<String> {
    let mut keys = Vec::new();
    lua.for_each(table, || keys.extend(lua.string(-2, "").map(str::to_owned)));
    keys
}

/// Follows functions to the variables that they can reach.
struct Search<'a, 'v> {
    lua: Lua<'a>,
    seen: FxHashSet<usize>,
    /// `state` and the modules, which are no one variable's own.
    skipped: FxHashSet<usize>,
    variables: &'v mut Variables,
}

impl Search<'_, '_> {
    const DEEPEST: usize = 40;

    /// Pops the value of a variable.
    fn note(&mut self, file: &str, name: &str) {
        self.note_at(file, name, 0);
    }

    fn note_at(&mut self, file: &str, name: &str, depth: usize) {
        let mut hash = Xxh3::new();
        self.digest(&mut hash, &mut FxHashSet::default(), depth);
        self.lua.pop(1);
        let source = self.lua.host().modules.borrow().source(file).cloned();
        let declares = |line: &str| {
            let tokens = tokens(line);
            tokens
                .iter()
                .take_while(|token| !token.is("="))
                .any(|token| token.is(name))
        };
        let line = source
            .and_then(|source| source.text.lines().position(declares))
            .map_or(1, |index| index + 1);
        let sum = self
            .variables
            .entry((file.into(), line, name.into()))
            .or_default();
        *sum = sum.wrapping_add(hash.digest());
    }

    /// Hashes the value on top, and looks into the functions in it.
    fn digest(&mut self, hash: &mut Xxh3, within: &mut FxHashSet<usize>, depth: usize) {
        let lua = self.lua;
        match lua.value(-1) {
            Value::Function => self.function(depth),
            Value::Table if self.skipped.contains(&lua.address(-1)) => {}
            Value::Table if lua.is_frozen(-1) => {
                hash.update(
                    Key::join(
                        &lua.host()
                            .content_index
                            .borrow()
                            .path(lua.address(-1))
                            .unwrap_or_default(),
                    )
                    .as_bytes(),
                );
            }
            Value::Table if depth < Self::DEEPEST && within.insert(lua.address(-1)) => {
                push_keys(lua, -1);
                for place in 1..=lua.length(-1) {
                    lua.get_item(-1, place);
                    if !matches!(Rank::of(lua, -1), Rank::Address(_)) {
                        hash.update(lua.describe(-1).as_bytes());
                    }
                    lua.get(-3);
                    self.digest(hash, within, depth + 1);
                    lua.pop(1);
                }
                lua.pop(1);
            }
            _ => hash.update(lua.describe(-1).as_bytes()),
        }
    }

    /// Notes the upvalues of the function on top.
    fn function(&mut self, depth: usize) {
        let (lua, function) = (self.lua, self.lua.top());
        if depth > 4 * Self::DEEPEST || !self.seen.insert(lua.address(function)) {
            return;
        }
        let file = lua.definition().map(|frame| frame.file);
        for name in (1..).map_while(|number| lua.get_upvalue(function, number)) {
            match &file {
                Some(file) if !lua.is_function(-1) => self.note_at(file, &name, depth + 1),
                _ => {
                    if lua.is_function(-1) {
                        self.function(depth + 1);
                    }
                    lua.pop(1);
                }
            }
        }
    }
}

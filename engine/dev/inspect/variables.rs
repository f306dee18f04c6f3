//! Finding the modules' variables, to see whether they hold a part of the match.

use crate::{
    content::Key,
    luau::{Table, Type, Value},
    script::{
        Match,
        convert::order::{self, Rank, text_keys},
        host::{Chunk, Lua, Root},
        load::lexer::tokens,
    },
};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::Xxh3;

const DEEPEST_TABLE: usize = 40;
const DEEPEST_FUNCTION: usize = 160;

/// A hash of what each module's variables hold, by file, line and name.
pub type Variables = BTreeMap<(String, usize, String), u64>;

impl Match {
    /// The names are empty unless the match was built instrumented.
    pub fn variables(&self) -> Variables {
        self.inspect(|lua, variables| {
            let host = lua.host();
            let modules = host.modules.borrow();
            let mut search = Search {
                seen_functions: FxHashSet::default(),
                shared_tables: FxHashSet::default(),
                variables,
            };
            search
                .shared_tables
                .insert(lua.push(host.state()).address());
            for module in modules.loaded.values() {
                search
                    .shared_tables
                    .insert(lua.scope(|lua| lua.push(module).address()));
            }
            for (name, module) in &modules.loaded {
                let file = file_of_module(&modules.chunks, name).unwrap_or(name);
                lua.scope(|lua| search.note_members(lua, file, lua.push(module)));
            }
            for handler in host.handlers.borrow().active() {
                lua.scope(|lua| search.note_upvalues(lua, lua.push(&*handler.function), 0));
            }
        })
    }
}

fn file_of_module<'c>(chunks: &'c [Chunk], full_name: &str) -> Option<&'c str> {
    let (pack, name) = full_name.split_once('.')?;
    let ending = format!("/{}.lua", name.replace('.', "/"));
    let mut sources = chunks.iter().map(|chunk| &chunk.source);
    Some(
        &sources
            .find(|source| source.pack == pack && source.path.ends_with(&ending))?
            .path,
    )
}

/// The first line that has the name before any `=`.
fn line_of_declaration(lua: &Lua, file: &str, name: &str) -> Option<usize> {
    let declares = |line: &str| {
        tokens(line)
            .iter()
            .take_while(|token| !token.is("="))
            .any(|token| token.is(name))
    };
    let index = lua
        .host()
        .modules
        .borrow()
        .source(file)?
        .text
        .lines()
        .position(declares)?;
    Some(index + 1)
}

/// Follows functions to the variables that they can reach. Values are given by their addresses.
struct Search<'v> {
    seen_functions: FxHashSet<usize>,
    /// `state` and the modules, which are no one variable's own.
    shared_tables: FxHashSet<usize>,
    variables: &'v mut Variables,
}

/// The hash of one variable, as it is being worked out.
#[derive(Default)]
struct Digest {
    hash: Xxh3,
    seen_tables: FxHashSet<usize>,
}

impl Search<'_> {
    fn note_members(&mut self, lua: &mut Lua, file: &str, module: Value) {
        let Some(module) = module.as_table() else {
            return;
        };
        for name in text_keys(lua, module) {
            lua.scope(|lua| self.note_variable(lua, file, &name, lua.get(module, &name), 0));
        }
    }

    fn note_upvalues(&mut self, lua: &mut Lua, function: Value, depth: usize) {
        if depth > DEEPEST_FUNCTION || !self.seen_functions.insert(function.address()) {
            return;
        }
        let definition = lua.definition(function);
        for number in 1..=u8::MAX {
            let Some((name, value)) = lua.upvalue_of(function, number) else {
                return;
            };
            if value.is_function() {
                lua.scope(|lua| self.note_upvalues(lua, value, depth + 1));
            } else if let Some(definition) = &definition {
                lua.scope(|lua| self.note_variable(lua, &definition.file, &name, value, depth + 1));
            }
        }
    }

    fn note_variable(&mut self, lua: &mut Lua, file: &str, name: &str, value: Value, depth: usize) {
        let mut digest = Digest::default();
        self.add_value(lua, &mut digest, value, depth);
        let line = line_of_declaration(lua, file, name).unwrap_or(1);
        // Several closures may each have a variable of this name.
        let sum = self
            .variables
            .entry((file.into(), line, name.into()))
            .or_default();
        *sum = sum.wrapping_add(digest.hash.digest());
    }

    fn add_value(&mut self, lua: &mut Lua, digest: &mut Digest, value: Value, depth: usize) {
        match (value.type_of(), value.as_table()) {
            (_, Some(table)) => self.add_table(lua, digest, table, depth),
            (Type::Function, _) => self.note_upvalues(lua, value, depth),
            (Type::Text, _) => digest.hash.update(value.as_bytes().unwrap_or_default()),
            _ => digest.hash.update(lua.describe(value).as_bytes()),
        }
    }

    fn add_table(&mut self, lua: &mut Lua, digest: &mut Digest, table: Table, depth: usize) {
        let address = table.value().address();
        if self.shared_tables.contains(&address) {
            return;
        }
        if table.is_frozen() {
            if let Some((Root::Content, path)) = lua.host().content_index.borrow().path(address) {
                digest.hash.update(Key::join(&path).as_bytes());
            }
            return;
        }
        digest.hash.update(b"{");
        if depth >= DEEPEST_TABLE || !digest.seen_tables.insert(address) {
            return;
        }
        order::for_each(lua, table, |lua, key, value| {
            if !matches!(Rank::of(lua, key), Rank::Object(_)) {
                digest.hash.update(lua.describe(key).as_bytes());
            }
            self.add_value(lua, digest, value, depth + 1);
        });
    }
}

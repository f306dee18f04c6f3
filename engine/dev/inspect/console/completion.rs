//! What could come next in a line. It is found by looking into tables, and runs no script.

use super::{interpreter::Interpreter, recipes::BY_ID};
use crate::{
    luau::{Table, Value},
    script::{
        Match,
        convert::{
            entities,
            lexer::{Token, TokenKind, tokens},
            order::text_keys,
        },
        host::{GAME, HandleKind, Lua, atoms},
        store::spelling::is_name,
    },
    sim::{ANY, EntityId},
};
use std::collections::BTreeSet;

const ENTITY_FIELDS: [&str; 6] = ["id", "kind", "x", "y", "alive", "facing"];
/// A class is followed through so many of its bases.
const MOST_BASES: usize = 8;

/// The words that could finish the one that is being typed.
#[derive(Default)]
pub struct Completion {
    /// The offset at which that word begins.
    pub start: usize,
    /// In the order of the alphabet.
    pub words: Vec<String>,
}

impl Completion {
    /// Returns the start that all of the words have.
    pub fn common_start(&self) -> &str {
        let (Some(first), Some(last)) = (self.words.first(), self.words.last()) else {
            return "";
        };
        let mut pairs = first.char_indices().zip(last.chars());
        let difference = pairs.find(|&((_, ours), theirs)| ours != theirs);
        &first[..difference.map_or(first.len(), |((offset, _), _)| offset)]
    }
}

/// Returns the tokens at the end that are a name with fields, indices or one-token calls after it.
fn last_chain<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut start = tokens.len();
    loop {
        match tokens[..start] {
            [.., open, _, close] if open.is_any(&["[", "("]) && close.is_any(&["]", ")"]) => {
                start -= 3;
            }
            [.., before, dot, name]
                if dot.is(".") && !before.is(".") && name.kind == TokenKind::Word =>
            {
                start -= 2;
            }
            [.., name] if name.kind == TokenKind::Word => return &tokens[start - 1..],
            _ => return &[],
        }
    }
}

/// Returns the tables in which a value's fields are looked for, in turn.
fn tables_of<'s>(lua: &Lua<'s>, value: Value<'s>) -> Vec<Table<'s>> {
    let mut tables = Vec::new();
    if let Some(handle) = lua.entity(value) {
        tables.extend(entities::own_fields(lua, value, handle));
        if let (HandleKind::Known(kind), Some(kinds)) =
            (handle.kind, lua.host().entities.kinds.get())
        {
            tables.push(lua.fetch_table(&kinds[usize::from(kind)]));
        }
        return tables;
    }
    let mut next = value.as_table();
    while let Some(table) = next.filter(|_| tables.len() <= MOST_BASES) {
        tables.push(table);
        let class = lua.metatable(table.value());
        next = class.and_then(|class| lua.get(class, "__index").as_table());
    }
    tables
}

fn entity_with<'s>(lua: &mut Lua<'s>, id: EntityId) -> Option<Value<'s>> {
    let world = lua.host().world.borrow();
    let slot = world.all(ANY).find(|&slot| world.entity(slot).id == id)?;
    let entity = entities::operand(lua, slot);
    Some(lua.push(entity))
}

fn first_of_kind<'s>(lua: &mut Lua<'s>, selector: &str) -> Option<Value<'s>> {
    let host = lua.host();
    let selector = host.content().kinds.selectors.find(selector.as_bytes())?;
    let slot = host.world.borrow().all(selector).next()?;
    let entity = entities::operand(lua, slot);
    Some(lua.push(entity))
}

/// Returns the value that a chain begins with, and how many tokens that takes.
fn root_of<'s>(lua: &mut Lua<'s>, chain: &[Token]) -> Option<(Value<'s>, usize)> {
    let modules = lua.host().modules.borrow();
    let texts: Vec<_> = chain.iter().map(|token| token.text).collect();
    Some(match texts[..] {
        [BY_ID, "(", id, ")", ..] => (entity_with(lua, id.parse().ok()?)?, 4),
        ["require", "(", name, ")", ..] => (lua.push(modules.loaded.get(name)?), 4),
        ["world", ".", "first", "(", kind, ")", ..] => (first_of_kind(lua, kind)?, 6),
        [name, ..] => (lua.find(lua.fetch_table(&modules.globals[GAME]), name)?, 1),
        [] => return None,
    })
}

fn follow<'s>(lua: &mut Lua<'s>, chain: &[Token]) -> Option<Value<'s>> {
    let (mut value, mut done) = root_of(lua, chain)?;
    while done < chain.len() {
        let key = match chain[done..] {
            [dot, name, ..] if dot.is(".") => lua.push(name.text),
            [open, key, ..] if open.is("[") && key.kind == TokenKind::Text => lua.push(key.text),
            [open, key, ..] if open.is("[") => lua.push(key.text.parse::<f64>().ok()?),
            _ => return None,
        };
        done += if chain[done].is(".") { 2 } else { 3 };
        let tables = tables_of(lua, value);
        value = tables.into_iter().find_map(|table| lua.find(table, key))?;
    }
    Some(value)
}

fn members_of<'s>(lua: &mut Lua<'s>, value: Value<'s>, are_methods: bool) -> Vec<String> {
    let mut names = Vec::new();
    if lua.entity(value).is_some() {
        if are_methods {
            return atoms::METHODS.map(String::from).into();
        }
        names.extend(ENTITY_FIELDS.map(String::from));
    }
    for table in tables_of(lua, value) {
        names.extend(text_keys(lua, table));
    }
    names.retain(|name| is_name(name.as_bytes()) && !name.starts_with("__"));
    names
}

/// In a string, scripts mostly name modules, kinds, tags and events.
fn texts_after(lua: &Lua, before_quote: &str) -> Vec<String> {
    let host = lua.host();
    if before_quote
        .trim_end_matches(['(', ' '])
        .ends_with("require")
    {
        let modules = host.modules.borrow();
        return modules.loaded.keys().map(|name| name.to_string()).collect();
    }
    let world = host.world.borrow();
    let kinds = host.content().kinds.selectors.iter();
    let names = kinds.chain(world.events.names.iter());
    names.map(String::from).collect()
}

impl Interpreter {
    /// Returns the words that could finish the last one of some code.
    pub fn complete(&self, game: &Match, code: &str) -> Completion {
        game.inspect(|lua, completion: &mut Completion| {
            let last = tokens(code).last().copied();
            let is_open = |text: &Token| text.start + 1 + text.text.len() == code.len();
            let words = match last.filter(|it| it.kind == TokenKind::Text && is_open(it)) {
                Some(text) => {
                    completion.start = code.len() - text.text.len();
                    texts_after(lua, &code[..text.start])
                }
                None => {
                    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
                    completion.start = code.trim_end_matches(is_in_word).len();
                    self.names_after(lua, &code[..completion.start])
                }
            };
            let typed = &code[completion.start..];
            let fitting = words.into_iter().filter(|word| word.starts_with(typed));
            completion.words = BTreeSet::from_iter(fitting).into_iter().collect();
        })
    }

    fn names_after(&self, lua: &mut Lua, before: &str) -> Vec<String> {
        let Some(owner) = before
            .strip_suffix(['.', ':'])
            .filter(|it| !it.ends_with('.'))
        else {
            let globals = lua.fetch_table(&lua.host().modules.borrow().globals[GAME]);
            let mut names = text_keys(lua, globals);
            names.retain(|name| !name.starts_with("gw_"));
            names.extend(self.variables.keys().cloned());
            return names;
        };
        let written = tokens(owner);
        let mut chain = last_chain(&written).to_vec();
        if let Some(first) = chain.first().filter(|first| !first.is(BY_ID))
            && let Some(recipe) = self.variables.get(first.text)
        {
            chain.splice(..1, tokens(recipe));
        }
        match follow(lua, &chain) {
            Some(value) => members_of(lua, value, before.ends_with(':')),
            None => Vec::new(),
        }
    }
}

//! The values on a failing line that its error may be about, and that a mod may have put there.

use super::{
    field::{FieldKey, FieldPath, FieldRoot},
    lookup::member,
    preview::describe,
};
use crate::{
    content::{Key, Place},
    luau::{ScriptCall, Type, Value},
    script::{
        convert::{
            entities,
            lexer::{Token, TokenKind, tokens},
        },
        host::{HandleKind, Lua},
    },
};

/// A value that a failing line reads.
pub struct Suspect {
    /// As the line writes it, such as `bomb.power`.
    pub name: String,
    pub value: String,
    pub origin: SuspectOrigin,
}

/// Where a value has come from.
pub enum SuspectOrigin {
    Content(Place),
    /// A script has written it, at some time.
    Field(FieldPath),
}

/// Returns the fields on a call's line whose value, or whose type, the message speaks of.
pub fn suspects_of(lua: &mut Lua, call: &ScriptCall, message: &str) -> Vec<Suspect> {
    let source = (lua.host().modules.borrow())
        .source(&call.location.file)
        .cloned();
    let Some(source) = source else {
        return Vec::new();
    };
    let line = source.text.lines().nth(call.location.line - 1);
    let mut suspects = Vec::new();
    for names in dotted_names(&tokens(line.unwrap_or_default())) {
        suspects.extend(lua.scope(|lua| follow(lua, call, &names, message)));
    }
    suspects
}

/// Returns each run such as `a.b.c`, as its names.
fn dotted_names<'t>(tokens: &[Token<'t>]) -> Vec<Vec<&'t str>> {
    let mut runs: Vec<Vec<&str>> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.kind != TokenKind::Word {
            continue;
        }
        let goes_on = matches!(
            &tokens[..index],
            [.., owner, dot] if dot.is(".") && owner.kind == TokenKind::Word
        );
        match runs.last_mut() {
            Some(run) if goes_on => run.push(token.text),
            _ => runs.push(vec![token.text]),
        }
    }
    runs.retain(|run| run.len() > 1);
    runs.dedup();
    runs
}

/// Follows a run of names as far as there are tables and entities to look into.
fn follow(lua: &mut Lua, call: &ScriptCall, names: &[&str], message: &str) -> Option<Suspect> {
    let mut value = variable_named(lua, call, names[0])?;
    let mut path = None;
    let mut origin = None;
    let mut length = 1;
    for name in &names[1..] {
        if value.as_table().is_none() && lua.entity(value).is_none() {
            break;
        }
        path = path_to(lua, value).or(path);
        if let Some(path) = &mut path {
            path.keys.push(FieldKey::Text(name.as_bytes().into()));
        }
        origin = match content_place(lua, value, name) {
            Some(place) => Some(SuspectOrigin::Content(place)),
            None => path.clone().map(SuspectOrigin::Field),
        };
        value = member(lua, value, (*name).into());
        length += 1;
    }
    let text = describe(lua, value);
    if !speaks_of(message, value.type_of(), &text) {
        return None;
    }
    Some(Suspect {
        name: names[..length].join("."),
        value: text,
        origin: origin?,
    })
}

fn speaks_of(message: &str, kind: Type, text: &str) -> bool {
    let type_name = match kind {
        Type::Nil => "nil",
        Type::Boolean => "boolean",
        Type::Text => "string",
        Type::Table => "table",
        // Most messages that name a number are about the other operand.
        _ => "",
    };
    let mut words = message.split(|letter: char| !letter.is_alphanumeric());
    let names_type = !type_name.is_empty() && words.any(|word| word == type_name);
    let is_quoted = kind == Type::Text && message.contains(text);
    names_type || is_quoted || message.ends_with(&format!(" {text}"))
}

fn variable_named<'s>(lua: &Lua<'s>, call: &ScriptCall, name: &str) -> Option<Value<'s>> {
    let host = lua.host();
    let function = lua.function_of(call);
    let upvalues = (1..=u8::MAX).map_while(|number| lua.upvalue_of(function, number));
    let locals = (1..=u8::MAX).map_while(|number| lua.local_of(call, number));
    // A later variable hides an earlier one of its name.
    let variable = upvalues.chain(locals).filter(|(own, _)| own == name).last();
    match (variable, name) {
        (Some((_, value)), _) => Some(value),
        (None, "state") => Some(lua.push(host.state())),
        (None, "content") => Some(lua.push(host.content_index.borrow().content.as_ref())),
        (None, _) => None,
    }
}

/// Returns the path of a value that a path can begin with.
fn path_to(lua: &Lua, value: Value) -> Option<FieldPath> {
    let root = match lua.entity(value) {
        Some(handle) => FieldRoot::Entity(handle.id),
        None if value.equals(lua.push(lua.host().state())) => FieldRoot::State,
        None => return None,
    };
    let keys = Vec::new();
    Some(FieldPath { root, keys })
}

/// Returns where a member was written, if it is content or a field that an entity has of its kind.
fn content_place(lua: &Lua, owner: Value, name: &str) -> Option<Place> {
    let host = lua.host();
    let mut table = owner;
    if let Some(handle) = lua.entity(owner) {
        let own = entities::own_fields(lua, owner, handle);
        let HandleKind::Known(kind) = handle.kind else {
            return None;
        };
        if own.is_some_and(|own| lua.find(own, name).is_some()) {
            return None;
        }
        table = lua.push(host.entities.kinds.get()?.get(usize::from(kind))?);
    }
    let path = host.content_index.borrow().content_path(table.address())?;
    let parent = host.content().tree.root.find(&path)?;
    Some(parent.child(&Key::from(name))?.place.clone())
}

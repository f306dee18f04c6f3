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
            order::text_keys,
        },
        host::{HandleKind, Lua},
    },
};

/// The lines of so many calls are looked through.
const SUSPECTED_CALLS: usize = 3;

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

/// Returns the fields whose value, or whose type, the message speaks of: those on the innermost
/// calls' lines, and then those that a variable on such a line may be a copy of.
pub fn suspects_of(lua: &mut Lua, calls: &[ScriptCall], message: &str) -> Vec<Suspect> {
    let (mut suspects, mut originals) = (Vec::new(), Vec::new());
    for call in calls.iter().take(SUSPECTED_CALLS) {
        let line = line_of(lua, call).unwrap_or_default();
        for names in dotted_names(&tokens(&line)) {
            lua.scope(|lua| {
                let Some(value) = variable_named(lua, call, names[0]) else {
                    return;
                };
                if names.len() > 1 {
                    suspects.extend(follow(lua, value, &names, message));
                } else if speaks_of(message, value.type_of(), &describe(lua, value)) {
                    originals.append(&mut originals_of(lua, calls, names[0], value, message));
                }
            });
        }
    }
    suspects.append(&mut originals);
    suspects
}

fn line_of(lua: &Lua, call: &ScriptCall) -> Option<String> {
    let modules = lua.host().modules.borrow();
    let text = &modules.source(&call.location.file)?.text;
    Some(text.lines().nth(call.location.line - 1)?.into())
}

/// Returns the fields of `state`, and of the entities in the calls' locals, that have a variable's
/// value. Only a text is rare enough to tell by itself; any other must also have the same name.
fn originals_of(
    lua: &mut Lua,
    calls: &[ScriptCall],
    name: &str,
    value: Value,
    message: &str,
) -> Vec<Suspect> {
    let mut owners: Vec<(String, Value)> = Vec::new();
    for call in calls {
        for (owner_name, local) in (1..=u8::MAX).map_while(|number| lua.local_of(call, number)) {
            let is_known = owners.iter().any(|(_, known)| local.equals(*known));
            if lua.entity(local).is_some() && !is_known {
                owners.push((owner_name, local));
            }
        }
    }
    owners.push(("state".into(), lua.push(lua.host().state())));

    let mut found = Vec::new();
    for (owner_name, owner) in owners {
        let mut fields = vec![name.to_owned()];
        let table = match lua.entity(owner) {
            Some(handle) => entities::own_fields(lua, owner, handle),
            None => owner.as_table(),
        };
        if let (Some(table), Type::Text) = (table, value.type_of()) {
            fields.extend(text_keys(lua, table).into_iter().filter(|key| key != name));
        }
        for field in fields {
            lua.scope(|lua| {
                if member(lua, owner, field.as_str().into()).equals(value) {
                    found.extend(follow(lua, owner, &[&owner_name, &field], message));
                }
            });
        }
    }
    found
}

/// Returns each run such as `a` or `a.b.c`, as its names.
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
    runs.dedup();
    runs
}

/// Follows a run of names as far as there are tables and entities to look into.
fn follow(lua: &Lua, first: Value, names: &[&str], message: &str) -> Option<Suspect> {
    let mut value = lua.push(first);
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

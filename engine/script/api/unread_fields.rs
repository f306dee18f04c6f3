//! Warning of an entity's field that is named as if the engine drew by it.

use crate::{
    content::EngineVersion,
    luau::Value,
    script::{
        convert::lexer::{self, Token, TokenKind},
        host::{Effect, Lua, Rules},
        run::failure::fault_here,
    },
};

/// The engine reads each of these with `gw_` before it. Without that they are a game's own.
const LOOK_ALIKES: [&str; 3] = ["rotation", "scale_x", "scale_y"];

/// Warns once of a field that is one of the [`LOOK_ALIKES`], if no script reads it.
#[inline]
pub fn check(lua: &Lua, key: Value) {
    let name = key.as_bytes().unwrap_or_default();
    if let Some(place) = LOOK_ALIKES.iter().position(|it| it.as_bytes() == name)
        && !lua.host().caches.look_alikes_seen[place].replace(true)
    {
        warn_if_unread(lua, LOOK_ALIKES[place]);
    }
}

#[cold]
fn warn_if_unread(lua: &Lua, name: &str) {
    let host = lua.host();
    if host.content().engine_version == EngineVersion::FIRST || is_read(&host.rules, name) {
        return;
    }
    let message = format!("nothing reads the field {name}; an entity is drawn by its gw_{name}");
    let warning = fault_here(lua, &message).warning();
    if let Some(place) = lua.calls().locations().next() {
        let advice = &mut host.modules.borrow_mut().advice;
        advice.insert(place, warning.clone());
    }
    let effects = &mut host.effects.borrow_mut();
    effects.add_if_noticeable(Effect::Warning(warning));
}

fn is_read(rules: &Rules, name: &str) -> bool {
    let mut files = rules.sources.packs.iter().flat_map(|pack| &pack.files);
    files.any(|(file, bytes)| {
        file.ends_with(".lua") && reads(&lexer::tokens(&String::from_utf8_lossy(bytes)), name)
    })
}

/// `e.rotation = e.rotation + 1` reads the field only for its own sake, and so does not count.
fn reads(tokens: &[Token], name: &str) -> bool {
    /// From the name on the left of such an assignment to that on its right: `=`, `e` and `.`.
    const SELF_ASSIGNMENT: usize = 4;
    let is_assigned = |at: usize| match &tokens[at + 1..] {
        [first, second, ..] if first.is("=") => !second.is("="),
        [first, second, ..] => first.is_any(&["+", "-", "*", "/"]) && second.is("="),
        _ => false,
    };
    let is_target = |at: usize| tokens[at].is(name) && is_assigned(at);
    (1..tokens.len()).any(|at| {
        let is_field = tokens[at].kind == TokenKind::Text || tokens[at - 1].is(".");
        let feeds_itself = at >= SELF_ASSIGNMENT
            && is_target(at - SELF_ASSIGNMENT)
            && tokens[..at - SELF_ASSIGNMENT]
                .last()
                .is_some_and(|before| before.is("."));
        tokens[at].text == name && is_field && !is_assigned(at) && !feeds_itself
    })
}

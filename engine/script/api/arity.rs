//! Noticing a call with more arguments than its function takes.
//!
//! The counts come from `types/gridwright.lua`, so a binding is covered once it is described there.

use crate::{
    content::EngineVersion,
    luau::Location,
    script::{
        convert::{
            Read,
            lexer::{self, Token},
        },
        host::{Effect, Lua, atoms},
        run::failure::fault_here,
    },
};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const DEFINITIONS: &str = include_str!("../../../types/gridwright.lua");

/// The parameters of each function that has a fixed number of them, by names such as `world.at`
/// and `entity:step`.
static PARAMETERS: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    let mut all = FxHashMap::default();
    for line in DEFINITIONS.lines() {
        if let Some(rest) = line.strip_prefix("function ")
            && let Some((name, rest)) = rest.split_once('(')
            && let Some((parameters, _)) = rest.split_once(')')
            && !parameters.ends_with("...")
        {
            all.insert(name.to_lowercase(), parameters);
        }
    }
    all
});

/// Returns how many arguments a function takes, with a method's object, unless it takes any number.
pub fn most_arguments(name: &str) -> Option<i32> {
    let count = PARAMETERS.get(name)?.split_terminator(',').count();
    Some(count as i32 + i32::from(name.contains(':')))
}

/// Does as [`check`] does, for the method at a place in [`atoms::METHODS`].
#[inline]
pub fn check_method(lua: &Lua, method: usize) -> Read<()> {
    static MOST: LazyLock<[i32; atoms::METHODS.len()]> = LazyLock::new(|| {
        atoms::METHODS.map(|name| most_arguments(&format!("entity:{name}")).unwrap_or(i32::MAX))
    });
    if lua.argument_count() <= MOST[method] {
        return Ok(());
    }
    report(lua, &format!("entity:{}", atoms::METHODS[method]))
}

/// Fails if the running binding has been given more than so many arguments. A game or mod that was
/// written for release 0.1 gets a warning instead.
#[inline]
pub fn check(lua: &Lua, most: i32) -> Read<()> {
    if lua.argument_count() <= most {
        return Ok(());
    }
    report(lua, &lua.calls().function_name())
}

#[cold]
fn report(lua: &Lua, name: &str) -> Read<()> {
    let host = lua.host();
    let most = most_arguments(name).unwrap_or(i32::MAX);
    let mut surplus = most.saturating_add(1)..=lua.argument_count();
    let Some(number) = surplus.find(|&number| !lua.argument(number).is_nil()) else {
        return Ok(());
    };
    // The engine gives a handler all of an event, and a library may be as loose as Lua allows.
    let Some(pack) = host.modules.borrow().pack_of_own_call(lua.calls()) else {
        return Ok(());
    };
    let place = lua.calls().locations().next().unwrap_or_default();
    if passes_results_on(lua, &place, name, most) {
        return Ok(());
    }
    let takes = match PARAMETERS.get(name) {
        Some(parameters) if !parameters.is_empty() => format!("only ({parameters})"),
        _ => "none".into(),
    };
    let given = lua.describe(number);
    let cause = format!("{given} is an argument too many; it takes {takes}");
    if host.rules.packs[pack].engine_version > EngineVersion::FIRST {
        return Err(cause);
    }
    warn_once(lua, place, &format!("{name}: {cause}"));
    Ok(())
}

/// Whether the surplus may be a function's last results, as in `world.at(position_and_height())`.
/// To drop those is ordinary Lua.
fn passes_results_on(lua: &Lua, place: &Location, name: &str, most: i32) -> bool {
    let modules = &mut *lua.host().modules.borrow_mut();
    let call = (place.clone(), name.to_owned());
    if let Some(&answer) = modules.calls_with_results.get(&call) {
        return answer;
    }
    let Some(source) = modules.source(&place.file) else {
        return false;
    };
    let lines_before = source.text.split_inclusive('\n').take(place.line - 1);
    let start: usize = lines_before.map(str::len).sum();
    let code = &source.text[start..];
    let line_end = code.find('\n').unwrap_or(code.len());
    let tokens = lexer::tokens(code);
    let is_opening = |&at: &usize| tokens[at].is("(") && tokens[at].start < line_end;
    let mut openings: Vec<usize> = (1..tokens.len()).filter(is_opening).collect();
    // The function may have been given another name, and then any call on the line could be it.
    let name = name.rsplit(['.', ':']).next().unwrap_or_default();
    if openings.iter().any(|&at| tokens[at - 1].is(name)) {
        openings.retain(|&at| tokens[at - 1].is(name));
    }
    let has_room = |&at: &usize| {
        let room = most - i32::from(at >= 2 && tokens[at - 2].is(":"));
        open_argument_count(&tokens[at..]).is_some_and(|count| count <= room)
    };
    let answer = openings.iter().any(has_room);
    modules.calls_with_results.insert(call, answer);
    answer
}

/// Counts the arguments that follow an opening bracket, if the last is a call or `...`.
fn open_argument_count(tokens: &[Token]) -> Option<i32> {
    let (mut depth, mut count) = (0, 1);
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any(&["(", "{", "["]) {
            depth += 1;
        } else if token.is_any(&[")", "}", "]"]) {
            depth -= 1;
        } else if token.is(",") && depth == 1 {
            count += 1;
        }
        if depth == 0 {
            return tokens[at - 1].is_any(&[")", "."]).then_some(count);
        }
    }
    None
}

fn warn_once(lua: &Lua, place: Location, message: &str) {
    let host = lua.host();
    if host.modules.borrow().advice.contains_key(&place) {
        return;
    }
    let (field, version) = (EngineVersion::FIELD, EngineVersion::current());
    let note = format!("it is ignored; with the line {field}: \"{version}\" this is an error");
    let warning = fault_here(lua, message).note(note).warning();
    let advice = &mut host.modules.borrow_mut().advice;
    advice.insert(place, warning.clone());
    let effects = &mut host.effects.borrow_mut();
    effects.add_if_noticeable(Effect::Warning(warning));
}

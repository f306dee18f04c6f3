//! Advice for the errors that libraries written for plain Lua run into.

use crate::{
    Fault,
    content::EngineVersion,
    packs::{Role, VENDOR_FOLDER},
    script::host::{Host, LIBRARY},
};

/// The globals that only files in `vendor` have.
const VENDOR_GLOBALS: [&str; 3] = ["load", "loadstring", "package"];

/// The globals that no script has.
const ABSENT_GLOBALS: [&str; 5] = ["os", "io", "debug", "setfenv", "getfenv"];

/// Adds a note to a fault that comes of a global which plain Lua has, or would let a script set.
pub fn advise(host: &Host, fault: Fault) -> Fault {
    match advice(host, &fault) {
        Some(advice) => fault.note(advice),
        None => fault,
    }
}

fn advice(host: &Host, fault: &Fault) -> Option<String> {
    let message = fault.message();
    let is_undeclared = message.contains(" is not declared") && !message.contains("did you mean");
    let is_about_nil = message.contains("call a nil value") || message.contains("index nil");
    if !is_undeclared && !is_about_nil {
        return None;
    }
    let modules = host.modules.try_borrow().ok()?;
    let source = modules.source(fault.file()?)?;
    let line = source.text.lines().nth(fault.line()?.checked_sub(1)?)?;
    let packs = &host.rules.sources.packs;
    let index = packs.iter().position(|pack| pack.name == source.pack)?;
    let folder = packs[index].path(VENDOR_FOLDER);
    let is_in_folder = source.path.starts_with(&folder);
    let has_line = host.rules.packs[index].engine_version > EngineVersion::FIRST;
    if is_in_folder && has_line {
        let name = ABSENT_GLOBALS.iter().find(|name| uses_global(line, name))?;
        return Some(format!(
            "scripts have no {name}; a file of your own in {folder} can set what the library \
             needs of it, if you require that file first"
        ));
    }
    let needs_vendor = is_undeclared || VENDOR_GLOBALS.iter().any(|name| uses_global(line, name));
    if !needs_vendor || index == LIBRARY {
        return None;
    }
    let mut advice = format!("a library written for plain Lua works unchanged in {folder}");
    if !has_line {
        let is_mod = packs[index].role == Role::Mod;
        let file = if is_mod { "mod.ron" } else { "game.ron" };
        let (field, version) = (EngineVersion::FIELD, EngineVersion::current());
        advice += &format!(", once {file} has the line {field}: \"{version}\"");
    }
    Some(advice)
}

/// Whether a line has a name as a whole word that is no field.
fn uses_global(line: &str, name: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    line.match_indices(name).any(|(start, _)| {
        let is_joined = |letter: char| is_in_word(letter) || ".:".contains(letter);
        !line[..start].ends_with(is_joined) && !line[start + name.len()..].starts_with(is_in_word)
    })
}

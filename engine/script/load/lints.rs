//! Warnings about what mods and `--set` most likely did not mean.

use super::scripts::ENTRY;
use crate::{
    Fault,
    content::{Change, ENGINE_FIELDS, Key, NodeValue, Tree},
    fault::nearest,
    packs::{Pack, Role, Sources},
};
use std::collections::BTreeSet;

/// The files of content that the engine reads itself.
const ENGINE_FILES: [&str; 4] = ["kinds", "sprites", "sounds", "palette"];

/// `words` has every name and string in the scripts.
pub fn find(sources: &Sources, tree: &Tree, words: &BTreeSet<String>) -> Vec<Fault> {
    let in_change =
        |change| misspelt_key(sources, tree, words, change).or_else(|| changed_type(change));
    let in_changes = tree.changes.iter().filter_map(in_change);
    let in_packs = sources.packs.iter().filter_map(misspelt_entry);
    in_changes.chain(in_packs).map(Fault::warning).collect()
}

/// A mod that has a script with nearly the name `main.lua`, and none with that name.
fn misspelt_entry(pack: &Pack) -> Option<Fault> {
    if pack.role != Role::Mod || pack.files.contains_key(ENTRY) {
        return None;
    }
    let stems = pack
        .files
        .keys()
        .filter_map(|file| file.strip_prefix("scripts/")?.strip_suffix(".lua"));
    let file = pack.path(&format!("scripts/{}.lua", nearest("main", stems)?));
    Some(Fault::in_file(
        file,
        "nothing runs this, since a mod's scripts begin at main.lua",
    ))
}

/// A number or a flag that becomes text.
fn changed_type(Change { path, old, new, .. }: &Change) -> Option<Fault> {
    let old = old.as_ref()?;
    let was_plain = matches!(old.value, NodeValue::Number(_) | NodeValue::Bool(_));
    let is_text = matches!(new.value, NodeValue::Text(_) | NodeValue::Word(_));
    if !(was_plain && is_text) {
        return None;
    }
    Some(new.place.fault(format!(
        "this makes {} text, where {} has {old}",
        Key::join(path),
        old.place
    )))
}

/// A new key that is nearly the same as a neighbour, and that nothing else names.
fn misspelt_key(
    sources: &Sources,
    tree: &Tree,
    words: &BTreeSet<String>,
    change: &Change,
) -> Option<Fault> {
    let (key @ Key::Text(name), parent) = change.path.split_last()? else {
        return None;
    };
    if change.old.is_some() || name.chars().count() <= 2 {
        return None;
    }
    let neighbours = tree.root.find(parent)?.entries().map(|(other, _)| other);
    let neighbours: Vec<_> = neighbours
        .filter(|&other| other != key)
        .map(Key::to_string)
        .collect();
    let near = nearest(name, neighbours.iter().map(String::as_str))?;
    let is_meant = if parent.is_empty() {
        is_file_read(sources, name)
    } else {
        let is_named_elsewhere = || tree.names().filter(|other| other == name).nth(1).is_some();
        words.contains(name) || ENGINE_FIELDS.contains(&name.as_str()) || is_named_elsewhere()
    };
    if is_meant {
        return None;
    }
    let path = Key::join(&change.path);
    Some(change.new.place.fault(format!(
        "this adds {path}, which nothing reads; did you mean \"{near}\"?"
    )))
}

/// Whether the engine reads a file of content, or a script has `content.<name>`.
fn is_file_read(sources: &Sources, name: &str) -> bool {
    let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let reads_it = |code: &str| {
        code.split("content.")
            .skip(1)
            .any(|rest| rest.split(ends_name).next() == Some(name))
    };
    let mut files = sources.packs.iter().flat_map(|pack| &pack.files);
    ENGINE_FILES.contains(&name)
        || files.any(|(file, bytes)| {
            file.ends_with(".lua") && reads_it(&String::from_utf8_lossy(bytes))
        })
}

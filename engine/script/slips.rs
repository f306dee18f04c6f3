//! Warnings about what mods and `--set` most likely did not mean.

use crate::{
    Fault,
    content::{Change, ENGINE_FIELDS, Key, NodeValue, Tree},
    fault::nearest,
    packs::{Role, Sources},
};
use std::collections::BTreeSet;

/// `words` has every name and string in the scripts.
pub fn find(sources: &Sources, tree: &Tree, words: &BTreeSet<String>) -> Vec<Fault> {
    let changes = tree
        .changes
        .iter()
        .filter_map(|change| misspelt(sources, tree, words, change).or_else(|| retyped(change)));
    let mods = sources
        .packs
        .iter()
        .filter(|pack| pack.role == Role::Mod && !pack.files.contains_key("scripts/main.lua"));
    let entries = mods.filter_map(|pack| {
        let stem = nearest(
            "main",
            pack.files
                .keys()
                .filter_map(|file| file.strip_prefix("scripts/")?.strip_suffix(".lua")),
        )?;
        Some(Fault::in_file(
            pack.path(&format!("scripts/{stem}.lua")),
            "nothing runs this, since a mod's scripts begin at main.lua",
        ))
    });
    changes.chain(entries).map(Fault::warning).collect()
}

fn retyped(Change { path, old, new, .. }: &Change) -> Option<Fault> {
    let old = old.as_ref().filter(|old| {
        matches!(
            (&old.value, &new.value),
            (
                NodeValue::Number(_) | NodeValue::Bool(_),
                NodeValue::Text(_) | NodeValue::Word(_)
            )
        )
    })?;
    Some(new.place.fault(format!(
        "this makes {} text, where {} has {old}",
        Key::join(path),
        old.place
    )))
}

/// A new key that is one slip away from a neighbour, and that nothing else names.
fn misspelt(
    sources: &Sources,
    tree: &Tree,
    words: &BTreeSet<String>,
    change: &Change,
) -> Option<Fault> {
    let (key @ Key::Text(name), parent) =
        change.path.split_last().filter(|_| change.old.is_none())?
    else {
        return None;
    };
    let others: Vec<_> = tree
        .root
        .find(parent)?
        .entries()
        .filter(|other| other.0 != key)
        .map(|other| other.0.to_string())
        .collect();
    let near =
        nearest(name, others.iter().map(|other| &**other)).filter(|_| name.chars().count() > 2)?;
    let is_meant = if parent.is_empty() {
        is_file_read(sources, name)
    } else {
        words.contains(name)
            || ENGINE_FIELDS.contains(&&**name)
            || tree.names().filter(|other| other == name).nth(1).is_some()
    };
    let message = format!(
        "this adds {}, which nothing reads; did you mean \"{near}\"?",
        Key::join(&change.path)
    );
    (!is_meant).then(|| change.new.place.fault(message))
}

fn is_file_read(sources: &Sources, name: &str) -> bool {
    let starts_with_it = |rest: &str| {
        rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next()
            == Some(name)
    };
    let mut scripts = sources
        .packs
        .iter()
        .flat_map(|pack| &pack.files)
        .filter(|file| file.0.ends_with(".lua"));
    ["kinds", "sprites", "sounds", "palette"].contains(&name)
        || scripts.any(|(_, bytes)| {
            String::from_utf8_lossy(bytes)
                .split("content.")
                .skip(1)
                .any(starts_with_it)
        })
}

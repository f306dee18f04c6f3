//! Warnings about what mods and `--set` most likely did not mean.

use super::scripts::ENTRY;
use crate::{
    Fault,
    content::{Change, ENGINE_FIELDS, Key, NodeValue, Tree},
    fault::nearest,
    packs::{Pack, Role, Sources, VENDOR_FOLDER},
    script::host::PackInfo,
};
use std::collections::{BTreeMap, BTreeSet};

/// The files of content that the engine reads itself.
const ENGINE_FILES: [&str; 4] = ["kinds", "sprites", "sounds", "palette"];

/// Whoever adds so many keys to so large a table means them, and comparing all would take long.
const MOST_COMPARISONS: usize = 100_000;

/// The keys that a mod has not added to a table, by the mod's name and the table's path.
type Neighbours<'a> = BTreeMap<(&'a str, &'a [Key]), Vec<String>>;

/// `words` has every name and string in the scripts.
pub fn find(
    sources: &Sources,
    packs: &[PackInfo],
    tree: &Tree,
    words: &BTreeSet<String>,
) -> Vec<Fault> {
    let neighbours = neighbours_of_new_keys(tree);
    let mut faults = Vec::new();
    for change in &tree.changes {
        let misspelt = misspelt_key(sources, tree, words, &neighbours, change);
        faults.extend(misspelt.or_else(|| changed_type(change)));
    }
    for (index, pack) in sources.packs.iter().enumerate() {
        let is_required = packs[index + 1..]
            .iter()
            .any(|other| other.sees.contains(&index));
        faults.extend(pack.warnings());
        faults.extend(missing_entry(pack, is_required));
        for (file, module) in own_modules(pack) {
            faults.extend(hidden_module(sources, &packs[index], pack, file, &module));
        }
    }
    faults.into_iter().map(Fault::warning).collect()
}

/// The files of a pack's scripts outside `vendor`, each with its name as a module.
fn own_modules(pack: &Pack) -> impl Iterator<Item = (&String, String)> {
    let own = pack
        .files
        .keys()
        .filter(|file| !file.starts_with(VENDOR_FOLDER));
    own.filter_map(|file| {
        let stem = file.strip_prefix("scripts/")?.strip_suffix(".lua")?;
        Some((file, stem.replace('/', ".")))
    })
}

/// A mod that has scripts and no `main.lua`, unless it is there for other mods to require.
fn missing_entry(pack: &Pack, is_required: bool) -> Option<Fault> {
    if pack.role != Role::Mod || pack.files.contains_key(ENTRY) {
        return None;
    }
    let is_misnamed = |module: &str| module == "init" || nearest("main", [module]).is_some();
    let is_reached = is_required || pack.files.contains_key("scripts/content.lua");
    let misnamed = own_modules(pack).find(|(_, module)| is_misnamed(module));
    let (file, _) = misnamed.or_else(|| own_modules(pack).next().filter(|_| !is_reached))?;
    let cause = format!("nothing runs this, since a mod's scripts begin at {ENTRY}");
    Some(Fault::in_file(pack.path(file), cause))
}

/// A script whose name as a module loads another file.
fn hidden_module(
    sources: &Sources,
    info: &PackInfo,
    pack: &Pack,
    file: &str,
    module: &str,
) -> Option<Fault> {
    let name = module.strip_suffix(".init").unwrap_or(module);
    let of_other_pack = info.sees.iter().find_map(|&seen| {
        let other = &sources.packs[seen];
        Some(other.path(&other.module_file("scripts", other.own_module(name)?)?))
    });
    let loaded = of_other_pack.or_else(|| Some(pack.path(&pack.module_file("scripts", name)?)))?;
    if loaded == pack.path(file) {
        return None;
    }
    let cause = format!(
        "require(\"{name}\") loads {loaded}, which hides this file; rename it, or write \
         require(\"{}.{module}\")",
        pack.name
    );
    Some(Fault::in_file(pack.path(file), cause))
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

fn neighbours_of_new_keys(tree: &Tree) -> Neighbours<'_> {
    let mut added: BTreeMap<_, BTreeSet<&Key>> = BTreeMap::new();
    for change in &tree.changes {
        if let (None, Some((key, parent))) = (&change.old, change.path.split_last()) {
            let table = (change.new.place.pack(), parent);
            added.entry(table).or_default().insert(key);
        }
    }
    let mut neighbours = Neighbours::new();
    for ((pack, parent), new_keys) in added {
        let Some(table) = tree.root.find(parent) else {
            continue;
        };
        let others = table.entries().filter(|(key, _)| !new_keys.contains(key));
        let names: Vec<_> = others.map(|(key, _)| key.to_string()).collect();
        if names.len().saturating_mul(new_keys.len()) <= MOST_COMPARISONS {
            neighbours.insert((pack, parent), names);
        }
    }
    neighbours
}

/// A new key that is nearly the same as a neighbour, and that nothing else names.
fn misspelt_key(
    sources: &Sources,
    tree: &Tree,
    words: &BTreeSet<String>,
    neighbours: &Neighbours,
    change: &Change,
) -> Option<Fault> {
    let (Key::Text(name), parent) = change.path.split_last()? else {
        return None;
    };
    if change.old.is_some() || name.chars().count() <= 2 {
        return None;
    }
    let neighbours = neighbours.get(&(change.new.place.pack(), parent))?;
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

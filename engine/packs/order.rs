//! Load order: dependencies first, then names.

use super::{Manifest, Pack};
use crate::Fault;
use std::collections::{BTreeMap, BTreeSet};

/// Finds the wanted mods and those that they require, checks that they agree, and sorts them.
pub fn resolve(
    game: &str,
    wanted: &[String],
    find: impl Fn(&str) -> Result<Pack, Fault>,
) -> Result<Vec<Pack>, Fault> {
    let mut mods: BTreeMap<String, (Pack, Manifest)> = BTreeMap::new();
    let mut open: BTreeMap<String, Option<Fault>> =
        wanted.iter().map(|name| (name.clone(), None)).collect();
    while let Some((name, if_missing)) = open.pop_first() {
        if mods.contains_key(&name) {
            continue;
        }
        let pack = find(&name).map_err(|fault| match if_missing {
            Some(missing) if fault.file().is_none() => missing.note(fault.message()),
            _ => fault,
        })?;
        let manifest = pack.manifest()?;
        if let Some((other, place)) = manifest.game.as_ref().filter(|_| !manifest.suits(game)) {
            return Err(place.fault(format!(
                "the mod {name} is for the game {other}, not {game}"
            )));
        }
        if name == game || name == "lib" {
            return Err(Fault::in_file(
                pack.path("mod.ron"),
                format!("a mod cannot be named {name}; rename its folder"),
            ));
        }
        for needed in manifest
            .dependencies
            .iter()
            .filter(|dependency| !dependency.is_optional)
        {
            let missing = needed.place.fault(format!(
                "the mod {name} needs the mod {}, which is not installed",
                needed.name
            ));
            open.entry(needed.name.clone()).or_insert(Some(missing));
        }
        mods.insert(name, (pack, manifest));
    }

    for (name, (_, manifest)) in &mods {
        if let Some((other, place)) = manifest
            .conflicts
            .iter()
            .find(|(other, _)| mods.contains_key(other))
        {
            return Err(place.fault(format!(
                "the mod {name} conflicts with the mod {other}; switch one of them off"
            )));
        }
        for needed in &manifest.dependencies {
            let found = mods.get(&needed.name).map(|(_, other)| other.version());
            if let Some(found) = found.filter(|found| !needed.versions.matches(found)) {
                let (other, range) = (&needed.name, &needed.versions);
                return Err(needed.place.fault(format!(
                    "the mod {name} needs {other} {range}, but version {found} is installed"
                )));
            }
        }
    }

    let mut sorted = Vec::new();
    while !mods.is_empty() {
        let waits_for = |name: &str| {
            mods[name]
                .1
                .dependencies
                .iter()
                .find(|needed| mods.contains_key(&needed.name))
        };
        if let Some(ready) = mods.keys().find(|name| waits_for(name).is_none()).cloned() {
            sorted.extend(mods.remove(&ready).map(|(pack, _)| pack));
            continue;
        }
        let (mut trail, mut seen) = (
            Vec::from_iter(mods.keys().next().map(String::as_str)),
            BTreeSet::new(),
        );
        while let Some(needed) = waits_for(trail[trail.len() - 1]) {
            seen.insert(trail[trail.len() - 1]);
            trail.push(&needed.name);
            if seen.contains(&*needed.name) {
                let start = trail
                    .iter()
                    .position(|&name| name == needed.name)
                    .unwrap_or(0);
                return Err(needed.place.fault(format!(
                    "these mods need each other in a cycle: {}",
                    trail[start..].join(" → ")
                )));
            }
        }
    }
    Ok(sorted)
}

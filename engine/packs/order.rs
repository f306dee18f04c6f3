//! Load order: dependencies first, then names.

use super::manifest::Dependency;
use super::pack::{LIBRARY_NAME, MOD_FILE};
use super::{Manifest, Pack};
use crate::Fault;
use crate::content::{Place, ValueBudget};
use std::collections::BTreeMap;

struct FoundMod {
    pack: Pack,
    manifest: Manifest,
}

/// Mods by their names.
type FoundMods = BTreeMap<String, FoundMod>;

/// A line of a manifest that requires another mod.
struct Requirement {
    needed_by: String,
    place: Place,
}

/// Finds the wanted mods and those that they require, and returns them in load order.
///
/// Fails if one is missing, wrong or for another game, or if they do not go together.
pub(super) fn resolve(
    game: &str,
    wanted: &[String],
    find: impl FnMut(&str) -> Result<Pack, Fault>,
) -> Result<Vec<Pack>, Fault> {
    let mods = gather(game, wanted, find)?;
    for (name, found) in &mods {
        check_agreement(name, &found.manifest, &mods)?;
    }
    sort(mods)
}

fn gather(
    game: &str,
    wanted: &[String],
    mut find: impl FnMut(&str) -> Result<Pack, Fault>,
) -> Result<FoundMods, Fault> {
    let mut mods = FoundMods::new();
    let mut budget = ValueBudget::default();
    let mut to_find: BTreeMap<String, Option<Requirement>> =
        wanted.iter().map(|name| (name.clone(), None)).collect();
    while let Some((name, requirement)) = to_find.pop_first() {
        if mods.contains_key(&name) {
            continue;
        }
        let pack = find(&name).map_err(|fault| blame_requirement(fault, &name, requirement))?;
        let manifest = read_manifest(&pack, &mut budget)?;
        check_suits(&pack, &manifest, game)?;
        for needed in &manifest.dependencies {
            if !needed.is_optional {
                let requirement = Requirement {
                    needed_by: name.clone(),
                    place: needed.place.clone(),
                };
                to_find
                    .entry(needed.name.clone())
                    .or_insert(Some(requirement));
            }
        }
        mods.insert(name, FoundMod { pack, manifest });
    }
    Ok(mods)
}

/// All manifests are in memory at once, so they share one budget.
fn read_manifest(pack: &Pack, budget: &mut ValueBudget) -> Result<Manifest, Fault> {
    let Some(file) = pack.main_file()? else {
        return Ok(Manifest::default());
    };
    let manifest = Manifest::read(&file)?;
    budget.spend(file.cost(), &file.place)?;
    Ok(manifest)
}

/// A mod that is missing has no file to point at, so the error points at what requires it.
fn blame_requirement(fault: Fault, name: &str, requirement: Option<Requirement>) -> Fault {
    match requirement {
        Some(Requirement { needed_by, place }) if fault.file().is_none() => {
            let cause = format!("the mod {needed_by} needs the mod {name}, which is not installed");
            place.fault(cause).note(fault.message())
        }
        _ => fault,
    }
}

fn check_suits(pack: &Pack, manifest: &Manifest, game: &str) -> Result<(), Fault> {
    let name = &pack.name;
    if let Some((other, place)) = &manifest.game
        && other != game
    {
        return Err(place.fault(format!(
            "the mod {name} is for the game {other}, not {game}"
        )));
    }
    if name == game || name == LIBRARY_NAME {
        let cause = format!("a mod cannot be named {name}; give it another name in this file");
        return Err(Fault::in_file(pack.path(MOD_FILE), cause));
    }
    Ok(())
}

fn check_agreement(name: &str, manifest: &Manifest, mods: &FoundMods) -> Result<(), Fault> {
    for (other, place) in &manifest.conflicts {
        if mods.contains_key(other) {
            return Err(place.fault(format!(
                "the mod {name} conflicts with the mod {other}; switch one of them off"
            )));
        }
    }
    for needed in &manifest.dependencies {
        let Some(other) = mods.get(&needed.name) else {
            continue;
        };
        let installed = other.manifest.version();
        if !needed.versions.matches(&installed) {
            return Err(needed.place.fault(format!(
                "the mod {name} needs {} {}, but version {installed} is installed",
                needed.name, needed.versions
            )));
        }
    }
    Ok(())
}

fn sort(mut unsorted: FoundMods) -> Result<Vec<Pack>, Fault> {
    let mut sorted = Vec::new();
    while let Some(first) = unsorted.keys().next() {
        let is_ready = |name: &&String| awaited_by(name, &unsorted).is_none();
        let Some(ready) = unsorted.keys().find(is_ready).cloned() else {
            return Err(describe_cycle(first, &unsorted));
        };
        if let Some(found) = unsorted.remove(&ready) {
            sorted.push(found.pack);
        }
    }
    Ok(sorted)
}

/// Returns the first dependency of a mod that has not been sorted yet.
fn awaited_by<'a>(name: &str, unsorted: &'a FoundMods) -> Option<&'a Dependency> {
    let mut dependencies = unsorted[name].manifest.dependencies.iter();
    dependencies.find(|needed| unsorted.contains_key(&needed.name))
}

/// When every mod awaits another, following them from any one leads into a cycle.
fn describe_cycle(first: &str, unsorted: &FoundMods) -> Fault {
    let mut chain = vec![first];
    let mut current = first;
    loop {
        let needed = awaited_by(current, unsorted).expect("no mod is ready");
        current = &needed.name;
        let earlier = chain.iter().position(|&name| name == current);
        chain.push(current);
        if let Some(start) = earlier {
            let cycle = chain[start..].join(" → ");
            let cause = format!("these mods need each other in a cycle: {cycle}");
            return needed.place.fault(cause);
        }
    }
}

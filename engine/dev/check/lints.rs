//! What `check` finds by reading the content and the scripts.

use crate::Fault;
use crate::content::{EngineVersion, Key, Node};
use crate::dev::inspect::HandlerInfo;
use crate::fault::nearest;
use crate::limits;
use crate::packs::Role;
use crate::script::Rules;
use crate::script::run::slots::{VERSIONED_EVENTS, gets_versioned_events};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// A value that a mod has set.
#[derive(Clone, Copy)]
struct ModValue<'a> {
    /// The mod's index among the packs.
    pack: usize,
    value: &'a Node,
}

/// Warns of each value that two mods set, where the later does not know of the earlier.
pub fn conflicts_between_mods(rules: &Rules) -> Vec<Fault> {
    let mut last_set: BTreeMap<&[Key], ModValue> = BTreeMap::new();
    let mut faults = Vec::new();
    for change in &rules.content.tree.changes {
        let Some(pack) = index_of_mod(rules, change.new.place.pack()) else {
            continue;
        };
        let path = change.path.as_slice();
        let later = ModValue {
            pack,
            value: &change.new,
        };
        let is_harmless = change.builds_on || change.old.as_ref() == Some(&change.new);
        if !is_harmless {
            let mut replaced = set_at_or_below(&last_set, path);
            // A new key in another mod's table takes nothing from that mod.
            if change.old.is_some() {
                replaced.extend(set_above(&last_set, path));
            }
            let is_unknown = |earlier: &ModValue| !rules.packs[pack].sees.contains(&earlier.pack);
            if let Some(earlier) = replaced.into_iter().find(is_unknown) {
                faults.push(conflict(rules, path, earlier, later));
            }
        }
        last_set.insert(path, later);
    }
    faults
}

fn index_of_mod(rules: &Rules, name: &str) -> Option<usize> {
    let mut packs = rules.packs.iter();
    packs.position(|pack| pack.role == Role::Mod && pack.name == name)
}

fn set_at_or_below<'a>(
    last_set: &BTreeMap<&'a [Key], ModValue<'a>>,
    path: &'a [Key],
) -> Vec<ModValue<'a>> {
    last_set
        .range(path..)
        .take_while(|(other, _)| other.starts_with(path))
        .map(|(_, &value)| value)
        .collect()
}

fn set_above<'a>(last_set: &BTreeMap<&'a [Key], ModValue<'a>>, path: &[Key]) -> Vec<ModValue<'a>> {
    (1..path.len())
        .filter_map(|depth| last_set.get(&path[..depth]).copied())
        .collect()
}

fn conflict(rules: &Rules, path: &[Key], earlier: ModValue, later: ModValue) -> Fault {
    let first = &rules.packs[earlier.pack].name;
    let second = &rules.packs[later.pack].name;
    let path = Key::join(path);
    let message = format!("the mods {first} and {second} both set {path}, and {second} wins");
    let fault = later.value.place.fault(message);
    fault
        .note(format!("{first} sets it at {}", earlier.value.place))
        .note("if that is meant, name the one as a dependency of the other, required or optional")
        .warning()
}

/// Warns of each handler of an event that was never emitted, and whose name is nowhere else.
pub fn idle_handlers(
    rules: &Rules,
    handlers: &[HandlerInfo],
    emitted: &BTreeSet<&str>,
) -> Vec<Fault> {
    let strings = || rules.strings.iter().map(String::as_str);
    let named: BTreeSet<&str> = rules.content.tree.names().chain(strings()).collect();
    let mut faults = Vec::new();
    for handler in handlers {
        let event = handler.event.as_str();
        // A name that is nowhere in the scripts is put together by them, and may be so again.
        let is_computed = !rules.words.contains(event);
        if is_computed || emitted.contains(event) || named.contains(event) {
            continue;
        }
        let mut message = format!("nothing emits the event \"{event}\"");
        if VERSIONED_EVENTS.contains(&event) {
            let mut packs = rules.packs.iter();
            let pack = packs.position(|pack| pack.name == handler.pack);
            if pack.is_none_or(|pack| gets_versioned_events(rules, pack)) {
                continue;
            }
            let (field, version) = (EngineVersion::FIELD, EngineVersion::current());
            message += &format!("; the engine would, with the line {field}: \"{version}\"");
        }
        let near = nearest(event, emitted.iter().copied()).or_else(|| nearest(event, strings()));
        if let Some(near) = near {
            message += &format!("; did you mean \"{near}\"?");
        }
        let place = &handler.place;
        let fault = rules.sources.fault_at(&place.file, place.line, &message);
        faults.push(fault.warning());
    }
    faults
}

/// Decodes all of each recording, and warns of the damage that loading has not come to.
pub fn damaged_recordings(rules: &Rules) -> Vec<Fault> {
    let files = rules.content.sounds.files.par_iter();
    let mut faults: Vec<Fault> = files
        .filter_map(|file| file.try_out(limits::SOUND_SECONDS).ok().flatten())
        .collect();
    faults.retain(|fault| !rules.warnings.contains(fault));
    faults
}

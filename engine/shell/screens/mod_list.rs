//! The mods that can be chosen for a game, and the values of their settings.

use crate::{
    content::{Node, Source, parse},
    packs::{Manifest, Project, Selection, Setting},
    runtime::Settings,
};
use std::{collections::BTreeMap, sync::Arc};

/// The manifests of the mods that suit a game, by name.
pub struct ModList(pub BTreeMap<String, Manifest>);

/// Returns the path under which a selection holds the value of a mod's setting.
fn path_of(name: &str, setting: &Setting) -> String {
    format!("mods.{name}.{}", setting.name)
}

/// Returns the value that some RON stands for, if the setting allows it.
fn read_value(setting: &Setting, text: &str) -> Option<Node> {
    let source = Source {
        path: String::new(),
        pack: String::new(),
        text: text.into(),
    };
    let value = parse(&Arc::new(source)).ok()?;
    setting.check(&value).is_ok().then_some(value)
}

/// Returns the value that a mod's setting has in a selection.
pub fn value_of(selection: &Selection, name: &str, setting: &Setting) -> Node {
    let text = selection.overrides.get(&path_of(name, setting));
    let chosen = text.and_then(|text| read_value(setting, text));
    chosen.unwrap_or_else(|| setting.default.clone())
}

impl ModList {
    /// Finds a game's mods. One that cannot be read is listed, so that switching it on says why.
    pub fn find(project: &Project, game: &str) -> Self {
        let mut manifests = BTreeMap::new();
        for name in project.mods() {
            let manifest = project.find_mod(&name).and_then(|pack| pack.manifest());
            let manifest = manifest.unwrap_or_default();
            if manifest.suits(game) {
                manifests.insert(name, manifest);
            }
        }
        Self(manifests)
    }

    /// Returns how many settings the mods that are off have.
    pub fn hidden_settings(&self, selection: &Selection) -> usize {
        let off = self
            .0
            .iter()
            .filter(|(name, _)| !self.is_on(selection, name));
        off.map(|(_, manifest)| manifest.settings.len()).sum()
    }

    /// Returns the first chosen mod that is this one or requires it.
    pub fn reason_for<'a>(&self, selection: &'a Selection, name: &str) -> Option<&'a String> {
        selection
            .mods
            .iter()
            .find(|chosen| self.brings(chosen, name))
    }

    /// Returns whether a mod is chosen, or required by one that is.
    pub fn is_on(&self, selection: &Selection, name: &str) -> bool {
        self.reason_for(selection, name).is_some()
    }

    fn brings(&self, chosen: &str, wanted: &str) -> bool {
        let mut found = vec![chosen];
        let mut to_visit = vec![chosen];
        while let Some(name) = to_visit.pop() {
            let Some(manifest) = self.0.get(name) else {
                continue;
            };
            for dependency in &manifest.dependencies {
                if !dependency.is_optional && !found.contains(&dependency.name.as_str()) {
                    found.push(&dependency.name);
                    to_visit.push(&dependency.name);
                }
            }
        }
        found.contains(&wanted)
    }

    /// Returns what the player chose last time, without what is no longer there.
    pub fn recall(&self, settings: &Settings, game: &str) -> Selection {
        let mut selection = Selection::new(game);
        if let Some(choices) = settings.games.get(game) {
            selection.mods.clone_from(&choices.mods);
            selection.mods.retain(|name| self.0.contains_key(name));
        }
        self.adopt_values(&mut selection, settings);
        selection
    }

    /// Gives the mods that are on their valid values, and takes away those of the others.
    pub fn adopt_values(&self, selection: &mut Selection, settings: &Settings) {
        let choices = settings.games.get(&selection.game);
        for (name, manifest) in &self.0 {
            let is_on = self.is_on(selection, name);
            for setting in &manifest.settings {
                let path = path_of(name, setting);
                let stored = choices
                    .and_then(|choices| choices.values.get(&path))
                    .cloned();
                if let Some(text) = selection.overrides.remove(&path).or(stored)
                    && is_on
                    && read_value(setting, &text).is_some()
                {
                    selection.overrides.insert(path, text);
                }
            }
        }
    }

    /// Moves a mod's setting, by its place among them, on to its next or previous value.
    pub fn turn_setting(&self, selection: &mut Selection, name: &str, index: usize, change: isize) {
        let setting = &self.0[name].settings[index];
        let next = setting.next(&value_of(selection, name, setting), change as i32);
        selection
            .overrides
            .insert(path_of(name, setting), next.to_string());
    }
}

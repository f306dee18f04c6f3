//! The rows that the launcher and the pause menu share: mods, their settings, and the shell's own.

use super::{Next, Shell, menu::Row, rebind::Rebind};
use crate::{
    content::{Node, Source, parse},
    packs::{Manifest, Project, Selection, Setting},
    script::Rules,
};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone)]
pub enum Item {
    Mod(String),
    /// A mod, and a place among its settings.
    Setting(String, usize),
    Controls,
    Volume,
    FullScreen,
}

/// The mods that suit a game. One that cannot be read is listed, so that switching it on says why.
pub struct Mods(BTreeMap<String, Manifest>);

impl Mods {
    pub fn find(project: &Project, game: &str) -> Self {
        let manifest = |name: &str| {
            project
                .find_mod(name)
                .and_then(|pack| pack.manifest())
                .unwrap_or_default()
        };
        Self(
            project
                .mods()
                .into_iter()
                .map(|name| (name.clone(), manifest(&name)))
                .filter(|(_, manifest)| manifest.suits(game))
                .collect(),
        )
    }

    /// The first chosen mod that is this one or requires it.
    fn reason<'a>(&self, selection: &'a Selection, name: &str) -> Option<&'a String> {
        selection.mods.iter().find(|chosen| {
            let mut needed = vec![&***chosen];
            for index in 0..self.0.len() {
                let more = needed
                    .get(index)
                    .and_then(|name| self.0.get(*name))
                    .into_iter()
                    .flat_map(|manifest| &manifest.dependencies);
                let more: Vec<_> = more
                    .filter(|next| !next.is_optional && !needed.contains(&&*next.name))
                    .collect();
                needed.extend(more.into_iter().map(|next| &*next.name));
            }
            needed.contains(&name)
        })
    }

    /// What the player chose last time, without what is no longer there.
    pub fn recall(&self, shell: &Shell, game: &str) -> Selection {
        let choices = shell.settings.games.get(game).cloned().unwrap_or_default();
        let mods = choices
            .mods
            .into_iter()
            .filter(|name| self.0.contains_key(name))
            .collect();
        let mut selection = Selection {
            mods,
            ..Selection::new(game)
        };
        self.adopt_values(&mut selection, &choices.values);
        selection
    }

    /// Gives the mods that are on their valid values, and takes away those of the others.
    fn adopt_values(&self, selection: &mut Selection, stored: &BTreeMap<String, String>) {
        for (name, setting) in self.0.iter().flat_map(|(name, manifest)| {
            manifest.settings.iter().map(move |setting| (name, setting))
        }) {
            let key = key(name, setting);
            let value = selection
                .overrides
                .remove(&key)
                .or(stored.get(&key).cloned());
            let value = value.filter(|text| {
                read(setting, text).is_some() && self.reason(selection, name).is_some()
            });
            selection.overrides.extend(value.map(|value| (key, value)));
        }
    }
}

fn key(name: &str, setting: &Setting) -> String {
    format!("mods.{name}.{}", setting.name)
}

fn read(setting: &Setting, text: &str) -> Option<Node> {
    let value = parse(&Arc::new(Source {
        path: String::new(),
        pack: String::new(),
        text: text.into(),
    }));
    value.ok().filter(|value| setting.check(value).is_ok())
}

fn value(selection: &Selection, name: &str, setting: &Setting) -> Node {
    selection
        .overrides
        .get(&key(name, setting))
        .and_then(|text| read(setting, text))
        .unwrap_or_else(|| setting.default.clone())
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

pub fn rows<T>(
    shell: &Shell,
    mods: &Mods,
    selection: &Selection,
    wrap: fn(Item) -> T,
) -> Vec<Row<T>> {
    let mut rows = Vec::new();
    for (name, manifest) in &mods.0 {
        let is_on = mods.reason(selection, name).is_some();
        let label = format!(
            "{} {}",
            if is_on { "■" } else { "□" },
            manifest.title.as_ref().unwrap_or(name)
        );
        rows.push(
            Row::new(
                wrap(Item::Mod(name.clone())),
                label,
                format!("mod {}", on_or_off(is_on)),
            )
            .hint(&manifest.description),
        );
        for (index, setting) in manifest.settings.iter().enumerate().filter(|_| is_on) {
            let value = value(selection, name, setting);
            let shown = value.bool().map_or_else(
                |_| value.to_string().trim_matches('"').into(),
                |flag| on_or_off(flag).to_owned(),
            );
            rows.push(Row::dial(
                wrap(Item::Setting(name.clone(), index)),
                format!("    {}", setting.title),
                shown,
            ));
        }
    }
    let volume = if shell.settings.is_muted {
        "muted".into()
    } else {
        shell.settings.volume.to_string()
    };
    rows.push(
        Row::new(wrap(Item::Controls), "Controls", "")
            .hint("Choose keys and buttons, and whose each gamepad is."),
    );
    rows.push(Row::dial(wrap(Item::Volume), "Volume", volume).hint("F8 mutes."));
    rows.push(
        Row::new(
            wrap(Item::FullScreen),
            "Full screen",
            on_or_off(shell.settings.is_full_screen),
        )
        .hint("Or F11."),
    );
    rows
}

pub fn apply(
    shell: &mut Shell,
    mods: &Mods,
    selection: &mut Selection,
    rules: &Arc<Rules>,
    item: Item,
    change: i32,
) -> Next {
    match item {
        Item::Mod(name) => {
            if mods.reason(selection, &name).is_none() {
                selection.mods.push(name.clone());
            } else {
                selection.mods.retain(|other| *other != name);
                mods.reason(selection, &name).inspect(|other| {
                    shell
                        .notices
                        .tell(format!("{name} stays on, since {other} needs it"))
                });
            }
            let stored = shell
                .settings
                .games
                .get(&selection.game)
                .map(|choices| choices.values.clone());
            mods.adopt_values(selection, &stored.unwrap_or_default());
        }
        Item::Setting(name, index) => {
            let setting = &mods.0[&name].settings[index];
            let next = setting.next(&value(selection, &name, setting), change);
            selection
                .overrides
                .insert(key(&name, setting), next.to_string());
        }
        Item::Controls => return Next::Open(Box::new(Rebind::new(rules.clone()))),
        Item::Volume => {
            let volume = shell
                .settings
                .volume
                .saturating_add_signed(change as i8)
                .min(10);
            shell
                .change_settings(|settings| (settings.volume, settings.is_muted) = (volume, false));
        }
        Item::FullScreen => {
            let is_full_screen = !shell.settings.is_full_screen;
            shell.change_settings(|settings| settings.is_full_screen = is_full_screen);
        }
    }
    Next::Stay
}

pub fn remember(shell: &mut Shell, selection: &Selection) {
    shell.change_settings(|settings| {
        let choices = settings.games.entry(selection.game.clone()).or_default();
        choices.mods.clone_from(&selection.mods);
        choices.values.extend(selection.overrides.clone());
    });
}

//! The rows that the launcher and the pause menu share: mods, their settings, and the window's.

use super::{
    mod_list::{ModList, value_of},
    rebind::RebindScreen,
    screen::Next,
    shell::Shell,
};
use crate::{
    content::Node,
    packs::Selection,
    script::Rules,
    shell::gfx::{Choice, Row},
};
use std::sync::Arc;

/// The highest step of the volume.
pub const LOUDEST: u8 = 10;

/// What one of the shared rows stands for.
pub enum OptionItem {
    Mod(String),
    /// A mod's setting, by its place among them.
    Setting {
        name: String,
        index: usize,
    },
    Controls,
    Volume,
    FullScreen,
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn describe(value: &Node) -> String {
    match value.bool() {
        Ok(is_on) => on_or_off(is_on).into(),
        Err(_) => value.to_string().trim_matches('"').into(),
    }
}

fn mod_rows<T>(mods: &ModList, selection: &Selection, wrap: fn(OptionItem) -> T) -> Vec<Row<T>> {
    let mut rows = Vec::new();
    for (name, manifest) in &mods.0 {
        let is_on = mods.is_on(selection, name);
        let check_box = if is_on { "■" } else { "□" };
        let label = format!("{check_box} {}", manifest.title.as_ref().unwrap_or(name));
        let value = format!("mod {}", on_or_off(is_on));
        let item = wrap(OptionItem::Mod(name.clone()));
        rows.push(Row::new(item, label, value).hint(&manifest.description));
        if !is_on {
            continue;
        }
        for (index, setting) in manifest.settings.iter().enumerate() {
            let value = describe(&value_of(selection, name, setting));
            let name = name.clone();
            let item = wrap(OptionItem::Setting { name, index });
            rows.push(Row::dial(item, format!("    {}", setting.title), value));
        }
    }
    rows
}

/// Returns the shared rows. `wrap` makes each one's item into an item of the caller's menu.
pub fn rows<T>(
    shell: &Shell,
    mods: &ModList,
    selection: &Selection,
    wrap: fn(OptionItem) -> T,
) -> Vec<Row<T>> {
    let settings = &shell.settings;
    let volume = if settings.is_muted {
        "muted".into()
    } else {
        settings.volume.to_string()
    };
    let full_screen = on_or_off(settings.is_full_screen);
    let mut rows = mod_rows(mods, selection, wrap);
    rows.extend([
        Row::new(wrap(OptionItem::Controls), "Controls", "")
            .hint("Choose keys and buttons, and whose each gamepad is."),
        Row::dial(wrap(OptionItem::Volume), "Volume", volume).hint("F8 mutes."),
        Row::new(wrap(OptionItem::FullScreen), "Full screen", full_screen).hint("Or F11."),
    ]);
    rows
}

/// Carries out a choice among the shared rows, which may change the selection.
pub fn apply(
    shell: &mut Shell,
    mods: &ModList,
    selection: &mut Selection,
    rules: &Arc<Rules>,
    Choice { item, change }: Choice<OptionItem>,
) -> Next {
    match item {
        OptionItem::Mod(name) => switch_mod(shell, mods, selection, name),
        OptionItem::Setting { name, index } => mods.turn_setting(selection, &name, index, change),
        OptionItem::Controls => return Next::Open(Box::new(RebindScreen::new(rules.clone()))),
        OptionItem::Volume => {
            let volume = shell.settings.volume.saturating_add_signed(change as i8);
            shell.change_settings(|settings| {
                settings.volume = volume.min(LOUDEST);
                settings.is_muted = false;
            });
        }
        OptionItem::FullScreen => shell.toggle_full_screen(),
    }
    Next::Stay
}

fn switch_mod(shell: &mut Shell, mods: &ModList, selection: &mut Selection, name: String) {
    if mods.is_on(selection, &name) {
        selection.mods.retain(|other| *other != name);
        if let Some(other) = mods.reason_for(selection, &name) {
            shell
                .notices
                .tell(format!("{name} stays on, since {other} needs it"));
        }
    } else {
        selection.mods.push(name);
    }
    mods.adopt_values(selection, &shell.settings);
}

/// Stores a selection as the one that the launcher offers for its game.
pub fn remember(shell: &mut Shell, selection: &Selection) {
    shell.change_settings(|settings| {
        let choices = settings.games.entry(selection.game.clone()).or_default();
        choices.mods.clone_from(&selection.mods);
        choices.values.extend(selection.overrides.clone());
    });
}

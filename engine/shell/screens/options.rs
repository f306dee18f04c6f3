//! The rows that the launcher and the pause menu share: mods, their settings, and the window's.

use super::{
    mod_list::{ModList, value_of},
    rebind::RebindScreen,
    screen::Next,
    shell::Shell,
    words::Words,
};
use crate::{
    content::Node,
    packs::Selection,
    runtime::Settings,
    script::Rules,
    shell::gfx::{Choice, Row, step_around},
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
    MusicVolume,
    EffectsVolume,
    FullScreen,
    Language,
}

fn on_or_off(words: &Words, is_on: bool) -> String {
    words.say(if is_on { "options.on" } else { "options.off" })
}

fn describe(words: &Words, value: &Node) -> String {
    match value.bool() {
        Ok(is_on) => on_or_off(words, is_on),
        Err(_) => value.to_string().trim_matches('"').into(),
    }
}

fn mod_rows<T>(
    words: &Words,
    mods: &ModList,
    selection: &Selection,
    wrap: fn(OptionItem) -> T,
) -> Vec<Row<T>> {
    let mut rows = Vec::new();
    for (name, manifest) in &mods.0 {
        let is_on = mods.is_on(selection, name);
        let check_box = if is_on { "■" } else { "□" };
        let label = format!("{check_box} {}", manifest.title.as_ref().unwrap_or(name));
        let value = words.say(if is_on {
            "options.mod_on"
        } else {
            "options.mod_off"
        });
        let item = wrap(OptionItem::Mod(name.clone()));
        let row = Row::new(item, label, value).hint(&manifest.description);
        rows.push(row.anchor(name));
        if !is_on {
            continue;
        }
        for (index, setting) in manifest.settings.iter().enumerate() {
            let value = describe(words, &value_of(selection, name, setting));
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
    let (settings, words) = (&shell.settings, &shell.words);
    let say = |key| words.say(key);
    let volume = if settings.is_muted {
        say("options.muted")
    } else {
        settings.volume.to_string()
    };
    let full_screen = on_or_off(words, settings.is_full_screen);
    let language = match &settings.language {
        Some(code) => words.name_of(code),
        None => say("options.automatic"),
    };
    let share = |item, key, steps: u8| Row::dial(wrap(item), format!("    {}", say(key)), steps);
    let mut rows = mod_rows(words, mods, selection, wrap);
    rows.extend([
        Row::new(wrap(OptionItem::Controls), say("options.controls"), "")
            .hint(say("options.controls_hint")),
        Row::dial(wrap(OptionItem::Volume), say("options.volume"), volume)
            .hint(say("options.volume_hint")),
        share(
            OptionItem::MusicVolume,
            "options.music",
            settings.music_volume,
        ),
        share(
            OptionItem::EffectsVolume,
            "options.effects",
            settings.effects_volume,
        ),
        Row::new(
            wrap(OptionItem::FullScreen),
            say("options.full_screen"),
            full_screen,
        )
        .hint(say("options.full_screen_hint")),
        Row::dial(
            wrap(OptionItem::Language),
            say("options.language"),
            language,
        )
        .hint(say("options.language_hint")),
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
        OptionItem::Volume => turn_volume(shell, change, |it| &mut it.volume),
        OptionItem::MusicVolume => turn_volume(shell, change, |it| &mut it.music_volume),
        OptionItem::EffectsVolume => turn_volume(shell, change, |it| &mut it.effects_volume),
        OptionItem::Language => turn_language(shell, change),
        OptionItem::FullScreen => shell.toggle_full_screen(),
    }
    Next::Stay
}

fn turn_volume(shell: &mut Shell, change: isize, dial: fn(&mut Settings) -> &mut u8) {
    let steps = dial(&mut shell.settings).saturating_add_signed(change as i8);
    shell.change_settings(|settings| {
        *dial(settings) = steps.min(LOUDEST);
        settings.is_muted = false;
    });
}

/// The dial begins with the system's language, which is no choice.
fn turn_language(shell: &mut Shell, change: isize) {
    let mut choices = vec![None];
    choices.extend(shell.words.codes().into_iter().map(Some));
    let chosen = shell.settings.language.as_deref();
    let place = choices.iter().position(|&choice| choice == chosen);
    let next = step_around(place.unwrap_or(0), change, choices.len());
    let language = choices[next].map(String::from);
    shell.change_settings(|settings| settings.language.clone_from(&language));
}

fn switch_mod(shell: &mut Shell, mods: &ModList, selection: &mut Selection, name: String) {
    if mods.is_on(selection, &name) {
        selection.mods.retain(|other| *other != name);
        if let Some(other) = mods.reason_for(selection, &name) {
            shell.tell("news.mod_needed", &[("name", &name), ("other", other)]);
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

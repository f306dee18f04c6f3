//! What `check` finds in a game's languages.

use crate::Fault;
use crate::content::languages::{Language, Languages, MENU_PREFIX};
use crate::fault::unknown;
use crate::script::Rules;
use indexmap::IndexSet;

/// A warning lists at most so many keys.
const MOST_KEYS: usize = 100;

const CALL: &str = "language.text(";

/// Warns of missing keys, of values that no script gives, and of missing plural forms.
pub fn translation_warnings(rules: &Rules) -> Vec<Fault> {
    let languages = &rules.content.languages;
    let mut keys: IndexSet<&str> = languages.keys().collect();
    keys.retain(|key| !key.starts_with(MENU_PREFIX));
    let mut faults = unknown_keys_in_scripts(rules);
    for language in &languages.list {
        faults.extend(missing_keys(languages, language, &keys));
        faults.extend(menu_faults(rules, language));
        faults.extend(phrase_faults(languages, language));
    }
    faults.into_iter().map(Fault::warning).collect()
}

/// A regional language such as `pt-BR` may leave a key to `pt`.
fn missing_keys(all: &Languages, language: &Language, keys: &IndexSet<&str>) -> Option<Fault> {
    let akin = all.akin_to(&language.code);
    let is_missing = |key: &&str| !akin.iter().any(|it| it.phrases.contains_key(*key));
    let missing: Vec<&str> = keys.iter().copied().filter(is_missing).collect();
    if missing.is_empty() {
        return None;
    }
    let mut list = missing[..missing.len().min(MOST_KEYS)].join(", ");
    if missing.len() > MOST_KEYS {
        list += &format!(" and {} more", missing.len() - MOST_KEYS);
    }
    let cause = format!("the language {} has no text for {list}", language.code);
    Some(language.place.fault(cause))
}

/// The keys of the window's that only a game has texts for.
fn keys_about_game(rules: &Rules) -> Vec<String> {
    let actions = rules.content.game.actions.iter();
    let mut keys: Vec<String> = actions.map(|name| format!("actions.{name}")).collect();
    keys.extend(["name", "title", "description"].map(String::from));
    (keys.iter().map(|key| format!("{MENU_PREFIX}{key}"))).collect()
}

fn menu_faults(rules: &Rules, language: &Language) -> Vec<Fault> {
    let menus = Languages::of_menus();
    let menu_keys: IndexSet<&str> = menus.keys().collect();
    let about_game = keys_about_game(rules);
    let known = || (menu_keys.iter().copied()).chain(about_game.iter().map(String::as_str));
    let mut faults = Vec::new();
    let mut has_own_menus = false;
    for (key, phrase) in &language.phrases {
        has_own_menus |= menu_keys.contains(key.as_str()) && !about_game.contains(key);
        if key.starts_with(MENU_PREFIX) && !known().any(|known| known == key) {
            faults.push(
                phrase
                    .place
                    .fault(unknown("text of the menus", key, known())),
            );
        }
    }
    if has_own_menus && menus.akin_to(&language.code).is_empty() {
        faults.extend(missing_keys(&rules.content.languages, language, &menu_keys));
    }
    faults
}

fn phrase_faults(all: &Languages, language: &Language) -> Vec<Fault> {
    let forms = language.plural_forms();
    let mut faults = Vec::new();
    for (key, phrase) in &language.phrases {
        let original = Languages::of_menus().original(key).or(all.original(key));
        let is_given = |name: &str| original.is_some_and(|it| it.names().any(|own| own == name));
        if let Some(name) = phrase.names().find(|name| !is_given(name)) {
            let cause = format!("the original of \"{key}\" has no value \"{name}\"");
            faults.push(phrase.place.fault(cause));
        }
        if phrase.is_plural
            && let Some(form) = forms.iter().find(|form| !phrase.has_form(form))
        {
            let cause = format!(
                "\"{key}\" lacks the plural form {form} of {}",
                language.code
            );
            faults.push(phrase.place.fault(cause));
        }
    }
    faults
}

/// Finds the keys that are written out in a call, also on lines that no match reaches.
fn unknown_keys_in_scripts(rules: &Rules) -> Vec<Fault> {
    let languages = &rules.content.languages;
    let mut faults = Vec::new();
    if languages.list.is_empty() {
        return faults;
    }
    for pack in &rules.sources.packs {
        for path in pack.files.keys().filter(|path| path.ends_with(".lua")) {
            let Some(Ok(source)) = pack.source(path) else {
                continue;
            };
            for (index, line) in source.text.lines().enumerate() {
                for key in written_keys(line).filter(|key| languages.original(key).is_none()) {
                    let cause = unknown("text", key, languages.keys());
                    faults.push(source.fault(index + 1, None, cause));
                }
            }
        }
    }
    faults
}

fn written_keys(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split("--").next().unwrap_or_default();
    code.split(CALL).skip(1).filter_map(|arguments| {
        let (key, rest) = arguments
            .strip_prefix(['"', '\''])?
            .split_once(['"', '\''])?;
        let is_whole = rest.trim_start().starts_with([',', ')']);
        is_whole.then_some(key)
    })
}

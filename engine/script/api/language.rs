//! `language`.

use super::Namespace;
use crate::{
    content::languages::{Filling, Languages},
    fault::unknown,
    limits,
    luau::Returns,
    script::{
        convert::Read,
        host::{Lua, Phase},
    },
};
use std::collections::BTreeMap;

const NO_TEXTS: &str = "the game has no texts; they go into languages/en.ron in its content \
    folder, and game.ron needs the line gridwright: \"0.2\"";

pub(super) fn install(language: Namespace) {
    language.add(c"language.text", text);
    language.add(c"language.has", |lua| {
        let key = lua.string(1, "the key")?;
        lua.give(lua.host().content().languages.original(key).is_some())
    });
    language.add(c"language.resolve", |lua| {
        let text = lua.string(1, "the text")?;
        lua.host().viewer()?;
        lua.give(&*lua.host().resolve_texts(text))
    });
    language.add(c"language.code", |lua| {
        let viewer = lua.host().viewer()?;
        let languages = &lua.host().content().languages;
        let shown = languages.for_reader(&viewer.languages).next();
        lua.give(shown.map(|language| &language.code))
    });
}

/// They are sorted, so that equal values make equal placeholders.
fn read_values(lua: &mut Lua) -> Read<BTreeMap<String, String>> {
    let mut values = BTreeMap::new();
    let Some(table) = lua.optional(2, |table| lua.table(table, "the values"))? else {
        return Ok(values);
    };
    let (mut bytes, mut refusal) = (0, None);
    lua.for_each(table, |lua, name, value| {
        let Some(name) = name.as_str() else {
            refusal = Some("the values need names, as in { count = 3 }".to_owned());
            return;
        };
        if value.as_number().is_none() && value.as_str().is_none() {
            refusal = Some(format!("the value \"{name}\" must be a string or a number"));
        } else if bytes <= limits::TEXT_BYTES {
            let value = lua.stringify(value);
            bytes += name.len() + value.len();
            values.insert(name.to_owned(), value);
        }
    });
    if bytes > limits::TEXT_BYTES {
        let kilobytes = limits::TEXT_BYTES >> 10;
        return Err(format!("the values are past the limit of {kilobytes} KB"));
    }
    refusal.map_or(Ok(values), Err)
}

fn text(lua: &mut Lua) -> Returns {
    let key = lua.string(1, "the key")?;
    let values = read_values(lua)?;
    let host = lua.host();
    let languages = &host.content().languages;
    if languages.list.is_empty() {
        return Err(NO_TEXTS.into());
    }
    // What fails must not depend on the reader, so it is the original that counts.
    let Some(original) = languages.original(key) else {
        return Err(unknown("text", key, languages.keys()));
    };
    if let Some(name) = original.names().find(|&name| !values.contains_key(name)) {
        return Err(format!("the text \"{key}\" needs the value \"{name}\""));
    }
    let pairs = values.iter();
    let fillings: Vec<Filling> = pairs.map(|(name, value)| Filling { name, value }).collect();
    let placeholder = Languages::placeholder(key, &fillings);
    if host.phase.get() == Phase::Drawing {
        lua.give(&*host.resolve_texts(&placeholder))
    } else {
        lua.give(&placeholder)
    }
}

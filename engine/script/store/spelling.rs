//! Stored values, written as Lua code.

use crate::format::{
    current::{Graph, Item, Name, NameRoot, NameStep},
    v1::Key,
};

const KEYWORDS: &str = "and break do else elseif end false for function if in local nil not or \
                        repeat return then true until while";

/// No more steps of a name are shown.
pub const LONGEST_NAME: usize = 100;

/// Returns whether the text can follow a dot.
pub fn is_name(text: &[u8]) -> bool {
    let starts_well = text.first().is_some_and(|first| !first.is_ascii_digit());
    let is_word = text
        .iter()
        .all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    starts_well
        && is_word
        && !KEYWORDS
            .split(' ')
            .any(|keyword| keyword.as_bytes() == text)
}

/// A key as it reads after a table's name, such as `.level` or `[3]`. One that has no literal is
/// marked with `#`.
pub fn lookup(graph: &Graph, key: Item) -> String {
    match key {
        Item::Text(place)
            if let Some(text) = graph.text(place)
                && is_name(text) =>
        {
            format!(".{}", String::from_utf8_lossy(text))
        }
        Item::Entity(id) => format!("[#{id}]"),
        Item::Table(place) => format!("[#table {place}]"),
        Item::Named(place) if let Some(named) = graph.objects.names.get(place as usize) => {
            format!("[#{}]", name(named))
        }
        _ => format!("[{}]", literal(graph, key).as_deref().unwrap_or("#")),
    }
}

/// A name as a path, such as `cave.monsters.Goblin`.
pub fn name(name: &Name) -> String {
    let mut path = match &name.root {
        NameRoot::Module(module) => module.clone(),
        NameRoot::Given { name, .. } => format!("storable({})", quote(name.as_bytes())),
        NameRoot::Vendor(pack) => format!("{pack}.vendor._G"),
    };
    for step in name.path.iter().take(LONGEST_NAME) {
        path = match step {
            NameStep::Overridden => format!("overridden({path})"),
            NameStep::Metatable => format!("getmetatable({path})"),
            NameStep::Key(Key::Text(key)) if is_name(key.as_bytes()) => format!("{path}.{key}"),
            NameStep::Key(Key::Text(key)) => format!("{path}[{}]", quote(key.as_bytes())),
            NameStep::Key(Key::Number(key)) => format!("{path}[{key}]"),
            NameStep::Key(Key::Bool(key)) => format!("{path}[{key}]"),
        };
    }
    path
}

/// `None` for a value that has no literal, such as a table.
pub fn literal(graph: &Graph, item: Item) -> Option<String> {
    Some(match item {
        Item::Bool(flag) => flag.to_string(),
        Item::Whole(number) => number.to_string(),
        Item::Number(number) if number.is_nan() => "0 / 0".into(),
        Item::Number(f64::INFINITY) => "math.huge".into(),
        Item::Number(f64::NEG_INFINITY) => "-math.huge".into(),
        Item::Number(number) => number.to_string(),
        Item::Text(place) => quote(graph.text(place)?),
        _ => return None,
    })
}

/// Any bytes as a Lua string.
pub fn quote(text: &[u8]) -> String {
    let mut quoted = String::from('"');
    for chunk in text.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '"' | '\\' => quoted.extend(['\\', letter]),
                _ if letter.is_ascii_control() => quoted += &format!("\\{:03}", letter as u8),
                _ => quoted.push(letter),
            }
        }
        for byte in chunk.invalid() {
            quoted += &format!("\\{byte:03}");
        }
    }
    quoted + "\""
}

//! The names of the keys and buttons that an action can have.

const NAMES: &str = "\
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Up Down Left Right Space Enter Tab Backspace Delete Insert Home End PageUp PageDown \
    LeftShift RightShift LeftControl RightControl LeftAlt RightAlt \
    Comma Period Slash Backslash Semicolon Apostrophe Minus Equal LeftBracket RightBracket \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadEnter \
    MouseRight MouseMiddle \
    PadUp PadDown PadLeft PadRight PadA PadB PadX PadY PadL PadR PadSelect";

/// Returns every name that a game may use.
pub fn names() -> impl Iterator<Item = &'static str> {
    NAMES.split(' ')
}

/// Returns the name as the engine holds it, if a game may use it.
pub fn find(name: &str) -> Option<&'static str> {
    names().find(|&known| known == name)
}

/// Returns whether a name is that of a gamepad's button.
pub fn is_pad(name: &str) -> bool {
    name.starts_with("Pad")
}

/// The keys that are named for a mark, with that mark.
const MARKS: [(&str, char); 10] = [
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
    ("Backslash", '\\'),
    ("Semicolon", ';'),
    ("Apostrophe", '\''),
    ("Minus", '-'),
    ("Equal", '='),
    ("LeftBracket", '['),
    ("RightBracket", ']'),
];

/// Returns the name of the key that types a letter on a US keyboard, if a game may use it.
pub fn typing(letter: char) -> Option<&'static str> {
    match MARKS.iter().find(|&&(_, mark)| mark == letter) {
        Some((name, _)) => Some(name),
        None => find(&letter.to_ascii_uppercase().to_string()),
    }
}

/// Returns a key or button as a player would call it in English, on a US keyboard.
pub fn label(name: &str) -> String {
    if let Some((_, mark)) = MARKS.iter().find(|&&(known, _)| known == name) {
        return mark.to_string();
    }
    let spelled_out = match name {
        "Escape" => "Esc",
        "MouseRight" => "RightClick",
        "MouseMiddle" => "MiddleClick",
        "PadUp" | "PadDown" | "PadLeft" | "PadRight" => name,
        _ => name.strip_prefix("Pad").unwrap_or(name),
    };
    let mut label = String::new();
    for letter in spelled_out.chars() {
        if !label.is_empty() && !letter.is_lowercase() {
            label.push(' ');
        }
        label.push(letter);
    }
    label
}

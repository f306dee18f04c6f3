//! What the player would call the keys and buttons of a game.

use super::{bindings::Bindings, shell::Shell};
use crate::{
    content::keys,
    script::Rules,
    shell::platform::KeyCap,
    view::{InputDevice, SeatLabels},
};

/// The actions that a touch screen shows as arrows.
const ARROWS: [(&str, &str); 4] = [("up", "▲"), ("down", "▼"), ("left", "◀"), ("right", "▶")];

/// Names the keys of one game on this keyboard.
pub struct Labels<'a> {
    shell: &'a Shell,
    rules: &'a Rules,
    bindings: Bindings<'a>,
    /// Each key that types, with the name that it goes by in the game.
    caps: Vec<(&'a str, &'a KeyCap)>,
}

impl<'a> Labels<'a> {
    /// Returns the labels of the game that the rules are for.
    pub fn of(shell: &'a Shell, rules: &'a Rules) -> Self {
        let bindings = shell.bindings(rules);
        let caps = shell.devices.key_caps.iter();
        Self {
            shell,
            rules,
            bindings,
            caps: caps
                .map(|cap| (bindings.name_of(&cap.button), cap))
                .collect(),
        }
    }

    /// Returns what is printed on the key or button that goes by a name.
    pub fn of_key(&self, name: &str) -> String {
        let candidates = self.caps.iter().filter(|&&(goes_by, _)| goes_by == name);
        // Of two keys that go by one name, the one that shows it comes first.
        let best = candidates.min_by_key(|(_, cap)| keys::typing(cap.letter) != Some(name));
        // A French keyboard's digits need Shift, but are printed on their keys.
        let is_digit = name.parse::<u8>().is_ok();
        match best {
            Some((_, cap)) if cap.letter > ' ' && !is_digit => capital(cap.letter),
            _ => {
                let translated = self.shell.words.try_say(&format!("keys.{name}"));
                translated.unwrap_or_else(|| keys::label(name))
            }
        }
    }

    /// Returns what is printed on several keys or buttons, as a list.
    pub fn of_keys(&self, names: &[&str]) -> String {
        // A pad's A must not pass for the keyboard's.
        let label = |name: &&str| match name.strip_prefix("Pad") {
            Some("A" | "B" | "X" | "Y" | "L" | "R") => format!("({})", self.of_key(name)),
            _ => self.of_key(name),
        };
        Vec::from_iter(names.iter().map(label)).join(", ")
    }

    /// Returns the labels of a player, from 0, among so many seats at this window.
    pub fn of_seat(&self, player: usize, seats: usize) -> SeatLabels {
        let device = self.shell.devices.device_of(player, seats);
        let actions = 0..self.bindings.game.actions.len();
        SeatLabels {
            device,
            labels: (actions.map(|action| self.of_action(player, action, device))).collect(),
        }
    }

    fn of_action(&self, player: usize, action: usize, device: InputDevice) -> Option<String> {
        let names = self.bindings.names(player, action);
        let is_pad = device == InputDevice::Gamepad;
        let name = names
            .into_iter()
            .find(|name| keys::is_pad(name) == is_pad)?;
        if device != InputDevice::Touch {
            return Some(self.of_key(name));
        }
        let buttons = self.bindings.game.presentation.touch_buttons.as_ref();
        let has_button = buttons.is_none_or(|buttons| buttons.contains(&action));
        has_button.then(|| self.of_touch_button(action))
    }

    /// Returns what an action's button shows on a touch screen.
    pub fn of_touch_button(&self, action: usize) -> String {
        let name = self.bindings.action_name(action);
        match ARROWS.iter().find(|&&(direction, _)| direction == name) {
            Some((_, arrow)) => arrow.to_string(),
            None => self.shell.words.action(self.rules, action),
        }
    }
}

/// A letter such as ß, whose capital is two, stays as it is.
fn capital(letter: char) -> String {
    let capital = letter.to_uppercase();
    if capital.len() == 1 {
        capital.to_string()
    } else {
        letter.to_string()
    }
}

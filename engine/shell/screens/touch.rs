//! The buttons that a game gets on a touch screen.

use super::{help::actions_in_order, labels::Labels, shell::Shell};
use crate::{content::keys, script::Rules, shell::platform::TouchButton};

/// Returns a button for each of the game's chosen actions, or else for each that it has. It presses
/// the first player's first key for that action.
pub fn buttons(shell: &Shell, rules: &Rules) -> Vec<TouchButton> {
    let bindings = shell.bindings(rules);
    let labels = Labels::of(shell, rules);
    let chosen = rules.content.game.presentation.touch_buttons.clone();
    let mut buttons = Vec::new();
    for action in chosen.unwrap_or_else(|| actions_in_order(rules)) {
        if let Some(key) = bindings
            .names(0, action)
            .into_iter()
            .find(|name| !keys::is_pad(name))
        {
            buttons.push(TouchButton {
                action: bindings.action_name(action).into(),
                label: labels.of_touch_button(action),
                key: key.into(),
            });
        }
    }
    buttons
}

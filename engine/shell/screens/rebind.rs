//! Choosing keys and buttons.

use super::{
    bindings::Bindings,
    help::actions_in_order,
    labels::Labels,
    screen::{Next, Screen},
    shell::Shell,
};
use crate::{
    content::keys,
    script::Rules,
    shell::{
        gfx::{BACK, Choice, Menu, ROW_HEIGHT, Row, Ui, step_around},
        platform::{Button, DeviceEvent},
    },
};
use std::sync::Arc;

enum RebindItem {
    Player,
    /// A gamepad, by its place among those that are plugged in.
    Pad(usize),
    Action(usize),
    Reset,
    Back,
}

/// The screen of a game's controls.
pub struct RebindScreen {
    rules: Arc<Rules>,
    menu: Menu,
    /// Whose keys are shown, from 0.
    player: usize,
    /// The action that the next press is for.
    asking: Option<usize>,
}

fn take_press(ui: &mut Ui) -> Option<Button> {
    let is_press = |event: &mut DeviceEvent| matches!(event, DeviceEvent::Down(_));
    match ui.events.extract_if(.., is_press).next() {
        Some(DeviceEvent::Down(button)) => Some(button),
        _ => None,
    }
}

/// Returns the name to store for a button, if a game may use it. The player reads the label.
fn bindable_name(button: &Button) -> Option<&'static str> {
    let label = button.label.as_deref().and_then(keys::find);
    label.or_else(|| keys::find(&button.name))
}

impl RebindScreen {
    /// Returns the screen for the game that the rules are for.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            menu: Menu::default(),
            player: 0,
            asking: None,
        }
    }

    fn listen(&mut self, shell: &mut Shell, action: usize) {
        let Some(button) = take_press(&mut shell.ui) else {
            return;
        };
        self.asking = None;
        if let Some(name) = bindable_name(&button) {
            self.bind(shell, action, name);
            self.tell_other_uses(shell, action, name);
        }
    }

    /// A key takes the place of the action's keys, and a pad's button that of its buttons.
    fn bind(&self, shell: &mut Shell, action: usize, name: &str) {
        shell.change_settings(|settings| {
            let bindings = Bindings::of(&self.rules, settings);
            let action_name = bindings.action_name(action).to_owned();
            let mut names = bindings.names(self.player, action);
            names.retain(|old| keys::is_pad(old) != keys::is_pad(name));
            names.push(name);
            names.sort_by_key(|name| keys::is_pad(name));
            let names = names.into_iter().map(String::from).collect();

            let choices = settings
                .games
                .entry(self.rules.sources.game().into())
                .or_default();
            let own = choices.keys.entry(self.player + 1).or_default();
            own.insert(action_name, names);
        });
    }

    fn tell_other_uses(&self, shell: &mut Shell, action: usize, name: &str) {
        for (player, other) in shell.bindings(&self.rules).uses_of(name) {
            // All share one keyboard, but each has a gamepad of their own.
            let clashes = if player == self.player {
                other != action
            } else {
                !keys::is_pad(name)
            };
            if clashes {
                let key = Labels::of(shell, &self.rules).of_keys(&[name]);
                let other = shell.words.action(&self.rules, other);
                shell.tell(
                    "controls.clash",
                    &[("key", &key), ("number", &(player + 1)), ("action", &other)],
                );
            }
        }
    }

    fn rows(&self, shell: &Shell) -> Vec<Row<RebindItem>> {
        let bindings = shell.bindings(&self.rules);
        let (words, labels) = (&shell.words, Labels::of(shell, &self.rules));
        let mut rows = Vec::new();
        if bindings.game.players > 1 {
            for (index, seated) in shell.devices.pads.iter().enumerate() {
                let label = words.say_with("controls.gamepad", &[("number", &(index + 1))]);
                let owner = words.player(seated.player);
                rows.push(Row::dial(RebindItem::Pad(index), label, owner));
            }
            let player = words.player(self.player);
            rows.push(Row::dial(
                RebindItem::Player,
                words.say("controls.keys_of"),
                player,
            ));
        }
        for action in actions_in_order(&self.rules) {
            let label = words.action(&self.rules, action);
            let value = if self.asking == Some(action) {
                words.say("controls.press")
            } else {
                labels.of_keys(&bindings.names(self.player, action))
            };
            rows.push(Row::new(RebindItem::Action(action), label, value));
        }
        rows.push(Row::new(RebindItem::Reset, words.say("controls.reset"), ""));
        rows.push(Row::new(
            RebindItem::Back,
            words.say("controls.done"),
            "Esc",
        ));
        rows
    }

    fn act(&mut self, shell: &mut Shell, Choice { item, change }: Choice<RebindItem>) -> Next {
        let players = self.rules.content.game.players;
        match item {
            RebindItem::Player => self.player = step_around(self.player, change, players),
            RebindItem::Pad(index) => {
                let seated = &mut shell.devices.pads[index];
                seated.player = step_around(seated.player, change, players);
            }
            RebindItem::Action(action) => self.asking = Some(action),
            RebindItem::Reset => shell.change_settings(|settings| {
                if let Some(choices) = settings.games.get_mut(self.rules.sources.game()) {
                    choices.keys.clear();
                }
            }),
            RebindItem::Back => return Next::Leave,
        }
        Next::Stay
    }
}

impl Screen for RebindScreen {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        if let Some(action) = self.asking {
            self.listen(shell, action);
        }
        let rows = self.rows(shell);
        let game = shell.words.title(&self.rules);
        let title = shell.words.say_with("controls.title", &[("game", &game)]);
        let area = shell
            .ui
            .dialog(&title, 34.0, rows.len() as f32 * ROW_HEIGHT);
        match self.menu.show(&mut shell.ui, area, rows) {
            Some(choice) => self.act(shell, choice),
            None if shell.ui.pressed(BACK) => Next::Leave,
            None => Next::Stay,
        }
    }
}
